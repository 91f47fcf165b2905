"""A list that paints its own rows, so that its cost depends only on how many are in view."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QToolTip

from ascstudio.theme import theme
from ascstudio.widgets.labels import tooltip

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex

MARGIN = 8


class _Rows(QAbstractListModel):
    def __init__(self, view: "RowList[Any]") -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._view.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        is_spoken = role == Qt.ItemDataRole.AccessibleTextRole
        return self._view.describe(self._view.rows[index.row()]) if is_spoken else None


class RowList(QTableView, Generic[T]):
    """A table view, because Qt's list and tree views visit every row when their model changes."""

    chosen = Signal(object)
    """By Enter."""

    def __init__(self, empty_text: str = "") -> None:
        super().__init__()
        self.rows: Sequence[T] = ()
        self.empty_text = empty_text
        self._model = _Rows(self)
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)

    def paint_row(self, painter: QPainter, area: QRect, row: T) -> None:
        raise NotImplementedError

    def describe(self, row: T) -> str:
        """The row in full, for its tooltip and for screen readers."""
        return ""

    @property
    def current(self) -> T | None:
        position = self.currentIndex().row()
        return self.rows[position] if 0 <= position < len(self.rows) else None

    def show_rows(self, rows: Sequence[T], current: int = -1) -> None:
        self._model.beginResetModel()
        self.rows = rows
        self._model.endResetModel()
        if rows and current >= 0:
            self.go_to(min(current, len(rows) - 1))

    def go_to(self, position: int) -> None:
        self.setCurrentIndex(self._model.index(position))

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.viewport().width()
        first, last = max(self.rowAt(event.rect().top()), 0), self.rowAt(event.rect().bottom())
        current = self.currentIndex().row()
        with QPainter(self.viewport()) as painter:
            for position in range(first, last + 1 if last >= 0 else len(self.rows)):
                area = QRect(0, self.rowViewportPosition(position), width, self.rowHeight(position))
                if position == current:
                    painter.fillRect(area, QColor(theme().selection))
                painter.setFont(self.font())
                self.paint_row(painter, area.adjusted(MARGIN, 0, -MARGIN, 0), self.rows[position])
            if not self.rows:
                painter.setPen(QColor(theme().muted))
                flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
                painter.drawText(self.viewport().rect().adjusted(MARGIN, 0, -MARGIN, 0), flags, self.empty_text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current is not None:
            self.chosen.emit(self.current)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would visit every row."""

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (position := self.rowAt(event.y())) >= 0:
            QToolTip.showText(event.globalPos(), tooltip(*self.describe(self.rows[position]).split("\n")), self)
            return True
        return super().viewportEvent(event)


def write(painter: QPainter, area: QRect, text: str, colour: str, *, right: bool = False, gap: int = MARGIN) -> None:
    """Draw one line at an end of `area`, cut to fit, and take its room from `area`."""
    if not text:
        return
    metrics, shown = painter.fontMetrics(), " ".join(text[:400].split())
    if (used := metrics.horizontalAdvance(shown)) > area.width():
        shown, used = metrics.elidedText(shown, Qt.TextElideMode.ElideRight, area.width()), max(area.width(), 0)
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    painter.setPen(QColor(colour))
    painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter, shown)
    used += gap
    area.adjust(0 if right else used, 0, -used if right else 0, 0)


def set_bold(painter: QPainter, bold: bool) -> None:
    font = painter.font()
    font.setBold(bold)
    painter.setFont(font)
