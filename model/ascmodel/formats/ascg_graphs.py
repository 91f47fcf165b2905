"""Graphs as an `.ascg` document stores them: wired by name, with no ids and nothing derived."""

from collections.abc import Mapping
from math import isfinite
from typing import Annotated, Any

from msgspec import Meta, Struct

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import dtype_name, parse_dtype
from ascmodel.ir.graph import MAX_COORDINATE, Graph, GraphNote, Point
from ascmodel.ir.header import Axis, Header, Schedule
from ascmodel.ir.node import Access, AttrValue, Leftover, Node, Params, Source, Spelling
from ascmodel.ir.provenance import Provenance
from ascmodel.ir.view import Pin
from ascmodel.symbols import Expr, SizeCondition, parse

NonNegative = Annotated[int, Meta(ge=0)]
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class StoredPin(Stored):
    dtype: str | None = None
    axes: tuple[int, ...] | None = None
    repeats: tuple[Expr | None, ...] | None = None
    strides: tuple[Expr | None, ...] | None = None


class StoredNode(Stored):
    name: str
    op: str
    key: str | None = None
    """What wires call the node, when an earlier one has the same name."""
    inputs: tuple[str | tuple[str, NonNegative] | None, ...] = ()
    attrs: dict[str, Any] = {}
    dtype: str | None = None
    axes: tuple[int, ...] | None = None
    sizes: tuple[Expr | None, ...] = ()
    access: Access | None = None
    pins: tuple[StoredPin, ...] = ()
    loops: tuple[int, ...] | None = None
    kept: dict[str, Any] = {}
    inner: NonNegative | None = None
    leftover: Leftover | None = None
    precedes: tuple[str, ...] = ()
    spelling: Spelling | None = None
    at: tuple[Coordinate, Coordinate] | None = None


class StoredNote(Stored):
    text: str
    at: tuple[Coordinate, Coordinate] = (0.0, 0.0)
    members: tuple[str, ...] = ()
    collapsed: bool = False


class StoredGraph(Stored):
    name: str
    title: str = ""
    fused: bool = False
    engine: bool = False
    graph_type: int = 0
    tiling_key: int = -1
    size_vars: tuple[Expr, ...] = ()
    samples: dict[str, Annotated[int, Meta(gt=0)]] = {}
    conditions: tuple[SizeCondition, ...] = ()
    axes: tuple[Axis, ...] = ()
    loops: tuple[int, ...] = ()
    inward: tuple[int, ...] = ()
    schedule: Schedule | None = None
    kept: dict[str, Any] = {}
    nodes: tuple[StoredNode, ...] = ()
    notes: tuple[StoredNote, ...] = ()


def encode_expr(value: Expr) -> str:
    return value.text


def decode_expr(_: type, value: object) -> Expr:
    if not isinstance(value, str | int):
        raise TypeError("Expected an expression")
    return parse(str(value))


def store(graph: Graph) -> StoredGraph:
    header, keys = graph.header, _keys(graph)
    return StoredGraph(
        name=header.name,
        title=graph.provenance.title,
        fused=header.fused,
        engine=header.engine,
        graph_type=header.graph_type,
        tiling_key=header.tiling_key,
        size_vars=header.size_vars,
        samples=dict(header.samples),
        conditions=header.conditions,
        axes=header.axes,
        loops=header.loops,
        inward=header.inward,
        schedule=header.schedule,
        kept=_store_values(header.kept),
        nodes=tuple(_store_node(node, keys[key], keys, graph.positions.get(key)) for key, node in graph.ordered()),
        notes=tuple(
            StoredNote(note.text, _rounded(note.position), tuple(keys[key] for key in note.members), note.collapsed)
            for _, note in sorted(graph.notes.items())
        ),
    )


def restore(stored: StoredGraph, graph_count: int) -> Graph:
    header = Header(
        name=stored.name,
        axes=stored.axes,
        loops=stored.loops,
        inward=stored.inward,
        schedule=stored.schedule,
        size_vars=stored.size_vars,
        samples=stored.samples,
        conditions=stored.conditions,
        fused=stored.fused,
        engine=stored.engine,
        graph_type=stored.graph_type,
        tiling_key=stored.tiling_key,
        kept=_restore_values(stored.kept),
    )
    if any((node.inner or 0) >= graph_count for node in stored.nodes):
        raise InputError(tr("A node of {graph} wraps a graph that the document does not hold.", graph=stored.name))
    ids = {node.key or node.name: node_id for node_id, node in reversed(list(enumerate(stored.nodes)))}
    try:
        nodes = {node_id: _restore_node(node, ids) for node_id, node in enumerate(stored.nodes)}
        notes = {
            note_id: GraphNote(note.text, note.at, tuple(ids[key] for key in note.members), note.collapsed)
            for note_id, note in enumerate(stored.notes, len(nodes))
        }
    except KeyError as error:
        message = tr("Graph {graph} refers to a node {name} that it does not hold.", graph=stored.name, name=error)
        raise InputError(message) from error
    positions = {node_id: node.at for node_id, node in enumerate(stored.nodes) if node.at}
    return Graph(header, nodes, positions, notes, provenance=Provenance(stored.title))


def _keys(graph: Graph) -> dict[int, str]:
    names = {node.name for node in graph.nodes.values()}
    owners: dict[str, int] = {}
    for position, (node_id, node) in enumerate(graph.ordered()):
        key = node.name
        while key in owners or (key != node.name and key in names):
            key = f"{key}#{position}"
        owners[key] = node_id
    return {node_id: key for key, node_id in owners.items()}


def _rounded(point: Point) -> Point:
    return round(float(point[0]), 1), round(float(point[1]), 1)


def _store_node(node: Node, key: str, keys: Mapping[int, str], position: Point | None) -> StoredNode:
    params = node.params
    return StoredNode(
        name=node.name,
        op=node.op,
        key=None if key == node.name else key,
        inputs=tuple(s and ((keys[s.node], s.port) if s.port else keys[s.node]) for s in node.inputs),
        attrs=_store_values(node.attrs),
        dtype=None if params.dtype is None else dtype_name(params.dtype),
        axes=params.axes,
        sizes=params.sizes,
        access=params.access,
        pins=tuple(
            StoredPin(None if pin.dtype is None else dtype_name(pin.dtype), pin.axes, pin.repeats, pin.strides)
            for pin in node.pins
        ),
        loops=node.loops,
        kept=_store_values(node.kept),
        inner=node.inner,
        leftover=node.leftover,
        spelling=node.spelling,
        precedes=tuple(keys[later] for later in node.precedes if later in keys),
        at=position and _rounded(position),
    )


def _restore_node(node: StoredNode, ids: Mapping[str, int]) -> Node:
    return Node(
        name=node.name,
        op=node.op,
        inputs=tuple(Source(ids[s]) if isinstance(s, str) else s and Source(ids[s[0]], s[1]) for s in node.inputs),
        attrs=_restore_values(node.attrs),
        params=Params(parse_dtype(node.dtype) if node.dtype else None, node.axes, node.sizes, node.access),
        pins=tuple(Pin(parse_dtype(p.dtype) if p.dtype else None, p.axes, p.repeats, p.strides) for p in node.pins),
        loops=node.loops,
        kept=_restore_values(node.kept),
        inner=node.inner,
        leftover=node.leftover,
        spelling=node.spelling,
        precedes=tuple(ids[later] for later in node.precedes),
    )


def _store_values(values: Mapping[str, AttrValue]) -> dict[str, Any]:
    def stored(value: AttrValue) -> object:
        if isinstance(value, Expr):
            return {"expression": value.text}
        if isinstance(value, float) and not isfinite(value):
            return {"float": str(value)}
        return list(map(stored, value)) if isinstance(value, tuple) else value

    return {key: stored(value) for key, value in values.items()}


def _restore_values(values: Mapping[str, Any]) -> dict[str, AttrValue]:
    def restored(key: str, value: Any, depth: int = 0) -> AttrValue:
        match value:
            case bool() | int() | float() | str():
                return value
            case {"expression": str(text)}:
                return parse(text)
            case {"float": "inf" | "-inf" | "nan" as text}:
                return float(text)
            case list() if depth < 64:
                return tuple(restored(key, item, depth + 1) for item in value)
        raise InputError(tr("The attribute {name} has a value of an unknown kind.", name=key))

    return {key: restored(key, value) for key, value in values.items()}
