"""Mistakes in the switch string."""

import re
from collections.abc import Iterator
from functools import partial

from ascmodel.findings import Finding, Fix, Place, Severity
from ascmodel.i18n import mark, tr
from ascmodel.options.edits import no_route, replace_in_switch, rerouted, with_file
from ascmodel.options.engine.front_ends import title
from ascmodel.options.engine.fusion_file import SECTIONS, FileEntry
from ascmodel.options.engine.registry import ALL, MARKER, Option
from ascmodel.options.engine.switch import QUOTES, STATES, SwitchEntry, joined, meant_entries, tokens
from ascmodel.options.lint.reporting import change_to, check_name, error, options_fix, outcome, removal, sentences
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import SWITCH, Settings
from ascmodel.options.spelling import meant_boolean, plain, shown

_MISTAKES = (
    ("switch-quotes", f"[{QUOTES}]", mark("Quotation marks are read as part of the text.")),
    ("switch-separator", r",|[:=]\s*+\w++\s++\w", mark("Only a semicolon separates entries.")),
    ("switch-separator", f"\\w{MARKER}", mark("A semicolon must come before forbidden_close_pass.")),
    ("switch-space", r"^\s|\s$|\s:|:\s", mark("Spaces and line breaks are not trimmed.")),
    ("switch-colon", "=", mark("A colon must stand between the name and the value.")),
)


def check_switch(resolution: Resolution) -> Iterator[Finding]:
    settings = resolution.settings
    entries = tokens(settings.switch, resolution.registry.forbidden)
    last = {token.name: token for token in entries if not token.refusal}
    for token in entries:
        if token.name in resolution.registry.passes and last.get(token.name) is token:
            continue
        if not token.is_clean:
            yield _malformed(resolution, token)
        elif not token.refusal and last[token.name] is not token:
            yield _repeated(token, last[token.name])
        elif finding := _misnamed(resolution, token):
            yield finding
    if resolution.table.unreached:
        yield _unreached(resolution)


def _replacing(settings: Settings, token: SwitchEntry, new: str = "") -> Settings:
    return replace_in_switch(settings, token.text, new)


def _malformed(resolution: Resolution, token: SwitchEntry) -> Finding:
    remove = removal(partial(_replacing, token=token))
    if not token.text.strip():
        place = Place(node=SWITCH, span=(token.start, token.span[1] + 1))
        return Finding("switch-empty", Severity.INFO, tr("The switch string has an empty entry."), place, remove)
    text = plain(token.text)
    meant = meant_entries(token.text)
    mistakes = [(code, tr(why)) for code, pattern, why in _MISTAKES if re.search(pattern, text)]
    if text != token.text:
        mistakes.insert(0, ("switch-full-width", tr("It holds full-width or invisible characters.")))
    if any(value not in STATES for value in re.findall(r"[:=]\s*+(\w++)", text.replace(MARKER, f";{MARKER}"))):
        mistakes.append(("switch-value", tr("The only values are on and off, in lower case.")))
    if not mistakes or not meant:
        mistakes.append(("switch-malformed", tr("Write Name:on or Name:off.")))
    if token.refusal:
        fate = tr("The engine ignores “{entry}”.", entry=shown(token.text))
    else:
        fate = tr("The engine stores “{name}”, which names no pass.", name=shown(token.name))
    outcomes = [outcome(resolution, name, state) for name, state in meant[:3]]
    message = sentences(fate, *(why for _, why in mistakes), *outcomes)
    fix = change_to(joined(meant), partial(_replacing, token=token, new=joined(meant))) if meant else None
    return error(mistakes[0][0], message, Place(node=meant[0][0] if meant else SWITCH, span=token.span), fix)


def _repeated(token: SwitchEntry, winner: SwitchEntry) -> Finding:
    message = tr(
        "{name} is set again later in the switch string, and “{entry}” wins.", name=token.name, entry=winner.text
    )
    severity = Severity.INFO if token.value == winner.value else Severity.WARNING
    fix = options_fix(tr("Remove the earlier entry"), partial(_replacing, token=token))
    return Finding("switch-repeated", severity, message, Place(node=token.name, span=token.span), fix)


def _misnamed(resolution: Resolution, token: SwitchEntry) -> Finding | None:
    name, registry = token.name, resolution.registry
    place = Place(node=name, span=token.span)
    option = registry.options.get(name)
    if token.refusal:
        message = tr(
            "The engine ignores “{entry}”: {name} is an option key, forbidden here.", entry=token.text, name=name
        )
        return error("switch-forbidden", message, place, _as_key(token, option))
    if option:
        message = tr(
            "{name} is an option that only the value false disables, so “{entry}” enables it.",
            name=name,
            entry=token.text,
        )
        severity = Severity.ERROR if token.value == "off" else Severity.WARNING
        return Finding("switch-option", severity, message, place, _as_key(token, option))
    if name == ALL:
        message = tr(
            "ALL means nothing in the switch string. It works only in a fusion switch file, for fusion passes."
        )
        return error(
            "switch-all",
            message,
            place,
            options_fix(tr("Move it to the fusion switch file"), partial(_all_to_file, token)),
        )
    if registry.knows(name):
        return None
    return check_name(
        resolution,
        name,
        token.value,
        "fusion",
        place,
        lambda now, real: _replacing(now, token, f"{real}:{token.value}"),
    )


def _as_key(token: SwitchEntry, option: Option | None) -> Fix:
    if not option or not option.is_boolean:
        return removal(partial(_replacing, token=token))
    value = meant_boolean(token.value)
    title = tr("Set the option to {value} instead", value=value)
    return options_fix(title, lambda settings: _replacing(settings, token).with_key(token.name, value))


def _all_to_file(token: SwitchEntry, settings: Settings) -> Settings:
    file = (
        Resolution(settings)
        .file.without(ALL)
        .with_entries(FileEntry(ALL, token.value, kind) for kind in SECTIONS.values())
    )
    return with_file(_replacing(settings, token), file)


def _unreached(resolution: Resolution) -> Finding:
    settings, entries = resolution.settings, resolution.table.unreached
    message = tr(
        "{front_end} gives each compile a switch string of its own, so yours has no effect.",
        front_end=title(settings.front_end),
    )
    moved = rerouted(settings)
    if stuck := [name for name in Resolution(moved).table.unreached if name in resolution.passes]:
        message = sentences(message, no_route(settings, stuck))
    fix = options_fix(tr("Move the entries to where they work"), rerouted) if moved != settings else None
    matters = any(outcome(resolution, name, cause.value) for name, cause in entries.items())
    place = Place(node=SWITCH, span=(0, len(settings.switch)))
    return Finding("switch-unreached", Severity.ERROR if matters else Severity.WARNING, message, place, fix)
