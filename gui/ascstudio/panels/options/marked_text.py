"""A raw text of the settings, editable, with its mistakes underlined."""

from collections.abc import Callable, Iterable
from itertools import islice

from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QPlainTextEdit, QToolTip

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place
from ascmodel.options.limits import check_size
from ascmodel.storage.recovery import PendingText
from ascstudio.widgets.labels import tooltip
from ascstudio.widgets.pending import HasPendingText, give_focus
from ascstudio.widgets.text_edits import fixed_font, qt_length, underline

PAUSE_MS = 450
MAX_MARKS = 200


class CodeText(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        font = fixed_font(self)
        font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        self.setFont(font)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)


class MarkedText(CodeText, HasPendingText):
    edited = Signal(str)
    """After a pause in typing, or when the user moves on."""

    def __init__(self, title: str, placeholder: str, lines: int | None = None) -> None:
        """With `lines` it has that height, and holds one logical line that Enter commits."""
        super().__init__()
        self.setAccessibleName(title)
        self.setPlaceholderText(placeholder)
        self.setUndoRedoEnabled(False)
        self.takes_paste: Callable[[str], bool] = lambda text: False
        self._one_line = lines is not None
        self._stored, self._is_new = "", True
        self._marks: list[tuple[QTextCursor, Finding]] = []
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._commit)
        self.textChanged.connect(self._pause.start)
        if lines:
            self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 16)

    @property
    def text(self) -> str:
        """Unlike `toPlainText`, this keeps the no-break spaces that the engine trips over."""
        return self.document().toRawText().replace("\u2029", "\n")

    def show_text(self, text: str, findings: Iterable[Finding]) -> None:
        if text not in (self._stored, self.text) and not (self._is_new and self.document().isModified()):
            self.setPlainText(text)
            self._pause.stop()
        self._stored, self._is_new = text, False
        self._marks = [(self._cursor(finding.place), finding) for finding in islice(findings, MAX_MARKS)]
        self._underline()

    def reveal(self, place: Place) -> None:
        self.setTextCursor(self._cursor(place))
        self.setFocus()

    def commit_text(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._commit()

    def pending_texts(self) -> list[PendingText]:
        """Text stays pending if the settings refuse it."""
        is_pending = self.document().isModified() and self.text.split() != self._stored.split()
        return [PendingText(self.accessibleName(), self.text, self.objectName())] if is_pending else []

    def restore_text(self, pending: PendingText) -> bool:
        if is_own := bool(pending.key) and pending.key == self.objectName():
            self.selectAll()
            self.insertPlainText(pending.text)
        return is_own

    def show_text_of(self, pending: PendingText) -> None:
        give_focus(self)

    def _commit(self) -> None:
        self.edited.emit(self.text)

    def _cursor(self, place: Place) -> QTextCursor:
        if place.span is None:
            cursor = QTextCursor(self.document().findBlockByNumber((place.line or 1) - 1))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            return cursor
        cursor = QTextCursor(self.document())
        for offset, mode in zip(place.span, QTextCursor.MoveMode, strict=True):
            # Qt counts a Windows line end as one.
            units = qt_length(self._stored[:offset].replace("\r\n", "\n"))
            cursor.setPosition(min(units, self.document().characterCount() - 1), mode)
        return cursor

    def _underline(self) -> None:
        self.setExtraSelections([underline(cursor, finding.severity) for cursor, finding in reversed(self._marks)])

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # Saving must see what was just typed, and undo belongs to the document.
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                self.commit_text()
            if event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo):
                event.ignore()
                return False
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.extraSelections():
            self._underline()
        super().changeEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        at = self.cursorForPosition(event.pos()).position()
        messages = (
            finding.message for cursor, finding in self._marks if cursor.selectionStart() <= at <= cursor.selectionEnd()
        )
        QToolTip.showText(event.globalPos(), tooltip(*messages), self)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._one_line and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commit_text()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.commit_text()
        super().focusOutEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        try:
            check_size(self.text + text)
        except InputError as error:
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(error.message), self)
            return
        if not self.takes_paste(text):
            self.insertPlainText(text.rstrip("\r\n") if self._one_line else text)
