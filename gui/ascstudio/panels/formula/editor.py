"""A text field for Python, with colours, and with marks for the selected nodes and for an error."""

import keyword
import re
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QKeyEvent, QSyntaxHighlighter, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.linked_text import Span
from ascstudio.theme import theme
from ascstudio.widgets.text_edits import fixed_font, qt_length, underline

_INDENT = "    "
_MOST_SHADED = 200
_TOKEN = re.compile(
    rf"""(?P<text>"[^"]*"?|'[^']*'?) | (?P<comment>\#.*) | (?P<keyword>\b(?:{"|".join(keyword.kwlist)})\b)
    | (?P<call>\b[A-Za-z_]\w*(?=\()) | (?P<number>\b\d[\d.]*(?:e-?\d+)?)""",
    re.VERBOSE,
)


class _Colouring(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        tones = theme().code_tones()
        for token in _TOKEN.finditer(text[:400]):
            self.setFormat(qt_length(text[: token.start()]), qt_length(token[0]), tones[token.lastgroup or "text"])


class FormulaEditor(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setFont(fixed_font(self))
        self.setAccessibleName(tr("Formula"))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setPlaceholderText(
            'def rms_norm(x: "float16[b, s, 4096]", w: "float16[4096]"):\n'
            "    h = x.float()\n"
            "    return w * (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + 1e-6)).to(x.dtype)"
        )
        self._colouring = _Colouring(self.document())
        self._shades: list[QTextEdit.ExtraSelection] = []
        self._error: list[QTextEdit.ExtraSelection] = []

    @property
    def text(self) -> str:
        return self.toPlainText()

    def show_text(self, text: str) -> None:
        """Without a signal. It stays scrolled to where it was, and Ctrl+Z brings the old text back."""
        if text != self.text:
            scrolled, cursor = self.verticalScrollBar().value(), QTextCursor(self.document())
            place = self.textCursor().position()
            with QSignalBlocker(self):
                if self.text:
                    cursor.select(QTextCursor.SelectionType.Document)
                    cursor.insertText(text)
                else:
                    self.setPlainText(text)
                cursor.setPosition(min(place, self.document().characterCount() - 1))
                self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scrolled)
            self.horizontalScrollBar().setValue(0)

    @property
    def chosen(self) -> Span:
        """What is selected, or where the cursor is."""
        cursor = self.textCursor()
        return Span(*self._place(cursor.selectionStart()), *self._place(cursor.selectionEnd()))

    def shade(self, spans: Iterable[Span], *, scroll: bool = False) -> None:
        self._shades = []
        for span in sorted(set(spans))[:_MOST_SHADED]:
            self._shades.append(selection := QTextEdit.ExtraSelection())
            selection.cursor = self._cursor_over(span)
            selection.format.setBackground(QColor(theme().selection))
        if scroll and self._shades:
            bar, line = self.verticalScrollBar(), self.document().findBlock(self._shades[0].cursor.position())
            if not bar.value() <= line.blockNumber() < bar.value() + bar.pageStep():
                bar.setValue(line.blockNumber() - bar.pageStep() // 2)
        self.setExtraSelections([*self._shades, *self._error])

    def point_at(self, error: InputError | None) -> None:
        """Underlines from its place to the end of the word."""
        self._error = []
        if error and error.line:
            line = self.document().findBlockByNumber(error.line - 1).text()
            column = max(min((error.column or 1) - 1, len(line) - 1), 0)
            word = re.match(r"[\w.]+|.?", line[column:])
            span = Span(error.line, column, error.line, column + (word.end() if word else 0))
            self._error = [underline(self._cursor_over(span), Severity.ERROR)]
        self.setExtraSelections([*self._shades, *self._error])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        if event.key() == Qt.Key.Key_Tab and not cursor.hasSelection():
            cursor.insertText(_INDENT)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            before = cursor.block().text()[: self._place(cursor.position())[1]]
            cursor.insertText("\n" + before[: len(before) - len(before.lstrip())] + _INDENT * before.endswith(":"))
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            with QSignalBlocker(self):
                self._colouring.rehighlight()

    def _place(self, position: int) -> tuple[int, int]:
        block = self.document().findBlock(position)
        before = block.text().encode("utf-16-le", "replace")[: 2 * (position - block.position())]
        return block.blockNumber() + 1, len(before.decode("utf-16-le", "ignore"))

    def _cursor_over(self, span: Span) -> QTextCursor:
        cursor, modes = QTextCursor(self.document()), QTextCursor.MoveMode
        for line, column, mode in ((*span[:2], modes.MoveAnchor), (*span[2:], modes.KeepAnchor)):
            block = self.document().findBlockByNumber(min(line, self.blockCount()) - 1)
            cursor.setPosition(block.position() + qt_length(block.text()[:column]), mode)
        return cursor
