"""An AscGraphDef message as a graph. The dumps that embed its parts are read through the same functions."""

from collections.abc import Sequence
from functools import lru_cache

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.formats.assembly import Assembly, NamedWire, StatedNode, at_node
from ascmodel.formats.graphdef import textproto
from ascmodel.formats.graphdef.attributes import read_attrs
from ascmodel.formats.graphdef.fields import NO_EXPR, FlatFields, flatten, prefixed, take
from ascmodel.formats.graphdef.ports import drop_usual_ports
from ascmodel.formats.graphdef.textproto import Message, block, string
from ascmodel.i18n import tr
from ascmodel.ir.header import Axis, Header
from ascmodel.ir.node import Node
from ascmodel.ir.view import Pin
from ascmodel.ops.catalogue import spec_of
from ascmodel.progress import Progress, unwatched
from ascmodel.symbols import ONE

_OLD_INVALID_COMPUTE_TYPE = 8


def read(text: str, progress: Progress = unwatched) -> Document:
    return read_message(textproto.parse(text, progress))


def read_message(message: Message) -> Document:
    # The name comes last, so it alone tells a whole file from one that was cut between two nodes.
    if all(name != "graph_name" for name, _ in message):
        raise InputError(tr('The file is cut short: it has no graph_name. If it is whole, add graph_name: "graph".'))
    assembly = Assembly()
    add_graph(assembly, message)
    return assembly.document


def add_graph(assembly: Assembly, message: Message) -> int:
    flat = flatten(message, "AscGraphDef")
    nodes = [_read_node(node, position) for position, node in enumerate(flat.pop("asc_node", ()))]
    return assembly.add(read_header(flat.pop("graph_name", ""), flat), nodes)


def read_header(name: str, flat: FlatFields) -> Header:
    """`flat` holds the fields of an AscGraphDef, its name and nodes aside."""
    axes = []
    for position, message in enumerate(flat.pop("asc_graph_attr.axis", ())):
        fields = flatten(message, "Axis")
        axes.append(_take_axis(fields))
        flat.update(prefixed(f"axis.{position}", fields))
    return Header(
        name=name,
        axes=tuple(axes),
        size_vars=flat.pop("asc_graph_attr.size_var", ()),
        graph_type=flat.pop("asc_graph_attr.type", 0),
        tiling_key=flat.pop("asc_graph_attr.tiling_key", -1),
        kept=flat,
    )


def make_node(name: str, op: str, fields: FlatFields, tensors: Sequence[Message | None]) -> Node:
    """`fields` are those of a NodeAttr, and are used up. A tensor is None where the file does not state it."""
    if not op:
        raise InputError(tr("It has no type."))
    spec = spec_of(op)
    fields.pop("name", None)
    if fields.get("type") == op:
        del fields["type"]
    if fields.get("api.compute_type") == spec.compute_type:
        del fields["api.compute_type"]
    ir_attr_defs = fields.pop("ir_attr_def", ())
    attrs, raw = read_attrs(sum(ir_attr_defs, ()))
    fields.update(raw)
    if ir_attr_defs and not (spec.attrs or attrs or raw):
        fields["ir_attr_def"] = True
    for position, buffer in enumerate(fields.pop("tmp_buffers", ())):
        fields.update(prefixed(f"tmp_buffers.{position}", flatten(buffer, "TmpBuffer")))
    pins = []
    for port, tensor in enumerate(tensors):
        pin, rest = (Pin(), {}) if tensor is None else _read_tensor(tensor)
        pins.append(pin)
        fields.update(prefixed(f"outputs.{port}", rest))
    return Node(name, op, attrs=attrs, pins=tuple(pins), loops=fields.pop("sched.axis", ()), kept=fields)


def _take_axis(fields: FlatFields) -> Axis:
    align = fields.pop("align", ONE)
    return Axis(
        id=fields.pop("id", 0),
        name=fields.pop("name", ""),
        size=fields.pop("size", NO_EXPR),
        kind=fields.pop("axis_type", 0),
        parents=fields.pop("from", ()),
        partner=fields.pop("split_pair_other_id", 0),
        align=ONE if align is NO_EXPR else align,
        bind_block=fields.pop("bind_block", False),
        allow_oversize=fields.pop("allow_oversize_axis", False),
        allow_unaligned_tail=fields.pop("allow_unaligned_tail", True),
    )


def _read_node(message: Message, position: int) -> StatedNode:
    name = string(block(message, "attr"), "name")
    with at_node(name or f"#{position}"):
        rest = flatten(message, "Node")
        fields = take(rest, "attr")
        op = rest.get("ir_def.type") or fields.get("type", "")
        spec = spec_of(op)
        sources, outputs = rest.pop("input_src", ()), rest.pop("outputs", ())
        is_old = bool(outputs) and "ir_def.output_nums" not in rest
        if is_old and fields.get("api.compute_type") == _OLD_INVALID_COMPUTE_TYPE:
            del fields["api.compute_type"]
        drop_usual_ports(spec, rest, "input", len(sources))
        drop_usual_ports(spec, rest, "output", len(outputs))
        rest.pop("ir_def.type", None)
        wires: list[NamedWire] = []
        for port, source in enumerate(sources):
            wire = flatten(source, "Source")
            wires.append((wire.pop("src_node_name", ""), wire.pop("src_out_index", 0)))
            fields.update(prefixed(f"input_src.{port}", wire))
        for port, output in enumerate(outputs):
            if beside := tuple(field for field in output if field[0] != "attr"):
                fields.update(prefixed(f"node.outputs.{port}", flatten(beside, "Output")))
        fields.update({path if path.startswith("ir_def.") else f"node.{path}": rest[path] for path in rest})
        return StatedNode(make_node(name, op, fields, [block(output, "attr") for output in outputs]), wires)


@lru_cache(maxsize=2048)
def _read_tensor(message: Message) -> tuple[Pin, FlatFields]:
    flat = flatten(message, "Tensor")
    return Pin(flat.pop("dtype", 0), flat.pop("axis_ids", ()), flat.pop("repeats", ()), flat.pop("strides", ())), flat
