"""One colour for each part, the same in the window and in a report. They suit a light and a dark ground."""

from colorsys import hls_to_rgb

import polars as pl

from ascmodel.profile.parts.breakdown import UNCOVERED, Breakdown, Part, PartKind

COMMUNICATION, COMPUTE, IDLE = "#f5a524", "#4c86e8", "#9aa3b2"
UNOWNED, NEUTRAL = "#e5484d", "#8b93a3"
_AMBER = 37
_TONES: tuple[tuple[float, float, float], ...] = (
    *((218, 0.60, 0.77), (128, 0.44, 0.44), (267, 0.63, 0.72), (179, 0.40, 0.77), (324, 0.64, 0.66)),
    *((66, 0.44, 0.59), (224, 0.41, 0.50), (24, 0.44, 0.33), (203, 0.71, 0.79), (298, 0.38, 0.36)),
    *((134, 0.70, 0.46), (192, 0.34, 0.49), (264, 0.80, 0.71), (136, 0.30, 0.42)),
)
"""Hue in degrees, lightness and saturation. Red is left to kernels with no owner, and amber to communication."""
_GOLDEN = 0.618034
_SHADES = (0.13, -0.08, 0.22, 0.04, -0.16)


def part_colours(breakdown: Breakdown) -> list[str]:
    """In the order of `parts`. Top parts and the blocks of a layer get a hue each, and deeper ones shades of it."""
    tones: dict[Part, tuple[float, float, float]] = {}
    colours, hues, ambers = [], 0, 0
    for part in breakdown.parts:
        if part.section in UNCOVERED or part.section is PartKind.EXCLUDED or (part.depth == 1 and part.children):
            colours.append(UNOWNED if part.section in UNCOVERED else NEUTRAL)
            continue
        if _only_communicates(breakdown, part):
            ambers += 1
            tones[part] = (_AMBER - 12 + 24 * (ambers * _GOLDEN % 1), 0.34 + 0.4 * (ambers * 0.29 % 1), 0.92)
        elif part not in tones:
            turn, (hue, lightness, saturation) = hues // len(_TONES), _TONES[hues % len(_TONES)]
            tones[part] = (hue + 22 * (turn * _GOLDEN % 1), lightness, saturation * 0.7**turn)
            hues += 1
        hue, lightness, saturation = tones[part]
        for number, child in enumerate(part.children):
            shade = _SHADES[number % len(_SHADES)] / (part.depth - 1)
            tones[child] = (hue + 3 * (number + 1), min(0.85, max(0.25, lightness + shade)), saturation)
        colours.append("#" + bytes(round(255 * c) for c in hls_to_rgb(hue / 360, lightness, saturation)).hex())
    return colours


def _only_communicates(breakdown: Breakdown, part: Part) -> bool:
    talks = breakdown.step.table["communication"][part.runs.kernels]
    return talks.any() and talks.all()


def kernel_colours(breakdown: Breakdown) -> tuple[list[str], pl.Series]:
    """Some colours, and each kernel's place among them: its owner's, but amber for a collective in a mixed part."""
    own = part_colours(breakdown)
    talking = [
        colour if part.section in UNCOVERED or _only_communicates(breakdown, part) else COMMUNICATION
        for part, colour in zip(breakdown.parts, own, strict=True)
    ]
    return own + talking, breakdown.owners + breakdown.step.table["communication"].cast(pl.Int64) * len(own)
