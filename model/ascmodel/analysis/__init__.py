"""What follows from a graph: its views and its findings."""
