"""What cards say, and the painting of cards and wires."""
