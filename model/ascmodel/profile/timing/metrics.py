"""Times per part, in nanoseconds. A figure that needs an unknown value is None, never an underestimate."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from statistics import median
from typing import Any, NamedTuple

import polars as pl

from ascmodel.i18n import mark
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.breakdown import Breakdown, Part, PartKind
from ascmodel.profile.time_split import TimeSplit, summed

DIAGNOSES = {
    "NO_OPS": mark("It has no kernels."),
    "NO_DATA": mark("Its kernels took no time."),
    "STREAM_PARALLEL_HIGH": mark("Its kernels overlap heavily across streams."),
    "STREAM_PARALLEL_MID": mark("Its kernels overlap across streams."),
    "GAP_BUBBLE": mark("The device idles between its kernels."),
    "WAIT_DOMINANT": mark("Waiting adds much to its cost."),
    "COMMUNICATION_BOUND": mark("Much of its time is communication that no computing hides."),
    "UTIL_GOOD": mark("The device is busy most of the time."),
    "UTIL_LOW": mark("The device is busy 80% of the time or less."),
    "CLEAN_SEQUENTIAL": mark("Its kernels run back to back."),
    "NORMAL": mark("Nothing stands out."),
}
_US, _MS = 1000, 1_000_000
_EXPOSED_SHARE = 0.3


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


class Spread(NamedTuple):
    """The times of the instances of a repeated part, without what other parts did meanwhile."""

    lowest: int
    median: float
    highest: int
    outliers: dict[int, int]
    """The extent of each run that stands out, by run number."""


class Diagnosis(NamedTuple):
    code: str
    level: str = "info"
    """perf-breakdown's: info, medium or high."""


class Figures(NamedTuple):
    times: Times
    """Summed over the runs."""
    split: TimeSplit | None
    """The moments of the step that are this part's."""
    share: float | None
    """Those moments, of the step's wall time."""
    bubble: int | None
    """How long the device was idle before its kernels, the first of each instance aside."""
    spread: Spread | None
    diagnoses: list[Diagnosis]


class KindTotal(NamedTuple):
    kind: str
    kernel_count: int
    kernel_sum: int | None


def _if_known(column: str, figure: pl.Expr) -> pl.Expr:
    return pl.when(pl.col(column).null_count() == 0).then(figure)


def _counted(column: pl.Expr) -> pl.Expr:
    return pl.when(pl.col("duplicate_of").is_null()).then(column).otherwise(0)


_Columns = list[list[Any]]
"""For each field of `Times`, then the bubble and the extent: its value in each instance.

The extent is the wall time without the kernels of others that ran in between.
"""


def time_runs(step: ProfileStep, runs: Sequence[Sequence[int]]) -> list[Times]:
    """The times of each ascending list of kernels."""
    return list(map(Times, *_time_instances(step, runs)[: len(Times._fields)]))


def _time_instances(step: ProfileStep, runs: Sequence[Sequence[int]]) -> _Columns:
    kernels = pl.Series(list(chain.from_iterable(runs)), dtype=pl.UInt32)
    lengths = pl.Series(list(map(len, runs)), dtype=pl.UInt32)
    numbers = lengths.cum_sum().search_sorted(pl.int_range(len(kernels), dtype=pl.UInt32, eager=True), side="right")
    start, end, duration = pl.col("start"), pl.col("end"), pl.col("duration")
    rows = step.table.select(
        start,
        end=start + duration,
        work=_counted(duration),
        cost=_counted(duration + pl.col("wait")),
        idle=pl.lit(None, pl.Int64) if step.splits is None else step.splits["idle"].cast(pl.Int64),
    )[kernels].with_columns(run=numbers.set_sorted())
    if step.table["start"].has_nulls() or not step.table["start"].is_sorted():
        rows = rows.sort("run", "start", maintain_order=True)
    reached = end.cum_max().shift().over("run")
    table = (
        rows.with_columns(fresh=(end - pl.max_horizontal(start, reached)).clip(0))
        .group_by("run")
        .agg(
            count=pl.len(),
            wall=_if_known("end", end.max() - start.min()),
            busy=_if_known("end", pl.sum("fresh")),
            work=_if_known("work", pl.sum("work")),
            cost=_if_known("cost", pl.sum("cost")),
            bubble=_if_known("idle", pl.sum("idle") - pl.first("idle")),
        )
        .with_columns(extent=pl.coalesce(pl.col("busy") + pl.col("bubble"), "work"))
    )
    if table.height < len(runs):
        empty = pl.DataFrame({"run": (lengths == 0).arg_true()})
        table = pl.concat([table, empty.with_columns(**dict.fromkeys(table.columns[1:-1], 0))], how="diagonal_relaxed")
    return [column.to_list() for column in table.sort("run").drop("run")]


def measure(breakdown: Breakdown) -> tuple[Times, dict[Part, Figures]]:
    """The times of the whole step, and the figures of each part."""
    step, parts, splits = breakdown.step, breakdown.parts, _splits(breakdown)
    columns = _time_instances(step, [range(len(step)), *(run for part in parts for run in part.runs)])
    whole = Times._make(column[0] for column in columns[: len(Times._fields)])
    spans = pairwise(accumulate((len(part.runs) for part in parts), initial=1))
    return whole, {
        part: _figures(part, [column[first:end] for column in columns], splits.get(part), whole)
        for part, (first, end) in zip(parts, spans, strict=True)
    }


def _splits(breakdown: Breakdown) -> dict[Part, TimeSplit]:
    """By each kernel's one owner, so they add up even where a config lists a kernel twice."""
    if (rows := breakdown.step.splits) is None:
        return {}
    owned = rows.group_by(owner=pl.Series(breakdown.owners)).sum()
    splits = {breakdown.parts[owner]: TimeSplit(*times) for owner, *times in owned.iter_rows()}
    for part in reversed(breakdown.parts):
        splits[part] = summed([splits.get(part, TimeSplit()), *map(splits.__getitem__, part.children)])
    return splits


def _figures(part: Part, instances: _Columns, split: TimeSplit | None, whole: Times) -> Figures:
    *columns, bubbles, extents = instances
    times = Times._make(None if None in column else sum(column) for column in columns)
    share = split.total / whole.wall if split and whole.wall else None
    bubble = sum(bubbles) if split else None
    repeats = part.placed is not None or part.section is PartKind.LAYER
    spread = _spread(extents) if repeats else None
    return Figures(times, split, share, bubble, spread, diagnose(times, bubble, split))


def _spread(instances: list[int | None]) -> Spread | None:
    """An outlier lies beyond 3.5 robust standard deviations, a fifth of the median and a microsecond."""
    extents = {number: extent for number, extent in enumerate(instances) if extent is not None}
    if len(extents) < 2:
        return None
    values = extents.values()
    middle = median(values)
    limit = max(3.5 * 1.4826 * median([abs(value - middle) for value in values]), middle / 5, _US)
    outliers = {number: value for number, value in extents.items() if abs(value - middle) > limit}
    return Spread(min(values), middle, max(values), outliers)


def diagnose(times: Times, bubble: int | None, split: TimeSplit | None) -> list[Diagnosis]:
    """perf-breakdown's diagnoses and thresholds, on a wall time that leaves out the work of other parts."""
    count, _, busy, work, cost = times
    if not count:
        return [Diagnosis("NO_OPS")]
    if bubble is None or split is None or busy is None or work is None:
        return []
    wall = busy + bubble
    if not wall:
        return [Diagnosis("NO_DATA")]
    found = []
    if work > 1.2 * wall:
        found.append(Diagnosis("STREAM_PARALLEL_HIGH" if work > 1.5 * wall else "STREAM_PARALLEL_MID"))
    if wall > 1.5 * busy:
        found.append(Diagnosis("GAP_BUBBLE", "high" if wall - busy >= 0.8 * wall else "medium"))
    wait = 0 if cost is None else cost - work
    if (wait > _MS / 10 and work > _US and wait > 0.3 * work) or (wait > 2 * work and work < _MS / 10):
        found.append(Diagnosis("WAIT_DOMINANT", "high"))
    if split.exposed + split.exchange > _EXPOSED_SHARE * split.total:
        found.append(Diagnosis("COMMUNICATION_BOUND", "high"))
    elif 0.8 < busy / wall <= 0.95:
        found.append(Diagnosis("UTIL_GOOD"))
    if 0 < busy / wall <= 0.8:
        found.append(Diagnosis("UTIL_LOW", "high" if busy < wall / 2 else "medium"))
    is_clean = max(abs(busy - wall), abs(work - wall)) < wall / 10
    return found or [Diagnosis("CLEAN_SEQUENTIAL" if is_clean else "NORMAL")]


def total_by_kind(step: ProfileStep, kernels: Sequence[int] | None = None) -> list[KindTotal]:
    """The longest first. A collective counts once."""
    rows = step.table if kernels is None else step.table[pl.Series(kernels, dtype=pl.UInt32)]
    table = (
        rows.filter(pl.col("duplicate_of").is_null())
        .group_by("kind")
        .agg(pl.len(), _if_known("duration", pl.sum("duration")))
        .sort("duration", "len", "kind", descending=[True, True, False], nulls_last=True)
    )
    return [KindTotal(*row) for row in table.iter_rows()]
