"""One colour for each part, the same in the tree, the timeline and the table."""

from PySide6.QtGui import QColor

from ascmodel.profile.parts.breakdown import UNCOVERED, Breakdown, Part, PartKind
from ascstudio.theme import mix, theme

_FADES = (0.3, 0, 0.45, 0.15)


def part_colours(breakdown: Breakdown) -> list[QColor]:
    """In the order of `parts`. Stages and the blocks of a layer get a hue each; what lies deeper gets shades of it."""
    colours: dict[Part, QColor] = {}
    hues = 0
    for part in breakdown.parts:
        if part.section in UNCOVERED:
            colours[part] = QColor(theme().error)
        elif part.section is PartKind.EXCLUDED or (part.depth == 1 and part.children):
            colours[part] = QColor(theme().faint)
        elif part.depth <= 2:
            colours[part] = _paled(theme().nth(hues), 0.15)
            hues += 1
        for number, child in enumerate(part.children):
            colours[child] = _paled(colours[part], _FADES[number % len(_FADES)])
    return [colours[part] for part in breakdown.parts]


def _paled(colour: QColor, amount: float) -> QColor:
    """Towards the background, which leaves full strength to the kernels that have no owner."""
    return mix(colour.name(), theme().base, amount)
