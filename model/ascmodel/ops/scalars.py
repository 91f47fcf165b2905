"""A Scalar's value: the text of a number, or an expression of axis sizes."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache

from ascmodel.ir.dtypes import DIGITS, FLOAT16, FLOAT32, INTEGERS, dtype_bits, dtype_name
from ascmodel.ir.header import Header
from ascmodel.ir.node import AttrValue, Node
from ascmodel.symbols import Expr
from ascmodel.symbols.evaluation import value_at


def scalar_value(text: object) -> float | None:
    """The number in a Scalar's `value`, where that is text."""
    return None if isinstance(text, Expr) else _read(str(text))


@lru_cache(maxsize=4096)
def _read(text: str) -> float | None:
    spelled = re.sub(r"(?<=[\d.])f$", "", text.strip().lower())  # the text goes into C++ as it is
    if "_" in spelled or not spelled.isascii():  # only Python reads these
        return None
    try:
        return float({"true": "1", "false": "0"}.get(spelled, spelled))
    except ValueError:
        return None


def present_value(header: Header, node: Node) -> AttrValue | None:
    """As a file would have it at the present sizes. It stays an expression only while it has symbols."""
    value = node.attrs.get("value")
    if not isinstance(value, Expr):
        return value
    value = header.resolve(value)
    if node.spelling and node.spelling.number is value:
        return node.spelling.text
    return spelled(value, node.params.dtype)


def spelled(value: Expr, dtype: int | None) -> str | Expr:
    if value.integer is not None and dtype in INTEGERS:
        return str(value.integer)
    number = real_value(value, {})
    return value if number is None else repr(number)


def real_value(value: Expr, sizes: Mapping[str, int]) -> float | None:
    exact = value_at(value, sizes)
    return None if exact is None or not -1e300 < exact < 1e300 else float(exact)


def is_exact(node: Node, dtype: int) -> bool:
    """Whether the node is a Scalar whose number this dtype holds without rounding."""
    value = scalar_value(node.attrs.get("value")) if node.op == "Scalar" else None
    if value is None or not math.isfinite(value):
        return value is not None and dtype in (FLOAT16, FLOAT32)
    if dtype in INTEGERS:
        return (
            value.is_integer() and -(not dtype_name(dtype).startswith("u")) <= value / 2 ** (dtype_bits(dtype) - 1) < 1
        )
    return (
        dtype in DIGITS and is_in_range(value, dtype) and math.ldexp(math.frexp(value)[0], DIGITS[dtype]).is_integer()
    )


def is_in_range(value: object, dtype: int) -> bool:
    """Whether a Scalar's value survives in a float dtype, if rounded. Only float16's range is narrow."""
    number = scalar_value(value)
    if number is None or not math.isfinite(number):
        return dtype == FLOAT32 or (number is not None and dtype == FLOAT16)
    return dtype != FLOAT16 or number == 0 or 2**-14 <= abs(number) <= 65504
