"""Times per part, in nanoseconds. A figure that needs an unknown value is None, never an underestimate."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl

from ascmodel.i18n import mark
from ascmodel.profile.columns import integers
from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.breakdown import Breakdown, Part, PartKind
from ascmodel.profile.time_split import TimeSplit, summed
from ascmodel.profile.timing.times import Times, instance_times, whole_times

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


def measure(breakdown: Breakdown) -> tuple[Times, dict[Part, Figures]]:
    """The times of the whole step, and the figures of each part."""
    step, parts, splits = breakdown.step, breakdown.parts, _splits(breakdown)
    many = [part.runs for part in parts]
    places = Runs.of([range(len(runs)) for runs in many])
    instances = instance_times(step, Runs.joined(many)).with_columns(part=places.numbers, number=places.kernels)
    # An outlier lies beyond 3.5 robust standard deviations, a fifth of the median and a microsecond.
    extent = pl.col("extent")
    distance = (extent - extent.median()).abs()
    limit = pl.max_horizontal(3.5 * 1.4826 * distance.median(), extent.median() / 5, _US)
    rows = instances.group_by("part").agg(
        *(_if_known(name, pl.sum(name)) for name in (*Times._fields, "bubble")),
        timed=extent.count(),
        lowest=extent.min(),
        median=extent.median(),
        highest=extent.max(),
        outliers=pl.struct("number", extent).filter(distance > limit),
    )
    found = {row["part"]: row for row in rows.iter_rows(named=True)}
    whole = whole_times(step)
    return whole, {part: _figures(part, found.get(at, {}), splits.get(part), whole) for at, part in enumerate(parts)}


def _splits(breakdown: Breakdown) -> dict[Part, TimeSplit]:
    """By each kernel's one owner, so they add up even where a config lists a kernel twice."""
    if breakdown.step.splits is None:
        return {}
    lengths, owners = breakdown.owners.rle().struct.unnest()
    ends = lengths.cum_sum()
    splits = {
        breakdown.parts[at]: split for at, split in breakdown.step.splits_by(owners, ends - lengths, ends - 1).items()
    }
    for part in reversed(breakdown.parts):
        splits[part] = summed([splits.get(part, TimeSplit()), *map(splits.__getitem__, part.children)])
    return splits


def _figures(part: Part, row: dict[str, Any], split: TimeSplit | None, whole: Times) -> Figures:
    """The row is empty for a part with no instances."""
    times = Times._make(row.get(name, 0) for name in Times._fields)
    share = split.total / whole.wall if split and whole.wall else None
    bubble, spread = row.get("bubble", 0) if split else None, None
    if row.get("timed", 0) > 1 and (part.placed is not None or part.section is PartKind.LAYER):
        outliers = {each["number"]: each["extent"] for each in row["outliers"]}
        spread = Spread(row["lowest"], row["median"], row["highest"], outliers)
    return Figures(times, split, share, bubble, spread, diagnose(times, bubble, split))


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
    rows = step.table if kernels is None else step.table[integers(kernels)]
    table = (
        rows.select("kind", "duration")
        .filter(rows["duplicate_of"].is_null())
        .group_by("kind")
        .agg(pl.len(), _if_known("duration", pl.sum("duration")))
        .sort("duration", "len", "kind", descending=[True, True, False], nulls_last=True)
    )
    return [KindTotal(*row) for row in table.iter_rows()]
