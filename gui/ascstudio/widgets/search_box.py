"""A search field that steers the list under it."""

from typing import Any

from PySide6.QtCore import QCoreApplication, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from ascstudio.theme import theme
from ascstudio.widgets.icons import draw_icon
from ascstudio.widgets.rows import RowList

_Key = Qt.Key
_LIST_KEYS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown, _Key.Key_Return, _Key.Key_Enter)


class SearchBox(QLineEdit):
    def __init__(self, placeholder: str, results: RowList[Any]) -> None:
        super().__init__(placeholderText=placeholder, maxLength=200)
        self._results = results
        self.setTextMargins(18, 0, 0, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            QCoreApplication.sendEvent(self._results, event)
            return
        if event.key() == _Key.Key_Escape:
            self.clear()
        super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            draw_icon(painter, QRect(4, 0, 20, self.height()), "search", theme().muted, 14)
