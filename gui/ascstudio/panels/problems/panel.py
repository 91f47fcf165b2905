"""The list: a click jumps to the place, and a click on the link at its end mends it."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from ascmodel.i18n import tr
from ascstudio.panels.problems.ledger import Key, Ledger
from ascstudio.theme import SEVERITY_SIGNS, theme
from ascstudio.widgets.rows import MARGIN, RowList, set_bold, write

SIGN_WIDTH = 18


class ProblemsPanel(RowList[Key]):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(tr("No problems. The graph is checked as you edit it."))
        self._ledger = ledger
        self.chosen.connect(ledger.reveal)
        ledger.changed.connect(self._refresh)
        self._refresh()

    def go_to_next(self) -> None:
        if self.rows:
            self.go_to((self.currentIndex().row() + 1) % len(self.rows))
            self._ledger.reveal(self.rows[self.currentIndex().row()])

    def mend_at_hand(self) -> None:
        self._ledger.mend_selected(self.current)

    def paint_row(self, painter: QPainter, area: QRect, row: Key) -> None:
        finding, colours = self._ledger.finding(row), theme()
        write(painter, QRect(area), SEVERITY_SIGNS[finding.severity], colours.severity(finding.severity).name())
        area.adjust(SIGN_WIDTH, 0, 0, 0)
        if finding.fix:
            link = self._link(area, finding.fix.title)
            area.setRight(link.left() - MARGIN)
            write(painter, link, finding.fix.title, colours.accent, right=True)
        set_bold(painter, True)
        write(painter, area, self._ledger.place(row)[:40], colours.text)
        set_bold(painter, False)
        write(painter, area, finding.message, colours.text)
        if area.width() > painter.fontMetrics().horizontalAdvance(finding.code):
            write(painter, area, finding.code, colours.muted)

    def describe(self, row: Key) -> str:
        finding = self._ledger.finding(row)
        mend = tr("Space: {mend}", mend=finding.fix.title) if finding.fix else ""
        return f"{self._ledger.place(row)} [{finding.code}]\n{finding.message}\n{mend}"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (position := self.rowAt(point.y())) >= 0:
            key = self.rows[position]
            fix = self._ledger.finding(key).fix
            on_link = fix and point.x() >= self._link(self.viewport().rect(), fix.title).left() - MARGIN
            (self._ledger.mend if on_link else self._ledger.reveal)(key)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have mended a row, and the second must not mend the one that moved up."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.current:
            self._ledger.mend(self.current)
        else:
            super().keyPressEvent(event)

    def _link(self, area: QRect, title: str) -> QRect:
        width = min(self.fontMetrics().horizontalAdvance(title) + 2, self.viewport().width() // 3)
        return area.adjusted(area.width() - width, 0, 0, 0)

    def _refresh(self) -> None:
        scrolled = self.verticalScrollBar().value()
        self.show_rows(self._ledger.keys, self.currentIndex().row())
        self.verticalScrollBar().setValue(scrolled)
