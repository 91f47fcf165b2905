"""How a panel reads and edits its part of the document without knowing the rest."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

T = TypeVar("T")


class Binding(QObject, Generic[T]):
    """One immutable value. `changed` fires after an edit, an undo, a redo or the opening of another document."""

    changed = Signal()

    def __init__(self, read: Callable[[], T], write: Callable[[str, T], None], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._read = read
        self._write = write

    @property
    def value(self) -> T:
        return self._read()

    def edit(self, label: str, value: T) -> None:
        """Replace the value as one undo step."""
        if value != self.value:
            self._write(label, value)
