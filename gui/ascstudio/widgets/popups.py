"""Small editors that float over a widget, and the one search among them."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget
from shiboken6 import isValid

from ascmodel.i18n import tr
from ascstudio.theme import theme
from ascstudio.widgets.labels import Note
from ascstudio.widgets.rows import RowList, write
from ascstudio.widgets.search_box import SearchBox

T = TypeVar("T")


class Popup(QFrame):
    """Escape closes it, and so does moving the focus elsewhere."""

    def __init__(self, parent: QWidget, field: QWidget, *below: QWidget) -> None:
        super().__init__(parent)
        focus = parent.window().focusWidget()
        self._owner, self._field = parent, field
        self._return_to = focus if focus and parent.isAncestorOf(focus) else parent
        self.setObjectName("popup")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setFocusProxy(field)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(5, 5, 5, 5)
        layout.setSpacing(4)
        for widget in (field, *below):
            layout.addWidget(widget)
        field.installEventFilter(self)

    def open_at(self, corner: QPoint, width: int, height: int = 0) -> None:
        room = self._owner.size()
        self.setFixedWidth(min(width, room.width()))
        self.resize(self.width(), min(height or self.sizeHint().height(), room.height()))
        x, y = min(corner.x(), room.width() - self.width()), min(corner.y(), room.height() - self.height())
        self.move(max(x, 0), max(y, 0))
        self.show()
        self.raise_()
        self._field.setFocus()

    def dismiss(self) -> None:
        self._field.removeEventFilter(self)
        if self.window().focusWidget() is self._field:
            is_there = isValid(self._return_to) and self._return_to.isVisible()
            (self._return_to if is_there else self._owner).setFocus()
        self.hide()
        self.deleteLater()

    def accept(self) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        self.dismiss()

    def is_accepted_by(self, event: QKeyEvent) -> bool:
        return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus():
            passing = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
            if event.reason() not in passing:
                self.leave()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape:
                self.dismiss()
                return True
            if self.is_accepted_by(event):
                self.accept()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that the field leaves must not reach the widget below."""


class SearchRow(NamedTuple):
    title: str
    remark: str = ""
    aside: str = ""
    """At the far end."""
    colour: QColor | None = None


class _SearchRows(RowList[T]):
    def __init__(self, spell: Callable[[T], SearchRow]) -> None:
        super().__init__(tr("Nothing matches."))
        self._spell = spell
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def paint_row(self, painter: QPainter, area: QRect, row: T) -> None:
        title, remark, aside, colour = self._spell(row)
        if colour:
            painter.fillRect(area.x(), area.center().y() - 5, 3, 12, colour)
            area.adjust(10, 0, 0, 0)
        write(painter, area, title, theme().text)
        write(painter, area, remark, theme().muted)
        write(painter, area, aside, theme().muted, right=True)

    def describe(self, row: T) -> str:
        return "\n".join(self._spell(row)[:3])


class SearchPopup(Popup, Generic[T]):
    """`find` gives the rows for a query, `spell` says how one reads, and `take` acts on the chosen one."""

    def __init__(
        self,
        parent: QWidget,
        prompt: str,
        find: Callable[[str], Sequence[T]],
        spell: Callable[[T], SearchRow],
        take: Callable[[T], object],
        footer: Callable[[Sequence[T]], str] = lambda rows: "",
    ) -> None:
        results, note = _SearchRows(spell), Note()
        search = SearchBox(prompt, results)
        super().__init__(parent, search, results, note)
        self.results, self.search, self._note = results, search, note
        self._find, self._take, self._footer = find, take, footer
        self._tallest = 0
        results.setMinimumHeight(1)
        results.clicked.connect(self.accept)
        search.textChanged.connect(self._refresh)
        self._refresh("")

    def open_at(self, corner: QPoint, width: int, height: int = 0) -> None:
        super().open_at(corner, width, height)
        self._tallest = self.height()
        self._fit()

    def accept(self) -> None:
        if (row := self.results.current) is not None:
            self.dismiss()
            self._take(row)

    def _refresh(self, query: str) -> None:
        self.results.show_rows(self._find(query), 0)
        self._note.tell(self._footer(self.results.rows))
        if self.isVisible():
            self._fit()

    def _fit(self) -> None:
        """No taller than its rows, so that it hides little."""
        rows = max(len(self.results.rows), 2) * self.results.verticalHeader().defaultSectionSize()
        self.resize(self.width(), min(self._tallest, self.height() - self.results.height() + rows))
