"""Guessing what was meant: names, on and off, and punctuation from another keyboard."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import NamedTuple

from ascmodel.i18n import tr

NAME = re.compile(r"[\w.\-]+")
_STATES = dict.fromkeys(("on", "1", "true", "yes", "enable", "enabled"), "on") | dict.fromkeys(
    ("off", "0", "false", "no", "disable", "disabled"), "off"
)
_LONGEST_NAME = 120
_NAMED_AT_MOST = 4
_WORTH_SUGGESTING = 0.75


def meant_state(value: str) -> str | None:
    return _STATES.get(plain(value).strip().lower())


def meant_boolean(value: str) -> str | None:
    return {"on": "true", "off": "false"}.get(meant_state(value) or "")


def plain(text: str) -> str:
    """With full-width forms made ASCII, and without invisible characters such as a BOM."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).replace("、", ",").replace("。", ";")
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def shown(text: str) -> str:
    """Users' text for a message: short, and with invisible characters spelled out."""
    text = text if len(text) <= _LONGEST_NAME else text[:_LONGEST_NAME] + "…"
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def listed(names: Sequence[str]) -> str:
    first = ", ".join(map(shown, names[:_NAMED_AT_MOST]))
    return tr("{names} and others", names=first) if len(names) > _NAMED_AT_MOST else first


class Guess(NamedTuple):
    name: str
    sure: bool
    """It differs by case or by one mistyped letter, so it is hardly another real name."""


def _trigrams(name: str) -> set[str]:
    return {name[index : index + 3] for index in range(len(name) - 2)}


@lru_cache(maxsize=2**15)
def _likeness(typed: str, real: str) -> tuple[bool, float]:
    matcher = SequenceMatcher(None, typed, real, autojunk=False)
    matched = sum(block.size for block in matcher.get_matching_blocks())
    one_typo = max(len(typed), len(real)) - matched <= 1 and len(real) > 5
    same_digits = re.findall(r"\d", typed) == re.findall(r"\d", real)
    return typed == real or (one_typo and same_digits), matcher.ratio()


class Speller:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name.lower(): name for name in names}
        self._guesses: dict[str, Guess | None] = {}

    @cached_property
    def _index(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for name in self._names:
            for trigram in _trigrams(name):
                index[trigram].append(name)
        return index

    def nearest(self, name: str) -> Guess | None:
        if name not in self._guesses:
            self._guesses[name] = self._search(plain(name[:_LONGEST_NAME]).strip().lower())
        return self._guesses[name]

    def _search(self, typed: str) -> Guess | None:
        if typed in self._names:
            return Guess(self._names[typed], sure=True)
        trigrams = _trigrams(typed)
        shared = Counter(name for trigram in trigrams for name in self._index.get(trigram, ()))
        close = sorted(shared, key=lambda name: (-shared[name] / (len(name) + len(typed)), name))[:4]
        ranked = sorted(((_likeness(typed, name), name) for name in close), reverse=True)
        if not ranked or ranked[0][0][1] < _WORTH_SUGGESTING:
            return None
        return Guess(self._names[ranked[0][1]], sure=ranked[0][0][0] and sum(sure for (sure, _), _ in ranked) == 1)
