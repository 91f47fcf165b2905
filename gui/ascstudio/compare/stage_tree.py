"""The stages of a dump folder, as a tree."""

from collections.abc import Iterator, Set
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QMenu

from ascmodel.formats.dump_folder import Branch, Stage
from ascmodel.i18n import tr
from ascstudio.compare.changes import SIGNS, TONES
from ascstudio.compare.survey import StageMark
from ascstudio.theme import SEVERITY_SIGNS, theme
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
    base_picked = Signal(object)
    """The stage to compare all others with, or None for the one before each."""

    def __init__(self) -> None:
        super().__init__()
        self._folder: Branch | None = None
        self._folded: set[Branch] = set()
        self._hides_unchanged = False
        self.marks: dict[Stage, StageMark] = {}
        self.base: Stage | None = None
        self.clicked.connect(self._pick)
        self.chosen.connect(self._choose)
        self.doubleClicked.connect(self._take)

    def show_folder(self, folder: Branch, current: Branch | Stage) -> None:
        rows = [row for row in _rows(folder, self._folded) if row.target is current or not self._is_hidden(row.target)]
        self._folder = folder
        if rows == self.rows and self.current and self.current.target is current:
            self.viewport().update()
        else:
            self.show_rows(rows, next((at for at, row in enumerate(rows) if row.target is current), -1))

    def refresh(self) -> None:
        if self._folder:
            self.show_folder(self._folder, self.current.target if self.current else self._folder)

    def hide_unchanged(self, hides: bool) -> None:
        self._hides_unchanged = hides
        self.refresh()

    def choose_base(self, stage: Stage | None) -> None:
        self.base = stage
        self.viewport().update()
        self.base_picked.emit(stage)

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

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The last stage of a candidate stands for it."""
        index = self.indexAt(event.pos()) if event.reason() == event.Reason.Mouse else self.currentIndex()
        if not index.isValid():
            return
        target, menu = self.rows[index.row()].target, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        stage = target if isinstance(target, Stage) else target.stages()[-1]
        menu.addAction(tr("Compare other stages with this one"), partial(self.choose_base, stage))
        if self.base:
            menu.addAction(tr("Compare each stage with the one before"), partial(self.choose_base, None))
        menu.popup(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A right click leaves the stage in view alone, so that it can be compared with the clicked one."""
        if event.button() == Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)

    def paint_row(self, painter: QPainter, area: QRect, row: StageRow) -> None:
        colours = theme()
        area.adjust(row.depth * INDENT, 0, 0, 0)
        if isinstance(row.target, Branch):
            _draw_chevron(painter, QPointF(area.left() + 3, area.center().y() + 1), row.is_folded)
        area.adjust(INDENT + 2, 0, 0, 0)
        write(painter, area, row.remark, colours.muted, right=True)
        mark = self._mark(row.target)
        for status, count in reversed(list(zip(SIGNS, mark.counts, strict=False))):
            if count:
                write(painter, area, f"{SIGNS[status]}{count}", getattr(colours, TONES[status]), right=True)
        if mark.severity:
            write(painter, area, SEVERITY_SIGNS[mark.severity], colours.severity(mark.severity).name(), right=True)
        set_bold(painter, isinstance(row.target, Branch) or row.target is self.base)
        title = painter.fontMetrics().elidedText(row.title[:400], Qt.TextElideMode.ElideMiddle, area.width())
        write(
            painter,
            area,
            title,
            colours.accent if row.target is self.base else colours.muted if mark.is_unchanged else colours.text,
        )

    def describe(self, row: StageRow) -> str:
        if isinstance(row.target, Stage):
            numbers = dict(zip(SIGNS, self._mark(row.target).counts, strict=False))
            counts = [tr("Nodes: {added} added, {removed} removed, {changed} changed.", **numbers)] if numbers else []
            hint = tr("Right-click to compare other stages with it.")
            return "\n".join([row.title, *counts, *row.target.file_names, hint])
        if row.target.result:
            return tr("{name}\nThis candidate was kept, as {result}.", name=row.target.name, result=row.remark)
        return row.target.name

    def _mark(self, target: Branch | Stage) -> StageMark:
        return self.marks.get(target, StageMark()) if isinstance(target, Stage) else StageMark()

    def _is_hidden(self, target: Branch | Stage) -> bool:
        return self._hides_unchanged and self._mark(target).is_unchanged and target is not self.base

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
