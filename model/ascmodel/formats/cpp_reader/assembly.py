"""From what the code has built to a graph."""

from collections.abc import Callable, Iterator
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.sizes import as_size
from ascmodel.evaluator.values import expect
from ascmodel.formats.cpp_reader.toolchain.ops import CppOp
from ascmodel.formats.cpp_reader.toolchain.records import GraphRecord
from ascmodel.formats.cpp_reader.values import SIZES, CppStruct, CppType, Pointer
from ascmodel.formats.source.recorded import RecordedNode, as_text, as_whole, assemble_graph, check_rank
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis, Header
from ascmodel.ir.node import AttrValue, Node
from ascmodel.ir.provenance import Provenance
from ascmodel.ir.view import Pin
from ascmodel.symbols import Expr, parse_wire

_APART = {"name", "type", "ir_attr", "sched.axis", "sched.exec_order", "dtype", "axis", "repeats", "strides"}
"""What a node holds elsewhere than in its kept fields, or no file holds."""


def assemble(graph: GraphRecord, provenance: Provenance) -> Graph:
    axes, sizes = (map(_shared, expect(graph.attr[name], list, "vector")) for name in ("axis", "size_vars"))
    header = Header(
        as_text(graph.name),
        tuple(map(_axis, axes)),
        size_vars=tuple(_size(size["expr"]) for size in sizes),
        graph_type=as_whole(graph.attr["type"]),
        tiling_key=as_whole(graph.attr["tiling_key"]),
    )
    return assemble_graph(header, {op: RecordedNode(_node(op), op.wires, op.line) for op in graph.ops}, provenance)


def _shared(pointer: Any) -> Any:
    slot = expect(pointer, Pointer, "shared_ptr").slot
    return expect(slot.holder[slot.key], CppStruct, "struct")


def _listed(value: Any, convert: Callable[[Any], Any]) -> tuple[Any, ...]:
    check_rank(len(expect(value, list, "vector")))
    return tuple(map(convert, value))


def _size(value: Any) -> Expr:
    """A symbol may have any name, such as "5". It becomes what the toolchain's own file of the graph would say."""
    size = as_size(value)
    return size if size.valid else parse_wire(size.wire)


def _axis(axis: Any) -> Axis:
    flags = (bool(as_whole(axis[name])) for name in ("bind_block", "allow_oversize_axis", "allow_unaligned_tail"))
    return Axis(
        as_whole(axis["id"]),
        as_text(axis["name"]),
        _size(axis["size"]),
        as_whole(axis["type"]),
        _listed(axis["from"], as_whole),
        as_whole(axis["split_pair_other_id"]),
        _size(axis["align"]),
        *flags,
    )


def _node(op: CppOp) -> Node:
    try:
        tensors = [expect(tensor, CppStruct, "AscTensorAttr") for tensor in op.tensors[: op.port_count]]
        kept = dict(_departures(op.attr, ""))
        kept["api.compute_type"] = as_whole(op.attr["api"]["compute_type"])
        if kept["api.compute_type"] == op.spec.compute_type:
            del kept["api.compute_type"]
        for port, tensor in enumerate(tensors):
            kept.update((f"outputs.{port}.{path}", value) for path, value in _departures(tensor, ""))
        return Node(
            as_text(op.name),
            op.type,
            attrs={name: _attr(value, op.spec.attrs.get(name)) for name, value in op.attrs.items()},
            pins=tuple(map(_pin, tensors)),
            loops=_listed(op.attr["sched"]["axis"], as_whole),
            kept=kept,
        )
    except InputError as error:
        error.line = error.line or op.line
        raise


def _pin(tensor: CppStruct) -> Pin:
    sizes = (_listed(tensor[name], _size) for name in ("repeats", "strides"))
    return Pin(as_whole(tensor["dtype"], 31), _listed(tensor["axis"], as_whole), *sizes)


def _attr(value: Any, kind: str | None) -> AttrValue:
    if isinstance(value, list):
        return _listed(value, as_whole)
    if kind == "expression" or isinstance(value, Expr):
        return _size(value)
    if kind == "string" or (isinstance(value, str) and not kind):
        return as_text(value)
    number = expect(value, int | float, "number")
    if kind == "bool" or (not kind and isinstance(number, bool)):
        return bool(number)
    return float(number) if kind == "float" or (not kind and isinstance(number, float)) else as_whole(int(number))


def _departures(fields: Any, prefix: str) -> Iterator[tuple[str, AttrValue]]:
    """The fields that the code has changed, by dotted path."""
    layout = CppStruct.layouts[expect(fields, CppStruct, "struct").kind]
    if fields.kind == "TmpBuffer":  # A file leaves out its id where that is 0, and must have its size.
        yield f"{prefix}buf_desc.size", _size(fields["buf_desc"]["size"])
        layout, fields = {**layout, "id": 0}, CppStruct(fields.kind, **{**fields, "id": fields["id"]})
    for name, value in fields.items():
        path, usual = prefix + name, layout[name]
        if path in _APART:
            continue
        if name == "tmp_buffers":
            for position, buffer in enumerate(expect(value, list, "vector")):
                yield from _departures(buffer, f"{path}.{position}.")
        elif isinstance(usual, CppType) and usual.name != "vector":
            yield from _departures(value, f"{path}.")
        elif isinstance(usual, CppType):
            if items := _listed(value, _size if usual == SIZES else as_whole):
                yield path, items
        elif value != usual:
            convert = _size if isinstance(usual, Expr) else as_text if usual == "" else as_whole
            yield path, convert(value)
