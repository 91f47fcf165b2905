"""Values that an edit changed light up briefly."""

from collections.abc import Mapping

from PySide6.QtCore import QElapsedTimer, QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from ascmodel.layout.shapes import WIDTH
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

    def show(self, picture: Picture, before: Mapping[int, CardText], compact: bool) -> None:
        self.rects = []
        for key, old in before.items():
            if key in picture.scene.boxes and (new := picture.texts[key]) != old:
                x, y = picture.scene.graph.positions[key]
                known = {(run.slot, run.text) for run in typeset(old, compact).runs}
                self.rects += [
                    QRectF(x - WIDTH / 2 + run.x - 2, y + run.y - run.size, run.end - run.x + 4, run.size + 3.5)
                    for run in typeset(new, compact).runs
                    if run.slot and (run.slot, run.text) not in known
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
