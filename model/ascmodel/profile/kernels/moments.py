"""Every moment of a step, given to exactly one kernel, so that the times of parts add up.

Kernels that compute together share the moment equally. Communication gets only the moments in which nothing computes.
A moment in which no kernel runs is idle, and goes to the kernel that the device was waiting for.
"""

import polars as pl

from ascmodel.profile.columns import filled, following, indices, passing, previous
from ascmodel.profile.kernels.kinds import is_exchange
from ascmodel.profile.time_split import TimeSplit


def kernel_gaps(table: pl.DataFrame) -> pl.DataFrame | None:
    """For each kernel the `idle` time before it, whether the host was still launching it when that began (`is_hosts`),
    whether it `overlaps` another, and whether it simply `follows` the row before, with neither overlapping any.
    None if a start or a duration is not known."""
    if table["start"].has_nulls() or table["duration"].has_nulls():
        return None
    rows = table.select("start", "duration", "launched")
    order = None if rows["start"].is_sorted() else rows.select(pl.arg_sort_by("start", maintain_order=True))["start"]
    start, duration, launched = rows if order is None else rows[order]
    end = start + duration
    reached = previous(end.cum_max(), start[0])
    gaps = pl.DataFrame(
        {
            "idle": (start - reached).set(start < reached, 0),
            "is_hosts": (launched > reached).fill_null(False),
            "overlaps": (start < reached) | (end > following(start, end[-1])),
        }
    )
    follows = ~(gaps["overlaps"] | previous(gaps["overlaps"], True))
    if order is None:
        return gaps.with_columns(follows=follows)
    gaps = gaps.with_columns(follows=follows & (order == previous(order) + 1))
    return gaps[indices(len(order)).scatter(order, indices(len(order)))]


def kernel_splits(table: pl.DataFrame, gaps: pl.DataFrame) -> pl.DataFrame:
    """For each kernel, a column for each field of `TimeSplit`."""
    talks, idle = table["communication"], gaps["idle"].cast(pl.Float64)
    own, nothing = table["duration"].cast(pl.Float64), filled(0, table.height, pl.Float64)
    hidden = nothing.clone()
    if len(crowd := gaps["overlaps"].arg_true()):
        shares = _shares(*table.select("start", "duration", "communication")[crowd])
        own.scatter(crowd, shares["communication"].zip_with(talks[crowd], shares["compute"]))
        hidden.scatter(crowd, shares["overlapped"] * talks[crowd])

    def only(times: pl.Series, is_kept: pl.Series) -> pl.Series:
        return times.zip_with(is_kept, nothing) if is_kept.any() else nothing

    compute, exchanges = only(own, ~talks), passing(table["kind"], is_exchange)
    columns = compute, only(own, talks), hidden, idle, only(idle, gaps["is_hosts"]), only(compute, exchanges)
    return pl.DataFrame(dict(zip(TimeSplit._fields, columns, strict=True)))


def _shares(starts: pl.Series, durations: pl.Series, communication: pl.Series) -> pl.DataFrame:
    """What each of these kernels gets if it computes, what if it communicates, and how much of that is hidden."""
    ends, talks = starts + durations, communication.cast(pl.Int32)
    edges = pl.DataFrame(
        {
            "time": pl.concat([starts, ends]),
            "computing": pl.concat([1 - talks, talks - 1]),
            "talking": pl.concat([talks, -talks]),
        }
    ).sort("time")
    length = pl.col("time").diff().fill_null(0)
    computing, talking = (pl.col(name).cum_sum().shift(fill_value=0) for name in ("computing", "talking"))
    # What one kernel that ran all along would have been given so far.
    earned = edges.select(
        compute=(length / computing.clip(1)).cum_sum(),
        communication=(length / talking.clip(1)).cum_sum(),
        overlapped=(length * (computing > 0) / talking.clip(1)).cum_sum(),
    )
    return earned[edges["time"].search_sorted(ends)] - earned[edges["time"].search_sorted(starts)]


def step_splits(rows: pl.DataFrame) -> dict[str, TimeSplit]:
    """The split of each whole step whose times are known, with nothing given to single kernels."""
    rows = rows.select("step", "start", "communication", end=pl.col("start") + pl.col("duration")).sort("start")
    start, end, talks = pl.col("start"), pl.col("end"), pl.col("communication")

    def union(among: pl.Expr) -> pl.Expr:
        return (
            (end.filter(among) - pl.max_horizontal(start.filter(among), end.filter(among).cum_max().shift()))
            .clip(0)
            .sum()
        )

    table = rows.group_by("step").agg(
        compute=union(~talks),
        talk=union(talks),
        busy=union(end.is_not_null()),
        wall=end.max() - start.min(),
        unknown=end.null_count(),
    )
    return {
        step: TimeSplit(compute, talk, compute + talk - busy, wall - busy)
        for step, compute, talk, busy, wall, unknown in table.iter_rows()
        if not unknown
    }
