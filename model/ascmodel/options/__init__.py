"""Optimisation levels and pass switches of the graph engine: what runs, why, and what is silently ignored."""
