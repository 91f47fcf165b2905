"""Which dtype a mix of operands gives. No kernel has float64, so where NumPy promotes to it, this gives float32."""

import math
import struct
import sys
from collections.abc import Sequence
from functools import cache, reduce
from typing import TypeAlias

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import (
    BFLOAT16,
    BOOL,
    CODES,
    DIGITS,
    FLOAT16,
    FLOAT32,
    FLOATS,
    INT64,
    INTEGERS,
    dtype_name,
    holds,
)
from ascmodel.symbols import Expr
from ascmodel.tensors.terms.term import Term

Operand: TypeAlias = Term | bool | int | float | Expr

INT32 = CODES["int32"]
HALVES = (FLOAT16, BFLOAT16)
KNOWN_DTYPES = {BOOL, *INTEGERS, *FLOATS}
FLOAT_RANGES = {
    FLOAT16: (2.0**-14, 65504.0),
    BFLOAT16: (2.0**-126, 3.3895313892515355e38),
    FLOAT32: (2.0**-126, 3.4028234663852886e38),
    CODES["float64"]: (sys.float_info.min, sys.float_info.max),
}
"""The least normal magnitude, and the largest."""


def known_dtype(dtype: int) -> int:
    if dtype not in KNOWN_DTYPES:
        raise InputError(tr("Values of dtype {dtype} cannot be computed.", dtype=dtype_name(dtype)))
    return dtype


@cache
def limits(dtype: int) -> tuple[int, int]:
    """The range in which it holds every whole number."""
    if dtype in FLOATS:
        return -(2 ** DIGITS[dtype]), 2 ** DIGITS[dtype]
    if dtype == BOOL:
        return 0, 1
    sign, _, bits = dtype_name(dtype).partition("int")
    return (0, 2 ** int(bits) - 1) if sign else (-(2 ** (int(bits) - 1)), 2 ** (int(bits) - 1) - 1)


def rounded(value: float, dtype: int) -> float:
    """A number as a 16-bit float holds it."""
    if dtype not in HALVES or not math.isfinite(value):
        return value
    if dtype == BFLOAT16:
        fraction, exponent = math.frexp(value)
        return math.ldexp(round(fraction * 256), exponent - 8)
    return struct.unpack("e", struct.pack("e", value))[0] if abs(value) < 65520 else math.copysign(math.inf, value)


def promoted(operands: Sequence[Operand]) -> int:
    """A Python number, and in PyTorch a tensor without dims, counts only if it is of a higher kind."""
    is_numpy = any(isinstance(each, Term) and each.is_numpy for each in operands)
    tiers: dict[int, list[int]] = {}
    for each in operands:
        if not isinstance(each, Term):
            tiers.setdefault(2, []).append(BOOL if type(each) is bool else FLOAT32 if type(each) is float else INT64)
        else:
            tiers.setdefault(2 if each.is_weak else int(not each.shape and not is_numpy), []).append(each.dtype)
    found = (reduce(lambda a, b: _pair(a, b, is_numpy), tiers[tier]) for tier in sorted(tiers))
    return max(found, key=_kind)


def _kind(dtype: int) -> int:
    return 2 if dtype in FLOATS else int(dtype != BOOL)


def _pair(a: int, b: int, is_numpy: bool) -> int:
    low, high = sorted((a, b), key=_kind)
    if _kind(low) < _kind(high):
        return FLOAT32 if is_numpy and high in HALVES and not holds(high, low) else high
    wider = (FLOAT32,) if a in FLOATS else (CODES["int16"], INT32, INT64)
    found = next((each for each in (a, b, *wider) if holds(each, a) and holds(each, b)), None)
    if found is None:
        raise InputError(tr("No dtype holds both {a} and {b}. Cast one of them.", a=dtype_name(a), b=dtype_name(b)))
    return found
