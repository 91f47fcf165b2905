"""The canvas's colours, all derived from the theme."""

from functools import lru_cache

from PySide6.QtGui import QColor

from ascstudio.theme import Theme, theme

_SERIES = {"arithmetic": 0, "reduce": 1, "function": 2, "shape": 3, "compare": 4, "memory": 5, "cast": 6, "cube": 7}


@lru_cache(maxsize=512)
def mix(base: str, tint: str, share: float) -> QColor:
    a, b = QColor(base), QColor(tint)
    pairs = (a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue())
    return QColor(*(round(x + (y - x) * share) for x, y in pairs))


def group_colour(group: str, colours: Theme | None = None) -> QColor:
    colours = colours or theme()
    if group in _SERIES:
        return colours.nth(_SERIES[group])
    if group == "custom":
        return mix(colours.series[0], colours.series[3], 0.5)
    return QColor(colours.muted if group == "buffer" else colours.faint)


def paper(colours: Theme) -> QColor:
    return mix(colours.base, colours.window, 0.0 if colours.name == "dark" else 0.7)


def faded(colour: QColor | str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result
