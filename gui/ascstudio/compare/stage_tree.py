"""The stages of a dump folder, as a tree."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen

from ascmodel.formats.dump_folder import Branch, Stage
from ascmodel.i18n import tr
from ascstudio.theme import theme
from ascstudio.widgets.icons import chevron
from ascstudio.widgets.rows import RowList, set_bold, write

INDENT = 10
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}


class StageRow(NamedTuple):
    depth: int
    title: str
    target: Branch | Stage
    remark: str = ""
    is_folded: bool = False


def _rows(branch: Branch, folded: Set[Branch], depth: int = 0, parent: str = "") -> Iterator[StageRow]:
    yield StageRow(depth, _own_name(branch, parent), branch, branch.result, branch in folded)
    for entry in () if branch in folded else branch.entries:
        if isinstance(entry, Stage):
            yield StageRow(depth + 1, entry.name, entry)
        else:
            stem = "" if branch.kind == "folder" else f"{branch.name}_"
            yield from _rows(entry, folded, depth + 1, stem)


def _own_name(branch: Branch, parent: str) -> str:
    """Each name repeats its parent's, and the panel is narrow."""
    name = branch.name.removeprefix(parent).rpartition("/")[2]
    return tr("Group {number}", number=name) if parent and name.isdecimal() else name


class StageTree(RowList[StageRow]):
    stage_picked = Signal(object)
    """By a click or by a key."""
    stage_taken = Signal(object)
    """For the editor, by Enter or a double click."""

    def __init__(self) -> None:
        super().__init__()
        self._folder: Branch | None = None
        self._folded: set[Branch] = set()
        self.clicked.connect(self._pick)
        self.chosen.connect(self._choose)
        self.doubleClicked.connect(self._take)

    def show_folder(self, folder: Branch, current: Branch | Stage) -> None:
        self._folder, rows = folder, list(_rows(folder, self._folded))
        self.show_rows(rows, next((at for at, row in enumerate(rows) if row.target is current), -1))

    def step(self, by: int) -> None:
        """To the next or the previous stage."""
        for position in range(self.currentIndex().row() + by, len(self.rows) if by > 0 else -1, by):
            if isinstance(self.rows[position].target, Stage):
                self.go_to(position)
                self._pick()
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.current
        if by := _STEPS.get(Qt.Key(event.key())):
            self.step(by)
            return
        super().keyPressEvent(event)
        if self.current and self.current != before and isinstance(self.current.target, Stage):
            self._pick()

    def paint_row(self, painter: QPainter, area: QRect, row: StageRow) -> None:
        colours = theme()
        area.adjust(row.depth * INDENT, 0, 0, 0)
        if isinstance(row.target, Branch):
            _draw_chevron(painter, QPointF(area.left() + 3, area.center().y() + 1), row.is_folded)
        area.adjust(INDENT + 2, 0, 0, 0)
        write(painter, area, row.remark, colours.muted, right=True)
        set_bold(painter, isinstance(row.target, Branch))
        title = painter.fontMetrics().elidedText(row.title[:400], Qt.TextElideMode.ElideMiddle, area.width())
        write(painter, area, title, colours.text)

    def describe(self, row: StageRow) -> str:
        if isinstance(row.target, Stage):
            return "\n".join([row.title, *row.target.file_names])
        if row.target.result:
            return tr("{name}\nThis candidate was kept, as {result}.", name=row.target.name, result=row.remark)
        return row.target.name

    def _pick(self) -> None:
        target = self.current and self.current.target
        if isinstance(target, Stage):
            self.stage_picked.emit(target)
        elif isinstance(target, Branch) and self._folder:
            self._folded ^= {target}
            self.show_folder(self._folder, target)

    def _choose(self, row: StageRow) -> None:
        (self._take if isinstance(row.target, Stage) else self._pick)()

    def _take(self) -> None:
        if (row := self.current) and isinstance(row.target, Stage):
            self.stage_taken.emit(row.target)


def _draw_chevron(painter: QPainter, middle: QPointF, is_folded: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(theme().muted), 1.5))
    painter.drawPolyline(chevron(middle, is_folded=is_folded))
