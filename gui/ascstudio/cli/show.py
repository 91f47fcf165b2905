"""`ascstudio show`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ascstudio.cli.graphs import file_argument, graph_option, open_document, set_option
from ascstudio.cli.output import json_option, print_json, print_table, printable

if TYPE_CHECKING:
    from ascmodel.analysis.analysis import Analysis
    from ascmodel.ir.graph import Graph


@click.command("show")
@file_argument
@set_option
@graph_option
@json_option
def command(file: Path, assignments: tuple[str, ...], graph: str | None, as_json: bool) -> None:
    """List the axes and nodes of every graph in a file, or the stages in a dump folder."""
    from ascmodel.formats.case_folder import is_case

    if file.is_dir() and not (assignments or graph or is_case(file)):
        from ascstudio.cli.folders import show_folder

        show_folder(file, as_json)
        return
    from ascmodel.document.edits.selection import choose_graph
    from ascmodel.formats.graphdef.listing import listing

    document = open_document(file, assignments)
    indices = range(len(document.graphs)) if graph is None else [choose_graph(document, graph)]
    analyses = list(map(document.analysis, indices))
    if as_json:
        print_json({"graphs": [listing(each) | _origin(each.graph) for each in analyses]})
        return
    for position, analysis in enumerate(analyses):
        header = analysis.graph.header
        kind = "Fused graph" if header.fused else "Scheduled graph" if header.graph_type else "Graph"
        line = f", line {number}" if (number := analysis.graph.line_of(None)) else ""
        click.secho(("\n" if position else "") + f"{kind} {printable(analysis.graph.title)}{line}", bold=True)
        if header.axes:
            click.echo()
            print_table(("axis", "size", "role"), _axis_rows(analysis))
        click.echo()
        columns = (
            "node",
            "op",
            "inputs",
            "attributes",
            *(() if header.fused else ("dtype", "axes", "repeats", "strides")),
        )
        print_table(columns, (row[: len(columns)] for row in _node_rows(analysis)))


def _origin(graph: "Graph") -> dict[str, object]:
    """Of a graph that is read from code."""
    if not (graph.provenance.title or graph.provenance.line):
        return {}
    return {
        "title": graph.title,
        "line": graph.line_of(None),
        "node_lines": [graph.line_of(key) for key in sorted(graph.nodes)],
    }


def _axis_rows(analysis: "Analysis") -> Iterator[tuple[str, ...]]:
    from ascmodel.ir.header import AxisKind

    header, kinds = analysis.graph.header, {kind.value: kind.name.lower().replace("_", " ") for kind in AxisKind}
    for axis in header.axes:
        origin = f"{kinds.get(axis.kind, axis.kind)} from {_joined(map(header.axis_name, axis.parents))}"
        roles = ["loop"] * (axis.id in header.nest) + [origin] * bool(axis.parents)
        yield axis.name, axis.size.text, _joined(roles)


def _node_rows(analysis: "Analysis") -> Iterator[tuple[str, ...]]:
    from ascmodel.ir.dtypes import short_name

    graph = analysis.graph
    for node_id, node in graph.ordered():
        inputs = (graph.nodes[s.node].name + (f":{s.port}" if s.port else "") if s else "-" for s in node.inputs)
        attrs = (f"{name}={value}" for name, value in analysis.attrs(node_id).items())
        cells = node.name, node.op, _joined(inputs), _joined(attrs)
        for port, view in enumerate(analysis.views(node_id)):
            lists = map(graph.header.axis_name, view.axes), view.repeats, view.strides
            lead = (f"{node.name}:{port}", "", "", "") if port else cells
            yield *lead, short_name(view.dtype), *(f"[{_joined(items)}]" for items in lists)


def _joined(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
