"""A time as one bar of compute, communication and idle time."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ascmodel.profile.reports.colours import COMMUNICATION, COMPUTE, IDLE
from ascmodel.profile.time_split import TimeSplit
from ascstudio.theme import faded


def split_times(split: TimeSplit) -> list[float]:
    """In the order of `split_header`."""
    return [split.compute, split.exposed, split.overlapped, split.idle]


def split_colours() -> list[QColor]:
    return [QColor(COMPUTE), QColor(COMMUNICATION), QColor(COMMUNICATION).darker(150), faded(IDLE, 0.55)]


def paint_split(painter: QPainter, area: QRectF, split: TimeSplit, whole: float) -> None:
    """Overlapped communication lies over the lower half of the compute that hides it."""
    scale, left = area.width() / (whole or 1), area.x()
    for place, (time, colour) in enumerate(zip(split_times(split), split_colours(), strict=True)):
        if place == 2:
            hidden = min(time, split.compute) * scale
            painter.fillRect(
                QRectF(area.x() + split.compute * scale - hidden, area.center().y(), hidden, area.height() / 2), colour
            )
        else:
            painter.fillRect(QRectF(left, area.y(), time * scale, area.height()), colour)
            left += time * scale
