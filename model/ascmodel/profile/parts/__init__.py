"""A config laid over a step: its parts, the edits to them, and the form that perf-breakdown accepts."""
