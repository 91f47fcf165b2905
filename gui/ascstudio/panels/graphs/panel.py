"""The Graphs panel: the graphs of the open document, and below them the tree of a dump folder."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ascmodel.formats.dump_folder import Branch, Stage
from ascmodel.i18n import tr
from ascstudio.panels.graphs.tree import Row, Tree, folder_rows
from ascstudio.session import Change, Session
from ascstudio.widgets.labels import Note

MIN_EMS, MIN_FOLDER_EMS = 10, 18


class GraphsPanel(QWidget):
    graph_picked = Signal(int)
    stage_picked = Signal(object)
    stage_taken = Signal(object)
    """For the editor, by Enter or a double click."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.folder: Branch | None = None
        self._folded: set[Branch] = set()
        self._stage: Stage | None = None
        self.tree = Tree()
        self._hint = Note(tr("Open or drop a dump folder to step through the compiler's stages."))
        self._hint.setContentsMargins(8, 4, 8, 6)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.tree, 1)
        column.addWidget(self._hint)
        self.setMinimumHeight(MIN_EMS * self.fontMetrics().height())
        self.setFocusProxy(self.tree)
        self.tree.picked.connect(self._pick)
        self.tree.chosen.connect(self._choose)
        self.tree.doubleClicked.connect(self._take)
        session.graph_replaced.connect(self._refill)
        session.graph_changed.connect(self._follow_name)
        self._refill()

    def show_folder(self, folder: Branch, stage: Stage) -> None:
        self.folder, self._folded = folder, set()
        self.setMinimumHeight(MIN_FOLDER_EMS * self.fontMetrics().height())
        self.mark(stage)

    def mark(self, stage: Stage | None) -> None:
        """The stage on view, or None for the document."""
        self._stage = stage
        if not (stage and self.tree.current and self.tree.current.target is stage):
            self._refill()

    def _rows(self) -> Iterator[Row]:
        yield Row(0, tr("Open document"), None)
        for index, graph in enumerate(self._session.document.graphs):
            yield Row(0, graph.name, index, tr("fused") if graph.header.fused else "")
        if self.folder:
            yield from folder_rows(self.folder, self._folded)

    def _refill(self, current: Branch | None = None) -> None:
        rows, wanted = list(self._rows()), current or self._stage or self._session.index
        self._hint.setVisible(self.folder is None and len(self._session.document.graphs) == 1)
        self.tree.show_rows(rows, next((at for at, row in enumerate(rows) if row.target == wanted), -1))

    def _follow_name(self, change: Change) -> None:
        if change.edit.header:
            self._refill()

    def _pick(self, row: Row) -> None:
        if isinstance(row.target, Branch):
            self._folded ^= {row.target}
            self._refill(row.target)
        elif isinstance(row.target, Stage):
            self.stage_picked.emit(row.target)
        else:
            self.graph_picked.emit(self._session.index if row.target is None else row.target)

    def _choose(self, row: Row) -> None:
        if isinstance(row.target, Stage):
            self._take()
        else:
            self._pick(row)

    def _take(self) -> None:
        if (row := self.tree.current) and isinstance(row.target, Stage):
            self.stage_taken.emit(row.target)
