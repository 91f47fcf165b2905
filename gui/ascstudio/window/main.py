"""The window: its tabs and panels, with menus, bars, and the ways in and out."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent

from ascmodel.files import readable
from ascstudio.actions import Action
from ascstudio.window.bars import StatusBar, ToolBar
from ascstudio.window.files.opening import Opener
from ascstudio.window.files.restoring import Restorer
from ascstudio.window.menus import Menus
from ascstudio.window.preferences import Preferences
from ascstudio.window.tabs.document_tab import DocumentTab
from ascstudio.window.tabs.row import Tab
from ascstudio.window.window_actions import WindowActions
from ascstudio.window.workspace import Workspace

USUAL_SIZE, SMALL_SIZE = QSize(1600, 960), QSize(1280, 700)
FRAME = QSize(8, 40)


class MainWindow(Workspace):
    """Without `preferences` it remembers nothing and keeps no copies for recovery."""

    window_requested = Signal()
    closed = Signal()

    def __init__(self, preferences: Preferences | None = None, tabs: Sequence[Callable[[], Tab]] = ()) -> None:
        super().__init__(preferences or Preferences())
        self.setAcceptDrops(True)
        self._may_close = False
        self.opener, self.restorer = Opener(self), Restorer(self)
        self._actions = WindowActions(self, self.opener, self.open_window)
        first = self.new_document()
        self.menus = Menus(self, self.action_table)
        self.tab_added.connect(self._connect_tab)
        self._connect_tab(first)
        self.toolbar, self.status_bar = ToolBar(self, self.menus), StatusBar(self, self.opener.tasks)
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status_bar)
        self._restore_layout()
        self.state_changed.connect(self._show_title)
        for build in tabs:
            self.add_tab(build())
        self._show_title()

    def action_table(self) -> list[Action]:
        return self._actions.table()

    def open_path(self, path: str | os.PathLike[str]) -> None:
        self.opener.open(Path(path))

    def open_window(self) -> None:
        """An empty one, arranged like this one."""
        self._remember_layout()
        self.window_requested.emit()

    def retire(self) -> None:
        """Close without asking."""
        self._may_close = True
        self.close()

    def showEvent(self, event: QShowEvent) -> None:
        self.docks.tidy()
        QTimer.singleShot(0, self.docks, self.docks.raise_floating)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and not all(tab.settle() for tab in self.tabs):
            event.ignore()
            self.leave(list(self.tabs), self.retire)
            return
        self._remember_layout()
        self.opener.close()
        self.restorer.close()
        for tab in self.tabs:
            tab.dispose()
        self.closed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open(*(path_of(url) for url in event.mimeData().urls() if url.isLocalFile()))

    def _connect_tab(self, tab: Tab) -> None:
        tab.session.path_requested.connect(self.open_path)
        tab.session.stages_written.connect(self.opener.open_behind)
        tab.session.document_requested.connect(partial(self.show_document, unsaved=True))
        tab.canvas.text_pasted.connect(self.opener.open_text)
        if isinstance(tab, DocumentTab):
            self.menus.bind_keys(tab.canvas)

    def _toggles(self) -> list[Action]:
        """The style of the cards is not remembered: it is chosen for each graph."""
        return [action for action in self.tab.canvas.action_table() if action.checked and action.menu != "view/cards"]

    def _remember_layout(self) -> None:
        self.preferences.set("geometry", bytes(self.saveGeometry().data()).hex())
        for action in self._toggles():
            self.preferences.set(action.id, str(action.is_checked))
        self.preferences.set("layout", bytes(self.docks.state().data()).hex())

    def _restore_layout(self) -> None:
        room = self.screen().availableSize()
        self.resize(usual := USUAL_SIZE.boundedTo(room.expandedTo(SMALL_SIZE)))
        is_known = self.restoreGeometry(QByteArray.fromHex(self.preferences.text("geometry").encode()))
        is_tight = room.boundedTo(USUAL_SIZE + FRAME) != USUAL_SIZE + FRAME
        if self.isMaximized() or (self.preferences.folder and not is_known and is_tight):
            self.resize(self.size().expandedTo(usual))  # the panels are sized before it is maximised
            self.setWindowState(Qt.WindowState.WindowMaximized)
        for action in self._toggles():
            if self.preferences.text(action.id) == str(not action.is_checked):
                action.run()
        self.docks.reset()
        self.docks.restore(QByteArray.fromHex(self.preferences.text("layout").encode()))

    def _show_title(self) -> None:
        self.setWindowTitle(f"{readable(self.tab.title).replace('[*]', '[*][*]')}[*] — Asc Studio")
        self.setWindowModified(self.tab.is_modified)


def path_of(url: QUrl) -> Path:
    """Qt's own text for a name that is not UTF-8 names no file."""
    path = Path(url.toLocalFile())
    return (
        path
        if path.exists()
        else Path(os.fsdecode(unquote_to_bytes(url.path(QUrl.ComponentFormattingOption.FullyEncoded))))
    )
