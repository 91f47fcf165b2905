"""Painted pixels, kept in tiles so that a pan, a drag or a local edit repaints only what is new."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from ascmodel.layout.shapes import Box

_SIDE = 128
_SCREENS_KEPT = 2

Tile = tuple[int, int]


class Layer:
    """Tile (0, 0) starts at the scene's origin. All measures here are device pixels."""

    def __init__(self, draw: Callable[[QPainter, Box], None], background: Callable[[], QColor] | None = None) -> None:
        self._draw, self._background = draw, background
        self._tiles: dict[Tile, tuple[QPixmap, int, int]] = {}
        """The sheet that holds each tile, and where."""
        self._scale = 1.0
        self._most = 0

    def clear(self) -> None:
        self._tiles = {}

    def spoil(self, areas: Iterable[Box], margin: float) -> None:
        for left, top, right, bottom in areas:
            edges = left - margin, top - margin, right + margin, bottom + margin
            i0, j0, i1, j1 = (edge * self._scale // _SIDE for edge in edges)
            self._tiles = {
                (i, j): tile for (i, j), tile in self._tiles.items() if not (i0 <= i <= i1 and j0 <= j <= j1)
            }

    def paint(self, painter: QPainter, area: QRect, origin: QPoint, scale: float) -> None:
        """Fill `area` of the device, on which the scene's origin lies at `origin`."""
        if area.isEmpty():
            return
        if scale != self._scale:
            self._scale, self._tiles = scale, {}
        x, y = origin.x(), origin.y()
        columns = range((area.left() - x) // _SIDE, (area.right() - x) // _SIDE + 1)
        wanted = [(i, j) for j in range((area.top() - y) // _SIDE, (area.bottom() - y) // _SIDE + 1) for i in columns]
        self._most = max(self._most, _SCREENS_KEPT * len(wanted))
        if missing := [tile for tile in wanted if tile not in self._tiles]:
            self._drop_oldest(len(self._tiles) + len(missing) - self._most, set(wanted))
            self._render(missing)
        for i, j in wanted:
            painter.drawPixmap(x + i * _SIDE, y + j * _SIDE, *self._tiles[i, j], _SIDE, _SIDE)

    def _drop_oldest(self, count: int, wanted: set[Tile]) -> None:
        for tile in [tile for tile in self._tiles if tile not in wanted][: max(count, 0)]:
            del self._tiles[tile]

    def _render(self, tiles: list[Tile]) -> None:
        """Neighbouring tiles are painted as one sheet, so that what spans them is drawn once."""
        (i0, i1), (j0, j1) = ((min(values), max(values) + 1) for values in zip(*tiles, strict=True))
        if (i1 - i0) * (j1 - j0) > 2 * len(tiles) + 8:
            axis, middle = (0, (i0 + i1) // 2) if i1 - i0 > j1 - j0 else (1, (j0 + j1) // 2)
            self._render([tile for tile in tiles if tile[axis] < middle])
            self._render([tile for tile in tiles if tile[axis] >= middle])
            return
        sheet, unit = QPixmap((i1 - i0) * _SIDE, (j1 - j0) * _SIDE), _SIDE / self._scale
        sheet.fill(self._background() if self._background else Qt.GlobalColor.transparent)
        with QPainter(sheet) as painter:
            painter.translate(-i0 * _SIDE, -j0 * _SIDE)
            painter.scale(self._scale, self._scale)
            self._draw(painter, (i0 * unit, j0 * unit, i1 * unit, j1 * unit))
        for i, j in tiles:
            self._tiles[i, j] = sheet, (i - i0) * _SIDE, (j - j0) * _SIDE
