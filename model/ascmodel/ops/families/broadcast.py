"""Broadcast: axes of repeat 1 grow."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from ascmodel.findings import Finding, Fix
from ascmodel.i18n import mark, tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.access import generalise
from ascmodel.ops.family import KnownFamily, NodeContext
from ascmodel.ops.reporting import insert, unequal
from ascmodel.symbols import ONE, ZERO, Expr, Verdict, compare, is_one

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall


class Broadcast(KnownFamily):
    key = "broadcast"
    moves_values = expands = True
    parameter = "broadcast"
    role = mark("broadcasts {axis}")

    def derive(self, context: NodeContext) -> list[View]:
        source, targets = _source(context), _targets(context)
        repeats = tuple(targets.get(axis, repeat) for axis, repeat in zip(source.axes, source.repeats, strict=False))
        return [View.contiguous(source.dtype, source.axes, repeats)]

    def chosen(self, context: NodeContext) -> tuple[int, ...]:
        return tuple(_targets(context))

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        given = _source(context).extents
        # An axis of size 1 leaves no trace of being broadcast. Taking it along does no harm where it was not.
        grown = {
            axis: repeat
            for axis, repeat in stated[0].extents.items()
            if repeat is not given.get(axis, ONE) or (axis in given and repeat is context.header.size(axis) is ONE)
        }
        return Params(axes=tuple(grown), sizes=_sizes(context, grown))

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        source, targets = _source(context), _targets(context)
        for axis, repeat, stride in zip(source.axes, source.repeats, source.strides, strict=False):
            if axis in targets and stride is not ZERO and compare(repeat, targets[axis]) is not Verdict.EQUAL:
                message = tr(
                    "It expands {axis} from {given} to {wanted}, but only a repeat of 1 can be broadcast. "
                    "Load or reduce that axis to 1 first.",
                    axis=context.header.axis_name(axis),
                    given=repeat,
                    wanted=targets[axis],
                )
                yield from (finding.at(0) for finding in unequal("broadcast-source", repeat, ONE, message))

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        return [call.rearranged()]


def broadcast_to(context: NodeContext, port: int, targets: Mapping[int, Expr]) -> Fix:
    return insert("Broadcast", port, axes=tuple(targets), sizes=_sizes(context, targets))


def _sizes(context: NodeContext, targets: Mapping[int, Expr]) -> tuple[Expr | None, ...]:
    header = context.header
    sizes = tuple(None if size is header.size(axis) else generalise(header, size) for axis, size in targets.items())
    return sizes if any(sizes) else ()


def _source(context: NodeContext) -> View:
    """The input, widened to the loops with repeat 1 when it lies on only some of them."""
    view = context.view()
    if set(view.axes) < set(context.loops) and (not view.axes or not set(context.params.axes or ()) <= set(view.axes)):
        return View.contiguous(view.dtype, context.loops, tuple(view.extents.get(axis, ONE) for axis in context.loops))
    return view


def _targets(context: NodeContext) -> dict[int, Expr]:
    header, axes = context.header, context.params.axes
    if axes is None:
        return {axis: header.size(axis) for axis, repeat in _source(context).extents.items() if is_one(repeat)}
    pairs = zip_longest(axes, context.params.sizes[: len(axes)])
    return {axis: header.resolve(size) if size else header.size(axis) for axis, size in pairs}
