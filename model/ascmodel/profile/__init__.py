"""Profiler captures, their breakdown into model parts, and the checks and figures of that breakdown."""
