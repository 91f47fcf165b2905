"""What must happen on the window's thread before a worker imports pyqtgraph."""

from functools import cache

from PySide6 import QtCore, QtGui, QtWidgets


@cache
def build_qt_classes() -> None:
    """PySide builds a class when it is first named, and pyqtgraph's import names them all.

    So many make PySide rehash its table of classes. The window's thread reads that table without the GIL, and
    crashes if it does so meanwhile. The classes that pyqtgraph itself adds fit in the room that is left.
    """
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)
