"""The switch string `A:on;B:off`: how the engine cuts it, and what a wrong entry was meant to say."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ascmodel.options.engine.registry import MARKER
from ascmodel.options.spelling import NAME, meant_state, plain

STATES = ("on", "off")
QUOTES = "\"'“”‘’"
SkipReason = Literal["no_colon", "bad_name_or_value", "forbidden_name", "already_set"]

_MEANT = re.compile(r"[\s,;]*+((?>(?:[\w.\-]++\s*+,\s*+)*)[\w.\-]++)\s*+[:=]\s*+(\w++)[\s,;.]*+")


class SwitchEntry(NamedTuple):
    text: str
    start: int
    name: str
    value: str
    refusal: SkipReason | None
    """Why the engine ignores it."""

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.start + len(self.text)

    @property
    def is_clean(self) -> bool:
        """Well formed, and not merely stored under a name that no pass can have."""
        return self.value in STATES and NAME.fullmatch(self.name) is not None and plain(self.name) == self.name


def items(text: str) -> Iterator[tuple[int, str]]:
    """The pieces between semicolons, with their offsets. A final semicolon adds none."""
    start = 0
    for item in text.removesuffix(";").split(";") if text else ():
        yield start, item
        start += len(item) + 1


@lru_cache(maxsize=4)
def tokens(text: str, forbidden: frozenset[str] = frozenset()) -> tuple[SwitchEntry, ...]:
    return tuple(_token(start, item, forbidden) for start, item in items(text))


def _token(start: int, item: str, forbidden: frozenset[str]) -> SwitchEntry:
    name, colon, value = item.partition(":")
    refusal: SkipReason | None = None
    if not colon:
        refusal = "no_colon"
    elif not name or value not in STATES:
        refusal = "bad_name_or_value"
    elif name in forbidden:
        refusal = "forbidden_name"
    return SwitchEntry(item, start, name, value, refusal)


def meant_entries(text: str) -> list[tuple[str, str]]:
    """The names and states that one wrong entry spells, or nothing if that is not clear."""
    text = re.sub(f"[{QUOTES}]", "", plain(text)).replace(MARKER, f";{MARKER}")
    entries: list[tuple[str, str]] = []
    position = 0
    while position < len(text):
        match = _MEANT.match(text, position)
        if not match or not (state := meant_state(match[2])):
            return []
        entries += [(name, state) for name in NAME.findall(match[1])]
        position = match.end()
    return entries


def joined(entries: Iterable[tuple[str, str]]) -> str:
    return ";".join(f"{name}:{state}" for name, state in entries)


def replace_item(text: str, old: str, new: str) -> str:
    """With the first piece that equals `old` replaced, or removed if `new` is empty."""
    pieces = text.split(";")
    if old in pieces:
        index = pieces.index(old)
        pieces[index : index + 1] = [new] if new else []
    return ";".join(pieces)


def append_item(text: str, new: str) -> str:
    """With one more piece. A final semicolon stays final."""
    if not text:
        return new
    return f"{text}{new};" if text.endswith(";") else f"{text};{new}"
