"""A collective appears as a summary row and again as the kernels that carry it out. Only the summary counts."""

import re
from typing import NamedTuple

import polars as pl

from ascmodel.profile.columns import filled, passing

_CARRIER = "AivKernel"
_ROUNDING_NS = 1000
_CONCURRENT = 16


class _CommunicationRow(NamedTuple):
    row: int
    step: str | None
    op: str
    type: str | None
    stream: str | None
    start: int | None
    duration: int | None

    @property
    def is_summary(self) -> bool:
        return self.stream is None and self.op != _CARRIER


def _is_communication(rows: pl.DataFrame) -> pl.Series:
    """Files without a core column still tell by the name."""
    stated = rows["core"].is_in(["COMMUNICATION", "HCCL"])
    return (
        stated.fill_null(passing(rows["op"], re.compile(f"[Hh]com|{_CARRIER}$").match))
        if stated.has_nulls()
        else stated
    )


def with_primaries(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds `communication`, and `primary`: for a row that repeats a collective, the position of the one that counts."""
    rows = rows.with_columns(communication=_is_communication(rows))
    primaries = _duplicates(rows) | _ai_cpu_carriers(rows)
    if not primaries:
        return rows.with_columns(primary=filled(None, rows.height))
    primary = pl.col("position").replace_strict(primaries, default=None, return_dtype=pl.UInt32)
    return rows.with_columns(primary=primary).with_columns(pl.col("communication") | pl.col("primary").is_not_null())


def _ai_cpu_carriers(rows: pl.DataFrame) -> dict[int, int]:
    """A kernel such as allreduceAicpuKernel that runs inside a collective is that collective's own work."""
    if not (is_carrier := passing(rows["name"], lambda name: name.endswith("AicpuKernel"))).any():
        return {}
    timed = rows.with_columns(end=pl.col("start") + pl.col("duration"), is_carrier=is_carrier).drop_nulls("end")
    collectives = (
        timed.filter("communication", ~pl.col("is_carrier"), pl.col("op") != _CARRIER)
        .select("position", start=pl.col("start") - _ROUNDING_NS, reach=pl.col("end") + _ROUNDING_NS)
        .sort("start")
        .filter(pl.col("reach") == pl.col("reach").cum_max())
    )
    carriers = timed.filter("is_carrier").select("position", "start", "end").sort("start")
    inside = carriers.join_asof(collectives, on="start").filter(pl.col("end") <= pl.col("reach"))
    return dict(inside.select("position", "position_right").iter_rows())


def _duplicates(rows: pl.DataFrame) -> dict[int, int]:
    table = rows.select(pl.col("position").alias("row"), *_CommunicationRow._fields[1:])[
        rows["communication"].arg_true()
    ]
    primaries: dict[int, int] = {}
    for step in table.partition_by("step") if table["stream"].count() or (table["op"] == _CARRIER).any() else ():
        members = [_CommunicationRow(*values) for values in step.iter_rows()]
        primaries |= _untimed_fragments(members) | _twins_and_fragments(members)
    return primaries


def _twins_and_fragments(members: list[_CommunicationRow]) -> dict[int, int]:
    timed = [
        (row.start, row.start + row.duration, row)
        for row in members
        if row.start is not None and row.duration is not None
    ]
    # Summaries go first, early enough to meet a fragment whose start was rounded down.
    timed.sort(key=lambda item: (item[0] - _ROUNDING_NS * item[2].is_summary, item[2].op == _CARRIER))
    primaries = {}
    first_with_times: dict[tuple[int, int], int] = {}
    summaries: list[tuple[int, _CommunicationRow]] = []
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


def _untimed_fragments(members: list[_CommunicationRow]) -> dict[int, int]:
    """Without start times, a carrier belongs to the next summary if as long as it, and else to the last of its type."""
    primaries = {}
    latest: dict[str | None, _CommunicationRow] = {}
    for row, following in zip(members, [*members[1:], members[-1]], strict=True):
        if row.is_summary:
            latest[row.type] = row
        elif row.start is None and row.op == _CARRIER:
            is_twin = following.is_summary and (following.type, following.duration) == (row.type, row.duration)
            if summary := following if is_twin else latest.get(row.type):
                primaries[row.row] = summary.row
    return primaries
