"""Two graphs on one read-only canvas, beside the list of what differs."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QPushButton, QSplitter, QVBoxLayout, QWidget

from ascmodel.diff.union import Union
from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Finding
from ascmodel.formats.dump_folder import Stage
from ascmodel.i18n import tr
from ascmodel.layout.shapes import touching
from ascmodel.progress import Progress
from ascstudio.canvas import Canvas
from ascstudio.compare.changes import ChangeList, lines_of
from ascstudio.compare.pages import Page, Shown, Side, Stepper, compare
from ascstudio.session import Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets.findings_list import FindingsList
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import Note, describe

_MOST_FINDINGS = 4


class CompareView(QWidget):
    step_requested = Signal(int)
    edit_requested = Signal(object)
    """The stage to take into the editor."""

    def __init__(self) -> None:
        super().__init__()
        self.session = Session(self)
        self.canvas = Canvas(self.session)
        self.canvas.read_only = True
        self.changes = ChangeList()
        self.findings = FindingsList(fits=True)
        self.tasks = TaskBar()
        self.stage: Stage | None = None
        self.shown: Shown | None = None
        self.page: Page | None = None
        self._framed: tuple[Stage, int] | None = None
        """The compile and the page that the camera was set for."""
        self._is_following = False
        self.title, self.subtitle, self.summary = Note(" ", "text"), Note(" "), Note(tone="text")
        self.caveats = Note()
        self.graphs = QComboBox()
        self.each_node = QCheckBox(tr("List these for each node"))
        self.edit_button, self.swap_button = QPushButton(tr("Open in the editor")), QPushButton(tr("Swap sides"))
        self._arrows = [
            IconButton(glyph, tip, partial(self.step_requested.emit, by), 18)
            for glyph, tip, by in (("arrow-up", tr("Previous stage"), -1), ("arrow-down", tr("Next stage"), 1))
        ]
        self._build()
        self.setFocusProxy(self.canvas)
        self.canvas.entered.connect(self._enter)
        self.graphs.activated.connect(self._turn_to)
        self.findings.chosen.connect(self._reveal_finding)
        self.each_node.toggled.connect(self._list_changes)
        self.edit_button.clicked.connect(lambda: self.edit_requested.emit(self.stage))
        self.swap_button.clicked.connect(self._swap)
        self.changes.selectionModel().currentChanged.connect(self._reveal_current)
        self.changes.clicked.connect(self._reveal_current)
        self.session.selection_changed.connect(self._follow_selection)
        self.tasks.cancelled.connect(lambda: self._show_nothing(tr("Cancelled.")))
        keys = (("Left", -1, self), ("Right", 1, self), ("Up", -1, self.canvas), ("Down", 1, self.canvas))
        for key, by, parent in keys:
            shortcut = QShortcut(QKeySequence(key), parent, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(partial(self.step_requested.emit, by))

    def show_stage(self, stepper: Stepper, stage: Stage, base: Stage | None = None) -> None:
        """Against `base`, or else against the stage before it."""
        self.stage = stage
        before = base or stage.before
        if before is None:
            against = tr("{graph}: there is no stage before this one", graph=stage.graph) if stage.graph else " "
        elif before.graph == stage.graph:
            against = tr("{graph}, against {stage}", graph=stage.graph, stage=before.name)
        else:
            against = tr(
                "{graph}, against {stage} of {other}", graph=stage.graph, stage=before.name, other=before.graph
            )
        self._set_titles(stage.name, against)
        if base is None and (ready := stepper.take_ready(stage)):
            self.tasks.cancel()
            self._arrive(ready)
        else:
            self._run(partial(stepper.prepare, stage, before))

    def show_pair(self, old: str, new: str, sides: Callable[[Progress], tuple[Side, Side]]) -> None:
        self.stage = None
        self._set_titles(new, tr("against {name}", name=old))
        self._run(lambda progress: compare(*sides(progress), progress))

    def _set_titles(self, title: str, subtitle: str) -> None:
        self.title.tell(title)
        self.subtitle.tell(subtitle)
        for widget in (*self._arrows, self.edit_button):
            widget.setVisible(self.stage is not None)
        for shortcut in self.findChildren(QShortcut):
            shortcut.setEnabled(self.stage is not None)
        self.swap_button.setVisible(self.stage is None)

    def _run(self, work: Callable[[Progress], Shown]) -> None:
        self.tasks.run(tr("Comparing"), work, self._arrive, self._fail)

    def _arrive(self, shown: Shown) -> None:
        self.shown = shown
        self.caveats.tell("\n".join(shown.caveats), "muted")
        self.graphs.clear()
        self.graphs.addItems([page.diff.new.graph.name for page in shown.pages])
        self.graphs.setVisible(len(shown.pages) > 1)
        self._turn_to(shown.first_page)
        findings = shown.new.findings[:_MOST_FINDINGS]
        self.findings.show_findings([replace(each, fix=None, other_fix=None) for each in findings])
        if findings:
            self._reveal_finding(findings[0])

    def _reveal_finding(self, finding: Finding) -> None:
        for position, page in enumerate(self.shown.pages if self.shown else ()):
            if (graph := page.diff.new.graph).name == finding.place.graph:
                if page is not self.page:
                    self._turn_to(position)
                self.session.reveal(key for key, node in graph.nodes.items() if node.name == finding.place.node)
                return

    def _turn_to(self, position: int) -> None:
        if self.shown is None:
            return
        self.graphs.setCurrentIndex(position)
        self.page = page = self.shown.pages[position]
        is_compared = self.shown.old is not None
        self.summary.tell("\n".join([page.diff.summary(), *page.digest.sentences]) if is_compared and page.diff else "")
        self.each_node.setVisible(bool(page.digest.sentences))
        nothing = tr("Nothing else differs.") if page.diff else tr("No differences.")
        self.changes.empty_text = nothing if is_compared else tr("Use the arrow keys to step through the stages.")
        self._draw(page.union, (self.stage.origin, position) if self.stage else None)
        self._list_changes()
        if self.stage is None:
            self.changes.go_to(0)

    def _list_changes(self) -> None:
        if page := self.page:
            entries = list(page.diff.entries()) if self.each_node.isChecked() else page.digest.entries
            self.changes.show_rows(list(lines_of(entries)))
            self.canvas.set_marks({key: it.status for it in entries if (key := page.union.id_of(it)) is not None})

    def _enter(self, node_id: int) -> None:
        inner = self.session.graph.nodes[node_id].inner
        if self.shown and inner is not None:
            wanted = self.shown.new.document.graphs[inner]
            for position, page in enumerate(self.shown.pages):
                if page.diff.new.graph is wanted:
                    self._turn_to(position)

    def _draw(self, union: Union, framed: tuple[Stage, int] | None) -> None:
        """Within one compile a view that the user has moved stays put, unless it would show nothing."""
        canvas = self.canvas
        canvas.keeps_viewport = union.keeps_places and framed == self._framed and self._would_show(union)
        self._framed = framed
        self.session.open(union)

    def _would_show(self, union: Union) -> bool:
        boxes = {node_id: self.canvas.scene.style.card(point) for node_id, point in union.graphs[0].positions.items()}
        return bool(touching(boxes, self.canvas.camera.seen(self.canvas.size())))

    def _fail(self, error: InputError) -> None:
        self._show_nothing(describe(error))

    def _show_nothing(self, reason: str) -> None:
        self.shown = self.page = self._framed = None
        self.summary.tell("")
        self.graphs.hide()
        self.each_node.hide()
        self.caveats.tell(reason, "error")
        self.changes.empty_text = ""
        self.changes.show_rows([])
        self.findings.show_findings([])
        self.session.open(Document())

    def _swap(self) -> None:
        if self.shown and (old := self.shown.old):
            new = self.shown.new
            self.show_pair(new.title, old.title, lambda _: (new, old))

    def _reveal_current(self) -> None:
        line = self.changes.current
        if self.page and line and not self._is_following:
            node_id = self.page.union.id_of(line.entry)
            self.session.reveal([] if node_id is None else [node_id])

    def _follow_selection(self) -> None:
        """A node picked on the canvas brings its entry to the top of the list."""
        if not self.page or len(self.session.selection) != 1:
            return
        (selected,), id_of, current = self.session.selection, self.page.union.id_of, self.changes.current
        position = next((at for at, line in enumerate(self.changes.rows) if id_of(line.entry) == selected), None)
        if position is not None and not (current and id_of(current.entry) == selected):
            self._is_following = True
            self.changes.go_to(position)
            self._is_following = False

    def _build(self) -> None:
        font = self.title.font()
        font.setBold(True)
        self.title.setFont(font)
        titles = QVBoxLayout()
        titles.setSpacing(0)
        titles.addWidget(self.title)
        titles.addWidget(self.subtitle)
        self.graphs.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.graphs.hide()
        bar = QHBoxLayout()
        bar.setContentsMargins(8, 4, 8, 4)
        for arrow in self._arrows:
            bar.addWidget(arrow)
        bar.addLayout(titles, 1)
        for widget in (self.edit_button, self.swap_button):
            bar.addWidget(widget)
        side = QWidget()
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for note in (self.summary, self.caveats, self.tasks):
            note.setContentsMargins(8, 2, 8, 2)
        self.each_node.setStyleSheet("margin-left: 8px")
        self.each_node.hide()
        for part in (self.graphs, self.findings, self.summary, self.each_node, self.caveats, self.changes, self.tasks):
            column.addWidget(part, int(part is self.changes))
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.canvas)
        splitter.addWidget(side)
        splitter.setSizes([6000, 4000])
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.setSpacing(0)
        outer.addLayout(bar)
        outer.addWidget(splitter, 1)
