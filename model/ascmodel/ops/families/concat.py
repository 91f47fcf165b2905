"""Concat and Split: joining and cutting along one axis."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ascmodel.findings import Finding, Severity
from ascmodel.i18n import mark, tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.access import generalise
from ascmodel.ops.dtypes import output_dtype
from ascmodel.ops.families.transpose import axis_order
from ascmodel.ops.family import KnownFamily, NodeContext
from ascmodel.ops.reporting import (
    listed,
    mismatch,
    set_params,
    shape_error,
    unequal,
)
from ascmodel.symbols import ONE, Expr, Verdict, at_most, compare, is_one, is_whole, total

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall


class AlongOneAxis(KnownFamily):
    moves_values = True
    parameter = "along"

    def first(self, context: NodeContext) -> View:
        return context.shaped(context.connected[0][0] if context.connected else 0)

    def chosen(self, context: NodeContext) -> tuple[int, ...]:
        axes = self.first(context).axes
        return tuple(axis for axis in context.params.axes or () if axis in axes)[:1] or axes[-1:]

    def dim(self, context: NodeContext) -> int:
        return next((self.first(context).axes.index(axis) for axis in self.chosen(context)), 0)

    def whole_axes(self, context: NodeContext) -> tuple[int, ...]:
        return self.first(context).axes[self.dim(context) :]

    def resized(self, context: NodeContext, size: Expr) -> View:
        first, dim = self.first(context), self.dim(context)
        repeats = tuple(size if position == dim else repeat for position, repeat in enumerate(first.repeats))
        return View.contiguous(output_dtype(context), first.axes, repeats)

    def lift_axis(self, context: NodeContext, stated: Sequence[View]) -> tuple[int, ...]:
        """As the toolchain finds it: the first position in which the first input and output differ.

        Where they do not, the sizes cannot add up, and the other parts tell which axis was meant.
        """
        first = self.first(context)
        parts = (*stated, *(tensor.view for _, tensor in context.connected if not tensor.is_scalar))
        triples = (triple for part in parts for triple in zip(first.axes, first.repeats, part.repeats, strict=False))
        differing = (axis for axis, given, made in triples if compare(given, made) is not Verdict.EQUAL)
        return tuple(islice(differing, 1)) or first.axes[:1]


class Concat(AlongOneAxis):
    key = "concat"
    role = mark("joins along {axis}")
    believes = ("axes",)

    def derive(self, context: NodeContext) -> list[View]:
        dim = self.dim(context)
        views = [tensor.view for _, tensor in context.connected] or [context.view()]
        return [self.resized(context, total(_repeat(view, dim) for view in views))]

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        return Params(axes=self.lift_axis(context, stated))

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        first, dim = self.first(context), self.dim(context)
        for port, tensor in context.connected:
            if tensor.is_scalar or tensor.view is first:
                continue
            misfit = _misfit(context, port, first, dim)
            if _is_reordered(tensor.view, first):
                finding = axis_order(context, port, first)
                misfit = replace(finding, severity=misfit.severity if misfit else Severity.WARNING)
            if misfit:
                yield misfit
                return

    def explain_pin(self, context: NodeContext, field: str) -> tuple[str, str] | None:
        reason = tr("The inputs of a Concat add up along one axis, and the other axes keep their repeats.")
        return ("concat-sum", reason) if field == "repeats" else None

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        import numpy as np

        dim, shape = self.dim(context), call.layout.shape or (1,)
        pieces = []
        for port in range(len(call.inputs)):
            array, tensor = call.value(port).array, context.tensor(port)
            wanted = _resized(shape, dim, array.shape[dim] if dim < array.ndim else 1)
            if array.shape != wanted and not (tensor and tensor.is_scalar and array.size == 1):
                raise mismatch(array.shape, wanted)
            pieces.append(array if array.shape == wanted else np.broadcast_to(array.reshape(()), wanted))
        return [call.exactly(np.concatenate(pieces, dim))]


class Split(AlongOneAxis):
    key = "split"
    has_pieces = True
    role = mark("splits along {axis}")
    believes = ("axes",)

    def pieces(self, context: NodeContext) -> list[Expr]:
        sizes = [size and context.header.resolve(size) for size in context.params.sizes or (None, None)]
        rest = _repeat(self.first(context), self.dim(context)) - total(size for size in sizes if size)
        share = _share(rest, max(sizes.count(None), 1))
        return [size or share for size in sizes]

    def derive(self, context: NodeContext) -> list[View]:
        pieces = self.pieces(context)
        by_size = {size: self.resized(context, size) for size in dict.fromkeys(pieces)}
        return [by_size[size] for size in pieces]

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        axes, first = self.lift_axis(context, stated), self.first(context)
        dim = first.axes.index(axes[0]) if axes else 0
        whole, pieces = _repeat(first, dim), [_repeat(view, dim) for view in stated]
        if set(pieces) == {_share(whole, len(pieces))}:
            return Params(axes=axes, sizes=(None,) * len(pieces))
        *leading, last = (generalise(context.header, piece) for piece in pieces)
        return Params(axes=axes, sizes=(*leading, None if pieces[-1] is whole - total(pieces[:-1]) else last))

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        first, dim, sizes = self.first(context), self.dim(context), context.params.sizes
        if sizes and None not in sizes:
            whole, pieces = _repeat(first, dim), self.pieces(context)
            message = tr(
                "The pieces {pieces} add up to {sum}, but the input has {whole} along {axis}.",
                pieces=listed(pieces),
                sum=total(pieces),
                whole=whole,
                axis=context.label(first, dim),
            )
            fix = set_params(tr("Give the last piece the rest"), sizes=(*sizes[:-1], None))
            offered = None if at_most(whole, total(pieces[:-1])) else fix
            yield from (finding.at(None, offered) for finding in unequal("split-sum", total(pieces), whole, message))

    def explain_pin(self, context: NodeContext, field: str) -> tuple[str, str] | None:
        return ("split-shape", tr("A Split cuts along one axis only.")) if field == "repeats" else None

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        import numpy as np

        dim, array = self.dim(context), call.value().array
        lengths = [layout.shape[dim] if dim < len(layout.shape) else 1 for layout in call.layouts]
        whole = sum(lengths)
        for layout in call.layouts:
            if array.shape != (wanted := _resized(layout.shape, dim, whole)):
                raise mismatch(array.shape, wanted)
        return np.split(array, list(accumulate(lengths[:-1])), dim)


def _resized(shape: tuple[int, ...], dim: int, length: int) -> tuple[int, ...]:
    return (*shape[:dim], length, *shape[dim + 1 :])


def _misfit(context: NodeContext, port: int, first: View, dim: int) -> Finding | None:
    view = context.view(port)
    if view.repeats == first.repeats:
        return None
    message = tr(
        "Input {port} is {given} and the first is {first}. They may differ only along {axis}.",
        port=context.spec.input(port).name,
        given=listed(view.repeats),
        first=listed(first.repeats),
        axis=context.label(first, dim),
    )
    if len(view.repeats) != len(first.repeats):
        return shape_error("concat-shape", message, port)
    pairs = (pair for position, pair in enumerate(zip(view.repeats, first.repeats, strict=True)) if position != dim)
    return next((finding.at(port) for pair in pairs for finding in unequal("concat-shape", *pair, message)), None)


def _is_reordered(view: View, first: View) -> bool:
    """Parts are joined by position, so their axes may differ, but the same axes in another order are rarely meant."""
    if view.axes == first.axes or sorted(view.axes) != sorted(first.axes):
        return False
    long = {axis for axis, repeat in view.extents.items() if not is_one(repeat)}
    return [axis for axis in view.axes if axis in long] != [axis for axis in first.axes if axis in long]


def _share(whole: Expr, count: int) -> Expr:
    """Half of 2*n + 2 is n + 1, as a Concat of two such parts would have it."""
    terms = [term / count for term in whole.terms]
    return total(terms) if all(map(is_whole, terms)) else whole / count


def _repeat(view: View, dim: int) -> Expr:
    return view.repeats[dim] if dim < len(view.repeats) else ONE
