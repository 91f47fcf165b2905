"""Profiler files, read into one table of kernels."""
