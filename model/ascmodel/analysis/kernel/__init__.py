"""What reaches past the edge of one graph: shared buffers, shared axes, and sums with their counts."""
