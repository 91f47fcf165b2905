"""Gestures, keys and actions, turned into edits."""
