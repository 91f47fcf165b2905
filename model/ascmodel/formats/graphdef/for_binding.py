"""A graph as the text that the Python binding's `deserialize` takes."""

from msgspec.structs import replace

from ascmodel.document.document import Document
from ascmodel.findings import Finding
from ascmodel.formats.graphdef import writer
from ascmodel.formats.source.code import writing_order
from ascmodel.ir.graph import Graph


def text_for_binding(spelled: Graph, *, takes_cycle: bool = False) -> tuple[str, list[int], list[Finding]]:
    """The text, its nodes' ids in order, and what it loses. The binding numbers Data and Outputs in that order."""
    order = writing_order(spelled, takes_cycle=takes_cycle)
    places = {node_id: place for place, node_id in enumerate(order)}
    nodes = {
        place: replace(
            node, inputs=tuple(source and source._replace(node=places[source.node]) for source in node.inputs)
        )
        for place, node in enumerate(map(spelled.nodes.__getitem__, order))
    }
    text, findings = writer.write(Document([Graph(spelled.header, nodes)]), 0)
    return text, order, findings
