"""AscGraphDef, the toolchain's own serialised graph, as text and as binary."""
