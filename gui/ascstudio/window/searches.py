"""The searches that float over the window: for an action, and for a node."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

from ascmodel.document.search import NodeIndex, ranked
from ascmodel.i18n import tr
from ascstudio.actions import Action
from ascstudio.widgets.popups import SearchPopup, SearchRow
from ascstudio.window.menus import full_title, menu_title, perform
from ascstudio.window.workspace import Workspace

WIDTH, HEIGHT, TOP = 560, 400, 64


def find_action(window: Workspace, actions: Sequence[Action]) -> None:
    enabled = [action for action in actions if action.is_enabled]

    def find(query: str) -> Sequence[Action]:
        return ranked(query, enabled, lambda action: (full_title(action), action.id))

    def spell(action: Action) -> SearchRow:
        return SearchRow(full_title(action), menu_title(action.menu), action.keys_text)

    _open(window, SearchPopup(window, tr("Type a command"), find, spell, perform))


def find_node(window: Workspace) -> None:
    session = window.session
    graph, index = session.graph, NodeIndex(session.analysis)

    def spell(node_id: int) -> SearchRow:
        return SearchRow(graph.nodes[node_id].name, graph.nodes[node_id].op, index.summary(node_id))

    def take(node_id: int) -> None:
        takes_all = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        session.reveal(popup.results.rows if takes_all else [node_id])

    def footer(found: Sequence[int]) -> str:
        return tr("Found: {count}. Enter goes to one, Shift+Enter selects all.", count=len(found))

    window.go_to_canvas()
    prompt = tr("Name, op, dtype or axis. To be exact: op:Add dtype:f16 axis:z1")
    popup = SearchPopup(window, prompt, index.find, spell, take, footer)
    # Its rows are the nodes of the graph as it is now.
    session.graph_changed.connect(popup.dismiss)
    session.graph_replaced.connect(popup.dismiss)
    _open(window, popup)


def _open(window: Workspace, popup: SearchPopup[Any]) -> None:
    window.activateWindow()
    popup.open_at(QPoint((window.width() - WIDTH) // 2, TOP), WIDTH, HEIGHT)
