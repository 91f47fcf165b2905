"""Where each piece of text goes on a card. The origin is the card's top left corner."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ascmodel.i18n import language_cache, tr
from ascmodel.layout.shapes import WIDTH
from ascstudio.canvas.drawing.card_text import CardText, ViewTable, Word
from ascstudio.canvas.geometry.fonts import fitted, width

HEADER, PAD = 23.0, 9.0
TITLE_LINE, COMPACT_TITLE_LINE = 16.5, 29.0
NAME_SIZE, COMPACT_NAME_SIZE = 11, 16
_LINES = (36.0, 50.0, 64.0)
_GAP = 7.0


class PlacedText(NamedTuple):
    x: float
    y: float
    text: str
    size: int
    ink: str | int = "text"
    """A colour of the theme, `group`, or an axis."""
    bold: bool = False
    is_pinned: bool = False
    slot: tuple[int, int] | None = None
    """Which value it shows, so that a change of that value can light up."""

    @property
    def end(self) -> float:
        return self.x + width(self.text, self.size, self.bold)


class Typesetting(NamedTuple):
    title: tuple[PlacedText, ...]
    body: tuple[PlacedText, ...]
    """Depends on the card's table and remark alone."""
    name_room: float
    name_end: float

    @property
    def runs(self) -> tuple[PlacedText, ...]:
        return self.title + self.body


@language_cache(maxsize=4096)
def typeset(card: CardText, compact: bool) -> Typesetting:
    """A compact card is for low zoom: the op and the shape, in large type."""
    size, small, line = (21, 17, COMPACT_TITLE_LINE) if compact else (12, 11, TITLE_LINE)
    name_end = WIDTH - PAD - 13 * (card.is_pinned and not compact)
    runs = [
        PlacedText(PAD, line, fitted(card.op, name_end - PAD - 40 * (not compact), size, True), size, "group", True)
    ]
    for index, cell in enumerate(card.intent):
        x = runs[-1].end + 5
        text = fitted(cell.text, name_end - x - 44 * (not compact), small, cell.axis is not None)
        if text:
            ink = "text" if cell.axis is None else cell.axis
            runs.append(PlacedText(x, line, text, small, ink, cell.axis is not None, slot=(-1, index)))
        if text != cell.text:
            break
    body: tuple[PlacedText, ...]
    if card.table is None:
        body = (PlacedText(PAD, 56 if compact else 51, fitted(card.remark, WIDTH - 2 * PAD, small), small, "muted"),)
    elif compact:
        shape = f"{card.table.dtype.text} [{', '.join(column[1].text for column in card.table.columns)}]"
        body = (PlacedText(PAD, 56, fitted(shape, WIDTH - 2 * PAD, 18), 18, slot=(0, 0)),)
    else:
        body = _set_table(card.table)
    return Typesetting(tuple(runs), body, name_end - runs[-1].end - 8, name_end)


@language_cache(maxsize=4096)
def _set_table(table: ViewTable) -> tuple[PlacedText, ...]:
    """The roomiest form that fits: type shrinks first, then sample numbers go, and only then is text cut."""
    dtype = PlacedText(
        PAD, _LINES[0], fitted(table.dtype.text, 90, 11, True), 11, "text", True, table.dtype.is_pinned, (0, -1)
    )
    if not table.columns:
        return dtype, PlacedText(PAD, _LINES[1] + 3, tr("no axes"), 11, "muted")
    labels = [
        PlacedText(PAD, y, text, 9, "muted") for y, text in zip(_LINES[1:], (tr("repeats"), tr("strides")), strict=True)
    ]
    left = max(run.end for run in (dtype, *labels)) + _GAP
    room = WIDTH - PAD + 3 - left
    forms = [(size, rows) for rows in ((1, 2), (1,)) for size in (11, 10, 9)] + [(8, (1,)), (9, ()), (8, ())]
    for size, numbered in forms:
        rows = [
            [cell._replace(number="") if r not in numbered else cell for r, cell in enumerate(c)] for c in table.columns
        ]
        widths = [max(_width(cell, size) for cell in column) for column in rows]
        gap = (room - sum(widths)) / len(widths)
        if gap >= size / 2:
            break
    else:
        gap = 4.0
        widths = _capped(widths, room - gap * len(widths))
    runs = [dtype, *labels]
    for index, (column, span) in enumerate(zip(rows, widths, strict=True)):
        runs += _set_column(column, index, left, span, size)
        left += span + min(gap, 36.0)
    return tuple(run for run in runs if run.text and run.x < WIDTH - PAD)


def _set_column(column: Sequence[Word], index: int, x: float, span: float, size: int) -> Iterator[PlacedText]:
    for row, cell in enumerate(column):
        bold, ink = cell.axis is not None, "text" if cell.axis is None else cell.axis
        run = PlacedText(
            x, _LINES[row], fitted(cell.text, span, size, bold), size, ink, bold, cell.is_pinned, (row, index)
        )
        yield run
        if cell.number:
            yield PlacedText(run.end + 1, run.y, f"={cell.number}", size - 1, "muted", slot=(row + 3, index))


def _width(cell: Word, size: int) -> float:
    number = width(f"={cell.number}", size - 1) + 1 if cell.number else 0
    return width(cell.text[:200], size, cell.axis is not None) + number


def _capped(widths: list[float], room: float) -> list[float]:
    """Cut the widest until all fit."""
    for index, span in enumerate(sorted(widths)):
        if span > (cap := room / (len(widths) - index)):
            return [min(each, max(cap, 12.0)) for each in widths]
        room -= span
    return widths
