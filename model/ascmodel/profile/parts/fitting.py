"""What in a config breaks perf-breakdown's schema, and the config cut to fit it.

msgspec stops at the first error, so a value that fails is taken apart until every error has its own place.
"""

from typing import Annotated, Any, NamedTuple, get_args, get_origin

import msgspec
from msgspec import UNSET, Struct, UnsetType

from ascmodel.i18n import tr
from ascmodel.profile.parts.schema import ConfigSchema
from ascmodel.profile.setup import Config


class Violation(NamedTuple):
    path: str
    message: str


class FittedConfig(NamedTuple):
    config: Config
    violations: list[Violation]
    dropped: list[str]
    """The JSON paths of what had to go."""


def fit(config: Config) -> FittedConfig:
    """The config without whatever the schema forbids. It is empty if a required part at the top is unusable."""
    result = FittedConfig({}, [], [])
    fitted = _fit(config, ConfigSchema, "$", result)
    return result if fitted is UNSET else result._replace(config=fitted)


def _error(value: Any, form: Any) -> str | None:
    try:
        msgspec.convert(value, form)
    except msgspec.ValidationError as error:
        return str(error)
    return None


def _fit(value: Any, form: Any, path: str, log: FittedConfig) -> Any:
    if _error(value, form) is None:
        return value
    known = len(log.violations)
    fitted = _without_unfit_members(value, form, path, log)
    if (reason := _error(fitted, form)) is None:
        return fitted
    if len(log.violations) == known:
        shown = msgspec.json.encode(value).decode()[:60]
        log.violations.append(Violation(path, tr("{value} is not allowed: {reason}", value=shown, reason=reason)))
    return UNSET


def _without_unfit_members(value: Any, form: Any, path: str, log: FittedConfig) -> Any:
    if get_origin(form) is Annotated or UnsetType in get_args(form):
        form = get_args(form)[0]
    if isinstance(value, list) and get_origin(form) is list:
        items = (_kept(item, get_args(form)[0], f"{path}[{position}]", log) for position, item in enumerate(value))
        return [item for item in items if item is not UNSET]
    if not isinstance(value, dict):
        return value
    if get_origin(form) is dict:
        forms = dict.fromkeys(value, get_args(form)[1])
    elif isinstance(form, type) and issubclass(form, Struct):
        forms = _field_types(value, form, path, log)
    else:
        return value
    entries = ((key, _kept(item, forms[key], f"{path}.{key}", log)) for key, item in value.items() if key in forms)
    return {key: item for key, item in entries if item is not UNSET}


def _field_types(record: Config, form: type[Struct], path: str, log: FittedConfig) -> dict[str, Any]:
    fields = msgspec.structs.fields(form)
    forms = {field.name: field.type for field in fields}
    for key in record:
        if key not in forms:
            log.violations.append(Violation(path, tr("perf-breakdown does not know the key “{key}”.", key=key)))
            log.dropped.append(f"{path}.{key}")
    for field in fields:
        if field.required and field.name not in record:
            log.violations.append(Violation(path, tr("The key “{key}” is required.", key=field.name)))
    return forms


def _kept(value: Any, form: Any, path: str, log: FittedConfig) -> Any:
    known = len(log.dropped)
    fitted = _fit(value, form, path, log)
    if fitted is UNSET:
        log.dropped[known:] = [path]
    return fitted
