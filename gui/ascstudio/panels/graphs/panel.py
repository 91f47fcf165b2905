"""The Graphs panel: the graphs of the document."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from ascmodel.i18n import tr
from ascstudio.session import Change, Session
from ascstudio.theme import theme
from ascstudio.widgets.rows import RowList, write

MIN_EMS = 8


class GraphsPanel(RowList[int]):
    """A row is the position of a graph."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setMinimumHeight(MIN_EMS * self.fontMetrics().height())
        self.selectionModel().currentChanged.connect(self._show_current)
        session.graph_replaced.connect(self._refill)
        session.graph_changed.connect(self._follow_name)
        self._refill()

    def paint_row(self, painter: QPainter, area: QRect, row: int) -> None:
        graph = self._session.document.graphs[row]
        kind = tr("graph engine") if graph.header.engine else tr("fused") if graph.header.fused else ""
        place = tr("line {line}", line=line) if (line := graph.line_of(None)) else ""
        write(painter, area, kind or place, theme().muted, right=True)
        title = painter.fontMetrics().elidedText(graph.title[:400], Qt.TextElideMode.ElideMiddle, area.width())
        write(painter, area, title, theme().text)

    def describe(self, row: int) -> str:
        graph = self._session.document.graphs[row]
        line = graph.line_of(None)
        return tr("{name}, line {line}", name=graph.title, line=line) if line else graph.title

    def _refill(self) -> None:
        if (rows := range(len(self._session.document.graphs))) != self.rows:
            self.show_rows(rows)
        self.go_to(self._session.index)

    def _follow_name(self, change: Change) -> None:
        if change.renames_graph:
            self.viewport().update()

    def _show_current(self) -> None:
        if self.current not in (None, self._session.index):
            self._session.show_graph(self.current)
