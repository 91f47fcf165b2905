"""The small editors that open on the canvas: a search, and a text field."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from ascmodel.document.search import ranked
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.storage.recovery import PendingText
from ascstudio.canvas.drawing.colours import group_colour
from ascstudio.widgets.labels import Note
from ascstudio.widgets.pending import HasPendingText
from ascstudio.widgets.popups import Popup, SearchPopup, SearchRow

__all__ = ["Picker", "PickerChoice", "Popup", "TextEntry", "TypedChoice"]


class PickerChoice(Struct, frozen=True):
    title: str
    detail: str
    group: str
    run: Callable[[], object]


TypedChoice: TypeAlias = Callable[[str], PickerChoice | None]
"""What the typed text itself stands for, if anything. It raises `InputError` to say what is wrong with it."""


class Picker(SearchPopup[PickerChoice]):
    def __init__(
        self, parent: QWidget, prompt: str, choices: Sequence[PickerChoice], typed: TypedChoice | None = None
    ) -> None:
        complaints: list[str] = []

        def find(query: str) -> list[PickerChoice]:
            found = ranked(query, choices, lambda choice: (choice.title, choice.detail))
            complaints.clear()
            try:
                own = typed(query) if typed else None
            except InputError as error:
                own = None
                complaints.append(error.message)
            return [own, *found] if own else found

        super().__init__(
            parent,
            prompt,
            find,
            lambda choice: SearchRow(choice.title, aside=choice.detail, colour=group_colour(choice.group)),
            lambda choice: choice.run(),
            lambda rows: "" if rows else "".join(complaints),
        )
        self.results.empty_text = tr("Nothing that fits here has this name.")


class TextEntry(Popup, HasPendingText):
    """`commit` raises `InputError` to refuse the text. In several lines, Shift+Enter starts a new one."""

    def __init__(self, parent: QWidget, text: str, commit: Callable[[str], object], *, lines: bool = False) -> None:
        field, complaint = QPlainTextEdit(text) if lines else QLineEdit(text), Note(tone="error")
        super().__init__(parent, field, complaint)
        self.field, self.complaint, self._commit, self._old = field, complaint, commit, text
        field.selectAll()

    @property
    def text(self) -> str:
        return self.field.text().strip() if isinstance(self.field, QLineEdit) else self.field.toPlainText()

    def accept(self) -> None:
        old, self._old = self._old, self.text  # the edit that follows must not find it pending
        try:
            self._commit(self.text)
        except InputError as error:
            self._old = old
            self.complaint.tell(error.message)
            self.adjustSize()
        else:
            self.dismiss()

    def leave(self) -> None:
        self._field.removeEventFilter(self)
        self.accept()
        self.dismiss()

    def is_accepted_by(self, event: QKeyEvent) -> bool:
        return super().is_accepted_by(event) and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier

    def commit_text(self) -> None:
        if not self.isHidden():
            self.accept()

    def pending_texts(self) -> list[PendingText]:
        title = tr("Name") if isinstance(self.field, QLineEdit) else tr("Comment")
        return [PendingText(title, self.text)] if self.text != self._old and not self.isHidden() else []

    def show_text_of(self, pending: PendingText) -> None:
        self.field.setFocus()
