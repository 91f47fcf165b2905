"""The names of the files that hold a capture. Apart from the readers, so that asking does not load polars."""

BEST_FIRST = (
    "*kernel_details*.csv",
    "*op_summary*.csv",
    "raw_ops_details.json",
    "raw_ops.json",
    "raw_ops*.json",
)
"""Patterns for a name in lower case."""
