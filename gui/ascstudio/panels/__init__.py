"""What the window knows of a panel. Each panel declares one `Panel`, and `registry` names it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Literal, TypeVar

from PySide6.QtWidgets import QWidget

from ascmodel.document.document import Document
from ascmodel.findings import Finding
from ascmodel.storage.kinds import FileKind
from ascstudio.session import Session

W = TypeVar("W", bound=QWidget)

Slot = Literal["upper left", "left", "right", "lower right", "bottom"]


@dataclass(frozen=True)
class PanelAction(Generic[W]):
    """It is listed in the menus, the command palette and F1, also before its panel is built."""

    name: str
    title: str
    """Through `mark`."""
    run: Callable[[W], object]
    keys: str = ""
    enabled: Callable[[Session], object] = lambda session: True
    menu: str = ""
    """By default, a submenu of Tools with the panel's title."""
    raises_panel: bool = True


@dataclass(frozen=True, eq=False)
class Panel(Generic[W]):
    key: str
    title: str
    """Through `mark`."""
    slot: Slot
    """Panels in one slot share tabs."""
    build: Callable[[Session], W]
    """Called when the panel is first needed, once for each open document. Import slow modules inside it."""
    keys: str = ""
    """They bring the panel up."""
    actions: tuple[PanelAction[W], ...] = ()
    inner_keys: Mapping[str, str] = field(default_factory=dict)
    """For F1: the keys that its widgets handle themselves, and what each does, through `mark`."""
    lines: int = 0
    """The height that it asks for, in lines of text."""
    is_tall: bool = False
    """The panel below it folds away while this one is on top."""
    is_hidden: bool = False
    """Until the user or the document calls for it."""
    opens: Mapping[FileKind, Callable[[W, Path], object]] = field(default_factory=dict)
    """The kinds of file that go to it."""
    pastes: Mapping[FileKind, Callable[[W, str], object]] = field(default_factory=dict)
    """The kinds of text that go to it when they are pasted on the canvas."""
    reveal: Callable[[W, Finding], object] | None = None
    """Points at a finding that is listed under its key. Without it, the finding's node is shown."""
    is_needed: Callable[[Document], bool] = lambda document: False
    """Whether it is built at once, as for a check that it runs. One that `is_hidden` is then shown too."""
