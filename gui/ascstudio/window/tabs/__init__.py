"""The tabs in the middle of a window."""
