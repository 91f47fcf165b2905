"""The tab of one document: its canvas, its own set of panels, and the text that is pending in them."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.storage.recovery import PendingText
from ascstudio.canvas import Canvas
from ascstudio.panels import Panel
from ascstudio.panels.registry import PANELS
from ascstudio.tasks import TaskBar
from ascstudio.widgets import dialogs
from ascstudio.widgets.pending import HasPendingText, text_holders
from ascstudio.window.files.open_document import OpenDocument
from ascstudio.window.files.saving import Saver, Then
from ascstudio.window.tabs.foreteller import Foreteller
from ascstudio.window.tabs.row import Tab

if TYPE_CHECKING:
    from ascstudio.panels.graphs.breadcrumb import Breadcrumb

W = TypeVar("W", bound=QWidget)

KEEP_MS = 3000


class DocumentTab(Tab):
    panel_built = Signal(str, QWidget)

    session: OpenDocument

    def __init__(self, session: OpenDocument) -> None:
        super().__init__()
        self.session = session
        session.setParent(self)
        self.panels: dict[str, QWidget] = {}
        self.maximised: str | None = None
        """The key of the panel that fills the window while this tab is in view."""
        self.is_spare = False
        """It is new and empty, and may make way for the next thing that is opened."""
        self.canvas = Canvas(session)
        self._foreteller = Foreteller(session, self)
        self.saver = Saver(self, session, self.notices)
        self.breadcrumb: Breadcrumb | None = None
        self._kept_texts: list[PendingText] = []
        self._is_due, self._has_failed_write = True, False
        self.column.addWidget(self.canvas, 1)
        self.column.addWidget(self.saver.tasks)
        self.saver.tasks.setContentsMargins(8, 4, 8, 4)
        self.setFocusProxy(self.canvas)
        self._keeper = QTimer(self, interval=KEEP_MS)
        self._keeper.timeout.connect(self.keep)
        self._keeper.start()
        self.canvas.entered.connect(self._enter)
        session.graph_replaced.connect(self._show_breadcrumb)
        session.history.indexChanged.connect(self._note_change)
        session.text_dropped.connect(self.notices.post_text)
        session.foretold.connect(self.changed)
        session.saved.connect(self._note_change)
        self._show_breadcrumb()

    @property
    def path(self) -> Path | None:
        return Path(self.session.origin.path) if self.session.origin else None

    @property
    def is_modified(self) -> bool:
        return self.session.is_modified or bool(self._kept_texts)

    def panel(self, record: Panel[W]) -> W:
        if record.key not in self.panels:
            self.panels[record.key] = record.build(self.session)
            self.panel_built.emit(record.key, self.panels[record.key])
        return cast(W, self.panels[record.key])

    def pending_texts(self) -> list[PendingText]:
        return [replace(text, panel=key) for key, holder in self._holders() for text in holder.pending_texts()]

    def restore_texts(self, texts: Iterable[PendingText]) -> None:
        for text in texts:
            root = self.panel(PANELS[text.panel]) if text.panel in PANELS else self.canvas
            if not any(holder.restore_text(text) for holder in text_holders(root)):
                self.notices.post_text(text)
        self.keep()

    def after_texts(self, anyway: str, then: Then) -> None:
        """Commit all pending text and go on. If some is left, ask first: `anyway` is the answer that goes on."""
        self._commit_texts()
        if texts := self.pending_texts():
            names = ", ".join(dict.fromkeys(text.title for text in texts))
            question = tr("This text is not in the document: {names}.", names=names)
            dialogs.ask(self, question, {tr("Show it"): self._show_pending_text, anyway: then})
        else:
            then()

    def settle(self) -> bool:
        self._commit_texts()
        self._finish_writes()
        return not (self._has_failed_write or self.pending_texts() or self.saver.has_work)

    def leave(self, then: Then) -> None:
        go_on = partial(self.after_texts, tr("Discard"), partial(self.saver.leave, then))
        if self._has_failed_write:
            self._has_failed_write = False
            dialogs.confirm(self, tr("A file that was being written could not be finished."), tr("Close anyway"), go_on)
        else:
            go_on()

    def keep(self) -> None:
        """Bring the recovery copy up to date. Pending text announces no change, so it is compared."""
        session, texts = self.session, self.pending_texts()
        if texts != self._kept_texts:
            self._kept_texts, self._is_due = texts, True
            self.changed.emit()
        if not (copy := session.recovery):
            return
        try:
            if not self.is_modified:
                copy.discard()
            elif not copy.is_writing() and self._is_due:
                self._is_due = False
                copy.keep(session.document, session.name, session.origin, texts)
        except InputError as error:
            text = tr("Unsaved work cannot be kept for recovery, so save often. {cause}", cause=error)
            self.notices.post("autosave", Severity.WARNING, text)

    def dispose(self) -> None:
        self._keeper.stop()
        self._foreteller.stop()
        self._finish_writes()
        for tasks in self._task_bars():
            tasks.cancel()
        for panel in self.panels.values():
            panel.hide()
            panel.deleteLater()
        if self.session.parent() is not self:
            self.session.drop_listeners()
        elif self.session.recovery:
            self.session.recovery.discard()

    def successor(self) -> Callable[[], Tab]:
        self._commit_texts()
        self._finish_writes()
        session, texts, maximised = self.session, self.pending_texts(), self.maximised
        session.setParent(None)

        def build() -> Tab:
            session.rederive()
            tab = DocumentTab(session)
            tab.maximised = maximised
            tab.restore_texts(texts)
            return tab

        return build

    def _roots(self) -> Iterator[tuple[str, QWidget]]:
        yield "", self
        yield from self.panels.items()

    def _holders(self) -> list[tuple[str, HasPendingText]]:
        return [(key, holder) for key, root in self._roots() for holder in text_holders(root)]

    def _task_bars(self) -> list[TaskBar]:
        return [tasks for _, root in self._roots() for tasks in root.findChildren(TaskBar)]

    def _commit_texts(self) -> None:
        for _, holder in self._holders():
            holder.commit_text()

    def _finish_writes(self) -> None:
        for tasks in self._task_bars():
            self._has_failed_write |= not tasks.finish_writes()

    def _show_pending_text(self) -> None:
        for key, holder in self._holders():
            for text in holder.pending_texts():
                if key:
                    self.session.panel_requested.emit(key)
                holder.show_text_of(text)
                return

    def _note_change(self) -> None:
        self._is_due = True
        if not self.session.is_modified:
            self.keep()
        self.changed.emit()

    def _enter(self, node_id: int) -> None:
        if (inner := self.session.graph.nodes[node_id].inner) is not None:
            self.session.show_graph(inner)

    def _show_breadcrumb(self) -> None:
        if self.breadcrumb is None and len(self.session.document.graphs) > 1:
            from ascstudio.panels.graphs.breadcrumb import Breadcrumb

            self.breadcrumb = Breadcrumb(self.session)
            self.column.insertWidget(self.column.indexOf(self.canvas), self.breadcrumb)
        if self.breadcrumb:
            self.breadcrumb.refresh()
