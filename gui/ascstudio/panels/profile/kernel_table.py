"""Every kernel of the step, sortable and searchable."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelection, QItemSelectionModel, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QTableView, QWidget

from ascmodel.i18n import mark, tr
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.parts.breakdown import UNCOVERED
from ascmodel.profile.units import duration
from ascstudio.panels.profile.state import ProfileState
from ascstudio.panels.profile.tables import copy_rows, is_copy
from ascstudio.theme import theme
from ascstudio.widgets.labels import tooltip
from ascstudio.widgets.rows import Index

_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_COLUMNS = {
    "index": ("#", 50),
    "kind": (mark("Type"), 140),
    "duration": (mark("Duration"), 84),
    "owner": (mark("Owner"), 210),
    "stream": (mark("Stream"), 72),
    "start": (mark("Start"), 90),
    "wait": (mark("Wait"), 76),
    "inputs": (mark("Inputs"), 170),
    "outputs": (mark("Outputs"), 130),
    "input_types": (mark("Data types"), 130),
    "core": (mark("Core"), 130),
    "blocks": (mark("Blocks"), 64),
    "name": (mark("Name"), 260),
}
_KEYS = list(_COLUMNS)
_TIMES = ("duration", "start", "wait")
_NUMBERS = (*_TIMES, "index", "blocks")


def _text(key: str, value: Any) -> str:
    return duration(value) if key in _TIMES else "" if value is None else str(value)


class _KernelModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.columns: dict[str, pl.Series] = {}
        self.kernels = np.zeros(0, dtype=np.intp)
        """The kernel in each row."""
        self.is_marked = np.zeros(0, dtype=bool)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.kernels)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(_KEYS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            # At the right, the sort arrow would cover the title.
            return _Align.AlignCenter if _KEYS[section] in _NUMBERS else _Align.AlignLeft | _Align.AlignVCenter
        if role == _Role.InitialSortOrderRole and _KEYS[section] in ("duration", "wait", "blocks"):
            return Qt.SortOrder.DescendingOrder.value
        return tr(_COLUMNS[_KEYS[section]][0]) if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        kernel, key = int(self.kernels[index.row()]), _KEYS[index.column()]
        if role in (_Role.DisplayRole, _Role.ToolTipRole):
            text = _text(key, self.columns[key][kernel])
            return text if role == _Role.DisplayRole else tooltip(text, self._remark(kernel))
        if role == _Role.TextAlignmentRole:
            return (_Align.AlignRight if key in _NUMBERS else _Align.AlignLeft) | _Align.AlignVCenter
        if role == _Role.BackgroundRole and self.is_marked[kernel]:
            return QColor(theme().selection)
        if role == _Role.ForegroundRole and self.columns["tone"][kernel]:
            return QColor(getattr(theme(), self.columns["tone"][kernel]))
        return None

    def _remark(self, kernel: int) -> str:
        primary = self.columns["duplicate_of"][kernel]
        return "" if primary is None else tr("Part of collective {index}, and in no sum.", index=primary)


class KernelTable(QWidget):
    menu_wanted = Signal(QPoint)

    def __init__(self, state: ProfileState) -> None:
        super().__init__()
        self._state = state
        self._frame = pl.DataFrame()
        self._is_following = False
        self.model = _KernelModel(self)
        self.search = QLineEdit(placeholderText=tr("Filter by type, name or owner"), clearButtonEnabled=True)
        self.only_selected = QCheckBox(tr("Selected only"))
        self.view = view = QTableView(showGrid=False, wordWrap=False)
        view.setModel(self.model)
        view.setTabKeyNavigation(False)
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.verticalHeader().hide()
        view.verticalHeader().setMinimumSectionSize(1)
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        header = view.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setStretchLastSection(True)
        # With the table's own selection, the header would ask of every row whether it is selected.
        header.setSelectionModel(QItemSelectionModel(self.model, self))
        view.horizontalHeader().sectionPressed.disconnect()
        for column, (_, width) in enumerate(_COLUMNS.values()):
            header.resizeSection(column, width)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(4)
        layout.addWidget(self.search, 0, 0)
        layout.addWidget(self.only_selected, 0, 1)
        layout.addWidget(view, 1, 0, 1, 2)
        for signal in (header.sortIndicatorChanged, self.search.textChanged, self.only_selected.toggled):
            signal.connect(self._arrange)
        view.selectionModel().selectionChanged.connect(lambda: self._select(zoom=False))
        view.activated.connect(lambda: self._select(zoom=True))
        view.customContextMenuRequested.connect(lambda point: self.menu_wanted.emit(view.viewport().mapToGlobal(point)))
        view.installEventFilter(self)
        state.selected.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not is_copy(event):
            return False
        kernels = self.model.kernels[self.model.is_marked[self.model.kernels]]
        rows = (list(map(_text, _KEYS, row)) for row in self._frame.select(_KEYS)[kernels].iter_rows())
        copy_rows([[tr(title) for title, _ in _COLUMNS.values()], *rows])
        return True

    def show_analysis(self, analysis: StepAnalysis) -> None:
        parts, owners = analysis.breakdown.parts, analysis.breakdown.owners
        is_uncovered = pl.Series([part.section in UNCOVERED for part in parts]).gather(owners)
        self._frame = analysis.step.table.with_row_index().with_columns(
            pl.col("start") - pl.col("start").min(),
            pl.col("blocks").cast(pl.Int64, strict=False),
            owner=pl.Series([part.path for part in parts], dtype=pl.Categorical).gather(owners),
            tone=pl.when(is_uncovered)
            .then(pl.lit("error"))
            .when(pl.col("duplicate_of").is_not_null())
            .then(pl.lit("muted")),
        )
        self._arrange()

    def _arrange(self) -> None:
        rows, header = self._frame, self.view.horizontalHeader()
        marked = self._marks()
        if self.only_selected.isChecked():
            rows = rows.filter(marked)
        for word in self.search.text().split():
            texts = pl.col("kind", "name", "owner").cast(pl.String)
            rows = rows.filter(pl.any_horizontal(texts.str.contains(f"(?i){pl.escape_regex(word)}")))
        key = _KEYS[header.sortIndicatorSection()]
        order = [pl.col(key).cat.len_chars(), key] if key == "stream" else [key]
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        rows = rows.select(*{"index", key}).sort(order, descending=descending, nulls_last=True, maintain_order=True)
        self.model.beginResetModel()
        self.model.columns, self.model.is_marked = self._frame.to_dict(), marked
        self.model.kernels = rows["index"].to_numpy().astype(np.intp)
        self.model.endResetModel()

    def _marks(self) -> NDArray[np.bool_]:
        marked = np.zeros(self._frame.height, dtype=bool)
        marked[self._state.selection] = True
        return marked

    def _select(self, zoom: bool) -> None:
        if not self._is_following:
            ranges: QItemSelection = self.view.selectionModel().selection()
            rows = (ranges.at(number) for number in range(ranges.count()))
            self._state.select(
                [k for run in rows for k in self.model.kernels[run.top() : run.bottom() + 1].tolist()], self, zoom
            )

    def _follow(self, source: object) -> None:
        """A selection made elsewhere is painted: Qt's own is slow with thousands of separate rows."""
        self.model.is_marked = self._marks()
        if source is not self:
            self._is_following = True
            self.view.clearSelection()
            self._is_following = False
            if self.only_selected.isChecked():
                self._arrange()
            if len(rows := np.flatnonzero(self.model.is_marked[self.model.kernels])):
                first = self.model.index(int(rows[0]), max(0, self.view.columnAt(0)))
                self.view.scrollTo(first, QTableView.ScrollHint.PositionAtCenter)
        self.view.viewport().update()
