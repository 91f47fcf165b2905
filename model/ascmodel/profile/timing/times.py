"""The times of some kernels, in nanoseconds. One that needs an unknown value is None, never an underestimate."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from ascmodel.profile.columns import filled, integers, running_total
from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.kernels.step import ProfileStep


class Times(NamedTuple):
    kernel_count: int
    wall: int | None
    busy: int | None
    kernel_sum: int | None
    total_cost: int | None

    @property
    def extent(self) -> int | None:
        """The wall time or, without start times, the kernel sum."""
        return self.kernel_sum if self.wall is None else self.wall


def kernel_sum(step: ProfileStep, kernels: Sequence[int]) -> int | None:
    return _sum(_counted(step, step.table["duration"])[integers(kernels)])


def whole_times(step: ProfileStep) -> Times:
    start, duration, wait = step.table["start", "duration", "wait"]
    wall = busy = None
    if step.gaps is not None:
        wall = int((start - start.min() + duration).max())  # type: ignore[arg-type]
        busy = wall - int(step.gaps["idle"].sum())
    return Times(len(step), wall, busy, *(_sum(_counted(step, times)) for times in (duration, duration + wait)))


def _counted(step: ProfileStep, times: pl.Series) -> pl.Series:
    """A collective counts once."""
    return times.set(step.table["duplicate_of"].is_not_null(), 0) if step.primaries else times


def _sum(times: pl.Series) -> int | None:
    return None if times.has_nulls() else int(times.sum())


def instance_times(step: ProfileStep, runs: Runs) -> pl.DataFrame:
    """For each run the fields of `Times`, the bubble, and the extent: the wall time without the kernels of others."""
    start, duration, wait = step.table["start", "duration", "wait"]
    if step.gaps is None:
        overlaps = stands_apart = filled(True, len(step), pl.Boolean)
        idle = filled(None, len(step), pl.Int64)
    else:
        overlaps, stands_apart, idle = step.gaps["overlaps"], ~step.gaps["follows"], step.gaps["idle"]
    # Kernels that simply follow each other make one piece, whose sums are differences of running totals.
    pieces, firsts, lasts = runs.pieces(stands_apart)

    def total(values: pl.Series) -> pl.Series:
        """Null where one is not known."""
        columns = (values.fill_null(0), values.is_null()) if values.has_nulls() else (values,)
        sums, *unknown = (pieces.totals(each[lasts + 1] - each[firsts]) for each in map(running_total, columns))
        return sums.set(unknown[0] > 0, None) if unknown else sums

    ends = start[lasts] + duration[lasts]
    rows = pl.DataFrame({"run": pieces.numbers, "first": firsts, "start": start[firsts], "end": ends})
    rows = rows if start.is_sorted() else rows.sort("run", "start", maintain_order=True)
    is_empty = runs.lengths == 0
    earliest, latest = (rows[at.set(is_empty, None)] for at in (pieces.bounds[:-1], pieces.bounds[1:] - 1))
    numbers, hidden, reach = _overlaps(rows.filter(overlaps[rows["first"]]))
    end = pl.max_horizontal(latest["end"], filled(None, len(runs), pl.Int64).scatter(numbers, reach))
    durations = total(duration.set(start.is_null(), None) if start.has_nulls() else duration)
    times = pl.select(
        kernel_count=runs.lengths,
        wall=pl.when(durations.is_not_null()).then((end - earliest["start"]).fill_null(0)),
        busy=durations - filled(0, len(runs), pl.Int64).scatter(numbers, hidden),
        kernel_sum=total(_counted(step, duration)) if step.primaries or step.gaps is None else durations,
        total_cost=total(_counted(step, duration + wait)),
        bubble=total(idle) - idle[earliest["first"]].fill_null(0),
    )
    extent = pl.coalesce(pl.col("busy") + pl.col("bubble"), "kernel_sum")
    return times.with_columns(extent=pl.when(~is_empty).then(extent))


def _overlaps(rows: pl.DataFrame) -> pl.DataFrame:
    """Of kernels in time order: each run, for how long they hide each other, and when the last ends."""
    run, end = pl.col("run"), pl.col("end")
    reached = pl.when(run == run.shift()).then(end.cum_max().over(run).shift())
    rows = rows.with_columns(hidden=(reached.clip(upper_bound=end) - pl.col("start")).clip(0))
    return rows.group_by(run).agg(pl.sum("hidden"), end.max())
