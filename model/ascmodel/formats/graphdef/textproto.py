"""Protobuf's text format without a schema, so that unknown fields survive."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeAlias

from ascmodel.errors import InputError
from ascmodel.formats.graphdef.gaps import GAP
from ascmodel.i18n import tr
from ascmodel.progress import Progress, unwatched

Message: TypeAlias = tuple[tuple[str, "str | Message"], ...]
"""Fields in the file's order. A scalar is its literal, quotes included. Hashable, so that equal parts are read once."""
_Step: TypeAlias = tuple[str, str] | str | None
"""A scalar field, the name of a message that opens, or the end of one."""

MAX_DEPTH = 64

_STRING = r""""(?>(?:[^"\\\n]++|\\.)*)"|'(?>(?:[^'\\\n]++|\\.)*)'"""
_SCALAR = rf"(?:{_STRING})(?>(?:{GAP}(?:{_STRING}))*)|[-+.\w]++"
_LIST = rf"\[{GAP}(?>(?:(?:{_SCALAR}){GAP},?{GAP})*)\]"
_STATEMENT = re.compile(
    rf"{GAP}(?:(\w++){GAP}(?::{GAP}(?:({_SCALAR})|({_LIST}))|:?{GAP}[{{<])|([}}>])|\Z){GAP}[,;]?", re.ASCII
)
_LIST_ITEM = re.compile(rf"#[^\n]*|({_SCALAR})")
_STRING_PART = re.compile(rf"#[^\n]*|({_STRING})")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|[0-7]{1,2}|x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|.)")
_RARE_ESCAPE = re.compile(rb"\\[^nrt\"'\\0-3]")
"""The usual ones mean the same to Python's codec, which is much faster."""
_CONTROLS = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))
_ESCAPED = {
    **{code: f"\\{code:03o}" for code in (*range(32), *range(127, 256))},
    **{ord(raw): f"\\{letter}" for raw, letter in zip("\n\r\t\"'\\", "nrt\"'\\", strict=True)},
}
_CHUNK = 2**19


class Parser(dict[str, tuple[_Step, ...]]):
    """Remembers each line that it has seen: a dump is a few hundred lines, repeated."""

    def __missing__(self, line: str) -> tuple[_Step, ...]:
        steps = self[line] = tuple(step for step, _ in _scan(line))
        return steps

    def parse(self, text: str, progress: Progress = unwatched) -> Message:
        lines = chain.from_iterable(_line_chunks(text, progress))
        try:
            return _build(chain.from_iterable(map(self.__getitem__, lines)))
        except _Stuck:  # a mistake, or a field that is spread over lines
            return _parse_unbroken(text)


class _Stuck(Exception):
    def __init__(self, message: str, offset: int | None = None) -> None:
        self.message, self.offset = message, offset


def parse(text: str, progress: Progress = unwatched) -> Message:
    return Parser().parse(text, progress)


def cut_short(line: int | None = None) -> InputError:
    return InputError(tr("The file is cut short. Copy it again, to its end."), line=line)


def _line_chunks(text: str, progress: Progress) -> Iterator[list[str]]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _CHUNK) + 1 or len(text)
        yield text[start:end].split("\n")
        start = end
        progress(start / len(text))


def _scan(text: str) -> Iterator[tuple[_Step, int]]:
    at = 0
    while at < len(text):
        match = _STATEMENT.match(text, at)
        if not match:
            raise _Stuck("", len(text) - len(text[at:].lstrip()))
        name, scalar, items, close = match.groups()
        at = match.end()
        if scalar:
            yield (name, scalar), match.start(1)
        elif items:
            yield from (((name, item), match.start(1)) for item in _LIST_ITEM.findall(items) if item)
        elif name or close:
            yield name, match.start(1 if name else 4)


def _parse_unbroken(text: str) -> Message:
    offset = 0

    def steps() -> Iterator[_Step]:
        nonlocal offset
        for step, start in _scan(text):
            offset = start
            yield step

    try:
        return _build(steps())
    except _Stuck as stuck:
        offset = offset if stuck.offset is None else stuck.offset
        line, rest = text.count("\n", 0, offset) + 1, text[offset:].rstrip()
        if not stuck.message and "\n" not in rest and not rest.endswith("}"):
            raise cut_short(line) from None
        found = repr(rest[:40].partition("\n")[0])
        message = stuck.message or tr("Expected a field of protobuf text, but found {text}.", text=found)
        raise InputError(message, line=line) from None


def _build(steps: Iterable[_Step]) -> Message:
    fields: list[tuple[str, str | Message]] = []
    parents = []
    for step in steps:
        if isinstance(step, tuple):
            fields.append(step)
        elif step:
            parents.append((step, fields))
            fields = []
            if len(parents) > MAX_DEPTH:
                raise _Stuck(tr("Blocks are nested more than {most} deep.", most=MAX_DEPTH))
        elif parents:
            message = tuple(fields)
            name, fields = parents.pop()
            fields.append((name, message))
        else:
            raise _Stuck(tr("This bracket closes no block. The start of the text may be missing."))
    if parents:
        raise _Stuck(cut_short().message)
    return tuple(fields)


def blocks(message: Message, name: str) -> list[Message]:
    return [value for key, value in message if key == name and isinstance(value, tuple)]


def block(message: Message, *path: str) -> Message:
    """The first message at a path; an empty one if there is none."""
    for name in path:
        message = next(iter(blocks(message, name)), ())
    return message


def strings(message: Message, name: str) -> list[str]:
    return [unquote(value) for key, value in message if key == name and isinstance(value, str)]


def string(message: Message, name: str) -> str:
    return next(iter(strings(message, name)), "")


def unquote_bytes(literal: str) -> bytes:
    """The content of a string literal. Any other literal stands for itself."""
    if literal[0] not in "\"'":
        return literal.encode()
    parts = (part[1:-1].encode(errors="replace") for part in _STRING_PART.findall(literal))
    return b"".join(
        _ESCAPE.sub(_unescape, part) if _RARE_ESCAPE.search(part) else part.decode("unicode_escape").encode("latin-1")
        for part in parts
    )


def unquote(literal: str) -> str:
    if literal[0] == literal[-1] == '"' and "\\" not in literal and literal.count('"') == 2:
        return literal[1:-1]
    try:
        return unquote_bytes(literal).decode()
    except UnicodeDecodeError as error:
        raise InputError(tr("The string {text} is not UTF-8 text.", text=literal[:60])) from error


def _unescape(match: re.Match[bytes]) -> bytes:
    code = match[1]
    if code[0] in b"01234567":
        return bytes([int(code, 8)])
    if len(code) == 1:
        return bytes([_CONTROLS.get(code[0], code[0])])
    number = int(code[1:], 16)
    return bytes([number]) if code.startswith(b"x") else chr(number).encode(errors="replace")


def quote(value: str | bytes) -> str:
    data = value.encode(errors="replace") if isinstance(value, str) else value
    return f'"{data.decode("latin-1").translate(_ESCAPED)}"'


def print_message(message: Message) -> str:
    """As protobuf's own printer lays it out."""
    printed: dict[tuple[Message, str], str] = {}

    def body(fields: Message, indent: str) -> str:
        text = printed.get((fields, indent))
        if text is None:
            text = printed[fields, indent] = "".join(
                f"{indent}{name}: {value}\n"
                if isinstance(value, str)
                else f"{indent}{name} {{\n{body(value, indent + '  ')}{indent}}}\n"
                for name, value in fields
            )
        return text

    return body(message, "")


def print_value(value: str | Message) -> str:
    """On one line. `read_value` is the inverse."""
    if isinstance(value, str):
        return value
    return " ".join(["{", *(f"{name}: {print_value(part)}" for name, part in value), "}"])


def read_value(text: str) -> str | Message:
    fields = parse(f"value: {text}")
    if len(fields) != 1:
        raise InputError(tr("{text} is not one value in protobuf text.", text=repr(text[:60])))
    return fields[0][1]
