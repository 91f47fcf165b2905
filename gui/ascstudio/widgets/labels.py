"""Plain-text labels in the colours of the theme."""

import html
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascstudio.theme import SEVERITY_SIGNS, theme


class Note(QLabel):
    """Wrapped text that is hidden while it is empty. `tone` names a colour of the theme."""

    def __init__(self, text: str = "", tone: str = "muted") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.tone = tone
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        if not text:
            self.hide()

    def tell(self, text: str, tone: str | None = None) -> None:
        self.tone = tone or self.tone
        self.setText(text)
        self.setVisible(bool(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setPen(QColor(getattr(theme(), self.tone)))
        painter.drawText(self.contentsRect(), self.alignment().value | Qt.TextFlag.TextWordWrap.value, self.text())


class Sign(Note):
    """The mark of a severity."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setFixedWidth(self.fontMetrics().height())

    def show_severity(self, severity: Severity) -> None:
        self.tell(SEVERITY_SIGNS[severity], "accent" if severity is Severity.INFO else severity)


def heading(text: str) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    font = label.font()
    font.setBold(True)
    label.setFont(font)
    return label


def tooltip(*paragraphs: str) -> str:
    return "".join(f"<p>{html.escape(text)}</p>" for text in paragraphs if text)


def describe(error: InputError) -> str:
    text = error.message if error.line is None else tr("Line {line}: {cause}", line=error.line, cause=error.message)
    return f"{Path(error.file).name}: {text}" if error.file else text
