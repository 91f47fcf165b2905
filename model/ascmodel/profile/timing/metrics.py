"""Times per part, in nanoseconds. A figure that needs an unknown value is None, never an underestimate."""

from collections.abc import Sequence
from itertools import chain, islice
from statistics import median
from typing import NamedTuple

import polars as pl

from ascmodel.i18n import mark
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.breakdown import Part, PartKind

DIAGNOSES = {
    "NO_OPS": mark("It has no kernels."),
    "NO_DATA": mark("Its kernels took no time."),
    "STREAM_PARALLEL_HIGH": mark("Its kernels overlap heavily across streams."),
    "STREAM_PARALLEL_MID": mark("Its kernels overlap across streams."),
    "GAP_BUBBLE": mark("The device idles between its kernels."),
    "WAIT_DOMINANT": mark("Waiting adds much to its cost."),
    "UTIL_GOOD": mark("The device is busy most of the time."),
    "UTIL_LOW": mark("The device is busy 80% of the time or less."),
    "CLEAN_SEQUENTIAL": mark("Its kernels run back to back."),
    "NORMAL": mark("Nothing stands out."),
}
_US, _MS = 1000, 1_000_000


class Times(NamedTuple):
    kernel_count: int
    wall: int | None
    busy: int | None
    kernel_sum: int | None
    total_cost: int | None

    @property
    def bubble(self) -> int | None:
        return None if self.wall is None or self.busy is None else self.wall - self.busy

    @property
    def extent(self) -> int | None:
        """The wall time or, without start times, the kernel sum."""
        return self.kernel_sum if self.wall is None else self.wall


class Spread(NamedTuple):
    """The extents of the runs of a repeated part."""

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
    share: float | None
    """Of the step's wall time."""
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


def time_runs(step: ProfileStep, runs: Sequence[Sequence[int]]) -> list[Times]:
    """The times of each ascending list of kernels."""
    kernels = pl.Series(list(chain.from_iterable(runs)), dtype=pl.UInt32)
    lengths = pl.Series([len(run) for run in runs], dtype=pl.UInt32)
    numbers = lengths.cum_sum().search_sorted(pl.int_range(len(kernels), dtype=pl.UInt32, eager=True), side="right")
    start, end, duration = pl.col("start"), pl.col("end"), pl.col("duration")
    rows = step.table.select(
        start, end=start + duration, work=_counted(duration), cost=_counted(duration + pl.col("wait"))
    )[kernels].with_columns(run=numbers)
    if step.table["start"].has_nulls() or not step.table["start"].is_sorted():
        rows = rows.sort("run", "start")
    reached = end.cum_max().shift().over("run")
    table = (
        rows.with_columns(fresh=(end - pl.max_horizontal(start, reached)).clip(0))
        .group_by("run")
        .agg(
            pl.len(),
            _if_known("end", end.max() - start.min()),
            _if_known("end", pl.sum("fresh")),
            _if_known("work", pl.sum("work")),
            _if_known("cost", pl.sum("cost")),
        )
    )
    times = [Times(0, 0, 0, 0, 0)] * len(runs)
    for run, *figures in table.iter_rows():
        times[run] = Times(*figures)
    return times


def idle_gaps(step: ProfileStep) -> list[int]:
    """For each kernel of a step whose times are all known, how long the whole device had been idle when it began."""
    reached = (pl.col("start") + pl.col("duration")).cum_max().shift()
    rows = step.table.select("start", "duration").with_row_index().sort("start", maintain_order=True)
    return rows.select("index", (pl.col("start") - reached).clip(0).fill_null(0)).sort("index")["start"].to_list()


def measure(step: ProfileStep, parts: Sequence[Part]) -> tuple[Times, list[Figures]]:
    """The times of the whole step, and the figures of each part."""
    timed = iter(time_runs(step, [range(len(step)), *(run for part in parts for run in part.runs)]))
    whole = next(timed)
    return whole, [_figures(part, list(islice(timed, len(part.runs))), whole) for part in parts]


def _figures(part: Part, runs: list[Times], whole: Times) -> Figures:
    columns = zip(Times(0, 0, 0, 0, 0), *runs, strict=True)
    times = Times._make(None if None in column else sum(column) for column in columns)
    share = times.wall / whole.wall if times.wall is not None and whole.wall else None
    repeats = part.placed is not None or part.section is PartKind.LAYER
    return Figures(times, share, _spread(runs) if repeats else None, diagnose(times))


def _spread(runs: list[Times]) -> Spread | None:
    """An outlier lies beyond 3.5 robust standard deviations, a fifth of the median and a microsecond."""
    extents = {
        number: extent for number, run in enumerate(runs) if run.kernel_count and (extent := run.extent) is not None
    }
    if len(extents) < 2:
        return None
    values = extents.values()
    middle = median(values)
    limit = max(3.5 * 1.4826 * median([abs(value - middle) for value in values]), middle / 5, _US)
    outliers = {number: value for number, value in extents.items() if abs(value - middle) > limit}
    return Spread(min(values), middle, max(values), outliers)


def diagnose(times: Times) -> list[Diagnosis]:
    """perf-breakdown's diagnoses, with its thresholds."""
    count, wall, busy, work, cost = times
    if not count:
        return [Diagnosis("NO_OPS")]
    if wall is None or busy is None or work is None:
        return []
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
    if 0.8 < busy / wall <= 0.95:
        found.append(Diagnosis("UTIL_GOOD"))
    elif 0 < busy / wall <= 0.8:
        found.append(Diagnosis("UTIL_LOW", "high" if busy < wall / 2 else "medium"))
    is_clean = max(abs(busy - wall), abs(work - wall)) < wall / 10
    return found or [Diagnosis("CLEAN_SEQUENTIAL" if is_clean else "NORMAL")]


def total_by_kind(step: ProfileStep) -> list[KindTotal]:
    """The longest first. A collective counts once."""
    table = (
        step.table.filter(pl.col("duplicate_of").is_null())
        .group_by("kind")
        .agg(pl.len(), _if_known("duration", pl.sum("duration")))
        .sort("duration", "len", "kind", descending=[True, True, False], nulls_last=True)
    )
    return [KindTotal(*row) for row in table.iter_rows()]
