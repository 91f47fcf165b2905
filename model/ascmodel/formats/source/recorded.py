"""What the Python and C++ readers share: the limits on a graph that code builds, and the way to a lifted one."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from ascmodel.analysis.lifting import lift
from ascmodel.errors import InputError
from ascmodel.evaluator.values import LimitError, expect
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Source
from ascmodel.ir.provenance import Provenance

MAX_RANK = 64
MAX_AXES = 1024
MAX_OUTPUTS = 4096
MAX_TEXT = 10_000


class RecordedNode(NamedTuple):
    node: Node
    """With its views as pins, and without its inputs."""
    wires: Mapping[int, tuple[Any, int]]
    """For each input that is wired, the reader's own object of the producer, which has a `name`, and the output."""
    line: int


def assemble_graph(header: Header, recorded: Mapping[Hashable, RecordedNode], provenance: Provenance) -> Graph:
    """`recorded` is by the reader's own objects, in the order of the nodes."""
    ids = {key: node_id for node_id, key in enumerate(recorded)}
    nodes = {}
    for node_id, (node, wires, line) in enumerate(recorded.values()):
        inputs: list[Source | None] = [None] * (max(wires, default=-1) + 1)
        for port, (producer, output) in wires.items():
            if producer not in ids:
                message = tr("{name} reads {source}, which is in another graph.", name=node.name, source=producer.name)
                raise InputError(message, line=line)
            inputs[port] = Source(ids[producer], output)
        nodes[node_id] = replace(node, inputs=tuple(inputs))
    graph = lift(Graph(header, nodes))
    graph.provenance = replace(provenance, lines={ids[key]: each.line for key, each in recorded.items()})
    return graph


def check_rank(count: int) -> None:
    if count > MAX_RANK:
        raise LimitError(tr("A tensor may have at most {limit} axes.", limit=MAX_RANK))


def check_axes(count: int) -> None:
    if count > MAX_AXES:
        raise LimitError(tr("A graph may have at most {limit} axes.", limit=MAX_AXES))


def check_outputs(count: int) -> None:
    if count > MAX_OUTPUTS:
        raise LimitError(tr("A node may have at most {limit} outputs.", limit=MAX_OUTPUTS))


def as_text(value: Any) -> str:
    text: str = expect(value, str, "str")
    if len(text) > MAX_TEXT:
        raise LimitError(tr("A name or an attribute may have at most {limit} characters.", limit=MAX_TEXT))
    text.encode()  # half a character code could not be saved
    return text


def as_whole(value: Any, bits: int = 63) -> int:
    if expect(value, int, "int").bit_length() > bits:
        raise InputError(tr("The number {value} is too large here.", value=value))
    return int(value)
