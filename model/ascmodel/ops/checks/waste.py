"""Nodes that do nothing, or nothing but harm, and loops that do not fit their node."""

from collections.abc import Iterator

from ascmodel.findings import Aspect, Finding, Fix, Place, Severity
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.dtypes import FLOATS, dtype_name
from ascmodel.ir.view import View
from ascmodel.ops.casting import skip_rounding
from ascmodel.ops.family import NodeContext, Tensor
from ascmodel.ops.reporting import node_fix
from ascmodel.symbols import ONE


def check_waste(context: NodeContext, view: View) -> Iterator[Finding]:
    given = context.tensor(0)
    if given and not given.is_scalar and not given.is_buffer:
        if context.node.op == "Cast":
            yield from _check_cast(given, view)
        elif context.family.expands and view == given.view and not _is_waiting(context, view):
            message = tr("It expands no axis, so it does nothing. Choose the axes to expand, or remove it.")
            yield Finding("does-nothing", Severity.WARNING, message, Place(), _removal(), Aspect.SHAPE, spreads=False)
    yield from _check_loops(context, view)


def _is_waiting(context: NodeContext, view: View) -> bool:
    """An axis of size 1 will need its Broadcast when it grows."""
    return any(view.extents.get(axis) is ONE for axis in context.family.chosen(context))


def _check_cast(given: Tensor, view: View) -> Iterator[Finding]:
    if view == given.view:
        message = tr("Its input is {dtype} already, so it does nothing.", dtype=dtype_name(view.dtype))
        yield Finding("does-nothing", Severity.INFO, message, Place(), _removal(), Aspect.DTYPE, spreads=False)
    elif (origin := given.narrowed_from) is not None and view.dtype in FLOATS and view.dtype != given.view.dtype:

        def act(draft: Draft, node_id: int) -> None:
            skip_rounding(draft, node_id, 0)
            if origin == view.dtype:
                draft.bypass(node_id, draft[node_id].inputs[0])

        message = tr(
            "The value goes from {wide} to {narrow} and on to {dtype}, which only loses precision.",
            wide=dtype_name(origin),
            narrow=dtype_name(given.view.dtype),
            dtype=dtype_name(view.dtype),
        )
        fix = node_fix(tr("Skip {dtype}", dtype=dtype_name(given.view.dtype)), act)
        yield Finding("cast-round-trip", Severity.WARNING, message, Place(port=0), fix)


def _check_loops(context: NodeContext, view: View) -> Iterator[Finding]:
    """Parts of a Concat, a Split or a Gather lie on axes of their own, so only loops of the node's own are judged."""
    loops = context.node.loops
    if not loops or context.header.schedule or context.spec.group == "buffer" or not context.family.is_known:
        return
    long = {axis for axis, repeat in view.extents.items() if repeat is not ONE}
    if not long <= set(loops) and set(view.axes) <= set(context.header.loops):
        message = tr(
            "It loops over {loops}, but lies on {axes}. Its loops should hold all of these axes.",
            loops=context.names(loops),
            axes=context.names(view.axes),
        )
        fix = node_fix(tr("Use the graph's loops"), lambda draft, key: draft.update(key, loops=None))
        yield Finding("loops-mismatch", Severity.WARNING, message, fix=fix)


def _removal() -> Fix:
    return node_fix(tr("Remove it"), lambda draft, key: draft.bypass(key, draft[key].inputs[0]))
