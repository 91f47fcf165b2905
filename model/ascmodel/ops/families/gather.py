"""Gather and IndirectLoad, which read their Data directly, at the places that an index tensor names."""

from collections.abc import Iterator, Sequence

from ascmodel.findings import Aspect, Finding, Severity
from ascmodel.i18n import tr
from ascmodel.ir.view import View
from ascmodel.ops.family import KnownFamily, NodeContext
from ascmodel.ops.reporting import listed, shape_error


class Gather(KnownFamily):
    on_chip = False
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


class IndirectLoad(Gather):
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
