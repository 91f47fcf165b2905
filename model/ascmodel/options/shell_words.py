"""atc commands and environment assignments, cut into words as a POSIX shell does. Nothing is expanded or run."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.json_text import line_at
from ascmodel.options.engine.autofuse import VARIABLES, with_variable
from ascmodel.options.engine.registry import shipped_registry
from ascmodel.options.settings import FUSION_FILE, LEVEL, SWITCH, Settings

RAW_OPTIONS_FLAG = "--raw_ge_options"
PROGRAM = re.compile(r"(?:.*/)?(?:py)?atc(?:\.bin)?")

_QUOTED = r"""'[^']*+'|"(?>(?:[^"\\]++|\\.)*)"|\\."""
_SUBSTITUTION = r"\$\([^()\n]*+\)|`[^`\n]*+`"
_LEXEME = re.compile(
    rf"""(?P<skip>[ \t]++|\\[ \t]*+\n|\#[^\n]*+|[0-9&]?[<>]++&?[ \t]*+(?>(?:{_QUOTED}|[^\s;&|'"\\])*))
        |(?P<end>[;&|\n])
        |(?P<word>(?>(?:{_SUBSTITUTION}|{_QUOTED}|[^ \t\n;&|<>'"\\])+))
        |(?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)


@cache
def atc_flags() -> dict[str, str]:
    """The option key behind each flag that bears on passes."""
    registered = {option.flag: name for name, option in shipped_registry().options.items() if option.flag}
    return {"--oo_level": LEVEL, "--optimization_switch": SWITCH, "--fusion_switch_file": FUSION_FILE} | registered


def flag_of(word: str) -> tuple[str, str]:
    flag, _, value = word.partition("=")
    return flag, value


@dataclass
class _Command:
    offset: int
    words: list[str] = field(default_factory=list)
    cut_at: int | None = None
    """The first word in which an unquoted semicolon ends the command for the shell."""
    stump: str = ""
    """What the shell leaves of that word."""


def _unquote(match: re.Match[str]) -> str:
    text = match[0]
    if text[0] == "\\":
        return text[1].strip("\n")
    return text[1:-1] if text[0] == "'" else re.sub(r'\\([$`"\\])|\\\n', r"\1", text[1:-1])


def _commands(text: str) -> Iterator[_Command]:
    command, ended_by = _Command(0), "\n"
    for lexeme in _LEXEME.finditer(text):
        if lexeme["stray"] in ("'", '"'):
            raise InputError(tr("A quotation mark is never closed."), line=line_at(text, lexeme.start()))
        if lexeme["end"]:
            ended_by = lexeme["end"] if ended_by in ("", ";") else ended_by
        elif lexeme["word"]:
            word = re.sub(_QUOTED, _unquote, lexeme["word"], flags=re.DOTALL)
            words = command.words
            if ended_by == ";" and words and _continues(words[-1], word):
                if command.cut_at is None:
                    command.cut_at, command.stump = len(words) - 1, words[-1]
                words[-1] += f";{word}"
            elif ended_by and not (ended_by == "\n" and word.startswith("--") and _lists_flags(words)):
                yield command
                command = _Command(lexeme.start(), [word])
            elif words and re.fullmatch(r"--\w+", words[-1]) and not word.startswith("--"):
                words[-1] += f"={word}"
            else:
                words.append(word)
            ended_by = ""
    yield command


def _lists_flags(words: list[str]) -> bool:
    """Flags copied from a log or a page often stand one on each line, with no backslash."""
    return bool(words) and (words[-1].startswith("--") or PROGRAM.fullmatch(words[-1]) is not None)


def _continues(before: str, word: str) -> bool:
    """Whether `before;word` was meant as one value, although the shell sees two commands."""
    return "=" in before and (word.startswith("--") or ":" in word or "：" in word)


def apply_words(settings: Settings, words: Iterable[str]) -> Settings:
    """With atc's arguments and the autofuse variables applied. A value that a repeated flag replaces is set aside."""
    others = list(settings.atc_arguments)
    for word in words:
        flag, value = flag_of(word)
        if flag in VARIABLES:
            settings = with_variable(settings, flag, value)
        elif key := atc_flags().get(flag):
            if settings.options.get(key, value) != value:
                others.append(f"{flag}={settings.options[key]}")
            settings = settings.in_scope("graph", key, value)
        else:
            others.append(word)
    return replace(settings, atc_arguments=tuple(others))


def read_commands(settings: Settings, text: str) -> tuple[Settings, bool]:
    """Apply a script, and tell whether it calls atc. If it does, the call replaces all options."""
    words: list[str] = []
    lost: list[str] = []
    calls_atc = False
    text = re.sub(r"\r\n?", "\n", text)
    for command in _commands(text):
        start = _arguments_start(command.words)
        if start is not None and calls_atc:
            line = line_at(text, command.offset)
            raise InputError(tr("This is a second atc command. Import one at a time."), line=line)
        calls_atc = calls_atc or start is not None
        for index, word in enumerate(command.words):
            if flag_of(word)[0] in VARIABLES or (start is not None and index >= start):
                if command.cut_at is None or index <= command.cut_at:
                    words.append(command.stump if index == command.cut_at else word)
                if command.cut_at is not None and index >= command.cut_at:
                    lost.append(word)
    if not words and not calls_atc:
        raise InputError(tr("There is no atc command and no autofuse variable here."), line=1)
    if calls_atc:
        settings = replace(settings.without_options(), front_end="atc")
    return replace(apply_words(settings, words), cut_by_shell=tuple(lost)), calls_atc


def _arguments_start(words: list[str]) -> int | None:
    if words and words[0].startswith("--"):
        return 0
    for index, word in enumerate(words[:-1]):
        if words[0] != "echo" and PROGRAM.fullmatch(word) and words[index + 1].startswith("--"):
            return index + 1
    return None
