"""The script that settings came from: its calls, and the same script with other options."""

import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ascmodel.errors import InputError
from ascmodel.options.engine.autofuse import VARIABLES, variable_text, with_variable
from ascmodel.options.scripts.atc_flags import option_flags
from ascmodel.options.scripts.calls import ScriptCall, patched
from ascmodel.options.settings import ScriptLanguage, Settings, UserScript


@lru_cache(maxsize=16)
def read_calls(text: str, language: ScriptLanguage) -> Sequence[ScriptCall]:
    if language == "shell":
        from ascmodel.options.scripts.atc_calls import read_atc_calls

        return read_atc_calls(text)
    from ascmodel.options.scripts.python_calls import read_python_calls

    return read_python_calls(text)


def all_calls(script: UserScript | None) -> Sequence[ScriptCall]:
    """For a script that is already in the settings, where a mistake must not raise."""
    with suppress(InputError):
        return read_calls(script.text, script.language) if script else ()
    return ()


def calls_agree(calls: Sequence[ScriptCall]) -> bool:
    return all(call.agrees_with(calls[0]) for call in calls)


def chosen_calls(script: UserScript | None) -> dict[int, ScriptCall]:
    """Those that the settings stand for, by position. With no choice: all if they agree, or else the first."""
    calls = dict(enumerate(all_calls(script)))
    if script and script.call in calls:
        return {script.call: calls[script.call]}
    return calls if calls_agree(list(calls.values())) else {0: calls[0]}


def shown_call(script: UserScript | None) -> ScriptCall | None:
    return next(iter(chosen_calls(script).values()), None)


def value_in(settings: Settings, key: str) -> str | None:
    """Of an option key or an autofuse variable."""
    return variable_text(settings, key) or None if key in VARIABLES else settings.merged.get(key)


def with_value(settings: Settings, key: str, value: str | None) -> Settings:
    return with_variable(settings, key, value or "") if key in VARIABLES else settings.with_key(key, value)


def script_of(settings: Settings) -> UserScript | None:
    """A document without its script may hold some arguments of an atc command, so a script is made from those."""
    if settings.script or not (settings.atc_arguments or settings.cut_by_shell):
        return settings.script
    own = [f"{flag}={settings.options[key]}" for flag, key in option_flags().items() if key in settings.options]
    cut = [word for word in settings.cut_by_shell if not word.startswith(VARIABLES)]
    stumps = [word.partition("=")[0] for word in cut[:1]]
    words = [quoted_word(word) for word in (*settings.atc_arguments, *own) if word.partition("=")[0] not in stumps]
    words += (";".join(map(quoted_word, word.split(";"))) for word in cut)
    exports = [word for word in settings.cut_by_shell if word not in cut]
    lines = ["export " + ";".join(map(quoted_word, word.split(";"))) for word in exports]
    return UserScript("\n".join([*lines, " ".join(["atc", *words]), ""]), "shell")


def quoted_word(word: str) -> str:
    flag, _, value = word.partition("=")
    return f"{flag}={shlex.quote(value)}" if value and flag and shlex.quote(flag) == flag else shlex.quote(word)


class RewrittenScript(NamedTuple):
    text: str
    changed: list[str]
    refused: list[str]
    """The keys whose value cannot be written at its place."""
    also_changed: list[int]
    """The lines of other calls that share changed text with the chosen ones."""


def rewrite(script: UserScript, wanted: Mapping[str, str]) -> RewrittenScript:
    """Only what differs from `wanted` changes. Each change is read back, and left out if it does not say the same."""
    chosen, calls = chosen_calls(script), all_calls(script)
    own = next(iter(chosen.values())).values
    text, changed, refused = script.text, [], []
    for key in own | dict(wanted):
        if (value := wanted.get(key)) == own.get(key):
            continue
        new = patched(text, (patch for index in chosen for patch in calls[index].patches(key, value)))
        after = all_calls(UserScript(new, script.language))
        if len(after) == len(calls) and all(_says(calls[index], after[index], key, value) for index in chosen):
            text, calls = new, after
            changed.append(key)
        else:
            refused.append(key)
    pairs = enumerate(zip(all_calls(script), calls, strict=True))
    others = [old.line for index, (old, new) in pairs if index not in chosen and not old.agrees_with(new)]
    return RewrittenScript(text, changed, refused, others)


def _says(before: ScriptCall, after: ScriptCall, key: str, value: str | None) -> bool:
    if before.extends(key) and value is not None:
        return after.values == before.values and key in after.unknown
    return after.values | {key: after.values.get(key)} == before.values | {key: value} and key not in after.unknown
