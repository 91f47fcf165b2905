"""Where each piece of text goes on a card, and how large a card must be. The origin is its top left corner."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ascmodel.i18n import language_cache, tr
from ascmodel.layout.shapes import HEIGHT
from ascstudio.canvas.drawing.card_text import CardText, InnerGraph, ViewTable, Word
from ascstudio.canvas.geometry.fonts import fitted, width

HEADER, PAD = 23.0, 9.0
BODY_WIDTH = 64.0
"""Of the picture of an inner graph."""
_LINE_PITCH, _FIRST_LINE = 14.0, 36.0
_GAP, _WIDEST_WORD, _NAME_ROOM = 9.0, 900.0, 80.0

Detail = Literal["full", "far", "line"]
"""`far` is a full card at low zoom: the op and the shape, in large type."""
_TITLES: dict[Detail, tuple[int, int, float]] = {"full": (12, 11, 16.5), "far": (21, 16, 29.0), "line": (13, 11, 16.5)}
"""The size of the op, the size of the rest, and the base line."""


class CardShape(NamedTuple):
    width: float
    height: float
    detail: Detail
    sideways: bool = False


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
    """Depends on the card's `body` alone."""
    name_end: float
    name_size: int

    @property
    def parts(self) -> tuple[PlacedText, ...]:
        return self.title + self.body

    def name(self, name: str) -> PlacedText | None:
        room, size = self.name_end - self.title[-1].end - 8, self.name_size
        if not name or room < min(2 * size, width(name[:3], size)):
            return None
        text = fitted(name, room, size, keep_end="/" in name)
        return PlacedText(self.name_end - width(text, size), self.title[0].y, text, size)


@language_cache(maxsize=4096)
def typeset(card: CardText, shape: CardShape) -> Typesetting:
    (size, small, line), end = _TITLES[shape.detail], shape.width - PAD
    body: tuple[PlacedText, ...] = ()
    if shape.detail == "line" and card.table:
        text = _cut(card.table.shape, 11)
        body = (PlacedText(end - width(text, 11), line, text, 11, slot=(0, 0)),)
        end = body[0].x - _GAP
    elif shape.detail == "far" and card.table:
        body = (PlacedText(PAD, 56, fitted(card.table.shape, end - PAD, 18), 18, slot=(0, 0)),)
    elif shape.detail != "line":
        body = _set_body(card.body)
    end -= 13 * (card.is_pinned and shape.detail != "far")
    title = [PlacedText(PAD, line, fitted(card.op, end - PAD, size, True), size, "group", True)]
    for index, word in enumerate(card.intent):
        x, is_axis = title[-1].end + 5, word.axis is not None
        text = fitted(word.text, end - x, small, is_axis)
        if text:
            title.append(PlacedText(x, line, text, small, _ink(word), is_axis, slot=(-1, index)))
        if text != word.text:
            break
    return Typesetting(tuple(title), body, end, small)


@language_cache(maxsize=4096)
def needed_size(card: CardText, detail: Detail, name: str) -> tuple[float, float]:
    """With nothing cut but a long name."""
    size, small, _ = _TITLES[detail]
    words = sum(width(_cut(word.text, small), small, word.axis is not None) + 5 for word in card.intent[:12])
    title = (
        2 * PAD
        + width(_cut(card.op, size), size, True)
        + words
        + min(width(name[:40], small) + 9, _NAME_ROOM)
        + 13 * card.is_pinned
    )
    if detail == "line":
        return title + (width(_cut(card.table.shape, 11), 11) + _GAP if card.table else 0), 0.0
    body = _set_body(card.body)
    right = max((part.end for part in body), default=0) + PAD + (BODY_WIDTH + _GAP) * bool(card.inner)
    return max(title, right), max(HEIGHT + 24 * bool(card.inner), *(part.y + 8 for part in body), 0)


@language_cache(maxsize=4096)
def _set_body(body: ViewTable | InnerGraph | None) -> tuple[PlacedText, ...]:
    if isinstance(body, InnerGraph):
        return _set_rows([(Word(name), Word(shape)) for name, shape in body.ports])
    if body is None:
        return ()
    dtype = PlacedText(PAD, _FIRST_LINE, _cut(body.dtype.text, 11), 11, "text", True, body.dtype.is_pinned, (0, -1))
    if not body.columns:
        return dtype, PlacedText(PAD, 53, tr("no axes"), 11, "muted")
    labels = (tr("read as"), tr("strides")) if body.is_borrowed else (tr("repeats"), tr("strides"))
    parts = [dtype, *(PlacedText(PAD, _line(row), text, 9, "muted") for row, text in enumerate(labels, 1))]
    for index, column in enumerate(body.columns):
        left = max(part.end for part in parts) + _GAP
        parts += _set_column(column, index, max(left, 52.0 + 40 * index) if index < 4 else left)
    return tuple(parts)


def _set_rows(rows: Sequence[tuple[Word, Word]]) -> tuple[PlacedText, ...]:
    names = [PlacedText(PAD, _line(row), name.text, 9, "muted") for row, (name, _) in enumerate(rows)]
    left = max((part.end for part in names), default=PAD) + 6
    shapes = (PlacedText(left, _line(row), _cut(it.text, 11), 11, slot=(row, 0)) for row, (_, it) in enumerate(rows))
    return *names, *shapes


def _set_column(column: Sequence[Word], index: int, x: float) -> Iterator[PlacedText]:
    for row, word in enumerate(column):
        text, is_axis = _cut(word.text, 11), word.axis is not None
        part = PlacedText(x, _line(row), text, 11, _ink(word), is_axis, word.is_pinned, (row, index))
        yield part
        if word.number:
            yield PlacedText(part.end + 1, part.y, f"={word.number}", 10, "muted", slot=(row + 3, index))


def _line(row: int) -> float:
    return _FIRST_LINE + row * _LINE_PITCH


def _ink(word: Word) -> str | int:
    return "text" if word.axis is None else word.axis


def _cut(text: str, size: int) -> str:
    return fitted(text, _WIDEST_WORD, size)
