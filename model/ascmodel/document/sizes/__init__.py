"""Edits to the axes of a whole kernel, and all that must follow from them."""
