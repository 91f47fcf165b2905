"""The words that a shell makes of a command's text, as far as they can be known without running anything."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby, takewhile
from typing import NamedTuple

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.options.scripts.shell_text import Chars, ShellChar, TextSpot, text_of

MAX_EXPANDED_CHARACTERS = 10**6

_VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)(\[[@*]\])?\})")
_PROMPT = re.compile(r"^[ \t]*+(?:\(\w+\) )?(?:\[[^\]\n]*@[^\]\n]*\][$#]|[\w.-]+@[^\s$#]+[$#]|\$)(?= )", re.MULTILINE)
_BARE_FLAGS = re.compile(r"(?>(?:\s|#.*|export AUTOFUSE_.*)*)(?=--?[A-Za-z]{2})")
_ESCAPES = {"": re.compile(r"\\\r\n|\\.|.", re.DOTALL), '"': re.compile(r'\\\r\n|\\[$`"\\\n]|.', re.DOTALL)}
_PLAIN = ("word", "number", "string_content")
_COMPOUND = (*_PLAIN, "concatenation", "command_name", "string", "brace_expression", "variable_name")


@cache
def _language() -> Language:
    return Language(tree_sitter_bash.language())


class ShellSource(NamedTuple):
    """A script, or text that `eval` reads a second time."""

    text: str
    char_at: Callable[[int], ShellChar]

    @classmethod
    def of_script(cls, script: str) -> "ShellSource":
        """What a shell would not be given, such as a pasted prompt, is blanked, so that all offsets hold."""
        text = re.sub(r"\r(?!\n)", "\n", re.sub(r"\A\ufeff|\\(?=\s*+\Z)", " ", script))
        text = _PROMPT.sub(lambda prompt: " " * len(prompt[0]), text)
        lead, start = ("atc ", flags.end()) if (flags := _BARE_FLAGS.match(text)) else ("", 0)
        if lead:
            one_line = re.sub(r"(?<!\S)#.*|\\?\r?\n", lambda gap: " " * len(gap[0]), text[start:])
            text = text[:start] + lead + one_line

        def char_at(index: int) -> ShellChar:
            offset = index if index < start else max(index - len(lead), start)
            return ShellChar(text[index], (TextSpot(offset, offset + (not start <= index < start + len(lead))),))

        return cls(text, char_at)

    @classmethod
    def of_chars(cls, chars: Chars) -> "ShellSource":
        return cls("".join("%" if char.kind == "unknown" else char.text for char in chars), chars.__getitem__)

    def parse(self) -> Node:
        """With one byte for each character, since the parser counts bytes."""
        return Parser(_language()).parse(re.sub(r"[^\x01-\x7f]", "%", self.text).encode()).root_node

    def chars(self, start: int, end: int) -> list[ShellChar]:
        return [self.char_at(index) for index in range(start, end)]

    def trail(self, start: int, end: int, quote: str) -> tuple[TextSpot, ...]:
        """Of a piece of the text that is read as one thing, within `quote`."""
        trail = self.char_at(start).trail
        last = trail if end - start == 1 else self.char_at(end - 1).trail
        ends = last if len(last) == len(trail) else trail
        return tuple(TextSpot(a.start, b.end, (quote, *a.quotes)) for a, b in zip(trail, ends, strict=True))


class ShellWord(NamedTuple):
    chars: Chars
    tail: TextSpot
    """The last of its text, after which another word can be written."""

    @property
    def text(self) -> str:
        return text_of(self.chars)


class WordReader:
    def __init__(self, run_inner: Callable[[Node, ShellSource], object]) -> None:
        """`run_inner` is told of the commands inside a word, such as `$(atc ...)`."""
        self.variables: Mapping[str, Chars | None] = {}
        self._run_inner = run_inner
        self._spent = 0

    def spend(self, characters: int) -> None:
        self._spent += characters
        if self._spent > MAX_EXPANDED_CHARACTERS:
            limit = MAX_EXPANDED_CHARACTERS
            raise InputError(tr("With its variables filled in, the script passes {limit} characters.", limit=limit))

    def words(self, nodes: Iterable[Node], source: ShellSource) -> Iterator[ShellWord]:
        chars: list[ShellChar] = []
        end = 0
        for node in nodes:
            # The parser cuts a word at a backslash.
            if chars and source.text[end : node.start_byte] not in ("", "\\\n", "\\\r\n"):
                yield from split_words(chars, source.char_at(end - 1).trail[-1])
                chars = []
            chars += self.read(node, source, splits=True)
            end = node.end_byte
        if chars:
            yield from split_words(chars, source.char_at(end - 1).trail[-1])

    def read(self, node: Node, source: ShellSource, quote: str = "", *, splits: bool = False) -> list[ShellChar]:
        start, end = _start_of(node, source), node.end_byte
        if start >= end:
            return []
        if node.type == "array":
            gap = ShellChar(" ", source.trail(start, start + 1, ""), "break")
            items = (child for child in node.named_children if child.type != "comment")
            return [char for word in self.words(items, source) for char in (*word.chars, gap)][:-1]
        if node.type == "raw_string":
            return self._in_quotes(self._literal(source, start + 1, end - 1, "'"), source, start, end)
        if node.type not in _COMPOUND:
            return self._expansion(node, source, quote, splits)
        is_string = node.type == "string"
        quote = '"' if is_string else quote
        chars, done = [], start + is_string
        for child in node.named_children:
            if child.type not in _PLAIN:
                chars += self._literal(source, done, _start_of(child, source), quote)
                chars += self.read(child, source, quote, splits=splits)
                done = child.end_byte
        chars += self._literal(source, done, end - is_string, quote)
        is_array = source.text.endswith('[@]}"', start, end)
        return self._in_quotes(chars, source, start, end) if is_string and not is_array else chars

    def _in_quotes(self, chars: list[ShellChar], source: ShellSource, start: int, end: int) -> list[ShellChar]:
        opening, closing = (ShellChar("", source.trail(index, index + 1, ""), "quote") for index in (start, end - 1))
        return [opening, *chars, closing]

    def _literal(self, source: ShellSource, start: int, end: int, quote: str) -> list[ShellChar]:
        self.spend(end - start)
        if quote == "'":
            spans = [(index, index + 1) for index in range(start, end)]
        else:
            spans = [piece.span() for piece in _ESCAPES[quote].finditer(source.text, start, end)]
        chars = []
        for first, last in spans:
            text, _, kind = source.char_at(last - 1)
            if last - first == 1 or text != "\n":
                chars.append(ShellChar(text, source.trail(first, last, quote), "text" if kind == "break" else kind))
        return chars

    def _expansion(self, node: Node, source: ShellSource, quote: str, splits: bool) -> list[ShellChar]:
        start, end = _start_of(node, source), node.end_byte
        use = source.trail(start, end, quote)
        match = _VARIABLE.fullmatch(source.text, start, end)
        value = self.variables.get(match[1] or match[2]) if match else None
        if not match or value is None:
            self._run_inner(node, source)
            return [ShellChar(text_of(source.chars(start, end)), use, "unknown")]
        if not match[3]:
            value = list(takewhile(lambda char: char.kind != "break", value))
        self.spend(sum(len(char.trail) for char in value))
        chars = [ShellChar(char.text, char.trail + use, char.kind) for char in value]
        if not splits:
            return [char._replace(kind="text") if char.kind == "break" else char for char in chars]
        return chars if quote else with_breaks(chars)


def with_breaks(chars: Chars) -> list[ShellChar]:
    """The shell cuts the value of an unquoted variable at its blanks."""
    return [char._replace(kind="break") if char.text in (" ", "\t", "\n") else char for char in chars]


def split_words(chars: Chars, tail: TextSpot) -> Iterator[ShellWord]:
    for is_break, word in groupby(chars, lambda char: char.kind == "break"):
        if not is_break:
            yield ShellWord(list(word), tail)


def _start_of(node: Node, source: ShellSource) -> int:
    """The parser counts the blanks between two expansions of a string as part of the second."""
    text = source.text[node.start_byte : node.end_byte]
    return node.end_byte - len(re.sub(r"\A(?:\s|\\\r?\n)+", "", text))
