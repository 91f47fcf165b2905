"""Places in JSON text: the line of a fault, and of every key."""

import json
import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from ascmodel.errors import InputError
from ascmodel.i18n import tr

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
        raise InputError(
            tr("This is not valid JSON: {cause}.", cause=error.msg), None, error.lineno, error.colno
        ) from None
    except RecursionError:
        raise InputError(tr("The JSON is nested too deeply."), line=1) from None
    except ValueError:
        raise InputError(tr("The JSON holds a broken character code or an endless number."), line=1) from None
    return value, _skip_blanks(text, end)


def _skip_blanks(text: str, start: int) -> int:
    match = _BLANK.match(text, start)
    return match.end() if match else start


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def failing_line(data: bytes, error: Exception) -> int:
    """Where msgspec gave up. It names no place in text that is cut short."""
    offset = re.search(r"\(byte (\d+)\)", str(error))
    return data.count(b"\n", 0, int(offset[1]) if offset else len(data)) + 1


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
