"""Ops that the user defined by an inference rule, a formula or both."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from ascmodel.errors import InputError
from ascmodel.findings import Aspect, Finding, Severity
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL, UINT8, dtype_name
from ascmodel.ir.view import View
from ascmodel.ops.definitions import Definition, definition_of
from ascmodel.ops.family import KnownFamily, NodeContext
from ascmodel.ops.reporting import NOT_RUNNABLE, NoValue, listed
from ascmodel.symbols import ONE, Expr

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall
    from ascmodel.rules import Outcome, Rule


class Custom(KnownFamily):
    key = "custom"
    believes = ("axes",)

    def derive(self, context: NodeContext) -> list[View]:
        source = context.view()
        if _definition(context).rule is None:
            with suppress(InputError):
                return _meant_views(context)
            return [View.contiguous(source.dtype, source.axes, source.repeats)] * len(context.spec.outputs)
        shapes, dtypes = _outcome(context).shapes or (), _rule(context).dtypes or ()
        views = []
        for port in range(len(context.spec.outputs)):
            shape = shapes[port] if port < len(shapes) else source.repeats
            dtype = dtypes[port] if port < len(dtypes) else source.dtype
            views.append(View.contiguous(dtype, _axes_for(context, shape), shape))
        return views

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        rule, formula = _definition(context)
        if rule is not None:
            for finding in dict.fromkeys((*_rule(context).findings, *_outcome(context).findings)):
                yield Finding(finding.code, finding.severity, finding.message, rests_on=Aspect.SHAPE)
        if formula is not None and (message := _misfit(context, views)):
            yield Finding("custom-formula", Severity.ERROR, message, rests_on=Aspect.SHAPE)

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        message = tr("{op} is a custom op with no formula, so it cannot be run.", op=context.node.op)
        raise NoValue(NOT_RUNNABLE, message)


def _definition(context: NodeContext) -> Definition:
    return definition_of(context.spec.rule or "")


def _meant_views(context: NodeContext) -> list[View]:
    from ascmodel.tensors.meaning import Meaning

    meaning = Meaning(_definition(context).formula or "")
    given = [context.view(port) for port in range(len(context.spec.inputs))]
    is_scalar = [bool((tensor := context.tensor(port)) and tensor.is_scalar) for port in range(len(given))]
    axes = max(
        (view.axes for view, scalar in zip(given, is_scalar, strict=True) if not scalar), key=len, default=context.loops
    )
    inputs = [(view.dtype, () if scalar else view.repeats) for view, scalar in zip(given, is_scalar, strict=True)]
    return [
        View.contiguous(UINT8 if dtype == BOOL else dtype, axes, shape or (ONE,) * len(axes))
        for dtype, shape in meaning.outputs(inputs)
    ]


def _misfit(context: NodeContext, views: Sequence[View]) -> str | None:
    try:
        meant = _meant_views(context)
    except InputError as error:
        return tr("Line {line} of its formula: {reason}", line=error.line or 1, reason=error.message)
    if [(view.dtype, view.axes, view.repeats) for view in meant] == [
        (view.dtype, view.axes, view.repeats) for view in views
    ]:
        return None
    spelled = ", ".join(f"{dtype_name(view.dtype)} {listed(view.repeats)}" for view in meant)
    return tr("Its formula gives {results}, which is not what its rule or its pins say.", results=spelled)


def _rule(context: NodeContext) -> "Rule":
    from ascmodel.rules import read_rule

    return read_rule(_definition(context).rule or "")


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
