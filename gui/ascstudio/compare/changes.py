"""The field-by-field list of a comparison."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ascmodel.diff import FieldChange
from ascmodel.diff.graphs import DiffEntry
from ascmodel.i18n import mark, tr
from ascstudio.theme import theme
from ascstudio.widgets.rows import RowList, set_bold, write

SIGNS = {"added": "+", "removed": "−", "changed": "~"}
TONES = {"added": "good", "removed": "error", "changed": "warning"}
_WORDS = {"added": mark("added"), "removed": mark("removed"), "changed": mark("changed")}
_SIGN_WIDTH = 16
_FIELD_EMS = 7.5
_ONE_LINE = 30
"""Values longer than this together get a line each."""


class Line(NamedTuple):
    entry: DiffEntry
    change: FieldChange | None = None
    """None on the entry's heading."""
    has_old: bool = True
    has_new: bool = True


def lines_of(entries: Iterable[DiffEntry]) -> Iterator[Line]:
    for entry in entries:
        yield Line(entry)
        for change in entry.fields:
            if change.old and change.new and len(change.old) + len(change.new) > _ONE_LINE:
                yield from (Line(entry, change, has_new=False), Line(entry, change, has_old=False))
            else:
                yield Line(entry, change)


class ChangeList(RowList[Line]):
    def __init__(self) -> None:
        super().__init__()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)

    def go_to(self, position: int) -> None:
        super().go_to(position)
        self.scrollTo(self.currentIndex(), self.ScrollHint.PositionAtTop)

    def paint_row(self, painter: QPainter, area: QRect, row: Line) -> None:
        colours, (status, _, node, _), change = theme(), row.entry, row.change
        tone = getattr(colours, TONES[status])
        if change is None:
            write(painter, area, tr(_WORDS[status]), tone, right=True)
            set_bold(painter, True)
            write(painter, QRect(area), SIGNS[status], tone)
            area.adjust(_SIGN_WIDTH, 0, 0, 0)
            write(painter, area, node.name if node else tr("Axes"), colours.text)
            set_bold(painter, False)
            write(painter, area, node.op if node else "", colours.muted)
            return
        area.adjust(_SIGN_WIDTH, 0, 0, 0)
        values_start = area.left() + round(_FIELD_EMS * self.fontMetrics().height())
        write(painter, area, change.field if row.has_old else "", colours.muted)
        area.setLeft(max(area.left(), values_start))
        if row.has_old:
            write(painter, area, change.old or tr("none"), colours.error if change.old else colours.muted)
        if row.has_new:
            write(painter, area, "→", colours.muted)
            write(painter, area, change.new or tr("none"), colours.good if change.new else colours.muted)

    def describe(self, row: Line) -> str:
        if change := row.change:
            before = tr("Before: {value}", value=change.old or tr("none"))
            return "\n".join([change.field, before, tr("After: {value}", value=change.new or tr("none"))])
        node = row.entry.node
        return f"{node.name}\n{node.op}, {tr(_WORDS[row.entry.status])}" if node else tr("Axes")
