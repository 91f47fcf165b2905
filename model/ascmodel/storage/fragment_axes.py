"""Pasted nodes are moved from the axes of their own graph onto those of the target."""

from collections.abc import Iterable, Mapping
from itertools import count

from msgspec.structs import replace

from ascmodel.analysis.kernel.links import AxisRef
from ascmodel.document.document import Document
from ascmodel.document.edits.axes import MAX_AXES
from ascmodel.document.questions import Question
from ascmodel.document.sizes.resizing import resize
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header, size_of
from ascmodel.ir.node import Access, Node
from ascmodel.ir.rewrite import exprs_in, map_axes, map_exprs
from ascmodel.names import FreeNames
from ascmodel.ops.families.buffers import named_size
from ascmodel.symbols import symbol
from ascmodel.traversal import reachable

AxisMap = Mapping[int, int]
"""From the axes of the pasted nodes to those of the target. One that is missing is added, if the nodes name it."""


def likely_maps(part: Graph, ours: Header) -> list[AxisMap]:
    """Only one, where it is clear."""
    theirs, named = part.header, _named_axes(part)
    names = {axis.name: axis.id for axis in reversed(ours.axes)}
    by_name = {axis.id: names.pop(axis.name) for axis in theirs.axes if axis.name in names}
    has_namesakes = all(by_name.get(axis) in ours.loops for axis in theirs.loops)
    if not ours.loops or (has_namesakes and len(theirs.loops) == len(ours.loops)):
        return [by_name]
    extras = {old: new for old, new in by_name.items() if old not in theirs.loops and new not in ours.loops}
    inner = dict(zip(theirs.loops[::-1], ours.loops[::-1], strict=False))
    outer = dict(zip(theirs.loops, ours.loops, strict=False))
    sizes = {ours.size(axis): axis for axis in ours.loops}
    by_size = {axis: sizes.pop(theirs.size(axis)) for axis in theirs.loops if theirs.size(axis) in sizes}
    maps = [inner] if named.isdisjoint(theirs.loops[:-1]) else [inner, outer]
    maps += [
        each
        for each in (by_size, by_name)
        if each.keys() >= set(theirs.loops) and set(ours.loops) >= {each[a] for a in theirs.loops}
    ]
    distinct = {tuple(each.get(axis) for axis in sorted(named)): {**extras, **each} for each in reversed(maps)}
    return sorted(distinct.values(), key=lambda each: each != {**extras, **inner})


def describe(part: Graph, ours: Header, ids: AxisMap) -> str:
    theirs = part.header
    pairs = ((theirs.axis_name(a), ours.axis_name(ids[a]) if a in ids else tr("a new axis")) for a in theirs.loops)
    return ", ".join(f"{old} → {new}" for old, new in pairs)


def fit_sizes(part: Graph, ids: AxisMap, ours: Header, answer: str) -> list[str]:
    """Divisors, strides and offsets follow, as they would at home. Returns what was unclear, and got `answer`."""
    document, unclear = Document([part]), list[str]()
    for axis, new in ids.items() if part.nodes else ():
        try:
            edit = resize(document, AxisRef(0, axis), ours.size(new))
        except InputError as error:
            unclear.append(error.message)
            continue
        if isinstance(edit, Question):
            unclear += edit.details
            edit = edit.answers.get(answer, edit.answers["keep"]).edit
        document.change(edit)
    return unclear


def bring_axes(draft: Draft, part: Graph, given: AxisMap) -> None:
    """Changes `part`, and the draft's header."""
    ours = draft.header
    if not part.nodes or part.header == ours:
        return
    theirs, fresh_ids = part.header, count(max(ours.by_id, default=-1) + 1)
    needed = _named_axes(part) if ours.loops else set(theirs.by_id)
    ids = {**given, **{axis.id: next(fresh_ids) for axis in theirs.axes if axis.id in needed - given.keys()}}
    names = FreeNames(axis.name for axis in ours.axes)
    added = tuple(
        replace(
            axis,
            id=ids[axis.id],
            name=names.claim(axis.name),
            parents=tuple(ids.get(parent, parent) for parent in axis.parents),
            partner=ids.get(axis.partner, axis.partner) if axis.parents else axis.partner,
        )
        for axis in theirs.axes
        if axis.id in ids and axis.id not in given
    )
    if len(ours.axes) + len(added) > MAX_AXES:
        raise InputError(tr("A graph has at most {most} axes.", most=MAX_AXES))
    loops = tuple(ids[axis] for axis in theirs.loops if axis in ids)
    stand_ins = {size_of(old).text: size_of(new) for old, new in ids.items() if old != new}
    for key, node in part.nodes.items():
        if stand_ins:
            node = map_exprs(map_axes(node, ids), lambda value: value.substitute(stand_ins))
        if ours.loops and not set(loops) <= set(ours.loops):
            node = replace(node, loops=loops) if node.loops is None else node
        elif loops and set(loops) < set(ours.loops):
            node = _on_all_loops(node, loops, ours.loops)
        part.nodes[key] = node
    draft.header = _declaring(replace(ours, axes=ours.axes + added, loops=ours.loops or loops), ours, part)


def _named_axes(part: Graph) -> set[int]:
    header, named = part.header, set[int]()
    for node in part.nodes.values():
        access = node.params.access or Access()
        named.update(node.params.axes or (), node.loops or (), access.axes or (), access.order)
        named.update(axis for pairs in (access.extents, access.parent, access.strides) for axis, _ in pairs)
        named.update(axis for pin in node.pins for axis in pin.axes or ())
    symbols = _symbols(part.nodes.values())
    named.update(axis.id for axis in header.axes if size_of(axis.id).text in symbols)
    related = {axis.id: (*axis.parents, axis.partner) for axis in header.axes if axis.parents}
    return set(reachable(named, lambda axis: related.get(axis, ()))) & header.by_id.keys()


def _symbols(nodes: Iterable[Node]) -> set[str]:
    used = exprs_in(tuple((node.params, node.pins, node.attrs) for node in nodes))
    return {name for value in used for name in value.symbols}


def _on_all_loops(node: Node, some: tuple[int, ...], loops: tuple[int, ...]) -> Node:
    """A list that named all loops of the node's own graph names all of the target's."""

    def filled(axes: tuple[int, ...] | None) -> tuple[int, ...] | None:
        if axes is None or sorted(axes) != sorted(some):
            return axes
        given = iter(axes)
        return tuple(next(given) if axis in some else axis for axis in loops)

    params, access = node.params, node.params.access
    access = access and replace(access, axes=filled(access.axes), order=filled(access.order) or ())
    axes = filled(params.axes) if node.op == "Transpose" else params.axes
    return replace(node, params=replace(params, axes=axes, access=access), loops=filled(node.loops))


def _declaring(header: Header, old: Header, part: Graph) -> Header:
    """Declare the new symbols. An IndexExpr holds a position among them, so it is renumbered."""
    indexed = {key: size for key, node in part.nodes.items() if (size := named_size(node, part.header))}
    used = {*_symbols(part.nodes.values()), *header.symbols}
    names = sorted(used.difference(old.symbols, header.stand_ins, part.header.stand_ins))
    size_vars = (*header.size_vars, *map(symbol, names))
    size_vars += tuple(size for size in dict.fromkeys(indexed.values()) if size not in size_vars)
    for key, size in indexed.items():
        part.nodes[key] = replace(part.nodes[key], attrs={**part.nodes[key].attrs, "expr": size_vars.index(size)})
    known = part.header.samples
    samples = {name: known[name] for size in size_vars[len(header.size_vars) :] for name in size.symbols & known.keys()}
    return replace(header, size_vars=size_vars, samples={**samples, **header.samples})
