"""Loading pyqtgraph takes over 100 ms, and must happen on the window's thread. So it is done in short steps."""

import sys
from collections.abc import Iterator

from PySide6 import QtCore, QtGui, QtWidgets


def load_plots() -> Iterator[None]:
    """Yields between the steps."""
    if "pyqtgraph" in sys.modules:
        return
    import numpy  # noqa: F401

    yield
    for module in (QtCore, QtGui, QtWidgets):
        # PySide builds a class when it is first named, and pyqtgraph names them all.
        for name in dir(module):
            getattr(module, name)
        yield
    import pyqtgraph  # noqa: F401

    yield
