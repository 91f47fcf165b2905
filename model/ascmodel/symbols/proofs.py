"""Proofs about expressions whose symbols are positive integers. Sound, incomplete, and bounded in effort.

An expression is first made *plain*: Ceiling, Mod, Min and Abs are rewritten with Floor and Max, in one spelling for
each value where that is cheap. A plain polynomial is then bounded from below, one variable at a time.
"""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

from ascmodel.symbols.evaluation import value_at
from ascmodel.symbols.expr import ONE, ZERO, Expr, build, floor, maximum, negated, number, product, total
from ascmodel.symbols.kinds import Kind
from ascmodel.symbols.polynomials import as_power, quotient, variables

_EFFORT = 12_000
_STEP_EFFORT = 100
_MAX_OPERANDS_COMPARED = 8


def _sample(expr: Expr, large: Iterable[str] = ()) -> int | None:
    """The value, rounded down, with every symbol 1 except the `large` ones."""
    value = value_at(expr, dict.fromkeys(expr.symbols, 1) | dict.fromkeys(large, 10**6))
    return None if value is None else math.floor(value)


def linear_parts(polynomial: Expr) -> tuple[int, int]:
    """The greatest common divisor of the coefficients of a polynomial's variable terms, and its constant."""
    factor = math.gcd(*(int(term.split_coefficient()[0]) for term in polynomial.terms if term.constant is None))
    return factor, polynomial.terms[0].integer or 0


class Prover:
    """Serves one question. Raises `ArithmeticError` or `InputError` when its effort is spent."""

    def __init__(self) -> None:
        self.effort = _EFFORT

    def spend(self, effort: int) -> None:
        self.effort -= effort
        if self.effort < 0:
            raise OverflowError

    def plain(self, expr: Expr) -> Expr:
        if not expr.operands:
            return number(Fraction(expr.wire)) if isinstance(expr.constant, float) else expr
        operands = [self.plain(operand) for operand in expr.operands]
        match expr.kind:
            case Kind.FLOOR:
                return self._floor(operands[0])
            case Kind.CEILING:
                return negated(self._floor(negated(operands[0])))
            case Kind.MOD:
                return operands[0] - operands[1] * self._floor(operands[0] / operands[1])
            case Kind.MAX:
                return self._maximum(operands)
            case Kind.MIN:
                return negated(self._maximum([*map(negated, operands)]))
            case Kind.ABS:
                return self._maximum([operands[0], negated(operands[0])])
        return expr if tuple(operands) == expr.operands else build(expr.kind, operands)

    def _floor(self, value: Expr) -> Expr:
        self.spend(10)
        top, bottom = quotient(value)
        if not self.whole(top) or not self._surely_positive(bottom):
            return floor(top / bottom)
        whole = [term for term in top.terms if self.whole(term / bottom)]
        rest = total([top, *map(negated, whole)])
        outside = total(term / bottom for term in whole)
        lead = max(rest.terms, key=lambda term: [factor.wire for factor in term.split_coefficient()[1]])
        if flipped := lead.constant is None and lead.split_coefficient()[0] < 0:
            rest = negated(rest) - 1  # floor(-n/d) is -1 - floor((n - 1)/d)
        carry = linear_parts(rest)[1] // bottom.integer if bottom.integer else 0
        inside = floor((rest - carry * bottom) / bottom) + carry
        return outside + (negated(inside) - 1 if flipped else inside)

    def _maximum(self, values: list[Expr]) -> Expr:
        if len(values) > _MAX_OPERANDS_COMPARED:
            return maximum(*values)
        kept: list[Expr] = []
        for top, bottom in map(quotient, values):
            value = top / bottom
            if not any(self.not_negative(other + negated(value)) for other in kept):
                kept = [*(other for other in kept if not self.not_negative(value + negated(other))), value]
        return maximum(*kept)

    def whole(self, plain: Expr) -> bool:
        if plain.kind in (Kind.SUM, Kind.PRODUCT, Kind.MAX):
            return all(map(self.whole, plain.operands))
        if plain.kind is Kind.POWER:
            return all(map(self.whole, plain.operands)) and self._holds(quotient(plain.operands[1])[0])
        return plain.kind in (Kind.SYMBOL, Kind.FLOOR) or plain.integer is not None

    def not_negative(self, plain: Expr) -> bool:
        return self._at_least(plain, 0)

    def positive(self, plain: Expr) -> bool:
        return self._at_least(plain, 1)

    def _surely_positive(self, polynomial: Expr) -> bool:
        return self.whole(polynomial) and self._holds(polynomial - 1)

    def _at_least(self, plain: Expr, least: int) -> bool:
        """Whether the numerator over a positive denominator is at least `least`."""
        value = _sample(plain)
        if value is None or value < 0:
            return False
        top, bottom = quotient(plain)
        if (_sample(bottom) or 0) < 0:
            top, bottom = negated(top), negated(bottom)
        return self._surely_positive(bottom) and self.whole(top) and self._holds(top - least)

    def _holds(self, polynomial: Expr) -> bool:
        """Whether a polynomial with whole coefficients and variables is never negative."""
        if polynomial.integer is not None:
            return polynomial.integer >= 0
        self.spend(len(polynomial.terms))
        value = _sample(polynomial)
        if value is None or value < 0:
            return False
        unsettled = [variable for variable in variables(polynomial) if variable.kind is not Kind.SYMBOL]
        unsettled = unsettled or [
            variable for term in polynomial.terms if term.split_coefficient()[0] < 0 for variable in variables(term)
        ]
        if not unsettled:  # it only grows from its value at ones
            return True
        self.spend(_STEP_EFFORT)
        variable = max(unsettled, key=lambda each: (each.nesting, each.wire))
        if (_sample(polynomial, large=variable.symbols) or 0) < 0:
            return False
        # Its values lie `factor` apart, so it is enough to stay above the greatest negative one.
        factor, constant = linear_parts(polynomial)
        return self._above_zero(polynomial + (factor - constant % factor), variable)

    def _above_zero(self, polynomial: Expr, variable: Expr) -> bool:
        powers = [_split_power(term, variable) for term in polynomial.terms]

        def positive_at(value: Expr) -> bool:
            return self.positive(total(rest * value**n for rest, n in powers))

        if variable.kind is Kind.MAX and all(map(positive_at, variable.operands)):
            return True
        for bound, side in self._bounds(variable):
            # p(variable) - p(bound) is (variable - bound) * slope.
            slope = total(side * rest * variable**i * bound ** (n - 1 - i) for rest, n in powers for i in range(n))
            if self.not_negative(slope) and positive_at(bound):
                return True
        return False

    def _bounds(self, variable: Expr) -> Iterator[tuple[Expr, int]]:
        """Bounds from below (1) and from above (-1)."""
        if variable.kind is Kind.SYMBOL:
            yield ONE, 1
        elif variable.kind is Kind.MAX:
            yield from ((operand, 1) for operand in variable.operands)
            yield total(variable.operands) / len(variable.operands), 1
        elif variable.kind is Kind.POWER:
            if self.positive(variable.operands[0]):
                yield (variable.operands[0] if self.positive(variable.operands[1]) else ONE), 1
        else:
            inside = variable.operands[0]
            for least in sorted({_sample(variable) or 0, 0}, reverse=True):
                if self.not_negative(inside - least):
                    yield number(least), 1
                    break
            top, bottom = quotient(inside)
            exact = self.whole(top) and self._surely_positive(bottom)
            yield inside - 1 + (1 / bottom if exact else ZERO), 1
            yield inside, -1


def _split_power(term: Expr, variable: Expr) -> tuple[Expr, int]:
    """A monomial without `variable`, and the power of `variable` that it held."""
    coefficient, factors = term.split_coefficient()
    powers = dict(map(as_power, factors))
    exponent = powers.pop(variable, 0)
    return product([int(coefficient), *(base**n for base, n in powers.items())]), exponent
