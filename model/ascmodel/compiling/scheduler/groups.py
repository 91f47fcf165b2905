"""A group: one connected part of a lowered graph, which the scheduler tiles as a whole."""

from collections.abc import Iterator
from functools import cached_property

from ascmodel.compiling.flow import CONCAT, REDUCE, SOFTMAX, SPLIT, TRANSPOSE, Flow
from ascmodel.compiling.scheduler.order import run_times
from ascmodel.compiling.scheduler.passes import reduced_dims
from ascmodel.symbols import ONE, Expr


class TiledGroup:
    def __init__(self, flow: Flow, whole: Flow, *, has_whole_rows: bool = False) -> None:
        """`whole` is the graph that the group was made from."""
        self.flow, self._whole = flow, whole
        self.has_whole_rows = has_whole_rows
        """The reduced axes stay whole in UB. Otherwise they are cut into tiles."""
        self.loops = flow.computing[-1].loops

    @cached_property
    def reduced(self) -> dict[int, frozenset[int]]:
        """The loops that each reduction covers. The scheduler takes them by position, whatever axes a view names."""
        flow = self.flow
        covered = {key: frozenset(flow[key].loops[dim] for dim in reduced_dims(flow, key)) for key in flow.of(REDUCE)}
        return covered | {key: frozenset(flow[key].loops[-1:] * self.has_whole_rows) for key in flow.of(SOFTMAX)}

    @cached_property
    def row_axes(self) -> frozenset[int]:
        return frozenset().union(*self.reduced.values())

    @cached_property
    def tiled_axes(self) -> list[int]:
        """The loops that may be spread over cores. The scheduler needs one."""
        others = self.row_axes.union(self._uncut())
        for key in self.flow.of(TRANSPOSE):
            others = others.union(transposed_axes(self.flow, key)[0])
        return [axis for axis in self.loops if axis not in others]

    @cached_property
    def walked_axes(self) -> list[int]:
        """The reduced loops that may be cut into tiles, which one core then walks."""
        axes = () if self.has_whole_rows else self.row_axes.difference(self._uncut())
        return [axis for axis in self.loops if axis in axes]

    @cached_property
    def times(self) -> dict[int, int]:
        return run_times(self.flow, {})

    def extent(self, axis: int) -> Expr:
        return self.flow.extents.get(axis, ONE)

    def size(self, axis: int) -> Expr:
        """That of the axis itself, which may be long though nothing in this group moves along it."""
        return self.flow.extents.get(axis, self._whole.extents.get(axis, ONE))

    def _uncut(self) -> Iterator[int]:
        flow = self.flow
        for key in flow.of(CONCAT) + [key for key in flow.of(SPLIT) if not flow.is_leading(key)]:
            yield from self.loops[flow.along(key) :]
        for key in flow.of(TRANSPOSE):
            yield from transposed_axes(flow, key)[2]


def transposed_axes(flow: Flow, key: int) -> tuple[list[int], list[int], list[int]]:
    """For a Transpose in UB: the axes tiled for its input, those tiled for its output, and its unmoved tail."""
    pairs = list(zip(flow.given(key).axes, flow[key].view.axes, strict=False))
    tail: list[int] = []
    while pairs and pairs[-1][0] == pairs[-1][1]:
        tail.insert(0, pairs.pop()[0])
    inward: list[int] = []
    outward: list[int] = []
    for given, made in reversed(pairs):
        if given not in outward:
            inward.insert(0, given)
        if made not in inward:
            outward.insert(0, made)
        if given in outward and made in inward:
            break
    rest = [made for _, made in pairs if made not in inward + outward]
    return inward, rest + outward, tail
