"""The ranks of a job side by side, and who keeps each collective waiting. Clicking a rank opens it."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ascmodel.i18n import tr
from ascmodel.profile.advice.job import advise_on_job
from ascmodel.profile.jobs.job import Job, RankTimes
from ascmodel.profile.reports.ranks import job_tables
from ascmodel.profile.reports.report import split_cells, split_header
from ascmodel.profile.units import duration
from ascstudio.panels.profile.conclusions import Conclusions
from ascstudio.panels.profile.split_bar import paint_split
from ascstudio.panels.profile.state import ProfileState
from ascstudio.panels.profile.tables import TableView
from ascstudio.theme import theme
from ascstudio.widgets.rows import RowList, set_bold, write


class _RankBars(RowList[RankTimes]):
    longest = 1.0
    slow: frozenset[int] = frozenset()

    def paint_row(self, painter: QPainter, area: QRect, row: RankTimes) -> None:
        colours, measure = theme(), painter.fontMetrics().horizontalAdvance
        name = self._name(row)
        label = QRect(area.x(), area.y(), measure(self._name(self.rows[-1])) + 24, area.height())
        figure = QRect(area)
        figure.setLeft(area.right() - measure(tr("computes {time}", time="000.0 ms")) - 20)
        bar = QRectF(label.right(), area.y() + 6, max(0, figure.left() - label.right()), area.height() - 12)
        paint_split(painter, bar, row.split, self.longest)
        set_bold(painter, row.rank in self.slow)
        write(painter, label, name, colours.text if row.has_kernels else colours.muted)
        tone = colours.warning if row.rank in self.slow else colours.muted
        write(painter, figure, tr("computes {time}", time=duration(row.split.compute)), tone, right=True)

    def _name(self, row: RankTimes) -> str:
        if row.stage is None:
            return tr("Rank {rank}", rank=row.rank)
        return tr("Rank {rank}, stage {stage}", rank=row.rank, stage=row.stage)

    def describe(self, row: RankTimes) -> str:
        times = (f"{name}: {cell}" for name, cell in zip(split_header(), split_cells(row.split), strict=True) if cell)
        hint = tr("Click to open it.") if row.has_kernels else tr("Its kernels were not brought.")
        return "\n".join([self._name(row), *times, hint])


class RanksView(QWidget):
    def __init__(self, state: ProfileState, with_conclusions: bool = True) -> None:
        super().__init__()
        self._state, self._with_conclusions = state, with_conclusions
        self.conclusions = Conclusions(state, fits=True)
        self.bars = _RankBars()
        self.waits = TableView(state)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for widget, stretch in ((self.conclusions, 0), (self.bars, 200), (self.waits, 100)):
            layout.addWidget(widget, stretch)
        layout.addStretch(1)
        self.bars.clicked.connect(lambda index: self._open(self.bars.rows[index.row()]))
        self.bars.chosen.connect(self._open)

    def show_job(self, job: Job) -> None:
        shown = self._state.review and self._state.review.analysis.capture.rank
        self.conclusions.show_findings(advise_on_job(job) if self._with_conclusions else [])
        self.bars.longest = max(rank.split.total for rank in job.ranks)
        self.bars.slow = frozenset(rank.rank for rank in job.slow_ranks)
        self.bars.show_rows(job.ranks, next((at for at, rank in enumerate(job.ranks) if rank.rank == shown), -1))
        self.bars.setMaximumHeight(self.bars.verticalHeader().length() + 2 * self.bars.frameWidth())
        self.waits.show_table(job_tables(job)[1])
        self.waits.setVisible(bool(job.waits))

    def _open(self, rank: RankTimes) -> None:
        if rank.has_kernels:
            self._state.open_rank(rank.rank)
        else:
            message = tr("Rank {rank} has only totals here. Bring its kernel_details.csv to open it.", rank=rank.rank)
            self._state.told.emit(message, "muted")
