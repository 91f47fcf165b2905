"""A one-line field whose text counts once it is entered, and is explained beside it until it is right."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from threading import Thread

from PySide6.QtCore import QEvent, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QSizePolicy

from ascmodel.document.forms.fields import Field
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.storage.recovery import PendingText
from ascmodel.symbols import warm_up
from ascstudio.session import Session
from ascstudio.theme import theme
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import tooltip
from ascstudio.widgets.pending import HasPendingText

BUTTON_ROOM = 17
MAX_TIP = 2000
_Key = Qt.Key


class FieldEntry(QLineEdit, HasPendingText):
    complained = Signal(str)
    """Why the text cannot be taken; empty once it can."""

    def __init__(self, session: Session) -> None:
        super().__init__(maxLength=100_000)
        self._session = session
        self.field = Field("", "")
        self.button: IconButton | None = None
        self.note = ""
        self._complaint = ""
        self._completer: QCompleter | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(36)
        self.textEdited.connect(self._preview)

    def show_field(self, field: Field) -> None:
        old, self.field = self.field, field
        if self.text() != field.text or self.isModified():
            self.setText(field.text)
            self.setCursorPosition(0)
        if (old.write is None) != (field.write is None) or not old.label:
            self.setReadOnly(field.write is None)
        if (old.label, old.placeholder) != (field.label, field.placeholder):
            self.setAccessibleName(field.label)
            self.setPlaceholderText(field.placeholder)
        self._show_button()
        self._set_note(field.preview(field.text) if field.preview and field.text else "")
        self._complain("")

    def commit_text(self) -> None:
        field, text = self.field, self.text()
        if field.write is None or not self.isModified():
            return
        try:
            edit = field.write(text.strip()) if text != field.text else None
        except InputError as error:
            self._complain(_explained(error))
            return
        self.show_field(field)
        if edit:
            self._session.apply(edit)

    def pending_texts(self) -> list[PendingText]:
        is_pending = self.isModified() and self.text() != self.field.text and not self.isHidden()
        return [PendingText(self.field.label, self.text())] if is_pending else []

    def show_text_of(self, pending: PendingText) -> None:
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # With nothing typed, Undo is the document's.
            is_history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            if is_history and not self.isModified():
                return False
        elif event.type() == QEvent.Type.ToolTip:
            self.setToolTip(tooltip(f"{self.text()[:MAX_TIP]} {self.note}".strip(), self.field.hint))
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer and self._completer.popup()
        is_enter = event.key() in (_Key.Key_Return, _Key.Key_Enter)
        if popup and popup.isVisible() and (is_enter or event.key() in (_Key.Key_Tab, _Key.Key_Escape)):
            if not is_enter or popup.currentIndex().isValid():
                event.ignore()
                return
            popup.hide()
        if is_enter:
            self.commit_text()
            if not self._complaint:
                self.selectAll()
        elif event.key() == _Key.Key_Escape:
            self.show_field(self.field)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit_text()
        super().focusOutEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_button()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area = self.rect().adjusted(7, 0, -7 - self.textMargins().right(), 0)
        if self.note and self.fontMetrics().horizontalAdvance(f"{self.text()} {self.note}") < area.width():
            with QPainter(self) as painter:
                painter.setPen(QColor(theme().muted))
                painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, self.note)

    def _show_button(self) -> None:
        field = self.field
        is_wanted = bool(field.release or field.hold)
        if is_wanted and not self.button:
            self.button = IconButton("pin", "", self._press_button, 12, self)
            self.button.setCursor(Qt.CursorShape.ArrowCursor)
            self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._place_button()
        if self.button:
            if is_wanted != bool(self.textMargins().right()):
                self.setTextMargins(0, 0, BUTTON_ROOM * is_wanted, 0)
            dress_release_button(self.button, field)

    def _press_button(self) -> None:
        if make_edit := self.field.release or self.field.hold:
            self._session.apply(make_edit())

    def _place_button(self) -> None:
        if self.button:
            self.button.move(self.width() - self.button.width() - 3, (self.height() - self.button.height()) // 2)

    def _preview(self, text: str) -> None:
        """While a name is being completed, the text is unfinished rather than wrong."""
        if "/" in text or "%" in text:
            _prepare_for_division()
        is_completing = self._offer(self.field.names)
        try:
            self._set_note(self.field.preview(text) if self.field.preview and text.strip() else "")
            self._complain("")
        except InputError as error:
            self._set_note("")
            self._complain("" if is_completing else _explained(error))

    def _offer(self, names: Callable[[], Sequence[str]] | None) -> bool:
        word = self._word()
        offers = [name for name in names() if name.startswith(word)] if names and word else []
        is_completing = bool(offers) and word not in offers
        if is_completing and not self._completer:
            self._completer = QCompleter(self)
            self._completer.setWidget(self)
            self._completer.activated.connect(self._complete)
        if self._completer and (popup := self._completer.popup()):
            if is_completing:
                self._completer.setModel(QStringListModel(offers, self._completer))
                self._completer.complete()
            else:
                popup.hide()
        return is_completing

    def _word(self) -> str:
        """The name that is being typed."""
        match = re.search(r"[A-Za-z]\w*$", self.text()[: self.cursorPosition()][-80:])
        return match[0] if match else ""

    def _complete(self, name: str) -> None:
        self.insert(name[len(self._word()) :])

    def _set_note(self, note: str) -> None:
        if note != self.note:
            self.note = note
            self.update()

    def _complain(self, text: str) -> None:
        if text != self._complaint:
            self._complaint = text
            self.setProperty("invalid", bool(text))
            self.style().polish(self)
            self.complained.emit(text)


def dress_release_button(button: IconButton, field: Field) -> None:
    """A lit pin releases, a faint one pins, and an arrow goes back to the usual value."""
    if field.hold:
        look = "pin", "faint", tr("Pin this value")
    elif field.is_pin:
        look = "pin", "warning", tr("Release the pin")
    else:
        look = "reset", "muted", tr("Go back to the usual value")
    if look != (button.glyph, button.tone, button.toolTip()):
        button.glyph, button.tone, tip = look
        button.setToolTip(tip)
        button.update()
    button.setVisible(bool(field.release or field.hold))


@cache
def _prepare_for_division() -> None:
    """Proofs about a quotient need sympy, which takes a third of a second to load. Let it load during the typing."""
    Thread(target=warm_up, daemon=True).start()


def _explained(error: InputError) -> str:
    if error.column is None:
        return error.message
    return tr("Column {column}: {cause}", column=error.column, cause=error.message)
