"""The rule about the outer graph of a fused kernel."""

from collections.abc import Iterator, Mapping

from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.i18n import tr
from ascmodel.ir.node import Node


def unused_argument(nodes: Mapping[int, Node]) -> Iterator[Obstacle]:
    """The compiler lists the inputs that it finds in the inner graphs, and then looks each up by its index."""
    read = {source.node for node in nodes.values() if node.op == "AscBackend" for source in node.inputs if source}
    indices = {key: node.attrs.get("index") for key, node in nodes.items() if node.op in ("Data", "ScalarData")}
    used = {index for key, index in indices.items() if key in read and isinstance(index, int)}
    for key, index in indices.items():
        if index in range(max(used, default=0)) and index not in used:
            cause = tr("No inner graph takes this input, so the compiler loses count of those after it.")
            advice = tr("Delete it, give it the last index, or wire it to an unused Data of an inner graph.")
            yield Obstacle("compile-unused-input", key, Effect.REFUSED, cause, advice)
