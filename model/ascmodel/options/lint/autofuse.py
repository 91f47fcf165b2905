"""Mistakes in AUTOFUSE_FLAGS and AUTOFUSE_DFX_FLAGS."""

import re
from collections.abc import Iterator
from functools import partial

from ascmodel.findings import Finding, Place
from ascmodel.i18n import tr
from ascmodel.options.engine.autofuse import (
    BOOLEAN,
    FLAGS,
    MAIN,
    MASTER_SWITCH,
    VARIABLES,
    AutofuseFlag,
    flag_value,
    given_values,
    set_flag,
    variable_text,
    with_variable,
)
from ascmodel.options.engine.switch import QUOTES, items, replace_item
from ascmodel.options.lint.reporting import change_to, error, options_fix, removal, sentences, warning
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Settings
from ascmodel.options.spelling import Speller, meant_boolean, plain, shown

_WELL_FORMED = re.compile(r"--(\w+)=([^=]*)", re.ASCII)
_LOOSE = re.compile(r"\s*+-*+\s*+(\w++)\s*+(?:[=:]([^=]*+))?")
_SPELLER = Speller(FLAGS)


def check_variables(resolution: Resolution) -> Iterator[Finding]:
    settings = resolution.settings
    for variable in VARIABLES:
        pieces = list(items(variable_text(settings, variable)))
        last = {item.partition("=")[0]: start for start, item in pieces if item.count("=") == 1}
        for start, item in pieces:
            place = Place(node=variable, span=(start, start + len(item)))
            is_last = last.get(item.partition("=")[0]) == start
            if item and (finding := _check_item(variable, item, place, is_last)):
                yield finding
    yield from _inactive(settings)


def _replacing(settings: Settings, variable: str, old: str, new: str = "") -> Settings:
    return with_variable(settings, variable, replace_item(variable_text(settings, variable), old, new))


def _meant(item: str) -> str | None:
    pieces = re.split(r";|(?<![\s,])[\s,]++(?=--)", re.sub(f"[{QUOTES}]", "", plain(item)))
    matches = [_LOOSE.fullmatch(piece) for piece in pieces if piece.strip()]
    if not all(match and match[1].isascii() and (match[2] is not None or match[1] in FLAGS) for match in matches):
        return None
    return ";".join(f"--{match[1]}={(match[2] or 'true').strip()}" for match in matches if match)


def _check_item(variable: str, item: str, place: Place, is_last: bool) -> Finding | None:
    replacing = partial(_replacing, variable=variable, old=item)
    if not (match := _WELL_FORMED.fullmatch(item)):
        message = tr(
            "The compiler drops “{item}”. Write --key=value, with semicolons between and no spaces.", item=shown(item)
        )
        meant = _meant(item)
        fix = (
            None if meant is None else change_to(meant, partial(replacing, new=meant)) if meant else removal(replacing)
        )
        return error("autofuse-syntax", message, place, fix)
    name, value = match.groups()
    if not (flag := FLAGS.get(name)):
        message = tr("“{name}” is not a known flag. It is kept.", name=shown(name))
        if not (guess := _SPELLER.nearest(name)):
            return warning("autofuse-unknown", message, place)
        message = sentences(message, tr("The nearest known name is {real}.", real=guess.name))
        fix = change_to(guess.name, partial(replacing, new=f"--{guess.name}={value}"))
        return warning("autofuse-misspelt" if guess.sure else "autofuse-unknown", message, place, fix)
    if flag.variable != variable:
        message = tr("{name} is read only from {variable}.", name=name, variable=flag.variable)
        fix = options_fix(
            tr("Move it to {section}", section=flag.variable), lambda now: set_flag(replacing(now), name, value)
        )
        return error("autofuse-variable", message, place, fix)
    if not is_last:
        message = tr("{name} is set again later, and only the last value counts.", name=name)
        return warning("autofuse-repeated", message, place, options_fix(tr("Remove the earlier entry"), replacing))
    if flag.accepts(value):
        return None
    meant = _meant_value(flag, value)
    fix = change_to(meant, partial(replacing, new=f"--{name}={meant}")) if meant and flag.accepts(meant) else None
    return error("autofuse-value", _bad_value(flag, value), place, fix)


def _meant_value(flag: AutofuseFlag, value: str) -> str | None:
    if flag.choices == BOOLEAN:
        return meant_boolean(value)
    spellings = {choice.lower(): choice for choice in flag.choices}
    return ",".join(spellings.get(part.lower(), part) for part in re.findall(r"[^\s,]+", plain(value)))


def _bad_value(flag: AutofuseFlag, value: str) -> str:
    fields = {"name": flag.name, "value": shown(value), "choices": ", ".join(flag.choices), "maximum": flag.maximum}
    if flag.maximum is not None:
        return tr("{name} takes a whole number from 0 to {maximum}, not “{value}”.", **fields)
    if not flag.is_list:
        return tr("{name} takes one of {choices}, not “{value}”.", **fields)
    message = tr("Part of “{value}” has no effect: {name} takes names with commas between and no spaces.", **fields)
    return sentences(message, tr("The names are {choices}.", **fields) if flag.choices else "")


def _inactive(settings: Settings) -> Iterator[Finding]:
    given = [flag for flag in FLAGS.values() if given_values(settings, flag)]
    idle = {flag.needs: flag for flag in given if flag.needs}
    if given and FLAGS[MASTER_SWITCH] not in given:
        idle[MASTER_SWITCH] = given[0]
    for needed, flag in idle.items():
        if flag_value(settings, needed) != "true":
            message = tr("{name} has no effect unless {needed} is true.", name=flag.name, needed=needed)
            fix = options_fix(tr("Turn {name} on", name=needed), partial(set_flag, name=needed, value="true"))
            yield warning("autofuse-inactive", message, Place(node=flag.variable), fix)
    enabled = flag_value(settings, "autofuse_enable_pass").split(",")
    if idle_names := [
        name for name in flag_value(settings, "autofuse_disable_pass").split(",") if name and name not in enabled
    ]:
        message = tr(
            "autofuse_disable_pass only cancels entries of autofuse_enable_pass, which lacks {names}.",
            names=shown(",".join(idle_names)),
        )
        yield warning("autofuse-inactive", message, Place(node=MAIN))
