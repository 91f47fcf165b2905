"""Where things lie on the canvas, and which part is in view."""
