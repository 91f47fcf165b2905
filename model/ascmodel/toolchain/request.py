"""What the driver is given: graphs as text and the wires between them, and never code from a document."""

from msgspec import Struct

from ascmodel.analysis.buffers import SIDES
from ascmodel.devices import Device
from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Finding
from ascmodel.formats.assembly import at_node
from ascmodel.formats.graphdef.for_binding import text_for_binding
from ascmodel.formats.source.code import index_of, loose_input, split_outputs, writing_order
from ascmodel.formats.spelled import spelled_for_export
from ascmodel.i18n import tr
from ascmodel.ir.node import Node
from ascmodel.ops.catalogue import WRAPPERS


class OuterNode(Struct):
    name: str
    op: str
    index: int
    inputs: list[tuple[int, int]]
    """Positions in the list of nodes, with ports."""
    graph: int | None


class CompileRequest(Struct):
    name: str
    platform: tuple[str, int, int]
    timeout: float
    graphs: list[str]
    nodes: list[OuterNode]
    """Of the fused graph, producers first. None for a single graph."""


def request_for(document: Document, root: int, device: Device, timeout: float) -> tuple[CompileRequest, list[Finding]]:
    """With what the export loses or changes."""
    graph, findings = spelled_for_export(document, root)
    request = CompileRequest(graph.name, device.platform, timeout, [], [])

    def add_graph(index: int) -> int:
        spelled, renamed = (graph, []) if index == root else spelled_for_export(document, index)
        text, _, lost = text_for_binding(spelled)
        findings.extend([*renamed, *(each for each in lost if index == root or each.code != "output-split")])
        request.graphs.append(text)
        return len(request.graphs) - 1

    if not graph.header.fused:
        add_graph(root)
        return request, findings
    outer = split_outputs(graph, "NetOutput")
    places = {node_id: place for place, node_id in enumerate(writing_order(outer))}
    for node in map(outer.nodes.__getitem__, places):
        with at_node(node.name):
            _check_outer(document, node)
        inputs = [(places[source.node], source.port) for source in filter(None, node.inputs)]
        inner = None if node.inner is None else add_graph(node.inner)
        request.nodes.append(OuterNode(node.name, node.op, index_of(node, 0), inputs, inner))
    return request, findings


def _check_outer(document: Document, node: Node) -> None:
    if node.op not in (*WRAPPERS, *SIDES):
        raise InputError(tr("A fused graph cannot hold a {op}.", op=node.op))
    if node.op in WRAPPERS and (node.inner is None or document.graphs[node.inner].header.fused):
        raise InputError(tr("The graph that it wraps is not in the document."))
    if not all(node.inputs):
        raise loose_input(node)
