"""Ways to build a graph differently that keep its values, and the search for those that make it compile."""
