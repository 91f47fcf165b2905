"""The open document as the widgets share it: the graph in view, the selection and the undo history."""

from collections.abc import Callable, Iterable, Set
from pathlib import Path
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QMetaMethod, QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from shiboken6 import isValid

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.kernel.ports import with_outer_graphs
from ascmodel.compiling.verdict import CompileVerdict, verdict_of
from ascmodel.document.document import Document, Section
from ascmodel.document.questions import Proposal, Question
from ascmodel.findings import Finding, Fix
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentEdit, widened
from ascmodel.ir.graph import Edit, Graph
from ascmodel.ops.catalogue import SOCS
from ascmodel.storage.origin import Origin
from ascstudio.binding import Binding
from ascstudio.finding_index import FindingIndex
from ascstudio.formula_link import FormulaLink
from ascstudio.shown_findings import show_foretold


class Change(Struct, frozen=True):
    """What one edit, undo or redo did to the graph in view."""

    edit: Edit
    inverse: Edit
    """Holds the old values of all that `edit` replaced."""
    touched: Set[int]
    """Nodes whose intent, views or problems may differ, removed ones included."""

    @property
    def renames_graph(self) -> bool:
        return bool(self.edit.header and self.inverse.header and self.edit.header.name != self.inverse.header.name)

    @property
    def alters_graph(self) -> bool:
        """More than where its nodes lie, or its notes."""
        return bool(self.touched or self.edit.header)


def soc_titles() -> dict[str | None, str]:
    return {None: tr("Any SoC"), **{key: f"{title} ({key})" for key, title in SOCS.items()}}


class _UndoStep(QUndoCommand):
    """Doing and undoing are one act: apply a value and keep the one that reverses it."""

    def __init__(self, label: str, value: Any, swap: Callable[[Any], Any]) -> None:
        super().__init__(label)
        self._value, self._swap = value, swap

    def redo(self) -> None:
        self._value = self._swap(self._value)

    def undo(self) -> None:
        self.redo()


class Session(QObject):
    graph_replaced = Signal()
    """Another document or graph came into view: forget everything."""
    graph_changed = Signal(Change)
    foretold = Signal(object)
    """The verdict is up to date. With the nodes in view whose findings changed for it."""
    selection_changed = Signal()
    reveal_requested = Signal(object)
    """Node ids to bring into view."""
    axis_hovered = Signal(object)
    """An axis id, or None."""
    status = Signal(str)
    """A short, plain-text remark for the status bar."""
    asked = Signal(object)
    """A `Question`, whose chosen answer is then applied."""
    text_dropped = Signal(object)
    """A `PendingText` whose field had to close, for the window to keep."""
    op_requested = Signal(str)
    """An op to place on the canvas."""
    panel_requested = Signal(str)
    """The key of a panel to bring up."""
    finding_requested = Signal(str, object)
    """The key of a panel, and one of its findings to point at."""
    path_requested = Signal(object)
    """A file or folder to open, as File > Open would."""
    stages_written = Signal(object)
    """The folder of a compile, to open in a tab that stays behind."""
    document_requested = Signal(object, str)
    """A new document and its name, to open as unsaved work."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = Document([Graph()])
        self.name = tr("Untitled")
        self.origin: Origin | None = None
        self.findings = FindingIndex(self.document, self)
        self.verdict: CompileVerdict | None = None
        """As last foretold."""
        self.formula = FormulaLink()
        self.pieces_folder: Path | None = None
        self.index = 0
        self.selection: frozenset[int] = frozenset()
        self.history = history = QUndoStack(self)
        # A stack announces its own clearing as it dies, when no listener can ask it anything.
        self.destroyed.connect(lambda: isValid(history) and history.blockSignals(True))
        self._bindings: dict[Section, Binding[Any]] = {}
        self._settings: dict[str, str] = {}

    @property
    def graph(self) -> Graph:
        return self.document.graphs[self.index]

    @property
    def analysis(self) -> Analysis:
        """Ask each time: a change of SoC or of custom ops replaces it."""
        return self.document.analysis(self.index)

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        return Path(self.origin.path).parent if self.origin else Path.cwd()

    def open(self, document: Document, index: int = 0) -> None:
        if not document.graphs:
            document.graphs.append(Graph())
        self.document = document
        self.findings.start_over(document)
        self.history.clear()
        if document.formula:
            self.formula.remember(document, 0, document.formula)
        self.show_graph(index)
        for binding in self._bindings.values():
            binding.changed.emit()

    def show_graph(self, index: int) -> None:
        self.index, self.selection = index, frozenset()
        self.graph_replaced.emit()
        self.selection_changed.emit()

    def apply(self, edit: Proposal) -> None:
        """One undo step; none if the edit is empty. An `Edit` is meant for the graph in view."""
        if isinstance(edit, Question):
            self.asked.emit(edit)
        elif edit:
            whole = with_outer_graphs(self.document.graphs, widened(edit, self.index))
            self.history.push(_UndoStep(edit.label, whole, self._change))

    def apply_fix(self, fix: Fix) -> None:
        """The fix of any of the document's findings, as one undo step."""
        self.apply(self.document.edit_of(fix))

    def select(self, node_ids: Iterable[int]) -> None:
        selection = frozenset(node_ids)
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def reveal(self, node_ids: Iterable[int]) -> None:
        self.select(node_ids)
        self.reveal_requested.emit(self.selection)

    def reveal_in(self, index: int, node_id: int) -> None:
        """Go to a node of any graph. It may have been deleted since, and so may its graph."""
        if index >= len(self.document.graphs):
            return
        if index != self.index:
            self.show_graph(index)
        self.reveal({node_id} & self.graph.nodes.keys())

    def reveal_finding(self, finding: Finding, index: int | None = None) -> None:
        """Go to the graph and the node that a finding names."""
        if index is None:
            named = [
                at for at, graph in enumerate(self.document.graphs) if finding.place.graph in (graph.name, graph.title)
            ]
            index = named[0] if named and self.index not in named else self.index
        if index != self.index:
            self.show_graph(index)
        self.reveal(key for key, node in self.graph.nodes.items() if node.name == finding.place.node)

    def binding(self, section: Section) -> Binding[Any]:
        if section not in self._bindings:

            def write(label: str, value: object) -> None:
                self.apply(DocumentEdit(label, sections={section: value}))

            self._bindings[section] = Binding(lambda: getattr(self.document, section), write, self)
        return self._bindings[section]

    def choose_soc(self, soc: str | None, device: str | None = None) -> None:
        if (soc, device) != (self.document.soc, self.document.device):
            self.apply(DocumentEdit(tr("Choose the SoC"), sections={"soc": soc, "device": device}))

    def foretell(self) -> None:
        """Bring the verdict, and the findings behind it, up to date."""
        document, seen = self.document, set[int]()
        forecasts = document.forecasts()
        self.verdict = verdict_of(forecasts, document.script_failures)
        for index, forecast in enumerate(forecasts):
            if touched := show_foretold(document.analysis(index), forecast.findings):
                self.findings.refresh(index, touched)
                seen = touched & self.graph.nodes.keys() if index == self.index else seen
        self.foretold.emit(seen)

    def recall(self, key: str) -> str:
        """A setting of the user's, which no document can change."""
        return self._settings.get(key, "")

    def remember(self, key: str, value: str) -> None:
        self._settings[key] = value

    def rederive(self) -> None:
        """Compute all views and findings afresh, as after a change of language or an error of ours."""
        selection = self.selection
        self.document.swap("soc", self.document.soc)
        self.findings.start_over(self.document)
        self.show_graph(self.index)
        self.select(selection & self.graph.nodes.keys())

    def drop_listeners(self) -> None:
        """Let the session outlive its window."""
        inherited = QObject.staticMetaObject.methodCount()  # type: ignore[attr-defined]
        for sender in (self, self.history, self.findings, *self._bindings.values()):
            meta = sender.metaObject()
            for method in map(meta.method, range(inherited, meta.methodCount())):
                if method.methodType() == QMetaMethod.MethodType.Signal:
                    QObject.disconnect(sender, method, None, QMetaMethod())  # type: ignore[call-overload]

    def _change(self, edit: DocumentEdit) -> DocumentEdit:
        """If the graph in view is not among those that change, the first that is comes into view."""
        # A fused graph lists the axes of those that it wraps.
        shows_axes = self.graph.header.fused and edit.edits.keys() <= set(self.document.members(self.index))
        is_shown = self.index in edit.edits or (shows_axes and all(each.header for each in edit.edits.values()))
        if edit.edits and not is_shown and edit.graphs is None:
            self.show_graph(next(iter(edit.edits)))
        inverse, touched = self.document.change(edit)
        place = edit.moved(self.index)
        self.index = min(self.index, len(self.document.graphs) - 1) if place is None else place
        self.findings.follow(edit, touched)
        if edit.graphs is not None:
            self.show_graph(self.index)
        else:
            is_rederived = "soc" in edit.sections or "rules" in edit.sections
            nodes = touched.get(self.index, set()) | (self.graph.nodes.keys() if is_rederived else set())
            if edit.edits or is_rederived:
                done, undone = (each.edits.get(self.index, Edit("")) for each in (edit, inverse))
                self._announce(Change(done, undone, nodes))
        for section, binding in list(self._bindings.items()):
            if section in edit.sections:
                binding.changed.emit()
        return inverse

    def _announce(self, change: Change) -> None:
        removed = self.selection.intersection(key for key, node in change.edit.nodes.items() if node is None)
        if removed:
            self.selection -= removed
        self.graph_changed.emit(change)
        if removed:
            self.selection_changed.emit()
