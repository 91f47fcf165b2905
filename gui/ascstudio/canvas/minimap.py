"""The whole graph in a corner, while it does not fit in view. A click or a drag on it moves the view."""

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from ascmodel.i18n import tr
from ascstudio.canvas.geometry.camera import Camera
from ascstudio.canvas.geometry.scene import rect_of
from ascstudio.canvas.surface import Surface
from ascstudio.theme import faded

_LONG_SIDE, _SHORT_SIDE, _MARGIN = 150, 56, 10
_REDRAW_MS = 150


class Minimap(QWidget):
    def __init__(self, surface: Surface) -> None:
        super().__init__(surface)
        self.is_wanted = True
        self._surface, self._camera = surface, Camera()
        self._map: QPixmap | None = None
        self._redraw = QTimer(self, interval=_REDRAW_MS, singleShot=True)
        self._redraw.timeout.connect(self._forget)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(tr("Minimap"))
        surface.view_changed.connect(self._follow)
        surface.content_changed.connect(self._redraw.start)
        surface.session.graph_replaced.connect(self._forget)
        self.hide()

    def toggle(self) -> None:
        self.is_wanted = not self.is_wanted
        self._follow()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        surface = self._surface
        surface.look(Camera.centred(self._camera.to_scene(event.position()), surface.camera.zoom, surface.size()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        surface, colours = self._surface, self._surface.picture.colours
        self._map = self._map or self._draw_map()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._map)
            inside = QRectF(self.rect()).adjusted(0, 0, -1, -1)
            painter.setPen(QPen(QColor(colours.border), 1))
            painter.drawRect(inside)
            painter.setPen(QPen(QColor(colours.accent), 1))
            painter.setBrush(faded(colours.accent, 0.1))
            painter.drawRect(self._camera.rect_in_view(surface.camera.seen(surface.size())) & inside)

    def _forget(self) -> None:
        self._map = None
        self._follow()

    def _follow(self) -> None:
        surface = self._surface
        whole, seen = rect_of(surface.scene.bounds), rect_of(surface.camera.seen(surface.size()))
        has_room = surface.width() > 2.5 * _LONG_SIDE and surface.height() > 1.5 * _LONG_SIDE
        is_shown = self.is_wanted and has_room and bool(surface.scene.reach) and not seen.contains(whole)
        if is_shown:
            if self._map is None:
                size = whole.size().scaled(_LONG_SIDE, _LONG_SIDE, Qt.AspectRatioMode.KeepAspectRatio).toSize()
                self.resize(max(size.width(), _SHORT_SIDE), max(size.height(), _SHORT_SIDE))
            self.move(surface.width() - self.width() - _MARGIN, surface.height() - self.height() - _MARGIN)
            self.update()
        self.setVisible(is_shown)

    def _draw_map(self) -> QPixmap:
        picture, ratio = self._surface.picture, self.devicePixelRatioF()
        self._camera = camera = Camera.fitting(picture.scene.bounds, self.size(), 0.15, padding=6)
        pixmap = QPixmap(self.size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(QColor(picture.colours.base))
        with QPainter(pixmap) as painter:
            painter.translate(camera.x, camera.y)
            painter.scale(camera.zoom, camera.zoom)
            picture.draw_blocks(painter, list(picture.scene.boxes), camera.zoom)
        return pixmap
