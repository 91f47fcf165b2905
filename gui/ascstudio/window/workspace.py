"""The tabs in the middle of a window, and the docks around them, which show the panels of the tab in view."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMainWindow, QVBoxLayout, QWidget

from ascmodel.document.document import Document
from ascmodel.document.edits.selection import source_file
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.storage.documents import new_document
from ascmodel.storage.origin import Origin
from ascstudio.panels import Panel
from ascstudio.panels.code import CODE
from ascstudio.panels.registry import PANELS
from ascstudio.session import Session
from ascstudio.window import kernel_actions
from ascstudio.window.docking.docks import Docks
from ascstudio.window.files.open_document import OpenDocument
from ascstudio.window.files.saving import Then
from ascstudio.window.preferences import Preferences
from ascstudio.window.tabs.document_tab import DocumentTab
from ascstudio.window.tabs.notices import Notices
from ascstudio.window.tabs.row import Tab, Tabs

W = TypeVar("W", bound=QWidget)


class Workspace(QMainWindow):
    tab_added = Signal(object)
    state_changed = Signal()
    """Another tab came into view, or something changed that the bars show."""
    status = Signal(str)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.notices = Notices()
        """Those that belong to no tab."""
        self.tabs = Tabs(self)
        centre = QFrame()
        centre.setObjectName("centre")
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.notices)
        column.addWidget(self.tabs.pages, 1)
        self.docks = Docks(self, centre)
        self.docks.panel_needed.connect(self._fill_dock)
        self.docks.maximised_changed.connect(self._note_maximised)
        self.tabs.switched.connect(self._switch)
        self.tabs.close_requested.connect(self.close_tab)
        self.notices.posted.connect(self.show_centre)
        self._is_switching = False

    @property
    def tab(self) -> Tab:
        return self.tabs.current

    @property
    def session(self) -> Session:
        return self.tab.session

    @property
    def has_document(self) -> bool:
        return isinstance(self.tab, DocumentTab)

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        return self.tab.path.parent if self.tab.path else self.preferences.last_folder

    def document_tab(self) -> DocumentTab:
        """The tab in view or, if that only shows something, a new one."""
        return self.tab if isinstance(self.tab, DocumentTab) else self.new_document()

    def new_document(self) -> DocumentTab:
        document = new_document()
        if self.tabs and self.has_document:
            last = self.session.document
            document.soc, document.device, document.release = last.soc, last.device, last.release
        tab = DocumentTab(OpenDocument(document, tr("Untitled"), None, self.preferences))
        tab.is_spare = True
        self.add_tab(tab, beside_spare=True)
        return tab

    def show_document(
        self, document: Document, name: str, origin: Origin | None = None, *, unsaved: bool = False
    ) -> DocumentTab:
        if tab := self._unused_tab():  # its panels are built already
            tab.is_spare = False
            tab.session.take(document, name, origin)
            self.docks.unmaximise()
            self._build_needed(tab)
            tab.setFocus()
        else:
            self.add_tab(tab := DocumentTab(OpenDocument(document, name, origin, self.preferences)))
        if unsaved:
            tab.session.history.resetClean()
        if document.notices:
            call = (
                {tr("Call a function…"): lambda: tab.panel(CODE).ask_call()} if source_file(document).uncalled else {}
            )
            tab.notices.post_findings("read", tr("About {name}:", name=tab.title), document.notices, call)
        tab.changed.emit()
        return tab

    def add_tab(self, tab: Tab, *, beside_spare: bool = False, behind: bool = False) -> None:
        unused, session = None if beside_spare else self._unused_tab(), tab.session
        session.status.connect(self.status)
        tab.notices.posted.connect(partial(self._show_notices, tab))
        for signal in (tab.changed, session.graph_changed, session.selection_changed, session.findings.changed):
            signal.connect(self.state_changed)
        if isinstance(tab, DocumentTab):
            self._wire(tab)
        self.tab_added.emit(tab)
        self.tabs.add(tab, self.tab, behind=behind)
        if unused:
            self.tabs.remove(unused)

    def close_tab(self, tab: Tab) -> None:
        self.leave([tab], partial(self.remove_tab, tab))

    def remove_tab(self, tab: Tab) -> None:
        """Without a question."""
        if len(self.tabs) == 1:
            self.new_document()
        self.tabs.remove(tab)

    def leave(self, tabs: Sequence[Tab], then: Then) -> None:
        """Go on, once the user has said for each tab what to do with all that closing it would lose."""
        for position, tab in enumerate(tabs):
            if not tab.settle():
                self.tabs.show(tab)
                tab.leave(partial(self.leave, tabs[position + 1 :], then))
                return
        then()

    def bring_up(self, record: Panel[W]) -> W:
        panel = self.document_tab().panel(record)  # first, since a dock that is shown while empty gets no room
        self.docks.bring_up(record.key)
        return panel

    def go_to_panel(self, record: Panel[Any]) -> None:
        self.docks.unfold(record.key)
        panel = self.bring_up(record)
        panel.activateWindow()
        panel.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def go_to_canvas(self) -> None:
        self.show_centre()
        self.activateWindow()
        self.tab.canvas.setFocus()

    def show_centre(self) -> None:
        if self.has_document:
            self.docks.unmaximise()

    def _unused_tab(self) -> DocumentTab | None:
        tab = self.tab
        return (
            tab
            if isinstance(tab, DocumentTab) and tab.is_spare and not tab.session.history.count() and tab.settle()
            else None
        )

    def _wire(self, tab: DocumentTab) -> None:
        session = tab.session
        tab.panel_built.connect(partial(self._dock_panel, tab))
        session.history.indexChanged.connect(partial(self._build_needed, tab))
        session.op_requested.connect(partial(self._place, tab))
        session.panel_requested.connect(partial(self._show_panel, tab))
        session.finding_requested.connect(self._reveal)
        session.asked.connect(partial(kernel_actions.ask, session, self))
        for key, panel in tab.panels.items():
            self.docks[key].adopt(panel)

    def _switch(self, old: Tab | None, tab: Tab) -> None:
        self._is_switching = True
        if old:
            tab.canvas.adopt_settings(old.canvas)
        self.docks.unmaximise()
        for key, dock in self.docks.all.items():
            dock.show_panel(tab.panels.get(key) if isinstance(tab, DocumentTab) else None)
        if not isinstance(tab, DocumentTab):
            self.docks.maximise(None)
        elif tab.maximised:
            self.docks.maximise(self.docks[tab.maximised])
        self._is_switching = False
        if isinstance(tab, DocumentTab):
            self._build_needed(tab)
        tab.setFocus()
        self.state_changed.emit()

    def _note_maximised(self, key: str) -> None:
        if isinstance(self.tab, DocumentTab) and not self._is_switching:
            self.tab.maximised = key or None

    def _fill_dock(self, key: str) -> None:
        if isinstance(self.tab, DocumentTab):
            self.tab.panel(PANELS[key])

    def _dock_panel(self, tab: DocumentTab, key: str, panel: QWidget) -> None:
        self.docks[key].adopt(panel)
        if tab is self.tab:
            self.docks[key].show_panel(panel)

    def _build_needed(self, tab: DocumentTab, _index: int = 0) -> None:
        for record in PANELS.values():
            if record.key not in tab.panels and record.is_needed(tab.session.document):
                tab.panel(record)
                if record.is_hidden and tab is self.tab:
                    self.docks.bring_up(record.key)

    def _show_notices(self, tab: Tab) -> None:
        if tab is self.tab:
            self.show_centre()

    def _show_panel(self, tab: DocumentTab, key: str) -> None:
        self.tabs.show(tab)
        self.go_to_panel(PANELS[key])

    def _place(self, tab: DocumentTab, op: str) -> None:
        tab.canvas.place(op)
        self.go_to_canvas()

    def _reveal(self, key: str, finding: Finding) -> None:
        if (record := PANELS.get(key)) and record.reveal:
            record.reveal(self.bring_up(record), finding)
        else:
            self.session.reveal_finding(finding)
