"""Drags. Each shows its effect while the button is down, and makes at most one edit when it is released."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from ascmodel.document.edits import arrange, authoring, nodes
from ascmodel.document.edits.authoring import Inlet
from ascmodel.i18n import tr
from ascmodel.ir.graph import Point
from ascmodel.ir.node import Source
from ascmodel.layout.shapes import HEIGHT, Box, around, snapped, touching
from ascstudio.canvas.drawing.cards import NO_BRUSH, draw_tag
from ascstudio.canvas.editing.editor import CanvasEditor
from ascstudio.canvas.editing.hits import distance, draw_chosen_wire, draw_port_ring, hit_at, wire_at
from ascstudio.canvas.geometry.fonts import width
from ascstudio.canvas.geometry.scene import box_of, middle_of, rect_of
from ascstudio.canvas.geometry.wires import Wire, curve
from ascstudio.theme import faded

_MOST_CURVED = 200


class Gesture:
    """Points are in the scene."""

    scrolls_at_edges = True

    def __init__(self, editor: CanvasEditor, start: QPointF) -> None:
        self.editor, self.surface, self.scene = editor, editor.surface, editor.surface.scene
        self.colours = editor.surface.picture.colours
        self.start = self.point = start

    def move(self, point: QPointF) -> None:
        self.point = point
        self.surface.update()

    def finish(self) -> None:
        pass

    def cancel(self) -> None:
        pass

    def draw(self, painter: QPainter) -> None:
        pass


class Pan(Gesture):
    scrolls_at_edges = False

    def move(self, point: QPointF) -> None:
        camera = self.surface.camera
        self.surface.look(camera.panned((point - self.start) * camera.zoom))


class Band(Gesture):
    def __init__(self, editor: CanvasEditor, start: QPointF) -> None:
        super().__init__(editor, start)
        self._inside: list[int] = []

    def move(self, point: QPointF) -> None:
        super().move(point)
        self._inside = touching(self.scene.boxes, box_of(self._rect))

    def finish(self) -> None:
        keys = {*self.surface.selection, *self._inside}
        for key in touching(self.scene.notes, box_of(self._rect)):
            note = self.scene.graph.notes[key]
            keys.update(note.members if note.collapsed else (key,))
        self.surface.select(self.scene.with_folded(keys))

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(QColor(self.colours.accent), 0))
        painter.setBrush(faded(self.colours.accent, 0.1))
        painter.drawRect(self._rect)
        painter.drawRects([rect_of(self.scene.boxes[key]) for key in self._inside])

    @property
    def _rect(self) -> QRectF:
        return QRectF(self.start, self.point).normalized()


class Move(Gesture):
    """Drags the selection by `lead`, the position that snaps. A lone node without wires drops into a wire."""

    def __init__(self, editor: CanvasEditor, start: QPointF, lead: Point) -> None:
        super().__init__(editor, start)
        self._lead, self._keys, self._by = lead, self.surface.selection, (0.0, 0.0)
        keys, scene = self._keys, self.scene
        rest = scene.reach.keys() - keys
        ends = scene.wires_of(rest if len(rest) < len(keys) else keys)
        self._stretched = [wire for wire in ends if (wire.target in keys) != (wire.source.node in keys)]
        self._loose = (
            editor.node if editor.node is not None and authoring.can_splice(editor.analysis, editor.node) else None
        )
        self._wire: Wire | None = None
        few = len(keys) + len(self._stretched) < _MOST_CURVED and not scene.notes and self._loose is None
        self._reach = around([scene.box(key) for key in keys]) if few else None
        self.surface.lift(keys)

    def move(self, point: QPointF) -> None:
        before, (x, y), style = self._area(), self._lead, self.scene.style
        dx, dy = style.stored_shift((point.x() - self.start.x(), point.y() - self.start.y()))
        at = snapped((x + dx, y + dy)) if self.editor.snaps else (x + dx, y + dy)
        self._by = at[0] - x, at[1] - y
        self.surface.moved_by = QPointF(*style.scene_shift(self._by))
        if self._loose is not None:
            self._wire = wire_at(self.scene, QPointF(*middle_of(style.card(at))), style.height / 2)
        if before and (after := self._area()):
            self.surface.update_area(around([before, after]))
        else:
            self.surface.update()

    def finish(self) -> None:
        self.cancel()
        if self._wire and self._loose is not None:
            position = self._lead[0] + self._by[0], self._lead[1] + self._by[1]
            self.editor.do(authoring.splice, self.editor.analysis, self._loose, self._wire.inlet, position)
        else:
            self.editor.do(arrange.shift, self.scene.graph, self._keys, self._by)

    def cancel(self) -> None:
        self.surface.lift(frozenset())

    def draw(self, painter: QPainter) -> None:
        draw_chosen_wire(painter, self._wire, QColor(self.colours.accent))
        painter.setBrush(NO_BRUSH)
        if len(self._stretched) > _MOST_CURVED:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(QPen(QColor(self.colours.accent), 0))
            painter.drawLines([QLineF(*start, *end) for start, end in map(self._ends, self._stretched)])
        else:
            painter.setPen(self.surface.picture.wire_pen(painter, self.colours.accent, 1.8))
            for wire in self._stretched:
                painter.drawPath(curve(wire.style, *self._ends(wire)))

    def _ends(self, wire: Wire) -> tuple[Point, Point]:
        dx, dy = self.scene.style.scene_shift(self._by)
        if wire.target in self._keys:
            return wire.start, (wire.end[0] + dx, wire.end[1] + dy)
        return (wire.start[0] + dx, wire.start[1] + dy), wire.end

    def _area(self) -> Box | None:
        if self._reach is None:
            return None
        (dx, dy), (left, top, right, bottom) = self.scene.style.scene_shift(self._by), self._reach
        wires = (box_of(curve(wire.style, *self._ends(wire)).controlPointRect()) for wire in self._stretched)
        return around([(left + dx, top + dy, right + dx, bottom + dy), *wires])


class WireDrag(Gesture):
    """From an output, from a loose input, or, picking a wire up by its end, from a wired input."""

    def __init__(self, editor: CanvasEditor, start: QPointF, source: Source | None, inlet: Inlet | None) -> None:
        super().__init__(editor, start)
        held = self.scene.wire(inlet) if inlet else None
        self._lifted = held
        self._is_forward = bool(source or held)
        self.source, self.inlet = held.source if held else source, inlet
        self.reason: str | None = None

    def move(self, point: QPointF) -> None:
        super().move(point)
        scene, before = self.scene, (self.source, self.inlet)
        hit = hit_at(scene, point, self.surface.camera.zoom)
        if self._is_forward:
            self.inlet = hit.inlet or (None if hit.node is None else self._nearest_inlet(hit.node))
        elif hit.node is None:
            self.source = None
        else:
            outlets = scene.outlets(hit.node) or [Source(hit.node)]
            self.source = min(outlets, key=lambda outlet: distance(scene.outlet_point(outlet), point))
        if (self.source, self.inlet) != before:
            source, inlet = self.source, self.inlet
            self.reason = nodes.refusal(scene.analysis, source, inlet.node) if source and inlet else None

    def finish(self) -> None:
        editor, source, inlet = self.editor, self.source, self.inlet
        if self._lifted and inlet:
            editor.do(authoring.replug, editor.analysis, self._lifted.inlet, inlet)
        elif self._lifted:
            editor.do(nodes.disconnect, editor.analysis, *self._lifted.inlet)
        elif source and inlet:
            editor.do(nodes.connect, editor.analysis, source, *inlet)
        else:
            x, y = self.scene.style.position_at((self.point.x(), self.point.y()))
            editor.search(snapped((x, y + (HEIGHT if source else -HEIGHT) / 2)), source, inlet)

    def draw(self, painter: QPainter) -> None:
        colours, loose = self.colours, (self.point.x(), self.point.y())
        start = self.scene.outlet_point(self.source) if self.source else loose
        end = self.scene.inlet_point(self.inlet) if self.inlet else loose
        if self._lifted:
            draw_chosen_wire(painter, self._lifted, faded(colours.base, 0.8))
        colour = colours.error if self.reason else colours.accent
        painter.setPen(QPen(QColor(colour), 2, Qt.PenStyle.DashLine if self.reason else Qt.PenStyle.SolidLine))
        painter.setBrush(NO_BRUSH)
        painter.drawPath(curve(self.scene.style, start, end))
        draw_port_ring(painter, end if self._is_forward else start, colour)
        if remark := self.reason or (tr("Release to cut the wire") if self._lifted and not self.inlet else ""):
            at = self.surface.camera.to_view(self.point) + QPointF(14, 38)
            at.setX(max(0, min(at.x(), self.surface.width() - width(remark, 12, True) - 18)))
            painter.resetTransform()
            draw_tag(painter, at, remark, QColor(colour), colours, 12)

    def _nearest_inlet(self, node: int) -> Inlet:
        """On the card itself a loose input is preferred."""
        scene = self.scene

        def order(inlet: Inlet) -> tuple[bool, bool, float]:
            is_taken = scene.wire(inlet) not in (None, self._lifted)
            return is_taken, inlet.port == scene.ports[node][0], distance(scene.inlet_point(inlet), self.point)

        return min(scene.inlets(node), key=order, default=Inlet(node, 0))


class Knife(Gesture):
    def __init__(self, editor: CanvasEditor, start: QPointF) -> None:
        super().__init__(editor, start)
        self._crossed: list[Wire] = []

    def move(self, point: QPointF) -> None:
        super().move(point)
        stroke = QPainterPath(self.start)
        stroke.lineTo(point)
        stroke.lineTo(point + QPointF(0.5, 0.3))
        self._crossed = list(self.scene.wires_crossing(stroke))

    def finish(self) -> None:
        self.editor.do(authoring.cut_wires, self.editor.analysis, [wire.inlet for wire in self._crossed])

    def draw(self, painter: QPainter) -> None:
        for wire in self._crossed:
            draw_chosen_wire(painter, wire, QColor(self.colours.error))
        painter.setPen(QPen(QColor(self.colours.error), 1.5 / self.surface.camera.zoom, Qt.PenStyle.DashLine))
        painter.drawLine(self.start, self.point)
