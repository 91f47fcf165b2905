"""The step at a glance: its totals, and how much of it has an owner."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ascmodel.i18n import tr
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.units import duration, percent
from ascstudio.theme import theme
from ascstudio.widgets.labels import tooltip
from ascstudio.widgets.rows import set_bold, write

_WIDE = 760


class Overview(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.totals: dict[str, str] = {}
        self.shares: dict[str, float | None] = {}
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_analysis(self, analysis: StepAnalysis) -> None:
        totals, coverage = analysis.totals, analysis.coverage
        self.totals = {
            tr("Wall"): duration(totals.wall),
            tr("Busy"): duration(totals.busy),
            tr("Kernel sum"): duration(totals.kernel_sum),
            tr("Kernels"): f"{totals.kernel_count:,}",
        }
        self.shares = {tr("Covered by count"): coverage.by_count, tr("Covered by time"): coverage.by_time}
        count = len(coverage.uncovered)
        tip = (
            tr("{count} kernels have no owner. Click to select them.", count=count)
            if count
            else tr("Every kernel has an owner.")
        )
        self.setToolTip(tooltip(tip))
        self.setAccessibleName(tip)
        self.setCursor(Qt.CursorShape.PointingHandCursor if count else Qt.CursorShape.ArrowCursor)
        self.update()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(300, 2 * line + 4 if self.width() >= _WIDE else 3 * line + 14)

    def resizeEvent(self, event: object) -> None:
        self.updateGeometry()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line, is_wide = theme(), self.fontMetrics().height(), self.width() >= _WIDE
        width = min(self.width() // 2, 480) if is_wide else self.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for column, (name, value) in enumerate(self.totals.items()):
                for row, (text, colour) in enumerate(((name, colours.muted), (value, colours.text))):
                    set_bold(painter, bool(row))
                    write(painter, QRect(column * width // 4, row * line, width // 4, line), text, colour)
            left, top = (width, 4) if is_wide else (0, 2 * line + 5)
            for column, (name, share) in enumerate(self.shares.items()):
                area = QRect(left + column * (width // 2 + 6), top, width // 2 - 6, line)
                track = QRectF(area.x(), area.bottom() + 3, area.width(), 5)
                set_bold(painter, True)
                tone = colours.muted if share is None else colours.good if share == 1 else colours.error
                write(painter, area, percent(share), tone, right=True, gap=4)
                set_bold(painter, False)
                write(painter, area, name, colours.muted)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.border if share is None else colours.error))
                painter.drawRoundedRect(track, 2, 2)
                if share:
                    painter.setBrush(QColor(colours.good))
                    track.setWidth(min(track.width() * share, track.width() - 4 * (share < 1)))
                    painter.drawRoundedRect(track, 2, 2)
