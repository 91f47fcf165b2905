"""Which axes are the same, found by laying two walks over one buffer side by side.

A walk cuts its buffer at each stride and at the end of each axis. Between two cuts that both walks make, their axes
cover the same elements: a flat axis of 80 in one graph is 5 x 16 in the other.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import combinations, pairwise
from math import prod
from typing import NamedTuple, TypeVar

from ascmodel.analysis.kernel.kernel import Kernel, NodeRef, SharedBuffer
from ascmodel.ir.header import size_of
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO, Expr
from ascmodel.traversal import reachable

MAX_WALKS = 64
"""Of the different walks over one buffer, so many are compared."""

T = TypeVar("T", bound=Hashable)


class AxisRef(NamedTuple):
    graph: int
    axis: int


class Dim(NamedTuple):
    """An axis along which a walk moves."""

    ref: AxisRef
    extent: Expr
    stride: Expr
    """Both in stand-ins."""
    low: int
    high: int
    """Its stride, and its stride times its extent, as numbers."""
    is_inward: bool

    @property
    def graph(self) -> int:
        return self.ref.graph

    @property
    def axis(self) -> int:
        return self.ref.axis

    @property
    def length(self) -> int:
        return self.high // self.low


_Step = tuple[int, Expr, Expr, int, int]
"""A `Dim` in any graph that has the same sizes."""


class Link(NamedTuple):
    """Axes of two walks that cover the same stretch of a buffer, innermost first."""

    left: tuple[Dim, ...]
    right: tuple[Dim, ...]

    @property
    def counts(self) -> tuple[int, int]:
        return prod([dim.length for dim in self.left]), prod([dim.length for dim in self.right])

    @property
    def is_same_axis(self) -> bool:
        """Each side is one whole axis, and they are equally long."""
        if len(self.left) != 1 or len(self.right) != 1:
            return False
        (left,), (right,) = self
        return left.length == right.length and left.extent is size_of(left.axis) and right.extent is size_of(right.axis)

    @property
    def is_proportional(self) -> bool:
        """One side is the other, or a whole share of it."""
        left, right = self.counts
        return not (left % right and right % left)


class Links:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self._dims: dict[NodeRef, tuple[Dim, ...]] = {}
        self._steps: dict[Hashable, list[_Step]] = {}
        self._walks: dict[SharedBuffer, list[tuple[Dim, ...]]] = {}
        self._symbols: dict[str, int] = {}

    @cached_property
    def links(self) -> list[Link]:
        over_buffers = (link for buffer in self.kernel.buffers for link in self._links_over(buffer))
        return list(dict.fromkeys((*over_buffers, *self._namesakes())))

    def twins(self, axis: AxisRef) -> list[AxisRef]:
        """The axis, and all that are the very same."""
        return self._twins.get(axis, [axis])

    def related(self, axis: AxisRef) -> list[AxisRef]:
        """The axis, and all that cover some of the same memory."""
        return self._related.get(axis, [axis])

    def joined(self, graph: int) -> list[int]:
        """The graph, and all that it shares buffers with, directly or not."""
        return self._joined.get(graph, [graph])

    @cached_property
    def _twins(self) -> dict[AxisRef, list[AxisRef]]:
        return _groups([link.left[0].ref, link.right[0].ref] for link in self.links if link.is_same_axis)

    @cached_property
    def _related(self) -> dict[AxisRef, list[AxisRef]]:
        return _groups([dim.ref for dim in (*link.left, *link.right)] for link in self.links)

    @cached_property
    def _joined(self) -> dict[int, list[int]]:
        return _groups([ref.graph for ref in (*each.stores, *each.readers)] for each in self.kernel.buffers)

    def is_injective(self, ref: NodeRef) -> bool:
        """It surely visits no element twice."""
        return all(inner.high <= outer.low for inner, outer in pairwise(self.dims(ref)))

    def dims(self, ref: NodeRef) -> tuple[Dim, ...]:
        """Innermost first. A Gather walks its Data's view."""
        if ref not in self._dims:
            kernel, header = self.kernel, self.kernel.header(ref.graph)
            view = kernel.general_view((kernel.family(ref).index_port is not None and kernel.source(ref)) or ref)
            if (key := (header.sizes, view)) not in self._steps:
                self._steps[key] = sorted(self._moving(ref.graph, view), key=lambda step: step[3:])
            dims = [Dim(AxisRef(ref.graph, step[0]), *step[1:], step[0] in header.inward) for step in self._steps[key]]
            self._dims[ref] = tuple(dims)
        return self._dims[ref]

    def walks(self, buffer: SharedBuffer) -> list[tuple[Dim, ...]]:
        """A Data's view counts where it has axes of its own. On the loops it is often only the toolchain's habit."""
        if buffer not in self._walks:
            kernel = self.kernel
            inputs = [ref for ref in buffer.holders if ref.graph in kernel.bodies and kernel.family(ref).is_input]
            stated = [
                ref for ref in inputs if not set(kernel.header(ref.graph).loops).issuperset(kernel.view(ref).axes)
            ]
            self._walks[buffer] = list(dict.fromkeys(map(self.dims, (*buffer.stores, *buffer.readers, *stated))))
        return self._walks[buffer]

    def number(self, graph: int, formula: Expr) -> int:
        """Each symbol counts as a large number of its own, so that only equal expressions come out equal."""
        value = self.kernel.header(graph).resolve(formula)
        if value.integer is not None:
            return value.integer
        for name in sorted(value.symbols.difference(self._symbols)):
            self._symbols[name] = 5040 * (10_007 + 30 * len(self._symbols))
        return int(value.evaluate(self._symbols) or 0)

    def _moving(self, graph: int, view: View) -> Iterator[_Step]:
        for axis, extent, stride in zip(view.axes, view.repeats, view.strides, strict=False):
            if extent is not ONE and stride is not ZERO:
                low, count = abs(self.number(graph, stride)), self.number(graph, extent)
                if low and count > 0:
                    yield axis, extent, stride, low, low * count

    def _namesakes(self) -> Iterator[Link]:
        """An axis that no walk uses, as when a graph was cut in two, is the one of the same name and size."""
        kernel = self.kernel
        walked = {dim.ref for buffer in kernel.buffers for dims in self.walks(buffer) for dim in dims}
        axes = [(graph, axis) for graph in kernel.bodies for axis in kernel.header(graph).axes]
        idle = [(graph, axis) for graph, axis in axes if (graph, axis.id) not in walked]
        used = ((AxisRef(graph, axis.id), axis) for graph, axis in reversed(axes if idle else []))
        firsts = {(axis.name, axis.size): ref for ref, axis in used if ref in walked}
        for graph, axis in idle:
            if (first := firsts.get((axis.name, axis.size))) and first.graph != graph:
                length = max(self.number(graph, axis.size), 1)
                pair = first, AxisRef(graph, axis.id)
                yield Link(*((Dim(ref, size_of(ref.axis), ONE, 1, length, False),) for ref in pair))

    def _links_over(self, buffer: SharedBuffer) -> Iterator[Link]:
        firsts: dict[tuple[tuple[int, int], ...], tuple[Dim, ...]] = {}
        for walk in self.walks(buffer):
            if (first := firsts.setdefault(tuple((dim.low, dim.high) for dim in walk), walk)) is not walk:
                yield from (Link((ours,), (theirs,)) for ours, theirs in zip(first, walk, strict=True))
        for left, right in combinations(list(firsts.values())[:MAX_WALKS], 2):
            yield from side_by_side(left, right)


def side_by_side(left: tuple[Dim, ...], right: tuple[Dim, ...]) -> Iterator[Link]:
    ends = _ends(left), _ends(right)
    ours, theirs = {1, *[dim.low for dim in left], *ends[0]}, {1, *[dim.low for dim in right], *ends[1]}
    cuts, end = sorted(ours & theirs), max(ours | theirs)
    # An axis of size 1 covers nothing. It pairs with another in its place, or else joins a stretch beside it.
    units = {dim.low for dim in left if dim.low == dim.high} & {dim.low for dim in right if dim.low == dim.high}
    stretches: defaultdict[tuple[int, bool], tuple[list[Dim], list[Dim]]] = defaultdict(lambda: ([], []))
    for side, walk in enumerate((left, right)):
        for dim, high in zip(walk, ends[side], strict=True):
            is_unit = dim.low == dim.high
            is_paired = is_unit and dim.low in units
            is_outward = is_unit and not is_paired and (dim.low == 1 or (dim.low < end and not dim.is_inward))
            stretches[bisect_left(cuts, high + is_outward), is_paired][side].append(dim)
    return (Link(tuple(first), tuple(second)) for first, second in stretches.values() if first and second)


def _ends(walk: tuple[Dim, ...]) -> list[int]:
    """The last step of a row may point past its end, as for every second of 7 elements."""
    ends = [
        outer.low if dim.low < outer.low < dim.high < outer.low + dim.low else dim.high for dim, outer in pairwise(walk)
    ]
    return ends + [dim.high for dim in walk[-1:]]


def _groups(sets: Iterable[list[T]]) -> dict[T, list[T]]:
    """For each item, all that it is connected to. Opening a file needs this, so it does without networkx."""
    neighbours = defaultdict(list)
    for first, second in (pair for each in sets for pair in pairwise(each)):
        neighbours[first].append(second)
        neighbours[second].append(first)
    groups: dict[T, list[T]] = {}
    for item in neighbours:
        if item not in groups:
            members = reachable([item], neighbours.__getitem__)
            groups.update(dict.fromkeys(members, members))
    return groups


def is_dense(walk: tuple[Dim, ...]) -> bool:
    """It leaves no gaps."""
    return all(dim.low == end for dim, end in zip(walk, (1, *(dim.high for dim in walk)), strict=False))
