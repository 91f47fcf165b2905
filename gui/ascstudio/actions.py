"""Each thing that the user can do is declared once. Menus, shortcuts and the command palette are built from these."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtGui import QKeySequence


class Action(Struct, frozen=True):
    id: str
    title: str
    """Already translated."""
    run: Callable[[], object]
    menu: str
    """`file`, `edit`, `insert`, `arrange`, `view`, `go`, `tools` or `help`, then optionally `/` and a section name."""
    keys: tuple[str, ...] = ()
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    on_canvas: bool = False
    """Its keys work only while the canvas has the focus, so that they stay free for text fields."""

    @property
    def is_enabled(self) -> bool:
        return self.enabled is None or self.enabled()

    @property
    def is_checked(self) -> bool:
        return self.checked is not None and self.checked()

    @property
    def keys_text(self) -> str:
        return keys_text(self.keys[0]) if self.keys else ""


def keys_text(keys: str) -> str:
    """As this system writes them."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
