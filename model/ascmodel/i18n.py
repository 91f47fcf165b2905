"""Text for people. The window installs a translator; the library and the command line speak English."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

_P = ParamSpec("_P")
_T = TypeVar("_T")

_translate: Callable[[str], str] = str
_cache_clearers: list[Callable[[], None]] = []


def install_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate
    for clear in _cache_clearers:
        clear()


def is_english() -> bool:
    return _translate is str


def language_cache(maxsize: int) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """An `lru_cache` for results that hold translated text. A change of language empties it."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        cached = lru_cache(maxsize)(function)
        _cache_clearers.append(cached.cache_clear)
        return cast(Callable[_P, _T], cached)

    return decorate


def tr(template: str, /, **values: object) -> str:
    """Translate a literal template and fill its {named} fields."""
    text = _translate(template)
    return text.format(**values) if values else text


def mark(template: str) -> str:
    """Flag a literal in a module-level table for translation; pass it through `tr` where it is shown."""
    return template
