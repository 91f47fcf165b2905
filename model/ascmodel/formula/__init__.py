"""Kernels written as functions in the spellings of NumPy and PyTorch. See docs/formulas.md."""
