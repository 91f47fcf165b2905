"""A tile in UB: the axes that it holds, and its padded strides. Nodes keep these among their kept fields."""

from collections.abc import Mapping, Sequence
from typing import cast

from ascmodel.ir.dtypes import dtype_bits
from ascmodel.ir.header import AxisKind, Header
from ascmodel.ir.node import AttrValue
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO, Expr, ceiling, product

BLOCK_BYTES = 32
LOOP_AXIS = "sched.loop_axis"
AXES, STRIDES, ALIGN = "vectorized_axis", "vectorized_strides", "vectorized_align"
"""Fields of an output. `ALIGN` is ours, and stands for `STRIDES`: the bytes to which each stride is rounded up, or 0
for a stride of 0."""

Kept = Mapping[str, AttrValue]


def field_of(port: int, name: str) -> str:
    return f"outputs.{port}.{name}"


def numbers(kept: Kept, path: str) -> tuple[int, ...]:
    value = kept.get(path)
    return cast("tuple[int, ...]", value) if isinstance(value, tuple) and all(type(v) is int for v in value) else ()


def number(kept: Kept, path: str, default: int = -1) -> int:
    value = kept.get(path)
    return value if isinstance(value, int) else default


def element_bytes(dtype: int) -> int:
    return max(dtype_bits(dtype) // 8, 1)


def rounded_up(size: Expr, step: int) -> Expr:
    return ceiling(size / step) * step if step > 1 else size


def usual_align(view: View, axes: Sequence[int]) -> tuple[int, ...]:
    """Each row starts on a block."""
    extents, still = view.extents, view.still_axes
    moving = [axis for axis in axes if axis not in still and extents.get(axis) is not ONE]
    return tuple(
        BLOCK_BYTES if [axis] == moving[-2:-1] else int(axis not in still or extents[axis] is ONE) for axis in axes
    )


def padded_strides(view: View, axes: Sequence[int], align: Sequence[int]) -> tuple[Expr, ...]:
    strides, step = [], ONE
    for axis, unit in reversed(list(zip(axes, align, strict=False))):
        repeat = view.extents.get(axis, ONE)
        if repeat is ONE or not unit:
            strides.append(ZERO)
        else:
            strides.append(rounded_up(step, unit // element_bytes(view.dtype)))
            step = strides[-1] * repeat
    return tuple(reversed(strides))


def lift_align(view: View, axes: Sequence[int], strides: Sequence[Expr], *, is_padded: bool) -> tuple[int, ...] | None:
    """The alignments that give these strides. A size that needs no padding does not show it: `is_padded` decides."""
    align: list[int] = []
    usual = usual_align(view, axes) if is_padded else (1,) * len(axes)
    for at in reversed(range(len(axes)) if len(axes) == len(strides) else ()):
        units = (usual[at], 1, 0, BLOCK_BYTES, 2 * BLOCK_BYTES, 16 * element_bytes(view.dtype))
        fitting = (unit for unit in units if padded_strides(view, axes[at:], [unit, *align])[0] is strides[at])
        if (unit := next(fitting, None)) is None:
            return None
        align.insert(0, unit)
    return tuple(align) or None


def tile_repeats(header: Header, view: View, kept: Kept) -> Expr:
    """How often the loops come back to the same tile of a view, as they do to a weight's."""
    still = set(view.still_axes).difference(numbers(kept, field_of(0, AXES))) & header.by_id.keys()
    for axis in (header.by_id[each] for each in sorted(still)):
        if axis.kind == AxisKind.BLOCK_OUT and axis.partner in still:  # the last core may take fewer steps
            still = still - {axis.id, axis.partner} | set(axis.parents)
    return product(map(header.size, sorted(still)))


def tile_elements(view: View, kept: Kept, port: int) -> Expr | None:
    """The room that a tile takes: its first moving axis times that one's stride. None if the node states no tile."""
    axes, strides = numbers(kept, field_of(port, AXES)), kept.get(field_of(port, STRIDES))
    if not axes:
        return None
    if not isinstance(strides, tuple):
        strides = padded_strides(view, axes, [min(unit, 1) for unit in usual_align(view, axes)])
    moving = (pair for pair in zip(axes, strides, strict=False) if isinstance(pair[1], Expr) and pair[1] is not ZERO)
    return next((view.extents.get(axis, ONE) * cast(Expr, stride) for axis, stride in moving), ONE)
