"""Changes that reach into every part of a node or a header."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple, replace

from ascmodel.ir.header import Schedule
from ascmodel.ir.node import AXIS_FIELDS, AttrValue, Node, PerAxis
from ascmodel.symbols import Expr

T = TypeVar("T")


def map_exprs(value: T, change: Callable[[Expr], Expr]) -> T:
    """A copy of a struct, tuple or dict with `change` applied to each expression in it, at any depth."""

    def walk(part: Any) -> Any:
        if isinstance(part, Expr):
            return change(part)
        if isinstance(part, Struct):
            return type(part)(*map(walk, astuple(part)))
        if isinstance(part, dict):
            return {key: walk(item) for key, item in part.items()}
        return tuple(map(walk, part)) if type(part) is tuple else part

    return cast(T, walk(value))


def exprs_in(value: object) -> list[Expr]:
    found: list[Expr] = []

    def collect(expr: Expr) -> Expr:
        found.append(expr)
        return expr

    map_exprs(value, collect)
    return found


def map_axes(node: Node, new_ids: Mapping[int, int | None]) -> Node:
    """Renumber the axis ids in a node, dropping those that map to None. Stand-ins in expressions are left alone."""
    params, access = node.params, node.params.access
    if not (params.axes or access or node.pins or node.loops or node.kept or node.leftover):
        return node

    def ids(axes: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([new for axis in axes if (new := new_ids.get(axis, axis)) is not None])

    def per_axis(pairs: PerAxis) -> PerAxis:
        return pairs and tuple([(new, value) for axis, value in pairs for new in ids((axis,))])

    def beside(axes: tuple[int, ...] | None, values: tuple[T, ...]) -> tuple[T, ...]:
        dropped = {index for index, axis in enumerate(axes or ()) if not ids((axis,))}
        return tuple(value for index, value in enumerate(values) if index not in dropped)

    def kept(value: AttrValue) -> AttrValue:
        if isinstance(value, int):
            return (*ids((value,)), -1)[0]
        return ids(cast("tuple[int, ...]", value)) if isinstance(value, tuple) else value

    if access:
        access = replace(
            access,
            axes=access.axes and ids(access.axes),
            extents=per_axis(access.extents),
            order=ids(access.order),
            parent=per_axis(access.parent),
            strides=per_axis(access.strides),
        )
    sizes = params.sizes if node.op == "Split" or not params.sizes else beside(params.axes, params.sizes)
    leftover = node.leftover
    return replace(
        node,
        params=replace(params, axes=params.axes and ids(params.axes), sizes=sizes, access=access),
        pins=tuple(replace(pin, axes=pin.axes and ids(pin.axes)) for pin in node.pins),
        loops=node.loops and ids(node.loops),
        kept={path: kept(value) if path.endswith(AXIS_FIELDS) else value for path, value in node.kept.items()},
        leftover=leftover and next((replace(leftover, axis=axis) for axis in ids((leftover.axis,))), None),
    )


def map_schedule(schedule: Schedule, new_ids: Mapping[int, int]) -> Schedule:
    """Renumber the axis ids in a schedule, dropping those that are not given."""

    def ids(axes: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(new_ids[axis] for axis in axes if axis in new_ids)

    return replace(
        schedule,
        loops=ids(schedule.loops),
        loop_merges=ids(schedule.loop_merges),
        loop_axis=None if schedule.loop_axis is None else new_ids.get(schedule.loop_axis),
        vectorised=schedule.vectorised and ids(schedule.vectorised),
    )
