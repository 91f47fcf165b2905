"""The line of a wire."""

from collections.abc import Iterable

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from ascmodel.document.edits.authoring import Inlet
from ascmodel.ir.graph import Point
from ascmodel.ir.node import Source
from ascmodel.layout.routes import Lane
from ascstudio.canvas.geometry.style import CardStyle

LOOP = 40.0
"""How far a wire that runs against the flow swings out."""
_TURN = QTransform(0, 1, 1, 0, 0, 0)


def curve(style: CardStyle, start: Point, end: Point, lanes: Iterable[Lane] = ()) -> QPainterPath:
    """Between two points of the scene."""
    (x0, y0), (x1, y1), across = style.turn(start), style.turn(end), style.span[0]
    path = QPainterPath(QPointF(x0, y0))
    if y1 < y0 - LOOP / 2:
        lane = (x0 + x1) / 2 if abs(x1 - x0) > across + LOOP else max(x0, x1) + across / 2 + LOOP
        path.cubicTo(x0, y0 + LOOP, lane, y0 + LOOP, lane, y0 - 10)
        path.lineTo(lane, y1 + 10)
        path.cubicTo(lane, y1 - LOOP, x1, y1 - LOOP, x1, y1)
    else:
        for x, top, bottom in (*lanes, (x1, y1, y1)):
            if x != x0:
                bend = max((top - y0) * 0.75, 12.0 if style.compact else 16.0)
                path.cubicTo(x0, y0 + bend, x, top - bend, x, top)
            path.lineTo(x, bottom)
            x0, y0 = x, bottom
    return _TURN.map(path) if style.sideways else path


class Wire(Struct, gc=False):
    source: Source
    target: int
    port: int
    start: Point
    end: Point
    style: CardStyle
    lanes: tuple[Lane, ...] = ()
    """In flow coordinates."""
    _path: QPainterPath | None = None
    _line: QLineF | None = None

    @property
    def inlet(self) -> Inlet:
        return Inlet(self.target, self.port)

    @property
    def path(self) -> QPainterPath:
        if self._path is None:
            self._path = curve(self.style, self.start, self.end, self.lanes)
        return self._path

    @property
    def line(self) -> QLineF:
        if self._line is None:
            self._line = QLineF(*self.start, *self.end)
        return self._line

    def lead_through(self, lanes: tuple[Lane, ...]) -> None:
        self.lanes, self._path = lanes, None

    def crosses(self, shape: QRectF | QPainterPath) -> bool:
        # There and back again encloses nothing, so only the line itself counts.
        trace = QPainterPath(self.path)
        trace.connectPath(self.path.toReversed())
        return trace.intersects(shape)
