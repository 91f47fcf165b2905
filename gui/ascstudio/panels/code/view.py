"""Read-only code with light colouring. Its cost does not grow with the length of the code."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTextBlock, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from ascstudio.theme import theme
from ascstudio.widgets.text_edits import fixed_font, qt_length

MOST_LINES = 10_000
"""Longer code is shown a stretch at a time."""

_COLOURED_WIDTH = 400
_GAP = 6
_TOKEN = re.compile(
    r"""(?P<text>"(?:[^"\\]|\\.)*"?)
    | (?P<comment>(?:\#[ ]|^\s*//|(?<=[;{}),][ ])[ ]*//).*)
    | (?P<keyword>^\#include|\b(?:from|import|def|return|using|namespace|const|auto|true|false|True|False)\b(?!:))
    | (?P<call>\b[A-Z]\w*(?=>?\()|^\s*\w+(?=[ ]\{$))
    | (?P<number>\b\d[\w.]*|\bDT_\w+|(?<=dtypes\.)\w+)""",
    re.VERBOSE,
)


class _LineNumbers(QWidget):
    def __init__(self, view: "CodeView") -> None:
        super().__init__(view)
        self._view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self._view
        with QPainter(self) as painter:
            painter.setPen(QColor(theme().muted))
            painter.setFont(view.font())
            for block in view.blocks_in_view():
                top = view.cursorRect(QTextCursor(block)).top()
                area = QRect(0, top, self.width() - _GAP, view.fontMetrics().height())
                painter.drawText(area, Qt.AlignmentFlag.AlignRight, str(view.shown.start + block.blockNumber() + 1))


class CodeView(QPlainTextEdit):
    line_chosen = Signal(int)
    """By a double click. Lines count from 0."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.setFont(fixed_font(self))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._lines: Sequence[str] = ()
        self.shown = range(0)
        """The lines that the widget holds."""
        self.marked: set[int] = set()
        self._numbers = _LineNumbers(self)
        self.verticalScrollBar().valueChanged.connect(self._decorate)

    def show_lines(self, lines: Sequence[str]) -> None:
        """It stays scrolled to where it was."""
        if lines != self._lines:
            bars = {bar: bar.value() for bar in (self.verticalScrollBar(), self.horizontalScrollBar())}
            self._lines = lines
            self._hold(self.shown.start)
            for bar, value in bars.items():
                bar.setValue(value)
            self._decorate()

    def mark(self, spans: Sequence[range], *, scroll: bool) -> None:
        """Shade these lines. With `scroll`, bring the first of them into view."""
        self.marked = {line for span in spans for line in span}
        if scroll and spans:
            span = min(spans, key=lambda span: span.start)
            if span.start not in self.shown or span[-1] not in self.shown:
                self._hold(span.start - MOST_LINES // 2)
            bar, start = self.verticalScrollBar(), span.start - self.shown.start
            if not bar.value() <= start <= bar.value() + bar.pageStep() - len(span):
                bar.setValue(start - max(bar.pageStep() - len(span), 0) // 2)
        self._decorate()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._decorate()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(event)
        self.line_chosen.emit(self.shown.start + self.textCursor().blockNumber())

    def blocks_in_view(self) -> list[QTextBlock]:
        first = self.firstVisibleBlock().blockNumber()
        rows = self.viewport().height() // self.fontMetrics().height() + 2
        return list(map(self.document().findBlockByNumber, range(first, min(first + rows, self.blockCount()))))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._decorate()

    def _hold(self, first: int) -> None:
        first = max(min(first, len(self._lines) - MOST_LINES), 0)
        self.shown = range(first, min(first + MOST_LINES, len(self._lines)))
        self.setPlainText("\n".join(self._lines[first : self.shown.stop]))

    def _decorate(self) -> None:
        """Only the lines in view, where a QSyntaxHighlighter would visit all."""
        width = self.fontMetrics().horizontalAdvance(str(len(self._lines))) + 2 * _GAP if self._lines else 0
        if width != self.viewportMargins().left():
            self.setViewportMargins(width, 0, 0, 0)
        self._numbers.setGeometry(self.frameWidth(), self.viewport().y(), width, self.viewport().height())
        self._numbers.update()
        self.setExtraSelections(
            [selection for block in self.blocks_in_view() for selection in self._decorations(block)]
        )

    def _decorations(self, block: QTextBlock) -> Iterator[QTextEdit.ExtraSelection]:
        colours, line = theme(), block.text()[:_COLOURED_WIDTH]
        if block.blockNumber() + self.shown.start in self.marked:
            shade = _selection(block, 0, 0)
            shade.format.setBackground(QColor(colours.selection))
            shade.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            yield shade
        tones = colours.code_tones()
        for token in _TOKEN.finditer(line):
            selection = _selection(block, *(qt_length(line[:end]) for end in token.span()))
            selection.format.setForeground(tones[token.lastgroup or "text"])
            yield selection


def _selection(block: QTextBlock, start: int, end: int) -> QTextEdit.ExtraSelection:
    cursor = QTextCursor(block)
    cursor.setPosition(block.position() + start)
    cursor.setPosition(block.position() + end, QTextCursor.MoveMode.KeepAnchor)
    selection = QTextEdit.ExtraSelection()
    selection.cursor = cursor
    return selection
