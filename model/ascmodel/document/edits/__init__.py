"""The functions that build edits, by what they change."""
