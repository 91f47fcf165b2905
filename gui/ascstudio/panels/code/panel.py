"""The graph in view as code, kept current and ready to copy."""

from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from ascmodel.document.edits.selection import source_file
from ascmodel.errors import InputError
from ascmodel.findings import Finding, worst_first
from ascmodel.formats.known import EXPORTS
from ascmodel.formats.source import CPP_CHAIN, CPP_STATEMENTS, builds_graph_in_cpp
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

_FORMATS = [each for each in EXPORTS if each.view]
_SOURCE = len(_FORMATS)
"""The entry, after the formats, for the file that the graph was read from."""
_PAUSE_MS = 120
_LOSS_LINES = 5


class CodePanel(QWidget):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self.code: Code | None = None
        """None while there is none, or it is out of date."""
        self._wants_copy = self._wants_scroll = False
        self._pointed_at: Finding | None = None
        self._build()
        self._last_format = self.language.currentIndex()
        self._writing = WhenSeen(self, self.refresh)
        self._marking = WhenSeen(self, self._mark_selection)
        session.graph_changed.connect(self._on_graph_changed)
        session.graph_replaced.connect(self._start_over)
        session.selection_changed.connect(self._on_selection_changed)

    def _build(self) -> None:
        self.language = QComboBox()
        self.language.setAccessibleName(tr("Language"))
        self.language.addItems([tr(each.title) for each in _FORMATS])
        if (file := source_file(self._session.document)).text:
            self.language.addItem(tr("Source file"))
            if builds_graph_in_cpp(file.text):
                self.language.setCurrentIndex(_FORMATS.index(CPP_CHAIN if ".Build()" in file.text else CPP_STATEMENTS))
        self.call_button = QPushButton(tr("Call a function…"))
        self.call_button.clicked.connect(self.ask_call)
        self.language.currentIndexChanged.connect(self._start_over)
        self.refresh_button, self.copy_button = QPushButton(tr("Refresh")), QPushButton(tr("Copy"))
        self.refresh_button.clicked.connect(self.refresh)
        self.copy_button.clicked.connect(self.copy)
        controls = QHBoxLayout()
        controls.addWidget(self.language)
        controls.addStretch(1)
        controls.addWidget(self.call_button)
        controls.addWidget(self.refresh_button)
        controls.addWidget(self.copy_button)
        self.status, self.tasks, self.view, self.losses = Note(), TaskBar(), CodeView(), FindingsList()
        self.tasks.cancelled.connect(self._wait_for_request)
        self.losses.chosen.connect(self._reveal)
        self.losses.setFixedHeight(self.fontMetrics().lineSpacing() * _LOSS_LINES)
        self.losses.hide()
        self.refresh_button.hide()
        self.call_button.hide()
        self.view.line_chosen.connect(self._select_line)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 4)
        column.setSpacing(4)
        column.addLayout(controls)
        for widget in (self.tasks, self.status, self.view, self.losses):
            column.addWidget(widget, widget is self.view)

    def refresh(self) -> None:
        document, index, is_source = self._session.document, self._session.index, self._shows_source
        self.refresh_button.hide()
        self.copy_button.setVisible(not is_source)
        self.call_button.setVisible(is_source and bool(source_file(self._session.document).uncalled))
        if self.code:
            return
        if is_source:
            self._show_source()
            return
        write = _FORMATS[self.language.currentIndex()].view
        assert write
        if not self._session.graph.nodes:
            self._show_nothing(tr("Add a node, or open a file, and its code appears here."), "muted")
            return
        slow = self._is_large()
        source = snapshot(document) if slow else document
        self.tasks.run(tr("Writing the code…"), lambda _: write(source, index), self._show, self._refuse, slow=slow)

    def copy(self) -> None:
        """Always the code of the graph as it is now."""
        if self._shows_source:
            self.language.setCurrentIndex(self._last_format)
        if self.code is None:
            self._wants_copy = True
            self.refresh()
        else:
            self._wants_copy = False
            QGuiApplication.clipboard().setText(self.code.text)
            self.status.tell(tr("Copied {count} lines.", count=len(self.code.lines)), "good")

    def go_to_source(self, finding: Finding | None = None) -> None:
        """To the finding's line, or else to those of the selection."""
        self.language.setCurrentIndex(_SOURCE)
        self.refresh()
        self._pointed_at = finding
        self._on_selection_changed(keeps_finding=True)

    def ask_call(self) -> None:
        from ascstudio.panels.code.call_dialog import CallDialog

        file = source_file(self._session.document)
        dialog = CallDialog(self.window(), file, self._session.document_requested.emit)
        message = self._pointed_at.message if self._pointed_at else ""
        dialog.function.setCurrentIndex(next((at for at, each in enumerate(file.uncalled) if each in message), 0))
        dialog.open()

    @property
    def _shows_source(self) -> bool:
        return self.language.currentIndex() == _SOURCE

    def _show_source(self) -> None:
        from ascmodel.formats.source.code import Code

        index, lines = self._session.index, self._session.graph.provenance.lines
        spans = {(index, node_id): range(line - 1, line) for node_id, line in lines.items()}
        self._show(Code(source_file(self._session.document).text.split("\n"), [], spans))

    def _select_line(self, line: int) -> None:
        """The way back, from code to the node."""
        if self.code:
            places = (key for key, span in self.code.spans.items() if line in span)
            nodes = [node_id for index, node_id in places if index == self._session.index]
            if present := self._session.graph.nodes.keys() & nodes:
                self._session.reveal(present)

    def _is_large(self) -> bool:
        graphs = self._session.document.graphs
        is_fused = any(graph.header.fused for graph in graphs)
        return sum(len(graph.nodes) for graph in (graphs if is_fused else [self._session.graph])) > LIVE_NODES

    def _forget(self) -> None:
        self.code, self._wants_copy = None, False
        if self.tasks.busy:
            self.tasks.cancel()

    def _start_over(self) -> None:
        self._last_format = self._last_format if self._shows_source else self.language.currentIndex()
        self._forget()
        self._wants_scroll = True
        self.view.show_lines(())
        self._writing.request(0)

    def _on_graph_changed(self, change: Change) -> None:
        if change.alters_graph and not self._shows_source:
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

    def _on_selection_changed(self, *, keeps_finding: bool = False) -> None:
        self._pointed_at = self._pointed_at if keeps_finding else None
        self._wants_scroll = True
        self._marking.request(0)

    def _mark_selection(self) -> None:
        if self.code:
            keys = ((self._session.index, node_id) for node_id in self._session.selection)
            spans = [self.code.spans[key] for key in keys if key in self.code.spans]
            if self._shows_source:
                line = (
                    self._pointed_at.place.line if self._pointed_at else not spans and self._session.graph.line_of(None)
                )
                spans = [range(line - 1, line)] if line else spans
            self.view.mark(spans, scroll=self._wants_scroll)
            self._wants_scroll = False
            if self._shows_source:
                self.status.tell(tr("The file as it was opened, without your edits."), "muted")
            elif len(self.code.lines) > MOST_LINES:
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
        if finding.place.node is not None and finding.place.graph in (graph.name, graph.title):
            with suppress(KeyError):
                self._session.reveal([graph.find(finding.place.node)])
