"""Fonts sized in scene units. They are unhinted, so that text keeps its width at every zoom."""

from functools import cache, lru_cache
from threading import get_ident

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF


def font(size: int, bold: bool = False) -> QFont:
    return _font(size, bold, get_ident())


@cache
def _font(size: int, bold: bool, _thread: int) -> QFont:
    """Threads may not share one."""
    result = QFont()
    result.setPixelSize(size)
    result.setBold(bold)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@lru_cache(maxsize=20_000)
def width(text: str, size: int, bold: bool = False) -> float:
    return _metrics(size, bold).horizontalAdvance(text)


@lru_cache(maxsize=20_000)
def fitted(text: str, room: float, size: int, bold: bool = False, *, keep_end: bool = False) -> str:
    """One printable line that fits."""
    line = text[-200:] if keep_end else text[:200]
    line = line if line.isprintable() else "".join(char if char.isprintable() else " " for char in line)
    if width(line, size, bold) <= room:
        return line
    mode = Qt.TextElideMode.ElideLeft if keep_end else Qt.TextElideMode.ElideRight
    return _metrics(size, bold).elidedText(line, mode, room + 0.5)
