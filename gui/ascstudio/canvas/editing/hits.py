"""What lies under the pointer, how it shows that, and its tooltip."""

from msgspec import Struct
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from ascmodel.document.edits.authoring import Inlet
from ascmodel.i18n import tr
from ascmodel.ir.graph import Point
from ascmodel.ir.node import Source
from ascmodel.layout.shapes import Box, touching
from ascstudio.canvas.drawing.cards import NO_BRUSH
from ascstudio.canvas.drawing.descriptions import describe_findings, describe_node, describe_view
from ascstudio.canvas.drawing.picture import TEXT_ZOOM
from ascstudio.canvas.geometry.scene import FRAME_TITLE, Scene, box_of, rect_of, spot
from ascstudio.canvas.geometry.wires import Wire
from ascstudio.canvas.surface import Surface
from ascstudio.theme import faded


class Hit(Struct, frozen=True):
    node: int | None = None
    inlet: Inlet | None = None
    outlet: Source | None = None
    wire: Inlet | None = None
    note: int | None = None
    on_toggle: bool = False
    """On the arrow that collapses or expands a frame."""


def hit_at(scene: Scene, point: QPointF, zoom: float) -> Hit:
    radius = 6.0 if scene.style.compact else min(max(9.0, 7 / zoom), 16.0)
    near = sorted(touching(scene.boxes, spot(point, radius)), reverse=True)
    notes = touching(scene.notes, spot(point))
    for key in notes:
        if not scene.graph.notes[key].members or scene.graph.notes[key].collapsed:
            return _note_hit(scene, key, point)
    for key in near if zoom >= TEXT_ZOOM else ():
        ports = [(scene.inlet_point(inlet), Hit(key, inlet=inlet)) for inlet in scene.inlets(key)]
        ports += [(scene.outlet_point(outlet), Hit(key, outlet=outlet)) for outlet in scene.outlets(key)]
        at, hit = min(ports, key=lambda port: distance(port[0], point), default=(None, None))
        if at and hit and distance(at, point) <= radius:
            return hit
    for key in near:
        if rect_of(scene.card(key)).adjusted(-2, -2, 2, 2).contains(point):
            return Hit(key)
    for key in notes:
        if point.y() < scene.notes[key][1] + FRAME_TITLE + 6:
            return _note_hit(scene, key, point)
    wire = wire_at(scene, point, 5 / zoom) if zoom >= TEXT_ZOOM else None
    return Hit(wire=wire.inlet if wire else None)


def wire_at(scene: Scene, point: QPointF, radius: float) -> Wire | None:
    tries = (scene.wires_crossing(rect_of(spot(point, radius * share))) for share in (0.3, 1.0))
    return next((wire for crossing in tries for wire in crossing), None)


def distance(a: Point, b: QPointF) -> float:
    return abs(complex(a[0] - b.x(), a[1] - b.y()))


def _note_hit(scene: Scene, key: int, point: QPointF) -> Hit:
    left, top, _, _ = scene.notes[key]
    return Hit(note=key, on_toggle=bool(scene.graph.notes[key].members) and distance((left + 12, top + 13), point) < 12)


def describe(scene: Scene, hit: Hit) -> list[str]:
    analysis, nodes = scene.analysis, scene.graph.nodes
    if inlet := hit.inlet or hit.wire:
        names = {"port": analysis.spec(inlet.node).input(inlet.port).name, "name": nodes[inlet.node].name}
        if wire := scene.wire(inlet):
            title = tr("From {source} to input {port} of {name}", source=nodes[wire.source.node].name, **names)
            return [title, *describe_view(analysis, *wire.source), *describe_findings(analysis, *inlet)]
        return [tr("Input {port} of {name}. Drag from it to wire it.", **names)]
    if hit.outlet:
        port = analysis.spec(hit.outlet.node).output(hit.outlet.port).name
        title = tr("Output {port} of {name}", port=port, name=nodes[hit.outlet.node].name)
        return [title, *describe_view(analysis, *hit.outlet)]
    return [] if hit.node is None else describe_node(analysis, hit.node)


def draw_port_ring(painter: QPainter, at: Point, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 1.5))
    painter.setBrush(faded(colour, 0.3))
    painter.drawEllipse(QPointF(*at), 7, 7)


def draw_chosen_wire(painter: QPainter, wire: Wire | None, colour: QColor) -> None:
    if wire:
        painter.setPen(QPen(colour, 3.5))
        painter.setBrush(NO_BRUSH)
        painter.drawPath(wire.path)


class Hover:
    """Shows the port or wire under the pointer, and the selected wire."""

    def __init__(self, surface: Surface) -> None:
        self._surface, self.hit = surface, Hit()

    def show(self, hit: Hit) -> None:
        if hit != self.hit:
            areas = self._area(self.hit), self._area(hit)
            self.hit = hit
            for area in filter(None, areas):
                self._surface.update_area(area)

    def forget(self) -> None:
        self.hit = Hit()

    def draw(self, painter: QPainter) -> None:
        scene, accent = self._surface.scene, self._surface.picture.colours.accent
        for inlet, strength in ((self.hit.wire, 0.5), (self._surface.chosen_wire, 1.0)):
            draw_chosen_wire(painter, scene.wire(inlet) if inlet else None, faded(accent, strength))
        if at := self._port(self.hit):
            draw_port_ring(painter, at, accent)

    def _port(self, hit: Hit) -> Point | None:
        scene = self._surface.scene
        return scene.inlet_point(hit.inlet) if hit.inlet else scene.outlet_point(hit.outlet) if hit.outlet else None

    def _area(self, hit: Hit) -> Box | None:
        if hit.wire and (wire := self._surface.scene.wire(hit.wire)):
            return box_of(wire.path.controlPointRect())
        return (*at, *at) if (at := self._port(hit)) else None
