"""Compiling for real, with an installed pyautofuse in a process of its own."""
