"""Stand-ins for the toolchain's classes. They do what the real ones do, silent failures included."""
