"""Paints part of a scene, for the screen and for image files alike. Detail falls away with the zoom."""

from collections import defaultdict
from collections.abc import Mapping, Set
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ascmodel.findings import RANKS, Severity
from ascmodel.i18n import mark, tr
from ascmodel.layout.shapes import MANY_PORTS, Box, touching
from ascstudio.canvas.drawing.card_text import CardTexts
from ascstudio.canvas.drawing.cards import (
    HINTS,
    NO_BRUSH,
    NO_PEN,
    RADIUS,
    Stamps,
    draw_badge,
    draw_card,
    draw_name,
    draw_tag,
)
from ascstudio.canvas.drawing.colours import group_colour, paper
from ascstudio.canvas.drawing.typesetting import CardShape, Detail
from ascstudio.canvas.geometry.fonts import fitted, font
from ascstudio.canvas.geometry.scene import COMMENT_MARGIN, WRAPPED, Scene, rect_of
from ascstudio.canvas.geometry.style import LINE_HEIGHT
from ascstudio.canvas.geometry.wires import Wire
from ascstudio.shown_findings import findings_at, flagged_among, flagged_in
from ascstudio.theme import Theme, faded, mix
from ascstudio.widgets.icons import chevron

Mark = Literal["added", "removed", "changed"]

FULL_ZOOM, TEXT_ZOOM = 0.56, 0.2
_LINE_TEXT_ZOOM = 0.36
_CURVED_ZOOM, _ALWAYS_CURVED = 0.34, 300
_MARKS = {
    "added": ("good", mark("+ added")),
    "removed": ("error", mark("− removed")),
    "changed": ("warning", mark("~ changed")),
}
_DIM = 0.25
_FEW = 8


def bleed(zoom: float) -> float:
    """How far outlines, badges and tags reach past a box."""
    return max(36.0, 12 / zoom)


class Picture:
    def __init__(self, scene: Scene, texts: CardTexts, colours: Theme, stamps: Stamps | None = None) -> None:
        """With no `stamps`, cards are drawn as vectors."""
        self.scene, self.texts, self.colours, self._stamps = scene, texts, colours, stamps
        self.selection: Set[int] = frozenset()
        """Nodes and comments."""
        self.marks: Mapping[int, Mark] = {}
        self.lit: Mapping[int, str] | None = None
        """While set, all other nodes fade. A node's text is shown as a tag."""
        self.lit_axis: int | None = None

    def draw(
        self, painter: QPainter, area: Box, zoom: float, moving: Set[int] = frozenset(), still: bool = True
    ) -> None:
        """Either what stays still while the `moving` nodes are dragged, or what moves as one with them."""
        scene, margin = self.scene, bleed(zoom)
        area = area[0] - margin, area[1] - margin, area[2] + margin, area[3] + margin
        keys = touching(scene.reach, area)
        if moving:
            keys = [key for key in keys if (key in moving) != still]
        wires = [wire for key in keys for wire in scene.wires[key]]
        if moving:
            wires = [wire for wire in wires if (wire.source[0] in moving) != still]
        nodes = touching({key: scene.boxes[key] for key in sorted(keys) if key in scene.boxes}, area)
        notes = [key for key in touching(scene.notes, area) if self._is_among(key, moving) != still]
        painter.setRenderHints(HINTS)
        for key in notes:
            if self._is_open_frame(key):
                self._draw_frame(painter, key)
        if still:
            self._draw_control_edges(painter, rect_of(area))
        self.draw_wires(painter, wires, zoom)
        if zoom < (_LINE_TEXT_ZOOM if scene.style.compact else TEXT_ZOOM):
            self.draw_blocks(painter, nodes, zoom)
        else:
            self._draw_cards(painter, nodes, zoom)
        for key in notes:
            self._draw_note(painter, key, zoom)
        self._draw_signs(painter, nodes, zoom)

    def shape(self, card: Box, zoom: float) -> CardShape:
        style = self.scene.style
        is_line = style.compact or card[3] - card[1] < LINE_HEIGHT + 1
        detail: Detail = "line" if is_line else "far" if zoom < FULL_ZOOM else "full"
        return CardShape(style.width, LINE_HEIGHT if is_line else style.height, detail, style.sideways)

    def wire_pen(self, painter: QPainter, colour: QColor | str, weight: float = 1.3) -> QPen:
        """Qt draws one-pixel lines many times faster than others."""
        is_thin = self._stamps and weight * painter.deviceTransform().m11() < 1.75
        return QPen(QColor(colour), 0 if is_thin else weight)

    def draw_wires(self, painter: QPainter, wires: list[Wire], zoom: float) -> None:
        colours, selection, lit, analysis = self.colours, self.selection, self.lit, self.scene.analysis
        styles: defaultdict[str | Severity, list[Wire]] = defaultdict(list)
        if not (selection or lit is not None or flagged_in(analysis)):
            styles["plain"] = wires
        flagged = {key: self._port_severities(key) for key in flagged_among(analysis, (w.target for w in wires))}
        for wire in () if styles else wires:
            source, target = wire.source[0], wire.target
            if lit is not None and not (source in lit and target in lit):
                styles["dim"].append(wire)
            elif target in flagged and wire.port in flagged[target]:
                styles[flagged[target][wire.port]].append(wire)
            else:
                styles["chosen" if source in selection or target in selection else "plain"].append(wire)
        is_straight = zoom < _CURVED_ZOOM and len(self.scene.boxes) > _ALWAYS_CURVED
        plain = mix(paper(colours).name(), colours.muted, 0.45 if is_straight else 0.95)
        pens: dict[str | Severity, QPen] = {
            "dim": self.wire_pen(painter, mix(paper(colours).name(), colours.muted, 0.2)),
            "plain": self.wire_pen(painter, plain),
            "chosen": self.wire_pen(painter, colours.accent, 1.8 if len(selection) < _FEW else 1.3),
            **{severity: self.wire_pen(painter, colours.severity(severity), 1.8) for severity in Severity},
        }
        painter.setBrush(NO_BRUSH)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_straight or len(self.scene.boxes) < 3000)
        for style, pen in pens.items():
            if isinstance(style, Severity):
                pen.setDashPattern([3, 2])
            painter.setPen(pen)
            if is_straight:
                painter.drawLines([wire.line for wire in styles[style]])
            else:
                for wire in styles[style]:
                    painter.drawPath(wire.path)
        painter.setRenderHints(HINTS)
        for severity in Severity if zoom >= TEXT_ZOOM else ():
            for wire in styles[severity]:
                at = wire.path.pointAtPercent(wire.path.percentAtLength(max(wire.path.length() - 19, 0)))
                draw_badge(painter, at, severity, colours, 6.5)

    def draw_blocks(self, painter: QPainter, nodes: list[int], zoom: float) -> None:
        """Flat boxes, for the overview and the minimap."""
        boxes, lit, spec = self.scene.boxes, self.lit, self.scene.analysis.spec
        groups: defaultdict[tuple[str, float], list[QRectF]] = defaultdict(list)
        least = 1.5 / zoom
        for key in nodes:
            left, top, right, bottom = boxes[key]
            style = spec(key).group, 0.7 if lit is None or key in lit else 0.15
            groups[style].append(QRectF(left, top, max(right - left, least), max(bottom - top, least)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(boxes) < 3000)
        painter.setPen(NO_PEN)
        for (group, share), rects in groups.items():
            painter.setBrush(mix(paper(self.colours).name(), group_colour(group, self.colours).name(), share))
            painter.drawRects(rects)
        painter.setRenderHints(HINTS)

    def _draw_control_edges(self, painter: QPainter, area: QRectF) -> None:
        pen = self.wire_pen(painter, self.colours.faint)
        pen.setDashPattern([2, 3])
        for edge in self.scene.control_edges:
            if edge.path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(area):
                painter.strokePath(edge.path, pen)

    def _draw_cards(self, painter: QPainter, nodes: list[int], zoom: float) -> None:
        scene, colours, lit, stamps = self.scene, self.colours, self.lit, self._stamps
        for key in sorted(nodes, key=self.selection.__contains__):
            card, box = self.texts[key], scene.card(key)
            (x, y), shape = box[:2], self.shape(box, zoom)
            if lit is not None or self.marks:
                is_dim = lit is not None and key not in lit
                painter.setOpacity(_DIM if is_dim else 0.6 if self.marks.get(key) == "removed" else 1.0)
            if stamps and max(scene.ports[key]) < MANY_PORTS:
                stamps.stamp(painter, x, y, card, shape, colours)
            else:
                painter.translate(x, y)
                draw_card(painter, card, shape, colours)
                painter.translate(-x, -y)
            if zoom > (0.28 if shape.detail == "far" else 0.41):
                draw_name(painter, QPointF(x, y), card, shape, self.texts.name(key), colours)
        painter.setOpacity(1.0)

    def _draw_signs(self, painter: QPainter, nodes: list[int], zoom: float) -> None:
        boxes, colours, analysis, is_compact = (
            self.scene.boxes,
            self.colours,
            self.scene.analysis,
            self.scene.style.compact,
        )
        if chosen := [rect_of(boxes[key]) for key in nodes if key in self.selection]:
            self.outline(painter, chosen, QColor(colours.accent), zoom)
        size = 8 if is_compact else 10 if zoom >= FULL_ZOOM else 16
        lift = -3 if is_compact else 2  # between compact cards there is little room
        for key in filter(self.marks.__contains__, nodes if self.marks else ()):
            tone, text = _MARKS[self.marks[key]]
            colour = QColor(getattr(colours, tone))
            self.outline(painter, [rect_of(boxes[key]).adjusted(-1, -1, 1, 1)], colour, zoom)
            if zoom >= TEXT_ZOOM:
                draw_tag(painter, QPointF(boxes[key][0] - 3, boxes[key][1] - lift), tr(text), colour, colours, size)
        if self.lit and self.lit_axis is not None and zoom >= TEXT_ZOOM:
            for key in filter(self.lit.get, nodes):
                at = QPointF(boxes[key][0], boxes[key][1] - lift)
                draw_tag(painter, at, self.lit[key], colours.nth(self.lit_axis), colours, size)
        flagged = flagged_among(analysis, nodes)
        if zoom < TEXT_ZOOM and len(analysis.flagged) > _ALWAYS_CURVED:
            for severity in Severity:
                rects = [rect_of(boxes[key]) for key in flagged if self._worst({key}) is severity]
                self.outline(painter, rects, colours.severity(severity), zoom)
        else:
            for key in sorted(flagged):
                if worst := self._worst({key}):
                    corner = rect_of(self.scene.card(key)).topRight() - QPointF(2, 0)
                    draw_badge(painter, corner, worst, colours, max(6.5 if is_compact else 8.0, 5.5 / zoom))

    def outline(self, painter: QPainter, rects: list[QRectF], colour: QColor, zoom: float) -> None:
        painter.setBrush(NO_BRUSH)
        if zoom < TEXT_ZOOM:
            is_crowd = (
                len(self.scene.boxes) > _ALWAYS_CURVED and len(self.selection) + len(self.scene.analysis.flagged) > 99
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_crowd)
            painter.setPen(QPen(colour, 0 if is_crowd else 2 / zoom))
            painter.drawRects(rects)
            painter.setRenderHints(HINTS)
            return
        painter.setPen(QPen(colour, max(2.0, 1.5 / zoom)))
        for rect in rects:
            painter.drawRoundedRect(rect.adjusted(-0.5, -0.5, 1, 1), RADIUS, RADIUS)

    def _draw_frame(self, painter: QPainter, key: int) -> None:
        colours = self.colours
        painter.setPen(QPen(QColor(colours.accent if self._is_among(key, self.selection) else colours.faint), 1))
        painter.setBrush(faded(colours.muted, 0.08))
        painter.drawRoundedRect(rect_of(self.scene.notes[key]), 10, 10)

    def _draw_note(self, painter: QPainter, key: int, zoom: float) -> None:
        note, rect, colours = self.scene.graph.notes[key], rect_of(self.scene.notes[key]), self.colours
        tone = colours.muted if note.members else "#eab308"
        if not self._is_open_frame(key):
            is_chosen = self._is_among(key, self.selection)
            painter.setPen(QPen(QColor(colours.accent), 2) if is_chosen else QPen(mix(colours.border, tone, 0.5), 1))
            painter.setBrush(mix(colours.button, tone, 0.16))
            for layer in (6, 3, 0) if note.members else (0,):
                painter.drawRoundedRect(rect.adjusted(layer, layer, -layer, layer), RADIUS, RADIUS)
        painter.setPen(QColor(colours.text))
        if not note.members:
            painter.setFont(font(12))
            text = "".join(char if char.isprintable() or char == "\n" else " " for char in note.text)
            painter.drawText(rect.adjusted(COMMENT_MARGIN, COMMENT_MARGIN, -COMMENT_MARGIN, 0), WRAPPED, text)
            return
        x, y = rect.x() + 13, rect.y() + 13
        size = 12 if zoom >= FULL_ZOOM or self.scene.style.compact else 20
        painter.setFont(font(size, True))
        painter.drawText(QPointF(x + 10, y + size * 0.375), fitted(note.text, rect.width() - 34, size, True))
        painter.setPen(QPen(QColor(colours.muted), 1.6, c=Qt.PenCapStyle.RoundCap))
        painter.drawPolyline(chevron(QPointF(x, y), is_folded=note.collapsed))
        if note.collapsed:
            if not self.scene.style.compact:
                painter.setFont(font(11))
                painter.drawText(QPointF(x + 10, y + 32), tr("Nodes inside: {count}", count=len(note.members)))
            if worst := self._worst(set(note.members)):
                draw_badge(painter, rect.topRight(), worst, colours, 8.0)

    def _is_open_frame(self, key: int) -> bool:
        note = self.scene.graph.notes[key]
        return bool(note.members) and not note.collapsed

    def _is_among(self, note_id: int, keys: Set[int]) -> bool:
        return all(key in keys for key in self.scene.graph.notes[note_id].members or (note_id,))

    def _worst(self, node_ids: set[int]) -> Severity | None:
        analysis = self.scene.analysis
        severities = (
            finding.severity for key in flagged_among(analysis, node_ids) for finding in findings_at(analysis, key)
        )
        return min(severities, key=RANKS.__getitem__, default=None)

    def _port_severities(self, node_id: int) -> dict[int | None, Severity]:
        findings = sorted(findings_at(self.scene.analysis, node_id), key=lambda finding: -RANKS[finding.severity])
        return {finding.place.port: finding.severity for finding in findings}
