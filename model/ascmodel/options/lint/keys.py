"""Mistakes in option keys and their values."""

import re
from collections.abc import Iterator
from functools import cache, partial

from ascmodel.findings import Finding, Fix, Place
from ascmodel.i18n import tr
from ascmodel.options.edits import drop_from_disable_list
from ascmodel.options.engine.registry import DISABLE_LIST_NAMES, LEVELS, MARKER, MULTI_STREAM, shipped_registry
from ascmodel.options.engine.table import Rejection
from ascmodel.options.lint.reporting import (
    change_to,
    error,
    move_to_switch,
    options_fix,
    outcome,
    removal,
    sentences,
    warning,
)
from ascmodel.options.resolution import Resolution
from ascmodel.options.scripts.atc_flags import option_flags
from ascmodel.options.settings import CONTROL_KEYS, DISABLE_LIST, LEVEL, Settings
from ascmodel.options.spelling import NAME, Speller, meant_boolean, meant_state, plain, shown

_MULTI_STREAM_MODES = re.compile("|cv|(LoadBalance|MainStream):([1-9]|[1-5][0-9]|6[0-4])")


def check_keys(resolution: Resolution) -> Iterator[Finding]:
    for rejection in resolution.table.rejections:
        yield _rejected(resolution, rejection)
    for key, value in resolution.settings.merged.items():
        if key == DISABLE_LIST:
            yield from _check_disable_list(resolution, value)
        elif key in resolution.registry.keys:
            yield from _check_value(resolution, key, value)
        elif key not in CONTROL_KEYS:
            yield from _check_skipped_key(resolution, key, value)


def _setting(key: str, value: str) -> Fix:
    return change_to(value, lambda settings: settings.with_key(key, value))


def _rejected(resolution: Resolution, rejection: Rejection) -> Finding:
    key, value, reason = rejection
    flags = {key: flag for flag, key in option_flags().items()} if resolution.settings.front_end == "atc" else {}
    message = tr(
        "The engine stops: “{value}” is not a valid value of {parameter}. {reason}",
        value=shown(value),
        parameter=flags.get(key, key),
        reason=reason,
    )
    tidy = plain(value).strip()
    choices = LEVELS if key == LEVEL else resolution.registry.keys[key].choices
    guesses = (tidy, tidy.upper(), f"O{tidy.removeprefix('-O').removeprefix('0')}", meant_boolean(tidy))
    meant = next((guess for guess in guesses if guess in choices), None)
    return error("E10001", message, Place(node=key), _setting(key, meant) if meant else None)


def _check_value(resolution: Resolution, key: str, value: str) -> Iterator[Finding]:
    option = resolution.registry.keys[key]
    place = Place(node=key)
    meant = meant_boolean(value)
    fix = _setting(key, meant) if meant else None
    if key == MULTI_STREAM and not _MULTI_STREAM_MODES.fullmatch(value):
        message = tr(
            "{key} takes cv, LoadBalance:N or MainStream:N with N from 1 to 64, not “{value}”.",
            key=key,
            value=shown(value),
        )
        yield warning("key-value", message, place)
    elif key in resolution.registry.passes and value not in ("", "true", "false", "on", "off"):
        message = tr("The engine reads the value “{value}” of {name} as off.", value=shown(value), name=key)
        yield (warning if meant == "false" else error)("key-value", message, place, fix)
    elif option.is_boolean and not option.checker and value not in option.choices:
        message = tr("Only the value false disables {key}, so “{value}” enables it.", key=key, value=shown(value))
        yield (warning if meant == "true" else error)("key-value", message, place, fix)


@cache
def _key_speller() -> Speller:
    registry = shipped_registry()
    return Speller([*CONTROL_KEYS, *registry.options, *registry.passes])


def _check_skipped_key(resolution: Resolution, key: str, value: str) -> Iterator[Finding]:
    registry = resolution.registry
    place = Place(node=key)
    if key in registry.passes or key in registry.unlisted or key == MARKER:
        state = meant_state(value)
        message = tr(
            "The engine skips {name} as an option key. It reads that name only in the switch string.", name=key
        )
        fix = move_to_switch(key, state, lambda settings: settings.with_key(key, None)) if state else None
        yield error("key-skipped", sentences(message, outcome(resolution, key, state or "")), place, fix)
    elif key not in registry.forbidden:
        guess = _key_speller().nearest(key)
        real = option_flags().get(f"--{key.lstrip('-')}") or (guess.name if guess and guess.sure else None)
        if real:
            message = tr("The engine skips the key “{key}”. Did you mean {real}?", key=shown(key), real=real)
            fix = change_to(real, lambda settings: settings.with_key(key, None).with_key(real, value))
            yield error("key-misspelt", message, place, fix)
        else:
            message = tr("“{key}” is not a known option key. It is kept, and changes no pass.", key=shown(key))
            if guess:
                message = sentences(message, tr("The nearest known name is {real}.", real=guess.name))
            yield warning("key-unknown", message, place)


def _check_disable_list(resolution: Resolution, text: str) -> Iterator[Finding]:
    for item in filter(None, text.split(",")):
        if item in DISABLE_LIST_NAMES:
            continue
        names = NAME.findall(plain(item))
        place = Place(node=DISABLE_LIST)
        if names != [item]:
            message = tr(
                "ge.disableOptimizations ignores “{item}”: only commas separate, and nothing is trimmed.",
                item=shown(item),
            )
            fix = options_fix(tr("Tidy the list"), _tidy_disable_list)
        else:
            message = tr(
                "ge.disableOptimizations ignores {item}: it honours only {names}.",
                item=shown(item),
                names=", ".join(DISABLE_LIST_NAMES),
            )
            drop = partial(drop_from_disable_list, name=item)
            fix = removal(drop) if item in resolution.registry.forbidden else move_to_switch(item, "off", drop)
        yield error(
            "disable-list", sentences(message, *(outcome(resolution, name, "off") for name in names[:3])), place, fix
        )


def _tidy_disable_list(settings: Settings) -> Settings:
    return settings.with_key(DISABLE_LIST, ",".join(NAME.findall(plain(settings.merged.get(DISABLE_LIST, "")))) or None)
