"""The findings. Picking one selects its kernels."""

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.setup import ProfileSetup
from ascstudio.panels.profile.forms import ask_model_facts
from ascstudio.panels.profile.state import ProfileState
from ascstudio.theme import SEVERITY_SIGNS, theme
from ascstudio.widgets.labels import Note
from ascstudio.widgets.rows import RowList, write

_MENDED_BY_MODEL_FACTS = ("architecture.A2", "architecture.A6", "architecture.A9", "structure.V4")


def _where(finding: Finding) -> str:
    if finding.place.line:
        return tr("line {line}", line=finding.place.line)
    node = finding.place.node or ""
    return "" if node.startswith(("<", "op_index=")) else node


class _List(RowList[Finding]):
    def paint_row(self, painter: QPainter, area: QRect, row: Finding) -> None:
        write(painter, area, SEVERITY_SIGNS[row.severity], theme().severity(row.severity).name(), gap=6)
        write(painter, area, row.code.rpartition(".")[2], theme().muted, right=True)
        write(painter, area, row.message, theme().text)
        write(painter, area, _where(row) if area.width() > 60 else "", theme().muted)

    def describe(self, row: Finding) -> str:
        return f"{row.message}\n{row.code}  {_where(row)}"


class FindingsList(QWidget):
    picked = Signal(object)

    def __init__(self, state: ProfileState) -> None:
        super().__init__()
        self._state = state
        self.list = _List()
        self.details = Note(tone="text")
        self.mend = QPushButton()
        self.mend.clicked.connect(self._on_mend)
        self.list.selectionModel().currentChanged.connect(self._on_picked)
        self.list.clicked.connect(self._on_picked)
        below = QHBoxLayout()
        below.addWidget(self.details, 1)
        below.addWidget(self.mend)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self.list, 1)
        layout.addLayout(below)

    def show_findings(self, findings: list[Finding], is_detected: bool) -> None:
        unchecked = tr("The capture is sound. The detected config is checked once you edit or save it.")
        self.list.empty_text = unchecked if is_detected else tr("All checks pass.")
        self.list.show_rows(findings)
        self._describe(None)

    def go_to(self, finding: Finding) -> None:
        if finding in self.list.rows:
            self.list.selectRow(self.list.rows.index(finding))

    def apply_fix(self, finding: Finding) -> None:
        if fix := finding.fix:
            self._state.edit(fix.title, lambda breakdown: fix.apply(ProfileSetup(config=breakdown.source)).config)

    def _describe(self, finding: Finding | None) -> None:
        self.details.tell(self.list.describe(finding) if finding else "")
        needs_facts = finding is not None and finding.code.endswith(_MENDED_BY_MODEL_FACTS)
        self.mend.setText(finding.fix.title if finding and finding.fix else tr("Model facts…"))
        self.mend.setVisible(needs_facts or bool(finding and finding.fix))

    def _on_picked(self) -> None:
        self._describe(self.list.current)
        if self.list.current:
            self.picked.emit(self.list.current)

    def _on_mend(self) -> None:
        if (finding := self.list.current) and finding.fix:
            self.apply_fix(finding)
        else:
            ask_model_facts(self._state, self)
