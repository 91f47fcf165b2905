"""The loop nest and the tree of axes, each as an indented list."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from ascmodel.i18n import tr
from ascmodel.ir.header import AxisKind, Header
from ascmodel.schedule.candidates import Candidate
from ascmodel.schedule.loops import OutlineEntry, describe_vector
from ascmodel.schedule.names import axis_kind
from ascstudio.session import Session
from ascstudio.theme import theme
from ascstudio.widgets.rows import Index, RowList, set_bold, write

INDENT = 14


class OutlineRow(NamedTuple):
    entry: OutlineEntry
    title: str
    detail: str
    mark: str = ""
    tone: str = "muted"


class OutlineList(RowList[OutlineRow]):
    """A node's row selects it on the canvas, and an axis's row lights the axis up there."""

    def __init__(self, session: Session) -> None:
        super().__init__(tr("There is nothing to schedule here. Open a kernel that has nodes."))
        self._session, self._is_following = session, False
        self.setMouseTracking(True)
        session.selection_changed.connect(self.follow_selection)

    def follow_selection(self) -> None:
        selection, current = self._session.selection, self.current
        if not (current and current.entry.node_id in selection):
            self._is_following = True
            self.go_to(next((at for at, row in enumerate(self.rows) if row.entry.node_id in selection), -1))
            self._is_following = False

    def paint_row(self, painter: QPainter, area: QRect, row: OutlineRow) -> None:
        colours = theme()
        painter.setPen(QColor(colours.border))
        for level in range(row.entry.depth):
            x = area.left() + level * INDENT + 3
            painter.drawLine(x, area.top(), x, area.bottom())
        area.adjust(row.entry.depth * INDENT, 0, 0, 0)
        set_bold(painter, row.entry.axis is not None)
        write(painter, area, row.title, colours.text)
        set_bold(painter, False)
        write(painter, area, row.mark, getattr(colours, row.tone), right=True)
        write(painter, area, row.detail, colours.muted)

    def describe(self, row: OutlineRow) -> str:
        return f"{row.title}\n{row.detail}\n{row.mark}"

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.current and not self._is_following and (node_id := self.current.entry.node_id) is not None:
            self._session.reveal_in(self._session.index, node_id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.rowAt(event.position().toPoint().y())
        self._session.axis_hovered.emit(self.rows[at].entry.axis if at >= 0 else None)
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._session.axis_hovered.emit(None)


def loop_rows(candidate: Candidate) -> Iterator[OutlineRow]:
    analysis = candidate.analysis
    for entry in candidate.loops:
        if entry.node_id is None:
            row = _axis_row(candidate.header, entry)
            yield row._replace(title=f"for {row.title}")
        else:
            node = analysis.graph.nodes[entry.node_id]
            name = node.name.rpartition("/")[2]
            yield OutlineRow(entry, node.op, name, describe_vector(analysis, entry.node_id), "good")


def axis_rows(candidate: Candidate) -> Iterator[OutlineRow]:
    for entry in candidate.axes:
        row = _axis_row(candidate.header, entry)
        if entry.axis in candidate.vectorised:
            row = row._replace(mark=tr("vectorised"), tone="good")
        yield row


def _axis_row(header: Header, entry: OutlineEntry) -> OutlineRow:
    assert entry.axis is not None
    axis = header.by_id.get(entry.axis)
    kind = axis.kind if axis else AxisKind.ORIGINAL
    mark = "" if kind == AxisKind.ORIGINAL else axis_kind(kind)
    if axis and kind == AxisKind.MERGED:
        mark = " × ".join(map(header.axis_name, axis.parents))
    tone = "accent" if kind == AxisKind.BLOCK_OUT else "muted"
    return OutlineRow(entry, header.axis_name(entry.axis), header.size(entry.axis).text, mark, tone)
