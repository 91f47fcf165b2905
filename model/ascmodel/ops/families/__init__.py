"""One module for each family of ops, or for a few that are akin."""
