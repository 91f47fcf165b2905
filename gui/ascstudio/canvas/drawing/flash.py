"""Values that an edit changed light up briefly."""

from collections.abc import Mapping

from PySide6.QtCore import QElapsedTimer, QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from ascstudio.canvas.drawing.card_text import CardText
from ascstudio.canvas.drawing.cards import NO_PEN
from ascstudio.canvas.drawing.picture import Picture
from ascstudio.canvas.drawing.typesetting import typeset
from ascstudio.theme import faded

_MILLISECONDS = 900


class Flash(QTimer):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, interval=50)
        self.rects: list[QRectF] = []
        self._widget, self._clock = widget, QElapsedTimer()
        self.timeout.connect(self._fade)

    def show(self, picture: Picture, before: Mapping[int, CardText], zoom: float) -> None:
        self.rects = []
        for key, old in before.items():
            if key in picture.scene.boxes and (new := picture.texts[key]) != old:
                box = picture.scene.card(key)
                (x, y), shape = box[:2], picture.shape(box, zoom)
                known = {(part.slot, part.text) for part in typeset(old, shape).parts}
                self.rects += [
                    QRectF(x + part.x - 2, y + part.y - part.size, part.end - part.x + 4, part.size + 3.5)
                    for part in typeset(new, shape).parts
                    if part.slot and (part.slot, part.text) not in known
                ]
        if self.rects:
            self._clock.start()
            self.start()

    def draw(self, painter: QPainter) -> None:
        if self.rects:
            painter.setPen(NO_PEN)
            painter.setBrush(faded("#facc15", 0.45 * max(0.0, 1 - (self._clock.elapsed() / _MILLISECONDS) ** 3)))
            painter.drawRects(self.rects)

    def _fade(self) -> None:
        if self._clock.elapsed() > _MILLISECONDS or not self.rects:
            self.rects = []
            self.stop()
        self._widget.update()
