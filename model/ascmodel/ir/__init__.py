"""Graphs as plain data: what the user meant, with nothing derived."""
