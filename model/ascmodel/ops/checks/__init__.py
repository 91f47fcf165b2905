"""The checks that apply to a node of any family."""
