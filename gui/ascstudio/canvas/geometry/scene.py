"""Where the nodes, wires and notes of a graph lie, kept current as it is edited."""

from collections.abc import Iterable, Iterator, Set

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainterPath

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.edits.authoring import Inlet, input_count
from ascmodel.ir.graph import Edit, GraphNote, Point
from ascmodel.ir.node import Source
from ascmodel.layout.routes import Router
from ascmodel.layout.shapes import WIDTH, Box, around, touching
from ascstudio.canvas.geometry.folding import hosts_of, with_neighbours
from ascstudio.canvas.geometry.fonts import font
from ascstudio.canvas.geometry.style import LINE_HEIGHT, PLAIN, CardStyle, port_place, port_reach
from ascstudio.canvas.geometry.wires import LOOP, Wire
from ascstudio.shown_findings import flagged_in

FRAME_MARGIN, FRAME_TITLE, COMMENT_MARGIN = 14.0, 20.0, 10.0
WRAPPED = Qt.TextFlag.TextWordWrap.value
_MOST_ROUTED_NODES, _MOST_ROUTED_WIRES = 2000, 800
_MOST_PATCHES = 120


def rect_of(box: Box) -> QRectF:
    return QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1])


def box_of(rect: QRectF) -> Box:
    return rect.left(), rect.top(), rect.right(), rect.bottom()


def spot(point: QPointF, radius: float = 0.0) -> Box:
    return point.x() - radius, point.y() - radius, point.x() + radius, point.y() + radius


def nearest_in(rect: QRectF, point: QPointF) -> QPointF:
    return QPointF(min(max(point.x(), rect.left()), rect.right()), min(max(point.y(), rect.top()), rect.bottom()))


def middle_of(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


class Scene:
    """Tables by id. Scanning 10,000 boxes takes half a millisecond, so there is no index to maintain."""

    def __init__(self, analysis: Analysis, style: CardStyle = PLAIN, opened: Set[int] = frozenset()) -> None:
        self.analysis, self.graph, self.style = analysis, analysis.graph, style
        self.opened = opened
        """Nodes that are not folded, and take in none."""
        self.boxes: dict[int, Box] = {}
        """The nodes that show, each with its row of ports."""
        self.ports: dict[int, tuple[int, int]] = {}
        self.wires: dict[int, list[Wire]] = {}
        """By the node that they enter."""
        self.control_edges: list[Wire] = []
        self._controllers = {key for key, node in self.graph.nodes.items() if node.precedes}
        self.reach: dict[int, Box] = {}
        """Around a node and the wires that enter it."""
        self.notes: dict[int, Box] = {}
        self.collapsed: dict[int, int] = {}
        """Hidden nodes, and the collapsed frame that stands for each."""
        self.folded: set[int] = set()
        """Nodes that show on the compact cards of others."""
        self._routed: list[Wire] = []
        self._bounds: Box | None = None
        self._refold(self.graph.nodes.keys())
        self._place_notes()
        self._place(self.graph.nodes.keys())
        self._route()
        self._place_control_edges()

    @property
    def bounds(self) -> Box:
        self._bounds = self._bounds or around([*self.reach.values(), *self.notes.values()])
        return self._bounds

    def card(self, node_id: int) -> Box:
        """Where a node's card lies, or would. Beside the tall cards of inner graphs, the others take one line."""
        left, top, right, bottom = box = self.style.card(self.graph.positions[node_id])
        if self.graph.header.fused and self.graph.nodes[node_id].inner is None:
            return left, (top + bottom - LINE_HEIGHT) / 2, right, (top + bottom + LINE_HEIGHT) / 2
        return box

    def box(self, key: int) -> Box:
        """Of a node or a note. A node in a collapsed frame has the frame's."""
        return self.boxes.get(key) or self.notes.get(self.collapsed.get(key, key)) or self.card(key)

    def extent(self, keys: Iterable[int]) -> Box | None:
        """Around those of the nodes and notes that show, leaving out long rows of ports."""
        shown = (key for key in keys if key in self.reach or key in self.notes)
        boxes = [self.card(key) if key in self.boxes else self.box(key) for key in shown]
        return around(boxes) if boxes else None

    def with_folded(self, keys: Set[int]) -> set[int]:
        """These, and the folded nodes that show on no other card."""
        return {*keys, *(key for key in self.folded if hosts_of(self.analysis, key) <= keys)}

    def update(self, edit: Edit, touched: Set[int]) -> list[Box] | None:
        """Returns the areas to repaint, or None for all."""
        reshaped = {key for key in touched if key in self.boxes and self._count_ports(key) != self.ports[key]}
        self._controllers.update(key for key, node in edit.nodes.items() if node and node.precedes)
        return self._rearrange(reshaped.union(edit.nodes, edit.positions), touched, notes_changed=bool(edit.notes))

    def open(self, node_ids: Set[int]) -> list[Box] | None:
        """Replace `opened`. Returns the areas to repaint."""
        changed, self.opened = self.opened ^ node_ids, node_ids
        return self._rearrange(set(), changed) if self.style.compact else []

    def outlet_point(self, source: Source) -> Point:
        return self._port_point(*source, is_output=True)

    def inlet_point(self, inlet: Inlet) -> Point:
        return self._port_point(*inlet, is_output=False)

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

    def _port_point(self, key: int, port: int, *, is_output: bool) -> Point:
        is_card, turn_box = key in self.boxes, self.style.turn_box
        left, top, right, bottom = turn_box(self.card(key) if is_card else self.box(key))
        count = self.ports[key][is_output] if is_card else 0
        offset = port_place(port, count, right - left) if is_card and not (is_output and port >= count) else 0.0
        return self.style.turn(((left + right) / 2 + offset, bottom if is_output else top))

    def _count_ports(self, key: int) -> tuple[int, int]:
        if key not in self.graph.nodes:
            return 0, 0
        is_end = self.analysis.spec(key).family.is_output
        return input_count(self.analysis, key), 0 if is_end else len(self.analysis.views(key))

    def _rearrange(self, moved: set[int], touched: Set[int], *, notes_changed: bool = False) -> list[Box] | None:
        self.folded.difference_update(moved - self.graph.nodes.keys())
        touched = with_neighbours(self.analysis, touched)  # a card also speaks of its neighbours
        moved |= self._refold(touched)
        old_notes, old_collapsed = self.notes, self.collapsed
        if notes_changed or (moved and old_notes):
            self._place_notes()
        if notes_changed := notes_changed or self.notes != old_notes:
            moved.update(old_collapsed, self.collapsed)
            self._bounds = None
        areas = []
        if moved:
            consumers = self.analysis.wiring.consumers
            moved.update(*[consumers[key] for key in moved])
            areas = [self.reach[key] for key in moved if key in self.reach]
            self._place(moved)
            areas += self._route()
            self._place_control_edges()
        if notes_changed or (moved and self._controllers) or len(moved) + len(touched) > _MOST_PATCHES:
            return None
        return areas + [self.reach[key] for key in moved.union(touched) if key in self.reach]

    def _refold(self, keys: Set[int]) -> set[int]:
        """Returns the nodes that came or went. One that has a finding stays in sight."""
        if not self.style.compact:
            return set()
        analysis, opened = self.analysis, self.opened
        hosts = ((key, hosts_of(analysis, key)) for key in keys - opened - flagged_in(analysis))
        changed = {key for key, its in hosts if its and opened.isdisjoint(its)} ^ self.folded.intersection(keys)
        self.folded ^= changed
        return changed

    def _place(self, keys: Set[int]) -> None:
        nodes, positions, boxes, collapsed = self.graph.nodes, self.graph.positions, self.boxes, self.collapsed
        style, turn, turn_box = self.style, self.style.turn, self.style.turn_box
        self._bounds = None
        edges: dict[int, tuple[float, float, float]] = {}  # the middle, the length and the place of the input edge
        for key in keys:
            is_shown = key in nodes and key in positions and key not in self.folded
            if is_shown and key not in collapsed:
                self.ports[key] = ports = self._count_ports(key)
                left, top, right, bottom = turn_box(self.card(key))
                middle, half = (left + right) / 2, port_reach(max(ports), right - left)
                boxes[key], edges[key] = (
                    turn_box((middle - half, top, middle + half, bottom)),
                    (middle, right - left, top),
                )
                continue
            for table in (boxes, self.ports, self.wires, self.reach):
                table.pop(key, None)
            if is_shown:
                left, top, right, _ = turn_box(self.box(key))
                edges[key] = (left + right) / 2, 0.0, top
        starts: dict[Source, Point] = {}
        for key, (middle, across, y1) in edges.items():
            left, top, right, bottom = turn_box(self.box(key))
            count = self.ports.get(key, (0, 0))[0]
            self.wires[key] = wires = []
            for port, source in enumerate(nodes[key].inputs):
                if source and (source[0] in boxes or collapsed.get(source[0]) not in (None, collapsed.get(key))):
                    start = starts.get(source) or starts.setdefault(source, self.outlet_point(source))
                    end = turn((middle + port_place(port, count, across), y1))
                    wires.append(Wire(source, key, port, start, end, style))
                    x0, y0 = turn(start)
                    if y0 > y1:
                        top, bottom = min(top, y1 - LOOP), max(bottom, y0 + LOOP)
                        right = max(right, x0) + style.span[0] / 2 + LOOP
                    left, right, top = x0 if x0 < left else left, x0 if x0 > right else right, y0 if y0 < top else top
            self.reach[key] = turn_box((left, top, right, bottom))

    def _route(self) -> list[Box]:
        """Returns the areas of the wires that took another way."""
        style, long, router = self.style, self._routed, None
        along, row = int(not style.sideways), style.span[1]

        def length(wire: Wire) -> float:
            return wire.end[along] - wire.start[along]

        if len(self.boxes) <= _MOST_ROUTED_NODES:
            long = [
                wire for wires in self.wires.values() for wire in wires if wire.end[along] - wire.start[along] > row
            ]
            if 0 < len(long) <= _MOST_ROUTED_WIRES:
                router = Router([style.turn_box(self.box(key)) for key in self.reach], row)
        self._routed, areas = long if router else [], []
        for wire in sorted(long, key=lambda wire: (length(wire), wire.target, wire.port)):
            lanes = router.route(wire.source, style.turn(wire.start), style.turn(wire.end)) if router else ()
            if lanes != wire.lanes and wire.target in self.reach:
                wire.lead_through(lanes)
                self.reach[wire.target] = around([self.reach[wire.target], box_of(wire.path.controlPointRect())])
                areas.append(self.reach[wire.target])
        return areas

    def _place_control_edges(self) -> None:
        """They carry no data, so they join cards beside the ports."""
        style, nodes, boxes = self.style, self.graph.nodes, self.boxes

        def end(key: int, edge: int) -> Point:
            box = style.turn_box(self.card(key))
            return style.turn((box[2] - (box[2] - box[0]) / 12, box[edge]))

        pairs = ((key, waiter) for key in sorted(self._controllers & boxes.keys()) for waiter in nodes[key].precedes)
        self.control_edges = [Wire(Source(a), b, 0, end(a, 3), end(b, 1), style) for a, b in pairs if b in boxes]

    def _place_notes(self) -> None:
        self.notes, self.collapsed = {}, {}
        positions, card = self.graph.positions, self.style.card
        for key, note in self.graph.notes.items():
            points = [positions[member] for member in note.members if member in positions]
            if not note.members:
                self.notes[key] = _comment_box(note, card(note.position))
            elif points and note.collapsed:
                self.notes[key] = card(min(points, key=lambda point: point[::-1]))
                self.collapsed.update(dict.fromkeys(note.members, key))
            elif points:
                left, top, right, bottom = around(map(card, points), FRAME_MARGIN)
                self.notes[key] = left, top - FRAME_TITLE + 6, right, bottom - 6


def _comment_box(note: GraphNote, place: Box) -> Box:
    room = QRectF(0, 0, WIDTH - 2 * COMMENT_MARGIN, 0)
    text = QFontMetricsF(font(12)).boundingRect(room, WRAPPED, note.text)
    x, y = place[:2]
    return x, y, x + max(WIDTH, text.width() + 20), y + text.height() + 2 * COMMENT_MARGIN
