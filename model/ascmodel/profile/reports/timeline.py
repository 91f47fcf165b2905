"""The timeline of an HTML report, as bars on a grid whose size does not grow with the step."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from ascmodel.i18n import tr
from ascmodel.profile.advice import Advice
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.columns import integers
from ascmodel.profile.reports.colours import COMMUNICATION, kernel_colours, part_colours
from ascmodel.profile.units import duration

COLUMNS = 2000
_TICKS = 5
_MOST_LANES = 64


class TimelineBar(NamedTuple):
    lane: int
    left: int
    width: int
    colour: str
    owner: str


class TimelinePicture(NamedTuple):
    lanes: list[str]
    bars: list[TimelineBar]
    marks: list[list[TimelineBar]]
    """The kernels of each piece of advice."""
    ticks: list[str]
    legend: dict[str, str]
    columns: int = COLUMNS


def timeline_picture(analysis: StepAnalysis, advice: Sequence[Advice]) -> TimelinePicture | None:
    if not (wall := analysis.totals.wall):
        return None
    breakdown, (names, lanes) = analysis.breakdown, analysis.step.lanes
    palette, places = kernel_colours(breakdown)
    start = (pl.col("start") - pl.col("start").min()) * (COLUMNS / wall)
    rows = analysis.step.table.select(
        "duration",
        lane=lanes.clip(0, _MOST_LANES - 1),
        left=start.floor().cast(pl.Int32),
        right=(start + pl.col("duration") * (COLUMNS / wall)).round().cast(pl.Int32),
        colour=pl.Series(palette).gather(places),
        owner=pl.Series([part.path for part in breakdown.parts]).gather(breakdown.owners),
    )
    marks = [_bars(rows[integers(each.kernels)]) for each in advice]
    coloured = zip(breakdown.parts, part_colours(breakdown), strict=True)
    legend = {
        part.path: colour for part, colour in coloured if part.depth == 2 or (part.depth == 1 and not part.children)
    }
    legend |= {tr("Communication"): COMMUNICATION} if analysis.step.table["communication"].any() else {}
    ticks = [duration(wall * tick / (_TICKS - 1)) for tick in range(_TICKS)]
    names = names if len(names) <= _MOST_LANES else [*names[: _MOST_LANES - 1], "…"]
    return TimelinePicture(names, _bars(rows), marks, ticks, legend)


def _bars(rows: pl.DataFrame) -> list[TimelineBar]:
    """In each column the longest kernel that starts there, joined with its like."""
    longest = rows.sort("lane", "left", "duration").unique(["lane", "left"], keep="last", maintain_order=True)
    bars: list[TimelineBar] = []
    for _, lane, left, right, colour, owner in longest.iter_rows():
        last = bars[-1] if bars else None
        if last and (last.lane, last.colour) == (lane, colour) and left <= last.left + last.width:
            bars[-1] = last._replace(width=max(last.width, right - last.left, left + 1 - last.left))
        else:
            bars.append(TimelineBar(lane, left, max(1, right - left), colour, owner))
    return bars
