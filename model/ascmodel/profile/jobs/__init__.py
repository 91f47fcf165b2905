"""A job of many ranks, side by side. Where the profiler wrote its own totals, no kernel is read."""
