"""Rows that are made once and used again, since making widgets costs far more than filling them."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from ascstudio.theme import theme
from ascstudio.widgets.entry import FieldEntry
from ascstudio.widgets.labels import Note
from ascstudio.widgets.rows import set_bold, write

W = TypeVar("W", bound=QWidget)

SPACING = 4
DOT_ROOM = 15


class Pool(QWidget, Generic[W]):
    def __init__(self, make: Callable[[], W]) -> None:
        super().__init__()
        self._make = make
        self._made: list[W] = []
        self.rows: list[W] = []
        self._column = column(self)
        self.hide()

    def take(self, count: int) -> list[W]:
        """Show this many rows."""
        while len(self._made) < count:
            self._made.append(row := self._make())
            self._column.addWidget(row)
        if count != len(self.rows):
            for position in range(min(count, len(self.rows)), max(count, len(self.rows))):
                self._made[position].setVisible(position < count)
            for entry in (entry for row in self.rows[count:] for entry in row.findChildren(FieldEntry)):
                entry.setModified(False)  # what it was about is no longer shown
            self.rows = self._made[:count]
            self.setVisible(count > 0)
        return self.rows


class Row(QWidget):
    """Widgets in a line, and under them what is wrong with an entry."""

    def __init__(self) -> None:
        super().__init__()
        self.complaint: Note | None = None
        self.line = QHBoxLayout()
        self.line.setSpacing(SPACING)
        self.lines = column(self)
        self.lines.addLayout(self.line)

    def add_entry(self, entry: FieldEntry, stretch: int) -> FieldEntry:
        entry.complained.connect(self.complain)
        self.line.addWidget(entry, stretch)
        return entry

    def complain(self, text: str) -> None:
        if self.complaint is None:
            self.complaint = Note(tone="error")
            self.lines.addWidget(self.complaint)
        self.complaint.tell(text)


class Caption(QWidget):
    """A line of plain text, perhaps after an axis's dot. Unlike a label, it changes without a new layout."""

    def __init__(self, text: str = "", width: int = 0, *, bold: bool = False, right: bool = False) -> None:
        super().__init__()
        self.text, self._bold, self._right = text, bold, right
        self.axis: int | None = None
        self.setMinimumHeight(self.fontMetrics().height() + 4 * bold)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        if width:
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)
            self.setFixedWidth(width)

    def tell(self, text: str, axis: int | None = None) -> None:
        if (text, axis) != (self.text, self.axis):
            self.text, self.axis = text, axis
            self.update()

    def text_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(self.text) + 2 + DOT_ROOM * (self.axis is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.rect()
        with QPainter(self) as painter:
            if self.axis is not None:
                draw_dot(painter, area, theme().nth(self.axis))
            set_bold(painter, self._bold)
            colour = theme().text if self._bold or self.axis is not None else theme().muted
            write(painter, area, self.text, colour, right=self._right)


class ScrollPage(QScrollArea):
    """A column that scrolls when it must."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.body = QWidget()
        self.setWidget(self.body)
        self.column = column(self.body)
        self.column.setContentsMargins(8, 4, 8, 6)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes round the page as it is laid out. Qt's own order is that in which the rows were made."""
        stops, focus = list(_tab_stops(self.column)), self.focusWidget()
        if focus not in stops:
            return super().focusNextPrevChild(forwards)
        stop = stops[(stops.index(focus) + (1 if forwards else -1)) % len(stops)]
        stop.setFocus(Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason)
        self.ensureWidgetVisible(stop)
        return True


def _tab_stops(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if (widget := item.widget()) is None:
            yield from _tab_stops(inner) if (inner := item.layout()) else ()
        elif widget.isVisible() and widget.isEnabled():
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                yield widget
            elif inner := widget.layout():
                yield from _tab_stops(inner)


def column(parent: QWidget) -> QVBoxLayout:
    layout = QVBoxLayout(parent)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(SPACING)
    return layout


def draw_dot(painter: QPainter, area: QRect, colour: QColor) -> None:
    """At the start of `area`, from which it takes its room."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawEllipse(area.left() + 1, area.center().y() - 3, 8, 8)
    area.adjust(DOT_ROOM, 0, 0, 0)
