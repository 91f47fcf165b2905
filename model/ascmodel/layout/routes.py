"""Lanes that lead a long wire between the nodes that lie in its way. Routes are derived, never stored."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Hashable
from math import ceil, floor
from typing import TypeAlias

from ascmodel.ir.graph import COLUMN, Point
from ascmodel.layout.shapes import Box

Lane: TypeAlias = tuple[float, float, float]
"""A vertical stretch of wire: x, top and bottom."""

_SLOT, _MARGIN = 8.0, 9.0
_ROOM = 4096.0
"""Kept free left of all nodes."""
_WIDEST = 400_000.0


class Router:
    """Each row of nodes is a bit mask of the narrow slots that its cards, and the lanes given so far, block."""

    def __init__(self, boxes: Collection[Box], height: float) -> None:
        """`height` is that of a row."""
        self._height = height
        self._left = min((box[0] for box in boxes), default=0.0) // _SLOT * _SLOT - _ROOM
        rows: defaultdict[float, int] = defaultdict(int)
        for left, top, right, _ in boxes:
            if right - self._left < _WIDEST:
                first, last = ceil((left - _MARGIN - self._left) / _SLOT), floor((right + _MARGIN - self._left) / _SLOT)
                rows[top] |= (1 << last + 1) - (1 << first)
        self._tops = sorted(rows)
        self._blocked = [rows[top] for top in self._tops]
        self._own: defaultdict[Hashable, dict[int, int]] = defaultdict(dict)

    def route(self, source: Hashable, start: Point, end: Point) -> tuple[Lane, ...]:
        """No lanes where a plain curve meets nothing. Wires from one source may share a lane."""
        row, stop = bisect_left(self._tops, start[1]), bisect_right(self._tops, end[1] - self._height)
        if not all(0 < x - self._left < _WIDEST for x in (start[0], end[0])):
            return ()
        here, goal, own = self._slot(start[0]), self._slot(end[0]), self._own[source]
        between = (1 << max(here, goal) + 1) - (1 << min(here, goal))
        if not any(mask & between for mask in self._blocked[row:stop]):
            return ()
        exact = {goal: end[0], here: start[0]}
        lanes: list[Lane] = []
        while row < stop:
            first, mask, slot = row, 0, here
            while row < stop:
                mask |= self._blocked[row] & ~own.get(row, 0)
                if row == first or mask >> slot & 1:
                    better, detour = _best_slot(mask, here, goal)
                    can_turn = row > first and self._tops[row] > self._tops[row - 1] + self._height
                    if can_turn and detour * _SLOT > COLUMN:
                        break
                    slot = better
                row += 1
            for passed in range(first, row):
                self._blocked[passed] |= 1 << slot
                own[passed] = own.get(passed, 0) | 1 << slot
            lanes.append(
                (exact.get(slot, self._left + slot * _SLOT), self._tops[first], self._tops[row - 1] + self._height)
            )
            here = slot
        return tuple(lanes)

    def _slot(self, x: float) -> int:
        return round((x - self._left) / _SLOT)


def _best_slot(blocked: int, here: int, goal: int) -> tuple[int, int]:
    """A free slot, and how far it lies outside the direct way."""
    free, choices = ~blocked, []
    for slot in (here, goal):
        above = free >> slot
        choices += [slot + (above & -above).bit_length() - 1, (free & (2 << slot) - 1).bit_length() - 1]
    low, high = sorted((here, goal))
    detour, _, slot = min((max(low - s, s - high, 0), s not in (here, goal), s) for s in choices if s >= 0)
    return slot, detour
