"""The words that a shell makes of a command's text, as far as they can be known without running anything."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby, islice, takewhile
from typing import NamedTuple

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.options.scripts.shell_text import Chars, ShellChar, TextSpot, is_known, text_of, without_quotes

MAX_EXPANDED_CHARACTERS = 10**6
ARGUMENTS = "@"
"""The name under which the arguments of a function are kept, as an array."""

_VARIABLE = re.compile(r"\$(?:([A-Za-z_]\w*|[1-9@*])|\{([A-Za-z_]\w*|[1-9]\d?|[@*])(?:\[([@*])\])?\})")
_WHOLE_ARRAY = re.compile(r'"\$(?:@|\{@\}|\{\w+\[@\]\})"')
_BLANKS = re.compile(r"\$'((?:\\[nt]| )+)'")
_BRACES = re.compile(r"\{.*(?:,|\.\.).*\}")
_PROMPT = re.compile(r"^[ \t]*+(?:\(\w+\) )?(?:\[[^\]\n]*@[^\]\n]*\][$#]|[\w.-]+@[^\s$#]+[$#]|\$)(?= )", re.MULTILINE)
_BARE_FLAGS = re.compile(r"(?>(?:\s|#.*|export AUTOFUSE_.*)*)(?=--?[A-Za-z]{2})")
_SIMPLE = r"\$(?:[A-Za-z_]\w*|[\d@*#?$!-])"
_PIECES = {
    "": re.compile(rf"({_SIMPLE})|\\\r\n|\\.|.", re.DOTALL | re.ASCII),
    '"': re.compile(rf'({_SIMPLE})|\\\r\n|\\[$`"\\\n]|.', re.DOTALL | re.ASCII),
    "'": re.compile(r"().", re.DOTALL),
}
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
        text = re.sub(r"\r(?!\n)", "\n", re.sub(r"\A\ufeff|(?<!\\)\\(?=\s*+\Z)", " ", script))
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
        """With one byte for each character, since the parser counts bytes.

        It is not shown `$name`, as it cuts words such as `$a/$b-$c` in two.
        """
        text = re.sub(r"[^\x01-\x7f]", "%", self.text)
        text = re.sub(rf"({_SIMPLE})|\\.", lambda piece: "_" * len(piece[0]) if piece[1] else piece[0], text)
        return Parser(_language()).parse(text.encode()).root_node

    def text_at(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def word_at(self, node: Node) -> "ShellWord":
        """As it is written."""
        chars = self.chars(node.start_byte, node.end_byte)
        return ShellWord(chars, chars[-1].trail[-1])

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
    def __init__(
        self, value_of: Callable[[str], Chars | None], run_inner: Callable[[Node, ShellSource], object]
    ) -> None:
        """`run_inner` is told of each expansion that is not known, such as `$(atc ...)` or `$((i++))`."""
        self._value_of = value_of
        self._run_inner = run_inner
        self._spent = 0

    def spend(self, characters: int) -> None:
        self._spent += characters
        if self._spent > MAX_EXPANDED_CHARACTERS:
            limit = MAX_EXPANDED_CHARACTERS
            raise InputError(tr("With its variables filled in, the script passes {limit} characters.", limit=limit))

    def words(self, nodes: Iterable[Node], source: ShellSource) -> Iterator[ShellWord]:
        return map(_with_file_names, self._words(nodes, source))

    def _words(self, nodes: Iterable[Node], source: ShellSource) -> Iterator[ShellWord]:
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
            return as_array(self.words((child for child in node.named_children if child.type != "comment"), source))
        if blanks := _BLANKS.fullmatch(source.text, start, end):
            texts = blanks[1].replace("\\n", "\n").replace("\\t", "\t")
            return [ShellChar(text, source.trail(start, end, quote)) for text in texts]
        if node.type == "raw_string":
            return self._in_quotes(self._literal(source, start + 1, end - 1, "'"), source, start, end)
        if node.type not in _COMPOUND:
            chars = self._expansion(source, start, end, quote, splits)
            if not is_known(chars):
                self._run_inner(node, source)
            return chars
        is_string = node.type == "string"
        quote = '"' if is_string else quote
        chars, done = [], start + is_string
        for child in node.named_children:
            if child.type not in _PLAIN:
                chars += self._literal(source, done, _start_of(child, source), quote, splits)
                chars += self.read(child, source, quote, splits=splits)
                done = child.end_byte
        chars += self._literal(source, done, end - is_string, quote, splits)
        if splits and not quote and _has_braces(node, source):
            chars = [char._replace(kind="unknown") if char.text == "{" else char for char in chars]
        is_array = _WHOLE_ARRAY.fullmatch(source.text, start, end)
        return self._in_quotes(chars, source, start, end) if is_string and not is_array else chars

    def _in_quotes(self, chars: list[ShellChar], source: ShellSource, start: int, end: int) -> list[ShellChar]:
        opening, closing = (ShellChar("", source.trail(index, index + 1, ""), "quote") for index in (start, end - 1))
        return [opening, *chars, closing]

    def _literal(self, source: ShellSource, start: int, end: int, quote: str, splits: bool = False) -> list[ShellChar]:
        self.spend(end - start)
        chars = []
        for piece in _PIECES[quote].finditer(source.text, start, end):
            first, last = piece.span()
            text, _, kind = source.char_at(last - 1)
            if piece[1]:
                chars += self._expansion(source, first, last, quote, splits)
            elif not quote and source.text.startswith('$"', first):
                chars.append(ShellChar(text, source.trail(first, last, quote), "unknown"))  # it may be translated
            elif last - first == 1 or text != "\n":
                chars.append(ShellChar(text, source.trail(first, last, quote), "text" if kind == "break" else kind))
        return chars

    def _expansion(self, source: ShellSource, start: int, end: int, quote: str, splits: bool) -> list[ShellChar]:
        use = source.trail(start, end, quote)
        match = _VARIABLE.fullmatch(source.text, start, end)
        name, spread = (match[1] or match[2], match[3]) if match else ("", None)
        if name in ("@", "*"):
            name, spread = ARGUMENTS, name
        value = self._value(name, spread) if name else None
        if value is not None:
            self.spend(sum(len(char.trail) for char in value))
            chars = [ShellChar(char.text, char.trail + use, char.kind) for char in value]
            if (parted := self._parted(chars, spread, quote, splits)) is not None:
                return parted
        return [ShellChar(text_of(source.chars(start, end)), use, "unknown")]

    def _value(self, name: str, spread: str | None) -> Chars | None:
        value = self._value_of(ARGUMENTS if name.isdigit() else name)
        if value is None or spread:
            return value
        if not name.isdigit():
            return without_quotes(list(takewhile(lambda char: char.kind != "break", value)))
        words = leading_words(value, int(name))
        return None if words is None else without_quotes(words[-1]) if len(words) == int(name) else []

    def _parted(self, chars: list[ShellChar], spread: str | None, quote: str, splits: bool) -> list[ShellChar] | None:
        """Cut into words, or joined into one. None if that takes a separator other than a blank."""
        separators = self._value_of("IFS")
        ifs = None if separators is None or not is_known(separators) else text_of(separators)
        if splits and not quote:
            if ifs is None or any(char.kind == "text" and char.text in ifs and char.text.strip() for char in chars):
                return None
            return with_breaks(without_quotes(chars), ifs)
        if splits and spread != "*":
            return chars
        if spread == "*" and not (ifs or "").startswith(" "):
            return None
        return [char._replace(kind="text") if char.kind == "break" else char for char in chars]


def with_breaks(chars: Chars, separators: str = " \t\n") -> list[ShellChar]:
    """The shell cuts the value of an unquoted variable at its blanks."""
    return [char._replace(kind="break") if char.kind == "text" and char.text in separators else char for char in chars]


def as_array(words: Iterable[ShellWord]) -> list[ShellChar]:
    return [char for word in words for char in (*word.chars, ShellChar(" ", (word.tail,), "break"))][:-1]


def leading_words(array: Chars, count: int) -> list[Chars] | None:
    """At most `count` of them. None if one may turn out to be several words, or none."""
    words = [word.chars for word in islice(split_words(array, TextSpot(0, 0)), count)]
    unknown = (char for word in words for char in word if char.kind == "unknown")
    return None if any("@" in char.text or _is_unquoted(char) for char in unknown) else words


def _is_unquoted(char: ShellChar) -> bool:
    return not any(char.trail[-1].quotes[:1])


def with_home(chars: Chars) -> Chars:
    """The shell puts a folder in place of a leading tilde."""
    is_home = chars and chars[0].text == "~" and _is_unquoted(chars[0])
    return [chars[0]._replace(kind="unknown"), *chars[1:]] if is_home else chars


def _with_file_names(word: ShellWord) -> ShellWord:
    """A pattern stands for the files that match it. No file is named like a flag."""
    if word.chars[0].text == "-":
        return word
    chars = [c._replace(kind="unknown") if c.text in ("*", "?", "[") and _is_unquoted(c) else c for c in word.chars]
    return word._replace(chars=with_home(chars))


def _has_braces(node: Node, source: ShellSource) -> bool:
    """Whether the shell makes several words of it, as of `{a,b}` or `{1..3}`."""
    bare = (child for child in node.children if child.type in ("word", "number"))
    text = "".join(map(source.text_at, bare))
    return node.type == "brace_expression" or bool(_BRACES.match(text, max(text.find("{"), 0)))


def split_words(chars: Chars, tail: TextSpot) -> Iterator[ShellWord]:
    for is_break, word in groupby(chars, lambda char: char.kind == "break"):
        if not is_break:
            yield ShellWord(list(word), tail)


def _start_of(node: Node, source: ShellSource) -> int:
    """The parser counts the blanks between two expansions of a string as part of the second."""
    return node.end_byte - len(re.sub(r"\A(?:\s|\\\r?\n)+", "", source.text_at(node)))
