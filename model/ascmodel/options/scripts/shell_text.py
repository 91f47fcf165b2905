"""Shell text that remembers where each character was written, so that it can be changed there."""

import re
import shlex
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from ascmodel.options.scripts.calls import TextPatch


class TextSpot(NamedTuple):
    start: int
    end: int
    quotes: tuple[str, ...] = ()
    """The quotes around it, innermost first, for each time that the shell reads it. "" is unquoted."""

    def spell(self, text: str) -> str:
        """What must be written here for the shell to make `text` of it."""
        for quote in self.quotes:
            text = _quoted(text, quote)
        return text


class ShellChar(NamedTuple):
    text: str
    trail: tuple[TextSpot, ...]
    """Where it was written, and then each use of a variable that brought it here."""
    kind: Literal["text", "quote", "break", "unknown"] = "text"
    """A quotation mark has no text. A break parts two words. An unknown one holds a whole expansion, as written."""


Chars = Sequence[ShellChar]


def text_of(chars: Iterable[ShellChar]) -> str:
    return "".join([char.text for char in chars])


def is_known(chars: Chars) -> bool:
    return all(char.kind != "unknown" for char in chars)


def without_quotes(chars: Chars) -> list[ShellChar]:
    return [char for char in chars if char.kind != "quote"]


def overwrite(anchor: ShellChar, old: Chars, text: str) -> list[TextPatch]:
    """Write `text` in place of `old`, which follows `anchor`. The quotation marks stay.

    A variable that holds only the value may have other uses, so it is left alone, and its use is replaced.
    """
    before, *spots = _nearest_spots([anchor, *without_quotes(old)])
    if not spots:
        return [TextPatch(before.end, before.end, before.spell(text))]
    first, *others = dict.fromkeys(spots)
    return [TextPatch(first.start, first.end, first.spell(text)), *(TextPatch(spot.start, spot.end) for spot in others)]


def append(chars: Chars, text: str) -> TextPatch:
    last = _nearest_spots(without_quotes(chars))[-1]
    return TextPatch(last.end, last.end, last.spell(text))


def remove(script: str, chars: Chars) -> list[TextPatch]:
    """With the blanks before them, and a line break if a backslash continues it."""
    spots = _nearest_spots(chars)
    start = len(script[: spots[0].start].rstrip(" \t"))
    if line_break := re.search(r"[ \t]*\\\r?\n\Z", script[max(start - 80, 0) : start]):
        start -= len(line_break[0])
    return [TextPatch(start, spots[0].start), *(TextPatch(spot.start, spot.end) for spot in spots)]


def _nearest_spots(chars: Chars) -> list[TextSpot]:
    """Where the characters first stand together: in a variable, if all came from it, or else in the command."""
    levels = zip(*(reversed(char.trail) for char in chars), strict=False)
    shared = sum(1 for _ in takewhile(lambda spots: len({spot[:2] for spot in spots}) == 1, levels))
    return [char.trail[-min(shared + 1, len(char.trail))] for char in chars]


def _quoted(text: str, quote: str) -> str:
    if quote == "'":
        return text.replace("'", "'\\''")
    if quote == '"':
        # A backslash does not stop an interactive shell from expanding "!".
        return re.sub(r'([$`"\\])', r"\\\1", text).replace("!", "\"'!'\"")
    if "'" in text:
        return '"' + _quoted(text, '"') + '"'
    return shlex.quote(text)
