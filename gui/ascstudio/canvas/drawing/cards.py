"""Drawing one card, and the small signs that go on cards and wires."""

from collections.abc import Callable, Hashable, Iterable
from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from ascmodel.findings import Severity
from ascmodel.layout.shapes import HEIGHT, WIDTH, half_width, port_offset
from ascstudio.canvas.drawing.card_text import CardText
from ascstudio.canvas.drawing.colours import group_colour
from ascstudio.canvas.drawing.typesetting import HEADER, PAD, PlacedText, typeset
from ascstudio.canvas.geometry.fonts import fitted, font, width
from ascstudio.theme import Theme, mix

RADIUS = 7.0
HINTS = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
NO_BRUSH, NO_PEN = Qt.BrushStyle.NoBrush, Qt.PenStyle.NoPen
_BLEED = 8.0
_MOST_PIXELS = 6_000_000


def draw_card(painter: QPainter, card: CardText, colours: Theme, compact: bool) -> None:
    """With its top left corner at the origin, and without the name."""
    for _, draw in _coats(card):
        draw(painter, card, colours, compact)


def _coats(card: CardText) -> list[tuple[Hashable, Callable[[QPainter, CardText, Theme, bool], None]]]:
    """From the bottom up. Cards with equal keys look the same up to that coat."""
    return [(card.group, _draw_blank), ((card.group, card.table, card.remark), _draw_body), (card, _draw_rest)]


def _edge(group: str, colours: Theme) -> QColor:
    return mix(colours.border, group_colour(group, colours).name(), 0.45)


def _draw_blank(painter: QPainter, card: CardText, colours: Theme, compact: bool) -> None:
    body, tint = QRectF(0, 0, WIDTH, HEIGHT), mix(colours.button, group_colour(card.group, colours).name(), 0.13)
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(0, 0, 0, 70 if colours.name == "dark" else 16))
    painter.drawRoundedRect(body.adjusted(-0.5, 1, 0.5, 2.5), RADIUS + 1, RADIUS + 1)
    painter.setBrush(tint)
    painter.drawRoundedRect(body, RADIUS, RADIUS)
    if not compact:
        painter.setBrush(QColor(colours.button))
        painter.drawRoundedRect(body.adjusted(0, HEADER, 0, 0), RADIUS, RADIUS)
        painter.drawRect(QRectF(0, HEADER, WIDTH, RADIUS))
    painter.setBrush(NO_BRUSH)
    painter.setPen(QPen(_edge(card.group, colours), 2 if compact else 1))
    painter.drawRoundedRect(body, RADIUS, RADIUS)


def _draw_body(painter: QPainter, card: CardText, colours: Theme, compact: bool) -> None:
    _draw_runs(painter, typeset(card, compact).body, card.group, colours)


def _draw_rest(painter: QPainter, card: CardText, colours: Theme, compact: bool) -> None:
    _draw_runs(painter, typeset(card, compact).title, card.group, colours)
    if card.is_pinned and not compact:
        _draw_pin(painter, QPointF(WIDTH - PAD - 2, 9.5), QColor(colours.text))
    _draw_ports(painter, card, colours)


def _draw_runs(painter: QPainter, runs: Iterable[PlacedText], group: str, colours: Theme) -> None:
    accent = group_colour(group, colours)
    for run in runs:
        if isinstance(run.ink, int):
            painter.setPen(colours.nth(run.ink))
        else:
            painter.setPen(accent if run.ink == "group" else QColor(getattr(colours, run.ink)))
        painter.setFont(font(run.size, run.bold))
        painter.drawText(QPointF(run.x, run.y), run.text)
        if run.is_pinned:
            painter.drawLine(QLineF(run.x, run.y + 2, run.end, run.y + 2))


def _draw_ports(painter: QPainter, card: CardText, colours: Theme) -> None:
    ink = QColor(colours.muted)
    for y, wired in ((0.0, card.wired), (HEIGHT, (True,) * card.outputs)):
        if (half := half_width(len(wired))) > WIDTH / 2:
            painter.setPen(QPen(_edge(card.group, colours), 3))
            painter.drawLine(QLineF(WIDTH / 2 - half + 8, y, WIDTH / 2 + half - 8, y))
        painter.setPen(QPen(ink, 1.2))
        for index, is_wired in enumerate(wired):
            radius = 2.8 if is_wired else 3.8
            painter.setBrush(ink if is_wired else QColor(colours.button))
            painter.drawEllipse(QPointF(WIDTH / 2 + port_offset(index, len(wired)), y), radius, radius)
    if card.has_spare_input:
        x = WIDTH / 2 + port_offset(len(card.wired), len(card.wired))
        painter.setBrush(QColor(colours.button))
        painter.setPen(QPen(ink, 0.9))
        painter.drawEllipse(QPointF(x, 0), 5, 5)
        painter.drawLines([QLineF(x - 2.5, 0, x + 2.5, 0), QLineF(x, -2.5, x, 2.5)])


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

    def stamp(self, painter: QPainter, x: float, y: float, card: CardText, colours: Theme, compact: bool) -> None:
        """The painter must be in device pixels, but for a scale and a shift."""
        transform = painter.worldTransform()
        scale = transform.m11()
        bleed, style = ceil(_BLEED * scale), (scale, colours.name, compact)
        if style != self._style or len(self._made) * WIDTH * HEIGHT * scale**2 > _MOST_PIXELS:
            self._style, self._made = style, {}
        pixmap = self._made.get(card) or self._make(card, colours, compact, scale, bleed)
        painter.setWorldMatrixEnabled(False)
        painter.drawPixmap(
            int(x * scale // 1 + transform.dx()) - bleed, int(y * scale // 1 + transform.dy()) - bleed, pixmap
        )
        painter.setWorldMatrixEnabled(True)

    def _make(self, card: CardText, colours: Theme, compact: bool, scale: float, bleed: int) -> QPixmap:
        below: QPixmap | None = None
        for key, draw in _coats(card):
            if key not in self._made:
                self._made[key] = below.copy() if below else _clear_card(scale, bleed)
                with QPainter(self._made[key]) as painter:
                    painter.setRenderHints(HINTS)
                    painter.translate(bleed + 0.5, bleed + 0.5)
                    painter.scale(scale, scale)
                    draw(painter, card, colours, compact)
            below = self._made[key]
        return self._made[card]


def _clear_card(scale: float, bleed: int) -> QPixmap:
    pixmap = QPixmap(ceil(WIDTH * scale) + 2 * bleed, ceil(HEIGHT * scale) + 2 * bleed)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap
