"""Gather and IndirectLoad, which read their Data directly, at the places that an index tensor names."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ascmodel.findings import Aspect, Finding, Severity
from ascmodel.i18n import tr
from ascmodel.ir.view import View
from ascmodel.ops.family import KnownFamily, NodeContext
from ascmodel.ops.reporting import NoValue, listed, mismatch, shape_error

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall


class Gather(KnownFamily):
    key = "gather"
    reads_buffer = moves_values = may_repeat_axes = True
    index_port = 1
    on_chip = False
    usually_fed_by: tuple[str, ...] = ("Data",)
    believes = ("axes",)

    def derive(self, context: NodeContext) -> list[View]:
        table, index = context.shaped(0), context.view(1)
        dim = context.whole("axis") % max(len(table.repeats), 1)
        axes = (*table.axes[:dim], *index.axes, *table.axes[dim + 1 :])
        return [View.contiguous(table.dtype, axes, (*table.repeats[:dim], *index.repeats, *table.repeats[dim + 1 :]))]

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        rank, axis = len(context.shaped(0).repeats), context.whole("axis")
        if not -rank <= axis < rank:
            message = tr(
                "Its axis is {axis}, but the table has rank {rank}. Choose 0 to {last}.",
                axis=axis,
                rank=rank,
                last=rank - 1,
            )
            yield shape_error("gather-axis", message)
        elif len(set(views[0].axes)) < len(views[0].axes):
            message = tr(
                "The table and the indices share an axis, so the result lies on {axes}. Give each its own axes.",
                axes=context.names(views[0].axes),
            )
            yield Finding("duplicate-axis", Severity.ERROR, message, rests_on=Aspect.SHAPE)

    def explain_pin(self, context: NodeContext, field: str) -> tuple[str, str] | None:
        return (
            ("gather-shape", tr("The shape of the indices replaces one axis of the table."))
            if field == "repeats"
            else None
        )

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        wraps = bool(context.whole("negative_index_support")) and call.soc != "v1"
        table, indices, dim = _operands(context, call, wraps=wraps)
        taken = table.take(indices, dim)[...]
        is_merged = context.header.graph_type and taken.size == call.layout.size  # the optimiser joins its axes
        return [taken.reshape(call.layout.shape) if is_merged else call.exactly(taken)]


class IndirectLoad(Gather):
    key = "indirect"
    may_repeat_axes = False

    def derive(self, context: NodeContext) -> list[View]:
        index = context.shaped(1)
        return [View.contiguous(context.view(0).dtype, index.axes, index.repeats)]

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        table, index = context.shaped(0).repeats, context.shaped(1).repeats
        if len(table) != len(index):
            message = tr(
                "The table is {table} and the indices {index}. Their ranks must be equal.",
                table=listed(table),
                index=listed(index),
            )
            yield shape_error("gather-shape", message, 1)
        yield from super().check(context, views)

    def explain_pin(self, context: NodeContext, field: str) -> tuple[str, str] | None:
        return None

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        import numpy as np

        table, indices, dim = _operands(context, call, wraps=False)  # its kernel ignores the flag
        corner = tuple(slice(None if other == dim else n) for other, n in enumerate(indices.shape))
        if table.ndim != indices.ndim or np.delete(np.less(table.shape, indices.shape), dim).any():
            raise mismatch(table.shape, indices.shape)
        return [call.exactly(np.take_along_axis(table[corner], indices, dim))]


def _operands(context: NodeContext, call: "NodeCall", *, wraps: bool) -> "tuple[Array, Array, int]":
    from ascmodel.ops.values.arrays import first_position

    table, indices = call.value(0).array, call.value(1).array
    if not table.ndim:
        raise NoValue("run-shape", tr("Its table has no shape. Give the Data its axes."))
    dim = context.whole("axis") % table.ndim
    rows = table.shape[dim]
    lowest = -rows if wraps else 0
    if (outside := (indices < lowest) | (indices >= rows)).any():
        position = first_position(outside)
        message = tr(
            "Element {position} of its indices is {index}, but the table takes {lowest} to {highest}.",
            position=listed(position),
            index=indices[position],
            lowest=lowest,
            highest=rows - 1,
        )
        raise NoValue("out-of-bounds", message)
    return table, indices.astype("intp", copy=False), dim
