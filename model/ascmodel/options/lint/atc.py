"""Mistakes in an atc command that arise before the engine sees any option."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from operator import methodcaller
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from ascmodel.findings import Finding, Fix
from ascmodel.i18n import tr
from ascmodel.options.engine.switch import append_item
from ascmodel.options.lint.reporting import change_to, error, options_fix, removal, warning
from ascmodel.options.lint.script import place_in
from ascmodel.options.resolution import Resolution
from ascmodel.options.scripts.atc_flags import RAW_OPTIONS_FLAG, RESULT_FLAGS, all_flags, option_flags
from ascmodel.options.scripts.calls import LIST_KEYS, TextPatch, patched
from ascmodel.options.scripts.script import chosen_calls, script_of, shown_call, value_in, with_value
from ascmodel.options.scripts.shell_text import is_known
from ascmodel.options.settings import SWITCH, Settings, UserScript
from ascmodel.options.spelling import Speller, plain, shown

if TYPE_CHECKING:
    from ascmodel.options.scripts.atc_calls import AtcArgument, AtcCall, LostText

_MOST_LINES_JOINED = 100


def check_atc(resolution: Resolution) -> Iterator[Finding]:
    settings = resolution.settings
    script = script_of(settings)
    if not script or script.language != "shell":
        return
    findings: dict[str, Finding] = {}
    for call in _calls(script):
        for finding in (*(_lost(script, lost) for lost in call.lost), *_check_call(settings, script, call)):
            findings.setdefault(finding.message, finding)
    yield from findings.values()


def _calls(script: UserScript) -> list[AtcCall]:
    return cast("list[AtcCall]", list(chosen_calls(script).values()))


def _edited(settings: Settings, edit: Callable[[AtcCall], list[TextPatch]]) -> Settings:
    """With the script's text changed, and the options that this changes."""
    script = script_of(settings)
    if script is None:
        return settings
    new = replace(script, text=patched(script.text, (patch for call in _calls(script) for patch in edit(call))))
    before, after = (call.values if (call := shown_call(each)) else {} for each in (script, new))
    settings = settings.with_script(new)
    for key in before | after:
        old, value, current = before.get(key), after.get(key), value_in(settings, key)
        if current == old:
            settings = with_value(settings, key, value)
        elif value and value != old and key in LIST_KEYS:
            settings = with_value(settings, key, append_item(current or "", value.removeprefix(old or "").strip(";")))
    return settings


def _editing(argument: AtcArgument, edit: Callable[[AtcArgument], list[TextPatch]]) -> Callable[[Settings], Settings]:
    """Another fix may have moved the argument, so it is sought again, in every call."""

    def in_call(call: AtcCall) -> list[TextPatch]:
        same = (each for each in call.arguments if (each.flag, each.text) == (argument.flag, argument.text))
        return edit(found) if (found := next(same, None)) else []

    return partial(_edited, edit=in_call)


def _without(argument: AtcArgument, settings: Settings) -> Settings:
    script = script_of(settings)
    return _editing(argument, lambda found: found.removed(script.text if script else ""))(settings)


def _lost(script: UserScript, lost: LostText) -> Finding:
    if lost.at_semicolon:
        message = tr(
            "“{word}” is not quoted. The shell ends the command at its first semicolon, and the rest is lost.",
            word=shown(lost.text),
        )
        return error("shell-unquoted", message, place_in(script, lost.line), options_fix(tr("Quote it"), _rejoined))
    message = tr(
        "No backslash continues the command, so atc never gets “{word}” and what follows.", word=shown(lost.text)
    )
    fix = options_fix(tr("Continue the command"), _rejoined) if lost.repair else None
    return error("shell-line-end", message, place_in(script, lost.line), fix)


def _rejoined(settings: Settings) -> Settings:
    for _ in range(_MOST_LINES_JOINED):
        before = settings
        settings = _edited(settings, lambda call: [patch for lost in call.lost for patch in lost.repair])
        if settings == before:
            break
    return settings


@cache
def _flag_speller() -> Speller:
    return Speller([*option_flags(), *RESULT_FLAGS])


def _check_call(settings: Settings, script: UserScript, call: AtcCall) -> Iterator[Finding]:
    last = {argument.flag: argument for argument in call.arguments}
    for argument in call.arguments:
        flag, text = argument.flag, argument.text
        place = place_in(script, argument.line, option_flags().get(flag, flag))
        if (flag in option_flags() or flag in RESULT_FLAGS) and last[flag].text != text:
            message = tr(
                "{flag} is given twice. Only the last one counts, so “{value}” is lost.", flag=flag, value=shown(text)
            )
            yield warning("repeated-flag", message, place, _repeat_fix(argument))
        elif flag == RAW_OPTIONS_FLAG and not (settings.session_options or settings.global_options):
            message = tr(
                "The options file “{path}” is not loaded, so its effect is not shown. Import it.", path=shown(text)
            )
            yield warning("file-not-loaded", message, place)
        elif flag not in all_flags() and (guess := _flag_speller().nearest(flag)) and guess.sure:
            message = tr("atc has no flag {flag}. Did you mean {real}?", flag=shown(flag), real=guess.name)
            fix = change_to(guess.name, _editing(argument, methodcaller("renamed", guess.name)))
            yield error("flag-misspelt", message, place, fix)
        if RESULT_FLAGS.get(flag) and is_known(argument.value) and (wrong := _wrong_value(flag, text)) is not None:
            message = tr(
                "atc stops: “{value}” is not a value of {flag}. The values are {choices}.",
                flag=flag,
                choices=", ".join(RESULT_FLAGS[flag]),
                value=shown(wrong),
            )
            yield error("flag-value", message, place, _value_fix(argument, wrong))
    yield from _conflicts(script, last)


def _repeat_fix(argument: AtcArgument) -> Fix:
    def merged(settings: Settings) -> Settings:
        text = ";".join(filter(None, (argument.text.rstrip(";"), settings.switch)))
        return _without(argument, settings).with_switch(text)

    if option_flags().get(argument.flag) == SWITCH and is_known(argument.value):
        return options_fix(tr("Merge the two strings"), merged)
    return removal(partial(_without, argument))


def _wrong_value(flag: str, text: str) -> str | None:
    values = [text]
    if flag in ("--output_type", "--allow_hf32") and not text:
        return None
    if flag == "--output_type" and ":" in text:  # node:index:type, for each output
        values = [item.rpartition(":")[2].strip() for item in text.split(";") if item]
    return next((value for value in values if value not in RESULT_FLAGS[flag]), None)


def _value_fix(argument: AtcArgument, wrong: str) -> Fix | None:
    """Only where no digit or letter is in doubt: force_fp61 could be either of two modes."""
    tidy = plain(wrong).strip().lower().replace("-", "_")
    meant = next((choice for choice in RESULT_FLAGS[argument.flag] if choice.lower() == tidy), None)
    if meant is None:
        return None
    before, _, after = argument.text.rpartition(wrong)
    return change_to(meant, _editing(argument, lambda found: found.set_to(before + meant + after)))


def _conflicts(script: UserScript, given: dict[str, AtcArgument]) -> Iterator[Finding]:
    given = {flag: argument for flag, argument in given.items() if argument.text}
    modes = [given[flag] for flag in ("--precision_mode", "--precision_mode_v2") if flag in given]
    if len(modes) == 2:
        message = tr("atc stops: it takes --precision_mode or --precision_mode_v2, but not both.")
        first, second = (options_fix(tr("Remove {flag}", flag=mode.flag), partial(_without, mode)) for mode in modes)
        finding = error("flag-conflict", message, place_in(script, modes[1].line, modes[1].flag), first)
        yield replace(finding, other_fix=second)
    if (mixlist := given.get("--modify_mixlist")) and all(
        is_known(mode.value) and "mix" not in mode.text for mode in modes
    ):
        message = tr("atc stops: --modify_mixlist needs a mixed precision mode.")
        yield error("flag-conflict", message, place_in(script, mixlist.line, mixlist.flag))
    if (types := given.get("--optypelist_for_implmode")) and "--op_select_implmode" not in given:
        message = tr("atc stops: --optypelist_for_implmode needs --op_select_implmode.")
        yield error("flag-conflict", message, place_in(script, types.line, types.flag))
