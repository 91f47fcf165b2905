"""One list for the findings of the graph, the file, the options and the profile."""
