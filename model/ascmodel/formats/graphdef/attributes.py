"""A node's IR attributes, as AttrDef messages."""

from collections.abc import Mapping

from ascmodel.formats.graphdef.scalars import read_scalar, write_scalar
from ascmodel.formats.graphdef.schema import LIST_TYPES, SCHEMA
from ascmodel.formats.graphdef.textproto import Message, block, blocks, print_value, quote, read_value, string
from ascmodel.ir.node import AttrValue
from ascmodel.symbols import Expr, as_expr

_FIELDS = {str: "s", int: "i", float: "f", bool: "b"}
_LIST_TYPE_OF = dict(zip(_FIELDS.values(), LIST_TYPES[1:], strict=True))
_DECLARED = {"int": "i", "float": "f", "bool": "b"}


def read_attrs(ir_attr_def: Message) -> tuple[dict[str, AttrValue], dict[str, AttrValue]]:
    """The attributes, and the `kept` entries for those whose kind a node cannot hold."""
    attrs: dict[str, AttrValue] = {}
    kept: dict[str, AttrValue] = {}
    for entry in blocks(ir_attr_def, "attr"):
        name, message = string(entry, "key"), block(entry, "value")
        if (value := _read_value(name, message)) is None:
            kept[f"ir_attr_def.{name}"] = print_value(message)
        else:
            attrs[name] = value
    return attrs, kept


def write_attrs(attrs: Mapping[str, AttrValue], raw: Mapping[str, AttrValue], declared: Mapping[str, str]) -> Message:
    values = {
        **{name: read_value(str(text)) for name, text in raw.items()},
        **{name: _write_value(name, value, declared.get(name, "")) for name, value in attrs.items()},
    }
    return tuple(("attr", (("key", quote(name)), ("value", values[name]))) for name in sorted(values))


def _read_value(name: str, message: Message) -> AttrValue | None:
    match message:
        case (("list", tuple(items)),):
            used = {field for field, _ in items} - {"val_type"}
            if len(used) == 1 and used <= _LIST_TYPE_OF.keys():
                kind = SCHEMA["List"][used.pop()].kind
                return tuple(read_scalar(name, kind, item) for field, item in items if field != "val_type")
            return () if items == (("val_type", _LIST_TYPE_OF["i"]),) else None
        case ((str(field), str(literal)),) if field in SCHEMA["AttrDef"] and field != "list":
            value: AttrValue = read_scalar(name, SCHEMA["AttrDef"][field].kind, literal)
            return value
    return None


def _write_value(name: str, value: AttrValue, declared: str) -> Message:
    """The toolchain finds an attribute only under the kind that its op declares."""
    if isinstance(value, tuple):
        field = "f" if float in map(type, value) else _FIELDS.get(type(value[0]), "i") if value else "i"
        items = ((field, write_scalar(name, SCHEMA["List"][field].kind, item)) for item in value)
        return (("list", (*items, ("val_type", _LIST_TYPE_OF[field]))),)
    if declared == "expression" and isinstance(value, int):
        value = as_expr(value)
    elif declared == "string" and not isinstance(value, Expr):
        value = str(value)
    field = _FIELDS.get(type(value), "expression")
    if isinstance(value, int):
        field = _DECLARED.get(declared, field)
    return ((field, write_scalar(name, SCHEMA["AttrDef"][field].kind, value)),)
