"""Plain-text labels in the colours of the theme."""

from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QSizePolicy, QWidget

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascstudio.theme import SEVERITY_SIGNS, theme

_WORD_WRAP = Qt.TextFlag.TextWordWrap.value


class Note(QWidget):
    """Wrapped text that is hidden while it is empty. `tone` names a colour of the theme.

    Unlike a QLabel it breaks long names, and new text of the same height does not make its whole panel repaint.
    """

    def __init__(self, text: str = "", tone: str = "muted") -> None:
        super().__init__(accessibleName=text)
        self._text, self.tone = text, tone
        self._alignment = Qt.AlignmentFlag.AlignVCenter
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        if not text:
            self.hide()

    def text(self) -> str:
        return self._text

    def setAlignment(self, alignment: Qt.AlignmentFlag) -> None:
        self._alignment = alignment

    def tell(self, text: str, tone: str | None = None) -> None:
        if (text, tone or self.tone) != (self._text, self.tone):
            height = self.heightForWidth(self.width())
            self._text, self.tone = text, tone or self.tone
            self.setAccessibleName(text)
            if self.heightForWidth(self.width()) != height:
                self.updateGeometry()
            self.update()
        self.setVisible(bool(text))

    def heightForWidth(self, width: int) -> int:
        area = QRect(0, 0, width, 0).marginsRemoved(self.contentsMargins())
        text = self.fontMetrics().boundingRect(
            0, 0, area.width(), 0, wrapping(self.fontMetrics(), area.width(), self._text), self._text
        )
        return text.marginsAdded(self.contentsMargins()).height()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height()).grownBy(self.contentsMargins())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, area = QPainter(self), self.contentsRect()
        painter.setPen(QColor(getattr(theme(), self.tone)))
        painter.drawText(
            area, self._alignment.value | wrapping(self.fontMetrics(), area.width(), self._text), self._text
        )


class Sign(Note):
    """The mark of a severity."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setFixedWidth(self.fontMetrics().height())

    def show_severity(self, severity: Severity) -> None:
        self.tell(SEVERITY_SIGNS[severity], "accent" if severity is Severity.INFO else severity)


def wrapping(metrics: QFontMetrics, width: int, text: str) -> int:
    """The flag that breaks lines between words, or anywhere if a word is too long."""
    fits = metrics.boundingRect(0, 0, width, 0, _WORD_WRAP, text).width() <= width
    return _WORD_WRAP if fits else Qt.TextFlag.TextWrapAnywhere.value


def heading(text: str) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    font = label.font()
    font.setBold(True)
    label.setFont(font)
    return label


def mnemonic_free(text: str) -> str:
    """For a button or a menu, which would swallow an ampersand."""
    return text.replace("&", "&&")


def set_button_text(button: QAbstractButton, text: str, width: int) -> None:
    button.setText(mnemonic_free(button.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)))


def tooltip(*paragraphs: str) -> str:
    import html

    return "".join(f"<p>{html.escape(text)}</p>" for text in paragraphs if text)


def describe(error: InputError) -> str:
    text = error.message if error.line is None else tr("Line {line}: {cause}", line=error.line, cause=error.message)
    return f"{Path(error.file).name}: {text}" if error.file else text
