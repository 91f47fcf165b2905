"""The step at a glance: how its time splits, and how much of it has an owner."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ascmodel.i18n import tr
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.reports.report import split_header
from ascmodel.profile.time_split import TimeSplit
from ascmodel.profile.units import duration, percent
from ascstudio.panels.profile.split_bar import paint_split, split_colours, split_times
from ascstudio.theme import theme
from ascstudio.widgets.labels import tooltip
from ascstudio.widgets.rows import set_bold, write

_CELL_WIDTH = 150
_BAR_HEIGHT = 8


class Overview(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.totals: dict[str, str] = {}
        self._split: TimeSplit | None = None
        self._keys: dict[str, QColor] = {}
        self._is_covered = True
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_analysis(self, analysis: StepAnalysis) -> None:
        totals, coverage, split = analysis.totals, analysis.coverage, analysis.split
        self._split, self._keys = split, dict(zip(split_header(), split_colours(), strict=True))
        self.totals = {tr("Wall"): duration(totals.wall)}
        if split:
            times = zip(split_header(), split_times(split), strict=True)
            self.totals |= {name: duration(time) for name, time in times if time}
        if split and analysis.step.knows_launches:
            self.totals[tr("Idle for the host")] = duration(split.host_idle)
        self.totals |= {} if split else {tr("Kernel sum"): duration(totals.kernel_sum)}
        self.totals |= {tr("Kernels"): f"{totals.kernel_count:,}", tr("Covered"): percent(coverage.by_count)}
        count, self._is_covered = len(coverage.uncovered), not coverage.uncovered
        lacking = tr("{count} kernels have no owner. Click to select them.", count=count)
        tip = lacking if count else tr("Every kernel has an owner.")
        self.setToolTip(tooltip(*(f"{name}: {value}" for name, value in self.totals.items()), tip))
        self.setAccessibleName(tip)
        self.setCursor(Qt.CursorShape.PointingHandCursor if count else Qt.CursorShape.ArrowCursor)
        self.updateGeometry()
        self.update()

    def _columns(self) -> int:
        return max(3, min(len(self.totals), self.width() // 115))

    def sizeHint(self) -> QSize:
        rows = -(-len(self.totals) // self._columns())
        return QSize(300, 2 * rows * self.fontMetrics().height() + _BAR_HEIGHT + 6)

    def resizeEvent(self, event: object) -> None:
        self.updateGeometry()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line, columns = theme(), self.fontMetrics().height(), self._columns()
        width = min(_CELL_WIDTH, self.width() // columns)
        with QPainter(self) as painter:
            for place, (name, value) in enumerate(self.totals.items()):
                title = QRect(place % columns * width, place // columns * 2 * line, width - 4, line)
                figure = title.translated(0, line)
                if name in self._keys:
                    painter.fillRect(figure.x(), figure.center().y() - 3, 8, 8, self._keys[name])
                    figure.adjust(12, 0, 0, 0)
                is_lacking = place == len(self.totals) - 1 and not self._is_covered
                set_bold(painter, False)
                write(painter, title, name, colours.muted)
                set_bold(painter, True)
                write(painter, figure, value, colours.error if is_lacking else colours.text)
            if self._split:
                bar = QRectF(0, self.height() - _BAR_HEIGHT - 2, self.width(), _BAR_HEIGHT)
                paint_split(painter, bar, self._split, self._split.total)
