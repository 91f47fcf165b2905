"""The graph in view as code, kept current and ready to copy."""

from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from ascmodel.errors import InputError
from ascmodel.findings import Finding, worst_first
from ascmodel.formats.known import EXPORTS
from ascmodel.i18n import tr
from ascmodel.storage.documents import snapshot
from ascstudio.panels.code.view import MOST_LINES, CodeView
from ascstudio.session import Change, Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets.findings_list import FindingsList
from ascstudio.widgets.labels import Note
from ascstudio.widgets.when_seen import WhenSeen

if TYPE_CHECKING:
    from ascmodel.formats.source.code import Code

LIVE_NODES = 300
"""A larger graph is written on another thread, and after an edit only on request: threads share the interpreter."""

_VIEWS = [(each.title, each.view) for each in EXPORTS if each.view]
_PAUSE_MS = 120
_LOSS_LINES = 5


class CodePanel(QWidget):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self.code: Code | None = None
        """None while there is none, or it is out of date."""
        self._wants_copy = self._wants_scroll = False
        self._build()
        self._writing = WhenSeen(self, self.refresh)
        self._marking = WhenSeen(self, self._mark_selection)
        session.graph_changed.connect(self._on_graph_changed)
        session.graph_replaced.connect(self._start_over)
        session.selection_changed.connect(self._on_selection_changed)

    def _build(self) -> None:
        self.language = QComboBox()
        self.language.setAccessibleName(tr("Language"))
        self.language.addItems([tr(title) for title, _ in _VIEWS])
        self.language.currentIndexChanged.connect(self._start_over)
        self.refresh_button, self.copy_button = QPushButton(tr("Refresh")), QPushButton(tr("Copy"))
        self.refresh_button.clicked.connect(self.refresh)
        self.copy_button.clicked.connect(self.copy)
        controls = QHBoxLayout()
        controls.addWidget(self.language)
        controls.addStretch(1)
        controls.addWidget(self.refresh_button)
        controls.addWidget(self.copy_button)
        self.status, self.tasks, self.view, self.losses = Note(), TaskBar(), CodeView(), FindingsList()
        self.tasks.cancelled.connect(self._wait_for_request)
        self.losses.chosen.connect(self._reveal)
        self.losses.setFixedHeight(self.fontMetrics().lineSpacing() * _LOSS_LINES)
        self.losses.hide()
        self.refresh_button.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 4)
        column.setSpacing(4)
        column.addLayout(controls)
        for widget in (self.tasks, self.status, self.view, self.losses):
            column.addWidget(widget, widget is self.view)

    def refresh(self) -> None:
        write, document, index = _VIEWS[self.language.currentIndex()][1], self._session.document, self._session.index
        self.refresh_button.hide()
        if self.code:
            return
        if not self._session.graph.nodes:
            self._show_nothing(tr("Add a node, or open a file, and its code appears here."), "muted")
            return
        slow = self._is_large()
        source = snapshot(document) if slow else document
        self.tasks.run(tr("Writing the code…"), lambda _: write(source, index), self._show, self._refuse, slow=slow)

    def copy(self) -> None:
        """Always the code of the graph as it is now."""
        if self.code is None:
            self._wants_copy = True
            self.refresh()
        else:
            self._wants_copy = False
            QGuiApplication.clipboard().setText(self.code.text)
            self.status.tell(tr("Copied {count} lines.", count=len(self.code.lines)), "good")

    def _is_large(self) -> bool:
        graphs = self._session.document.graphs
        is_fused = any(graph.header.fused for graph in graphs)
        return sum(len(graph.nodes) for graph in (graphs if is_fused else [self._session.graph])) > LIVE_NODES

    def _forget(self) -> None:
        self.code, self._wants_copy = None, False
        if self.tasks.busy:
            self.tasks.cancel()

    def _start_over(self) -> None:
        self._forget()
        self._wants_scroll = True
        self.view.show_lines(())
        self._writing.request(0)

    def _on_graph_changed(self, change: Change) -> None:
        if change.alters_graph:
            self._forget()
            if self._is_large():
                self._wait_for_request()
            else:
                self._writing.request(_PAUSE_MS)

    def _wait_for_request(self) -> None:
        self._wants_copy = False
        self.status.tell(tr("A graph this large is not followed live. Press Refresh or Copy."), "warning")
        self.refresh_button.show()
        self.copy_button.setEnabled(True)

    def _on_selection_changed(self) -> None:
        self._wants_scroll = True
        self._marking.request(0)

    def _mark_selection(self) -> None:
        if self.code:
            keys = ((self._session.index, node_id) for node_id in self._session.selection)
            spans = [self.code.spans[key] for key in keys if key in self.code.spans]
            self.view.mark(spans, scroll=self._wants_scroll)
            self._wants_scroll = False
            if len(self.code.lines) > MOST_LINES:
                message = tr(
                    "Lines {first} to {last} of {count} are shown. Select a node to go to it. Copy takes all.",
                    first=self.view.shown.start + 1,
                    last=self.view.shown.stop,
                    count=len(self.code.lines),
                )
                self.status.tell(message, "muted")

    def _show(self, code: "Code") -> None:
        self.code = code
        self.status.tell("")
        self.copy_button.setEnabled(True)
        self.view.show_lines(code.lines)
        self._show_losses(code.findings)
        self._mark_selection()
        if self._wants_copy:
            self.copy()

    def _refuse(self, error: InputError) -> None:
        self._show_nothing(tr("This graph cannot be written in this form. {reason}", reason=error.message), "error")

    def _show_nothing(self, reason: str, tone: str) -> None:
        self._wants_copy = False
        self.status.tell(reason, tone)
        self.copy_button.setEnabled(False)
        self.view.show_lines(())
        self.view.mark((), scroll=False)
        self._show_losses([])

    def _show_losses(self, findings: list[Finding]) -> None:
        self.losses.show_findings(
            [replace(f, message=f"{f.place.node}: {f.message}") if f.place.node else f for f in worst_first(findings)]
        )
        self.losses.setVisible(bool(findings))

    def _reveal(self, finding: Finding) -> None:
        graph = self._session.graph
        if finding.place.node is not None and finding.place.graph == graph.name:
            with suppress(KeyError):
                self._session.reveal([graph.find(finding.place.node)])
