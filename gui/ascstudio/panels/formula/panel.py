"""Keeps a formula and its kernel in step, whichever of the two is edited."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut, QUndoCommand
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from ascmodel.document.document import Document
from ascmodel.document.edits.selection import entry_of, stored_text
from ascmodel.errors import InputError
from ascmodel.formula.reader import read_formula
from ascmodel.formula_view.adopting import adopt_formula, stored_formula
from ascmodel.formula_view.writer import write_formula
from ascmodel.i18n import tr
from ascmodel.linked_text import LinkedText
from ascmodel.storage.documents import snapshot
from ascmodel.storage.recovery import PendingText
from ascstudio.formula_link import node_count, state_of
from ascstudio.panels.formula.editor import FormulaEditor
from ascstudio.session import Change, Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets.labels import Note
from ascstudio.widgets.pending import HasPendingText
from ascstudio.widgets.when_seen import WhenSeen

TYPING_PAUSE_MS = 350
LIVE_NODES, LIVE_LINES = 300, 80
"""More than this is printed or read on another thread."""

_EMPTY = LinkedText("", {})


class FormulaPanel(QWidget, HasPendingText):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self.shown = _EMPTY
        """The formula that the kernel had when the editor last agreed with it."""
        self._state: object = None
        self._is_printed = True
        self._step: tuple[QUndoCommand, LinkedText, bool] | None = None
        """The undo step that more typing becomes part of, and what was shown before it."""
        self._agreed: set[str] = set()
        """What that step was allowed to drop."""
        self._tried: set[str] = set()
        """The document's own texts that have been read, so that an edit does not read them again."""
        self._is_busy = False
        self._build()
        self._following = WhenSeen(self, self.follow_graph)
        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._typing.timeout.connect(self.apply)
        self.editor.textChanged.connect(self._on_typed)
        self.editor.cursorPositionChanged.connect(self._select_nodes)
        session.graph_changed.connect(self._on_graph_changed)
        session.graph_replaced.connect(self._on_graph_replaced)
        session.binding("formulas").changed.connect(self._on_graph_replaced)
        session.selection_changed.connect(self._shade_selection)

    def _build(self) -> None:
        self.editor, self.status, self.tasks = FormulaEditor(), Note(), TaskBar()
        self.apply_button, self.revert_button = QPushButton(tr("Apply anyway")), QPushButton(tr("Revert"))
        self.revert_button.setToolTip(tr("Show the formula of the graph again"))
        self.apply_button.clicked.connect(lambda: self.apply(drops=True))
        self.revert_button.clicked.connect(self.revert)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self.apply, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        row = QHBoxLayout()
        row.addWidget(self.status, 1)
        row.addWidget(self.apply_button)
        row.addWidget(self.revert_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 4)
        column.setSpacing(4)
        column.addWidget(self.editor, 1)
        column.addWidget(self.tasks)
        column.addLayout(row)
        self.setFocusProxy(self.editor)
        self._tell("")

    @property
    def is_pending(self) -> bool:
        return self.editor.text != self.shown.text

    def copy(self) -> None:
        self.follow_graph(lambda: QGuiApplication.clipboard().setText(self.editor.text))

    def follow_graph(self, then: Callable[[], object] = lambda: None) -> None:
        """Typed text that is not applied yet stays."""
        session, link = self._session, self._session.formula
        document, index = session.document, session.index
        state = state_of(document, index)

        def show(linked: LinkedText, error: InputError | None = None) -> None:
            if not self.is_pending and state == state_of(session.document, session.index):
                self._show(linked, is_printed=not link.written(document, index))
                self._tell(tr("This graph has no formula yet. {reason}", reason=error.message) if error else "")
                then()

        if self.is_pending or state == self._state:
            then()
        elif not (count := node_count(document, index)):
            show(_EMPTY)
            self._tell(tr("Type or paste a function, and its graph appears."))
        elif written := link.written(document, index):
            show(written)
        elif (text := stored_text(document, index)) and text not in self._tried:
            self._try_stored(text, partial(self.follow_graph, then))
        else:
            source = snapshot(document) if count > LIVE_NODES else document
            self.tasks.run(
                tr("Writing the formula…"),
                lambda _: write_formula(source, entry_of(source, index)),
                show,
                lambda error: show(_EMPTY, error),
                slow=count > LIVE_NODES,
            )

    def _try_stored(self, text: str, then: Callable[[], object]) -> None:
        session, index = self._session, self._session.index
        source = snapshot(session.document)

        def done(linked: LinkedText | None) -> None:
            self._tried.add(text)
            if linked:
                session.formula.remember(source, index, linked)
            then()

        self.tasks.run(
            tr("Reading the formula…"),
            lambda _: stored_formula(source, index),
            done,
            lambda _: done(None),
            slow=text.count("\n") > LIVE_LINES,
        )

    def revert(self) -> None:
        self.editor.show_text(self.shown.text)
        self._state = None
        self.follow_graph()

    def apply(self, *, drops: bool = False, waits: bool = False) -> None:
        """With `drops`, also if that loses something. With `waits`, never on another thread."""
        self._typing.stop()
        text, document = self.editor.text, self._session.document
        if not self.is_pending:
            self._tell("")
            self.follow_graph()
        elif text.strip():
            target = document.soc, document.device, document.release
            self.tasks.run(
                tr("Reading the formula…"),
                lambda _: read_formula(text, *target),
                lambda fresh: self._adopt(fresh, drops) if text == self.editor.text else None,
                self._refuse,
                slow=text.count("\n") > LIVE_LINES and not waits,
            )
        else:
            self._tell(tr("Type or paste a function, and its graph appears."))

    def _adopt(self, fresh: Document, drops: bool) -> None:
        session, history = self._session, self._session.history
        is_stale = self._state != state_of(session.document, session.index)
        last = history.command(history.index() - 1)
        step = self._step if self._step and self._step[0] is last and not (history.isClean() or is_stale) else None
        before, was_printed = step[1:] if step else (self.shown, self._is_printed)
        self._is_busy = True
        try:
            # Starting again from before the typing, a node that was gone for a moment gets its place back.
            if step:
                history.undo()
            adoption = adopt_formula(session.document, session.index, fresh, before.text, is_printed=was_printed)
            losses = [loss for loss in adoption.losses if not step or loss not in self._agreed]
            losses += [tr("what has changed in the graph since you began to type")] * is_stale
            if losses and not drops:
                if step:
                    history.redo()
                self._tell(tr("Applying this drops {things}.", things="; ".join(losses)), "warning", asks=True)
                return
            session.apply(adoption.edit)
            self._step = (history.command(history.index() - 1), before, was_printed) if adoption.edit else None
            self._agreed = set(adoption.losses)
            self._tried.add(adoption.linked.text)
        finally:
            self._is_busy = False
        session.formula.remember(session.document, session.index, adoption.linked)
        self._show(adoption.linked, is_printed=False)
        self._tell("")

    def _show(self, linked: LinkedText, *, is_printed: bool) -> None:
        self.editor.show_text(linked.text)
        # The editor changes a few kinds of space and line end, and that is not typing.
        self.shown, self._is_printed = linked._replace(text=self.editor.text), is_printed
        self._state = state_of(self._session.document, self._session.index)
        self._shade_selection()

    def _refuse(self, error: InputError) -> None:
        place = tr("Line {line}", line=error.line) + ": " if error.line else ""
        self._tell(place + error.message, "error")
        self.editor.point_at(error)

    def _tell(self, text: str, tone: str = "muted", *, asks: bool = False) -> None:
        self.status.tell(text, tone)
        self.editor.point_at(None)
        self.apply_button.setVisible(asks)
        self.revert_button.setVisible(bool(text) and self.is_pending and bool(self.shown.text))

    def _on_typed(self) -> None:
        if self.is_pending or self.status.text():
            self.editor.shade(())
            self.apply_button.hide()
            self._typing.start()

    def _on_graph_changed(self, change: Change) -> None:
        if change.alters_graph:
            self._on_graph_replaced()

    def _on_graph_replaced(self) -> None:
        if not self._is_busy:
            self._following.request(
                0 if node_count(self._session.document, self._session.index) <= LIVE_NODES // 3 else 200
            )

    def _shade_selection(self) -> None:
        if not self.is_pending:
            keys = ((self._session.index, node_id) for node_id in self._session.selection)
            self.editor.shade(filter(None, map(self.shown.spans.get, keys)), scroll=not self.editor.hasFocus())

    def _select_nodes(self) -> None:
        session = self._session
        if self.is_pending or not self.editor.hasFocus() or self._state != state_of(session.document, session.index):
            return
        keys = self.shown.nodes_at(self.editor.chosen)
        inner = [key for key in keys if not session.document.graphs[key[0]].header.fused]
        if inner and all(index != session.index for index, _ in keys):
            session.show_graph(inner[0][0])
        session.reveal(node_id for index, node_id in keys if index == session.index)

    def commit_text(self) -> None:
        if self.is_pending:
            self.apply(waits=True)

    def pending_texts(self) -> list[PendingText]:
        is_lost = self.is_pending and self.editor.text.strip()
        return [PendingText(tr("Formula"), self.editor.text)] if is_lost else []

    def restore_text(self, pending: PendingText) -> bool:
        self.follow_graph()
        self.editor.show_text(pending.text)
        self._typing.start()
        return True

    def show_text_of(self, pending: PendingText) -> None:
        self.editor.setFocus()
