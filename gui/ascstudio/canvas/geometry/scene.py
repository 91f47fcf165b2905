"""Where the nodes, wires and notes of a graph lie, kept current as it is edited."""

from collections.abc import Iterable, Iterator, Set

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainterPath

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.authoring import Inlet
from ascmodel.ir.graph import Edit, Note, Point
from ascmodel.ir.node import Source
from ascmodel.layout.routes import Lane, Router
from ascmodel.layout.shapes import HEIGHT, WIDTH, Box, around, card_box, half_width, port_offset, touching
from ascstudio.canvas.geometry.fonts import font

FRAME_MARGIN, FRAME_TITLE, COMMENT_MARGIN = 14.0, 20.0, 10.0
WRAPPED = Qt.TextFlag.TextWordWrap.value
_MOST_ROUTED_NODES, _MOST_ROUTED_WIRES = 2000, 800
_MOST_PATCHES = 120
_LOOP = 40.0


def rect_of(box: Box) -> QRectF:
    return QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1])


def box_of(rect: QRectF) -> Box:
    return rect.left(), rect.top(), rect.right(), rect.bottom()


def spot(point: QPointF, radius: float = 0.0) -> Box:
    return point.x() - radius, point.y() - radius, point.x() + radius, point.y() + radius


def curve(x0: float, y0: float, x1: float, y1: float, lanes: Iterable[Lane] = ()) -> QPainterPath:
    path = QPainterPath(QPointF(x0, y0))
    if y1 < y0 - _LOOP / 2:
        lane = (x0 + x1) / 2 if abs(x1 - x0) > WIDTH + _LOOP else max(x0, x1) + WIDTH / 2 + _LOOP
        path.cubicTo(x0, y0 + _LOOP, lane, y0 + _LOOP, lane, y0 - 10)
        path.lineTo(lane, y1 + 10)
        path.cubicTo(lane, y1 - _LOOP, x1, y1 - _LOOP, x1, y1)
        return path
    for x, top, bottom in (*lanes, (x1, y1, y1)):
        if x != x0:
            bend = max((top - y0) * 0.75, 16.0)
            path.cubicTo(x0, y0 + bend, x, top - bend, x, top)
        path.lineTo(x, bottom)
        x0, y0 = x, bottom
    return path


class Wire(Struct, gc=False):
    source: Source
    target: int
    port: int
    x0: float
    y0: float
    x1: float
    y1: float
    lanes: tuple[Lane, ...] = ()
    _path: QPainterPath | None = None
    _line: QLineF | None = None

    @property
    def inlet(self) -> Inlet:
        return Inlet(self.target, self.port)

    @property
    def path(self) -> QPainterPath:
        if self._path is None:
            self._path = curve(self.x0, self.y0, self.x1, self.y1, self.lanes)
        return self._path

    @property
    def line(self) -> QLineF:
        if self._line is None:
            self._line = QLineF(self.x0, self.y0, self.x1, self.y1)
        return self._line

    def lead_through(self, lanes: tuple[Lane, ...]) -> None:
        self.lanes, self._path = lanes, None

    def crosses(self, shape: QRectF | QPainterPath) -> bool:
        # There and back again encloses nothing, so only the line itself counts.
        trace = QPainterPath(self.path)
        trace.connectPath(self.path.toReversed())
        return trace.intersects(shape)


class Scene:
    """Tables by id. Scanning 10,000 boxes takes half a millisecond, so there is no index to maintain."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.graph = analysis, analysis.graph
        self.boxes: dict[int, Box] = {}
        """The nodes that show."""
        self.ports: dict[int, tuple[int, int]] = {}
        self.wires: dict[int, list[Wire]] = {}
        """By the node that they enter."""
        self.reach: dict[int, Box] = {}
        """Around a node and the wires that enter it."""
        self.notes: dict[int, Box] = {}
        self.folded: dict[int, int] = {}
        """Hidden nodes, and the collapsed frame that stands for each."""
        self._routed: list[Wire] = []
        self._bounds: Box | None = None
        self._place_notes()
        self._place(self.graph.nodes.keys())
        self._route()

    @property
    def bounds(self) -> Box:
        self._bounds = self._bounds or around([*self.reach.values(), *self.notes.values()])
        return self._bounds

    def box(self, key: int) -> Box:
        """Of a node or a note. A hidden node has its frame's."""
        return self.boxes.get(key) or self.notes[self.folded.get(key, key)]

    def extent(self, keys: Iterable[int]) -> Box | None:
        """Around those of the nodes and notes that show, leaving out long rows of ports."""
        shown = (key for key in keys if key in self.reach or key in self.notes)
        boxes = [card_box(self.graph.positions[key]) if key in self.boxes else self.box(key) for key in shown]
        return around(boxes) if boxes else None

    def update(self, edit: Edit, touched: Set[int]) -> list[Box] | None:
        """Returns the areas to repaint, or None for all."""
        reshaped = {key for key in touched if key in self.boxes and self._count_ports(key) != self.ports[key]}
        moved = reshaped.union(edit.nodes, edit.positions)
        old_notes, old_folded = self.notes, self.folded
        if edit.notes or (moved and old_notes):
            self._place_notes()
        if edit.notes or self.notes != old_notes:
            moved.update(old_folded, self.folded)
            self._bounds = None
        areas = []
        if moved:
            consumers = self.analysis.wiring.consumers
            moved.update(*[consumers[key] for key in moved])
            areas = [self.reach[key] for key in moved if key in self.reach]
            self._place(moved)
            areas += self._route()
        if edit.notes or self.notes != old_notes or len(moved) + len(touched) > _MOST_PATCHES:
            return None
        return areas + [self.reach[key] for key in moved.union(touched) if key in self.reach]

    def outlet_point(self, source: Source) -> Point:
        left, _, right, bottom = self.box(source.node)
        count = self.ports[source.node][1] if source.node in self.boxes else 0
        return (left + right) / 2 + (port_offset(source.port, count) if source.port < count else 0.0), bottom

    def inlet_point(self, inlet: Inlet) -> Point:
        left, top, right, _ = self.box(inlet.node)
        offset = port_offset(inlet.port, self.ports[inlet.node][0]) if inlet.node in self.boxes else 0.0
        return (left + right) / 2 + offset, top

    def inlets(self, node_id: int) -> list[Inlet]:
        """With the spare one of an op that takes any number."""
        count = self.ports[node_id][0] + self.analysis.spec(node_id).has_dynamic_inputs
        return [Inlet(node_id, port) for port in range(count)]

    def outlets(self, node_id: int) -> list[Source]:
        return [Source(node_id, port) for port in range(self.ports[node_id][1])]

    def wire(self, inlet: Inlet) -> Wire | None:
        return next((wire for wire in self.wires.get(inlet.node, ()) if wire.port == inlet.port), None)

    def wires_of(self, keys: Set[int]) -> Iterator[Wire]:
        """Those with at least one end on these nodes."""
        consumers = self.analysis.wiring.consumers
        for target in set(keys).union(*[consumers.get(key, ()) for key in keys]):
            yield from (wire for wire in self.wires.get(target, ()) if target in keys or wire.source.node in keys)

    def wires_crossing(self, shape: QRectF | QPainterPath) -> Iterator[Wire]:
        area = shape if isinstance(shape, QRectF) else shape.controlPointRect().adjusted(-1, -1, 1, 1)
        for key in touching(self.reach, box_of(area)):
            for wire in self.wires[key]:
                if wire.path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(area) and wire.crosses(shape):
                    yield wire

    def _count_ports(self, key: int) -> tuple[int, int]:
        node = self.graph.nodes.get(key)
        if node is None:
            return 0, 0
        spec = self.analysis.spec(key)
        return max(len(node.inputs), len(spec.inputs)), 0 if spec.family.is_output else len(self.analysis.views(key))

    def _place(self, keys: Set[int]) -> None:
        nodes, positions, boxes, folded = self.graph.nodes, self.graph.positions, self.boxes, self.folded
        self._bounds = None
        present = []
        for key in keys:
            if key in nodes and key in positions:
                present.append(key)
                if key not in folded:
                    self.ports[key] = ports = self._count_ports(key)
                    boxes[key] = card_box(positions[key], half_width(max(ports)))
                    continue
            for table in (boxes, self.ports, self.wires, self.reach):
                table.pop(key, None)
        starts: dict[Source, Point] = {}
        for key in present:
            left, top, right, bottom = self.box(key)
            middle, y1, count = (left + right) / 2, top, self.ports.get(key, (0, 0))[0]
            self.wires[key] = wires = []
            for port, source in enumerate(nodes[key].inputs):
                if source and (source[0] in boxes or folded.get(source[0]) not in (None, folded.get(key))):
                    x0, y0 = starts.get(source) or starts.setdefault(source, self.outlet_point(source))
                    wires.append(Wire(source, key, port, x0, y0, middle + (count and port_offset(port, count)), y1))
                    if y0 > y1:
                        top, bottom = min(top, y1 - _LOOP), max(bottom, y0 + _LOOP)
                        right = max(right, x0, middle + WIDTH / 2) + WIDTH / 2 + _LOOP
                    left, right, top = x0 if x0 < left else left, x0 if x0 > right else right, y0 if y0 < top else top
            self.reach[key] = left, top, right, bottom

    def _route(self) -> list[Box]:
        """Returns the areas of the wires that took another way."""
        long, router = self._routed, None
        if len(self.boxes) <= _MOST_ROUTED_NODES:
            long = [wire for wires in self.wires.values() for wire in wires if wire.y1 - wire.y0 > HEIGHT]
            if 0 < len(long) <= _MOST_ROUTED_WIRES:
                router = Router([self.box(key) for key in self.reach])
        self._routed, areas = long if router else [], []
        for wire in sorted(long, key=lambda wire: (wire.y1 - wire.y0, wire.target, wire.port)):
            lanes = router.route(wire.source, (wire.x0, wire.y0), (wire.x1, wire.y1)) if router else ()
            if lanes != wire.lanes and wire.target in self.reach:
                wire.lead_through(lanes)
                self.reach[wire.target] = around([self.reach[wire.target], box_of(wire.path.controlPointRect())])
                areas.append(self.reach[wire.target])
        return areas

    def _place_notes(self) -> None:
        self.notes, self.folded = {}, {}
        positions = self.graph.positions
        for key, note in self.graph.notes.items():
            points = [positions[member] for member in note.members if member in positions]
            if not note.members:
                self.notes[key] = _comment_box(note)
            elif points and note.collapsed:
                self.notes[key] = card_box(min(points, key=lambda point: point[::-1]))
                self.folded.update(dict.fromkeys(note.members, key))
            elif points:
                left, top, right, bottom = around(map(card_box, points), FRAME_MARGIN)
                self.notes[key] = left, top - FRAME_TITLE + 6, right, bottom - 6


def _comment_box(note: Note) -> Box:
    room = QRectF(0, 0, WIDTH - 2 * COMMENT_MARGIN, 0)
    text = QFontMetricsF(font(12)).boundingRect(room, WRAPPED, note.text)
    x, y = note.position
    return x - WIDTH / 2, y, x - WIDTH / 2 + max(WIDTH, text.width() + 20), y + text.height() + 2 * COMMENT_MARGIN
