"""What each op means: the catalogue, and one module for each family of ops."""
