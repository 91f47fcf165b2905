"""Nodes on the clipboard, with the axes, symbols and custom ops that they need in another document."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import count

import msgspec
from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.buffers import SIDES, buffer_of
from ascmodel.document.document import Document
from ascmodel.document.edits.nodes import start
from ascmodel.document.questions import Answer, Question
from ascmodel.errors import InputError
from ascmodel.formats import ascg_graphs
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentEdit
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import COLUMN, Edit, Graph, Point
from ascmodel.ir.node import Node, Source
from ascmodel.layout.layers import missing_positions
from ascmodel.layout.shapes import free_spot, shifted, snapped
from ascmodel.storage.fragment_axes import bring_axes, describe, fit_sizes, likely_maps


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
    question: Question | None = None
    """Where it is unclear which axes are meant, or what depends on their sizes. `edit` is then the likeliest answer."""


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
    """The nodes' axes are matched with the graph's by name or by position. Those without a match are added."""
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
    rules, graph = _bring_rules(document.rules, fragment.rules, part), document.graphs[index]
    # An empty graph with too few loops takes those of the nodes.
    starts_over = not graph.nodes and not graph.header.fused and len(graph.header.loops) < len(part.header.loops)
    ours = replace(graph.header, axes=(), loops=()) if starts_over and part.nodes and part.header.axes else graph.header
    choices, unclear, maps = {}, list[str](), likely_maps(part, ours)
    for ids in maps:
        resized = [ours.axis_name(new) for old, new in ids.items() if part.header.size(old) is not ours.size(new)]
        followed = part.snapshot()
        details = fit_sizes(followed, ids, ours, "follow")
        fitted = {tr("Follow the size"): followed}
        if details:
            kept = part.snapshot()
            details += fit_sizes(kept, ids, ours, "keep")
            fitted = {**({} if followed == kept else fitted), tr("Keep them"): kept}
        unclear += details
        for title, copy in fitted.items():
            draft = start(document.analysis(index))
            draft.header = ours
            bring_axes(draft, copy, ids)
            _implant(draft, copy, position)
            words = (describe(part, ours, ids) if len(maps) > 1 else "", title if details else "")
            choices[": ".join(filter(None, words))] = Pasted(draft.edit(tr("Paste")), rules, resized)
    first, *others = choices.values()
    sections = {} if rules == document.rules else {"rules": rules}
    answers = {
        title: Answer(title, DocumentEdit(each.edit.label, {index: each.edit}, sections=sections))
        for title, each in choices.items()
    }
    text = (
        tr("Which axes of this graph should the pasted nodes take?")
        if len(maps) > 1
        else tr("The pasted nodes take this graph's sizes. These may or may not depend on them.")
    )
    question = Question(text, tuple(dict.fromkeys(unclear)), answers) if others or unclear else None
    return Pasted(first.edit, rules, first.resized, question)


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
