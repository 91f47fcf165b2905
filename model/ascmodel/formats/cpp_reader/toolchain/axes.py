"""Splitting, merging and reordering the axes of one node, as `AscGraph::Apply...` does. False is its failure."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from ascmodel.evaluator.sizes import as_size
from ascmodel.evaluator.values import expect
from ascmodel.formats.cpp_reader.toolchain.ops import CppOp
from ascmodel.formats.cpp_reader.values import INTS, SIZES, CppStruct, Vector
from ascmodel.symbols import ONE, ZERO, Expr, multiplied_out

AxisStep: TypeAlias = tuple[int, Expr, Expr]
"""An axis, its repeat and its stride."""


def ids(value: object) -> list[int]:
    return [expect(axis, int, "AxisId") for axis in expect(value, list, "vector")]


def _loops(op: CppOp) -> list[int]:
    return ids(op.attr["sched"]["axis"])


def _set_loops(op: CppOp, loops: Sequence[int]) -> bool:
    op.attr["sched"]["axis"] = Vector(loops, INTS)
    return True


def _steps(tensor: CppStruct) -> list[AxisStep] | None:
    axes = ids(tensor["axis"])
    repeats, strides = (expect(tensor[key], list, "vector") for key in ("repeats", "strides"))
    if len(axes) == len(repeats) == len(strides):
        return list(zip(axes, map(as_size, repeats), map(as_size, strides), strict=True))
    return None


def _set_steps(tensor: CppStruct, steps: Sequence[AxisStep]) -> None:
    for column, (name, kind) in enumerate((("axis", INTS), ("repeats", SIZES), ("strides", SIZES))):
        tensor[name] = Vector((step[column] for step in steps), kind)


def split(op: CppOp, original: int, outer: int, inner: int, size: Expr) -> bool:
    def halves(axis: int, repeat: Expr, stride: Expr) -> list[AxisStep]:
        if axis != original:
            return [(axis, repeat, stride)]
        if repeat is ONE:
            return [(outer, ONE, ZERO), (inner, ONE, stride)]
        return [(outer, repeat / size, stride * size), (inner, size, stride)]

    _set_loops(op, [new for axis in _loops(op) for new in ((outer, inner) if axis == original else (axis,))])
    for tensor in op.tensors:
        if not (steps := _steps(tensor)):
            return False
        _set_steps(tensor, [half for step in steps for half in halves(*step)])
    return True


def merge_loops(op: CppOp, merged: int, originals: list[int]) -> bool:
    loops = _loops(op)
    present = [axis for axis in loops if axis in originals]
    if len(set(originals)) < len(originals) or (present and set(present) != set(originals)):
        return False
    first = loops.index(present[0]) if present else 0
    others = [axis for axis in loops if axis not in originals]
    # An axis that the loops repeat gives the merged one again.
    count = sum(set(present[:end]) == set(originals) for end in range(1, len(present) + 1))
    return _set_loops(op, [*others[:first], *[merged] * count, *others[first:]])


def merge_tensors(op: CppOp, merged: int, originals: list[int]) -> bool:
    """A tensor is left alone unless it has all the axes, and walks them as one."""
    for tensor in op.tensors:
        steps = _steps(tensor) or []
        parts = [step for step in steps if step[0] in originals]
        is_even = all(multiplied_out(a[2]) is multiplied_out(b[1] * b[2]) for a, b in pairwise(parts))
        if parts and is_even and {step[0] for step in parts} == set(originals):
            result, missing, size = [], set(originals), ONE
            for axis, repeat, stride in steps:
                if axis not in originals:
                    result.append((axis, repeat, stride))
                    continue
                missing, size = missing - {axis}, size * repeat
                result += [] if missing else [(merged, size, stride)]
            _set_steps(tensor, result)
    return True


def reorder_loops(op: CppOp, order: list[int]) -> bool:
    return set(order) <= set(_loops(op)) and _set_loops(op, order)


def reorder_tensors(op: CppOp, order: list[int]) -> bool:
    if not set(order) <= set(_loops(op)):
        return False
    for tensor in op.tensors:
        steps = {step[0]: step for step in reversed(expect(_steps(tensor), list, "view"))}
        _set_steps(tensor, [steps[axis] for axis in order if axis in steps])
    return True


def replace_axis(op: CppOp, old: int, new: int) -> bool:
    holders = [op.attr["sched"], *op.tensors]
    is_found = any(old in ids(holder["axis"]) for holder in holders)
    for holder in holders:
        holder["axis"] = Vector((new if axis == old else axis for axis in holder["axis"]), INTS)
    return is_found
