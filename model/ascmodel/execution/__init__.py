"""Running a graph on the CPU, and counting what it costs."""
