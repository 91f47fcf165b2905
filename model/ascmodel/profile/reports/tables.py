"""The tables that the command line prints and that documents hold."""

from typing import TYPE_CHECKING, NamedTuple

from ascmodel.i18n import tr
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.parts.breakdown import Part
from ascmodel.profile.timing.metrics import Figures
from ascmodel.profile.units import duration, percent

if TYPE_CHECKING:
    from ascmodel.profile.comparison import StepComparison, TimeChange


class ReportRow(NamedTuple):
    cells: list[str]
    depth: int = 0
    bar: float | None = None
    """A share to draw beside the name, where the medium can."""


class ReportTable(NamedTuple):
    title: str
    header: list[str]
    rows: list[ReportRow]


def headline(analysis: StepAnalysis) -> dict[str, str]:
    totals, coverage = analysis.totals, analysis.coverage
    return {
        tr("Step"): analysis.step.id,
        tr("Kernels"): f"{totals.kernel_count:,}",
        tr("Wall"): duration(totals.wall),
        tr("Busy"): duration(totals.busy),
        tr("Kernel sum"): duration(totals.kernel_sum),
        tr("Covered by count"): percent(coverage.by_count),
        tr("Covered by time"): percent(coverage.by_time),
    }


def spread_text(figures: Figures) -> str:
    spread = figures.spread
    return f"{duration(spread.median)} ({duration(spread.lowest)} – {duration(spread.highest)})" if spread else ""


def outlier_texts(part: Part, figures: Figures, most: int) -> list[str]:
    outliers = sorted(figures.spread.outliers.items() if figures.spread else (), key=lambda pair: -pair[1])
    texts = [f"{part.labels[run]} {duration(extent)}" for run, extent in outliers[:most]]
    return texts + [f"+{len(outliers) - most}"] * (len(outliers) > most)


def node_header() -> list[str]:
    names = [tr("Node"), tr("Wall"), tr("Share"), tr("Runs"), tr("Kernels"), tr("Busy"), tr("Kernel sum")]
    return [*names, tr("Total cost"), tr("Bubble"), tr("Per run"), tr("Outliers"), tr("Diagnoses")]


def node_row(analysis: StepAnalysis, part: Part) -> ReportRow:
    figures = analysis.figures[part]
    times, whole = figures.times, analysis.totals.extent
    cells = [part.name, duration(times.wall), percent(figures.share), str(len(part.runs)), f"{times.kernel_count:,}"]
    cells += [duration(time) for time in (times.busy, times.kernel_sum, times.total_cost, times.bubble)]
    cells += [spread_text(figures), ", ".join(outlier_texts(part, figures, 2))]
    cells += [" ".join(diagnosis.code for diagnosis in figures.diagnoses)]
    return ReportRow(cells, part.depth - 1, times.extent / whole if whole and times.extent is not None else None)


def kind_table(analysis: StepAnalysis) -> ReportTable:
    whole, rows = analysis.totals.kernel_sum, []
    for kind, count, total in analysis.kinds:
        share = total / whole if whole and total is not None else None
        mean = None if total is None else total / count
        rows.append(ReportRow([kind, duration(total), percent(share), f"{count:,}", duration(mean)], bar=share))
    return ReportTable(tr("Kernel types"), [tr("Type"), tr("Kernel sum"), tr("Share"), tr("Kernels"), tr("Mean")], rows)


def analysis_tables(analysis: StepAnalysis) -> list[ReportTable]:
    title = tr("Detected breakdown") if analysis.is_detected else tr("Breakdown")
    return [
        ReportTable(title, node_header(), [node_row(analysis, part) for part in analysis.figures]),
        kind_table(analysis),
    ]


def _change_rows(changes: list["TimeChange"], splits: bool) -> list[ReportRow]:
    largest = max((abs(change.growth or 0) for change in changes), default=0)
    rows = []
    for change in changes:
        sides = change.before, change.after
        cells = [change.name, duration(change.growth, signed=True), percent(change.ratio, signed=True)]
        cells += [duration(growth, signed=True) for growth in (change.kernel_growth, change.idle_growth) if splits]
        cells += [duration(change.time(side)) for side in sides]
        cells += [" → ".join(dict.fromkeys(f"{side.kernel_count:,}" for side in sides))]
        rows.append(ReportRow(cells, bar=abs(change.growth or 0) / (largest or 1)))
    return rows


def comparison_tables(comparison: "StepComparison") -> list[ReportTable]:
    growth, sides = [tr("Change"), "%"], [tr("Before"), tr("After"), tr("Kernels")]
    by_node = [tr("Node"), *growth, tr("Kernel time"), tr("Idle time"), *sides]
    return [
        ReportTable(tr("Change by node"), by_node, _change_rows(comparison.nodes, splits=True)),
        ReportTable(
            tr("Change by kernel type"), [tr("Type"), *growth, *sides], _change_rows(comparison.kinds, splits=False)
        ),
    ]
