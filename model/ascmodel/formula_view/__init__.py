"""A graph seen as a formula: printing it, and taking an edited formula back into it."""
