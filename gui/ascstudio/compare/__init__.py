"""Comparing graphs and stepping through a dump folder, beside the open document and without touching it."""
