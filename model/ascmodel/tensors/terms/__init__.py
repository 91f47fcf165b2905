"""Tensors as unevaluated expressions, with the shapes and dtypes that NumPy and PyTorch give them."""
