"""The way back from an inner graph to the graphs that wrap it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QToolButton, QWidget

from ascmodel.i18n import tr
from ascstudio.session import Change, Session
from ascstudio.widgets.labels import Note, heading, mnemonic_free, tooltip

MAX_NAME_WIDTH = 220
MAX_CRUMBS = 3


class Breadcrumb(QWidget):
    """Hidden for a graph that neither wraps another nor is wrapped."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.buttons: list[QToolButton] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(8, 3, 8, 3)
        session.graph_changed.connect(self._follow_name)

    def refresh(self) -> None:
        session, graphs = self._session, self._session.document.graphs
        for child in self.findChildren(QWidget):
            self._row.removeWidget(child)
            child.hide()
            child.deleteLater()
        outers = list(session.document.wrappers_of(session.index))[:MAX_CRUMBS]
        self.buttons = []
        for index, _ in reversed(outers):
            button = QToolButton()
            button.setObjectName("chip")
            button.setText(mnemonic_free(self._shortened(graphs[index].name)))
            button.setToolTip(tooltip(tr("Go back to {name}", name=graphs[index].name)))
            button.clicked.connect(partial(self.go_out, index))
            self.buttons.append(button)
            self._row.addWidget(button)
            self._row.addWidget(QLabel("›"))
        self._row.addWidget(heading(self._shortened(session.graph.title)))
        wraps = any(node.inner is not None for node in session.graph.nodes.values())
        hint = Note(tr("Double-click a node to enter the graph that it wraps.") if wraps else " ")
        hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._row.addWidget(hint, 1)
        self.setVisible(bool(outers or wraps))

    def go_out(self, index: int | None = None) -> None:
        """To the given outer graph or the nearest, with the node that was entered selected."""
        for outer, node_id in self._session.document.wrappers_of(self._session.index):
            if index in (None, outer):
                self._session.show_graph(outer)
                self._session.reveal([node_id])
                return

    def _follow_name(self, change: Change) -> None:
        if change.renames_graph and self.isVisible():
            self.refresh()

    def _shortened(self, name: str) -> str:
        return self.fontMetrics().elidedText(" ".join(name.split()), Qt.TextElideMode.ElideMiddle, MAX_NAME_WIDTH)
