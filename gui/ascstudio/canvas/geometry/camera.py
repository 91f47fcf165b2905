"""Which part of the scene is in view."""

from typing import Self

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSize

from ascmodel.layout.shapes import Box

MIN_ZOOM, MAX_ZOOM = 0.0002, 4.0
PADDING = 16.0


class Camera(Struct, frozen=True):
    """A scene point `p` is at `p * zoom + (x, y)` in the widget."""

    zoom: float = 1.0
    x: float = 0.0
    y: float = 0.0

    @classmethod
    def centred(cls, point: QPointF, zoom: float, size: QSize) -> Self:
        return cls(zoom, size.width() / 2 - point.x() * zoom, size.height() / 2 - point.y() * zoom)

    @classmethod
    def fitting(cls, box: Box, size: QSize, most: float = 1.0, padding: float = PADDING) -> Self:
        left, top, right, bottom = box
        across, down = size.width() - 2 * padding, size.height() - 2 * padding
        zoom = max(MIN_ZOOM, min(most, across / max(right - left, 1), down / max(bottom - top, 1)))
        return cls.centred(QPointF((left + right) / 2, (top + bottom) / 2), zoom, size)

    def to_scene(self, point: QPointF) -> QPointF:
        return QPointF((point.x() - self.x) / self.zoom, (point.y() - self.y) / self.zoom)

    def to_view(self, point: QPointF) -> QPointF:
        return QPointF(point.x() * self.zoom + self.x, point.y() * self.zoom + self.y)

    def rect_in_view(self, box: Box) -> QRectF:
        return QRectF(self.to_view(QPointF(box[0], box[1])), self.to_view(QPointF(box[2], box[3])))

    def seen(self, size: QSize) -> Box:
        zoom = self.zoom
        return -self.x / zoom, -self.y / zoom, (size.width() - self.x) / zoom, (size.height() - self.y) / zoom

    def panned(self, by: QPointF) -> "Camera":
        return Camera(self.zoom, self.x + by.x(), self.y + by.y())

    def zoomed(self, factor: float, about: QPointF) -> "Camera":
        zoom, fixed = max(MIN_ZOOM, min(MAX_ZOOM, self.zoom * factor)), self.to_scene(about)
        return Camera(zoom, about.x() - fixed.x() * zoom, about.y() - fixed.y() * zoom)

    def showing(self, box: Box, size: QSize) -> "Camera":
        """Panned as little as brings the box, or its top left part, into view."""
        rect = self.rect_in_view(box).adjusted(-PADDING, -PADDING, PADDING, PADDING)
        dx = max(min(0.0, size.width() - rect.right()), -rect.left())
        return self.panned(QPointF(dx, max(min(0.0, size.height() - rect.bottom()), -rect.top())))
