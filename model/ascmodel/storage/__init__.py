"""Documents on disk and on the clipboard."""
