"""The atc commands of a shell script: their arguments, and how to change one."""

import re
import shlex
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import mark, tr
from ascmodel.options.engine.autofuse import VARIABLES
from ascmodel.options.scripts import shell_text
from ascmodel.options.scripts.atc_flags import RAW_OPTIONS_FLAG, RESULT_FLAGS, all_flags, flag_named, option_flags
from ascmodel.options.scripts.calls import ScriptCall, TextPatch, UnknownValue, line_end_of
from ascmodel.options.scripts.shell_commands import ShellCommand, ShellReader
from ascmodel.options.scripts.shell_text import Chars, TextSpot, is_known, text_of, without_quotes
from ascmodel.options.scripts.shell_variables import ShellAssignment
from ascmodel.options.scripts.shell_words import ShellSource, ShellWord

_PROGRAM = re.compile(r"(?:.*/)?(?:py)?atc(?:\.bin)?|\$\{?(?i:(?:\w*_)?atc(?:_\w*)?)(?::?-[^}]*)?\}?")
_AFTER_SEMICOLON = re.compile(r"(?>(?:;[ \t]*+(?:--|[^\s;&|:：=]*+[:：])[^\s;&|]*+)+)")
_AFTER_LINE_END = re.compile(r"((?>(?:[\s\\]|#.*)*))(--[A-Za-z]\S*)")


class AtcArgument(NamedTuple):
    flag: str
    """As atc understands it, or the name of an autofuse variable."""
    head: Chars
    """The flag as it is written, with its equals sign."""
    value: Chars
    line: int

    @property
    def text(self) -> str:
        return text_of(self.value)

    def set_to(self, text: str) -> list[TextPatch]:
        return shell_text.overwrite(without_quotes(self.head)[-1], self.value, text)

    def renamed(self, flag: str) -> list[TextPatch]:
        dash, *name = (char for char in without_quotes(self.head) if char.text != "=")
        return shell_text.overwrite(dash, name, flag[1:])

    def removed(self, script: str) -> list[TextPatch]:
        return shell_text.remove(script, [*self.head, *self.value])


class LostText(NamedTuple):
    """What was meant for a command, but stands after the place where the shell ends it."""

    text: str
    line: int
    at_semicolon: bool
    """Or else at a line that has no backslash."""
    repair: list[TextPatch]


@dataclass
class AtcCall(ScriptCall):
    script: str = ""
    arguments: list[AtcArgument] = field(default_factory=list)
    lost: list[LostText] = field(default_factory=list)
    tail: TextSpot = TextSpot(0, 0)  # noqa: RUF009
    """New flags go after it."""
    statement: int = 0
    is_only_split: bool = False

    def patches(self, key: str, value: str | None) -> list[TextPatch]:
        patches = self._patches(key, value)
        # Between backticks the shell undoes one level of backslashes first, and the parser does not.
        is_unsafe = any(re.search(r"[`\\]", text) and self.script.count("`", 0, at) % 2 for at, _, text in patches)
        return [] if is_unsafe else patches

    def _patches(self, key: str, value: str | None) -> list[TextPatch]:
        flag = key if key in VARIABLES else next(flag for flag, known in option_flags().items() if known == key)
        given = [argument for argument in self.arguments if argument.flag == flag]
        if value is None:
            is_variable = key in VARIABLES
            return [patch for old in given for patch in (old.set_to("") if is_variable else old.removed(self.script))]
        if self.extends(key):
            return [shell_text.append([*given[-1].head, *given[-1].value], f";{value}")]
        if given:
            return given[-1].set_to(value)
        if key not in VARIABLES:
            word = f" {flag}={value if self.is_only_split else shlex.quote(value)}"
            return [TextPatch(self.tail.end, self.tail.end, self.tail.spell(word))]
        start = self.script.rfind("\n", 0, self.statement) + 1 or int(self.script.startswith("\ufeff"))
        return [TextPatch(start, start, f"export {key}={shlex.quote(value)}{line_end_of(self.script)}")]


def read_atc_calls(script: str) -> list[AtcCall]:
    reader = _read(script)
    calls: dict[object, AtcCall] = {}
    for command, start in _atc_commands(reader):
        words = (*command.words, *(assignment.word for assignment in command.environment.values()))
        identity = (command.words[start].chars[0].trail, command.statement, *(word.text for word in words))
        calls.setdefault(identity, _call(script, command, start))
    return sorted(calls.values(), key=lambda call: call.line)


def read_autofuse_variables(script: str) -> dict[str, str]:
    """As a script that does not call atc leaves them, or gives them to a command."""
    reader = _read(script)
    environments = (*(command.environment for command in reader.commands), reader.variables.environment())
    found = {name: assignment for each in environments for name, assignment in each.items()}
    return {name: assignment.word.text.partition("=")[2] for name, assignment in found.items()}


def _read(script: str) -> ShellReader:
    try:
        reader = ShellReader(script)
    except RecursionError:
        raise InputError(tr("The script is nested too deeply.")) from None
    # The parser knows less than bash does, so a place where it gives up counts only if it could hide a flag.
    text = re.sub(r"\\\r?\n", lambda gap: " " * len(gap[0]), reader.source.text)
    for error in reader.errors:
        start, end = text.rfind("\n", 0, error.start_byte) + 1, text.find("\n", error.end_byte)
        nearby = text[start : end if end >= 0 else None]
        if re.search(r"\batc\s+-|AUTOFUSE_", nearby) and (error.is_missing or not error.child_count > 2):
            is_open = error.type in "\"'" or any(nearby.count(quote) % 2 for quote in "\"'")
            message = tr("A quotation mark is never closed.") if is_open else tr("This is not a valid shell command.")
            raise InputError(message, line=_line_at(script, error.start_byte))
    return reader


def _atc_commands(reader: ShellReader) -> Iterator[tuple[ShellCommand, int]]:
    """Each with the position of its word `atc`. A command in a variable counts unless it went into a later one."""
    used: set[tuple[tuple[int, int], ...]] = set()
    for is_held, commands in ((False, reader.commands), (True, reader.held[::-1])):
        for command in commands:
            if (start := _program_at(command.words)) is not None:
                trail = tuple(spot[:2] for spot in without_quotes(command.words[start].chars)[-1].trail)
                if not (is_held and trail in used):
                    yield command, start
                used.update(trail[:length] for length in range(1, len(trail) + 1))


def _program_at(words: Sequence[ShellWord]) -> int | None:
    """It may follow another program, such as sudo or docker."""
    texts = [word.text for word in words]
    starts = [index for index, text in enumerate(texts) if _PROGRAM.fullmatch(text)]
    with_flags = (index for index in starts if _is_flag("".join(texts[index + 1 : index + 2])))
    start = next(with_flags, 0 if starts[:1] == [0] and is_known(words[0].chars[-1:]) else None)
    return None if start is None or texts[start + 1 :] in (["--help"], ["-h"]) else start


def _is_flag(text: str) -> bool:
    """Not the -rf of `rm atc -rf`."""
    return text.startswith("--") or flag_named(text.partition("=")[0]) in all_flags()


@lru_cache(maxsize=1)
def _line_ends(script: str) -> list[int]:
    return [end.end() - 1 for end in re.finditer(r"\r\n?|\n", script)]


def _line_at(script: str, offset: int) -> int:
    return bisect_left(_line_ends(script), offset) + 1


def _line(script: str, chars: Chars) -> int:
    return _line_at(script, chars[0].trail[0].start)


def _call(script: str, command: ShellCommand, start: int) -> AtcCall:
    words = command.words
    line = _line_at(script, words[start].chars[0].trail[-1].start)
    call = AtcCall("atc", line, script=script, tail=words[-1].tail, statement=command.statement)
    call.is_only_split = command.is_only_split
    waiting = list(reversed(words[start + 1 :]))
    while waiting:
        word = waiting.pop()
        head, value = _split(word.chars)
        if flag := flag_named(text_of(head).removesuffix("=")):
            if "=" not in word.text and waiting and not waiting[-1].text.startswith("-"):
                value = waiting.pop().chars
            call.arguments.append(AtcArgument(flag, head, value, _line(script, head)))
        elif not is_known(head):
            call.extras.append(UnknownValue(word.text, _line_at(script, word.chars[0].trail[-1].start)))
    for name, assignment in (command.environment | _given_before(command, start)).items():
        head, value = _split(assignment.word.chars)
        if assignment.is_conditional:
            call.unknown[name] = UnknownValue(text_of(value), _line(script, head), is_conditional=True)
        elif not assignment.is_exported:
            reason = mark("{key} is set without “export”, so atc may not get it. Its effect is not shown.")
            call.unknown[name] = UnknownValue(text_of(value), _line(script, head), is_conditional=True, reason=reason)
        else:
            call.arguments.append(AtcArgument(name, head, value, _line(script, head)))
            call.lost += _cut_at_semicolon(script, assignment.word, assignment.source, assignment.end)
    for argument in call.arguments:
        if key := option_flags().get(argument.flag, argument.flag if argument.flag in VARIABLES else None):
            call.take(key, [(char.text, char.kind != "unknown") for char in argument.value], argument.line)
        elif argument.flag in (*RESULT_FLAGS, RAW_OPTIONS_FLAG):
            call.flags[argument.flag] = argument.text
    if cut := _cut_at_semicolon(script, words[-1], command.source, command.end):
        call.tail = words[max(start, len(words) - (2 if words[-1].text.startswith("-") else 3))].tail
    call.lost += cut or _cut_at_line_end(script, command)
    return call


def _given_before(command: ShellCommand, start: int) -> dict[str, ShellAssignment]:
    """As in `env NAME=value atc`."""
    named = {word.text.partition("=")[0]: word for word in command.words[:start] if "=" in word.text}
    source = command.source
    given = (name for name in named if name in VARIABLES)
    return {name: ShellAssignment(named[name], source, len(source.text), is_exported=True) for name in given}


def _split(chars: Chars) -> tuple[Chars, Chars]:
    cut = next((index + 1 for index, char in enumerate(chars) if char.text == "="), len(chars))
    return chars[:cut], chars[cut:]


def _cut_at_semicolon(script: str, word: ShellWord, source: ShellSource, word_end: int) -> list[LostText]:
    if not (rest := _AFTER_SEMICOLON.match(source.text, word_end)):
        return []

    def write(start: int, end: int, text: str) -> TextPatch:
        first, last = source.char_at(start).trail[0], source.char_at(end - 1).trail[0]
        return TextPatch(first.start, last.end, first.spell(text))

    value = _split(word.chars)[1] or word.chars
    start = word_end - len(text_of(value))
    written = source.text[max(start, 0) : rest.end()]
    if is_known(value) and written.startswith(text_of(value)) and not re.search(r"""["'\\`%]""", written):
        repair = [write(start, rest.end(), '"' + re.sub(r";\s+", ";", written) + '"')]
    else:
        gaps = re.compile(r";[ \t]*").finditer(source.text, *rest.span())
        repair = [write(*gap.span(), "\\;") for gap in gaps]
    return [LostText(word.text + rest[0], _line(script, word.chars), True, repair)]


def _cut_at_line_end(script: str, command: ShellCommand) -> list[LostText]:
    source = command.source
    if not (rest := _AFTER_LINE_END.match(source.text, command.end)) or "\n" not in rest[1]:
        return []
    start, end = source.char_at(command.end).trail[0], source.char_at(rest.end(1) - 1).trail[0]
    indent = rest[1].rpartition("\n")[2]
    can_join = "#" not in rest[1] and not start.quotes
    repair = [TextPatch(start.start, end.end, f" \\{line_end_of(script)}{indent}")] if can_join else []
    return [LostText(rest[2], _line_at(script, start.start), False, repair)]
