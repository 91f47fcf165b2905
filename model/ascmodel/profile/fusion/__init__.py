"""Chains of vector kernels that are worth fusing, and each chain as the text of a formula."""
