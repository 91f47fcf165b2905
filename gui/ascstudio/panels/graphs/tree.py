"""The rows of the Graphs panel."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen

from ascmodel.formats.dump_folder import Branch, Stage
from ascmodel.i18n import tr
from ascstudio.theme import theme
from ascstudio.widgets.icons import chevron
from ascstudio.widgets.rows import RowList, set_bold, write

INDENT = 10
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}


class Row(NamedTuple):
    depth: int
    title: str
    target: Branch | Stage | int | None
    """A number is the position of one of the document's graphs. None is the document's heading."""
    remark: str = ""
    is_folded: bool = False

    @property
    def can_be_shown(self) -> bool:
        return isinstance(self.target, Stage | int)


def folder_rows(branch: Branch, folded: Set[Branch], depth: int = 0, parent: str = "") -> Iterator[Row]:
    yield Row(depth, _own_name(branch, parent), branch, branch.result, branch in folded)
    for entry in () if branch in folded else branch.entries:
        if isinstance(entry, Stage):
            yield Row(depth + 1, entry.name, entry)
        else:
            stem = "" if branch.kind == "folder" else f"{branch.name}_"
            yield from folder_rows(entry, folded, depth + 1, stem)


def _own_name(branch: Branch, parent: str) -> str:
    """Each name repeats its parent's, and the panel is narrow."""
    name = branch.name.removeprefix(parent).rpartition("/")[2]
    return tr("Group {number}", number=name) if parent and name.isdecimal() else name


class Tree(RowList[Row]):
    picked = Signal(object)
    """A row, by a click or by a key."""

    def __init__(self) -> None:
        super().__init__()
        self.clicked.connect(self._pick)

    def step(self, by: int) -> None:
        """To the next or the previous stage, or, from one of the document's graphs, to another of those."""
        kind = int if self.current and isinstance(self.current.target, int) else Stage
        start = self.currentIndex().row() + by
        for position in range(start, len(self.rows) if by > 0 else -1, by):
            if isinstance(self.rows[position].target, kind):
                self.go_to(position)
                self.picked.emit(self.rows[position])
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.current
        if by := _STEPS.get(Qt.Key(event.key())):
            self.step(by)
            return
        super().keyPressEvent(event)
        if self.current and self.current != before and self.current.can_be_shown:
            self.picked.emit(self.current)

    def paint_row(self, painter: QPainter, area: QRect, row: Row) -> None:
        colours = theme()
        area.adjust(row.depth * INDENT, 0, 0, 0)
        if isinstance(row.target, Branch):
            _draw_chevron(painter, QPointF(area.left() + 3, area.center().y() + 1), row.is_folded)
        area.adjust(INDENT + 2 if row.target is not None else 0, 0, 0, 0)
        write(painter, area, row.remark, colours.muted, right=True)
        set_bold(painter, not row.can_be_shown)
        title = painter.fontMetrics().elidedText(row.title[:400], Qt.TextElideMode.ElideMiddle, area.width())
        write(painter, area, title, colours.text)

    def describe(self, row: Row) -> str:
        if isinstance(row.target, Stage):
            return "\n".join([row.title, *row.target.file_names])
        if isinstance(row.target, Branch) and row.target.result:
            return tr("{name}\nThis candidate was kept, as {result}.", name=row.target.name, result=row.remark)
        return row.target.name if isinstance(row.target, Branch) else row.title

    def _pick(self, index: QModelIndex) -> None:
        self.picked.emit(self.rows[index.row()])


def _draw_chevron(painter: QPainter, middle: QPointF, is_folded: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(theme().muted), 1.5))
    painter.drawPolyline(chevron(middle, is_folded=is_folded))
