"""What each pass does, in one line. Only passes whose source was read have one."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from ascmodel.i18n import is_english


class _Description(Struct, array_like=True):
    english: str = ""
    chinese: str = ""


class _StoredDescriptions(Struct):
    passes: dict[str, _Description]
    from_unofficial_copy: frozenset[str]


@cache
def _stored() -> _StoredDescriptions:
    data = files("ascresources").joinpath("passes.json").read_bytes()
    return msgspec.json.decode(data, type=_StoredDescriptions)


def description(name: str) -> str:
    """In the window's language. Both are kept outside the catalogue, so that a search finds either."""
    found = _stored().passes.get(name, _Description())
    return found.english if is_english() else found.chinese


def searchable_text(name: str) -> str:
    found = _stored().passes.get(name)
    return f"{found.english} {found.chinese}" if found else ""


def is_from_unofficial_copy(name: str) -> bool:
    return name in _stored().from_unofficial_copy
