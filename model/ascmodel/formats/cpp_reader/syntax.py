"""C++ text as a syntax tree, by tree-sitter."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

import tree_sitter
import tree_sitter_cpp

from ascmodel.errors import InputError
from ascmodel.i18n import tr

MAX_SOURCE_MIB = 16

_ESCAPES = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))
# The toolchain's macro for a loop, which the grammar would take for a function.
_LOOP = re.compile(r"^([ \t]*+)LOOP\(", re.MULTILINE)
LOOP_VARIABLE = "__loop"

FixedLine = Callable[[], int] | None
"""Gives the line that stands for all of a text that is not the opened file's own."""


class Syntax:
    """A node of the tree. It keeps what it has looked up, since loops and helpers come back to it."""

    __slots__ = ("_fields", "_fixed_line", "_has_run", "_kids", "_node", "_text", "kind", "memo")

    def __init__(self, node: tree_sitter.Node, fixed_line: FixedLine = None) -> None:
        self._node, self._fixed_line, self.kind = node, fixed_line, node.type
        self._kids: list[Syntax] | None = None
        self._fields: dict[str, Syntax | None] = {}
        self._text: str | None = None
        self._has_run = False
        self.memo: Any = None
        """What the evaluator has worked out from this node alone."""

    @property
    def line(self) -> int:
        return self._fixed_line() if self._fixed_line else self._node.start_point[0] + 1

    @property
    def position(self) -> tuple[FixedLine, int]:
        """It tells one place in the code from another."""
        return self._fixed_line, self._node.start_byte

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = (self._node.text or b"").decode(errors="replace")
        return self._text

    @property
    def brief(self) -> str:
        """For messages and titles."""
        text = " ".join(self.text[:400].split())
        return text if len(text) <= 72 else text[:70] + "…"

    @property
    def kids(self) -> list["Syntax"]:
        if self._kids is None:
            self._kids = [Syntax(kid, self._fixed_line) for kid in self._node.named_children if kid.type != "comment"]
        return self._kids

    def get(self, field: str) -> "Syntax | None":
        if field not in self._fields:
            found = self._node.child_by_field_name(field)
            self._fields[field] = None if found is None else Syntax(found, self._fixed_line)
        return self._fields[field]

    def __getitem__(self, field: str) -> "Syntax":
        if (found := self.get(field)) is None:
            raise self.unsupported()
        return found

    def all(self, field: str) -> list["Syntax"]:
        return [Syntax(kid, self._fixed_line) for kid in self._node.children_by_field_name(field)]

    def of_kind(self, *kinds: str) -> Iterator["Syntax"]:
        return (kid for kid in self.kids if kid.kind in kinds)

    def release(self) -> None:
        """After a statement has run. Most run once, and their nodes would take a hundred times the file's memory."""
        if not self._has_run:
            self._has_run, self._kids, self._fields, self.memo = True, None, {}, None

    def unsupported(self) -> InputError:
        return InputError(tr("This C++ cannot be evaluated: {text}", text=self.brief), line=self.line)

    def error(self) -> InputError | None:
        """The first syntax error inside it."""
        pending = [self._node]
        while pending:
            node = pending.pop()
            # The grammar wants a type before the braces of a default argument.
            if node.is_missing and node.type != "type_identifier":
                message = tr("This is not valid C++: {text} is missing.", text=node.type)
                return InputError(message, line=Syntax(node, self._fixed_line).line)
            if node.is_error:
                # The parser wraps all that it could not finish. The trouble starts after the last whole statement.
                whole = [at for at, kid in enumerate(node.children) if _is_statement(kid)]
                first = Syntax(
                    node.children[min(whole[-1] + 1, node.child_count - 1)] if whole else node, self._fixed_line
                )
                message = tr("This is not valid C++, or it is cut short, near: {text}", text=first.brief)
                return InputError(message, line=first.line)
            if node.has_error:
                pending += [kid for kid in reversed(node.children) if kid.has_error]
        return None


def _is_statement(node: tree_sitter.Node) -> bool:
    return node.type.endswith(("statement", "declaration", "definition")) and not node.has_error


@cache
def _language() -> tree_sitter.Language:
    return tree_sitter.Language(tree_sitter_cpp.language())


def _parsed(text: str, fixed_line: FixedLine = None) -> Syntax:
    return Syntax(tree_sitter.Parser(_language()).parse(text.encode(errors="replace")).root_node, fixed_line)


def parse_file(text: str, fixed_line: FixedLine = None) -> Syntax:
    if len(text) > MAX_SOURCE_MIB * 2**20:
        raise InputError(tr("The C++ file is larger than the limit of {size} MiB.", size=MAX_SOURCE_MIB))
    text = _LOOP.sub(rf"\1for (auto {LOOP_VARIABLE} : ", text)
    # A chain is often copied without its semicolon.
    return _parsed(text + ";" if text.rstrip().endswith(")") else text, fixed_line)


@lru_cache(4096)
def _always(line: int) -> FixedLine:
    return lambda: line


def parse_statements(text: str, line: int) -> list[Syntax]:
    """Text that stands for what is on `line`, such as a macro's."""
    root = _parsed(f"void f() {{ {text}\n; }}", _always(line))
    if error := root.error():
        raise error
    return root.kids[0]["body"].kids


def parse_expressions(text: str, line: int) -> list[Syntax]:
    """The items of a list with commas."""
    (statement, *_) = parse_statements(f"return {{{text}\n}}", line)
    return statement.kids[0].kids


def words(syntax: Syntax) -> set[str]:
    return set(re.findall(r"\w+", syntax.text))


def number(text: str) -> int | float:
    digits = text.replace("'", "").lower()
    if whole := re.fullmatch(r"(-?)(0x[0-9a-f]{1,32}|0b[01]{1,128}|0[0-7]{0,44}|[1-9]\d{0,40})[ulz]*", digits):
        is_octal = whole[2].startswith("0") and whole[2].isdecimal()
        return int(whole[1] + whole[2], 8 if is_octal else 0)
    return float(digits.rstrip("fl"))


def string(literal: str) -> str:
    """Of a string or a character, with its quotes."""

    def unescaped(escape: re.Match[bytes]) -> bytes:
        octal, hexadecimal, code, other = escape.groups()
        if code:
            return chr(int(code[1:], 16)).encode()
        if other:
            return b"" if other == b"\n" else bytes([_ESCAPES.get(other[0], other[0])])
        return bytes([(int(octal, 8) if octal else int(hexadecimal, 16)) % 256])

    inside = literal[literal.index(literal[-1]) + 1 : -1]
    if "\\" not in inside:
        return inside
    pattern = rb"(?s)\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,8})|(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})|(.))"
    return re.sub(pattern, unescaped, inside.encode()).decode()
