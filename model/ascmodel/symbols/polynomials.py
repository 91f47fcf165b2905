"""Multiplying out. Anything but a sum, a product or a whole power is a variable.

Quotients are brought to one denominator and cancelled by sympy. Importing it takes longer than opening most graphs,
so it waits for the first expression that divides.
"""

from functools import cache
from typing import Any

from ascmodel.errors import InputError
from ascmodel.symbols.expr import ONE, Expr, memoised, product, total
from ascmodel.symbols.kinds import Kind

_MAX_WORK = 1_000_000
"""Term products times variables, in one expansion."""
_MAX_TERMS = 4000
_SMALLEST_RING = 8


def as_power(factor: Expr) -> tuple[Expr, int]:
    if factor.kind is Kind.POWER and factor.operands[1].integer is not None:
        return factor.operands[0], factor.operands[1].integer
    return factor, 1


def variables(expr: Expr) -> set[Expr]:
    base = as_power(expr)[0]
    if base.kind in (Kind.SUM, Kind.PRODUCT):
        return set().union(*map(variables, base.operands))
    return set() if base.kind is Kind.NUMBER else {base}


@memoised
def quotient(expr: Expr) -> tuple[Expr, Expr]:
    """A numerator and a denominator, multiplied out, with whole coefficients.

    Raises `ArithmeticError` or `InputError` when they would be too large, or the denominator zero.
    """
    if polynomial := _distributed(expr):
        return polynomial, ONE
    expansion = _Expansion(sorted(variables(expr), key=lambda variable: variable.wire))
    top, bottom = expansion.fraction(expr)
    if not bottom:
        raise ZeroDivisionError
    if len(bottom) == 1 or not top:  # the general greatest common divisor has no bound on its time
        top, bottom = top.cancel(bottom)
    return expansion.expression(top), expansion.expression(bottom)


@memoised
def _distributed(expr: Expr) -> Expr | None:
    """None if it divides. Sparse and memoised by part, so the slices of one wide sum share their work."""
    base, exponent = as_power(expr)
    if exponent < 0 or (expr.constant is not None and expr.integer is None):
        return None
    if base.kind not in (Kind.SUM, Kind.PRODUCT):
        return expr
    given = expr.operands if base is expr else (base,) * exponent
    parts = tuple(filter(None, map(_distributed, given)))
    if len(parts) < len(given):
        return None
    if expr.kind is Kind.SUM:
        return expr if parts == given else total(parts)
    result, work = product(part for part in parts if part.kind is not Kind.SUM), 0
    for part in parts:
        if part.kind is Kind.SUM:
            if (work := work + len(result.terms) * len(part.terms)) > _MAX_TERMS:
                raise OverflowError
            result = total(left * right for left in result.terms for right in part.terms)
    return result


def multiplied_out(expr: Expr) -> Expr:
    """The same value without brackets where that is shorter."""
    try:
        return min(_distributed(expr) or expr, expr, key=lambda form: len(form.text))
    except (OverflowError, InputError):
        return expr


def warm_up() -> None:
    """Load sympy now, say on a spare thread, so that the first proof does not wait for it."""
    _ring(_SMALLEST_RING)


@cache
def _ring(size: int) -> Any:
    from sympy import ZZ
    from sympy.polys.rings import PolyRing

    return PolyRing([f"x{index}" for index in range(size)], ZZ)


class _Expansion:
    def __init__(self, names: list[Expr]) -> None:
        self.work = 0
        self.spend(len(names) ** 2)
        # A ring is slow to make, so a few sizes serve all expressions.
        self.ring = _ring(max(_SMALLEST_RING, 1 << (len(names) - 1).bit_length()))
        self.generators = dict(zip(names, self.ring.gens, strict=False))

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > _MAX_WORK:
            raise OverflowError

    def times(self, left: Any, right: Any) -> Any:
        if left == 1 or right == 1:
            return right if left == 1 else left
        self.spend(len(left) * len(right) * (self.ring.ngens + 40))
        return left * right

    def fraction(self, expr: Expr) -> tuple[Any, Any]:
        one = self.ring.one
        if expr in self.generators:
            return self.generators[expr], one
        if expr.number is not None:
            return one * expr.number.numerator, one * expr.number.denominator
        base, exponent = as_power(expr)
        if base is expr:
            parts = [self.fraction(operand) for operand in expr.operands]
        else:
            pair = self.fraction(base)
            parts = [pair if exponent > 0 else pair[::-1]] * abs(exponent)
        top, bottom = parts[0]
        for above, below in parts[1:]:
            if expr.kind is not Kind.SUM:
                top, bottom = self.times(top, above), self.times(bottom, below)
            elif below == bottom:
                top = top + above
            else:
                top, bottom = self.times(top, below) + self.times(above, bottom), self.times(bottom, below)
                if len(bottom) == 1:
                    top, bottom = top.cancel(bottom)
        return top, bottom

    def expression(self, polynomial: Any) -> Expr:
        if len(polynomial) > _MAX_TERMS:
            raise OverflowError
        return total(
            product([int(coefficient), *(name**n for name, n in zip(self.generators, exponents, strict=False) if n)])
            for exponents, coefficient in polynomial.items()
        )
