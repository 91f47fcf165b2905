"""Fonts sized in scene units. They are unhinted, so that text keeps its width at every zoom."""

from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF


@cache
def font(size: int, bold: bool = False) -> QFont:
    result = QFont()
    result.setPixelSize(size)
    result.setBold(bold)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


@cache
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
