"""A model of the toolchain's scheduler, as far as a verdict needs it."""
