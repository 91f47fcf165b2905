"""Ops that work element by element: arithmetic, functions, comparisons, selection and casts."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ascmodel.findings import Aspect, Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.access import lift_access, walk
from ascmodel.ops.dtypes import lift_dtype, output_dtype
from ascmodel.ops.families.broadcast import broadcast_to
from ascmodel.ops.families.transpose import axis_order
from ascmodel.ops.family import KnownFamily, NodeContext, Tensor
from ascmodel.ops.reporting import listed, unequal
from ascmodel.symbols import ZERO, Expr, is_one, product

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall


class Elementwise(KnownFamily):
    key = "elementwise"
    is_elementwise = True

    def derive(self, context: NodeContext) -> list[View]:
        operands = _operands(context)
        if context.params.access and _has_free_shape(context):
            shape = walk(context.header, context.params.access, context.loop_view(0))
        else:
            first = context.view(context.connected[0][0] if context.connected else 0)
            shape = _joined(context, [tensor.view for _, tensor in operands] or [first])
            shape = View.contiguous(0, shape.axes, shape.repeats)
        return [replace(shape, dtype=output_dtype(context, port)) for port in range(len(context.spec.outputs))]

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        chose_shape = _has_free_shape(context) and stated[0].repeats != self.derive(context)[0].repeats
        access = lift_access(context.header, stated[0], context.loop_view(0)) if chose_shape else None
        return Params(dtype=lift_dtype(context, stated), access=access)

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        operands = _operands(context)
        if len({(tensor.view.axes, tensor.view.repeats) for _, tensor in operands}) > 1:
            # Where the orders differ, the one that the output states is taken as meant.
            shapes = sorted((tensor.view for _, tensor in operands), key=lambda view: view.axes != views[0].axes)
            joined = _joined(context, shapes)
            for port, tensor in operands:
                if finding := _disagreement(context, port, tensor.view, joined):
                    yield finding

    def explain_pin(self, context: NodeContext, field: str) -> tuple[str, str] | None:
        if field == "repeats":
            return "output-shape", tr("An elementwise op keeps the shape of its inputs.")
        return ("axis-order", tr("Only a Transpose reorders axes.")) if field == "axes" else None

    def operations(self, context: NodeContext, views: Sequence[View]) -> Expr | None:
        return ZERO if context.node.op in ("Nop", "Pad", "RemovePad", "Ub2ub") else product(views[0].repeats)

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        from ascmodel.ops.values.elementwise import elementwise

        return elementwise(context, call)


def _operands(context: NodeContext) -> list[tuple[int, Tensor]]:
    """The inputs that have a shape, those from a buffer aside while there are others."""
    shaped = [(port, tensor) for port, tensor in context.connected if not tensor.is_scalar]
    return [(port, tensor) for port, tensor in shaped if not tensor.is_buffer] or shaped


def _has_free_shape(context: NodeContext) -> bool:
    """Fed only by Scalars, or by single elements where it takes them, an op may have any shape."""
    return all(tensor.view.is_single and port in context.spec.broadcastable for port, tensor in _operands(context))


def _joined(context: NodeContext, views: list[View]) -> View:
    """The shape of the result. Where inputs disagree, the likeliest repeat wins, so that the mistake stays local."""
    if views.count(views[0]) == len(views):
        return views[0]
    first = max(views, key=lambda view: (not view.is_single, len(view.repeats)))
    if all(view.repeats == first.repeats for view in views) or not first.is_parallel:
        return first
    columns = zip(*filter(None, (_aligned(view, first) for view in views)), strict=True)
    repeats = (
        max(column, key=lambda repeat: (repeat is context.header.size(axis), not is_one(repeat)))
        for axis, column in zip(first.axes, columns, strict=True)
    )
    return View(first.dtype, first.axes, tuple(repeats))


def _aligned(view: View, target: View) -> tuple[Expr, ...] | None:
    """The repeats of `view` in the order of `target`: by axis where they share them, else by position."""
    if view.axes != target.axes and view.is_parallel and sorted(view.axes) == sorted(target.axes):
        return tuple(view.extents[axis] for axis in target.axes)
    return view.repeats if len(view.repeats) == len(target.axes) else None


def _disagreement(context: NodeContext, port: int, view: View, joined: View) -> Finding | None:
    name = context.spec.input(port).name
    if view.axes != joined.axes and not view.is_single:
        return axis_order(context, port, joined)
    repeats = _aligned(view, joined) or joined.repeats
    narrow: dict[int, Expr] = {}
    for axis, given, wanted in zip(joined.axes, repeats, joined.repeats, strict=False):
        if is_one(given) and not is_one(wanted):
            narrow[axis] = wanted
        elif given is not wanted:
            message = tr(
                "Input {port} has repeat {given} on {axis}, where the other has {wanted}. Make them equal.",
                port=name,
                given=given,
                axis=context.header.axis_name(axis),
                wanted=wanted,
            )
            for finding in unequal("shape-mismatch", given, wanted, message):
                return finding.at(port)
    return _needs_broadcast(context, port, view, joined, narrow) if narrow else None


def _needs_broadcast(context: NodeContext, port: int, view: View, joined: View, narrow: dict[int, Expr]) -> Finding:
    allowed = port in context.spec.broadcastable
    if allowed and view.is_single:
        severity = Severity.INFO
    else:
        severity = Severity.WARNING if allowed and context.spec.inline_broadcast else Severity.ERROR
    message = tr(
        "Input {port} is {given}, but the result is {wanted}. Broadcast it along {axes}.",
        port=context.spec.input(port).name,
        given=listed(view.repeats),
        wanted=listed(joined.repeats),
        axes=", ".join(map(context.header.axis_name, narrow)),
    )
    fix = broadcast_to(context, port, narrow)
    return Finding("missing-broadcast", severity, message, Place(port=port), fix, Aspect.SHAPE, spreads=False)
