"""A kernel's results, groups and candidates side by side, each with the largest tiles that fit."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout, QWidget

from ascmodel.devices import Device
from ascmodel.errors import InputError
from ascmodel.execution.cost import spell_count
from ascmodel.i18n import tr
from ascmodel.progress import Progress
from ascmodel.schedule.candidates import Candidate, candidates_of
from ascmodel.schedule.names import explain_name
from ascmodel.schedule.tiles import cores_used, largest_tiles
from ascmodel.schedule.ub import TileSizes, value_of
from ascmodel.storage.documents import snapshot
from ascstudio.panels.schedule.size_controls import WITHOUT_SAMPLE
from ascstudio.session import Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets.cell_table import Cell, Cells, CellTable
from ascstudio.widgets.labels import Note, describe

_TEXT_COLUMNS = (3, 4, 7)


class CandidateList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.candidates: Sequence[Candidate] = ()
        self.table, self.meaning, self.tasks = CellTable(by_rows=True), Note(), TaskBar()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.moved.connect(self._explain)
        self.table.activated.connect(lambda index: self._open(self.candidates[index.row()]))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.tasks)
        column.addWidget(self.table, 1)
        column.addWidget(self.meaning)

    def read(self, sizes: TileSizes, device: Device) -> None:
        document = snapshot(self._session.document)

        def work(progress: Progress) -> list[tuple[Candidate, list[Cell]]]:
            return [(each, _cells(each, sizes, device)) for each in candidates_of(document, progress)]

        self.tasks.run(tr("Reading the candidates…"), work, self._show, self._fail)

    def _fail(self, error: InputError) -> None:
        self.meaning.tell(describe(error), "error")

    def _show(self, rows: list[tuple[Candidate, list[Cell]]]) -> None:
        self.candidates = [candidate for candidate, _ in rows]
        titles = [
            tr("Result"),
            tr("Group"),
            tr("Candidate"),
            tr("Loops"),
            tr("Largest tile"),
            tr("UB bytes"),
            tr("Cores"),
            tr("Name"),
        ]
        cells = Cells(
            len(rows),
            len(titles),
            lambda row, column: rows[row][1][column],
            titles.__getitem__,
            is_text=_TEXT_COLUMNS.__contains__,
        )
        self.table.show_cells(cells)
        self.table.resizeColumnsToContents()
        if rows:
            names, own = [each.header.name for each in self.candidates], self._session.graph.name
            self.table.go_to(row := names.index(own) if own in names else 0)
            self._explain(row)
        else:
            self.meaning.tell(
                tr("Open a stage of a dump folder to see what the scheduler made of its kernel."), "muted"
            )

    def _explain(self, row: int) -> None:
        parts = explain_name(self.candidates[row].header)
        self.meaning.tell("   ".join(f"{part}: {meaning}" for part, meaning in parts), "muted")

    def _open(self, candidate: Candidate) -> None:
        if candidate.file:
            self._session.path_requested.emit(candidate.file)
        elif candidate.analysis.index < len(self._session.document.graphs):
            self._session.show_graph(candidate.analysis.index)


def _cells(candidate: Candidate, given: TileSizes, device: Device) -> list[Cell]:
    header, use = candidate.header, candidate.ub
    shape = dict.fromkeys(candidate.symbols, WITHOUT_SAMPLE) | dict(given)
    sizes = largest_tiles(header, use, shape, device) if use else None
    cells = [
        *(Cell(str(number)) for number in candidate.position or "---"),
        Cell(" ".join(map(header.axis_name, header.nest))),
    ]
    if use and sizes is not None:
        tiles = (f"{cut.inner.name}={value_of(cut.inner.size, sizes)}" for cut in candidate.cuts if cut.is_tile)
        counts = value_of(use.bytes, sizes), cores_used(header, sizes)
        cells += [Cell(" ".join(tiles)), *(Cell(spell_count(count)) for count in counts)]
    else:
        cells += [Cell(tr("none fits") if use else "", "error"), Cell(), Cell()]
    return [*cells, Cell(header.name, "muted", header.name)]
