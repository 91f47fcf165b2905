"""What lies behind a graph, or stands in for an empty one."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from ascmodel.i18n import tr
from ascmodel.layout.shapes import Box
from ascstudio.canvas.drawing.colours import paper
from ascstudio.canvas.geometry.fonts import font
from ascstudio.canvas.geometry.scene import WRAPPED
from ascstudio.theme import Theme, mix

_DOT_PITCH = 36


def draw_dots(painter: QPainter, area: Box, colours: Theme, pixels: int) -> None:
    left, top, right, bottom = (int(edge // _DOT_PITCH) * _DOT_PITCH for edge in area)
    row = QPolygonF([QPointF(x, top) for x in range(left, right + 1, _DOT_PITCH)])
    pen = QPen(mix(paper(colours).name(), colours.muted, 0.4), pixels)
    pen.setCosmetic(True)
    painter.setPen(pen)
    for _ in range(top, bottom + 1, _DOT_PITCH):
        painter.drawPoints(row)
        row.translate(0, _DOT_PITCH)


def draw_invitation(painter: QPainter, area: QRectF, colours: Theme, *, with_hints: bool) -> None:
    room, flags = area.adjusted(24, 0, -24, 0), Qt.AlignmentFlag.AlignHCenter.value | WRAPPED
    painter.setPen(QColor(colours.text))
    painter.setFont(font(17, True))
    painter.drawText(room.translated(0, room.height() / 2 - 60), flags, tr("This graph is empty"))
    if with_hints:
        hints = [
            tr("Press Tab or double-click to add an op, or drag one from the list of ops."),
            tr("Press I for a Data and its Load, and O for a Store and its Output."),
            tr("To open a graph, drop its file here or paste its text."),
        ]
        painter.setPen(QColor(colours.muted))
        painter.setFont(font(13))
        painter.drawText(room.translated(0, room.height() / 2 - 22), flags, "\n\n".join(hints))
