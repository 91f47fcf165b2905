"""A candidate: one way to tile a group, and the loop of the kernel in which each op then runs."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache, cached_property
from itertools import dropwhile

from ascmodel.compiling.flow import DATA, GATHER, SCALAR, SOFTMAX, WORKSPACE, OpKind
from ascmodel.compiling.scheduler.groups import TiledGroup
from ascmodel.compiling.scheduler.passes import ADDED_AXIS, reduced_dims
from ascmodel.ir.view import View
from ascmodel.symbols import ONE


class LoopDepth(IntEnum):
    NONE = 0
    KEPT = 1
    """Over a core's tiles of the kept axes."""
    REDUCED = 2
    """Inside that, over the tiles of the reduced axes."""


class TiledCandidate:
    def __init__(self, group: TiledGroup, kept: list[int], reduced: list[int]) -> None:
        """The axes of the two loops. The last of each is cut into tiles, and all other axes lie whole in UB."""
        self.group, self.kept, self.reduced = group, kept, reduced
        self.tiles = kept[-1:] + reduced[-1:]
        self._shift = ADDED_AXIS in group.loops
        """Where an axis is put first, all ids grow by one, except in the view of a Data or a Scalar."""

    @cached_property
    def in_ub(self) -> list[int]:
        """The axes of a value in UB. Reduced ones come last only if the first reduction covers its last position."""
        group, flow = self.group, self.group.flow
        kept, rows = group.tiled_axes[len(self.kept) - 1 :], group.walked_axes[max(len(self.reduced) - 1, 0) :]
        whole = [axis for axis in group.loops if axis not in group.tiled_axes + group.walked_axes]
        if not flow.reductions:
            return kept + whole
        rows = rows or sorted(whole, key=self._is_numbered_late)
        lasts = {
            key
            for key in flow.reductions
            if flow[key].kind is SOFTMAX or len(group.loops) - 1 in reduced_dims(flow, key)
        }
        is_last = len(lasts) == len(flow.reductions) or min(flow.reductions, key=group.times.__getitem__) in lasts
        # If a Concat keeps all reduced axes whole, the scheduler lists them twice, and takes room for the square.
        return (kept + rows if is_last else rows + kept) + ([] if group.has_whole_rows else whole)

    @cached_property
    def row_axes(self) -> list[int]:
        """Those that lie whole in UB."""
        return [axis for axis in self.in_ub if axis not in self.tiles]

    @cached_property
    def loops(self) -> dict[int, LoopDepth]:
        """For each op, in the order in which they run. With whole rows there is only one loop, and this is empty.

        From the first reduction on, an op leaves a loop if along each of its axes some input stands still.
        """
        group, flow = self.group, self.group.flow
        if group.has_whole_rows:
            return {}
        order = [key for key in sorted(flow.ops, key=group.times.__getitem__) if not flow[key].is_buffer]
        loops = dict.fromkeys(order, LoopDepth.REDUCED if self.reduced else LoopDepth.KEPT)
        still_axes = cache(self._still_axes)
        for key in dropwhile(lambda key: key not in group.reduced, order):
            still = {
                axis for source in flow[key].inputs for axis in still_axes(flow[source.node].kind, flow.view_of(source))
            }
            if still.issuperset(self.reduced):
                loops[key] = LoopDepth.NONE if still.issuperset(self.kept) else LoopDepth.KEPT
        return loops

    def _is_numbered_late(self, axis: int) -> bool:
        """Axes that no Data names get the last ids."""
        flow = self.group.flow
        return all(axis + self._shift not in flow[key].view.axes for key in flow.of(DATA))

    def _still_axes(self, kind: OpKind, view: View) -> set[int]:
        still = {axis for axis in view.still_axes if view.extents[axis] is ONE}
        if kind in (DATA, SCALAR, WORKSPACE):
            return still if kind is WORKSPACE else {axis - self._shift for axis in still}
        still.update(axis for axis in self.tiles if view.extents.get(axis) is ONE)
        # A single axis that is spread over the cores is a loop for every value in UB.
        return still.difference(self.kept) if len(self.kept) == 1 else still


def candidates_of(group: TiledGroup, soc: str) -> Iterator[TiledCandidate]:
    """The last needs the least UB."""
    flow, tiled, walked = group.flow, group.tiled_axes, group.walked_axes
    choices = tiled
    if soc == "v1" and any(len(flow.given(key).axes) > 1 for key in flow.of(GATHER)):
        choices, walked = tiled[1:], []
    if not walked:
        choices = [axis for axis in choices if group.size(axis) is not ONE] or choices[-1:]
    for axis in choices:
        for count in range(bool(walked), len(walked) + 1):
            yield TiledCandidate(group, tiled[: tiled.index(axis) + 1], walked[:count])
