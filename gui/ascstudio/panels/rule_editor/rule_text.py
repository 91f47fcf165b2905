"""A rule's JSON with its faults underlined, above the list of them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from ascmodel.findings import Finding, Fix
from ascmodel.i18n import tr
from ascstudio.theme import SEVERITY_SIGNS, theme
from ascstudio.widgets.labels import set_button_text
from ascstudio.widgets.text_edits import qt_length, underline


class RuleText(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._findings: Sequence[Finding] = ()
        self._fix: Fix | None = None
        self.edit = QPlainTextEdit()
        self.edit.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.edit.setTabChangesFocus(True)
        self.edit.setAccessibleName(tr("Rule"))
        self.problems = QListWidget()
        self.problems.setWordWrap(True)
        self.problems.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.problems.currentRowChanged.connect(self._offer_fix)
        self.problems.itemClicked.connect(self._reveal)
        self.problems.itemActivated.connect(self._reveal)
        self.fix_button = QPushButton(autoDefault=False)
        self.fix_button.clicked.connect(self._apply_fix)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.edit, 3)
        layout.addWidget(self.problems, 1)
        layout.addWidget(self.fix_button, 0, Qt.AlignmentFlag.AlignLeft)

    @property
    def text(self) -> str:
        return self.edit.toPlainText()

    def replace_text(self, text: str) -> None:
        """Unlike `setPlainText`, this can be undone."""
        cursor = QTextCursor(self.edit.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)

    def show_findings(self, findings: Sequence[Finding]) -> None:
        self._findings = findings
        self.problems.clear()
        for finding in findings:
            colour = theme().severity(finding.severity)
            line = tr("Line {line}: {message}", line=finding.place.line, message=finding.message)
            QListWidgetItem(f"{SEVERITY_SIGNS[finding.severity]} {line}", self.problems).setForeground(colour)
        if not findings:
            item = QListWidgetItem("✓ " + tr("No problems found."), self.problems)
            item.setForeground(QColor(theme().good))
            item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.problems.setMaximumHeight(self.maximumHeight() if findings else self.problems.sizeHintForRow(0) + 4)
        self.edit.setExtraSelections([underline(self._cursor_over(each), each.severity) for each in findings])
        self._offer_fix()

    def _cursor_over(self, finding: Finding) -> QTextCursor:
        text, cursor = self.text, QTextCursor(self.edit.document())
        start, end = (qt_length(text[:at]) for at in finding.place.span or (0, 0))
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _reveal(self, item: QListWidgetItem) -> None:
        if self._findings:
            self.edit.setTextCursor(self._cursor_over(self._findings[self.problems.row(item)]))
            self.edit.setFocus()

    def _offer_fix(self) -> None:
        """That of the selected finding or, with none selected, the first on offer."""
        row = self.problems.currentRow()
        candidates = self._findings[row : row + 1] if row >= 0 else self._findings
        self._fix = next((finding.fix for finding in candidates if finding.fix), None)
        self.fix_button.setVisible(self._fix is not None)
        if self._fix:
            set_button_text(self.fix_button, self._fix.title, 280)

    def _apply_fix(self) -> None:
        if self._fix:
            self.replace_text(self._fix.apply(self.text))
