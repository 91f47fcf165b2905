"""What the graph engine knows, and how it reads each text that it is given."""
