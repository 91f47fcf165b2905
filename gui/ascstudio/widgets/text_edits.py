"""What the views of code and of raw text share."""

from PySide6.QtGui import QFont, QFontDatabase, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from ascmodel.findings import Severity
from ascstudio.theme import faded, theme


def fixed_font(widget: QWidget) -> QFont:
    """At the size of the widget's own."""
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPointSizeF(widget.font().pointSizeF())
    return font


def qt_length(text: str) -> int:
    """Qt counts UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2


def underline(cursor: QTextCursor, severity: Severity) -> QTextEdit.ExtraSelection:
    style, colour = QTextCharFormat(), theme().severity(severity)
    style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
    style.setUnderlineColor(colour)
    style.setBackground(faded(colour, 0.16))
    selection = QTextEdit.ExtraSelection()
    selection.cursor, selection.format = cursor, style
    return selection
