"""The graph in view, painted and kept in step with the session. Input is the `Canvas`'s job."""

from collections.abc import Collection, Iterable, Mapping, Set
from functools import partial
from typing import Protocol

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.edits.authoring import Inlet
from ascmodel.i18n import tr
from ascmodel.ir.graph import Edit, Graph, Point
from ascmodel.layout.layers import in_rows, missing_positions
from ascmodel.layout.shapes import Box, around, touching
from ascstudio.canvas.drawing.callout import draw_callout
from ascstudio.canvas.drawing.card_text import CardTexts
from ascstudio.canvas.drawing.cards import HINTS, Stamps
from ascstudio.canvas.drawing.colours import paper
from ascstudio.canvas.drawing.descriptions import axis_roles
from ascstudio.canvas.drawing.flash import Flash
from ascstudio.canvas.drawing.paper import draw_dots, draw_invitation
from ascstudio.canvas.drawing.picture import FULL_ZOOM, TEXT_ZOOM, Mark, Picture, bleed
from ascstudio.canvas.drawing.sizing import best_style, grown, opening_camera, sized_style
from ascstudio.canvas.drawing.tiles import Layer
from ascstudio.canvas.geometry.camera import Camera
from ascstudio.canvas.geometry.folding import with_neighbours
from ascstudio.canvas.geometry.scene import Scene
from ascstudio.canvas.geometry.style import CardStyle
from ascstudio.session import Change, Session
from ascstudio.tasks import TaskBar
from ascstudio.theme import theme

LAID_OUT_AT_ONCE = 3000
_MOST_PATCHES, _MOST_OPENED = 40, 8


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
        self.chosen_style: CardStyle | None = None
        """Its density and direction hold for every graph. With None, each graph gets what fits."""
        self.covered = QSize(0, 0)
        """The strip at the right or the bottom that the minimap takes."""
        self.picture = Picture(Scene(Analysis(Graph())), CardTexts(session.analysis), theme())
        self.comments: frozenset[int] = frozenset()
        """Selected, as `session.selection` holds only nodes."""
        self.chosen_wire: Inlet | None = None
        self.overlays: list[Overlay] = []
        self.is_in_gesture = False
        self.moving: Set[int] = frozenset()
        self.moved_by = QPointF()
        self.flash, self.tasks = Flash(self), TaskBar(self)
        self._still = Layer(self._draw_still, self._paper)
        self._moved = Layer(self._draw_moving)
        self._moving_box: Box = (0, 0, 0, 0)
        self._is_unframed = True
        self._framings: dict[int, tuple[Camera, CardStyle]] = {}
        self._document = session.document
        self._traced: Mapping[int, str] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(240, 160)
        self.tasks.setAutoFillBackground(True)
        self.tasks.cancelled.connect(self._place_in_rows)
        session.graph_replaced.connect(self._on_graph_replaced)
        session.graph_changed.connect(self._on_graph_changed)
        session.foretold.connect(self._on_foretold)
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
    def room(self) -> QSize:
        return self.size() - self.covered

    @property
    def middle(self) -> QPointF:
        return QRectF(QPointF(), self.room).center()

    def select(self, keys: Iterable[int], wire: Inlet | None = None) -> None:
        """Nodes and comments, or one wire."""
        keys, graph = frozenset(keys), self.session.graph
        self.session.select(keys & graph.nodes.keys())
        self.comments = frozenset(key for key in keys & graph.notes.keys() if not graph.notes[key].members)
        self.chosen_wire = wire
        self._show_selection()

    def look(self, camera: Camera) -> None:
        self.camera, self._is_unframed = camera, False
        self._framings[self.session.index] = camera, self.scene.style
        self.view_changed.emit()
        self.update()

    def choose_style(self, style: CardStyle | None) -> None:
        self.chosen_style = style
        self._restyle()
        self.look(opening_camera(self.scene, self.size()))
        self.reveal(self.session.selection)

    def fit(self) -> None:
        self._restyle()
        self.look(Camera.fitting(self.scene.bounds, self.size()))

    def reveal(self, keys: Collection[int]) -> None:
        """Bring nodes into view at a zoom at which they can be read, moving no more than that takes."""
        if box := self.scene.extent(keys):
            best = Camera.fitting(box, self.room, max(self.camera.zoom, 1.0))
            is_near = FULL_ZOOM <= self.camera.zoom <= best.zoom and touching({0: box}, self.camera.seen(self.size()))
            if (camera := self.camera.showing(box, self.room) if is_near else best) != self.camera:
                self.look(camera)

    def set_marks(self, marks: Mapping[int, Mark]) -> None:
        self.picture.marks = dict(marks)
        self.scene.open(self._opened())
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
            self._restyle()
            self.camera = opening_camera(self.scene, self.size())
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
            painter.resetTransform()
            if self._is_empty:
                draw_invitation(painter, QRectF(self.rect()), self.picture.colours, with_hints=not self.read_only)
            elif (node_id := self._called_out) is not None:
                draw_callout(painter, self.picture, node_id, camera, QRectF(QPointF(), self.room))

    @property
    def _called_out(self) -> int | None:
        selection = self.session.selection
        is_shown = self.scene.style.compact and len(selection) == 1 and not self.is_in_gesture
        return min(selection) if is_shown and min(selection) in self.scene.boxes else None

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
            draw_dots(painter, area, self.picture.colours, round(self.devicePixelRatioF()))
        self.picture.draw(painter, area, self.camera.zoom, self.moving)

    def _draw_moving(self, painter: QPainter, area: Box) -> None:
        self.picture.draw(painter, area, self.camera.zoom, self.moving, still=False)

    def _on_graph_replaced(self) -> None:
        session, graph = self.session, self.session.graph
        self.tasks.cancel()
        if session.document is not self._document:
            self._document, self._framings = session.document, {}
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
        if self.keeps_viewport and not self._is_unframed:
            self._rebuild(self._sized(self.scene.style))
        elif framing := self._framings.get(self.session.index):
            self.camera, self._is_unframed = framing[0], False
            self._rebuild(self._sized(self.chosen_style or framing[1]))
        else:
            self._is_unframed = True
            self._rebuild(self._fitting_style())
            self.camera = opening_camera(self.scene, self.size())
        self.content_changed.emit()

    def _place_in_rows(self) -> None:
        """A cancelled layout must not leave nodes unseen."""
        graph = self.session.graph
        if missing := graph.nodes.keys() - graph.positions.keys():
            self._show_graph(in_rows(missing))

    def _texts(self, compact: bool) -> CardTexts:
        known, document = self.picture.texts, self.session.document
        if known.compact == compact and known.analysis is self.scene.analysis is self.session.analysis:
            return known
        return CardTexts(self.session.analysis, compact, document)

    def _sized(self, style: CardStyle) -> CardStyle:
        return replace(sized_style(self._texts(style.compact), style.sideways), spacing=style.spacing)

    def _fitting_style(self) -> CardStyle:
        if self.chosen_style:
            return self._sized(self.chosen_style)
        return best_style(self._texts(False), self._texts(True), self.size())

    def _restyle(self) -> None:
        if (style := self._fitting_style()) != self.scene.style:
            self._rebuild(style)
            self.content_changed.emit()

    def _rebuild(self, style: CardStyle) -> None:
        texts, scene = self._texts(style.compact), Scene(self.session.analysis, style, self._opened())
        old, self.picture = self.picture, Picture(scene, texts, theme(), Stamps())
        self.picture.selection, self.picture.marks = self.selection, old.marks
        self.moving, self.flash.rects = frozenset(), []
        self.repaint_scene()

    def _opened(self) -> Set[int]:
        """A few selected nodes show what is folded into them, and so does a node that a comparison marks."""
        selection = self.session.selection
        return self.picture.marks.keys() | (selection if len(selection) <= _MOST_OPENED else frozenset())

    def _on_graph_changed(self, change: Change) -> None:
        graph, edit = self.session.graph, change.edit
        self.comments, self.chosen_wire = self.comments.intersection(graph.notes), None
        if any(node and key not in graph.positions for key, node in edit.nodes.items()) and not self.tasks.busy:
            graph.positions.update(missing_positions(graph))
        if self.session.analysis is not self.scene.analysis:
            self._rebuild(self._sized(self.scene.style))
        else:
            self._follow_edit(change)
        if edit.nodes or edit.header:
            self.trace(None)
        self._show_selection()
        self.content_changed.emit()

    def _on_foretold(self, node_ids: Set[int]) -> None:
        if node_ids and self.session.analysis is self.scene.analysis:
            self.repaint_scene(self.scene.update(Edit(""), node_ids))

    def _follow_edit(self, change: Change) -> None:
        scene, texts, edit, zoom = self.scene, self.picture.texts, change.edit, self.camera.zoom
        is_all = bool(edit.header or scene.graph.header.fused)
        seen = touching(scene.boxes, self.camera.seen(self.size())) if zoom >= TEXT_ZOOM and change.alters_graph else ()
        before = {key: texts.known[key] for key in seen if key in texts.known}
        texts.forget(None if is_all else change.touched)
        changed = scene.graph.nodes.keys() if is_all else with_neighbours(scene.analysis, change.touched)
        if (style := grown(scene.style, texts, changed)) != scene.style:
            # One card in view keeps its top left corner, where its op is: a selected one, or else the first.
            shown = [key for key in seen if key in scene.graph.positions]
            anchor = min(shown, key=lambda key: (key not in self.selection, scene.boxes[key]), default=None)
            middle = scene.style.position_at(self.camera.to_scene(self.middle).toTuple())
            position = middle if anchor is None else scene.graph.positions[anchor]
            shift = QPointF(*scene.style.card(position)[:2]) - QPointF(*style.card(position)[:2])
            self._rebuild(style)
            self.camera = self.camera.panned(shift * zoom)
        else:
            areas = scene.update(edit, change.touched)
            self.repaint_scene(None if is_all or scene.collapsed else areas)
        self.flash.show(self.picture, before, zoom)

    def _on_selection_changed(self) -> None:
        self.comments, self.chosen_wire = frozenset(), None
        self._show_selection()

    def _show_selection(self) -> None:
        old, self.picture.selection = self.picture.selection, self.selection
        if old is not self.picture.selection:
            self.repaint_scene(self.scene.open(self._opened()))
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
