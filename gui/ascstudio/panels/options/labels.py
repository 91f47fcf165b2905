"""Plain-text labels in the colours of the theme."""

import html
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascstudio.theme import theme

_WORD_WRAP = Qt.TextFlag.TextWordWrap.value


class Note(QWidget):
    """Wrapped text that is hidden while it is empty. `tone` names a colour of the theme.

    Unlike a QLabel it breaks long names, and new text of the same height does not make its whole tab repaint.
    """

    def __init__(self, tone: str = "muted") -> None:
        super().__init__()
        self.text = ""
        self.tone = tone
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.hide()

    def tell(self, text: str, tone: str | None = None) -> None:
        if (text, tone or self.tone) == (self.text, self.tone):
            return
        height = self.heightForWidth(self.width())
        self.text, self.tone = text, tone or self.tone
        self.setAccessibleName(text)
        self.setVisible(bool(text))
        if self.heightForWidth(self.width()) != height:
            self.updateGeometry()
        self.update()

    def _flags(self, width: int) -> int:
        fits = self.fontMetrics().boundingRect(0, 0, width, 0, _WORD_WRAP, self.text).width() <= width
        return _WORD_WRAP if fits else Qt.TextFlag.TextWrapAnywhere.value

    def heightForWidth(self, width: int) -> int:
        return self.fontMetrics().boundingRect(0, 0, width, 0, self._flags(width), self.text).height()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setPen(QColor(getattr(theme(), self.tone)))
        painter.drawText(self.rect(), self._flags(self.width()), self.text)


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
