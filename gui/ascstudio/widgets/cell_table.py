"""A read-only table that asks for each cell as it comes into view."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView

from ascstudio.theme import theme
from ascstudio.widgets.labels import tooltip
from ascstudio.widgets.rows import Index

_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag


class Cell(NamedTuple):
    text: str = ""
    tone: str = "text"
    """Names a colour of the theme."""
    tip: str = ""


class Cells(NamedTuple):
    rows: int = 0
    columns: int = 0
    cell: Callable[[int, int], Cell] = lambda row, column: Cell()
    column_title: Callable[[int], str] = str
    row_title: Callable[[int], str] = str
    is_text: Callable[[int], bool] = lambda column: False
    """Whether a column is aligned left. Numbers are aligned right."""


class _Model(QAbstractTableModel):
    cells = Cells()

    def rowCount(self, parent: Index | None = None) -> int:
        return self.cells.rows

    def columnCount(self, parent: Index | None = None) -> int:
        return self.cells.columns

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        if role == _Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role not in (_Role.DisplayRole, _Role.ForegroundRole, _Role.ToolTipRole):
            return None
        cell = self.cells.cell(index.row(), index.column())
        if role == _Role.ForegroundRole:
            return QColor(getattr(theme(), cell.tone))
        return cell.text if role == _Role.DisplayRole else tooltip(cell.tip)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        across = orientation == Qt.Orientation.Horizontal
        if role == _Role.DisplayRole and 0 <= section < (self.cells.columns if across else self.cells.rows):
            return (self.cells.column_title if across else self.cells.row_title)(section)
        return self._alignment(section) if role == _Role.TextAlignmentRole and across else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return (_Align.AlignLeft if self.cells.is_text(column) else _Align.AlignRight) | _Align.AlignVCenter


class CellTable(QTableView):
    """With `by_rows` it is a list with columns, and otherwise a grid."""

    moved = Signal(int, int)
    """The user made another cell current, or in a list another row."""

    def __init__(self, *, by_rows: bool) -> None:
        super().__init__(showGrid=False, wordWrap=False, cornerButtonEnabled=False)
        self.setTabKeyNavigation(False)
        self._model, self._by_rows, self._is_steered = _Model(self), by_rows, False
        self.setModel(self._model)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        if by_rows:
            self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
            self.verticalHeader().hide()
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            header.setHighlightSections(False)
            header.setSectionsClickable(False)
            header.setResizeContentsPrecision(50)
        self.verticalHeader().setStyleSheet("QHeaderView::section { border: none; padding: 0 6px; }")
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)

    @property
    def cells(self) -> Cells:
        return self._model.cells

    def show_cells(self, cells: Cells) -> None:
        self._model.beginResetModel()
        self._model.cells = cells
        self._model.endResetModel()

    def go_to(self, row: int, column: int = 0) -> None:
        self._is_steered = True
        self.setCurrentIndex(self._model.index(row, column))
        self.scrollTo(self.currentIndex())
        self._is_steered = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._is_steered and not (self._by_rows and current.row() == previous.row()):
            self.moved.emit(current.row(), current.column())

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would visit every row."""
