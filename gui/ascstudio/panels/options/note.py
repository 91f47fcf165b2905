"""Plain text that is cheap to change on every toggle."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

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
