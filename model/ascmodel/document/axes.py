"""Edits to axes and symbols. Each function returns an `Edit`, or raises `InputError` with the reason."""

import re
from collections.abc import Callable, Mapping
from itertools import count

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.nodes import start
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import Edit
from ascmodel.ir.header import Axis, AxisKind, Header, size_of
from ascmodel.ir.node import Leftover, Node
from ascmodel.ir.rewrite import exprs_in, map_axes, map_exprs
from ascmodel.ir.view import Pin
from ascmodel.ops.checks.leftovers import literals, scalar_power
from ascmodel.ops.families.buffers import named_size
from ascmodel.ops.families.reduce import unit_axes
from ascmodel.symbols import ONE, Expr, ceiling, is_name, parse, product, symbol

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
    parts = [(node.params, node.pins, node.attrs) for node in analysis.graph.nodes.values() if _has_literals(node)]
    in_nodes = {name for value in exprs_in(tuple(parts)) for name in value.symbols} - header.stand_ins.keys()
    return [*header.symbols, *sorted(in_nodes.difference(header.symbols))]


def add_axis(analysis: Analysis, *, is_loop: bool = True) -> Edit:
    """A new innermost axis, sized by a new symbol."""
    header = analysis.graph.header
    if len(header.axes) >= MAX_AXES:
        raise InputError(tr("A graph has at most {most} axes.", most=MAX_AXES))
    taken = {*used_symbols(analysis), *(axis.name for axis in header.axes)}
    name, size = (next(f"{stem}{n}" for n in count() if f"{stem}{n}" not in taken) for stem in "zs")
    axis = Axis(max(header.by_id, default=-1) + 1, name, symbol(size))
    loops = (*header.loops, axis.id) if is_loop else header.loops
    changed = replace(header, axes=(*header.axes, axis), loops=loops, size_vars=(*header.size_vars, axis.size))
    return Edit(tr("Add axis {axis}", axis=name), changed)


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
    draft.header = replace(draft.header, loops=loops)
    return draft.edit(tr("Change the loops"))


def resize_axis(analysis: Analysis, axis: int, size: Expr) -> Edit:
    """Axes that were split or merged from it follow. Nodes whose literals cannot follow are marked."""
    draft = start(analysis)
    old = draft.header
    size = old.resolve(size)
    if size is not old.size(axis):
        header = _follow_parents(old, _with_axes(old, {axis: replace(old.by_id[axis], size=size)}))
        # A graph that declares no symbols is left so: the toolchain's builder never does.
        fresh = sorted(size.symbols.difference(old.symbols)) if old.size_vars else []
        draft.header = replace(header, size_vars=(*header.size_vars, *map(symbol, fresh)))
        _mark_leftovers(analysis, draft, Leftover(axis, old.size(axis)))
    return draft.edit(tr("Resize {axis}", axis=old.axis_name(axis)))


def remove_axis(analysis: Analysis, axis: int) -> Edit:
    """Every view loses the axis, and the later axes move up, since an id must equal its position."""
    draft = start(analysis)
    old = draft.header
    if children := [other.name for other in old.axes if axis in other.parents]:
        raise InputError(tr("{names} derive from this axis. Remove them first.", names=", ".join(children)))
    remaining = [other for other in old.axes if other.id != axis]
    ids = {other.id: position for position, other in enumerate(remaining)}
    stand_ins = {size_of(before).text: size_of(after) for before, after in ids.items()}
    stand_ins[size_of(axis).text] = old.size(axis)
    for node_id, node in draft.graph.nodes.items():
        node = replace(node, pins=_pins_without(analysis, node_id, axis))
        draft.nodes[node_id] = map_exprs(map_axes(node, {**ids, axis: None}), lambda value: value.substitute(stand_ins))
    axes = (
        replace(
            each,
            id=ids[each.id],
            parents=tuple(ids.get(p, p) for p in each.parents),
            partner=ids.get(each.partner, min(each.partner, 0)),
        )
        for each in remaining
    )
    draft.header = replace(old, axes=tuple(axes), loops=tuple(ids[loop] for loop in old.loops if loop in ids))
    return draft.edit(tr("Remove axis {axis}", axis=old.axis_name(axis)))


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
        raise InputError(tr("{name} is still used by {users}.", name=name, users=", ".join(users[:5])))
    size_vars = tuple(entry for entry in header.size_vars if name not in entry.symbols)
    samples = {key: sample for key, sample in header.samples.items() if key != name}
    draft = start(analysis)
    draft.header = replace(header, size_vars=size_vars, samples=samples)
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


def assign(analysis: Analysis, name: str, value: Expr) -> Edit | None:
    """Set the size of the axis, or else the value of the symbol, with this name. None if there is neither."""
    for axis in analysis.graph.header.axes:
        if axis.name == name:
            return resize_axis(analysis, axis.id, value)
    return substitute_symbol(analysis, name, value) if name in used_symbols(analysis) else None


def _with_axes(header: Header, changed: Mapping[int, Axis]) -> Header:
    return replace(header, axes=tuple(changed.get(axis.id, axis) for axis in header.axes))


def _follow_parents(old: Header, header: Header) -> Header:
    for axis in old.axes:
        if (
            any(header.size(parent) is not old.size(parent) for parent in (*axis.parents, axis.partner))
            and axis.parents
        ):
            whole = product(map(header.size, axis.parents))
            if axis.kind == AxisKind.MERGED:
                header = _with_axes(header, {axis.id: replace(axis, size=whole)})
            elif axis.kind in (AxisKind.BLOCK_OUT, AxisKind.TILE_OUT):
                header = _with_axes(header, {axis.id: replace(axis, size=ceiling(whole / header.size(axis.partner)))})
    return header


def _has_literals(node: Node) -> bool:
    params = node.params
    return bool(node.pins or "offset" in node.attrs or params.access or params.sizes)


def _mark_leftovers(analysis: Analysis, draft: Draft, leftover: Leftover) -> None:
    nodes = analysis.graph.nodes
    scalars = [key for key, node in nodes.items() if node.op == "Scalar" and scalar_power(node, leftover.old_size)]
    marked = scalars if scalars and _is_reduced(analysis, leftover.axis) else []
    if leftover.old_size is ONE:
        marked += (key for key in nodes if _is_guessed_reduction(analysis, key, leftover.axis))
    verdicts: dict[object, bool] = {}
    for node_id, node in nodes.items():
        if _has_literals(node) and any(leftover.axis in view.axes for view in analysis.views(node_id)):
            key = node.op, node.params, node.pins, node.attrs.get("offset")
            if key not in verdicts:
                verdicts[key] = bool(literals(node, leftover))
            if verdicts[key]:
                marked.append(node_id)
    for node_id in marked:
        if not any(problem.code == "left-behind" for problem in analysis.findings_of(node_id)):
            draft.update(node_id, leftover=leftover)


def _is_reduced(analysis: Analysis, axis: int) -> bool:
    reductions = (node_id for node_id in analysis.graph.nodes if analysis.spec(node_id).family.reduces)
    return any(axis in analysis.spec(node_id).family.chosen(analysis.context(node_id)) for node_id in reductions)


def _is_guessed_reduction(analysis: Analysis, node_id: int, axis: int) -> bool:
    """Whether it reduces only one of several axes of size 1, of which this is one."""
    if not analysis.spec(node_id).family.reduces:
        return False
    context = analysis.context(node_id)
    unseen, reduced = unit_axes(context), context.family.chosen(context)
    return axis in unseen and len(unseen) > 1 and reduced == unseen[-1:]


def _pins_without(analysis: Analysis, node_id: int, axis: int) -> tuple[Pin, ...]:
    def without(values: tuple[Expr | None, ...] | None, axes: tuple[int, ...]) -> tuple[Expr | None, ...] | None:
        return values and tuple(value for index, value in enumerate(values) if axes[index : index + 1] != (axis,))

    pairs = zip(analysis.graph.nodes[node_id].pins, analysis.views(node_id), strict=False)
    return tuple(
        replace(pin, repeats=without(pin.repeats, view.axes), strides=without(pin.strides, view.axes))
        for pin, view in pairs
    )


def _rewritten(analysis: Analysis, change: Callable[[Expr], Expr]) -> Draft:
    draft = start(analysis)
    draft.header = map_exprs(draft.header, change)
    for node_id, node in draft.graph.nodes.items():
        if _has_literals(node) or node.kept or node.leftover:
            draft.nodes[node_id] = map_exprs(node, change)
    return draft
