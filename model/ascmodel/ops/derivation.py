"""One node's views: what its family derives, overlaid with its pins."""

from collections.abc import Sequence

from ascmodel.ir.header import Header
from ascmodel.ir.view import NO_PIN, Pin, View
from ascmodel.ops.family import NodeContext
from ascmodel.symbols import Expr, contiguous_strides


def derive(context: NodeContext) -> list[View]:
    """The views before pins. A file may state more outputs than the op has; these copy the last."""
    views = context.family.derive(context)
    return views + views[-1:] * (len(context.node.pins) - len(views))


def apply_pins(context: NodeContext, derived: Sequence[View]) -> tuple[View, ...]:
    if not context.node.pins:
        return tuple(derived)
    return tuple(overlay(context.header, view, context.node.pin(port)) for port, view in enumerate(derived))


def overlay(header: Header, view: View, pin: Pin) -> View:
    if pin == NO_PIN:
        return view
    repeats = _merged(header, view.repeats, pin.repeats)
    strides = view.strides if repeats == view.repeats else contiguous_strides(repeats)
    return View(
        view.dtype if pin.dtype is None else pin.dtype,
        view.axes if pin.axes is None else pin.axes,
        repeats,
        _merged(header, strides, pin.strides),
    )


def _merged(header: Header, derived: tuple[Expr, ...], pinned: tuple[Expr | None, ...] | None) -> tuple[Expr, ...]:
    """A full list replaces the derived one, whatever its length; a partial one replaces its entries."""
    if pinned is None:
        return derived
    given = {position: header.resolve(value) for position, value in enumerate(pinned) if value}
    if len(given) == len(pinned):
        return tuple(given.values())
    return tuple(given.get(position, value) for position, value in enumerate(derived))
