"""A report's table in the window. Picking a row selects its kernels."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from ascmodel.profile.reports.report import ReportRow, ReportTable, inert
from ascstudio.panels.profile.state import ProfileState
from ascstudio.theme import faded, theme
from ascstudio.widgets.cell_table import Cell, Cells, CellTable
from ascstudio.widgets.rows import Index

_WIDEST = 300
_GAP = "   "
"""Before a text that follows a figure."""
_NOTABLE = 0.1
"""Of the largest change. Smaller ones get no colour."""


def is_copy(event: QEvent) -> bool:
    is_press = event.type() == QEvent.Type.KeyPress
    return is_press and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)


def copy_rows(rows: Iterable[Sequence[str]]) -> None:
    """As a spreadsheet takes them."""
    lines = ("\t".join(inert(" ".join(cell.replace('"', "'").split())) for cell in row) for row in rows)
    QGuiApplication.clipboard().setText("\n".join(lines) + "\n")


class _RowBars(QStyledItemDelegate):
    def __init__(self, view: "TableView") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if share := self._view.table.rows[index.row()].bar:
            area: QRect = option.rect.adjusted(3, 0, -3, 0)
            bar = QRect(area.x(), area.bottom() - 1, max(1, round(min(share, 1) * area.width())), 2)
            painter.fillRect(bar, faded(QColor(theme().accent), 0.7))


class TableView(CellTable):
    def __init__(self, state: ProfileState) -> None:
        super().__init__(by_rows=True)
        self._state = state
        self.table = ReportTable("", [], [])
        self.setSelectionMode(CellTable.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollMode(CellTable.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setItemDelegateForColumn(0, _RowBars(self))
        self.selectionModel().selectionChanged.connect(lambda: self._select(zoom=False))
        self.activated.connect(lambda: self._select(zoom=True))

    @property
    def chosen(self) -> list[ReportRow]:
        return [self.table.rows[row] for row in sorted(index.row() for index in self.selectionModel().selectedRows())]

    def show_table(self, table: ReportTable) -> None:
        def cell(row: int, column: int) -> Cell:
            text, is_notable = table.rows[row].cells[column], (table.rows[row].bar or 0) >= _NOTABLE
            if column in table.text_columns:
                return Cell(_GAP * bool(column) + text, "text", text)
            return Cell(text, {"+": "error", "-": "good"}.get(text[:1], "text") if is_notable else "text")

        self.table = table = table.without_empty_columns()
        columns = len(table.header)
        self.show_cells(
            Cells(len(table.rows), columns, cell, table.header.__getitem__, is_text=table.text_columns.__contains__)
        )
        measure = self.fontMetrics().horizontalAdvance
        for column, title in enumerate(table.header):
            longest = max((row.cells[column] for row in table.rows[:200]), key=len, default="")
            width = max(measure(title), measure(longest)) + 26
            self.setColumnWidth(column, width if column == columns - 1 else min(width, _WIDEST))

    def _select(self, zoom: bool) -> None:
        if kernels := [kernel for row in self.chosen for kernel in row.kernels]:
            self._state.select(kernels, self, zoom)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_copy(event):
            copy_rows([self.table.header, *(row.cells for row in self.chosen or self.table.rows)])
        else:
            super().keyPressEvent(event)
