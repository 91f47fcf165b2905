"""The nodes of a run, and the chosen one's values as a table and a heat map."""

from math import isfinite

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QSplitter, QVBoxLayout, QWidget

from ascmodel.execution.run.inspection import Inspection, NodeValues
from ascmodel.execution.run.sheet import Sheet
from ascmodel.i18n import tr
from ascmodel.ops.reporting import listed
from ascstudio.panels.values.comparing import figures
from ascstudio.panels.values.heat_map import HeatMap
from ascstudio.session import Session
from ascstudio.widgets.cell_table import Cell, Cells, CellTable
from ascstudio.widgets.labels import Note
from ascstudio.widgets.when_seen import WhenSeen

_NOTABLE = 0.01
"""A relative error from which a node is highlighted."""


class Results(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(childrenCollapsible=False)
        self._session = session
        self._inspection: Inspection | None = None
        self._is_stale = False
        self.row: NodeValues | None = None
        self.nodes, self.table, self.heat_map = CellTable(by_rows=True), CellTable(by_rows=False), HeatMap()
        self.nodes.moved.connect(self._choose)
        self.table.moved.connect(self.heat_map.point_at)
        self.heat_map.clicked.connect(self.table.go_to)
        self.caption = Note()
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._views = QSplitter(childrenCollapsible=False)
        self._views.addWidget(self.table)
        self._views.addWidget(self.heat_map)
        self._views.setSizes([550, 450])
        detail = QWidget()
        column = QVBoxLayout(detail)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(3)
        column.addWidget(self.caption)
        column.addWidget(self._views, 1)
        self.addWidget(self.nodes)
        self.addWidget(detail)
        self.setStretchFactor(1, 1)
        self.nodes.setMinimumWidth(self.fontMetrics().averageCharWidth() * 30)
        self.setSizes([self.fontMetrics().averageCharWidth() * 56, 1])
        self._following = WhenSeen(self, self._follow_selection)
        session.selection_changed.connect(self._on_selection_changed)

    def show_inspection(self, inspection: Inspection | None) -> None:
        """Stays on the node that was shown, unless another is selected."""
        self._inspection, before = inspection, self.row
        titles = (tr("Node"), tr("Min"), tr("Max"), tr("NaN/Inf"), tr("vs f64"))
        rows = inspection.rows if inspection else []
        self.nodes.show_cells(
            Cells(
                len(rows),
                len(titles),
                lambda row, column: self._faded(_node_cell(rows[row], column)),
                titles.__getitem__,
                is_text=lambda column: not column,
            )
        )
        self.nodes.resizeColumnsToContents()
        self.nodes.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        shown = inspection.row_of(before.step.graph, before.step.node_id) if inspection and before else None
        troubled = next((index for index, row in enumerate(rows) if row.findings), len(rows) - 1)
        checks = [(index, row.sheet.check) for index, row in enumerate(rows) if row.sheet and row.sheet.check]
        differing = next((index for index, check in checks[::-1] if check and check.outside), None)
        self._show_row(next(index for index in (differing, self._selected_row(), shown, troubled) if index is not None))

    def set_stale(self, is_stale: bool) -> None:
        self._is_stale = is_stale
        self.heat_map.set_faded(is_stale)
        self.nodes.viewport().update()
        self.table.viewport().update()

    def find_nonfinite(self) -> None:
        """The first place where one appears; from such a place, the next."""
        if self._inspection and (origins := self._inspection.origins):
            current = self.nodes.currentIndex().row()
            self._choose(origins[(origins.index(current) + 1) % len(origins) if current in origins else 0])

    def _selected_row(self) -> int | None:
        session = self._session
        if self._inspection and len(session.selection) == 1:
            return self._inspection.row_of(session.index, min(session.selection))
        return None

    def _follow_selection(self) -> None:
        index = self._selected_row()
        if (
            self._inspection
            and index is not None
            and not (self.row and self.row.step is self._inspection.rows[index].step)
        ):
            self._show_row(index)

    def _on_selection_changed(self) -> None:
        self._following.request(0)

    def _choose(self, index: int) -> None:
        self._show_row(index)
        if self.row:
            self._session.reveal_in(self.row.step.graph, self.row.step.node_id)

    def _show_row(self, index: int) -> None:
        self.row = row = self._inspection.rows[index] if self._inspection and index >= 0 else None
        sheet = row.sheet if row else None
        self.nodes.go_to(index)
        self.caption.tell(*(_caption(row) if row else ("",)))
        self._views.setVisible(sheet is not None)
        self.table.show_cells(self._sheet_cells(sheet) if sheet else Cells())
        self._fit_columns()
        self.heat_map.show_sheet(sheet)
        notable = sheet.summary.first_nonfinite if sheet else None
        if sheet and sheet.check and sheet.check.worst:
            notable = sheet.check.worst[0].index
        if sheet and notable is not None:
            cell = divmod(notable, sheet.columns)
            self.table.go_to(*cell)
            self.heat_map.point_at(*cell)

    def _fit_columns(self) -> None:
        """One width for all, from the first and last few rows and columns."""
        cells = self.table.cells
        rows, columns = ({*range(n)[:8], *range(n)[-8:]} for n in (cells.rows, cells.columns))
        texts = [
            *(cells.cell(row, column).text for row in rows for column in columns),
            *map(cells.column_title, columns),
        ]
        is_short = all(len(text) < 6 for text in texts)
        widest = max(texts, key=len, default="") + "8" if is_short else max([*texts, "-0.000888"], key=len)
        self.table.horizontalHeader().setDefaultSectionSize(self.fontMetrics().horizontalAdvance(widest) + 12)

    def _sheet_cells(self, sheet: Sheet) -> Cells:
        return Cells(
            sheet.rows,
            sheet.columns,
            lambda row, column: self._faded(_value_cell(sheet, row, column)),
            lambda column: f"+{column}" if sheet.is_folded else str(column),
            lambda row: ", ".join(map(str, sheet.position(row, 0)[: None if sheet.is_folded else -1])),
        )

    def _faded(self, cell: Cell) -> Cell:
        return cell._replace(tone="faint") if self._is_stale else cell


def _number(value: float | None, digits: int) -> str:
    if value is None:
        return "–"
    if isinstance(value, int):
        return str(int(value))
    if 10 ** (digits - 1) <= abs(value) < 10**8:
        return f"{value:.0f}"
    return f"{value:.{digits}g}".replace("nan", "NaN").replace("inf", "Inf")


def _node_cell(row: NodeValues, column: int) -> Cell:
    sheet = row.sheet
    if column == 0:
        tone = row.findings[0].severity.value if row.findings else "text" if sheet else "faint"
        return Cell(row.label.removeprefix(f"{row.step.context.header.name}/"), tone, f"{row.label} ({row.step.op})")
    if sheet is None:
        return Cell()
    low, high, nans, infs, _ = sheet.summary
    if column < 3:
        return Cell(_number((low, high)[column - 1], 3))
    if column == 3:
        return Cell(f"{nans}/{infs}", "error") if nans or infs else Cell("0", "muted")
    if sheet.deviation is None:
        return Cell("–", "muted")
    absolute, relative = (_number(error, 2) for error in sheet.deviation)
    tip = tr(
        "It differs from a run in float64 by at most {absolute}, which is {relative} of its largest magnitude.",
        absolute=absolute,
        relative=relative,
    )
    return Cell(relative, "warning" if sheet.deviation.relative > _NOTABLE else "muted", tip)


def _value_cell(sheet: Sheet, row: int, column: int) -> Cell:
    value = sheet.element(row, column)
    if value is None:
        return Cell()
    position = listed(sheet.position(row, column))
    if not sheet.is_written(row, column):
        return Cell("–", "warning", tr("No Store wrote element {position}. It is 0.", position=position))
    if sheet.check and sheet.check.is_outside[index := row * sheet.columns + column]:
        theirs = _number(float(sheet.check.theirs[index]), 9)
        tip = tr(
            "{position} is {ours} here, and {theirs} on the device.",
            position=position,
            ours=_number(value, 9),
            theirs=theirs,
        )
        return Cell(_number(value, 4), "error", tip)
    return Cell(
        _number(value, 4 if abs(value) >= 1e-2 else 3),
        "text" if isfinite(value) else "error",
        f"{position} = {_number(value, 9)}",
    )


def _caption(row: NodeValues) -> tuple[str, str]:
    sheet = row.sheet
    if sheet is None:
        reason = row.findings[0].message if row.findings else tr("It depends on a node that has none.")
        return tr("{node} has no value. {reason}", node=row.label, reason=reason), "error" if row.findings else "muted"
    if sheet.buffer:
        shape = tr("{count} elements of {buffer}, in memory order", count=sheet.array.size, buffer=sheet.buffer)
    else:
        shape = listed([f"{axis}: {n}" for axis, n in zip(sheet.axes, sheet.array.shape, strict=True)])
    compared = f"\n{figures(sheet.check)}" if sheet.check else ""
    return f"{row.label}   {sheet.array.dtype}   {shape}{compared}", "text"
