"""Reductions, which keep their rank, and Softmax, which keeps its shape."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from ascmodel.findings import Aspect, Finding, Place, Severity
from ascmodel.i18n import mark, tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.dtypes import output_dtype
from ascmodel.ops.family import KnownFamily, NodeContext
from ascmodel.ops.reporting import (
    release,
    shape_error,
    unequal,
)
from ascmodel.symbols import ONE, ZERO, Expr, is_one, product

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall


class Reduce(KnownFamily):
    key = "reduce"
    reduces = True
    parameter = "reduced"
    role = mark("reduces {axis}")
    usually_read_by = ("Broadcast",)

    def chosen(self, context: NodeContext) -> tuple[int, ...]:
        return context.shaped().axes[-1:] if context.params.axes is None else context.params.axes

    def derive(self, context: NodeContext) -> list[View]:
        source, reduced = context.shaped(), self.chosen(context)
        repeats = tuple(ONE if axis in reduced else r for axis, r in zip(source.axes, source.repeats, strict=False))
        ports = range(len(context.spec.outputs))
        return [View.contiguous(output_dtype(context, port), source.axes, repeats) for port in ports]

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        source, result = context.shaped(), stated[0]
        gone = result.still_axes | (
            set(source.axes) - {axis for axis, repeat in result.extents.items() if not is_one(repeat)}
        )
        reduced = tuple(axis for axis, repeat in source.extents.items() if axis in gone and not is_one(repeat))
        shrunk = tuple(axis for axis, repeat in source.extents.items() if repeat is not result.extents.get(axis))
        # An axis of size 1 leaves no trace of being reduced. The innermost is the likeliest.
        return Params(axes=reduced or shrunk or unit_axes(context)[-1:])

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        source, result = context.shaped(), views[0]
        reduced = [axis for axis in self.chosen(context) if axis in source.axes]
        yield from islice((finding for axis in reduced for finding in _check_axis(context, axis, result)), 1)
        if not reduced:
            message = tr("It reduces no axis. Choose the axes to reduce.")
            yield Finding("reduces-nothing", Severity.WARNING, message, rests_on=Aspect.SHAPE)

    def operations(self, context: NodeContext, views: Sequence[View]) -> Expr | None:
        return product(context.view().repeats)

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        from ascmodel.ops.values.layout import Value
        from ascmodel.ops.values.reductions import reduced

        array, axes = call.value()
        # The toolchain does not reduce an axis that arrives with stride 0.
        dims = tuple(axes.index(axis) for axis in set(self.chosen(context)) - context.view().still_axes if axis in axes)
        return [Value(reduced(context.node.op, array, dims), axes).onto(call.layout)]


def unit_axes(context: NodeContext) -> tuple[int, ...]:
    return tuple(
        axis for axis, repeat in context.shaped().extents.items() if repeat is context.header.size(axis) is ONE
    )


def _check_axis(context: NodeContext, axis: int, result: View) -> Iterator[Finding]:
    source, name = context.shaped(), context.header.axis_name(axis)
    given, repeat = source.extents.get(axis, ONE), result.extents.get(axis)
    if repeat is None:
        message = tr("It drops the reduced axis {axis}, which must stay, with repeat 1 and stride 0.", axis=name)
        yield shape_error("reduce-shape", message, None, release(0, "axes", "repeats", "strides"))
        return
    if repeat not in (ONE, ZERO, given):
        message = tr(
            "The reduced axis {axis} has repeat {repeat}. A reduction takes the whole axis, and leaves 1.",
            axis=name,
            repeat=repeat,
        )
        fix = release(0, "repeats", "strides")
        yield from (finding.at(None, fix) for finding in unequal("reduce-shape", repeat, ONE, message))
    if (stride := result.strides[result.axes.index(axis)]) is not ZERO:
        message = tr(
            "The reduced axis {axis} has stride {stride}. The toolchain reduces only axes whose stride is 0.",
            axis=name,
            stride=stride,
        )
        yield Finding("reduce-stride", Severity.ERROR, message, fix=release(0, "strides"))
    arrives_still = axis in source.still_axes and not is_one(given)
    if arrives_still and context.node.op in ("Sum", "Prod") and (tensor := context.tensor(0)) and tensor.family.is_load:
        message = tr(
            "{axis} arrives with stride 0, so the toolchain does not reduce it. Load one element and broadcast it.",
            axis=name,
        )
        yield Finding("reduce-stride", Severity.WARNING, message, Place(port=0))


class Softmax(KnownFamily):
    key = "softmax"

    def whole_axes(self, context: NodeContext) -> tuple[int, ...]:
        return context.shaped().axes[-1:]

    def derive(self, context: NodeContext) -> list[View]:
        source = context.shaped()
        return [View.contiguous(source.dtype, source.axes, source.repeats)]

    def operations(self, context: NodeContext, views: Sequence[View]) -> Expr | None:
        return product((5, *context.view().repeats))

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        import numpy as np

        from ascmodel.ops.values.arrays import widened

        array = np.atleast_1d(widened(np.broadcast_to(call.rearranged(), call.layout.shape)))
        powers = array - array.max(-1, keepdims=True, initial=-np.inf)
        np.exp(powers, out=powers)
        powers /= powers.sum(-1, keepdims=True)
        return [powers.reshape(call.layout.shape)]
