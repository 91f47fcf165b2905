"""Transpose: the axes change places and take their repeats along."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ascmodel.findings import Finding
from ascmodel.i18n import mark, tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.access import reordered
from ascmodel.ops.family import KnownFamily, NodeContext
from ascmodel.ops.reporting import insert, node_fix, shape_error, unequal

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall


class Transpose(KnownFamily):
    key = "transpose"
    moves_values = reorders = True
    parameter = "order"
    role = mark("moves {axis}")

    def chosen(self, context: NodeContext) -> tuple[int, ...]:
        """The order asked for, fitted to the axes that the input has now. By default the last two swap."""
        axes, wanted = context.shaped().axes, context.params.axes
        if wanted is None:
            return (*axes[:-2], *axes[:-3:-1])
        return reordered(axes, wanted)

    def role_axes(self, context: NodeContext) -> tuple[int, ...]:
        return tuple(new for new, old in zip(self.chosen(context), context.shaped().axes, strict=False) if new != old)

    def derive(self, context: NodeContext) -> list[View]:
        source, order = context.shaped(), self.chosen(context)
        extents = source.extents
        return [
            View.contiguous(
                source.dtype, order, tuple(extents.get(axis) or context.header.size(axis) for axis in order)
            )
        ]

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        return Params(axes=stated[0].axes)

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        """Repeats that change places while their axes stay say which order was meant."""
        source, result = context.shaped(), views[0]
        by_repeat = dict(zip(source.repeats, source.axes, strict=False))
        is_plain = result.axes == source.axes and len(by_repeat) == len(source.repeats) == len(source.axes)
        if is_plain and result.repeats != source.repeats and by_repeat.keys() == set(result.repeats):
            order = tuple(by_repeat[repeat] for repeat in result.repeats)
            message = tr(
                "Its repeats change places, but its axes do not. Order them {axes}.", axes=context.names(order)
            )
            fix = node_fix(
                tr("Reorder the axes"), lambda draft, key: draft.update(key, params=Params(axes=order), pins=())
            )
            pairs = zip(result.repeats, source.repeats, strict=True)
            findings = (finding for pair in pairs for finding in unequal("transpose-repeats", *pair, message))
            yield from (finding.at(None, fix) for finding in findings)

    def explain_pin(self, context: NodeContext, field: str) -> tuple[str, str] | None:
        if field == "repeats":
            return "transpose-repeats", tr("In a Transpose each axis takes its repeat along.")
        return ("transpose-axes", tr("A Transpose keeps each axis of its input once.")) if field == "axes" else None

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        return [call.rearranged()]


def axis_order(context: NodeContext, port: int, wanted: View) -> Finding:
    """An input that does not lie on the axes of the others."""
    given = context.view(port).axes
    message = tr(
        "Input {port} lies on the axes {given}, the other on {wanted}. Bring them to the same axes and order.",
        port=context.spec.input(port).name,
        given=context.names(given),
        wanted=context.names(wanted.axes),
    )
    fix = insert("Transpose", port, axes=wanted.axes) if sorted(given) == sorted(wanted.axes) else None
    return shape_error("axis-order", message, port, fix)
