"""Where nodes stand and where wires run."""
