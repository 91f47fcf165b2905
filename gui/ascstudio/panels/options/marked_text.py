"""A raw text of the settings, editable, with its mistakes underlined."""

import re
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
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place
from ascmodel.options.limits import check_size
from ascmodel.storage.recovery import PendingText
from ascstudio.theme import faded, theme
from ascstudio.widgets.labels import tooltip
from ascstudio.widgets.pending import HasPendingText, give_focus
from ascstudio.widgets.text_edits import fixed_font, qt_length, underline

PAUSE_MS = 450
MAX_MARKS = 200
MAX_LINES = 8


class CodeText(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        font = fixed_font(self)
        font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        self.setFont(font)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)


class ChangedText(CodeText):
    """An export. Where it is the user's script, the lines that changed are lit."""

    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)

    def show_text(self, text: str, original: str | None = None) -> None:
        self.setPlainText(text.removeprefix("\ufeff"))
        old = set(re.split(r"\r\n?|\n", original or text))
        changed = [number for number, line in enumerate(re.split(r"\r\n?|\n", text)) if line not in old]
        self.setExtraSelections([self._light(number) for number in changed])
        if changed:
            self.go_to(changed[0] + 1)

    def go_to(self, line: int) -> None:
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1)))
        self.centerCursor()

    def select_line(self, line: int) -> None:
        self.go_to(line)
        self.moveCursor(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)

    def _light(self, number: int) -> QTextEdit.ExtraSelection:
        light = QTextEdit.ExtraSelection()
        light.cursor = QTextCursor(self.document().findBlockByNumber(number))
        light.cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        light.format.setBackground(faded(theme().accent, 0.18))
        return light


class MarkedText(CodeText, HasPendingText):
    edited = Signal(str)
    """After a pause in typing, or when the user moves on."""

    def __init__(self, title: str, placeholder: str, lines: int | None = None) -> None:
        """With `lines` it is at least that tall, and shows a list with semicolons one entry to a line."""
        super().__init__()
        self.setAccessibleName(title)
        self.setPlaceholderText(placeholder)
        self.setUndoRedoEnabled(False)
        self.takes_paste: Callable[[str], bool] = lambda text: False
        self._lines, self._grows = lines, True
        self._stored = ""
        self._marks: list[tuple[QTextCursor, Finding]] = []
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._commit)
        self.textChanged.connect(self._pause.start)
        self.blockCountChanged.connect(self._fit)
        self._fit()

    @property
    def text(self) -> str:
        """Unlike `toPlainText`, this keeps the no-break spaces that the engine trips over."""
        return self._stored_form(self.document().toRawText())

    def set_grows(self, grows: bool) -> None:
        """Whether its height follows its entries, or it takes the room that there is."""
        self._grows = grows
        self._fit()

    def _fit(self) -> None:
        if self._lines:
            lines = min(max(self.blockCount(), self._lines), MAX_LINES) if self._grows else self._lines
            height = self.fontMetrics().lineSpacing() * lines + 16
            self.setMinimumHeight(min(height, self.fontMetrics().lineSpacing() * self._lines + 16))
            self.setMaximumHeight(height if self._grows else 2**24 - 1)
            self.updateGeometry()

    def _shown_form(self, text: str) -> str:
        """A line break that is really in the text shows as a second one."""
        return text.replace(";", ";\n") if self._lines else text

    def _stored_form(self, text: str) -> str:
        text = text.replace("\u2029", "\n")
        return text.replace(";\n", ";") if self._lines else text

    def show_text(self, text: str, findings: Iterable[Finding]) -> None:
        """What is typed and not yet applied stays."""
        if text not in (self._stored, self.text) and not self.pending_texts():
            self.setPlainText(self._shown_form(text))
            self._pause.stop()
        self._stored = text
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
            self.insertPlainText(self._shown_form(pending.text))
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
            units = qt_length(self._shown_form(self._stored[:offset]).replace("\r\n", "\n"))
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
        cursor = self.textCursor()
        joins_entries = (
            not cursor.hasSelection() and cursor.atBlockStart() and cursor.block().previous().text().endswith(";")
        )
        if self._lines and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commit_text()
        elif self._lines and event.text() == ";":
            self.insertPlainText(";\n")
            self.ensureCursorVisible()
        else:
            if self._lines and event.key() == Qt.Key.Key_Backspace and joins_entries:
                cursor.deletePreviousChar()  # the line break is only shown, so the semicolon goes with it
            super().keyPressEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self._stored_form(self.textCursor().selectedText()))
        return data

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
            self.insertPlainText(self._shown_form(text.rstrip("\r\n")) if self._lines else text)
