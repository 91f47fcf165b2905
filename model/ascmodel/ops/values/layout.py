"""Views at concrete sizes, and the arrays and buffers that they describe."""

from collections.abc import Mapping
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ir.dtypes import dtype_name
from ascmodel.ir.view import View
from ascmodel.ops.reporting import NOT_RUNNABLE, NoValue, listed, mismatch
from ascmodel.ops.values.arrays import DTYPES, Array, DType, compact, numpy_dtype
from ascmodel.symbols import ZERO, Expr

MAX_RANK = 32


class Layout(NamedTuple):
    """A view at concrete sizes."""

    dtype: DType
    axes: tuple[int, ...]
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int = 0

    @classmethod
    def of(cls, view: View, sizes: Mapping[str, int], offset: Expr = ZERO) -> "Layout":
        if view.dtype not in DTYPES:
            raise NoValue(NOT_RUNNABLE, tr("Values of dtype {dtype} cannot be computed.", dtype=dtype_name(view.dtype)))
        if len(view.repeats) > MAX_RANK:
            raise NoValue(NOT_RUNNABLE, tr("It has more than {most} axes.", most=MAX_RANK))
        if not view.is_parallel:
            return cls(numpy_dtype(view.dtype), (), (), ())
        shape, strides = (tuple(whole(size, sizes) for size in part) for part in (view.repeats, view.strides))
        if min(shape, default=0) < 0:
            raise NoValue("run-size", tr("At these sizes its repeats are {repeats}.", repeats=listed(shape)))
        return cls(numpy_dtype(view.dtype), view.axes, shape, strides, whole(offset, sizes))

    @property
    def size(self) -> int:
        return prod(self.shape)

    def corner(self, sign: int) -> tuple[int, ...]:
        """The position with the highest address, or for -1 the lowest."""
        return tuple(n - 1 if stride * sign > 0 else 0 for n, stride in zip(self.shape, self.strides, strict=True))

    def address(self, position: tuple[int, ...]) -> int:
        return self.offset + sum(index * stride for index, stride in zip(position, self.strides, strict=True))

    @property
    def end(self) -> int:
        """How many elements a buffer needs for it."""
        return max(self.address(self.corner(1)) + 1, 0) if self.size else 0

    @property
    def is_contiguous(self) -> bool:
        return all(n == 1 or self.strides[dim] == prod(self.shape[dim + 1 :]) for dim, n in enumerate(self.shape))

    def window(self, flat: Array) -> Array:
        """The elements of `flat` that it addresses. The bounds must have been checked."""
        strides = [stride * flat.itemsize if n > 1 else 0 for n, stride in zip(self.shape, self.strides, strict=True)]
        return np.ndarray(
            self.shape, flat.dtype, flat.view(np.uint8), self.offset * flat.itemsize * bool(self.size), strides
        )


def whole(size: Expr, sizes: Mapping[str, int]) -> int:
    value = size.evaluate(sizes)
    if value is None or value.denominator != 1:
        shown = tr("undefined") if value is None else value
        raise NoValue("run-size", tr("At these sizes {size} is {value}, not a whole number.", size=size, value=shown))
    return int(value)


class Value(NamedTuple):
    array: Array
    axes: tuple[int, ...]

    def onto(self, layout: Layout) -> Array:
        """Arranged so that it broadcasts to the layout: by axis where they share them, else by position."""
        array, shape = self.array, layout.shape
        if self.axes != layout.axes:
            moving = [axis for axis, n in zip(self.axes, array.shape, strict=True) if n != 1]
            if sorted(moving) == sorted(axis for axis in layout.axes if axis in moving):
                ordered = array.squeeze().transpose([moving.index(axis) for axis in layout.axes if axis in moving])
                array = ordered[(*(slice(None) if axis in moving else None for axis in layout.axes), ...)]
            elif array.ndim != len(shape) and array.squeeze().shape == tuple(n for n in shape if n != 1):
                array = array.reshape(shape)
        # A reduction may keep its repeat and mark the axis by stride 0 alone.
        small = compact(array)
        if array.ndim != len(shape) or any(
            given not in (1, wanted) and (wanted, least) != (1, 1)
            for given, least, wanted in zip(array.shape, small.shape, shape, strict=True)
        ):
            raise mismatch(self.array.shape, shape)
        return small


class Memory:
    """A flat buffer. No access leaves it."""

    def __init__(self, name: str, dtype: DType, length: int, *, is_rewritten: bool) -> None:
        self.name, self.dtype, self.length, self.is_rewritten = name, dtype, length, is_rewritten

    @cached_property
    def flat(self) -> Array:
        """Made on first use, since most buffers are filled whole and never need zeros."""
        return np.zeros(self.length, self.dtype)

    @cached_property
    def written(self) -> Array | None:
        """Which elements hold a value. None if all do."""
        return np.zeros(self.length, np.bool_)

    def fill(self, array: Array) -> None:
        self.flat, self.written = array.reshape(-1), None

    def read(self, layout: Layout) -> Array:
        self._check(layout)
        array = layout.window(self.flat.view(layout.dtype))
        return array.copy() if self.is_rewritten else array

    def write(self, layout: Layout, array: Array) -> None:
        self._check(layout)
        if layout.is_contiguous and layout.size == self.length and not self.is_rewritten:
            self.fill(np.ascontiguousarray(np.broadcast_to(array, layout.shape), layout.dtype))
            return
        layout.window(self.flat.view(layout.dtype))[...] = array
        if self.written is not None:
            layout.window(self.written)[...] = True

    def _check(self, layout: Layout) -> None:
        if layout.dtype.itemsize != self.dtype.itemsize:
            message = tr(
                "It is {dtype}, but {buffer} holds {held}.", dtype=layout.dtype, buffer=self.name, held=self.dtype
            )
            raise NoValue("run-dtype", message)
        for position in (layout.corner(-1), layout.corner(1)) if layout.size else ():
            if not 0 <= layout.address(position) < self.length:
                message = tr(
                    "Its element {position} lies at index {index} of {buffer}, which has {length} elements.",
                    position=listed(position),
                    index=layout.address(position),
                    buffer=self.name,
                    length=self.length,
                )
                raise NoValue("out-of-bounds", message)


class Region(NamedTuple):
    """What a Data, Store, Output or Workspace passes on."""

    memory: Memory
    layout: Layout
