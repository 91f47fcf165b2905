"""What follows from a graph: views, findings, layout, differences, values and cost."""
