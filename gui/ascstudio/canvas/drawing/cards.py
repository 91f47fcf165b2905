"""Drawing one card, and the small signs that go on cards and wires."""

from collections.abc import Callable, Hashable, Iterable
from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from ascmodel.findings import Severity
from ascmodel.layout.shapes import around
from ascstudio.canvas.drawing.card_text import CardText, InnerGraph
from ascstudio.canvas.drawing.colours import group_colour
from ascstudio.canvas.drawing.typesetting import BODY_WIDTH, HEADER, PAD, CardShape, PlacedText, typeset
from ascstudio.canvas.geometry.fonts import fitted, font, width
from ascstudio.canvas.geometry.style import port_place, port_reach
from ascstudio.theme import Theme, mix

RADIUS = 7.0
HINTS = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
NO_BRUSH, NO_PEN = Qt.BrushStyle.NoBrush, Qt.PenStyle.NoPen
_BLEED = 8.0
_MOST_PIXELS = 6_000_000


Coat = Callable[[QPainter, CardText, CardShape, Theme], None]


def draw_card(painter: QPainter, card: CardText, shape: CardShape, colours: Theme) -> None:
    """With its top left corner at the origin, and without the name."""
    for _, draw in _coats(card, shape):
        draw(painter, card, shape, colours)


def draw_name(painter: QPainter, corner: QPointF, card: CardText, shape: CardShape, name: str, colours: Theme) -> None:
    if part := typeset(card, shape).name(name):
        painter.setFont(font(part.size))
        painter.setPen(mix(colours.text, colours.muted, 0.9 if shape.detail == "line" else 0.4))
        painter.drawText(QPointF(corner.x() + part.x, corner.y() + part.y), part.text)


def _coats(card: CardText, shape: CardShape) -> list[tuple[Hashable, Coat]]:
    """From the bottom up. Cards with equal keys look the same up to that coat."""
    blank = shape, card.group
    return [(blank, _draw_blank), ((*blank, card.body), _draw_body), ((card, shape), _draw_rest)]


def _edge(group: str, colours: Theme) -> QColor:
    return mix(colours.border, group_colour(group, colours).name(), 0.45)


def _draw_blank(painter: QPainter, card: CardText, shape: CardShape, colours: Theme) -> None:
    body = QRectF(0, 0, shape.width, shape.height)
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(0, 0, 0, 70 if colours.name == "dark" else 16))
    painter.drawRoundedRect(body.adjusted(-0.5, 1, 0.5, 1.5 if shape.detail == "line" else 2.5), RADIUS + 1, RADIUS + 1)
    painter.setBrush(mix(colours.button, group_colour(card.group, colours).name(), 0.13))
    painter.drawRoundedRect(body, RADIUS, RADIUS)
    if shape.detail == "full":
        painter.setBrush(QColor(colours.button))
        painter.drawRoundedRect(body.adjusted(0, HEADER, 0, 0), RADIUS, RADIUS)
        painter.drawRect(QRectF(0, HEADER, shape.width, RADIUS))
    painter.setBrush(NO_BRUSH)
    painter.setPen(QPen(_edge(card.group, colours), 2 if shape.detail == "far" else 1))
    painter.drawRoundedRect(body, RADIUS, RADIUS)


def _draw_body(painter: QPainter, card: CardText, shape: CardShape, colours: Theme) -> None:
    _draw_parts(painter, typeset(card, shape).body, card.group, colours)
    if card.inner and shape.detail != "line":
        room = QRectF(shape.width - PAD - BODY_WIDTH, HEADER + 5, BODY_WIDTH, shape.height - HEADER - 10)
        _draw_inner_graph(painter, card.inner, room, colours)


def _draw_inner_graph(painter: QPainter, inner: InnerGraph, room: QRectF, colours: Theme) -> None:
    """Each node is a bar in its group's colour."""
    left, top, right, bottom = around((x, y, x + 1, y + 1) for x, y, _ in inner.nodes)
    across, down = min(room.width() / max(right - left, 1), 22.0), min(room.height() / max(bottom - top, 1), 9.0)
    x0, y0 = room.center().x() - (left + right) / 2 * across, room.center().y() - (top + bottom) / 2 * down
    bars = [QRectF(x0 + x * across, y0 + y * down, across * 0.85, down * 0.62) for x, y, _ in inner.nodes]
    painter.setPen(QPen(QColor(colours.faint), 0.6))
    painter.drawLines([QLineF(bars[source].center(), bars[target].center()) for source, target in inner.wires])
    for bar, (_, _, group) in zip(bars, inner.nodes, strict=True):
        painter.fillRect(bar, group_colour(group, colours))


def _draw_rest(painter: QPainter, card: CardText, shape: CardShape, colours: Theme) -> None:
    setting = typeset(card, shape)
    _draw_parts(painter, setting.title, card.group, colours)
    if card.is_pinned and shape.detail != "far":
        _draw_pin(painter, QPointF(setting.name_end + 11, 9.5), QColor(colours.text))
    _draw_ports(painter, card, shape, colours)


def _draw_parts(painter: QPainter, parts: Iterable[PlacedText], group: str, colours: Theme) -> None:
    accent = group_colour(group, colours)
    for part in parts:
        if isinstance(part.ink, int):
            painter.setPen(colours.nth(part.ink))
        else:
            painter.setPen(accent if part.ink == "group" else QColor(getattr(colours, part.ink)))
        painter.setFont(font(part.size, part.bold))
        painter.drawText(QPointF(part.x, part.y), part.text)
        if part.is_pinned:
            painter.drawLine(QLineF(part.x, part.y + 2, part.end, part.y + 2))


def _draw_ports(painter: QPainter, card: CardText, shape: CardShape, colours: Theme) -> None:
    across, along = (shape.height, shape.width) if shape.sideways else (shape.width, shape.height)
    ink, scale = QColor(colours.muted), 0.7 if shape.detail == "line" else 1.0

    def point(offset: float, edge: float) -> QPointF:
        return QPointF(edge, across / 2 + offset) if shape.sideways else QPointF(across / 2 + offset, edge)

    for edge, wired in ((0.0, card.wired), (along, (True,) * card.outputs)):
        if (half := port_reach(len(wired), across)) > across / 2:
            painter.setPen(QPen(_edge(card.group, colours), 3))
            painter.drawLine(point(2 - half, edge), point(half - 2, edge))
        painter.setPen(QPen(ink, 1.2))
        for index, is_wired in enumerate(wired):
            if is_wired is None:
                continue
            radius = (2.8 if is_wired else 3.8) * scale
            painter.setBrush(ink if is_wired else QColor(colours.button))
            painter.drawEllipse(point(port_place(index, len(wired), across), edge), radius, radius)
    if card.has_spare_input:
        at, arm = point(port_place(len(card.wired), len(card.wired), across), 0), 2.5 * scale
        painter.setBrush(QColor(colours.button))
        painter.setPen(QPen(ink, 0.9))
        painter.drawEllipse(at, 2 * arm, 2 * arm)
        painter.drawLines([QLineF(at - way, at + way) for way in (QPointF(arm, 0), QPointF(0, arm))])


def _draw_pin(painter: QPainter, head: QPointF, colour: QColor) -> None:
    painter.setPen(QPen(colour, 1.2))
    painter.drawLine(head, head + QPointF(-6, 7))
    painter.setBrush(colour)
    painter.drawEllipse(head, 2.5, 2.5)


def draw_badge(painter: QPainter, centre: QPointF, severity: Severity, colours: Theme, size: float) -> None:
    """A cross in a disc, an exclamation mark in a triangle, or an i in a disc."""
    painter.save()
    painter.translate(centre)
    painter.scale(size / 8, size / 8)
    painter.setPen(QPen(QColor(colours.base), 1.2))
    painter.setBrush(colours.severity(severity))
    if severity is Severity.WARNING:
        painter.drawPolygon([QPointF(0, -10), QPointF(10, 7), QPointF(-10, 7)])
    else:
        painter.drawEllipse(QPointF(), 8, 8)
    strokes = {
        Severity.ERROR: [QLineF(-3, -3, 3, 3), QLineF(-3, 3, 3, -3)],
        Severity.WARNING: [QLineF(0, -3.5, 0, 0.7), QLineF(0, 3.8, 0, 3.9)],
        Severity.INFO: [QLineF(0, -0.5, 0, 3.8), QLineF(0, -3.7, 0, -3.8)],
    }
    painter.setPen(QPen(QColor(colours.base), 1.9, c=Qt.PenCapStyle.RoundCap))
    painter.drawLines(strokes[severity])
    painter.restore()


def draw_tag(painter: QPainter, at: QPointF, text: str, colour: QColor, colours: Theme, size: int = 10) -> None:
    """A filled label whose bottom left corner is `at`."""
    text, height = fitted(text, 70.0 * size, size, True), size * 1.6
    shape = QPainterPath()
    shape.addRoundedRect(QRectF(at.x(), at.y() - height, width(text, size, True) + size * 1.2, height), 4, 4)
    painter.fillPath(shape, colour)
    painter.setFont(font(size, True))
    painter.setPen(QColor(colours.base))
    painter.drawText(at + QPointF(size * 0.6, -size * 0.45), text)


class Stamps:
    """Cards as pixmaps at one scale."""

    def __init__(self) -> None:
        self._style: object = None
        self._made: dict[Hashable, QPixmap] = {}
        """By the key of the topmost coat."""

    def stamp(self, painter: QPainter, x: float, y: float, card: CardText, shape: CardShape, colours: Theme) -> None:
        """The painter must be in device pixels, but for a scale and a shift."""
        transform = painter.worldTransform()
        scale = transform.m11()
        bleed, style = ceil(_BLEED * scale), (scale, colours.name)
        if style != self._style or len(self._made) * shape.width * shape.height * scale**2 > _MOST_PIXELS:
            self._style, self._made = style, {}
        pixmap = self._made.get((card, shape)) or self._make(card, shape, colours, scale, bleed)
        painter.setWorldMatrixEnabled(False)
        painter.drawPixmap(
            int(x * scale // 1 + transform.dx()) - bleed, int(y * scale // 1 + transform.dy()) - bleed, pixmap
        )
        painter.setWorldMatrixEnabled(True)

    def _make(self, card: CardText, shape: CardShape, colours: Theme, scale: float, bleed: int) -> QPixmap:
        below: QPixmap | None = None
        for key, draw in _coats(card, shape):
            if key not in self._made:
                self._made[key] = below.copy() if below else _clear_card(shape, scale, bleed)
                with QPainter(self._made[key]) as painter:
                    painter.setRenderHints(HINTS)
                    painter.translate(bleed + 0.5, bleed + 0.5)
                    painter.scale(scale, scale)
                    draw(painter, card, shape, colours)
            below = self._made[key]
        return self._made[card, shape]


def _clear_card(shape: CardShape, scale: float, bleed: int) -> QPixmap:
    pixmap = QPixmap(ceil(shape.width * scale) + 2 * bleed, ceil(shape.height * scale) + 2 * bleed)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap
