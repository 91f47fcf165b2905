"""Nodes on the clipboard, with the axes, symbols and custom ops that they need in another document."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import count

import msgspec
from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.buffers import SIDES, buffer_of
from ascmodel.document.axes import MAX_AXES
from ascmodel.document.document import Document
from ascmodel.document.nodes import start
from ascmodel.errors import InputError
from ascmodel.formats import ascg_graphs
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import COLUMN, Edit, Graph, Point
from ascmodel.ir.header import Header, size_of
from ascmodel.ir.node import Node, Source
from ascmodel.ir.rewrite import exprs_in, map_axes, map_exprs
from ascmodel.layout.layers import missing_positions
from ascmodel.layout.shapes import free_spot, shifted, snapped
from ascmodel.symbols import symbol


class _Fragment(msgspec.Struct, tag_field="format", tag="ascg-nodes"):
    graph: ascg_graphs.StoredGraph
    rules: dict[str, str]
    graph_names: list[str]
    """Those of the document that it came from: a node of a fused graph refers to one by position."""


@dataclass(frozen=True)
class Pasted:
    edit: Edit
    rules: Mapping[str, str]
    """The document's custom ops, with those that came along."""
    resized: list[str]
    """Axes that the graph already had, with another size, which the pasted nodes now take."""


def is_fragment(text: str) -> bool:
    return text.lstrip().startswith('{"format":"ascg-nodes"')


def copy(document: Document, index: int, keys: Set[int]) -> str:
    """`keys` are nodes and comments. A frame comes along when all its members do."""
    part = _part(document.graphs[index], keys)
    for node_id, node in part.nodes.items():
        part.nodes[node_id] = replace(node, inputs=tuple(s if s and s.node in keys else None for s in node.inputs))
    rules = {node.op: document.rules[node.op] for node in part.nodes.values() if node.op in document.rules}
    fragment = _Fragment(ascg_graphs.store(part), rules, [graph.name for graph in document.graphs])
    return msgspec.json.encode(fragment, enc_hook=ascg_graphs.encode_expr).decode()


def paste(document: Document, index: int, text: str, position: Point) -> Pasted:
    """Axes are matched by name, and those that the graph lacks are added."""
    try:
        fragment = msgspec.json.decode(text, type=_Fragment, dec_hook=ascg_graphs.decode_expr)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(tr("The nodes on the clipboard are damaged, or come from another version.")) from error
    part = ascg_graphs.restore(fragment.graph, len(fragment.graph_names))
    if not (part.nodes or part.notes):
        raise InputError(tr("The clipboard holds no nodes."))
    part.positions.update(missing_positions(part))
    wraps = any(node.inner is not None for node in part.nodes.values())
    is_at_home = fragment.graph_names == [graph.name for graph in document.graphs]
    if wraps and not (is_at_home and document.graphs[index].header.fused):
        raise InputError(tr("A node that wraps a graph can be pasted only into a fused graph of its own document."))
    draft = start(document.analysis(index))
    resized = _bring_axes(draft, part)
    rules = _bring_rules(document.rules, fragment.rules, part)
    _implant(draft, part, position)
    return Pasted(draft.edit(tr("Paste")), rules, resized)


def duplicate(analysis: Analysis, keys: Set[int]) -> Edit:
    """The copies stand beside the originals and read what those read."""
    draft, part = start(analysis), _part(analysis.graph, keys)
    x, y = _anchor(part)
    _implant(draft, part, (x + COLUMN, y))
    return draft.edit(tr("Duplicate"))


def _part(graph: Graph, keys: Set[int]) -> Graph:
    nodes = {key: graph.nodes[key] for key in sorted(keys) if key in graph.nodes}
    notes = {key: note for key, note in graph.notes.items() if keys >= set(note.members or (key,))}
    return Graph(graph.header, nodes, {key: graph.positions[key] for key in nodes if key in graph.positions}, notes)


def _anchor(part: Graph) -> Point:
    comments = (note.position for note in part.notes.values() if not note.members)
    return min((*part.positions.values(), *comments), key=lambda point: point[::-1], default=(0.0, 0.0))


def _bring_axes(draft: Draft, part: Graph) -> list[str]:
    theirs, ours = part.header, draft.header
    if not part.nodes or theirs == ours:
        return []
    unclaimed, fresh_ids = list(ours.axes), count(max(ours.by_id, default=-1) + 1)
    ids: dict[int, int] = {}
    for axis in theirs.axes:
        namesake = next((other for other in unclaimed if other.name == axis.name), None)
        ids[axis.id] = unclaimed.pop(unclaimed.index(namesake)).id if namesake else next(fresh_ids)
    added = tuple(
        replace(
            axis,
            id=ids[axis.id],
            parents=tuple(ids.get(parent, parent) for parent in axis.parents),
            partner=ids.get(axis.partner, axis.partner) if axis.parents else axis.partner,
        )
        for axis in theirs.axes
        if ids[axis.id] not in ours.by_id
    )
    if len(ours.axes) + len(added) > MAX_AXES:
        raise InputError(tr("A graph has at most {most} axes.", most=MAX_AXES))
    loops = tuple(ids.get(axis, axis) for axis in theirs.loops)
    stand_ins = {size_of(old).text: size_of(new) for old, new in ids.items() if old != new}
    for key, node in part.nodes.items():
        if stand_ins:
            node = map_exprs(map_axes(node, ids), lambda value: value.substitute(stand_ins))
        keeps_its_loops = node.loops is None and ours.loops and loops and loops != ours.loops
        part.nodes[key] = replace(node, loops=loops) if keeps_its_loops else node
    used = exprs_in((added, tuple((node.params, node.pins, node.attrs) for node in part.nodes.values())))
    names = {name for value in used for name in value.symbols} - theirs.stand_ins.keys()
    header = replace(ours, axes=ours.axes + added, loops=ours.loops or loops)
    draft.header = _declaring(header, sorted(names.difference(ours.symbols, header.stand_ins)), theirs)
    return [axis.name for axis in theirs.axes if draft.header.size(ids[axis.id]) is not axis.size]


def _declaring(header: Header, names: list[str], origin: Header) -> Header:
    samples = {name: origin.samples[name] for name in names if name in origin.samples}
    return replace(header, size_vars=(*header.size_vars, *map(symbol, names)), samples={**header.samples, **samples})


def _bring_rules(ours: Mapping[str, str], theirs: Mapping[str, str], part: Graph) -> dict[str, str]:
    """A custom op whose name is taken by another rule is renamed."""
    rules, renamed = dict(ours), {}
    for op, rule in theirs.items():
        names = (f"{op}_{number}" if number else op for number in count())
        renamed[op] = next(name for name in names if rules.setdefault(name, rule) == rule)
    part.nodes.update({key: replace(n, op=renamed[n.op]) for key, n in part.nodes.items() if n.op in renamed})
    return rules


def _implant(draft: Draft, part: Graph, position: Point) -> None:
    """Nodes that shared a buffer share a new one."""
    graph, (x, y) = draft.graph, _anchor(part)
    by = snapped((position[0] - x, position[1] - y))
    if part.positions:
        by = free_spot(graph.positions.values(), by, part.positions.values())
    points, free = shifted(part.positions, by), {side: _free_indices(graph, side) for side in set(SIDES.values())}
    buffers: dict[object, Node] = {}
    for key, node in sorted(part.nodes.items(), key=lambda item: (_index(item[1]), item[0])):
        buffer = buffer_of(node)
        twin = buffers.get(buffer) if buffer and buffer[1] is not None else None
        if node.op in SIDES:
            index = twin.attrs["index"] if twin else next(free[SIDES[node.op]])
            node = replace(node, attrs={**node.attrs, "index": index})
        name = twin.name if twin and node.op == "Workspace" else draft.claim_name(node.name)
        part.nodes[key] = buffers[buffer] = replace(node, name=name)
    ids = {key: graph.new_id() for key in sorted(part.nodes)}
    for key, node in part.nodes.items():
        inputs = tuple(source and Source(ids.get(source.node, source.node), source.port) for source in node.inputs)
        precedes = tuple(ids[later] for later in node.precedes if later in ids)
        draft.nodes[ids[key]] = replace(node, inputs=inputs, precedes=precedes)
        draft.positions[ids[key]] = points.get(key)
    for note in part.notes.values():
        at = note.position if note.members else (note.position[0] + by[0], note.position[1] + by[1])
        draft.notes[graph.new_id()] = replace(note, position=at, members=tuple(ids[key] for key in note.members))


def _index(node: Node) -> int:
    index = node.attrs.get("index")
    return index if node.op in SIDES and isinstance(index, int) else 0


def _free_indices(graph: Graph, side: str) -> Iterator[int]:
    taken = set(map(buffer_of, graph.nodes.values()))
    yield from (index for index in count() if (side, index) not in taken)
