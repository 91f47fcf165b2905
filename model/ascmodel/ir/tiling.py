"""Splitting, merging and reordering the axes of a view as the toolchain does, and taking that back."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ascmodel.ir.header import AxisKind, Header
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO, Expr, product

OUTER_KINDS = (AxisKind.BLOCK_OUT, AxisKind.TILE_OUT)


class Regrouping(NamedTuple):
    """A split, of one axis into an outer and an inner, or a merge, of several axes into one."""

    sources: tuple[int, ...]
    results: tuple[int, ...]

    @property
    def is_split(self) -> bool:
        return len(self.results) == 2


class _Dim(NamedTuple):
    axis: int
    repeat: Expr
    stride: Expr


def regroupings(header: Header) -> list[Regrouping]:
    """All that the axis table records, in the order in which they were made. A split's halves are neighbours."""
    found = []
    for axis in header.axes:
        if not all(parent in header.by_id and parent < axis.id for parent in axis.parents):
            continue
        inner = header.by_id.get(axis.id + 1)
        if len(axis.parents) > 1:
            found.append(Regrouping(axis.parents, (axis.id,)))
        elif axis.parents and axis.kind in OUTER_KINDS and inner and inner.parents == axis.parents:
            found.append(Regrouping(axis.parents, (axis.id, inner.id)))
    return found


def regrouped(axes: Sequence[int], old: Sequence[int], new: Sequence[int]) -> tuple[int, ...]:
    """A list of loops with `new` where the first of `old` was, if it has all of `old`."""
    if not set(old) <= set(axes):
        return tuple(axes)
    first = min(map(axes.index, old))
    return (*axes[:first], *new, *(axis for axis in axes[first:] if axis not in old))


class Tiling:
    """A node's loops say which splits and merges apply to it: those that lead to them."""

    def __init__(self, header: Header) -> None:
        self._header, self._all = header, regroupings(header)
        self._loop_merges = header.schedule.loop_merges if header.schedule else ()
        self._orders_views = bool(header.schedule and header.schedule.orders_views)

    def leading_to(self, loops: Iterable[int]) -> list[Regrouping]:
        wanted, found = set(loops), []
        for step in reversed(self._all):
            if not wanted.isdisjoint(step.results):
                wanted.update(step.sources)
                found.append(step)
        return found[::-1]

    def view(self, plain: View, loops: tuple[int, ...]) -> View:
        if not plain.is_parallel:
            return plain
        dims = _dims(plain)
        for step in self.leading_to(loops):
            if step.is_split:
                dims = [half for dim in dims for half in self._split(dim, step)]
            elif step.results[0] not in self._loop_merges:
                dims = _merged(dims, step)
        return _view(plain.dtype, _in_order(dims, loops) if self._orders_views else dims)

    def plain(self, tiled: View, loops: tuple[int, ...]) -> View:
        """The view of which `view` gives `tiled`, if there is one. What cannot be taken back stays."""
        if not tiled.is_parallel:
            return tiled
        dims = _dims(tiled)
        for step in reversed(self.leading_to(loops)):
            dims = self._joined(dims, step) if step.is_split else self._parted(dims, step)
        return _view(tiled.dtype, _in_order(dims, self._header.loops) if self._orders_views else dims)

    def _split(self, dim: _Dim, step: Regrouping) -> list[_Dim]:
        if dim.axis != step.sources[0]:
            return [dim]
        outer, inner = step.results
        if dim.repeat is ONE:
            return [_Dim(outer, ONE, ZERO), _Dim(inner, ONE, dim.stride)]
        size = self._header.size(inner)
        return [_Dim(outer, dim.repeat / size, dim.stride * size), _Dim(inner, size, dim.stride)]

    def _joined(self, dims: list[_Dim], step: Regrouping) -> list[_Dim]:
        halves = [dim for axis in step.results for dim in dims if dim.axis == axis]
        if len(halves) != 2:
            return dims
        outer, inner = halves
        whole = _Dim(step.sources[0], outer.repeat * inner.repeat, inner.stride)
        if self._split(whole, step) != halves:
            return dims
        return [whole if dim is inner else dim for dim in dims if dim is not outer]

    def _parted(self, dims: list[_Dim], step: Regrouping) -> list[_Dim]:
        at = next((at for at, dim in enumerate(dims) if dim.axis == step.results[0]), None)
        if at is None:
            return dims
        merged = dims[at]
        repeats = [ONE if merged.repeat is ONE else self._plain_repeat(axis) for axis in step.sources]
        if (rest := product(repeats[1:])) is not ZERO:
            repeats[0] = merged.repeat / rest
        parts = [
            _Dim(axis, repeats[position], merged.stride * product(repeats[position + 1 :]))
            for position, axis in enumerate(step.sources)
        ]
        return [*dims[:at], *parts, *dims[at + 1 :]]

    def _plain_repeat(self, axis: int) -> Expr:
        """The repeat of a whole tensor. On an outer half that is an exact quotient, where the size is rounded up."""
        step = next((step for step in self._all if step.results[0] == axis), None)
        if step is None:
            return self._header.size(axis)
        whole = product(map(self._plain_repeat, step.sources))
        return whole / self._header.size(step.results[1]) if step.is_split else whole


def _dims(view: View) -> list[_Dim]:
    return list(map(_Dim, view.axes, view.repeats, view.strides))


def _view(dtype: int, dims: list[_Dim]) -> View:
    return View(dtype, *(tuple(column) for column in zip(*dims, strict=True)))


def _merged(dims: list[_Dim], step: Regrouping) -> list[_Dim]:
    parts = [dim for dim in dims if dim.axis in step.sources]
    # The toolchain would also merge them in another order, and so pair the wrong elements.
    in_order = tuple(part.axis for part in parts) == step.sources
    if not in_order or any(a.stride is not b.repeat * b.stride for a, b in pairwise(parts)):
        return dims
    merged = _Dim(step.results[0], product(part.repeat for part in parts), parts[-1].stride)
    return [merged if dim is parts[-1] else dim for dim in dims if dim is parts[-1] or dim not in parts]


def _in_order(dims: list[_Dim], loops: tuple[int, ...]) -> list[_Dim]:
    """Only a view that lies on the loops is reordered."""
    return sorted(dims, key=lambda dim: loops.index(dim.axis)) if all(dim.axis in loops for dim in dims) else dims
