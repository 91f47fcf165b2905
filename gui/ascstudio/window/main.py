"""The window: the canvas in the middle, panels around it, and the ways in for files."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from ascmodel.errors import InputError
from ascmodel.files import blamed_on
from ascmodel.i18n import tr
from ascmodel.storage.documents import new_document
from ascmodel.storage.kinds import graphs_and_others, kind_of, kind_of_text
from ascstudio.actions import Action
from ascstudio.canvas import Canvas
from ascstudio.panels.registry import PANELS
from ascstudio.session import Session
from ascstudio.widgets import dialogs
from ascstudio.window.autosave import Autosave
from ascstudio.window.bars import StatusBar, ToolBar
from ascstudio.window.docks import Area, Docks
from ascstudio.window.files import Files
from ascstudio.window.menus import Menus, commit_typing
from ascstudio.window.navigator import Navigator
from ascstudio.window.notices import Notices
from ascstudio.window.preferences import Preferences
from ascstudio.window.window_actions import window_actions

USUAL_SIZE, SMALL_SIZE = QSize(1600, 960), QSize(1280, 700)
MAX_DROPPED = 8


class MainWindow(QMainWindow):
    """Without `preferences` it remembers nothing and keeps no copies for recovery."""

    preference_changed = Signal(str)
    windows_wanted = Signal(object)
    """The paths of graphs that each need a window; none for one empty window."""
    closed = Signal()

    def __init__(self, preferences: Preferences | None = None, session: Session | None = None) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.preferences = preferences or Preferences()
        self.session = session or Session(self)
        if session is None:
            self.session.open(new_document())
        self.notices = Notices()
        self.files = Files(self, self.session, self.preferences, self.notices)
        folder = self.preferences.folder
        self.autosave = Autosave(folder / "recovery", self.files, self.notices) if folder else None
        self.canvas = Canvas(self.session)
        self.stack = QStackedWidget()
        self.stack.addWidget(self.canvas)
        self.docks = Docks(self, self._build_centre())
        self.navigator = Navigator(self)
        self._add_docks()
        self.more_actions: list[Action] = list(self.navigator.commands(self.canvas.commands()))
        self.menus = Menus(self, self.canvas, self.action_table)
        self.toolbar, self.status = ToolBar(self), StatusBar(self)
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        self._may_close = False
        self._restore_layout()
        self.canvas.text_pasted.connect(self.open_text)
        self.files.state_changed.connect(self._show_title)
        self.session.op_requested.connect(self._place)
        self.session.binding("profile").changed.connect(self._check_sections)
        self._check_sections()
        self._show_title()
        self.navigator.follow_document()
        self.canvas.setFocus()

    def action_table(self) -> list[Action]:
        own = list(window_actions(self))
        last = [action for action in own if action.menu.startswith("view/")]
        return [*(action for action in own if not action.menu.startswith("view/")), *self.more_actions, *last]

    def open_path(self, path: str | os.PathLike[str]) -> None:
        """A graph becomes the document. Options, a rule or a profile join the open one."""
        path = Path(path)
        try:
            with blamed_on(path):
                kind = kind_of(path)
        except InputError as error:
            self.files.refuse(error)
            return
        if kind == "graph" and path.is_dir():
            self.navigator.open_folder(path)
            return
        if kind == "graph":
            self.docks.unmaximise()
            self.files.open(path)
            return
        panel = self.docks.bring_up(kind)
        (panel.open_path if kind == "profile" else panel.import_file)(path)
        if (kind == "profile" or not self.session.graph.nodes) and not self.docks[kind].isFloating():
            self.docks.maximise(self.docks[kind])

    def open_text(self, text: str) -> None:
        if kind_of_text(text) == "options":
            self.docks.bring_up("options").import_text(text)
        else:
            self.files.open_text(text)

    def open_window(self) -> None:
        """An empty one, arranged like this one."""
        self._remember_layout()
        self.windows_wanted.emit([])

    def export_image(self, path: Path) -> None:
        try:
            self.navigator.canvas.export_image(path)
        except InputError as error:
            self.files.report(tr("Nothing was exported."), error)
        else:
            self.session.status.emit(tr("Exported {path}", path=path))

    def prefer(self, setting: str, value: str) -> None:
        def change() -> None:
            self.preferences.set(setting, value)
            self.preference_changed.emit(setting)

        if setting == "language":
            self._settle_rule_drafts(change)
        else:
            change()

    def find_node(self) -> None:
        from ascstudio.window.picker import NodePicker

        self.go_to_canvas()
        NodePicker(self, self.session)

    def find_command(self) -> None:
        from ascstudio.window.picker import CommandPicker

        CommandPicker(self, self.action_table())

    def go_to_canvas(self) -> None:
        self.docks.unmaximise()
        self.activateWindow()
        (self.stack.currentWidget() or self.canvas).setFocus()

    def go_to_panel(self, key: str) -> None:
        if key == "axes" and not self.docks[key].widget().maximumHeight():
            self.docks.bring_up("inspector")
        panel = self.docks.bring_up(key)
        panel.activateWindow()
        panel.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def reset_panels(self) -> None:
        self.docks.restore(self._usual_layout)
        self._size_docks()

    def retire(self) -> None:
        """Close without asking."""
        self._may_close = True
        self.close()

    def _remember_layout(self) -> None:
        self.preferences.set("geometry", bytes(self.saveGeometry().data()).hex())
        for action in self.more_actions:
            if action.checked:
                self.preferences.set(action.id, str(action.checked()))
        self.preferences.set("layout", bytes(self.docks.state().data()).hex())

    def showEvent(self, event: QShowEvent) -> None:
        self.docks.tidy()
        QTimer.singleShot(0, self.docks, self.docks.raise_floating)

    def closeEvent(self, event: QCloseEvent) -> None:
        commit_typing()
        if not self._may_close and (self._rule_drafts() or not self.session.history.isClean()):
            event.ignore()
            self._settle_rule_drafts(partial(self.files.leave, self.retire))
            return
        self._remember_layout()
        self.files.tasks.cancel()
        if self.autosave:
            self.autosave.close()
        self.closed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        graphs, others = graphs_and_others(Path(url.toLocalFile()) for url in urls if url.isLocalFile())
        for path in (*graphs[:1], *others):
            self.open_path(path)
        if graphs[1:]:
            self.windows_wanted.emit(graphs[1:MAX_DROPPED])

    def _build_centre(self) -> QWidget:
        centre = QFrame()
        centre.setObjectName("centre")
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.notices)
        column.addWidget(self.stack, 1)
        return centre

    def _add_docks(self) -> None:
        first: dict[str, str] = {}
        for key, panel in PANELS.items():
            area = {"left": Area.LeftDockWidgetArea, "right": Area.RightDockWidgetArea}.get(
                panel.slot.split()[-1], Area.BottomDockWidgetArea
            )
            build = self.navigator.build_panel if key == "graphs" else partial(panel.build, self.session)
            dock = self.docks.add(key, tr(panel.title), build, first.get(panel.slot, area))
            first.setdefault(panel.slot, key)
            if panel.is_hidden:
                dock.hide()
        for key in ("inspector", "problems"):
            self.docks[key].raise_()
        self.docks.give_way(self.docks["axes"], to=tuple(self.docks[key] for key in PANELS if PANELS[key].is_tall))

    def _restore_layout(self) -> None:
        room = self.screen().availableSize()
        self.resize(USUAL_SIZE.boundedTo(room.expandedTo(SMALL_SIZE)))
        is_known = self.restoreGeometry(QByteArray.fromHex(self.preferences.text("geometry").encode()))
        if self.preferences.folder and not is_known and self.size() != USUAL_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        for action in self.more_actions:
            if action.checked and self.preferences.text(action.id) == str(not action.checked()):
                action.run()
        self._usual_layout = self.saveState()
        self._size_docks()
        self.restoreState(QByteArray.fromHex(self.preferences.text("layout").encode()))

    def _size_docks(self) -> None:
        docks, em = self.docks, self.fontMetrics().height()
        self.resizeDocks([docks["ops"], docks["inspector"]], [14 * em, 26 * em], Qt.Orientation.Horizontal)
        for key, dock in docks.all.items():
            dock.own_height = PANELS[key].lines * em
        heights = [self.height() - 25 * em, docks["axes"].own_height, 9 * em]
        self.resizeDocks([docks["inspector"], docks["axes"], docks["problems"]], heights, Qt.Orientation.Vertical)

    def _place(self, op: str) -> None:
        self.canvas.place(op)
        self.go_to_canvas()

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.files.name.replace('[*]', '[*][*]')}[*] — Asc Studio")
        self.setWindowModified(not self.session.history.isClean())

    def _check_sections(self) -> None:
        for key, panel in PANELS.items():
            if panel.is_needed(self.session.document):
                self.docks[key].build()

    def _rule_drafts(self) -> list[str]:
        dock = self.docks["rules"]
        return [each.title for each in dock.panel.pending_texts()] if dock.is_built else []

    def _settle_rule_drafts(self, then: Callable[[], object]) -> None:
        if names := self._rule_drafts():
            question = tr("These custom ops have text that is not in the document: {names}.", names=", ".join(names))
            dialogs.ask(self, question, {tr("Show them"): partial(self.go_to_panel, "rules"), tr("Discard"): then})
        else:
            then()
