"""Edits to axes and symbols. Each function returns an `Edit`, or raises `InputError` with the reason."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.edits.nodes import start
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import Edit
from ascmodel.ir.header import Axis, Header, size_of
from ascmodel.ir.node import AttrValue, Node
from ascmodel.ir.rewrite import exprs_in, map_axes, map_exprs, map_schedule
from ascmodel.ir.tiling import regroupings
from ascmodel.ir.view import Pin
from ascmodel.names import some
from ascmodel.ops.families.buffers import named_size
from ascmodel.symbols import Expr, ceiling, is_name, parse, product, symbol

MAX_AXES = 256


def read_formula(header: Header, text: str) -> Expr:
    """What a user typed into a node. An axis's name stands for its size, unless a symbol has that name too."""
    by_name = {axis.name: size_of(axis.id) for axis in reversed(header.axes) if axis.name not in header.symbols}
    formula = parse(text).substitute(by_name)
    header.resolve(formula)  # refuses what is undefined at the present sizes
    return formula


def formula_text(header: Header, formula: Expr) -> str:
    """The inverse of `read_formula`. An axis whose name would be misread is shown by its size."""
    names = [axis.name for axis in header.axes]

    def shown(axis: Axis) -> Expr:
        clear = is_name(axis.name) and names.count(axis.name) == 1 and axis.name not in header.symbols
        return symbol(axis.name) if clear else axis.size

    return formula.substitute({size_of(axis.id).text: shown(axis) for axis in header.axes}).text


def used_symbols(analysis: Analysis) -> list[str]:
    """The header's symbols, and those that only nodes use."""
    header = analysis.graph.header
    parts = [(node.params, node.pins, node.attrs) for node in analysis.graph.nodes.values() if _may_have_symbols(node)]
    in_nodes = {name for value in exprs_in(tuple(parts)) for name in value.symbols} - header.stand_ins.keys()
    return [*header.symbols, *sorted(in_nodes.difference(header.symbols))]


def add_extra_axis(analysis: Analysis) -> Edit:
    """One outside the loops, sized by a new symbol. No view has it until a node names it."""
    header = analysis.graph.header
    axis = fresh_axis([header], used_symbols(analysis))
    changed = replace(header, axes=(*header.axes, axis), size_vars=(*header.size_vars, axis.size))
    return Edit(tr("Add axis {axis}", axis=axis.name), changed)


def fresh_axis(headers: Sequence[Header], symbols: Iterable[str]) -> Axis:
    """With a name and a symbol that none of the graphs has, and the next id of the first."""
    if any(len(header.axes) >= MAX_AXES for header in headers):
        raise InputError(tr("A graph has at most {most} axes.", most=MAX_AXES))
    taken = {*symbols, *(axis.name for header in headers for axis in header.axes)}
    name, size = (next(f"{stem}{n}" for n in count() if f"{stem}{n}" not in taken) for stem in "zs")
    return Axis(max(headers[0].by_id, default=-1) + 1, name, symbol(size))


def rename_axis(analysis: Analysis, axis: int, name: str) -> Edit:
    draft = start(analysis)
    if not name.strip():
        raise InputError(tr("An axis needs a name."))
    if re.search(r"[,;，；]", name):
        raise InputError(tr("An axis's name cannot hold a comma or a semicolon, which separate axes in lists."))
    if any(other.name == name and other.id != axis for other in draft.header.axes):
        raise InputError(tr("Another axis is already called {name}.", name=name))
    draft.header = _with_axes(draft.header, {axis: replace(draft.header.by_id[axis], name=name)})
    return draft.edit(tr("Rename axis {axis}", axis=analysis.graph.header.axis_name(axis)))


def set_loops(analysis: Analysis, loops: tuple[int, ...]) -> Edit:
    draft = start(analysis)
    if draft.header.schedule and any(draft.header.roots.get(axis, (axis,)) != (axis,) for axis in loops):
        raise InputError(tr("Split and merged axes belong to the schedule. Change them in the Schedule panel."))
    draft.header = replace(draft.header, loops=loops)
    return draft.edit(tr("Change the loops"))


def resize_axis(analysis: Analysis, axis: int, size: Expr) -> Edit:
    """Only the axis, and those split or merged from it. `sizes.resizing.resize` takes the whole kernel along."""
    draft = start(analysis)
    draft.header = with_sizes(draft.header, {axis: draft.header.resolve(size)}, {})
    return draft.edit(tr("Resize {axis}", axis=draft.header.axis_name(axis)))


def with_sizes(old: Header, sizes: Mapping[int, Expr], samples: Mapping[str, int]) -> Header:
    header = _follow_parents(old, _with_axes(old, {a: replace(old.by_id[a], size=size) for a, size in sizes.items()}))
    fresh = sorted({name for size in sizes.values() for name in size.symbols}.difference(old.symbols))
    # A graph that declares no symbols is left so: the toolchain's builder never does.
    size_vars = old.size_vars and (*old.size_vars, *map(symbol, fresh))
    return replace(header, size_vars=size_vars, samples={**old.samples, **samples})


def remove_axis(analysis: Analysis, axis: int) -> Edit:
    """Every view loses the axis, and the later axes move up, since an id must equal its position."""
    draft = start(analysis)
    old = draft.header
    if children := [other.name for other in old.axes if axis in other.parents]:
        raise InputError(tr("{names} derive from this axis. Remove them first.", names=", ".join(children)))
    if old.schedule and old.roots[axis] != (axis,) and axis in old.nest:
        raise InputError(tr("Split and merged axes belong to the schedule. Change them in the Schedule panel."))
    for node_id in draft.graph.nodes:
        draft.update(
            node_id, pins=_pins_without(analysis, node_id, axis), attrs=_attrs_without(analysis, node_id, axis)
        )
    renumber_axes(draft, [other for other in old.by_id if other != axis])
    return draft.edit(tr("Remove axis {axis}", axis=old.axis_name(axis)))


def _attrs_without(analysis: Analysis, node_id: int, axis: int) -> Mapping[str, AttrValue]:
    """A Gather names an axis of its table by position."""
    context = analysis.context(node_id)
    table = context.tensor(0) if context.family.index_port is not None else None
    if table is None or axis not in table.view.axes:
        return context.node.attrs
    dim, gone = context.whole("axis") % len(table.view.axes), table.view.axes.index(axis)
    return {**context.node.attrs, "axis": dim - (gone < dim)}


def renumber_axes(draft: Draft, order: Sequence[int]) -> None:
    """Keep only these axes, each with its position as its id."""
    old, ids = draft.header, {axis: position for position, axis in enumerate(order)}
    stand_ins = {size_of(a.id).text: size_of(ids[a.id]) if a.id in ids else a.size for a in old.axes}
    new_ids = {axis: ids.get(axis) for axis in old.by_id}
    for node_id, node in draft.all_nodes().items():
        moved = map_axes(node, new_ids)
        has_exprs = _may_have_symbols(node) or node.kept
        draft.nodes[node_id] = map_exprs(moved, lambda value: value.substitute(stand_ins)) if has_exprs else moved
    axes = (
        replace(
            each,
            id=ids[each.id],
            parents=tuple(ids.get(p, p) for p in each.parents),
            partner=ids.get(each.partner, min(each.partner, 0)) if each.parents else each.partner,
        )
        for each in map(old.by_id.__getitem__, order)
    )
    loops, inward = (tuple(ids[axis] for axis in listed if axis in ids) for listed in (old.loops, old.inward))
    draft.header = replace(
        old, axes=tuple(axes), loops=loops, inward=inward, schedule=old.schedule and map_schedule(old.schedule, ids)
    )


def add_symbol(analysis: Analysis) -> Edit:
    header, taken = analysis.graph.header, used_symbols(analysis)
    name = next(f"s{n}" for n in count() if f"s{n}" not in taken)
    return Edit(tr("Add symbol {name}", name=name), replace(header, size_vars=(*header.size_vars, symbol(name))))


def rename_symbol(analysis: Analysis, old: str, new: str) -> Edit:
    if not is_name(new) or new.startswith("axis:"):
        raise InputError(
            tr("A symbol's name is an English letter, then letters, digits or _, and is no function's name.")
        )
    if new != old and new in used_symbols(analysis):
        raise InputError(tr("Another symbol is already called {name}.", name=new))
    draft = _rewritten(analysis, lambda value: value.substitute({old: symbol(new)}))
    samples = {new if name == old else name: value for name, value in draft.header.samples.items()}
    draft.header = replace(draft.header, samples=samples)
    return draft.edit(tr("Rename symbol {name}", name=old))


def substitute_symbol(analysis: Analysis, name: str, value: Expr) -> Edit:
    """Put `value` wherever the symbol stands."""
    header = analysis.graph.header
    draft = _rewritten(analysis, lambda part: part.substitute({name: value}))
    # IndexExpr counts size vars, so the entry stays, as a constant if need be.
    declared = value if value.number is not None or is_name(value.text) else symbol(name)
    size_vars = [declared if entry is symbol(name) else entry for entry in header.size_vars]
    size_vars += map(symbol, sorted(value.symbols.difference(header.symbols, declared.symbols)) if size_vars else ())
    samples = {key: sample for key, sample in header.samples.items() if key != name or name in value.symbols}
    draft.header = replace(draft.header, size_vars=tuple(size_vars), samples=samples)
    return draft.edit(tr("Set {name}", name=name))


def remove_symbol(analysis: Analysis, name: str) -> Edit:
    graph, header = analysis.graph, analysis.graph.header
    named = {node_id: size for node_id, node in graph.nodes.items() if (size := named_size(node, header))}
    parts: list[Axis | Node] = [*header.axes, *graph.nodes.values()]
    users = [user.name for user in parts if any(name in e.symbols for e in exprs_in(user))]
    users += [graph.nodes[node_id].name for node_id, size in named.items() if name in size.symbols]
    if users:
        raise InputError(tr("{name} is still used by {users}.", name=name, users=some(users, 5)))
    size_vars = tuple(entry for entry in header.size_vars if name not in entry.symbols)
    samples = {key: sample for key, sample in header.samples.items() if key != name}
    draft = start(analysis)
    conditions = tuple(each for each in header.conditions if name not in each.symbols)
    draft.header = replace(header, size_vars=size_vars, samples=samples, conditions=conditions)
    for node_id, size in named.items():
        draft.update(node_id, attrs={**draft[node_id].attrs, "expr": size_vars.index(size)})
    return draft.edit(tr("Remove symbol {name}", name=name))


def set_sample(analysis: Analysis, name: str, value: int | None) -> Edit:
    if value is not None and not 0 < value < 2**63:
        raise InputError(tr("A sample value is a whole number of at least 1."))
    draft = start(analysis)
    samples = {key: sample for key, sample in {**draft.header.samples, name: value}.items() if sample}
    draft.header = replace(draft.header, samples=samples)
    return draft.edit(tr("Set the sample of {name}", name=name))


def _with_axes(header: Header, changed: Mapping[int, Axis]) -> Header:
    return replace(header, axes=tuple(changed.get(axis.id, axis) for axis in header.axes))


def _follow_parents(old: Header, header: Header) -> Header:
    made = {step.results[0]: step for step in regroupings(old)}
    for axis in old.axes:
        sources, results = made.get(axis.id) or (_joined_axes(old, axis), (axis.id,))
        if any(header.size(each) is not old.size(each) for each in (*sources, *results[1:])):
            whole = product(map(header.size, sources))
            size = ceiling(whole / header.size(results[1])) if results[1:] else whole
            header = _with_axes(header, {axis.id: replace(axis, size=size)})
    return header


def _joined_axes(header: Header, axis: Axis) -> tuple[int, ...]:
    """The optimiser calls its first merge an original axis, so only its name and size tell: `z0z1` is `s0*s1`."""
    parts, rest = [], axis.name if header.graph_type else ""
    earlier = sorted((other for other in header.axes if other.id < axis.id), key=lambda other: -len(other.name))
    while part := next((other for other in earlier if other.name and rest.startswith(other.name)), None):
        parts.append(part)
        rest = rest.removeprefix(part.name)
    is_merge = len(parts) > 1 and not rest and product(part.size for part in parts) is axis.size
    return tuple(part.id for part in parts) if is_merge else ()


def _may_have_symbols(node: Node) -> bool:
    access = node.params.access
    if node.pins or node.params.sizes:
        return True
    if not (access or node.attrs):
        return False
    pairs = (*access.extents, *access.parent, *access.strides) if access else ()
    return any(isinstance(value, Expr) and value.symbols for _, value in (*pairs, *node.attrs.items()))


def _pins_without(analysis: Analysis, node_id: int, axis: int) -> tuple[Pin, ...]:
    def without(values: tuple[Expr | None, ...] | None, axes: tuple[int, ...]) -> tuple[Expr | None, ...] | None:
        return values and tuple(value for index, value in enumerate(values) if axes[index : index + 1] != (axis,))

    pairs = zip(analysis.graph.nodes[node_id].pins, analysis.plain_views(node_id), strict=False)
    return tuple(
        replace(pin, repeats=without(pin.repeats, view.axes), strides=without(pin.strides, view.axes))
        for pin, view in pairs
    )


def _rewritten(analysis: Analysis, change: Callable[[Expr], Expr]) -> Draft:
    draft = start(analysis)
    draft.header = map_exprs(draft.header, change)
    for node_id, node in draft.graph.nodes.items():
        if _may_have_symbols(node) or node.kept or node.leftover:
            draft.nodes[node_id] = map_exprs(node, change)
    return draft
