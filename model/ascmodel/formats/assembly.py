"""What the readers of the toolchain's files share: nodes that are wired by name become lifted graphs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ascmodel.analysis.lifting import lift
from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Params, Source
from ascmodel.ir.view import NO_PIN
from ascmodel.ops.catalogue import WRAPPERS

NamedWire: TypeAlias = tuple[str, int]
"""A producer's name and output. An empty name is an unconnected input."""


class StatedNode(NamedTuple):
    node: Node
    """With its views as pins, and without its inputs."""
    wires: Sequence[NamedWire]
    waits_for: Sequence[str] = ()
    """The nodes from which a control edge comes."""


class Assembly:
    def __init__(self) -> None:
        self.document = Document()

    def reserve(self) -> int:
        """A place for a graph that is to come before those that it wraps."""
        self.document.graphs.append(Graph())
        return len(self.document.graphs) - 1

    def add(self, header: Header, stated: Sequence[StatedNode], index: int | None = None) -> int:
        index = self.reserve() if index is None else index
        nodes = dict(enumerate(self._wired(header, stated)))
        if header.fused or any(node.op in WRAPPERS for node in nodes.values()):
            graph = Graph(replace(header, fused=True), {key: _without_view(node) for key, node in nodes.items()})
        else:
            graph = lift(Graph(header, nodes))
        self.document.graphs[index] = graph
        return index

    def lacks(self, sentence: str, code: str = "format-lacks") -> None:
        """Say, once, what the format does not hold."""
        notice = Finding(code, Severity.INFO, sentence)
        if notice not in self.document.notices:
            self.document.notices.append(notice)

    def warn(self, code: str, sentence: str, place: Place) -> None:
        self.document.notices.append(Finding(code, Severity.WARNING, sentence, place))

    def _wired(self, header: Header, stated: Sequence[StatedNode]) -> Iterator[Node]:
        """A name means the nearest earlier node that has it, or else the first."""
        ids = {node.name: node_id for node_id, (node, *_) in reversed(list(enumerate(stated)))}
        later: defaultdict[int | None, list[int]] = defaultdict(list)
        for node_id, each in enumerate(stated):
            for name in each.waits_for:
                later[ids.get(name)].append(node_id)
        for node_id, (node, wires, _) in enumerate(stated):
            inputs = []
            for port, (name, output) in enumerate(wires):
                inputs.append(Source(ids[name], output) if name and name in ids and output >= 0 else None)
                if name and not inputs[-1]:
                    sentence = tr(
                        "Input {port} reads {name}, which is not in the file. It is left unconnected.",
                        port=port,
                        name=f"{name}:{output}" if output else name,
                    )
                    self.warn("missing-source", sentence, Place(graph=header.name, node=node.name, port=port))
            ids[node.name] = node_id
            yield replace(node, inputs=tuple(inputs), precedes=tuple(later.get(node_id, ())))


def with_inferred_type(header: Header, stated: Sequence[StatedNode]) -> Header:
    """For a dump that does not state its graph's type: only scheduling sets a loop axis or vectorises."""
    scheduled = any(path.endswith(("loop_axis", "vectorized_axis")) for node, *_ in stated for path in node.kept)
    return replace(header, graph_type=1) if scheduled else header


@contextmanager
def at_node(name: str) -> Iterator[None]:
    """Name the node in errors."""
    try:
        yield
    except InputError as error:
        raise InputError(tr("Node {name}: {reason}", name=name, reason=error.message), line=error.line) from error


def _without_view(node: Node) -> Node:
    """In an outer graph the toolchain leaves every view blank."""
    params = Params(dtype=node.pin(0).dtype) if node.op == "Data" else node.params
    pins = (NO_PIN,) * len(node.pins) if node.op in WRAPPERS or len(node.pins) > 1 else ()
    return replace(node, params=params, pins=pins, loops=None)
