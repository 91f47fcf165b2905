"""Time by kernel type, and the comparison with an earlier capture."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QPushButton, QWidget

from ascmodel.i18n import tr
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.reports.report import ReportTable
from ascmodel.profile.reports.tables import comparison_tables, kind_table
from ascmodel.profile.review import Review
from ascstudio.panels.profile.files import FileCommands
from ascstudio.panels.profile.state import ProfileState
from ascstudio.widgets.cell_table import Cell, Cells, CellTable
from ascstudio.widgets.labels import Note

_NAME_WIDTH = 155
_NOTABLE = 0.1
"""Of the largest change. Smaller ones get no colour."""


def _fill(view: CellTable, table: ReportTable) -> None:
    def cell(row: int, column: int) -> Cell:
        text, is_notable = table.rows[row].cells[column], (table.rows[row].bar or 0) >= _NOTABLE
        tone = {"+": "error", "-": "good"}.get(text[:1], "text") if column and is_notable else "text"
        return Cell(text, tone, "" if column else text)

    view.show_cells(
        Cells(len(table.rows), len(table.header), cell, table.header.__getitem__, is_text=lambda column: not column)
    )
    view.resizeColumnsToContents()
    view.setColumnWidth(0, min(view.columnWidth(0), max(_NAME_WIDTH, view.width() // 3)))


def _select_kind(state: ProfileState, kind: str) -> None:
    kinds = state.review.analysis.step.kinds if state.review else []
    state.select(kernel for kernel, name in enumerate(kinds) if name == kind)


class KindTotals(CellTable):
    def __init__(self, state: ProfileState) -> None:
        super().__init__(by_rows=True)
        self.moved.connect(lambda row: _select_kind(state, self.cells.cell(row, 0).text))

    def show_analysis(self, analysis: StepAnalysis) -> None:
        _fill(self, kind_table(analysis.groups))


class ComparisonView(QWidget):
    def __init__(self, state: ProfileState, files: FileCommands) -> None:
        super().__init__()
        self._state = state
        self.verdict = Note()
        self.grouping = QComboBox()
        self.grouping.addItems([tr("By node"), tr("By kernel type")])
        self.grouping.activated.connect(self._show_table)
        choose = QPushButton(tr("Earlier capture…"))
        choose.clicked.connect(files.choose_baseline_capture)
        self._stop = QPushButton(tr("Stop"))
        self._stop.clicked.connect(lambda: state.set(tr("Stop comparing"), baseline_capture=None))
        self.table = CellTable(by_rows=True)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.moved.connect(self._select)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for column, widget in enumerate((choose, self._stop, self.grouping)):
            layout.addWidget(widget, 0, column)
        layout.setColumnStretch(3, 1)
        layout.addWidget(self.verdict, 1, 0, 1, 4)
        layout.addWidget(self.table, 2, 0, 1, 4)
        layout.setRowStretch(2, 1)

    def show_review(self, review: Review) -> None:
        earlier, comparison = review.setup.baseline_capture, review.comparison
        self._stop.setVisible(earlier is not None)
        for widget in (self.grouping, self.table):
            widget.setVisible(comparison is not None)
        if comparison:
            self.verdict.tell(" ".join(comparison.notes), "text" if comparison.is_alike else "warning")
        elif earlier:
            self.verdict.tell(tr("{name} could not be compared. See the findings.", name=Path(earlier).name), "error")
        else:
            self.verdict.tell(
                tr("Choose an earlier capture to see what got slower, and whether kernel time or idle time grew."),
                "muted",
            )
        self._show_table()

    def _show_table(self) -> None:
        if self._state.review and (comparison := self._state.review.comparison):
            _fill(self.table, comparison_tables(comparison)[self.grouping.currentIndex()])

    def _select(self, row: int) -> None:
        name = self.table.cells.cell(row, 0).text
        if self.grouping.currentIndex():
            _select_kind(self._state, name)
        elif review := self._state.review:
            self._state.select(k for part in review.analysis.breakdown.parts if part.path == name for k in part.kernels)
