"""A rule's JSON with its mistakes underlined, above the list of them."""

from collections.abc import Sequence

from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascstudio.widgets.findings_list import FindingsList
from ascstudio.widgets.text_edits import qt_length, underline


class _RuleFindings(FindingsList):
    def place(self, row: Finding) -> str:
        return tr("Line {line}", line=row.place.line)


class RuleText(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.edit = QPlainTextEdit()
        self.edit.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.edit.setTabChangesFocus(True)
        self.edit.setAccessibleName(tr("Rule"))
        self.findings_list = _RuleFindings(tr("No problems found."))
        self.findings_list.chosen.connect(self._reveal)
        self.findings_list.fix_chosen.connect(lambda fix: self.replace_text(fix.apply(self.text)))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.edit, 3)
        layout.addWidget(self.findings_list, 1)

    @property
    def text(self) -> str:
        return self.edit.toPlainText()

    def replace_text(self, text: str) -> None:
        """Unlike `setPlainText`, this can be undone."""
        cursor = QTextCursor(self.edit.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)

    def show_findings(self, findings: Sequence[Finding]) -> None:
        self.findings_list.show_findings(findings)
        self.findings_list.setMaximumHeight(self.maximumHeight() if findings else self.fontMetrics().height() + 8)
        self.edit.setExtraSelections([underline(self._cursor_over(each), each.severity) for each in findings])

    def _cursor_over(self, finding: Finding) -> QTextCursor:
        text, cursor = self.text, QTextCursor(self.edit.document())
        start, end = (qt_length(text[:at]) for at in finding.place.span or (0, 0))
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _reveal(self, finding: Finding) -> None:
        self.edit.setTextCursor(self._cursor_over(finding))
        self.edit.setFocus()
