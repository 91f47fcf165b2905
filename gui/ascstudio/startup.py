"""What makes the window's start quick."""

import builtins
import gc
import sys


def begin_start() -> None:
    """Loads Qt. All that starting creates stays alive, so collecting it would only cost time."""
    gc.disable()
    # While a thread works, each of a repaint's many calls into Python waits this long for its turn, in place of 5 ms.
    sys.setswitchinterval(0.0005)
    from PySide6 import QtWidgets  # noqa: F401

    # For `from __feature__ import`, which nothing here uses, PySide reads the source of every module imported after it.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def end_start() -> None:
    gc.freeze()
    gc.enable()
