"""JSON text: what is wrong with it and where, and the line of every key."""

import json
import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from ascmodel.errors import InputError
from ascmodel.i18n import tr

T = TypeVar("T")
KeyPath = tuple[str, ...]

MAX_DEPTH = 32
OPEN_STRING = r'"(?>(?:[^"\\]++|\\.)*)'
"""The pattern of a string, up to its closing quote."""
_TOKEN = re.compile(rf'({OPEN_STRING}")(\s*+:)?|[{{}}\n]')
_BLANK = re.compile(r"[\ufeff \t\r\n]*")


def decode_value(
    text: str, start: int = 0, make_object: Callable[[list[tuple[str, Any]]], Any] = dict
) -> tuple[Any, int]:
    """The value that follows `start`, and the offset of the next text that is not blank."""
    try:
        value, end = json.JSONDecoder(object_pairs_hook=make_object).raw_decode(text, _skip_blanks(text, start))
        if text.find("\\u", start, end) >= 0:
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise InputError(explain(error), None, error.lineno, error.colno) from None
    except RecursionError:
        raise InputError(tr("The JSON is nested too deeply."), line=1) from None
    except ValueError:
        raise InputError(tr("The JSON holds a broken character code or a number that is too long."), line=1) from None
    return value, _skip_blanks(text, end)


def decode_json(text: str, decoder: msgspec.json.Decoder[T]) -> T:
    """msgspec is the quicker reader, but only Python's own says where text goes wrong."""
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        _, end = decode_value(text)
        if end < len(text):
            raise InputError(tr("More text follows the end of the JSON."), line=line_at(text, end)) from None
        offset = re.search(r"\(byte (\d+)\)", str(error))
        line = offset and text.encode().count(b"\n", 0, int(offset[1])) + 1
        raise InputError(tr("This is not valid JSON: {cause}.", cause=error), line=line) from None


def explain(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not before and not after:
        return tr("The JSON is empty.")
    if not after or error.msg.startswith("Unterminated"):
        return tr("The JSON is cut short: a bracket or a quote is not closed.")
    if re.match(r",\s*[\]}]", after) or (before.endswith(",") and after[0] in "]}"):
        return tr("JSON allows no comma before a closing bracket.")
    if after[0] in "'“”‘’，：［］｛｝":
        return tr('JSON needs plain ASCII punctuation and straight "double quotes", not {text}', text=after[0])
    return tr("This is not valid JSON from column {column} on: {text}", column=error.colno, text=after[:20])


def _skip_blanks(text: str, start: int) -> int:
    match = _BLANK.match(text, start)
    return match.end() if match else start


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


class JsonText:
    """JSON as the graph engine's reader takes it: keys may repeat, and text may follow the value."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.value, self._end = decode_value(text)

    @property
    def trailing_line(self) -> int | None:
        """Where more text follows the value."""
        return line_at(self._text, self._end) if self._end < len(self._text) else None

    @cached_property
    def lines(self) -> dict[KeyPath, list[int]]:
        """The lines on which each key stands: more than one if it is repeated."""
        lines: dict[KeyPath, list[int]] = {}
        path: list[str] = []
        line = 1
        for token in _TOKEN.finditer(self._text, 0, self._end):
            if token[2]:
                path[-1] = json.loads(token[1]) if "\\" in token[1] else token[1][1:-1]
                lines.setdefault(tuple(path), []).append(line)
            elif token[0] == "{":
                path.append("")
                if len(path) > MAX_DEPTH:
                    raise InputError(tr("The JSON is nested too deeply."), line=line)
            elif token[0] == "}":
                path.pop()
            line += token[0].count("\n")
        return lines

    def line(self, *path: str) -> int:
        return self.lines.get(path, [1])[-1]
