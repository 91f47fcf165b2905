"""The functions and methods that a formula may call, in the spellings of NumPy and PyTorch."""
