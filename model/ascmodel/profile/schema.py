"""Upstream's closed schema for generation 2: what breaks it, and a config cut to fit it.

`profile/schema.json` gives each record's keys. "!" marks a required key, and "?" keys of which one is required.
A type is a record, a scalar, "=constant", "[item]" with its least length, "{value}", or several joined by "|".
"""

import re
from collections.abc import Callable
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec

from ascmodel.i18n import tr
from ascmodel.profile.setup import Config

REFERENCE = re.compile(r"(.+):([0-9]{1,12})(?:-([0-9]{1,12}))?")

_RECORDS: dict[str, dict[str, str]] = msgspec.json.decode(
    (files("ascresources") / "profile" / "schema.json").read_bytes()
)
_FORMS = {name: {key.rstrip("!?"): form for key, form in keys.items()} for name, keys in _RECORDS.items()}
_SCALARS: dict[str, Callable[[Any], object]] = {
    "text": lambda value: isinstance(value, str),
    "word": lambda value: isinstance(value, str) and value,
    "ref": lambda value: isinstance(value, str) and REFERENCE.fullmatch(value),
    "integer": lambda value: type(value) is int,
    "count": lambda value: type(value) is int and value >= 0,
    "positive": lambda value: type(value) is int and value > 0,
    "amount": lambda value: type(value) in (int, float) and value >= 0,
    "range": lambda value: isinstance(value, list) and len(value) == 2 and all(map(_SCALARS["count"], value)),
    "object": lambda value: isinstance(value, dict),
    "null": lambda value: value is None,
}
_UNFIT = object()

EXCLUSION_REASONS = _FORMS["exclusion"]["reason_code"].replace("=", "").split("|")


class Violation(NamedTuple):
    path: str
    message: str


class Fitted(NamedTuple):
    config: Config
    violations: list[Violation]
    dropped: list[str]
    """The JSON paths of what had to go."""


def fit(config: Config) -> Fitted:
    """The config without whatever the schema forbids. It is empty if a required part at the top is unusable."""
    result = Fitted({}, [], [])
    fitted = _fit(config, "config", "$", result)
    return result if fitted is _UNFIT else result._replace(config=fitted)


def _fit(value: Any, form: str, path: str, log: Fitted) -> Any:
    if form in _RECORDS and isinstance(value, dict):
        return _fit_record(value, form, path, log)
    if form[0] == "{" and isinstance(value, dict):
        entries = {key: _kept(item, form[1:-1], f"{path}.{key}", log) for key, item in value.items()}
        return {key: item for key, item in entries.items() if item is not _UNFIT}
    if form[0] == "[" and isinstance(value, list):
        inner, _, least = form[1:].rpartition("]")
        if inner in _SCALARS and len(value) >= int(least or 0) and all(map(_SCALARS[inner], value)):
            return value
        items = [_kept(item, inner, f"{path}[{position}]", log) for position, item in enumerate(value)]
        items = [item for item in items if item is not _UNFIT]
        if len(items) >= int(least or 0):
            return items
        log.violations.append(Violation(path, tr("It needs at least {count} entries.", count=least)))
        return _UNFIT
    if form[0] != "{" and any(_is(value, option) for option in form.split("|")):
        return value
    shown = msgspec.json.encode(value).decode()[:60]
    expected = form.replace("=", "").replace("|", ", ")
    log.violations.append(Violation(path, tr("{value} is not allowed. Expected: {form}.", value=shown, form=expected)))
    return _UNFIT


def _is(value: Any, option: str) -> bool:
    if option[0] == "=":
        return bool(value == (int(option[1:]) if option[1:].isdigit() else option[1:]))
    return option in _SCALARS and bool(_SCALARS[option](value))


def _kept(value: Any, form: str, path: str, log: Fitted) -> Any:
    mark = len(log.dropped)
    fitted = _fit(value, form, path, log)
    if fitted is _UNFIT:
        log.dropped[mark:] = [path]
    return fitted


def _fit_record(record: Config, name: str, path: str, log: Fitted) -> Any:
    forms, fitted = _FORMS[name], {}
    for key, value in record.items():
        if key not in forms:
            log.violations.append(Violation(path, tr("Upstream does not know the key “{key}”.", key=key)))
            log.dropped.append(f"{path}.{key}")
        elif (kept := _kept(value, forms[key], f"{path}.{key}", log)) is not _UNFIT:
            fitted[key] = kept
    needs = [[key[:-1]] for key in _RECORDS[name] if key[-1] == "!"]
    needs += filter(None, [[key[:-1] for key in _RECORDS[name] if key[-1] == "?"]])
    for keys in needs:
        if record.keys().isdisjoint(keys):
            log.violations.append(Violation(path, tr("The key “{key}” is required.", key=" / ".join(keys))))
    return _UNFIT if any(fitted.keys().isdisjoint(keys) for keys in needs) else fitted
