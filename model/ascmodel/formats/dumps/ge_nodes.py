"""What the graph engine's dumps, ONNX text and ge_proto, share: ops that carry ASCIR in attribute groups."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.formats.assembly import Assembly, NamedWire, StatedNode, at_node, with_inferred_type
from ascmodel.formats.graphdef import reader
from ascmodel.formats.graphdef.fields import FlatFields, flatten
from ascmodel.formats.graphdef.ports import drop_usual_ports
from ascmodel.formats.graphdef.textproto import Message, Parser, blocks
from ascmodel.i18n import tr
from ascmodel.ir.header import Axis
from ascmodel.ir.node import Node
from ascmodel.ops.catalogue import WRAPPERS, engine_spec, spec_of
from ascmodel.symbols import ONE, ZERO, Expr, at_most, ceiling, symbol

_MAX_AXIS_ID = 4096
_CONTROL_EDGE = -1
_BUFFERS = ("Data", "Output", "NetOutput", "Workspace")
_RIVALS = 8
"""How many of an axis's most frequent repeats are compared to find its size."""


class DumpedOp(NamedTuple):
    name: str
    type: str
    inputs: Sequence[str]
    groups: Message
    output_groups: Sequence[Message]
    ascgraph: str
    """The text of the graph that it wraps."""
    buffer_index: int | None
    """Where the engine keeps it on its own Data."""
    ports: FlatFields
    """The `ir_def` fields, where the dump has them."""


@dataclass
class DumpedGraph:
    name: str
    ops: Sequence[DumpedOp]
    groups: Message = ()

    @cached_property
    def is_engines(self) -> bool:
        """Whether it is an ordinary graph of the graph engine, and neither an Asc graph nor a fused one."""
        plain = [op for op in self.ops if not (op.type in WRAPPERS or _group(op.groups, "asc_node_attr_group"))]
        return any(op.type not in _BUFFERS for op in plain) or 0 < len(plain) == len(self.ops)


def assemble(graphs: Sequence[DumpedGraph], parser: Parser) -> Assembly:
    assembly = Assembly()
    places = [assembly.reserve() for _ in graphs]
    bodies = {graph.name: place for graph, place in zip(graphs[1:], places[1:], strict=True)}
    nodes = [[_stated(op, assembly, parser, bodies, graph.is_engines) for op in graph.ops] for graph in graphs]
    rebuilt: tuple[Axis, ...] | None = None
    for graph, stated, place in zip(graphs, nodes, places, strict=True):
        table = _group(graph.groups, "asc_graph_attr_group")
        header = reader.read_header(graph.name, flatten((("asc_graph_attr", table),), "AscGraphDef") if table else {})
        header = with_inferred_type(header, stated)
        if graph.is_engines:
            header = replace(header, fused=True, engine=True)
            sentence = tr(
                "The dump has no ASCIR attributes: it is an ordinary graph of the graph engine, or was made with "
                "DUMP_GE_GRAPH=3. Only the wiring is shown, and it is not checked."
            )
            assembly.lacks(sentence)
        elif not header.axes and not any(op.type in WRAPPERS for op in graph.ops):
            if rebuilt is None:
                rebuilt = _rebuild_axes(node for each in nodes for node, *_ in each)
            header = replace(header, axes=tuple(map(_rounded_up, rebuilt)) if header.graph_type else rebuilt)
            if rebuilt:
                sentence = tr(
                    "The dump has no axis table and no size variables. Axes are named after their ids and sized by "
                    "their largest repeat; one that no tensor uses gets a symbol, such as z0_size."
                )
                assembly.lacks(sentence, "format-lacks-axes")
        assembly.add(header, stated, place)
    return assembly


def _stated(op: DumpedOp, assembly: Assembly, parser: Parser, bodies: dict[str, int], is_engines: bool) -> StatedNode:
    with at_node(op.name):
        wires = list(map(split_wire, op.inputs))
        data_wires = [wire for wire in wires if wire[1] != _CONTROL_EDGE]
        spec = engine_spec(op.type) if is_engines else spec_of(op.type)
        if not spec.inputs:  # The engine's own Data has an input that is never connected.
            data_wires = [wire for wire in data_wires if wire[0]]
        while is_engines and data_wires and not data_wires[-1][0]:  # an optional input that is absent
            data_wires.pop()
        fields = flatten(_group(op.groups, "asc_node_attr_group") or (), "NodeAttr")
        fields.update(op.ports)
        drop_usual_ports(spec, fields, "input", len(data_wires))
        drop_usual_ports(spec, fields, "output", len(op.output_groups))
        tensors = [_group(groups, "asc_tensor_attr_group") for groups in op.output_groups]
        node = reader.make_node(op.name, op.type, fields, tensors)
        if op.buffer_index is not None and "index" in spec.attrs:
            node = replace(node, attrs={"index": op.buffer_index, **node.attrs})
        if op.ascgraph:
            node = replace(node, inner=reader.add_graph(assembly, parser.parse(op.ascgraph)))
        elif op.type in WRAPPERS:
            assembly.lacks(tr("The dump does not hold the inner graphs. Open their own dumps, or the Python script."))
        elif op.type == "VectorFunc":
            body = node.attrs.get("sub_graph_name") or op.name.replace("_VfNode_", "_VfSubgraph_")
            node = replace(node, inner=bodies.get(str(body)))
        return StatedNode(node, data_wires, [name for name, port in wires if port == _CONTROL_EDGE])


def split_wire(text: str) -> NamedWire:
    name, colon, port = text.rpartition(":")
    is_number = colon and port.removeprefix("-").isdecimal() and len(port) < 10
    return (name, int(port)) if is_number else (text, 0)


def _group(groups: Message, name: str) -> Message | None:
    return next((found for entry in blocks(groups, "attr_group_def") for found in blocks(entry, name)), None)


def _rebuild_axes(nodes: Iterable[Node]) -> tuple[Axis, ...]:
    repeats: defaultdict[int, Counter[Expr]] = defaultdict(Counter)
    used: set[int] = set()
    for node in nodes:
        used.update(node.loops or ())
        for pin in node.pins:
            for axis, repeat in zip(pin.axes or (), pin.repeats or (), strict=False):
                repeats[axis][repeat or ONE] += 1
    last = max((axis for axis in (*used, *repeats) if axis < _MAX_AXIS_ID), default=-1)
    return tuple(Axis(axis, f"z{axis}", _size(axis, repeats[axis])) for axis in range(last + 1))


def _rounded_up(axis: Axis) -> Axis:
    """The scheduler divides exactly in the repeats of an outer axis, and rounds up in its size."""
    return replace(axis, size=ceiling(axis.size)) if axis.size.valid and "/" in axis.size.wire else axis


def _size(axis: int, repeats: Counter[Expr]) -> Expr:
    """The most frequent repeat, unless another is provably larger, as a Concat's is."""
    rivals = [repeat for repeat, _ in repeats.most_common(_RIVALS) if repeat not in (ONE, ZERO)]
    size = rivals[0] if rivals else ONE if repeats else symbol(f"z{axis}_size")
    for rival in rivals[1:]:
        size = rival if at_most(size, rival) else size
    return size
