"""The whole graph in a strip beside the view, while it does not fit in view. A click or a drag on it moves the view."""

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from ascmodel.i18n import tr
from ascstudio.canvas.geometry.camera import Camera
from ascstudio.canvas.geometry.scene import nearest_in, rect_of
from ascstudio.canvas.surface import Surface
from ascstudio.theme import faded

_THINNEST, _THICKEST, _PADDING = 44, 84, 6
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
        surface, point = self._surface, self._camera.to_scene(event.position())
        surface.look(
            Camera.centred(nearest_in(rect_of(surface.scene.bounds), point), surface.camera.zoom, surface.room)
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        surface, colours = self._surface, self._surface.picture.colours
        self._map = self._map or self._draw_map()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._map)
            inside = QRectF(self.rect()).adjusted(0, 0, -1, -1)
            painter.setPen(QPen(QColor(colours.border), 1))
            painter.drawLine(inside.topLeft(), inside.bottomLeft() if self.x() else inside.topRight())
            painter.setPen(QPen(QColor(colours.accent), 1))
            painter.setBrush(faded(colours.accent, 0.1))
            painter.drawRect(self._camera.rect_in_view(surface.camera.seen(surface.room)) & inside)

    def _forget(self) -> None:
        self._map = None
        self._follow()

    def _follow(self) -> None:
        surface = self._surface
        whole, seen = rect_of(surface.scene.bounds), rect_of(surface.camera.seen(surface.size()))
        has_room = min(surface.width(), surface.height()) > 2.5 * _THICKEST
        is_shown = self.is_wanted and has_room and bool(surface.scene.reach) and not seen.contains(whole)
        surface.covered = self._strip(whole) if is_shown else QSize(0, 0)
        if is_shown:
            across, down = surface.covered.width(), surface.covered.height()
            if self.size() != (size := QSize(across or surface.width(), down or surface.height())):
                self._map = None
            self.setGeometry(
                surface.width() - size.width(), surface.height() - size.height(), size.width(), size.height()
            )
            self.update()
        self.setVisible(is_shown)

    def _strip(self, whole: QRectF) -> QSize:
        """At the right for a tall graph, and at the bottom for a wide one."""
        room = self._surface.size()
        fitted = whole.size().scaled(room.toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
        is_tall = fitted.width() / room.width() <= fitted.height() / room.height()
        thickness = round(min(max(fitted.width() if is_tall else fitted.height(), _THINNEST), _THICKEST))
        return QSize(thickness, 0) if is_tall else QSize(0, thickness)

    def _draw_map(self) -> QPixmap:
        picture, ratio = self._surface.picture, self.devicePixelRatioF()
        self._camera = camera = Camera.fitting(picture.scene.bounds, self.size(), 0.15, padding=_PADDING)
        pixmap = QPixmap(self.size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(QColor(picture.colours.base))
        with QPainter(pixmap) as painter:
            painter.translate(camera.x, camera.y)
            painter.scale(camera.zoom, camera.zoom)
            picture.draw_blocks(painter, list(picture.scene.boxes), camera.zoom)
        return pixmap
