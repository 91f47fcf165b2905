"""Literals that were written for an axis's old size, and that a resize cannot carry along."""

from collections.abc import Iterator
from math import isclose

from msgspec.structs import replace

from ascmodel.findings import Finding, Fix, Severity
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.header import size_of
from ascmodel.ir.node import Leftover, Node
from ascmodel.ir.rewrite import exprs_in, map_exprs
from ascmodel.ops.family import NodeContext
from ascmodel.ops.reporting import node_fix
from ascmodel.ops.scalars import scalar_value
from ascmodel.symbols import ONE, Expr, is_whole


def scalar_power(node: Node, old_size: Expr) -> int | None:
    """1 if the node is a Scalar that holds the size, -1 if it holds its reciprocal."""
    value, size = scalar_value(node.attrs.get("value")), old_size.integer
    if node.op != "Scalar" or value is None or size is None or size < 2:
        return None
    return next((power for power in (1, -1) if isclose(value, size**power, rel_tol=1e-5)), None)


def literals(node: Node, leftover: Leftover) -> list[Expr]:
    """The strides, offsets, extents and pins of the node that look as if they depend on the old size."""
    old, stand_in = leftover.old_size, size_of(leftover.axis).text
    access = node.params.access
    on_axis = {value for axis, value in (*access.extents, *access.parent) if axis == leftover.axis} if access else set()
    if node.op == "Split" and node.params.axes == (leftover.axis,):
        on_axis = set(filter(None, node.params.sizes))

    def depends(value: Expr) -> bool:
        if stand_in in value.symbols or value.integer in (0, 1, -1):
            return False
        if value in on_axis or value.symbols & old.symbols:
            return True
        return (old.integer or 0) > 1 and bool(is_whole(value / old) or is_whole((value + ONE) / old))

    return list(dict.fromkeys(filter(depends, exprs_in((node.params, node.pins, node.attrs)))))


def check_leftover(context: NodeContext) -> Iterator[Finding]:
    node, leftover = context.node, context.node.leftover
    if leftover is None or (new := context.header.size(leftover.axis)) is leftover.old_size:
        return
    if context.family.reduces and leftover.old_size is ONE:
        message = tr(
            "{axis} had size 1, like another axis, and a toolchain file does not show which of them is reduced. "
            "Check the reduced axes.",
            axis=context.header.axis_name(leftover.axis),
        )
        yield Finding("left-behind", Severity.WARNING, message, fix=_update(tr("Keep it as it is")))
        return
    power, stale = scalar_power(node, leftover.old_size), literals(node, leftover)
    if power is None and not stale:
        return
    message = tr(
        "{axis} was resized from {old} to {new}, but this node still has {literals}. Change that too if it stood for "
        "the size.",
        axis=context.header.axis_name(leftover.axis),
        old=leftover.old_size,
        new=new,
        literals=node.attrs["value"] if power else ", ".join(str(context.header.resolve(value)) for value in stale),
    )
    fix, keep = _fix(node, leftover, new, power, stale), _update(tr("Keep it as it is"))
    yield Finding("left-behind", Severity.WARNING, message, fix=fix, other_fix=None if fix == keep else keep)


def _fix(node: Node, leftover: Leftover, new: Expr, power: int | None, stale: list[Expr]) -> Fix:
    old = leftover.old_size
    if power and new.integer:
        value = repr(float(new.integer) ** power)
        return _update(tr("Set it to {value}", value=value), attrs={**node.attrs, "value": value})
    if stale and old.integer != 0 and all(is_whole(value / old) for value in stale):

        def scale(value: Expr) -> Expr:
            return value / old * size_of(leftover.axis) if value in stale else value

        def act(draft: Draft, node_id: int) -> None:
            draft.nodes[node_id] = map_exprs(replace(draft[node_id], leftover=None), scale)

        return node_fix(tr("Scale it with the axis"), act)
    return _update(tr("Keep it as it is"))


def _update(title: str, **fields: object) -> Fix:
    return node_fix(title, lambda draft, node_id: draft.update(node_id, leftover=None, **fields))
