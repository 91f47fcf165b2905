"""Every moment of a step, given to exactly one kernel, so that the times of parts add up.

Kernels that compute together share the moment equally. Communication gets only the moments in which nothing computes.
A moment in which no kernel runs is idle, and goes to the kernel that the device was waiting for.
"""

import polars as pl

from ascmodel.profile.kernels.kinds import is_exchange
from ascmodel.profile.time_split import TimeSplit


def kernel_splits(table: pl.DataFrame) -> pl.DataFrame | None:
    """For each kernel, a column for each field of `TimeSplit`. None if a start or a duration is not known."""
    if table["start"].has_nulls() or table["duration"].has_nulls():
        return None
    starts = table["start"] - table["start"].min()
    ends, talks = starts + table["duration"], table["communication"].cast(pl.Int32)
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
    own = earned[edges["time"].search_sorted(ends)] - earned[edges["time"].search_sorted(starts)]
    exchanges = [kind for kind in table["kind"].unique() if is_exchange(kind)]
    idle, is_hosts = _idle_gaps(table)
    return own.select(
        compute=pl.col("compute") * (1 - talks),
        communication=pl.col("communication") * talks,
        overlapped=pl.col("overlapped") * talks,
        idle=idle.cast(pl.Float64),
        host_idle=(idle * is_hosts).cast(pl.Float64),
        exchange=pl.col("compute") * (1 - talks) * table["kind"].is_in(exchanges),
    )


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


def _idle_gaps(table: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
    """The gap before each kernel, and whether the host was still launching that kernel when the gap began."""
    reached = (pl.col("start") + pl.col("duration")).cum_max().shift()
    rows = table.select("start", "duration", "launched").with_row_index().sort("start", maintain_order=True)
    gaps = rows.select(
        "index",
        idle=(pl.col("start") - reached).clip(0).fill_null(0),
        is_hosts=(pl.col("launched") > reached).fill_null(False),
    ).sort("index")
    return gaps["idle"], gaps["is_hosts"]
