"""A search that floats over the window: for commands, and for nodes."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication, QPainter
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from ascmodel.document.search import NodeIndex, ranked
from ascmodel.i18n import tr
from ascstudio.actions import Action
from ascstudio.session import Session
from ascstudio.theme import theme
from ascstudio.widgets.labels import Note
from ascstudio.widgets.rows import RowList, write
from ascstudio.widgets.search_box import SearchBox
from ascstudio.window.menus import MENUS, full_title, perform

T = TypeVar("T")

WIDTH, MAX_ROWS = 540, 13


class _Results(RowList[T]):
    def __init__(self, columns: Callable[[T], tuple[str, str, str]]) -> None:
        super().__init__(tr("Nothing matches."))
        self._columns = columns

    def paint_row(self, painter: QPainter, area: QRect, row: T) -> None:
        title, remark, aside = self._columns(row)
        write(painter, area, title, theme().text)
        write(painter, area, remark, theme().muted)
        write(painter, area, aside, theme().muted, right=True)


class Picker(QFrame, Generic[T]):
    """Subclasses say what matches, how a row reads and what choosing it does."""

    def __init__(self, window: QWidget, placeholder: str) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("card")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.results: _Results[T] = _Results(self.columns)
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.setStyleSheet("border: none")
        self.results.chosen.connect(self._choose)
        self.results.clicked.connect(self._click)
        self.search = SearchBox(placeholder, self.results)
        self.search.textChanged.connect(self._refresh)
        self.footer = Note()
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 8)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        for part in (self.search, self.results, self.footer):
            column.addWidget(part)
        self._refresh()
        self.move(window.mapToGlobal(QPoint((window.width() - WIDTH) // 2, 56)))
        self.show()
        self.search.setFocus()

    def matches(self, query: str) -> Sequence[T]:
        raise NotImplementedError

    def columns(self, row: T) -> tuple[str, str, str]:
        raise NotImplementedError

    def take(self, row: T) -> None:
        raise NotImplementedError

    def _refresh(self) -> None:
        self.results.show_rows(self.matches(self.search.text()), 0)
        count = min(len(self.results.rows), MAX_ROWS) or 2
        self.results.setFixedSize(WIDTH, count * self.results.verticalHeader().defaultSectionSize())

    def _click(self, index: QModelIndex) -> None:
        self._choose(self.results.rows[index.row()])

    def _choose(self, row: T) -> None:
        self.close()
        self.take(row)


class CommandPicker(Picker[Action]):
    def __init__(self, window: QWidget, actions: Sequence[Action]) -> None:
        self._actions = [action for action in actions if action.is_enabled]
        super().__init__(window, tr("Type a command"))

    def matches(self, query: str) -> Sequence[Action]:
        return ranked(query, self._actions, lambda action: (full_title(action), action.id))

    def columns(self, row: Action) -> tuple[str, str, str]:
        # Chinese gives the mnemonic in brackets after the title.
        menu = tr(MENUS[row.menu.partition("/")[0]]).partition("(&")[0].replace("&", "")
        return full_title(row), menu, row.keys_text

    def take(self, row: Action) -> None:
        perform(row)


class NodePicker(Picker[int]):
    def __init__(self, window: QWidget, session: Session) -> None:
        self._session, self._index = session, NodeIndex(session.analysis)
        super().__init__(window, tr("Name, op, dtype or axis. To be exact: op:Add dtype:f16 axis:z1"))

    def matches(self, query: str) -> Sequence[int]:
        found = self._index.find(query)
        self.footer.tell(tr("Found: {count}. Enter goes to one, Shift+Enter selects all.", count=len(found)))
        return found

    def columns(self, row: int) -> tuple[str, str, str]:
        node = self._session.graph.nodes[row]
        return node.name, node.op, self._index.summary(row)

    def take(self, row: int) -> None:
        takes_all = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        self._session.reveal(self.results.rows if takes_all else [row])
