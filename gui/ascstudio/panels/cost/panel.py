"""The counts as a list, and the chosen one plotted against a symbol."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QHeaderView, QLabel, QSplitter, QVBoxLayout, QWidget

from ascmodel.errors import InputError
from ascmodel.execution.cost import TITLES, Cost, Measure, Sizes, cost_of, spell_count, sweep
from ascmodel.execution.program import Step
from ascmodel.execution.sizes import spell_bytes
from ascmodel.i18n import tr
from ascmodel.progress import Progress
from ascmodel.symbols import ZERO
from ascstudio.panels.program_source import ProgramSource
from ascstudio.plot_loading import load_plots
from ascstudio.session import Change, Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets.cell_table import Cell, Cells, CellTable
from ascstudio.widgets.labels import Note, describe
from ascstudio.widgets.sizes_field import ChosenSizes, SizesField
from ascstudio.widgets.when_seen import PAUSE_MS, WhenSeen

if TYPE_CHECKING:
    from ascstudio.panels.cost.curve import Curve

_REACH = 4
"""A plot runs to this many times the symbol's present value."""


class CostLine(NamedTuple):
    cells: tuple[Cell, Cell, Cell]
    measure: Measure | None = None
    is_bytes: bool = False
    step: Step | None = None


class CostPanel(QWidget):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session, self._program = session, ProgramSource(session)
        self._sizes: Sizes = {}
        self.lines: list[CostLine] = []
        self.curve: Curve | None = None
        self._counting = WhenSeen(self, self._count)
        self._build()
        session.graph_changed.connect(self._on_graph_changed)
        session.graph_replaced.connect(self._on_graph_replaced)

    def _build(self) -> None:
        self.sizes = SizesField()
        self.sizes.editingFinished.connect(self._count)
        self.symbol = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.symbol.activated.connect(self._plot)
        self._against = QLabel(tr("Plot against"))
        controls = QHBoxLayout()
        controls.addWidget(QLabel(tr("Sizes")))
        controls.addWidget(self.sizes, 1)
        controls.addWidget(self._against)
        controls.addWidget(self.symbol)
        self.status, self.tasks = Note(), TaskBar()
        self.table = CellTable(by_rows=True)
        self.table.setToolTip(tr("These are counts, not predicted times."))
        self.table.moved.connect(self._choose)
        self._split = QSplitter(childrenCollapsible=False)
        self._split.addWidget(self.table)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 4)
        column.setSpacing(4)
        column.addLayout(controls)
        column.addWidget(self.tasks)
        column.addWidget(self.status)
        column.addWidget(self._split, 1)

    def _on_graph_changed(self, change: Change) -> None:
        if change.alters_graph:
            # Counting shares the interpreter with the window, so a large graph waits for a longer pause.
            self.tasks.cancel()
            self._counting.request(PAUSE_MS + len(self._session.graph.nodes) // 10)

    def _on_graph_replaced(self) -> None:
        if self._program.follow():
            self.sizes.forget()
            self.tasks.cancel()
            self._show([], {})
            self._counting.request(0)

    def _count(self) -> None:
        try:
            build, choose = self._program.snapshot(), self.sizes.request()
        except InputError as error:
            self._fail(error)
            return

        def work(progress: Progress) -> tuple[list[CostLine], ChosenSizes]:
            program = build()
            choice = choose(program)
            progress(0.5)
            return _lines(cost_of(program), choice.sizes) if program.needed else [], choice

        def done(result: tuple[list[CostLine], ChosenSizes]) -> None:
            lines, choice = result
            self.sizes.show_choice(choice)
            self._show(lines, choice.sizes)
            self.status.tell("" if lines else tr("Wire the graph to an Output, and its cost is counted here."), "muted")

        self.tasks.run(tr("Counting…"), work, done, self._fail, needs=load_plots())

    def _fail(self, error: InputError) -> None:
        self._show([], {})
        self.status.tell(describe(error), "error")

    def _show(self, lines: list[CostLine], sizes: Sizes) -> None:
        row, scrolled = self.table.currentIndex().row(), self.table.verticalScrollBar().value()
        self.lines, self._sizes = lines, sizes
        titles = (tr("Count"), tr("Value"), tr("Formula"))
        self.table.show_cells(
            Cells(
                len(lines),
                3,
                lambda row, column: lines[row].cells[column],
                titles.__getitem__,
                is_text=lambda column: column != 1,
            )
        )
        self.table.resizeColumnsToContents()
        self.table.setColumnWidth(0, min(self.table.columnWidth(0) + 8, self.fontMetrics().averageCharWidth() * 32))
        self.table.horizontalHeader().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        self.table.go_to(row if 0 <= row < len(lines) else 0)
        self.table.verticalScrollBar().setValue(scrolled)
        chosen = self.symbol.currentText()
        self.symbol.clear()
        self.symbol.addItems(list(sizes))
        self.symbol.setCurrentText(chosen)
        for widget in (self.symbol, self._against):
            widget.setVisible(bool(sizes))
        self._plot()

    def _choose(self, row: int) -> None:
        self._plot()
        if step := self.lines[row].step:
            self._session.reveal_in(step.graph, step.node_id)

    def _plot(self) -> None:
        row, symbol = self.table.currentIndex().row(), self.symbol.currentText()
        measure = self.lines[row].measure if symbol and row >= 0 else None
        if self.curve:
            self.curve.setVisible(measure is not None)
        if measure is None:
            return
        if self.curve is None:
            from ascstudio.panels.cost.curve import Curve

            self.curve = Curve()
            self._split.addWidget(self.curve)
            self._split.setSizes([620, 380])
        size, value = self._sizes[symbol], measure.at(self._sizes)
        points = sweep(measure, self._sizes, symbol, max(_REACH * size, 32))
        self.curve.show_points(points, None if value is None else (size, value), is_bytes=self.lines[row].is_bytes)


def _lines(cost: Cost, sizes: Sizes) -> list[CostLine]:
    def line(title: str, measure: Measure, is_bytes: bool, step: Step | None = None) -> CostLine:
        value = measure.at(sizes)
        shown = spell_bytes(value) if is_bytes and value is not None else spell_count(value)
        formula = measure.text if measure.formula and measure.formula.symbols else ""
        cells = Cell(title, tip=title), Cell(shown, tip=spell_count(value)), Cell(formula, "muted", formula)
        return CostLine(cells, measure, is_bytes, step)

    lines = [line(tr(TITLES[key]), measure, "bytes" in key) for key, measure in cost.totals.items()]
    for buffer, read, written in cost.traffic:
        if read.formula is not ZERO:
            lines.append(line(tr("Read from {buffer}", buffer=buffer.node_name), read, True, buffer.node))
        if written.formula is not ZERO:
            lines.append(line(tr("Written to {buffer}", buffer=buffer.node_name), written, True, buffer.node))
    for step, finding in cost.findings(sizes):
        cells = Cell(step.name, "warning", step.name), Cell(), Cell(finding.message, "warning", finding.message)
        lines.append(CostLine(cells, step=step))
    return lines
