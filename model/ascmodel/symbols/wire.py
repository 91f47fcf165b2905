"""The toolchain's spelling. It must match to the byte: the toolchain treats any other as an invalid expression."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from typing import TYPE_CHECKING

from ascmodel.symbols.kinds import Kind, Number

if TYPE_CHECKING:
    from ascmodel.symbols.expr import Expr

_MASK = 2**64 - 1
# SymEngine's type codes, which seed its hashes. That of Mod is not known.
_HASH_SEEDS = {
    Kind.POWER: 17,
    Kind.LOG: 29,
    Kind.FLOOR: 33,
    Kind.CEILING: 34,
    Kind.ABS: 77,
    Kind.MAX: 78,
    Kind.MIN: 79,
}


def spell_number(value: Number) -> str:
    return f"Rational({value.numerator} , {value.denominator})" if type(value) is Fraction else repr(value)


def spell(kind: Kind, operands: Sequence[Expr]) -> str:
    if kind is Kind.PRODUCT:
        return _product(operands)
    if kind is Kind.SUM:
        return _sum(operands)
    if kind is Kind.POWER and operands[1].constant is not None:
        return _power(operands[0].wire, operands[1].constant)
    wires = [operand.wire for operand in operands]
    if len(wires) == 1:
        return f"{kind}({wires[0]})"
    return reduce(lambda left, right: f"{kind}({left}, {right})", wires)


def _power(base: str, exponent: Number) -> str:
    if type(exponent) is int and exponent > 0:
        return base if exponent == 1 else f"({' * '.join([base] * exponent)})"
    if type(exponent) is Fraction and exponent == 0.5:
        return f"Sqrt({base})"
    return f"Pow({base}, {spell_number(exponent)})"


def _product(factors: Sequence[Expr], *coefficient: str) -> str:
    above, below = [*coefficient], []
    for factor in factors:
        if factor.kind is Kind.POWER and (exponent := factor.operands[1].constant or 0) < 0:
            below.append(_power(factor.operands[0].wire, -exponent))
        else:
            above.append(factor.wire)
    top = " * ".join(sorted(above)) or "1"
    return f"({top} / ({' * '.join(sorted(below))}))" if below else f"({top})"


def _sum(terms: Sequence[Expr]) -> str:
    added, subtracted = [], []
    for term in terms:
        if term.kind is not Kind.PRODUCT or (coefficient := term.operands[0].constant or 1) > 0:
            added.append(term.wire)
        elif term.operands[0].integer != -1:
            subtracted.append(_product(term.operands[1:], spell_number(-coefficient)))
        else:
            subtracted.append(term.operands[1].wire if len(term.operands) == 2 else _product(term.operands[1:]))
    return f"({' - '.join([' + '.join(sorted(added)), *sorted(subtracted)])})"


def toolchain_hash(expr: Expr) -> int:
    """SymEngine's hash, by which the toolchain orders the operands of Max and Min."""
    if expr.constant is not None:
        return _number_hash(expr.constant)
    if not expr.operands:
        return _mix(0, expr.wire.encode(errors="replace"))
    if expr.kind is Kind.PRODUCT:
        return _product_hash(*expr.split_coefficient())
    if expr.kind is not Kind.SUM:
        return _mix(_HASH_SEEDS.get(expr.kind, 0), map(toolchain_hash, expr.operands))
    result = _mix(16, [_number_hash(expr.operands[0].constant or 0)])
    for term in expr.operands:
        coefficient, factors = term.split_coefficient()
        if factors:
            rest = toolchain_hash(factors[0]) if len(factors) == 1 else _product_hash(1, factors)
            result ^= _mix(rest, [_number_hash(coefficient)])
    return result


def _product_hash(coefficient: Number, factors: Sequence[Expr]) -> int:
    powers = sorted(
        [*map(toolchain_hash, factor.operands)] if factor.kind is Kind.POWER else [toolchain_hash(factor), 1]
        for factor in factors
    )
    return _mix(15, [_number_hash(coefficient), *(part for power in powers for part in power)])


def _number_hash(value: Number) -> int:
    return value & _MASK if isinstance(value, int) else _mix(1, value.as_integer_ratio())


def _mix(seed: int, values: Iterable[int]) -> int:
    for value in values:
        seed = (seed ^ (value + 0x9E3779B9 + (seed << 6) + (seed >> 2))) & _MASK
    return seed
