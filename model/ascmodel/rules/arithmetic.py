"""A formula's value, twice over: exactly, on numbers or symbols, and as the graph engine's C++ computes it."""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ascmodel.rules.formula import NEGATE, OPERAND_COUNTS, SizeFormula
from ascmodel.symbols import ZERO, Expr, as_expr, at_most, ceiling, floor, is_whole, negated
from ascmodel.symbols.evaluation import bit_length

T = TypeVar("T")
RuleNumber = Fraction | Expr
_MAX_BITS = 2048
_ROOTS = Context(prec=60)


def _fold(formula: SizeFormula, operand: Callable[[str], T], operate: Callable[..., T]) -> T:
    stack: list[T] = []
    for step in formula.steps:
        if step == ",":
            del stack[-2]
        elif count := OPERAND_COUNTS.get(step):
            stack[-count:] = [operate(step, *stack[-count:])]
        else:
            stack.append(operand(step))
    return stack[0]


def exact_size(formula: SizeFormula, values: Mapping[str, Expr]) -> Expr:
    """Raises ZeroDivisionError, OverflowError, or ValueError (`InputError` included) where there is no value."""

    def operand(step: str) -> RuleNumber:
        return _narrowed(values[step]) if step in values else Fraction(_literal(step))

    value = _fold(formula, operand, _exactly)
    if isinstance(value, Fraction):
        return as_expr(math.trunc(value))
    if is_whole(value):
        return value
    return ceiling(value) if is_negative(value) else floor(value)


def is_negative(value: Expr) -> bool:
    """At all sizes. One sample spares nearly every proof."""
    return (value.evaluate(dict.fromkeys(value.symbols, 1000)) or 0) < 0 and at_most(ZERO, value) is False


def _literal(text: str) -> int | float:
    if len(text) > 40:
        raise OverflowError
    if text[:2].lower() == "0x":
        return float.fromhex(text) if "p" in text.lower() else int(text, 16)
    return int(text) if text.isdigit() else float(text)


def _narrowed(value: Expr) -> RuleNumber:
    return value if value.number is None else value.number


def _widened(value: RuleNumber) -> Expr:
    return value if isinstance(value, Expr) else as_expr(value.numerator) / value.denominator


def _exactly(step: str, *operands: RuleNumber) -> RuleNumber:
    if step in ("Div", "Mod") and operands[1] == 0:
        raise ZeroDivisionError
    if any(isinstance(operand, Expr) for operand in operands):
        return _narrowed(_ON_SYMBOLS[step](*map(_widened, operands)))
    value = Fraction(_ON_FRACTIONS[step](*operands))
    if bit_length(value) > _MAX_BITS:
        raise OverflowError
    return value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if (bit_length(base) - 1) * abs(exponent) > _MAX_BITS:
        raise OverflowError
    if exponent.denominator == 1 or not base:
        return base**exponent.numerator
    if base < 0:
        raise ValueError
    # A root is taken to 60 digits and rounded to 50, so that one that comes out even is exact.
    root = _ROOTS.power(*(_ROOTS.divide(Decimal(each.numerator), each.denominator) for each in (base, exponent)))
    return Fraction(Context(prec=50).plus(root)).limit_denominator(10**24)


def _unless_whole(rounding: Callable[[Expr], Expr], value: Expr) -> Expr:
    return value if is_whole(value) else rounding(value)


_COMMON: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    NEGATE: operator.neg,
    "Div": operator.truediv,
    "Mod": operator.mod,
    "Floor": math.floor,
    "Ceil": math.ceil,
}
_ON_FRACTIONS: dict[str, Callable[..., Any]] = {**_COMMON, "Pow": _power}
_ON_DOUBLES = {**_COMMON, "Pow": math.pow}
_ON_SYMBOLS: dict[str, Callable[..., Expr]] = {
    **_COMMON,
    "-": lambda left, right: left + negated(right),
    NEGATE: negated,
    "Pow": operator.pow,
    "Floor": partial(_unless_whole, floor),
    "Ceil": partial(_unless_whole, ceiling),
}


class _CValue(NamedTuple):
    value: int | float
    bits: int = 0
    """The width of an integer; 0 for a double."""


def engine_size(formula: SizeFormula, values: Mapping[str, int]) -> int | None:
    """None where C++ leaves the result undefined."""

    def operand(step: str) -> _CValue:
        if step in values:
            return _CValue(float(values[step]))
        value = int(step, 8) if step.isdigit() and step[0] == "0" else _literal(step)
        return _CValue(value, 0 if isinstance(value, float) else 32 if value < 2**31 else 64)

    try:
        result = int(_fold(formula, operand, _as_in_c).value)
    except (ArithmeticError, ValueError):
        return None
    return result if abs(result) < 2**63 else None


def _as_in_c(step: str, *operands: _CValue) -> _CValue:
    if step in ("+", "-", "*", NEGATE) and all(operand.bits for operand in operands):
        bits = max(operand.bits for operand in operands)
        half = 2 ** (bits - 1)
        return _CValue((_COMMON[step](*(operand.value for operand in operands)) + half) % (2 * half) - half, bits)
    return _CValue(float(_ON_DOUBLES[step](*(float(operand.value) for operand in operands))))
