"""A graph as every export for the toolchain takes it."""

from contextlib import suppress

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.lifting import spell_out
from ascmodel.compiling.names import safe_names, with_safe_names
from ascmodel.document.document import Document
from ascmodel.document.edits.scheduling import without_schedule
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.lowering.custom_ops import with_meanings


def spelled_as_hint(document: Document, index: int) -> tuple[Graph, list[Finding]]:
    """For code that cannot state a schedule. Tiled views without theirs would compute something else."""
    header = document.graphs[index].header
    if header.schedule and header.schedule.is_edited and not header.graph_type:
        with suppress(InputError):  # a view is pinned to a split axis
            graph, findings = _spelled(without_schedule(document.analysis(index)))
            message = tr("This code cannot state a schedule, so it builds the graph without it.")
            return graph, [Finding("schedule-lost", Severity.WARNING, message, Place(graph=graph.name)), *findings]
    return spelled_for_export(document, index)


def spelled_for_export(document: Document, index: int) -> tuple[Graph, list[Finding]]:
    """With every view spelled out, and with names that the kernel's C++ can hold."""
    return _spelled(document.analysis(index))


def _spelled(analysis: Analysis) -> tuple[Graph, list[Finding]]:
    graph = spell_out(with_meanings(analysis))
    names = safe_names(graph)
    if not any(names) or graph.header.graph_type:  # a scheduled graph has the compiler's own names
        return graph, []
    pairs = [(graph.nodes[key].name, new) for key, new in names.nodes.items()]
    pairs += [*names.axes.items(), *names.symbols.items(), *([(graph.name, names.graph)] if names.graph else [])]
    message = tr(
        "These names would break the kernel, and are written differently: {names}.",
        names=", ".join(f"{old} → {new}" for old, new in pairs),
    )
    return with_safe_names(graph, names), [Finding("names-changed", Severity.INFO, message, Place(graph=graph.name))]
