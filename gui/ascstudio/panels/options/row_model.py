"""Rows of options and passes as a Qt table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from operator import itemgetter

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from ascmodel.findings import Severity
from ascmodel.i18n import mark, tr
from ascmodel.options.rows import OptionRow
from ascmodel.options.settings import Counts
from ascstudio.widgets.labels import tooltip
from ascstudio.widgets.rows import Index

_ROOT = QModelIndex()


class OptionColumn(IntEnum):
    NAME = 0
    KIND = 1
    SETTING = 2
    STATE = 3
    LEFT = 4
    RIGHT = 5
    MATCHED = 6
    APPLIED = 7
    WHY = 8


_TITLES = (
    mark("Name"),
    mark("Kind"),
    mark("Setting"),
    mark("Result"),
    "",
    "",
    mark("Matched"),
    mark("Applied"),
    mark("Why, or what it does"),
)


@dataclass(frozen=True)
class OptionSheet:
    """All that the table shows."""

    rows: list[OptionRow] = field(default_factory=list)
    counts: Mapping[str, Counts] = field(default_factory=dict)
    compared: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    marks: Mapping[str | None, Severity] = field(default_factory=dict)
    stopped: bool = False
    sides: tuple[str, str] = ("", "")
    """The titles of the two states in `compared`."""

    def title(self, column: int) -> str:
        is_side = column in (OptionColumn.LEFT, OptionColumn.RIGHT)
        return self.sides[column - OptionColumn.LEFT] if is_side else tr(_TITLES[column])

    def sorted_by(self, column: int, descending: bool) -> "OptionSheet":
        """Rows with nothing in that column come last, in either direction."""
        is_count = column in (OptionColumn.MATCHED, OptionColumn.APPLIED)
        texts = [(self.text(row, column), row) for row in self.rows]
        filled = [(text.zfill(20) if is_count else text.casefold(), row) for text, row in texts if text]
        filled.sort(key=itemgetter(0), reverse=descending)
        return replace(self, rows=[row for _, row in filled] + [row for text, row in texts if not text])

    def text(self, row: OptionRow, column: int) -> str:
        match column:
            case OptionColumn.NAME:
                return row.name
            case OptionColumn.KIND:
                return row.kind
            case OptionColumn.SETTING:
                return tr("default") if row.setting is None else row.setting or tr("empty")
            case OptionColumn.STATE:
                return "–" if self.stopped else _state_text(row.state)
            case OptionColumn.LEFT | OptionColumn.RIGHT if row.name in self.compared:
                return _state_text(self.compared[row.name][column - OptionColumn.LEFT])
            case OptionColumn.MATCHED | OptionColumn.APPLIED if counts := self.counts.get(row.name):
                return str(counts.matched if column == OptionColumn.MATCHED else counts.applied)
            case OptionColumn.WHY:
                is_usual = not (self.stopped or row.changed or row.setting is not None or row.state == "off")
                return (is_usual and row.description) or self.reason(row)
        return ""

    def subtitle(self, row: OptionRow) -> str:
        """What the hidden columns would say, for a narrow table."""
        if row.name in self.compared:
            return "   ".join(
                f"{self.title(side)}: {self.text(row, side)}" for side in (OptionColumn.LEFT, OptionColumn.RIGHT)
            )
        if counts := self.counts.get(row.name):
            fired = tr("Matched {matched}, applied {applied}.", matched=counts.matched, applied=counts.applied)
            return f"{fired} {self.text(row, OptionColumn.WHY)}"
        return self.text(row, OptionColumn.WHY)

    def reason(self, row: OptionRow) -> str:
        return tr("The engine stops before any pass runs.") if self.stopped else row.reason


def _state_text(state: str) -> str:
    return tr("on") if state == "on" else tr("off") if state == "off" else state


class OptionModel(QAbstractTableModel):
    sheet = OptionSheet()

    def show(self, sheet: OptionSheet) -> bool:
        """Tell whether the rows are others than before, which loses the selection."""
        old = self.sheet
        if sheet.sides == old.sides and [row.item.name for row in sheet.rows] == [row.item.name for row in old.rows]:
            self.sheet = sheet
            # Painting is the slow part of a toggle, so only the rows that differ are announced.
            same_frame = (sheet.counts, sheet.compared, sheet.stopped) == (old.counts, old.compared, old.stopped)
            marked = {name for name, _ in sheet.marks.items() ^ old.marks.items()}
            differing = [
                position
                for position, (row, before) in enumerate(zip(sheet.rows, old.rows, strict=True))
                if not same_frame or row != before or row.item.name in marked
            ]
            if differing:
                self.dataChanged.emit(self.index(differing[0], 0), self.index(differing[-1], len(OptionColumn) - 1))
            return False
        self.beginResetModel()
        self.sheet = sheet
        self.endResetModel()
        return True

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_TITLES)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        return (
            self.sheet.title(section)
            if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.sheet.rows[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(row.name, row.description, self.sheet.reason(row))
        return self.sheet.text(row, index.column()) if role == Qt.ItemDataRole.DisplayRole else None
