"""From an `Access` to a view, and back."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from msgspec.structs import replace

from ascmodel.ir.header import AxisKind, Header, size_of
from ascmodel.ir.node import Access
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO, Expr, at_most, contiguous_strides, is_one, is_whole, product, total

_TYPICAL_SIZE = 96


def walk(header: Header, access: Access, base: View) -> View:
    """The view that `access` describes. `base` gives the dtype and whatever axes and extents it leaves open."""
    axes = base.axes if access.axes is None else access.axes
    known = base.extents | {axis: header.resolve(extent) for axis, extent in access.extents}
    repeats = tuple(known.get(axis) or header.size(axis) for axis in axes)
    if not (access.order or access.parent or access.strides):
        return View.contiguous(base.dtype, axes, repeats)
    given = {axis: header.resolve(stride) for axis, stride in access.strides}
    spans = dict(zip(axes, repeats, strict=True)) | {axis: header.resolve(span) for axis, span in access.parent}
    order = reordered(axes, access.order)
    shape = tuple(ONE if given.get(axis) is ZERO else spans[axis] for axis in order)
    steps = dict(zip(order, contiguous_strides(shape), strict=True))
    strides = (
        given.get(axis, ZERO if is_one(repeat) else steps[axis]) for axis, repeat in zip(axes, repeats, strict=True)
    )
    return View(base.dtype, axes, repeats, tuple(strides))


def lift_access(header: Header, stated: View, base: View) -> Access:
    """The plainest access that gives `stated`, in terms of axis sizes wherever they explain it."""
    access = Access(axes=None if stated.axes == base.axes and (base.axes or not header.loops) else stated.axes)
    usual = walk(header, access, base).extents
    extents = {axis: generalise(header, r, axis) for axis, r in stated.extents.items() if r is not usual[axis]}
    access = replace(access, extents=tuple(extents.items()))
    if not stated.is_parallel or walk(header, access, base).strides == stated.strides:
        return access
    access = _lift_layout(header, stated, access)
    steps = _step_formulas(stated, access)
    strides = {
        axis: _first_match(header, stride, (steps[axis], -steps[axis]))
        for axis, stride, derived in zip(stated.axes, stated.strides, walk(header, access, base).strides, strict=True)
        if stride is not derived or axis in dict(access.strides)
    }
    return replace(access, strides=tuple(strides.items()))


def lift_offset(header: Header, offset: Expr, access: Access | None) -> Expr:
    """A flip starts at its far end, so its offset follows the extents."""
    if access is None:
        return generalise(header, offset)
    extents = dict(access.extents)
    backwards = ((axis, stride) for axis, stride in access.strides if _magnitude(header.resolve(stride)) < 0)
    far_end = total((extents.get(axis, size_of(axis)) - ONE) * -stride for axis, stride in backwards)
    return _first_match(header, offset, (far_end,))


def generalise(header: Header, value: Expr, axis: int | None = None) -> Expr:
    """`value` in terms of axis sizes: its own axis's, or those of axes that alone have one of its symbols as size."""
    if axis in header.by_id and axis is not None and value is header.size(axis):
        return size_of(axis)
    if not value.symbols:
        return value
    owners: dict[Expr, list[int]] = {}
    for candidate in header.axes:
        if candidate.kind == AxisKind.ORIGINAL:
            owners.setdefault(candidate.size, []).append(candidate.id)
    if len(owners.get(value, ())) == 1:
        return size_of(owners[value][0])
    by_name = {size.text: size_of(ids[0]) for size, ids in owners.items() if len(ids) == 1}
    formula = value.substitute({name: by_name[name] for name in value.symbols & by_name.keys()})
    return formula if header.resolve(formula) is value else value


def reordered(axes: tuple[int, ...], wanted: tuple[int, ...]) -> tuple[int, ...]:
    """The axes in the wanted order. Those that it does not name come last."""
    return tuple(dict.fromkeys((*(axis for axis in wanted if axis in axes), *axes)))


def _lift_layout(header: Header, stated: View, access: Access) -> Access:
    """Find the order in memory and the parent shape of which `stated` is a slice."""
    repeats, strides = stated.extents, dict(zip(stated.axes, stated.strides, strict=True))
    moving = [axis for axis in strides if strides[axis] is not ZERO and not is_one(repeats[axis])]
    outermost_first = sorted(moving, key=lambda axis: -abs(_magnitude(strides[axis])))
    slots = iter(outermost_first)
    order = tuple(next(slots) if axis in moving else axis for axis in strides)
    parent: dict[int, Expr] = {}
    step = ONE
    for inner, outer in zip(outermost_first[:0:-1], outermost_first[-2::-1], strict=True):
        span = repeats[inner]
        if step.valid and strides[outer].valid and step is not ZERO:
            wanted = (strides[outer] if _magnitude(strides[outer]) >= 0 else -strides[outer]) / step
            if wanted is not span and is_whole(wanted) and at_most(span, wanted) is not False:
                span = wanted
                parent[inner] = generalise(header, span, inner)
        step = step * span
    still = tuple((axis, ZERO) for axis in strides if strides[axis] is ZERO and not is_one(repeats[axis]))
    return replace(access, order=() if order == stated.axes else order, parent=tuple(parent.items()), strides=still)


def _step_formulas(stated: View, access: Access) -> Mapping[int, Expr]:
    """Each axis's contiguous stride, unresolved, and not zeroed where the repeat is 1."""
    spans = dict(access.extents) | dict(access.parent) | {axis: ONE for axis, _ in access.strides}
    order = reordered(stated.axes, access.order)
    return {
        axis: product(spans.get(inner, size_of(inner)) for inner in order[position + 1 :])
        for position, axis in enumerate(order)
    }


def _first_match(header: Header, value: Expr, formulas: Iterable[Expr]) -> Expr:
    return next((formula for formula in formulas if header.resolve(formula) is value), generalise(header, value))


def _magnitude(value: Expr) -> Fraction:
    return value.evaluate(dict.fromkeys(value.symbols, _TYPICAL_SIZE)) or Fraction(0)
