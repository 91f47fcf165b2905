"""The node editor: one widget that paints the graph in view and turns gestures into edits."""

from ascstudio.canvas.drawing.colours import group_colour
from ascstudio.canvas.widget import OP_MIME, Canvas

__all__ = ["OP_MIME", "Canvas", "group_colour"]
