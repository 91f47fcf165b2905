"""What makes the window's start quick."""

import builtins
import gc


def begin_start() -> None:
    """Loads Qt. All that starting creates stays alive, so collecting it would only cost time."""
    gc.disable()
    from PySide6 import QtWidgets  # noqa: F401

    # For `from __feature__ import`, which nothing here uses, PySide reads the source of every module imported after it.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def end_start() -> None:
    gc.freeze()
    gc.enable()
