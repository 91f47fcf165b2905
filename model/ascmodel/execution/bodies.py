"""On SoC v2 the scheduler folds elementwise ops into a VectorFunc. To run or count it, they are unfolded again."""

from pathlib import Path

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.document import Document
from ascmodel.formats.dispatch import load
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import Node, Params, Source
from ascmodel.ir.vectors import Kept
from ascmodel.ir.view import Pin


def with_bodies(document: Document, analysis: Analysis) -> Analysis:
    """A body is another graph of the document, or a dump beside its file. A VectorFunc without one stays."""
    graph = analysis.graph.snapshot()
    moved: dict[Source, Source] = {}
    for node_id, node in analysis.graph.ordered():
        if node.op == "VectorFunc" and (body := _body_of(document, node)):
            moved |= _unfold(graph, analysis, node_id, body)
    for node_id, node in graph.nodes.items() if moved else ():
        graph.nodes[node_id] = replace(node, inputs=tuple(each and moved.get(each, each) for each in node.inputs))
    return Analysis(graph, analysis.soc, analysis.rules, analysis.index) if moved else analysis


def _body_of(document: Document, node: Node) -> Analysis | None:
    name = str(node.attrs.get("sub_graph_name") or node.name.replace("_VfNode_", "_VfSubgraph_"))
    for index, graph in enumerate(document.graphs):
        if graph.name == name:
            return document.analysis(index)
    beside = sorted(Path(document.path).parent.glob("ascgraph_*_Subgraph_*.txt")) if document.path else ()
    return next((load(file).analysis() for file in beside if f"_{name}__Subgraph_" in file.name), None)


def _unfold(graph: Graph, outer: Analysis, node_id: int, body: Analysis) -> dict[Source, Source]:
    """Add the body's ops. Returns what takes the place of each output. Their shapes follow from the inputs."""
    folded, views = graph.nodes[node_id], outer.plain_views(node_id)
    made: dict[Source | None, Source | None] = {}
    results: dict[Source, Source] = {}
    added: dict[int, Node] = {}
    for inner_id in body.wiring.order():
        node, family = body.graph.nodes[inner_id], body.spec(inner_id).family
        index, sources = node.attrs.get("index"), tuple(made.get(source) for source in node.inputs)
        if family.is_input:
            made[Source(inner_id)] = (
                folded.inputs[index] if isinstance(index, int) and 0 <= index < len(folded.inputs) else None
            )
        elif family.has_offset:
            made[Source(inner_id)] = next(iter(sources), None)
        elif not family.is_result:
            new_id, dtypes = graph.new_id(), [view.dtype for view in body.views(inner_id)]
            params = Params(dtype=node.params.dtype, axes=())
            added[new_id] = Node(node.name, node.op, sources, node.attrs, params, tuple(map(Pin, dtypes)))
            made |= {Source(inner_id, port): Source(new_id, port) for port in range(len(dtypes))}
        elif isinstance(index, int) and 0 <= index < len(views):
            new_id = graph.new_id()
            added[new_id] = Node(
                f"{folded.name}:{index}",
                "Broadcast",
                sources[:1],
                {},
                Params(axes=()),
                (Pin.of(views[index]),),
                folded.loops,
                _tile(outer.kept(node_id), index),
            )
            results[Source(node_id, index)] = Source(new_id)
    if len(results) < len(views):
        return {}
    del graph.nodes[node_id]
    graph.nodes |= added
    return results


def _tile(kept: Kept, port: int) -> Kept:
    own = f"outputs.{port}."
    return {path.replace(own, "outputs.0."): value for path, value in kept.items() if path.startswith(own)}
