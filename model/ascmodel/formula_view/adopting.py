"""An edited formula as one edit of the document. What stays keeps its id, its name and its place."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.document.document import Document
from ascmodel.document.edits.selection import entry_of, stored_text, with_inner
from ascmodel.document.sizes.scalars import lift_counts
from ascmodel.errors import InputError
from ascmodel.formula.reader import read_formula
from ascmodel.formula_view.pairing import paired_graphs, paired_nodes
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentDraft, DocumentEdit
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Source
from ascmodel.layout.layers import lay_out, missing_positions
from ascmodel.linked_text import LinkedText
from ascmodel.names import some
from ascmodel.ops.catalogue import spec_of
from ascmodel.traversal import reachable

_MOST_NAMED = 6


class Adoption(NamedTuple):
    edit: DocumentEdit
    linked: LinkedText
    """As it is after the edit."""
    losses: list[str]
    """What only the graph held, and the edit drops. Each completes "This drops"."""


def adopt_formula(document: Document, index: int, fresh: Document, before: str, *, is_printed: bool) -> Adoption:
    """`fresh` is what `read_formula` gave. `before` is the formula of the kernel as it stands, printed or adopted."""
    assert fresh.formula
    text = fresh.formula.text
    members = sorted(with_inner(document, entry_of(document, index)))
    old = [document.graphs[member] for member in members]
    words, known = (set(re.findall(r"\w+", each)) for each in (text, before))
    draft, pairs = DocumentDraft(document.graphs), paired_graphs(old, fresh.graphs)
    places = {
        place: members[pairs[place]] if place in pairs else draft.add(Graph(graph.header))
        for place, graph in enumerate(fresh.graphs)
    }
    losses = list(_redrawn(document, old, before)) if is_printed else []
    ids: dict[int, dict[int, int]] = {}
    for place, graph in enumerate(fresh.graphs):
        target = draft[places[place]]
        ids[place] = _take_over(target, graph, places, words, words - known)
        losses += _dropped(target)
    for member in set(members) - set(places.values()):
        draft.remove(member)
        emptied = Draft(document.graphs[member])
        emptied.remove(emptied.graph.nodes.keys())
        emptied.notes.update(dict.fromkeys(emptied.graph.notes))
        losses += _dropped(emptied)
    removed = sorted(set(members) - set(places.values()))
    after = {place: at - sum(gone < at for gone in removed) for place, at in places.items()}
    spans = {(after[place], ids[place][key]): span for (place, key), span in fresh.formula.spans.items()}
    if text != before:
        draft.sections["formulas"] = {**document.formulas, draft[places[entry_of(fresh, 0)]].header.name: text}
    return Adoption(draft.edit(tr("Edit the formula")), LinkedText(text, spans), list(dict.fromkeys(losses)))


def stored_formula(document: Document, index: int) -> LinkedText | None:
    """What was typed for a kernel, if that still gives the kernel as it is. Raises `InputError` if it gives none."""
    text = stored_text(document, index)
    fresh = read_formula(text, document.soc, document.device, document.release)
    adoption = adopt_formula(document, index, fresh, text, is_printed=False)
    if adoption.edit:
        lift_counts(fresh)  # as when a file of the formula is opened
        adoption = adopt_formula(document, index, fresh, text, is_printed=False)
    return None if adoption.edit else adoption.linked


def _take_over(
    draft: Draft, new: Graph, places: dict[int, int], words: Set[str], new_words: Set[str]
) -> dict[int, int]:
    """Returns the id in the draft of each new node."""
    old = draft.graph
    loose = _loose(old)
    pairs = paired_nodes(Graph(nodes={key: node for key, node in old.nodes.items() if key not in loose}), new, words)
    draft.header = _header(old.header, new.header, new_words)
    has_same_axes = (old.header.loops, len(old.header.axes)) == (new.header.loops, len(new.header.axes))
    staying = {*pairs.values(), *(loose if has_same_axes else ())}
    ids = {key: pairs[key] if key in pairs else old.new_id() for key in new.nodes}
    names = {key: old.nodes[key].name for key in staying}
    names |= {
        ids[key]: node.name
        for key, node in new.nodes.items()
        if node.name in new_words or (key not in pairs and node.name in words)
    }
    claimed: dict[int, str] = {}
    naming = Draft(Graph())
    for key in sorted(names, key=lambda key: (names[key] not in words, key in loose)):
        claimed[key] = naming.claim_name(names[key])
    draft.remove(old.nodes.keys() - staying)
    for key, node in new.nodes.items():
        draft.nodes[ids[key]] = replace(
            node,
            name=claimed.get(ids[key]) or naming.claim_name(node.name),
            inputs=tuple(each and Source(ids[each.node], each.port) for each in node.inputs),
            inner=None if node.inner is None else places[node.inner],
        )
    for key in loose & staying:
        inputs = tuple(each if each and each.node in staying else None for each in old.nodes[key].inputs)
        draft.update(key, name=claimed[key], inputs=inputs)
    _place(draft, set(pairs.values()))
    return ids


def _loose(graph: Graph) -> set[int]:
    """The nodes that reach no Output, and so are in no formula."""
    ends = (
        key
        for key, node in graph.nodes.items()
        if spec_of(node.op).family.is_result or spec_of(node.op).family.is_input
    )
    reached = reachable(
        ends, lambda key: (each.node for each in graph.nodes[key].inputs if each and each.node in graph.nodes)
    )
    return graph.nodes.keys() - reached


def _header(old: Header, new: Header, new_words: Set[str]) -> Header:
    """Axes keep their names by position, or else by size."""
    names: dict[int, str] = {}
    for axis in new.axes:
        if len(old.axes) == len(new.axes):
            alike = [each.name for each in old.axes if each.id == axis.id]
        else:
            alike = [each.name for each in old.axes if each.size is axis.size and not _is_numbered(each.name)]
        names[axis.id] = next((name for name in alike if name not in names.values()), "")
    axes = tuple(replace(axis, name=names[axis.id] or axis.name) for axis in new.axes)
    samples = {name: value for name, value in old.samples.items() if name in new.symbols}
    return replace(
        new,
        name=new.name if new.name in new_words or (not old.axes and not old.fused) else old.name,
        axes=axes,
        samples=samples,
    )


def _is_numbered(name: str) -> bool:
    return re.fullmatch(r"[a-z]\d+", name) is not None


def _place(draft: Draft, paired: Set[int]) -> None:
    """Where no op stays and most nodes are new, it is another kernel, and gets a layout of its own."""
    nodes = draft.all_nodes()
    positions = {key: point for key in nodes if (point := draft.position(key))}
    families = (spec_of(nodes[key].op).family for key in paired)
    if 2 * len(paired) < len(nodes) and all(family.is_buffer or family.has_offset for family in families):
        draft.positions.update(lay_out(Graph(nodes=nodes)))
    elif positions:
        draft.positions.update(missing_positions(Graph(nodes=nodes, positions=positions)))


def _dropped(draft: Draft) -> Iterator[str]:
    old = draft.graph
    changed = [(key, node) for key, node in old.ordered() if draft.get(key) != node]
    pinned = [
        node.name for key, node in changed if node.is_pinned and getattr(draft.get(key), "pins", None) != node.pins
    ]
    loose = [old.nodes[key].name for key in sorted(_loose(old)) if not draft.get(key)]
    new_axes = {axis.name for axis in draft.header.axes}
    axes = [axis.name for axis in old.header.axes if not _is_numbered(axis.name) and axis.name not in new_axes]
    is_scheduled = old.header.schedule or old.header.graph_type or old.header.kept
    kinds = (
        (tr("the pinned views of {names}"), pinned),
        (tr("the imported fields of {names}"), [node.name for _, node in changed if node.kept or node.precedes]),
        (tr("the own loops of {names}"), [node.name for _, node in changed if node.loops]),
        (tr("the unconnected nodes {names}"), loose),
        (tr("the notes {names}"), [note.text for key, note in old.notes.items() if not draft.notes.get(key, note)]),
        (tr("the axis names {names}"), axes),
        (tr("the schedule of {names}"), [old.name] if is_scheduled else []),
    )
    return (sentence.format(names=_listed(names)) for sentence, names in kinds if names)


def _redrawn(document: Document, old: Sequence[Graph], before: str) -> Iterator[str]:
    """The ops that the printed formula itself does not bring back, such as a Transpose that becomes strides."""
    nodes = [graph.nodes[key] for graph in old for key in sorted(graph.nodes.keys() - _loose(graph))]
    try:
        again = read_formula(before, document.soc, document.device, document.release).graphs
    except InputError:
        if nodes:
            yield tr("the nodes {names}, which have no formula").format(names=_listed([node.name for node in nodes]))
        return
    lacking = {node.op for node in nodes} - {node.op for graph in again for node in graph.nodes.values()}
    names = [node.name for node in nodes if node.op in lacking - {"TrueDiv", "Select", "Cast", "Broadcast", "Scalar"}]
    if names:
        yield tr("the nodes {names}, whose work other ops take over").format(names=_listed(names))


def _listed(names: Sequence[str]) -> str:
    return some((name.partition("\n")[0][:30] for name in names), _MOST_NAMED)
