"""Menus and shortcuts, built from the table of actions."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from ascmodel.i18n import mark, tr
from ascstudio.actions import Action
from ascstudio.panels.registry import PANELS
from ascstudio.widgets.labels import mnemonic_free
from ascstudio.widgets.pending import HasPendingText

MENUS = {
    "file": mark("&File"),
    "edit": mark("&Edit"),
    "insert": mark("&Insert"),
    "arrange": mark("&Arrange"),
    "view": mark("&View"),
    "go": mark("&Go"),
    "tools": mark("&Tools"),
    "help": mark("&Help"),
}
SUBMENUS = {
    "file/recent": mark("Open recent"),
    "file/examples": mark("Open an example"),
    "file/export": mark("Export"),
    "view/theme": mark("Theme"),
    "view/language": mark("Language"),
    "tools/soc": mark("SoC"),
    **{f"tools/{key}": record.title for key, record in PANELS.items()},
}
"""The sections that fold into a submenu."""


def perform(action: Action) -> None:
    """What is being typed comes first, as it would if the user had clicked elsewhere."""
    widget = QApplication.focusWidget()
    while widget:
        if isinstance(widget, HasPendingText):
            widget.commit_text()
        widget = widget.parentWidget()
    if action.is_enabled:
        action.run()


def menu_title(menu: str) -> str:
    """Without its mnemonic, which Chinese gives in brackets after the title."""
    return tr(MENUS[menu.partition("/")[0]]).partition("(&")[0].replace("&", "")


def full_title(action: Action) -> str:
    """With its submenu's, for where it is shown outside its menu."""
    return f"{tr(SUBMENUS[action.menu])}: {action.title}" if action.menu in SUBMENUS else action.title


class Menus(QObject):
    """A menu is filled each time it opens, so no state has to be kept in step."""

    def __init__(self, window: QMainWindow, table: Callable[[], Sequence[Action]]) -> None:
        super().__init__(window)
        self.table = table
        self._keyed: dict[str, QAction] = {}
        self._of_canvas: list[QAction] = []
        for action in filter(lambda action: action.keys, table()):
            self._keyed[action.id] = entry = self._entry(action, self)
            entry.setShortcuts([QKeySequence(keys) for keys in action.keys])
            if action.on_canvas:
                entry.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
                self._of_canvas.append(entry)
            else:
                window.addAction(entry)
        for key, title in MENUS.items():
            menu = window.menuBar().addMenu(tr(title))
            # macOS hides a menu that is empty.
            menu.addAction("…")
            self.attach(menu, key)

    def bind_keys(self, canvas: QWidget) -> None:
        canvas.addActions(self._of_canvas)

    def perform(self, action_id: str) -> None:
        """The action as it is now: each tab's canvas has its own."""
        perform(next(action for action in self.table() if action.id == action_id))

    def attach(self, menu: QMenu, key: str) -> None:
        """Make `menu` show a whole menu of the table, or one section."""
        menu.aboutToShow.connect(partial(self._refill, menu, key))
        menu.aboutToHide.connect(self._free_keys)

    def _refill(self, menu: QMenu, key: str) -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        sections: dict[str, list[Action]] = {}
        for action in self.table():
            if key in (action.menu, action.menu.partition("/")[0]):
                sections.setdefault(action.menu, []).append(action)
        for section, actions in sections.items():
            if section in SUBMENUS and section != key:
                self._fill(menu.addMenu(tr(SUBMENUS[section])), actions)
            else:
                menu.addSeparator()
                self._fill(menu, actions)

    def _fill(self, menu: QMenu, actions: Iterable[Action]) -> None:
        for action in actions:
            entry = self._keyed.get(action.id) or self._entry(action, menu)
            entry.setText(mnemonic_free(action.title))
            entry.setEnabled(action.is_enabled)
            entry.setCheckable(action.checked is not None)
            entry.setChecked(action.is_checked)
            menu.addAction(entry)

    def _entry(self, action: Action, parent: QObject) -> QAction:
        entry = QAction(parent)
        entry.triggered.connect(lambda: self.perform(action.id) if action.on_canvas else perform(action))
        return entry

    def _free_keys(self) -> None:
        for entry in self._keyed.values():
            entry.setEnabled(True)
