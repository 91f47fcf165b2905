"""Between protobuf's literals and values."""

import math
import struct
from contextlib import suppress
from typing import Any

from ascmodel.errors import InputError
from ascmodel.formats.graphdef.textproto import Message, print_value, quote, unquote
from ascmodel.i18n import tr
from ascmodel.symbols import Expr, Kind, parse_wire

_TRUTHS = {"true": True, "True": True, "t": True, "1": True, "false": False, "False": False, "f": False, "0": False}


def read_scalar(name: str, kind: str, literal: str | Message) -> Any:
    if isinstance(literal, str):
        if kind in ("str", "expr", "enum"):
            return parse_wire(unquote(literal)) if kind == "expr" else unquote(literal)
        with suppress(ValueError, KeyError):
            if kind == "bool":
                return _TRUTHS[literal]
            if kind == "float":
                return float(literal if literal.lower().endswith("inf") else literal.rstrip("fF"))
            if -(2**63) <= (number := int(literal, 0)) < 2**63:
                return number
    raise wrong_value(name, print_value(literal))


def write_scalar(name: str, kind: str, value: object) -> str:
    match kind, value:
        case "int", int(number) if -(2**63) <= number < 2**63:
            return str(int(number))
        case "bool", int(flag):
            return "true" if flag else "false"
        case "float", int(real) | float(real):
            return float_literal(real)
        case "str", str(text):
            return quote(text)
        case "expr", Expr() as expr:
            if not expr.valid and expr.kind is not Kind.OPAQUE:
                raise InputError(tr("The toolchain cannot read the expression {text}.", text=expr.text))
            return quote(expr.wire)
    raise wrong_value(name, str(value))


def wrong_value(name: str, text: str) -> InputError:
    return InputError(tr("The field {name} cannot hold {text}.", name=name, text=text[:60]))


def as_float32(value: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", value))[0])
    except (OverflowError, struct.error):
        return math.inf if value > 0 else -math.inf


def float_literal(value: float) -> str:
    """Six digits where they give the same float32, else nine, as protobuf prints."""
    single = as_float32(value)
    short = f"{single:.6g}"
    return short if as_float32(float(short)) == single else f"{single:.9g}"
