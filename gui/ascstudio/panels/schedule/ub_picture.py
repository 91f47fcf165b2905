"""UB as a picture: how full it is, and for each queue and buffer who lives in it and when."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ascmodel.execution.cost import spell_count
from ascmodel.i18n import tr
from ascmodel.ir.enums import kept_name
from ascmodel.schedule.candidates import Candidate
from ascmodel.schedule.ub import Room, Tenant
from ascstudio.session import Session
from ascstudio.theme import faded, theme
from ascstudio.widgets.rows import MARGIN, RowList, write

_NAME_EMS, _BYTES_EMS, _WIDE_EMS = 7, 5, 36
"""A lane that is wider than the last makes room for the formula."""
_MOST_NAMED = 12


class Gauge(QWidget):
    """The rooms side by side, against the capacity."""

    def __init__(self) -> None:
        super().__init__()
        self._parts: list[int] = []
        self._reserved, self._capacity = 0, 1
        self.setFixedHeight(self.fontMetrics().height())

    def show_bytes(self, parts: list[int], reserved: int, capacity: int) -> None:
        self._parts, self._reserved, self._capacity = parts, reserved, capacity
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, height = theme(), self.height()
        scale = (self.width() - 1) / max(self._capacity, sum(self._parts) + self._reserved)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.base))
            tints, left = [*map(colours.nth, range(len(self._parts))), QColor(colours.faint)], 0.0
            for count, tint in zip([*self._parts, self._reserved], tints, strict=True):
                painter.fillRect(QRectF(left, 0, count * scale, height), faded(tint, 0.7))
                left += count * scale
            end = self._capacity * scale
            painter.fillRect(QRectF(end, 0, max(left - end, 0), height), faded(colours.error, 0.85))
            painter.setPen(QColor(colours.error if left > end else colours.border))
            painter.drawRect(QRectF(0, 0, end, height - 1))


class RoomList(RowList[Room]):
    """Time runs across, in the order in which the nodes run. A temporary buffer is dotted."""

    def __init__(self, session: Session) -> None:
        super().__init__(tr("Choose a loop axis, or open a scheduled stage of a dump, to see what UB holds."))
        self._session = session
        self._names: dict[int, str] = {}
        self._steps, self._lanes_are_due = 1, True
        self.bytes: dict[str, int | None] = {}
        session.selection_changed.connect(self.viewport().update)

    def show_rooms(self, candidate: Candidate) -> None:
        self._names = {node_id: node.name for node_id, node in candidate.analysis.graph.nodes.items()}
        self._steps = len(candidate.ub.order) if candidate.ub else 1
        self.show_rows(candidate.ub.rooms if candidate.ub else ())

    def show_bytes(self, counts: dict[str, int | None]) -> None:
        """Only their column is painted anew, so that a drag stays quick."""
        self.bytes = counts
        self.viewport().update(self._bytes_column(self._lane(self._inside())))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._lanes_are_due = event.rect().left() < self._lane(self._inside()).right()
        super().paintEvent(event)

    def paint_row(self, painter: QPainter, area: QRect, row: Room) -> None:
        colours, em = theme(), self.fontMetrics().height()
        tint, lane = colours.nth(self.rows.index(row)), self._lane(area)
        label = QRect(area.left(), area.top(), _NAME_EMS * em, area.height())
        write(painter, label, row.name.removesuffix("_size") + f" ×{row.slots}" * (row.slots > 1), tint.name(), gap=4)
        write(painter, label, self._kind(row), colours.muted)
        count = self._bytes_column(lane)
        area.setLeft(count.right() + MARGIN)
        write(painter, count, spell_count(self.bytes.get(row.name)), colours.text, right=True)
        write(painter, area, row.bytes.text, colours.muted)
        if self._lanes_are_due:
            self._paint_lane(painter, lane, row, tint)

    def _paint_lane(self, painter: QPainter, lane: QRect, row: Room, tint: QColor) -> None:
        colours, em = theme(), self.fontMetrics().height()
        # Where tenants lie on one another, the last one stands for all.
        bars = {self._bar(lane, tenant): tenant for tenant in row.tenants}
        for bar, tenant in bars.items():
            is_selected = tenant.node_id in self._session.selection
            painter.fillRect(bar, faded(tint, 0.08 if tenant.is_temporary else 0.5 if is_selected else 0.22))
            pen = QPen(QColor(colours.text) if is_selected else tint)
            pen.setStyle(Qt.PenStyle.DotLine if tenant.is_temporary else Qt.PenStyle.SolidLine)
            painter.setPen(pen)
            painter.drawRect(bar)
            if bar.width() > 2 * em:
                write(painter, bar.adjusted(3, 0, -1, 0), self._names[tenant.node_id].rpartition("/")[2], colours.text)

    def describe(self, row: Room) -> str:
        tenants = (
            tr("{node}, temporary: {size}", node=self._names[each.node_id], size=each.bytes)
            if each.is_temporary
            else f"{self._names[each.node_id]}: {each.bytes}"
            for each in row.tenants[:_MOST_NAMED]
        )
        return "\n".join([f"{row.name} = {row.slot_bytes}", *tenants])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (at := self.rowAt(point.y())) >= 0:
            lane = self._lane(self._inside())
            self.chosen.emit(self.rows[at])
            tenants = self.rows[at].tenants
            hit = [each for each in tenants if self._bar(lane, each).contains(point.x(), lane.center().y())]
            self._session.reveal({each.node_id for each in hit[-1:] or tenants} & self._session.graph.nodes.keys())

    def _inside(self) -> QRect:
        return self.viewport().rect().adjusted(MARGIN, 0, -MARGIN, 0)

    def _bytes_column(self, lane: QRect) -> QRect:
        return QRect(lane.right() + 1, lane.top(), _BYTES_EMS * self.fontMetrics().height(), lane.height())

    def _lane(self, area: QRect) -> QRect:
        em = self.fontMetrics().height()
        lane = area.adjusted(_NAME_EMS * em, 0, -_BYTES_EMS * em, 0)
        lane.setWidth(lane.width() if lane.width() < _WIDE_EMS * em else lane.width() * 3 // 5)
        return lane

    def _bar(self, lane: QRect, tenant: Tenant) -> QRect:
        """It ends where its last reader starts, which may put its result in the same place."""
        steps = tenant.first, max(tenant.last, tenant.first + 1)
        start, end = (lane.left() + lane.width() * at // self._steps for at in steps)
        return QRect(start, lane.top() + 2, max(end - start - 2, 1), lane.height() - 5)

    @staticmethod
    def _kind(room: Room) -> str:
        if all(tenant.is_temporary for tenant in room.tenants):
            return tr("temporary")
        return kept_name("outputs.mem.position", room.position) or ""
