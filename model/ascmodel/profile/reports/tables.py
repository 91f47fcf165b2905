"""The tables that the command line prints and that documents hold."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ascmodel.i18n import mark, tr
from ascmodel.names import some
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.fusion.chains import Chain
from ascmodel.profile.kernels.step import parse_tensors
from ascmodel.profile.parts.breakdown import Part
from ascmodel.profile.reports.report import ReportRow, ReportTable, split_cells, split_header
from ascmodel.profile.timing.bounds import KernelGroup
from ascmodel.profile.timing.metrics import Figures
from ascmodel.profile.units import duration, percent

if TYPE_CHECKING:
    from ascmodel.profile.comparison import StepComparison, TimeChange

_REMARKS = {
    "COMMUNICATION_BOUND": mark("communication"),
    "GAP_BUBBLE": mark("idle"),
    "UTIL_LOW": mark("idle"),
    "STREAM_PARALLEL_HIGH": mark("parallel streams"),
    "NO_OPS": mark("no kernels"),
}


def headline(analysis: StepAnalysis) -> dict[str, str]:
    totals, coverage, split = analysis.totals, analysis.coverage, analysis.split
    figures = {
        tr("Step"): analysis.step.id,
        tr("Kernels"): f"{totals.kernel_count:,}",
        tr("Wall"): duration(totals.wall),
    }
    figures |= {name: cell for name, cell in zip(split_header(), split_cells(split), strict=True) if cell and split}
    if split and analysis.step.knows_launches:
        figures[tr("Idle for the host")] = duration(split.host_idle)
    figures[tr("Kernel sum")] = duration(totals.kernel_sum)
    figures[tr("Covered by count")] = percent(coverage.by_count)
    return figures | ({tr("Covered by time"): percent(coverage.by_time)} if coverage.uncovered else {})


def spread_text(figures: Figures) -> str:
    spread = figures.spread
    return f"{duration(spread.median)} ({duration(spread.lowest)} – {duration(spread.highest)})" if spread else ""


def outlier_texts(part: Part, figures: Figures, most: int) -> list[str]:
    outliers = sorted(figures.spread.outliers.items() if figures.spread else (), key=lambda pair: -pair[1])
    texts = [f"{part.labels[run]} {duration(extent)}" for run, extent in outliers[:most]]
    return texts + [f"+{len(outliers) - most}"] * (len(outliers) > most)


def remark(part: Part, figures: Figures) -> str:
    """What stands out, in a few words."""
    root = part.path.partition("/")[0]
    notable = dict.fromkeys(tr(_REMARKS[each.code]) for each in figures.diagnoses if each.code in _REMARKS)
    outliers = some((part.labels[run] for run in figures.spread.outliers), 2, " ") if figures.spread else ""
    return ", ".join(
        [*notable, *([tr("outlier {names}", names=outliers.replace(f"{root}.", "#"))] if outliers else [])]
    )


def node_header() -> list[str]:
    names = [tr("Part"), tr("Time"), tr("Share"), tr("Stands out"), *split_header(), tr("Instances"), tr("Kernels")]
    return [*names, tr("Wall"), tr("Kernel sum"), tr("Per instance")]


def node_row(analysis: StepAnalysis, part: Part) -> ReportRow:
    figures = analysis.figures[part]
    times, whole = figures.times, analysis.totals.kernel_sum
    cells = [part.name, duration(figures.split.total if figures.split else None), percent(figures.share)]
    cells += [remark(part, figures), *split_cells(figures.split), str(len(part.runs)), f"{times.kernel_count:,}"]
    cells += [duration(times.wall), duration(times.kernel_sum), spread_text(figures)]
    by_sum = times.kernel_sum / whole if whole and times.kernel_sum is not None else None
    return ReportRow(cells, part.depth - 1, by_sum if figures.share is None else figures.share)


def _sum_cells(name: str, time: int | None, count: int, whole: int) -> ReportRow:
    share = time / whole if whole and time is not None else None
    mean = None if time is None else time / count
    return ReportRow([name, duration(time), percent(share), f"{count:,}", duration(mean)], bar=share)


def _sum_header() -> list[str]:
    return [tr("Type"), tr("Kernel sum"), tr("Share"), tr("Kernels"), tr("Mean")]


def kind_table(groups: Sequence[KernelGroup]) -> ReportTable:
    kinds: dict[str, list[KernelGroup]] = {}
    for group in groups:
        kinds.setdefault(group.kind, []).append(group)
    whole, rows = sum(group.time or 0 for group in groups), []
    for kind, members in kinds.items():
        kernels = [kernel for group in members for kernel in group.kernels]
        time = None if any(group.time is None for group in members) else sum(group.time or 0 for group in members)
        rows.append(_sum_cells(kind, time, len(kernels), whole)._replace(kernels=kernels))
    return ReportTable(tr("Kernel types"), _sum_header(), sorted(rows, key=lambda row: -(row.bar or 0)))


def group_table(groups: Sequence[KernelGroup], most: int | None = None) -> ReportTable:
    whole, rows = sum(group.time or 0 for group in groups), []
    for group in groups[:most]:
        row = _sum_cells(group.kind, group.time, len(group.kernels), whole)
        bound = group.bound_text or (tr("no pipe at its limit") if group.ratios else "")
        peak = "" if group.of_peak is None else percent(group.of_peak)
        dtypes = ", ".join(
            dict.fromkeys(name for _, name in parse_tensors(None, group.dtypes) if name not in ("", "UNDEFINED"))
        )
        shapes = some(filter(None, group.inputs.split(";")), 3, "; ")
        details = [bound, peak, shapes, dtypes, group.core, str(group.blocks or "")]
        rows.append(row._replace(cells=[*row.cells[:4], *details], kernels=group.kernels))
    header = [
        *_sum_header()[:4],
        tr("Bound by"),
        tr("Of peak"),
        tr("Inputs"),
        tr("Data types"),
        tr("Core"),
        tr("Blocks"),
    ]
    return ReportTable(tr("Kernels by type and shape"), header, rows, (0, 4, 6, 7, 8))


def layer_table(analysis: StepAnalysis, most: int | None = None) -> ReportTable:
    """In order, or with `most` the longest."""
    times = [layer.split.total if layer.split else None for layer in analysis.layers]
    longest, rows = max(filter(None, times), default=1), []
    for layer, time in zip(analysis.layers, times, strict=True):
        spread = analysis.figures[layer.part].spread
        cells = [layer.name, duration(time), *split_cells(layer.split), f"{len(layer.kernels):,}"]
        cells += [tr("outlier") if spread and layer.instance in spread.outliers else ""]
        rows.append(ReportRow(cells, bar=time and time / longest, kernels=layer.kernels))
    header = [tr("Layer"), tr("Time"), *split_header(), tr("Kernels"), ""]
    if most is not None and len(rows) > most:
        return ReportTable(
            tr("The longest layers"), header, sorted(rows, key=lambda row: -(row.bar or 0))[:most], (0, 7)
        )
    return ReportTable(tr("Single layers"), header, rows, (0, 7))


def chain_table(chains: Sequence[Chain]) -> ReportTable:
    rows = [
        ReportRow(
            [
                *(str(number), duration(chain.saving), duration(chain.time), duration(chain.idle)),
                *(f"{chain.instance_count:,}", chain.title),
            ],
            bar=chain.saving / (chains[0].saving or 1),
            kernels=chain.kernels,
        )
        for number, chain in enumerate(chains, 1)
    ]
    header = ["#", tr("Saves up to"), tr("Kernel sum"), tr("Idle"), tr("Instances"), tr("Chain")]
    return ReportTable(tr("Chains worth fusing"), header, rows, (0, 5))


def analysis_tables(analysis: StepAnalysis, most: int) -> list[ReportTable]:
    """`most` limits the tables that can grow with the step."""
    title = tr("Detected breakdown") if analysis.is_detected else tr("Breakdown")
    parts = ReportTable(title, node_header(), [node_row(analysis, part) for part in analysis.figures], (0, 3))
    shapes = [group_table(analysis.groups, most)] if any(group.inputs for group in analysis.groups) else []
    tables = [kind_table(analysis.groups), *shapes, chain_table(analysis.chains[:most]), layer_table(analysis, most)]
    return [table.without_empty_columns() for table in (parts, *tables) if table.rows]


def _change_rows(changes: list["TimeChange"], splits: bool) -> list[ReportRow]:
    largest = max((abs(change.growth or 0) for change in changes), default=0)
    rows = []
    for change in changes:
        sides = change.before, change.after
        cells = [change.name, duration(change.growth, signed=True), percent(change.ratio, signed=True)]
        cells += [duration(growth, signed=True) for growth in (change.kernel_growth, change.idle_growth) if splits]
        cells += [duration(change.time(side)) for side in sides]
        cells += [" → ".join(dict.fromkeys(f"{side.kernel_count:,}" for side in sides))]
        rows.append(ReportRow(cells, bar=abs(change.growth or 0) / (largest or 1), kernels=change.kernels))
    return rows


def comparison_tables(comparison: "StepComparison") -> list[ReportTable]:
    growth, sides = [tr("Change"), "%"], [tr("Before"), tr("After"), tr("Kernels")]
    by_node = [tr("Part"), *growth, tr("Kernel time"), tr("Idle time"), *sides]
    return [
        ReportTable(tr("Change by part"), by_node, _change_rows(comparison.nodes, splits=True)),
        ReportTable(
            tr("Change by kernel type"), [tr("Type"), *growth, *sides], _change_rows(comparison.kinds, splits=False)
        ),
    ]
