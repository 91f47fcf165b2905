"""Positions for a graph that is stepped through: a node that has a place keeps it, and new ones go in between."""

from collections import defaultdict
from collections.abc import Mapping

from ascmodel.analysis.wiring import Wiring
from ascmodel.ir.graph import COLUMN, ROW, Graph, Point
from ascmodel.layout.layers import lay_out
from ascmodel.layout.shapes import GRID, HEIGHT, free_spot

_HALF_ROW = HEIGHT + 1.5 * GRID
"""Rows lie two of these apart, so that a node which a later stage inserts fits on its wire."""
_SEARCHED_COLUMNS = 6


class _Floor:
    def __init__(self) -> None:
        self.positions: dict[int, Point] = {}
        self._cells: defaultdict[tuple[int, int], list[Point]] = defaultdict(list)
        self._right = 0.0

    def put(self, node_id: int, wanted: Point) -> None:
        """As near as there is room. In a crowded row, past the edge of the graph."""
        column, row = _cell(wanted)
        for reach in (1, _SEARCHED_COLUMNS):
            near = (self._cells.get((column + i, row + j), ()) for i in range(-reach, reach + 1) for j in (-1, 0, 1))
            point = free_spot((point for cell in near for point in cell), wanted)
            if abs(point[0] - wanted[0]) <= (reach - 1) * COLUMN:
                break
        else:
            point = self._right + COLUMN, wanted[1]
        self.positions[node_id] = point
        self._cells[_cell(point)].append(point)
        self._right = max(self._right, point[0])


def _cell(point: Point) -> tuple[int, int]:
    return int(point[0] // COLUMN), int(point[1] // _HALF_ROW)


def place(graph: Graph, known: Mapping[int, Point] | None) -> dict[int, Point]:
    """With none known, the graph is laid out afresh. With None, no room is left between the rows either."""
    if known is None:
        return lay_out(graph)
    if not known:
        return {node_id: (x, y / ROW * 2 * _HALF_ROW) for node_id, (x, y) in lay_out(graph).items()}
    floor = _Floor()
    for node_id, point in known.items():
        floor.put(node_id, point)
    if len(known) < len(graph.nodes):
        _fill_in(Wiring(graph.nodes), floor)
    return floor.positions


def _fill_in(wiring: Wiring, floor: _Floor) -> None:
    placed = floor.positions
    missing = [node_id for node_id in wiring.order() if node_id not in placed]
    ahead: dict[int, tuple[float, int, float]] = {}  # the next placed node below: its y, minus the steps to it, its x
    for node_id in reversed(missing):
        readers = wiring.consumers[node_id]
        ends = [(placed[reader][1], -1, placed[reader][0]) for reader in readers if reader in placed]
        ends += [(y, steps - 1, x) for y, steps, x in (ahead[reader] for reader in readers if reader in ahead)]
        if ends:
            ahead[node_id] = min(ends)
    for node_id in missing:
        above = [placed[producer] for producer in sorted(wiring.producers(node_id)) if producer in placed]
        x, y = max(above, key=lambda point: point[1], default=(0.0, -2 * _HALF_ROW))
        if node_id not in ahead:
            floor.put(node_id, (x, y + 2 * _HALF_ROW))
            continue
        end_y, steps, end_x = ahead[node_id]
        if not above:
            floor.put(node_id, (end_x, end_y + steps * _HALF_ROW))
            continue
        # On a long wire it would cover the nodes that the wire passes, or seem to be wired to them.
        aside = COLUMN if end_y - y > 2 * _HALF_ROW and x == end_x else 0.0
        floor.put(node_id, ((x + end_x) / 2 + aside, y + max((end_y - y) / (1 - steps), _HALF_ROW)))
