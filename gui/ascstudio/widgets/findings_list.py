"""The one view of findings. A click goes to the place, and a click on a link applies that fix."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from ascmodel.findings import Finding, Fix
from ascmodel.i18n import tr
from ascstudio.theme import SEVERITY_SIGNS, theme
from ascstudio.widgets.labels import wrapping
from ascstudio.widgets.rows import MARGIN, RowList, set_bold, write

T = TypeVar("T")

SIGN_WIDTH, PADDING = 18, 4
MAX_WRAPPED = 100
"""Each wrapped row has to be measured, so a longer list gives each finding one line."""
MAX_TEXT = 1000


class _FixLink(NamedTuple):
    area: QRect
    fix: Fix


class FindingRows(RowList[T]):
    """Over rows of any kind, for a list that is too long to hold its findings. Most panels want `FindingsList`."""

    fix_chosen = Signal(object)
    """A `Fix`, by a click on its link or by Space. `chosen` gives the row, by any other click or by Enter."""

    def __init__(self, empty_text: str = "", *, wraps: bool = True, fits: bool = False) -> None:
        """With `fits` it is as tall as its rows, and hidden while there are none."""
        super().__init__(empty_text)
        self._may_wrap, self._fits, self._wraps = wraps, fits, False
        self.setVerticalScrollMode(RowList.ScrollMode.ScrollPerPixel)
        if fits:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.hide()

    def finding(self, row: T) -> Finding:
        raise NotImplementedError

    def place(self, row: T) -> str:
        """What stands before the message."""
        return ""

    def fixes(self, row: T) -> Sequence[Fix]:
        finding = self.finding(row)
        return [fix for fix in (finding.fix, finding.other_fix) if fix]

    def show_findings(self, rows: Sequence[T]) -> None:
        """The current row and the scroll position stay."""
        if rows or self.verticalHeader().count():
            scrolled = self.verticalScrollBar().value()
            self.show_rows(rows, self.currentIndex().row())
            self._measure()
            self.verticalScrollBar().setValue(scrolled)

    def links(self, position: int) -> list[_FixLink]:
        area = QRect(0, self.rowViewportPosition(position), self.viewport().width(), self.rowHeight(position))
        return self._links(area.adjusted(MARGIN + SIGN_WIDTH, 0, -MARGIN, 0), self.rows[position])

    def paint_row(self, painter: QPainter, area: QRect, row: T) -> None:
        finding, colours = self.finding(row), theme()
        first_line = QRect(area.left(), area.top(), area.width(), self._line + 2 * PADDING)
        write(painter, first_line, SEVERITY_SIGNS[finding.severity], colours.severity(finding.severity).name())
        area.adjust(SIGN_WIDTH, 0, 0, 0)
        links = self._links(area, row)
        for link in links:
            write(painter, QRect(link.area), link.fix.title, colours.accent)
        if self._wraps:
            text = self._text(row)
            painter.setPen(QColor(colours.text))
            painter.drawText(area.adjusted(0, PADDING, 0, 0), wrapping(self.fontMetrics(), area.width(), text), text)
            return
        if links:
            area.setRight(links[0].area.left() - MARGIN)
        set_bold(painter, True)
        write(painter, area, self.place(row)[:60], colours.text)
        set_bold(painter, False)
        write(painter, area, finding.message, colours.text)
        if area.width() > painter.fontMetrics().horizontalAdvance(finding.code):
            write(painter, area, finding.code, colours.muted)

    def describe(self, row: T) -> str:
        finding, fixes = self.finding(row), self.fixes(row)
        hint = tr("Space: {fix}", fix=fixes[0].title) if fixes else ""
        return f"{self.place(row)} [{finding.code}]\n{finding.message}\n{hint}".strip()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        position, fix = self.rowAt(point.y()), self._fix_at(point)
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and position >= 0:
            self.fix_chosen.emit(fix) if fix else self.chosen.emit(self.rows[position])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have fixed a row, and the second must not fix the one that moved up."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.current is not None and (fixes := self.fixes(self.current)):
            self.fix_chosen.emit(fixes[0])
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._measure()

    @property
    def _line(self) -> int:
        return self.fontMetrics().height()

    def _text(self, row: T) -> str:
        return ": ".join(filter(None, (self.place(row), self.finding(row).message)))[:MAX_TEXT]

    def _fix_at(self, point: QPoint) -> Fix | None:
        links = self.links(position) if (position := self.rowAt(point.y())) >= 0 else []
        return next((link.fix for link in links if link.area.adjusted(-MARGIN, 0, MARGIN, 0).contains(point)), None)

    def _links(self, area: QRect, row: T) -> list[_FixLink]:
        """Under the text where it wraps, and else at the end of the line."""
        fixes, gap = self.fixes(row), 3 * MARGIN
        room = (area.width() + gap if self._wraps else area.width() // 3 + gap) // max(len(fixes), 1) - gap
        widths = [min(self.fontMetrics().horizontalAdvance(fix.title) + 2, room) for fix in fixes]
        height = self._line + PADDING if self._wraps else area.height()
        left = area.left() if self._wraps else area.right() + gap - sum(widths) - gap * len(widths)
        links = []
        for fix, width in zip(fixes, widths, strict=True):
            links.append(_FixLink(QRect(left, area.bottom() + 1 - height - PADDING * self._wraps, width, height), fix))
            left += width + gap
        return links

    def _measure(self) -> None:
        self._wraps = self._may_wrap and len(self.rows) <= MAX_WRAPPED
        width, metrics = self.viewport().width() - 2 * MARGIN - SIGN_WIDTH, self.fontMetrics()
        for position, row in enumerate(self.rows if self._wraps else ()):
            text = self._text(row)
            height = metrics.boundingRect(0, 0, width, 0, wrapping(metrics, width, text), text).height()
            self.setRowHeight(position, height + 2 * PADDING + (self._line + PADDING) * bool(self.fixes(row)))
        if self._fits:
            self.setFixedHeight(self.verticalHeader().length() + 2 * self.frameWidth())
            self.setVisible(bool(self.rows))


class FindingsList(FindingRows[Finding]):
    def finding(self, row: Finding) -> Finding:
        return row
