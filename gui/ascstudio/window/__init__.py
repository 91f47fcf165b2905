"""The main window: everything around the canvas."""

from ascstudio.window.main import MainWindow

__all__ = ["MainWindow"]
