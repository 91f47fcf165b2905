"""The table in which a rule is tried on inputs as they are typed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPalette
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from ascmodel.errors import InputError
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.rules import Outcome, Rule, parse_tensor
from ascstudio.widgets.labels import Note

_MAX_ROWS = 64
"""Of inputs, and again of outputs. Inputs past these keep the rule's own symbols."""


class _InputCell(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.field = QLineEdit()
        self.field.setAccessibleName(name)
        self.complaint = Note(tone="error")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(3, 3, 3, 3)
        layout.setSpacing(2)
        layout.addWidget(self.field)
        layout.addWidget(self.complaint)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click just beside the field is meant for it, not for the table."""
        self.field.setFocus()


class TryOut(QWidget):
    edited = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.inputs: list[_InputCell] = []
        self.typed: dict[int, str] = {}
        """By input. It outlives the fields, which come and go as the rule is edited."""
        self.table = QTableWidget(0, 3)
        self.table.setHorizontalHeaderLabels([tr("Shape"), tr("Dtype"), tr("Static")])
        if static := self.table.horizontalHeaderItem(2):
            static.setToolTip(tr("The shape at compile time"))
        self.table.setShowGrid(False)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.sectionResized.connect(self._fit_rows)
        self.table.verticalHeader().setHighlightSections(False)
        self.table.verticalHeader().viewport().setBackgroundRole(QPalette.ColorRole.Base)
        hint = tr("Try it on shapes such as 16, n. Data for v symbols follows an equals sign: 2 = 4, 8.")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.table)
        layout.addWidget(Note(hint))

    def run(self, rule: Rule) -> tuple[Finding, ...]:
        """Show the results, and return what is wrong with them."""
        if not rule.is_json:  # it is half typed, so the rows stay put
            for row in range(len(self.inputs), self.table.rowCount()):
                self._fill(row, ("?", "?", "?"))
            return ()
        tensors, mistakes = [], {}
        for index, sample in enumerate(rule.sample_inputs):
            try:
                tensors.append(parse_tensor(self.typed.get(index, "").strip() or sample))
            except InputError as error:
                mistakes[index] = error.message
        outcome = Outcome(None) if mistakes else rule.run(tensors)
        outputs = rule.describe(outcome)[:_MAX_ROWS]
        self._make_rows(min(rule.input_count, _MAX_ROWS), len(outputs))
        for index, cell in enumerate(self.inputs):
            cell.field.setPlaceholderText(rule.sample_inputs[index])
            if cell.field.text() != self.typed.get(index, ""):
                cell.field.setText(self.typed.get(index, ""))
            cell.complaint.tell(mistakes.get(index, ""))
        for row, texts in enumerate(outputs, len(self.inputs)):
            self._fill(row, texts)
        self._fit_rows()
        return outcome.findings

    def _fill(self, row: int, texts: tuple[str, ...]) -> None:
        for column, text in enumerate(texts):
            self.table.setItem(row, column, QTableWidgetItem(text))

    def _make_rows(self, inputs: int, outputs: int) -> None:
        names = [tr("Input {index}", index=index) for index in range(inputs)]
        if inputs != len(self.inputs):
            self.table.clearSpans()
            self.table.setRowCount(0)
            self.table.setRowCount(inputs)
            self.inputs = [_InputCell(name) for name in names]
            for row, cell in enumerate(self.inputs):
                cell.field.textEdited.connect(self._on_typed)
                self.table.setSpan(row, 0, 1, self.table.columnCount())
                self.table.setCellWidget(row, 0, cell)
        self.table.setRowCount(inputs + outputs)
        self.table.setVerticalHeaderLabels(names + [tr("Output {index}", index=index) for index in range(outputs)])

    def _fit_rows(self) -> None:
        """Tall enough for a complaint, or a long shape, to wrap."""
        width = self.table.viewport().width()
        for row in range(self.table.rowCount()):
            if row < len(self.inputs):
                cell = self.inputs[row]
                height = cell.heightForWidth(width) if cell.complaint.text() else cell.sizeHint().height()
            else:
                height = max(self.table.sizeHintForRow(row), self.table.verticalHeader().defaultSectionSize())
            self.table.setRowHeight(row, height + 1)

    def _on_typed(self) -> None:
        self.typed.update(enumerate(cell.field.text() for cell in self.inputs))
        self.edited.emit()
