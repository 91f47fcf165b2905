"""What the toolchain will do with a graph, foretold without it, and how to restructure one that it cannot compile."""
