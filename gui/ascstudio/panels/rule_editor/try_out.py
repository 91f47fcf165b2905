"""The table in which a rule is tried on inputs as they are typed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QLabel, QLineEdit, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from ascmodel.errors import InputError
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.rules import Outcome, Rule, parse_tensor
from ascstudio.theme import theme

_MAX_ROWS = 64
"""Of inputs, and again of outputs. Inputs past these keep the rule's own symbols."""


class TryOut(QWidget):
    edited = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.fields: list[QLineEdit] = []
        self.typed: dict[int, str] = {}
        """By input. It outlives the fields, which come and go as the rule is edited."""
        self.table = QTableWidget(0, 3)
        self.table.setHorizontalHeaderLabels([tr("Shape"), tr("Dtype"), tr("At compile time")])
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setTabKeyNavigation(False)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.verticalHeader().setMinimumSectionSize(2 * self.fontMetrics().height())
        hint = QLabel(
            tr("Try it: type each input's shape, such as 16, n. Data for v symbols follows an =, as in 2 = 4, 8.")
        )
        hint.setWordWrap(True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.table)
        layout.addWidget(hint)

    def run(self, rule: Rule) -> tuple[Finding, ...]:
        """Show the results, and return what is wrong with them."""
        if not rule.is_json:  # it is half typed, so the rows stay put
            for row in range(len(self.fields), self.table.rowCount()):
                self._fill(row, ("?", "?", "?"))
            return ()
        self._make_fields(min(rule.input_count, _MAX_ROWS))
        tensors, faults = [], {}
        for index, sample in enumerate(rule.sample_inputs):
            try:
                tensors.append(parse_tensor(self.typed.get(index, "").strip() or sample))
            except InputError as error:
                faults[index] = error.message
        outcome = Outcome(None) if faults else rule.run(tensors)
        outputs = rule.describe(outcome)[:_MAX_ROWS]
        self.table.setRowCount(len(self.fields) + len(outputs))
        self.table.setVerticalHeaderLabels(
            [tr("Input {index}", index=index) for index in range(len(self.fields))]
            + [tr("Output {index}", index=index) for index in range(len(outputs))]
        )
        for index, field in enumerate(self.fields):
            field.setPlaceholderText(rule.sample_inputs[index])
            if field.text() != self.typed.get(index, ""):
                field.setText(self.typed.get(index, ""))
            fault = QTableWidgetItem(faults.get(index, ""))
            fault.setForeground(QColor(theme().error))
            self.table.setItem(index, 1, fault)
        for row, cells in enumerate(outputs, len(self.fields)):
            self._fill(row, cells)
        return outcome.findings

    def _fill(self, row: int, cells: tuple[str, ...]) -> None:
        for column, text in enumerate(cells):
            self.table.setItem(row, column, QTableWidgetItem(text))

    def _make_fields(self, count: int) -> None:
        if count == len(self.fields):
            return
        self.table.clearSpans()
        self.table.setRowCount(0)
        self.table.setRowCount(count)
        self.fields = [QLineEdit() for _ in range(count)]
        for index, field in enumerate(self.fields):
            field.setAccessibleName(tr("Input {index}", index=index))
            field.textEdited.connect(self._on_typed)
            self.table.setCellWidget(index, 0, field)
            self.table.setSpan(index, 1, 1, 2)

    def _on_typed(self) -> None:
        self.typed.update(enumerate(field.text() for field in self.fields))
        self.edited.emit()
