"""A schedule as intent: from plain views and a `Schedule` to what a scheduled file states, and back."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import product

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header, Schedule, size_of
from ascmodel.ir.node import Node
from ascmodel.ir.rewrite import map_exprs
from ascmodel.ir.tiling import Tiling, regroupings
from ascmodel.ir.vectors import (
    ALIGN,
    AXES,
    LOOP_AXIS,
    STRIDES,
    Kept,
    field_of,
    lift_align,
    numbers,
    padded_strides,
    usual_align,
)
from ascmodel.ir.view import Pin, View
from ascmodel.symbols import Expr


class Scheduled:
    """The scheduled form of one header's nodes."""

    def __init__(self, header: Header) -> None:
        self._header, self._tiling = header, Tiling(header)
        self.views = cache(self._views)
        self._strides = cache(padded_strides)

    def _views(self, plain: tuple[View, ...], loops: tuple[int, ...]) -> tuple[View, ...]:
        with suppress(InputError):  # a tile of size 0, which has its own finding
            return tuple(self._tiling.view(view, loops) for view in plain)
        return plain

    def kept(self, node: Node, views: Sequence[View], *, computes: bool) -> Kept:
        """The node's kept fields as a file states them."""
        kept = {**(self._defaults(node, views) if computes else {}), **node.kept}
        for path, value in kept.items():
            if isinstance(value, Expr):
                kept[path] = self._header.resolve(value)
        for port, view in enumerate(views):
            axes, align = (numbers(kept, field_of(port, name)) for name in (AXES, ALIGN))
            if kept.pop(field_of(port, ALIGN), None) is not None:
                kept[field_of(port, STRIDES)] = self._strides(view, axes, align)
            elif field_of(port, STRIDES) in kept:
                kept[field_of(port, STRIDES)] = map_exprs(kept[field_of(port, STRIDES)], self._header.resolve)
        return kept

    def _defaults(self, node: Node, views: Sequence[View]) -> Kept:
        schedule, loops = self._header.schedule, self._header.loops_of(node)
        if schedule is None:
            return {}
        found, vectorised = {}, schedule.vectorised or ()
        if schedule.loop_axis is not None and schedule.loop_axis in loops:
            found = {LOOP_AXIS: schedule.loop_axis}
            vectorised = loops[loops.index(schedule.loop_axis) + 1 :] if schedule.vectorised is None else vectorised
        merges = (step for step in self._tiling.leading_to(vectorised) if not step.is_split)
        held = set(vectorised).union(*(step.sources for step in merges))
        tiles: dict[str, tuple[int, ...]] = {}
        for port, view in enumerate(views):
            axes = tuple(axis for axis in view.axes if axis in held)
            if axes and field_of(port, AXES) not in node.kept:
                tiles |= {field_of(port, AXES): axes, field_of(port, ALIGN): usual_align(view, axes)}
        return {**found, **tiles}


def lift_schedule(spelled: Graph) -> Graph:
    """Take the splits and merges out of a graph's views. It stays as it is if they cannot all be put back."""
    header = spelled.header
    if not any(axis.parents for axis in header.axes) or header.fused:
        return spelled
    with suppress(InputError):
        spelled = Graph(header, _with_lifted_fields(spelled), spelled.positions, spelled.notes)
        stated = {(pin, header.loops_of(node)): _view(pin) for node in spelled.nodes.values() for pin in node.pins}
        for candidate in _candidates(header, [view for view in stated.values() if view]):
            tiling = Tiling(candidate)
            plain = {key: view and tiling.plain(view, key[1]) for key, view in stated.items()}
            if all(view and tiling.view(view, key[1]) == stated[key] for key, view in plain.items()):
                pins = {key: Pin.of(view) for key, view in plain.items() if view}
                nodes = {
                    node_id: replace(node, pins=tuple(pins[pin, header.loops_of(node)] for pin in node.pins))
                    for node_id, node in spelled.nodes.items()
                }
                loops = _usual_order(candidate.loops, [pin.axes for node in nodes.values() for pin in node.pins])
                return Graph(replace(candidate, loops=loops), nodes, spelled.positions, spelled.notes)
    return spelled


def _view(pin: Pin) -> View | None:
    if pin.dtype is None or pin.axes is None or pin.repeats is None or pin.strides is None:
        return None
    return View(pin.dtype, pin.axes, tuple(filter(None, pin.repeats)), tuple(filter(None, pin.strides)))


def _candidates(header: Header, views: list[View]) -> list[Header]:
    roots = tuple(sorted({root for axis in header.loops for root in header.roots.get(axis, (axis,))}))
    if set(roots) == set(header.loops):
        return []
    in_views = {axis for view in views for axis in view.axes}
    for step in reversed(regroupings(header)):
        if not in_views.isdisjoint(step.results):
            in_views.update(step.sources)
    merges = tuple(axis.id for axis in header.axes if len(axis.parents) > 1)
    choices = product((False, True), (tuple(axis for axis in merges if axis not in in_views), merges))
    return [replace(header, loops=roots, schedule=Schedule(header.loops, only, orders)) for orders, only in choices]


def _usual_order(loops: tuple[int, ...], orders: list[tuple[int, ...] | None]) -> tuple[int, ...]:
    votes = Counter(order for order in orders if order and sorted(order) == sorted(loops))
    return votes.most_common(1)[0][0] if votes else loops


def _with_lifted_fields(spelled: Graph) -> dict[int, Node]:
    """Strides in UB become alignments, and other sizes follow the axes that alone have their symbols as size."""
    header = spelled.header
    owners = Counter(axis.size for axis in header.axes)
    stand_ins = {
        a.size.text: size_of(a.id) for a in header.axes if owners[a.size] == 1 and a.size.text in a.size.symbols
    }
    align_of = cache(lambda *tile: lift_align(*tile, is_padded="_unaligned" not in header.name))

    @cache
    def general(value: Expr) -> Expr:
        formula = value.substitute(stand_ins) if value.valid else value
        return formula if header.resolve(formula) is value else value

    def lifted(node: Node) -> Node:
        kept = dict(node.kept)
        for port, view in enumerate(map(_view, node.pins)):
            axes, strides = numbers(kept, field_of(port, AXES)), kept.get(field_of(port, STRIDES))
            if view and isinstance(strides, tuple) and (align := align_of(view, axes, strides)):
                del kept[field_of(port, STRIDES)]
                kept[field_of(port, ALIGN)] = align
        return replace(node, kept=map_exprs(kept, general))

    return {node_id: lifted(node) if node.kept else node for node_id, node in spelled.nodes.items()}
