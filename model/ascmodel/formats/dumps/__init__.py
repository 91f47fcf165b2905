"""The dumps of the toolchain and the graph engine, which are only read."""
