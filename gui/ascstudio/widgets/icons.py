"""Line icons, tinted at paint time so that they follow the theme."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImageReader, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolButton, QWidget

from ascstudio.theme import ICONS, theme


@cache
def _tinted(name: str, colour: str, pixels: int) -> QPixmap:
    reader = QImageReader(str(ICONS / f"{name}.svg"), b"svg")
    reader.setScaledSize(QSize(pixels, pixels))
    pixmap = QPixmap.fromImage(reader.read())
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), QColor(colour))
    return pixmap


def draw_icon(painter: QPainter, area: QRect, name: str, colour: str, size: int) -> None:
    """In the middle of `area`."""
    target = QRect(area.x() + (area.width() - size) // 2, area.y() + (area.height() - size) // 2, size, size)
    painter.drawPixmap(target, _tinted(name, colour, round(size * painter.device().devicePixelRatioF())))


class IconButton(QToolButton):
    """`tone` names a colour of the theme."""

    def __init__(
        self, glyph: str, tip: str, run: Callable[[], object], size: int = 14, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.glyph, self.tone, self._size = glyph, "muted", size
        self.setToolTip(tip)
        self.setAccessibleName(tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedSize(size * 3 // 2, size * 3 // 2)
        self._run = run
        self.clicked.connect(self._on_clicked)

    def _on_clicked(self) -> None:
        self._run()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            colour = getattr(theme(), self.tone if self.isEnabled() else "faint")
            draw_icon(painter, self.rect(), self.glyph, colour, self._size)


def chevron(middle: QPointF, *, is_folded: bool) -> list[QPointF]:
    corners = ((-2, -4), (2, 0), (-2, 4)) if is_folded else ((-4, -2), (0, 2), (4, -2))
    return [middle + QPointF(*corner) for corner in corners]
