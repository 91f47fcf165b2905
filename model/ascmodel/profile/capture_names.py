"""The names of the files that a profiler writes. Apart from the readers, so that asking does not load polars."""

from fnmatch import fnmatch

DATABASES = ("ascend_*_profiler*.db", "msprof*.db")
BEST_FIRST = (
    "*kernel_details*.csv",
    "*kernel_details*.csv.gz",
    DATABASES[0],
    "*op_summary*.csv",
    "*op_summary*.csv.gz",
    DATABASES[1],
    "raw_ops_details.json",
    "raw_ops.json",
    "raw_ops*.json",
)
"""The files that hold kernels, as patterns for a name in lower case."""
SUMMARIES = ("step_trace_time.csv", "analysis.db")
"""The files that hold the profiler's own split of each step."""
COMPANIONS = ("communication.json", "profiler_info*.json", "profiler_metadata.json", "info.json*")


def is_named(name: str, patterns: tuple[str, ...]) -> bool:
    lower = name.lower()
    # Most patterns fail the first test, and so are never compiled.
    return any(all(piece in lower for piece in each.split("*")) and fnmatch(lower, each) for each in patterns)
