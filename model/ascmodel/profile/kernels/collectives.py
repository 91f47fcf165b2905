"""A collective appears as a summary row and again as the kernels that carry it out. Only the summary counts."""

from typing import NamedTuple

import polars as pl

_CARRIER = "AivKernel"
_ROUNDING_NS = 1000
_CONCURRENT = 16


class _Row(NamedTuple):
    row: int
    step: str
    op: str
    type: str | None
    stream: str | None
    start: int | None
    duration: int | None

    @property
    def is_summary(self) -> bool:
        return self.stream is None and self.op != _CARRIER


def is_communication() -> pl.Expr:
    """Files without a core column still tell by the name."""
    named = pl.col("op").str.contains(f"^[Hh]com|^{_CARRIER}$")
    return pl.when(pl.col("core").is_null()).then(named).otherwise(pl.col("core").is_in(["COMMUNICATION", "HCCL"]))


def duplicates(rows: pl.DataFrame) -> dict[int, int]:
    """For each row that repeats a collective, the row that stands for it."""
    table = rows.with_row_index("row").filter("communication").select(_Row._fields)
    primaries: dict[int, int] = {}
    for step in table.partition_by("step") if table["stream"].count() or _CARRIER in table["op"] else ():
        members = [_Row(*values) for values in step.iter_rows()]
        primaries |= _untimed_fragments(members) | _twins_and_fragments(members)
    return primaries


def _twins_and_fragments(members: list[_Row]) -> dict[int, int]:
    timed = [
        (row.start, row.start + row.duration, row)
        for row in members
        if row.start is not None and row.duration is not None
    ]
    # Summaries go first, early enough to meet a fragment whose start was rounded down.
    timed.sort(key=lambda item: (item[0] - _ROUNDING_NS * item[2].is_summary, item[2].op == _CARRIER))
    primaries = {}
    first_with_times: dict[tuple[int, int], int] = {}
    summaries: list[tuple[int, _Row]] = []
    for start, end, row in timed:
        if row.is_summary:
            first_with_times.setdefault((start, end), row.row)
            summaries.append((end, row))
            continue
        around = (
            summary.row
            for summary_end, summary in reversed(summaries[-_CONCURRENT:])
            if end <= summary_end + _ROUNDING_NS and summary.type == row.type
        )
        primary = first_with_times.get((start, end), next(around, row.row))
        if primary == row.row:
            first_with_times[start, end] = primary
        else:
            primaries[row.row] = primary
    return primaries


def _untimed_fragments(members: list[_Row]) -> dict[int, int]:
    """Without start times, a carrier belongs to the next summary if as long as it, and else to the last of its type."""
    primaries = {}
    latest: dict[str | None, _Row] = {}
    for row, following in zip(members, [*members[1:], members[-1]], strict=True):
        if row.is_summary:
            latest[row.type] = row
        elif row.start is None and row.op == _CARRIER:
            is_twin = following.is_summary and (following.type, following.duration) == (row.type, row.duration)
            if summary := following if is_twin else latest.get(row.type):
                primaries[row.row] = summary.row
    return primaries
