"""The canvas's colours, all derived from the theme."""

from PySide6.QtGui import QColor

from ascstudio.theme import Theme, mix, theme

_SERIES = {"arithmetic": 0, "reduce": 1, "function": 2, "shape": 3, "compare": 4, "memory": 5, "cast": 6, "cube": 7}


def group_colour(group: str, colours: Theme | None = None) -> QColor:
    colours = colours or theme()
    if group in _SERIES:
        return colours.nth(_SERIES[group])
    if group == "custom":
        return mix(colours.series[0], colours.series[3], 0.5)
    return QColor(colours.muted)


def paper(colours: Theme) -> QColor:
    return mix(colours.base, colours.window, 0.0 if colours.name == "dark" else 0.7)
