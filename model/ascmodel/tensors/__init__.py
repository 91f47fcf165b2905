"""Functions in the spellings of NumPy and PyTorch, evaluated to terms. Nothing here knows of graphs."""
