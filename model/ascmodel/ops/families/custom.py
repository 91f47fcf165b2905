"""Ops that the user defined by an inference rule."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ascmodel.findings import Aspect, Finding
from ascmodel.i18n import tr
from ascmodel.ir.view import View
from ascmodel.ops.family import KnownFamily, NodeContext
from ascmodel.ops.reporting import NOT_RUNNABLE, NoValue
from ascmodel.symbols import Expr

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall
    from ascmodel.rules import Outcome, Rule


class Custom(KnownFamily):
    key = "custom"
    believes = ("axes",)

    def derive(self, context: NodeContext) -> list[View]:
        source, shapes, dtypes = context.view(), _outcome(context).shapes or (), _rule(context).dtypes or ()
        views = []
        for port in range(len(context.spec.outputs)):
            shape = shapes[port] if port < len(shapes) else source.repeats
            dtype = dtypes[port] if port < len(dtypes) else source.dtype
            views.append(View.contiguous(dtype, _axes_for(context, shape), shape))
        return views

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        for finding in dict.fromkeys((*_rule(context).findings, *_outcome(context).findings)):
            yield Finding(finding.code, finding.severity, finding.message, rests_on=Aspect.SHAPE)

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        message = tr("{op} is a custom op. Its rule gives shapes, not values, so it cannot be run.", op=context.node.op)
        raise NoValue(NOT_RUNNABLE, message)


def _rule(context: NodeContext) -> "Rule":
    from ascmodel.rules import read_rule

    return read_rule(context.spec.rule or "")


def _outcome(context: NodeContext) -> "Outcome":
    return _rule(context).apply([context.view(port).repeats for port in range(len(context.spec.inputs))])


def _axes_for(context: NodeContext, shape: tuple[Expr, ...]) -> tuple[int, ...]:
    """A rule gives sizes only. Each takes an axis that has its size, and the others the axes that are left."""
    sized = [pair for _, tensor in context.connected for pair in tensor.view.extents.items()]
    sized += [(axis.id, axis.size) for axis in context.header.axes]
    chosen: list[int | None] = []
    for size in shape:
        chosen.append(next((axis for axis, repeat in sized if repeat is size and axis not in chosen), None))
    spare = iter([axis for axis in dict(sized) if axis not in chosen])
    filled = (next(spare, None) if axis is None else axis for axis in chosen)
    return tuple(axis for axis in filled if axis is not None)
