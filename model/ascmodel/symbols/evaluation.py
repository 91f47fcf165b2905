"""The exact value of an expression at given sizes."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from ascmodel.symbols.kinds import Kind

if TYPE_CHECKING:
    from ascmodel.symbols.expr import Expr

Exact = int | Fraction
_MAX_BITS = 4096


def value_at(expr: Expr, sizes: Mapping[str, int]) -> Exact | None:
    """None when a symbol is missing, or the value is undefined, irrational or astronomical."""
    try:
        return _value(expr, sizes)
    except (KeyError, ArithmeticError):
        return None


def _value(expr: Expr, sizes: Mapping[str, int]) -> Exact:
    if expr.integer is not None:
        return expr.integer
    if not expr.operands:
        if expr.kind is Kind.SYMBOL:
            return operator.index(sizes[expr.wire])
        if expr.number is None:
            raise ArithmeticError
        return expr.number
    result = _value(expr.operands[0], sizes)
    if len(expr.operands) == 1:
        return _UNARY[expr.kind](result)
    combine = _BINARY[expr.kind]
    for operand in expr.operands[1:]:
        result = combine(result, _value(operand, sizes))
        if bit_length(result) > _MAX_BITS:
            raise OverflowError
    return result


def bit_length(value: Exact) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _power(base: Exact, exponent: Exact) -> Exact:
    if exponent.denominator != 1 or (bit_length(base) - 1) * abs(exponent.numerator) > _MAX_BITS:
        raise ArithmeticError
    return Fraction(base) ** exponent.numerator


_UNARY: dict[Kind, Callable[[Exact], Exact]] = {
    Kind.FLOOR: math.floor,
    Kind.CEILING: math.ceil,
    Kind.ABS: lambda value: max(value, -value),
}
_BINARY: dict[Kind, Callable[[Exact, Exact], Exact]] = {
    Kind.SUM: operator.add,
    Kind.PRODUCT: operator.mul,
    Kind.POWER: _power,
    Kind.MOD: operator.mod,
    Kind.MAX: max,
    Kind.MIN: min,
}
