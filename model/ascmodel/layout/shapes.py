"""The room that a node takes among stored positions. Only a long row of ports reaches past a card."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, count, islice
from typing import TypeAlias

from ascmodel.ir.graph import COLUMN, ROW, Graph, Point

Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right, bottom."""

WIDTH, HEIGHT = 224.0, 72.0
GRID = 12.0
MANY_PORTS = 13
"""From this many on, a row of ports is longer than its card."""
_MOST_TRIES = 10_000
_CLEAR_X, _CLEAR_Y = WIDTH + GRID, HEIGHT + GRID


@lru_cache(maxsize=8192)
def port_offset(index: int, ports: int) -> float:
    """From the middle of the card. There is always room for one more, at `index == ports`."""
    return (index - (ports - 1) / 2) * min(56.0, max(14.0, (WIDTH - 32) / (ports + 1)))


def half_width(ports: int) -> float:
    return WIDTH / 2 if ports < MANY_PORTS else port_offset(ports, ports) + 16


def around(boxes: Iterable[Box], margin: float = 0.0) -> Box:
    lefts, tops, rights, bottoms = zip(*(list(boxes) or [(0.0, 0.0, 0.0, 0.0)]), strict=True)
    return min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin


def touching(boxes: Mapping[int, Box], area: Box) -> list[int]:
    left, top, right, bottom = area
    return [
        key for key, box in boxes.items() if box[1] <= bottom and box[3] >= top and box[0] <= right and box[2] >= left
    ]


def snapped(point: Point) -> Point:
    return round(point[0] / GRID) * GRID, round(point[1] / GRID) * GRID


def shifted(points: Mapping[int, Point], by: Point) -> dict[int, Point]:
    dx, dy = by
    return {key: (x + dx, y + dy) for key, (x, y) in points.items()}


def free_spot(taken: Iterable[Point], wanted: Point, shape: Collection[Point] = ((0.0, 0.0),)) -> Point:
    """The point nearest to `wanted`, on its row, at which cards at the offsets of `shape` cover nothing."""
    x, y = wanted
    top, bottom = y + min(dy for _, dy in shape) - _CLEAR_Y, y + max(dy for _, dy in shape) + _CLEAR_Y
    cells: dict[tuple[float, float], list[Point]] = {}
    for point in taken:
        if top < point[1] < bottom:
            cells.setdefault((point[0] // _CLEAR_X, point[1] // _CLEAR_Y), []).append(point)

    def is_covered(x: float, y: float) -> bool:
        near = (cells.get((x // _CLEAR_X + i, y // _CLEAR_Y + j), ()) for i in (0, -1, 1) for j in (0, -1, 1))
        return any(abs(a - x) < _CLEAR_X and abs(b - y) < _CLEAR_Y for cell in near for a, b in cell)

    # Each try may look at every card, so a wide shape gets few of them, and then goes beside all that is there.
    for step in islice(_sideways(), max(16, _MOST_TRIES // len(shape))):
        if not any(is_covered(x + step + dx, y + dy) for dx, dy in shape):
            return x + step, y
    return max(a for cell in cells.values() for a, _ in cell) + COLUMN - min(dx for dx, _ in shape), y


def _sideways() -> Iterator[float]:
    yield 0.0
    for step in count(1):
        yield from (step * COLUMN / 2, -step * COLUMN / 2)


def with_rows_for(graph: Graph, added: Iterable[int], points: Mapping[int, Point]) -> dict[int, Point]:
    """`points`, moved apart so that each added node stands below its input. `added` has producers first."""
    below: dict[int, tuple[Point, int]] = {key: (point, 0) for key, point in points.items()}
    rows: dict[float, int] = {}
    for key in added:
        for anchor, depth in [below[s.node] for s in graph.nodes[key].inputs if s and s.node in below][:1]:
            below[key], rows[anchor[1]] = (anchor, depth + 1), max(rows.get(anchor[1], 0), depth + 1)
    levels = sorted(rows)
    above = [0, *accumulate(rows[y] for y in levels)]
    placed: dict[int, Point] = {}
    free: dict[Point, float] = {}
    for key, ((x, y), depth) in below.items():
        y += (above[bisect_left(levels, y)] + depth) * ROW
        while depth and (x, y) in free:
            free[x, y], x = free[x, y] + COLUMN, free[x, y]
        placed[key], free[x, y] = (x, y), x + COLUMN
    return placed
