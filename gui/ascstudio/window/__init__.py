"""The main window: everything around the canvas."""
