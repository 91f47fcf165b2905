"""From a formula to nodes: as a whole kernel, or added to a graph. See docs/formulas.md."""
