"""The graph in view, painted and kept in step with the session. Input is the `Canvas`'s job."""

from collections.abc import Collection, Iterable, Mapping, Set
from functools import partial
from typing import Protocol

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QWidget

from ascmodel.document.authoring import Inlet
from ascmodel.i18n import tr
from ascmodel.ir.graph import Point
from ascmodel.layout.layers import in_rows, missing_positions
from ascmodel.layout.shapes import Box, around, touching
from ascstudio.canvas.drawing.card_text import axis_roles
from ascstudio.canvas.drawing.cards import HINTS, Stamps
from ascstudio.canvas.drawing.colours import paper
from ascstudio.canvas.drawing.flash import Flash
from ascstudio.canvas.drawing.picture import FULL_ZOOM, TEXT_ZOOM, Mark, Picture, bleed
from ascstudio.canvas.drawing.tiles import Layer
from ascstudio.canvas.geometry.camera import PADDING, Camera
from ascstudio.canvas.geometry.fonts import font
from ascstudio.canvas.geometry.scene import WRAPPED, Scene
from ascstudio.session import Change, Session
from ascstudio.tasks import TaskBar
from ascstudio.theme import mix, theme

LAID_OUT_AT_ONCE = 3000
_READABLE_ZOOM, _MOST_READ_NODES = 1.0, 150
_DOT_PITCH = 36
_MOST_PATCHES = 40


class Overlay(Protocol):
    def draw(self, painter: QPainter) -> None:
        """In scene coordinates."""


class Surface(QWidget):
    view_changed = Signal()
    content_changed = Signal()
    entered = Signal(int)
    """The id of a node that wraps a graph, which the user wants to open."""
    text_pasted = Signal(str)

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self.read_only = self.wheel_scrolls = False
        self.keeps_viewport = False
        """While set, the camera stays put when another graph comes into view."""
        self.camera = Camera()
        self.picture = Picture(Scene(session.analysis), theme())
        self.comments: frozenset[int] = frozenset()
        """Selected, as `session.selection` holds only nodes."""
        self.chosen_wire: Inlet | None = None
        self.overlays: list[Overlay] = []
        self.moving: Set[int] = frozenset()
        self.moved_by = QPointF()
        self.flash, self.tasks = Flash(self), TaskBar(self)
        self._still = Layer(self._draw_still, self._paper)
        self._moved = Layer(self._draw_moving)
        self._moving_box: Box = (0, 0, 0, 0)
        self._is_unframed = True
        self._cameras: dict[int, Camera] = {}
        self._document = session.document
        self._traced: Mapping[int, str] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(240, 160)
        self.tasks.setAutoFillBackground(True)
        self.tasks.cancelled.connect(self._place_in_rows)
        session.graph_replaced.connect(self._on_graph_replaced)
        session.graph_changed.connect(self._on_graph_changed)
        session.selection_changed.connect(self._on_selection_changed)
        session.reveal_requested.connect(self.reveal)
        session.axis_hovered.connect(self.light_axis)
        self._on_graph_replaced()

    @property
    def scene(self) -> Scene:
        return self.picture.scene

    @property
    def selection(self) -> frozenset[int]:
        return self.session.selection | self.comments if self.comments else self.session.selection

    @property
    def middle(self) -> QPointF:
        return QRectF(self.rect()).center()

    def select(self, keys: Iterable[int], wire: Inlet | None = None) -> None:
        """Nodes and comments, or one wire."""
        keys, graph = frozenset(keys), self.session.graph
        self.session.select(keys & graph.nodes.keys())
        self.comments = frozenset(key for key in keys & graph.notes.keys() if not graph.notes[key].members)
        self.chosen_wire = wire
        self._show_selection()

    def look(self, camera: Camera) -> None:
        self.camera, self._is_unframed = camera, False
        self._cameras[self.session.index] = camera
        self.view_changed.emit()
        self.update()

    def fit(self) -> None:
        self.look(Camera.fitting(self.scene.bounds, self.size()))

    def reveal(self, keys: Collection[int]) -> None:
        """Bring nodes into view at a zoom at which they can be read, moving no more than that takes."""
        if box := self.scene.extent(keys):
            best = Camera.fitting(box, self.size(), max(self.camera.zoom, 1.0))
            is_near = FULL_ZOOM <= self.camera.zoom <= best.zoom and touching({0: box}, self.camera.seen(self.size()))
            self.look(self.camera.showing(box, self.size()) if is_near else best)

    def set_marks(self, marks: Mapping[int, Mark]) -> None:
        self.picture.marks = dict(marks)
        self.repaint_scene()

    def trace(self, node_ids: Iterable[int] | None) -> None:
        """Fade all other nodes, until the next edit or a call with None."""
        self._traced = None if node_ids is None else dict.fromkeys(node_ids, "")
        self.light_axis(None)

    def light_axis(self, axis: int | None) -> None:
        """An axis that no node reduces, broadcasts or moves fades nothing."""
        lit = self._traced if axis is None else axis_roles(self.session.analysis, axis) or self._traced
        if lit != self.picture.lit:
            self.picture.lit, self.picture.lit_axis = lit, axis
            self.repaint_scene()
            self.content_changed.emit()

    def lift(self, keys: Set[int]) -> None:
        """Take nodes and comments off the still picture, to be drawn shifted by `moved_by`."""
        scene, changed = self.scene, keys or self.moving
        self.moving, self.moved_by = keys, QPointF()
        self._moved.clear()
        if keys:
            parts = (scene.reach.get(key) or scene.notes.get(key) for key in keys)
            self._moving_box = around(filter(None, parts), bleed(self.camera.zoom))
        self.repaint_scene(self._areas_of(changed))

    def repaint_scene(self, areas: Iterable[Box] | None = None) -> None:
        if areas is None:
            self._still.clear()
        else:
            self._still.spoil(areas, bleed(self.camera.zoom))
        self.update()

    def update_area(self, box: Box) -> None:
        rect = self.camera.rect_in_view(around([box], bleed(self.camera.zoom))) & QRectF(self.rect())
        self.update(rect.toAlignedRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tasks.setGeometry(12, 12, min(self.width() - 24, 420), self.tasks.sizeHint().height())
        if self._is_unframed:
            self._frame()
        self.view_changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if theme() is not self.picture.colours:
            self.picture.colours = theme()
            self._still.clear()
            self.content_changed.emit()
        ratio, camera = self.devicePixelRatioF(), self.camera
        scale, origin = camera.zoom * ratio, QPoint(round(camera.x * ratio), round(camera.y * ratio))
        dirty = QRectF(event.rect())
        area = QRectF(dirty.topLeft() * ratio, dirty.size() * ratio).toAlignedRect()
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            self._paint_still(painter, area, origin, scale)
            if self.moving:
                shift = origin + (self.moved_by * scale).toPoint()
                self._moved.paint(painter, _on_device(self._moving_box, shift, scale, area), shift, scale)
            painter.translate(origin)
            painter.scale(scale, scale)
            painter.setRenderHints(HINTS)
            for overlay in (self.flash, *self.overlays):
                overlay.draw(painter)
            if self._is_empty:
                painter.resetTransform()
                self._draw_invitation(painter)

    def _paint_still(self, painter: QPainter, area: QRect, origin: QPoint, scale: float) -> None:
        if self.camera.zoom < FULL_ZOOM or self._is_empty:
            painter.fillRect(area, self._paper())
            area = _on_device(around([self.scene.bounds], bleed(self.camera.zoom)), origin, scale, area)
        if not self._is_empty:
            self._still.paint(painter, area, origin, scale)

    @property
    def _is_empty(self) -> bool:
        return not (self.session.graph.nodes or self.scene.notes)

    def _paper(self) -> QColor:
        return paper(self.picture.colours)

    def _draw_still(self, painter: QPainter, area: Box) -> None:
        if self.camera.zoom >= FULL_ZOOM:
            left, top, right, bottom = (int(edge // _DOT_PITCH) * _DOT_PITCH for edge in area)
            row = QPolygonF([QPointF(x, top) for x in range(left, right + 1, _DOT_PITCH)])
            pen = QPen(mix(self._paper().name(), self.picture.colours.muted, 0.4), round(self.devicePixelRatioF()))
            pen.setCosmetic(True)
            painter.setPen(pen)
            for _ in range(top, bottom + 1, _DOT_PITCH):
                painter.drawPoints(row)
                row.translate(0, _DOT_PITCH)
        self.picture.draw(painter, area, self.camera.zoom, self.moving)

    def _draw_moving(self, painter: QPainter, area: Box) -> None:
        self.picture.draw(painter, area, self.camera.zoom, self.moving, still=False)

    def _draw_invitation(self, painter: QPainter) -> None:
        room, flags = QRectF(self.rect()).adjusted(24, 0, -24, 0), Qt.AlignmentFlag.AlignHCenter.value | WRAPPED
        painter.setPen(QColor(self.picture.colours.text))
        painter.setFont(font(17, True))
        painter.drawText(room.translated(0, room.height() / 2 - 60), flags, tr("This graph is empty"))
        if not self.read_only:
            hints = [
                tr("Press Tab or double-click to add an op, or drag one from the list of ops."),
                tr("Press I for a Data and its Load, and O for a Store and its Output."),
                tr("To open a graph, drop its file here or paste its text."),
            ]
            painter.setPen(QColor(self.picture.colours.muted))
            painter.setFont(font(13))
            painter.drawText(room.translated(0, room.height() / 2 - 22), flags, "\n\n".join(hints))

    def _on_graph_replaced(self) -> None:
        session, graph = self.session, self.session.graph
        self.tasks.cancel()
        if session.document is not self._document:
            self._document, self._cameras = session.document, {}
        self.comments, self.chosen_wire, self._traced, self.picture.marks = frozenset(), None, None, {}
        if len(graph.nodes) - len(graph.positions) > LAID_OUT_AT_ONCE:
            work = partial(missing_positions, graph.snapshot())
            self.tasks.run(tr("Laying out the graph…"), work, self._show_graph, self.complain)
            self._show_graph({})
        else:
            self._show_graph(missing_positions(graph))

    def complain(self, error: Exception) -> None:
        self.session.status.emit(str(error))

    def _show_graph(self, positions: Mapping[int, Point]) -> None:
        """Positions that were missing are no edit: they go straight into the graph."""
        graph = self.session.graph
        graph.positions.update({key: at for key, at in positions.items() if key not in graph.positions})
        self._rebuild()
        if not self.keeps_viewport or self._is_unframed:
            self._is_unframed = self.session.index not in self._cameras
            self.camera = self._cameras.get(self.session.index, self.camera)
            if self._is_unframed:
                self._frame()
        self.content_changed.emit()

    def _place_in_rows(self) -> None:
        """A cancelled layout must not leave nodes unseen."""
        graph = self.session.graph
        if missing := graph.nodes.keys() - graph.positions.keys():
            self._show_graph(in_rows(missing))

    def _rebuild(self) -> None:
        old, self.picture = self.picture, Picture(Scene(self.session.analysis), theme(), Stamps())
        self.picture.selection, self.picture.marks = self.selection, old.marks
        self.moving, self.flash.rects = frozenset(), []
        self.repaint_scene()

    def _frame(self) -> None:
        """The whole graph where that is legible, or where it is too large to read through; else its beginning."""
        scene = self.scene
        self.camera = Camera.fitting(scene.bounds, self.size())
        if self.camera.zoom < FULL_ZOOM + 0.1 and 0 < len(scene.boxes) <= _MOST_READ_NODES:
            left, top, right, _ = scene.bounds
            zoom = max(FULL_ZOOM + 0.1, min(_READABLE_ZOOM, (self.width() - 2 * PADDING) / (right - left)))
            first = min(scene.boxes.values(), key=lambda box: box[1])
            across = Camera.centred(QPointF((left + right) / 2, 0), zoom, self.size())
            self.camera = Camera(zoom, across.x, PADDING - top * zoom).showing(first, self.size())

    def _on_graph_changed(self, change: Change) -> None:
        graph, edit, picture = self.session.graph, change.edit, self.picture
        self.comments, self.chosen_wire = self.comments.intersection(graph.notes), None
        if any(node and key not in graph.positions for key, node in edit.nodes.items()) and not self.tasks.busy:
            graph.positions.update(missing_positions(graph))
        if self.session.analysis is not self.scene.analysis:
            self._rebuild()
        else:
            is_read = self.camera.zoom >= TEXT_ZOOM and change.alters_graph
            seen = touching(self.scene.boxes, self.camera.seen(self.size())) if is_read else ()
            before = {key: picture.texts.known[key] for key in seen if key in picture.texts.known}
            areas = self.scene.update(edit, change.touched)
            picture.texts.forget(None if edit.header else change.touched)
            self.flash.show(picture, before, self.camera.zoom < FULL_ZOOM)
            self.repaint_scene(None if edit.header or self.scene.folded else areas)
        if edit.nodes or edit.header:
            self.trace(None)
        self._show_selection()
        self.content_changed.emit()

    def _on_selection_changed(self) -> None:
        self.comments, self.chosen_wire = frozenset(), None
        self._show_selection()

    def _show_selection(self) -> None:
        old, self.picture.selection = self.picture.selection, self.selection
        if old is not self.picture.selection:
            self.repaint_scene(self._areas_of(self.picture.selection ^ old))
        self.update()

    def _areas_of(self, keys: Set[int]) -> list[Box] | None:
        """Where these nodes, their wires and their frames show; None for too many to tell apart."""
        if len(keys) > _MOST_PATCHES:
            return None
        scene = self.scene
        shown = {*keys, *(wire.target for wire in scene.wires_of(keys))}
        notes = [
            box for key, box in scene.notes.items() if not keys.isdisjoint(scene.graph.notes[key].members or [key])
        ]
        return None if len(shown) > 4 * _MOST_PATCHES else notes + [scene.reach[k] for k in shown if k in scene.reach]


def _on_device(box: Box, origin: QPoint, scale: float, within: QRect) -> QRect:
    rect = Camera(scale, origin.x(), origin.y()).rect_in_view(box)
    return (rect & QRectF(within)).toAlignedRect()
