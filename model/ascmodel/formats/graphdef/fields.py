"""Between a message and a flat table, by dotted path, of the fields in which it departs from the usual.

A list of messages stays a tuple of messages, for the caller to take apart. An unknown field holds its protobuf text.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from ascmodel.errors import InputError
from ascmodel.formats.graphdef.scalars import read_scalar, write_scalar, wrong_value
from ascmodel.formats.graphdef.schema import SCHEMA, SchemaField
from ascmodel.formats.graphdef.textproto import Message, print_value, read_value
from ascmodel.i18n import tr
from ascmodel.symbols import parse_wire

FlatFields: TypeAlias = dict[str, Any]

NO_EXPR = parse_wire("")
_ZEROS = {"int": 0, "bool": False, "str": "", "expr": NO_EXPR}
_NOT_ZERO = {
    kind: {name: _ZEROS[field.kind] for name, field in fields.items() if field.usual is not None}
    for kind, fields in SCHEMA.items()
}


def flatten(message: Message, kind: str) -> FlatFields:
    """A missing scalar is zero, as protobuf has it. A missing message is taken to be the usual one."""
    groups: defaultdict[str, list[str | Message]] = defaultdict(list)
    for name, value in message:
        groups[name].append(value)
    flat: FlatFields = {name: zero for name, zero in _NOT_ZERO[kind].items() if name not in groups}
    for name, values in groups.items():
        field = SCHEMA[kind].get(name)
        if field is None:
            flat[name] = print_value(values[0]) if len(values) == 1 else tuple(map(print_value, values))
        elif len(values) > 1 and not field.repeated:
            raise InputError(tr("The field {name} is given more than once.", name=name))
        elif field.kind in SCHEMA:
            parts = tuple(part for part in values if isinstance(part, tuple))
            if len(parts) < len(values):
                raise wrong_value(name, print_value(values[0]))
            flat.update({name: parts} if field.repeated else _flatten_part(parts[0], field.kind, name))
        elif field.repeated:
            flat[name] = tuple(read_scalar(name, field.kind, value) for value in values)
        elif (scalar := read_scalar(name, field.kind, values[0])) != _usual(field):
            flat[name] = scalar
    return flat


def nest(flat: Mapping[str, Any], kind: str) -> Message:
    """The inverse of `flatten`: every message is spelled out, and zeros are left out."""
    own: FlatFields = {}
    below: defaultdict[str, list[tuple[str, Any]]] = defaultdict(list)
    for path, value in flat.items():
        name, dot, rest = path.partition(".")
        if dot:
            below[name].append((rest, value))
        else:
            own[name] = value
    message: list[tuple[str, str | Message]] = []
    for name, field in SCHEMA[kind].items():
        if field.repeated:
            values = _as_tuple(own.pop(name, ()))
            message += [(name, v if field.kind in SCHEMA else write_scalar(name, field.kind, v)) for v in values]
        elif field.kind in SCHEMA:
            message.append((name, _nest_part(tuple(below.pop(name, ())), field.kind)))
        elif (value := own.pop(name, _usual(field))) != _ZEROS[field.kind]:
            message.append((name, write_scalar(name, field.kind, value)))
    for name in (*own, *below):
        if name in SCHEMA[kind] or name in below or not (name.isascii() and name.replace("_", "0").isalnum()):
            raise InputError(tr("AscGraphDef has no place for the kept field {name}.", name=name))
        message += [(name, read_value(str(text))) for text in _as_tuple(own[name])]
    return tuple(message)


def prefixed(prefix: str, flat: Mapping[str, Any]) -> FlatFields:
    return {f"{prefix}.{path}": value for path, value in flat.items()}


def take(flat: FlatFields, prefix: str) -> FlatFields:
    """Remove the fields under a prefix, and return them without it."""
    start = f"{prefix}."
    return {path[len(start) :]: flat.pop(path) for path in [path for path in flat if path.startswith(start)]}


def take_list(flat: FlatFields, prefix: str) -> dict[str, FlatFields]:
    """The same for the items of a list, by their position as text."""
    items: dict[str, FlatFields] = {}
    for path, value in take(flat, prefix).items():
        position, _, rest = path.partition(".")
        items.setdefault(position, {})[rest] = value
    return items


@lru_cache(maxsize=2048)
def _flatten_part(message: Message, kind: str, name: str) -> FlatFields:
    return prefixed(name, flatten(message, kind))


@lru_cache(maxsize=2048)
def _nest_part(items: tuple[tuple[str, Any], ...], kind: str) -> Message:
    return nest(dict(items), kind)


def _usual(field: SchemaField) -> object:
    return _ZEROS[field.kind] if field.usual is None else field.usual


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)
