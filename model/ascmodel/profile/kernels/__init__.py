"""The kernels of a step, and what their names say about them."""
