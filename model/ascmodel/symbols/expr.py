"""Interned expressions, built into the structure that the toolchain's SymEngine gives them.

The structure decides the text in a file, so nothing here distributes a product or assumes that a symbol is positive
or whole. Algebra that needs either is in `polynomials` and `proofs`, and its results are never written.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from threading import Lock
from typing import NoReturn
from weakref import WeakValueDictionary

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.symbols.evaluation import value_at
from ascmodel.symbols.kinds import (
    MAX_EXPONENT,
    MAX_INTEGER,
    MAX_LENGTH,
    MAX_NESTING,
    MAX_SUMS_MULTIPLIED,
    MEMO_SIZE,
    Kind,
    Number,
    is_name,
)
from ascmodel.symbols.text import show
from ascmodel.symbols.wire import spell, spell_number, toolchain_hash

memoised = lru_cache(maxsize=MEMO_SIZE)


class Expr:
    """An immutable expression. Equal structure is the same object, so `==` and `hash` go by identity.

    Operators raise `InputError` on a division by zero and on a result past the limits.
    """

    kind: Kind
    operands: tuple[Expr, ...] = ()
    """The number, if any, comes first in a sum or a product. A quotient is a product with a negative power."""
    wire: str
    """The toolchain's exact text; for a symbol, its name."""
    constant: Number | None = None
    integer: int | None = None
    valid: bool = True
    """Whether the toolchain can read `wire` back."""
    nesting: int = 0
    """No fewer than the levels of brackets in either spelling."""

    @cached_property
    def text(self) -> str:
        return show(self)

    @cached_property
    def symbols(self) -> frozenset[str]:
        if self.kind is Kind.SYMBOL:
            return frozenset([self.wire])
        return frozenset().union(*[operand.symbols for operand in self.operands])

    @cached_property
    def number(self) -> Fraction | None:
        if isinstance(self.constant, float):
            return Fraction(self.wire)
        return None if self.constant is None else Fraction(self.constant)

    @property
    def terms(self) -> tuple[Expr, ...]:
        return self.operands if self.kind is Kind.SUM else (self,)

    def split_coefficient(self) -> tuple[Number, tuple[Expr, ...]]:
        """The numeric factor, and the others."""
        factors = self.operands if self.kind is Kind.PRODUCT else (self,)
        coefficient = factors[0].constant
        return (1, factors) if coefficient is None else (coefficient, factors[1:])

    def substitute(self, values: Mapping[str, Expr]) -> Expr:
        """Replace symbols, all at once."""
        if self.kind is Kind.SYMBOL:
            return values.get(self.wire, self)
        if values.keys().isdisjoint(self.symbols):
            return self
        return build(self.kind, [operand.substitute(values) for operand in self.operands])

    def evaluate(self, sizes: Mapping[str, int]) -> Fraction | None:
        """The exact value, or None when a symbol is missing or the value is undefined."""
        value = value_at(self, sizes)
        return None if value is None else Fraction(value)

    def __add__(self, other: Expr | int) -> Expr:
        return _total((self, _operand(other)))

    def __mul__(self, other: Expr | int) -> Expr:
        return _product((self, _operand(other)))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Expr:
        return self * -1

    def __sub__(self, other: Expr | int) -> Expr:
        return self + -other

    def __rsub__(self, other: int) -> Expr:
        return -self + other

    def __truediv__(self, other: Expr | int) -> Expr:
        return self * _operand(other) ** -1

    def __rtruediv__(self, other: int) -> Expr:
        return self**-1 * other

    def __floordiv__(self, other: Expr | int) -> Expr:
        return floor(self / other)

    def __rfloordiv__(self, other: int) -> Expr:
        return floor(other / self)

    def __mod__(self, other: Expr | int) -> Expr:
        return _modulo(self, _operand(other))

    def __rmod__(self, other: int) -> Expr:
        return _modulo(number(other), self)

    def __pow__(self, other: Expr | int) -> Expr:
        return _power(self, _operand(other))

    def __rpow__(self, other: int) -> Expr:
        return _power(number(other), self)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Expr {self.text}>"

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("An expression is immutable.")

    def __reduce__(self) -> tuple[Callable[..., Expr], tuple[object, ...]]:
        if self.constant is not None:
            return number, (self.constant,)
        return (_node, (self.kind, self.operands)) if self.operands else (leaf, (self.kind, self.wire))


_interned: WeakValueDictionary[tuple[Kind, object], Expr] = WeakValueDictionary()
_interning = Lock()


def _intern(kind: Kind, key: object, **fields: object) -> Expr:
    expr = Expr()
    expr.__dict__.update(fields, kind=kind)
    with _interning:
        return _interned.setdefault((kind, key), expr)


def _node(kind: Kind, operands: tuple[Expr, ...]) -> Expr:
    nesting, valid = 0, not (kind is Kind.POWER and operands[1].wire == "Rational(1 , 2)")  # spelt Sqrt, never read
    for operand in operands:
        nesting = max(nesting, operand.nesting)
        valid = valid and operand.valid
    # The toolchain nests the operands of Max and Min in pairs.
    nesting += max(2, len(operands)) if kind is Kind.MAX or kind is Kind.MIN else 2
    if nesting >= MAX_NESTING:
        raise too_deep()
    if len(wire := spell(kind, operands)) > MAX_LENGTH:
        raise too_long()
    return _intern(kind, operands, operands=operands, wire=wire, valid=valid, nesting=nesting)


def too_deep() -> InputError:
    return InputError(tr("The expression is nested too deeply."))


def too_long() -> InputError:
    return InputError(tr("The expression is longer than the limit of {limit} characters.", limit=MAX_LENGTH))


def leaf(kind: Kind, wire: str) -> Expr:
    return _intern(kind, wire, wire=wire, valid=kind is not Kind.OPAQUE)


@memoised
def symbol(name: str) -> Expr:
    if not is_name(name):
        message = tr(
            "“{name}” cannot name a symbol. Start with a letter A-Z, go on with letters, digits or _, "
            "and avoid the toolchain's own words, such as Max.",
            name=name[:40],
        )
        raise InputError(message)
    return leaf(Kind.SYMBOL, name)


@lru_cache(maxsize=MEMO_SIZE, typed=True)
def number(value: Number) -> Expr:
    if isinstance(value, float):
        value = float(f"{value:.15g}") + 0.0  # the digits that the toolchain prints, and no -0.0
        if value and not 1e-4 <= abs(value) < 1e14:
            raise InputError(tr("The toolchain cannot read back a decimal this large or small. Write a fraction."))
    elif abs(value.numerator) > MAX_INTEGER or value.denominator > MAX_INTEGER:
        raise InputError(tr("The number does not fit in a 64-bit integer."))
    elif value.denominator == 1:
        value = int(value)
    wire = spell_number(value)
    return _intern(Kind.NUMBER, wire, wire=wire, constant=value, integer=value if type(value) is int else None)


ZERO = number(0)
ONE = number(1)
_by_wire = operator.attrgetter("wire")


def _operand(value: Expr | int) -> Expr:
    return value if isinstance(value, Expr) else number(operator.index(value))


def total(terms: Iterable[Expr | int]) -> Expr:
    return _total(tuple(map(_operand, terms)))


def product(factors: Iterable[Expr | int]) -> Expr:
    return _product(tuple([each if isinstance(each, Expr) else _operand(each) for each in factors]))


@memoised
def _total(parts: tuple[Expr, ...]) -> Expr:
    constant: Number = 0
    like: dict[tuple[Expr, ...], list[Expr]] = {}
    for part in parts:
        for term in part.terms:
            if term.constant is not None:
                constant += term.constant
            else:
                like.setdefault(term.split_coefficient()[1], []).append(term)
    terms = []
    for factors, same in like.items():
        if len(same) == 1:
            terms.append(same[0])
        elif coefficient := sum(term.split_coefficient()[0] for term in same):
            terms.append(_product((number(coefficient), *factors)))
    terms.sort(key=_by_wire)
    if constant or not terms:
        terms.insert(0, number(constant))
    if len(terms) == 1:
        return terms[0]
    if Kind.SUM in [term.kind for term in terms]:  # as in 2*(a + b) - (a + b) + c
        return _total(tuple(terms))
    return _node(Kind.SUM, tuple(terms))


@memoised
def _product(parts: tuple[Expr, ...]) -> Expr:
    coefficient = ONE
    like: dict[Expr, list[Expr]] = {}
    for part in parts:
        for factor in part.operands if part.kind is Kind.PRODUCT else (part,):
            if factor.constant is None:
                like.setdefault(factor.operands[0] if factor.kind is Kind.POWER else factor, []).append(factor)
            else:
                coefficient = factor if coefficient is ONE else number((coefficient.constant or 0) * factor.constant)
    if not like or not coefficient.constant:
        return coefficient
    factors, sums, settled = [], 0, True
    for base, same in like.items():
        factor = same[0]
        if len(same) > 1:
            factor = base ** total(each.operands[1] if each.kind is Kind.POWER else ONE for each in same)
            settled = False
        sums += base.kind is Kind.SUM
        factors.append(factor)
    if not settled:  # merged powers may have become numbers or products
        return _product((coefficient, *factors))
    if sums > MAX_SUMS_MULTIPLIED:
        raise InputError(tr("A product may hold at most {limit} sums.", limit=MAX_SUMS_MULTIPLIED))
    factors.sort(key=_by_wire)
    if coefficient is not ONE:
        factors.insert(0, coefficient)
    return factors[0] if len(factors) == 1 else _node(Kind.PRODUCT, tuple(factors))


@memoised
def _power(base: Expr, exponent: Expr) -> Expr:
    if exponent.constant == 0 or base is ONE:
        return ONE
    if exponent is ONE:
        return base
    if exponent.constant is not None and not -MAX_EXPONENT <= exponent.constant <= MAX_EXPONENT:
        raise InputError(tr("An exponent may be at most {limit}.", limit=MAX_EXPONENT))
    if base.number is not None and exponent.constant is not None:
        if exponent.integer is None:
            raise InputError(tr("A number can only be raised to a whole power."))
        if exponent.integer < 0 and not base.number:
            raise _division_by_zero()
        exact = number(base.number**exponent.integer)
        return exact * number(1.0) if isinstance(base.constant, float) else exact
    if exponent.integer is not None:
        if base.kind is Kind.PRODUCT:
            return product(factor**exponent for factor in base.operands)
        if base.kind is Kind.POWER:
            return base.operands[0] ** (base.operands[1] * exponent)
    return _node(Kind.POWER, (base, exponent))


def _division_by_zero() -> InputError:
    return InputError(tr("This divides by zero."))


@memoised
def _modulo(dividend: Expr, divisor: Expr) -> Expr:
    if divisor.constant == 0:
        raise _division_by_zero()
    if dividend.constant is not None and divisor.constant is not None:
        return number(dividend.constant % divisor.constant)
    return _node(Kind.MOD, (dividend, divisor))


@memoised
def _rounded(kind: Kind, value: Expr) -> Expr:
    if value.number is not None:
        return number(math.floor(value.number) if kind is Kind.FLOOR else math.ceil(value.number))
    if value.kind in (Kind.FLOOR, Kind.CEILING):
        return value
    if value.kind is Kind.SUM and value.operands[0].integer is not None:
        return value.operands[0] + _rounded(kind, total(value.operands[1:]))
    return _node(kind, (value,))


def floor(value: Expr | int) -> Expr:
    return _rounded(Kind.FLOOR, _operand(value))


def ceiling(value: Expr | int) -> Expr:
    return _rounded(Kind.CEILING, _operand(value))


@memoised
def _extreme(kind: Kind, *values: Expr) -> Expr:
    flat = {each for value in values for each in (value.operands if value.kind is kind else (value,))}
    numbers = sorted((each for each in flat if each.constant is not None), key=lambda each: (each.number, each.wire))
    flat.difference_update(numbers[:-1] if kind is Kind.MAX else numbers[1:])
    if len(flat) == 1:
        return flat.pop()
    return _node(kind, tuple(sorted(flat, key=lambda each: (toolchain_hash(each), each.wire))))


def maximum(first: Expr | int, *others: Expr | int) -> Expr:
    return _extreme(Kind.MAX, *map(_operand, (first, *others)))


def minimum(first: Expr | int, *others: Expr | int) -> Expr:
    return _extreme(Kind.MIN, *map(_operand, (first, *others)))


def negated(value: Expr) -> Expr:
    """Minus `value` term by term, where `-value` would keep a sum in its brackets."""
    return total(-term for term in value.terms)


def _absolute(value: Expr) -> Expr:
    if value.kind is Kind.ABS or value.constant is not None:
        return -value if (value.constant or 0) < 0 else value
    # The sign that counts is the constant's, or else that of the term with the lowest hash.
    lead = min(
        value.terms, key=lambda term: (term.constant is None, toolchain_hash(product(term.split_coefficient()[1])))
    )
    return _absolute(negated(value)) if lead.split_coefficient()[0] < 0 else _node(Kind.ABS, (value,))


def _relation(kind: Kind, left: Expr, right: Expr) -> Expr:
    if left is right or (left.number is not None and right.number is not None):
        holds = {Kind.EQ: operator.eq, Kind.NE: operator.ne, Kind.LT: operator.lt, Kind.LE: operator.le}[kind]
        return leaf(Kind.TRUTH, str(holds(left.number or 0, right.number or 0)))
    return _node(kind, (left, right)) if kind in (Kind.LT, Kind.LE) else _unordered(kind, left, right)


def _unordered(kind: Kind, *operands: Expr) -> Expr:
    return _node(kind, tuple(sorted(operands, key=_by_wire)))


_BUILDERS: dict[Kind, Callable[..., Expr]] = {
    Kind.SUM: lambda *terms: _total(terms),
    Kind.PRODUCT: lambda *factors: _product(factors),
    Kind.POWER: _power,
    Kind.MOD: _modulo,
    Kind.FLOOR: floor,
    Kind.CEILING: ceiling,
    Kind.MAX: maximum,
    Kind.MIN: minimum,
    Kind.ABS: _absolute,
    Kind.LOG: lambda value: ZERO if value is ONE else _node(Kind.LOG, (value,)),
    **{kind: partial(_relation, kind) for kind in (Kind.EQ, Kind.NE, Kind.LT, Kind.LE)},
    **{kind: partial(_unordered, kind) for kind in (Kind.AND, Kind.OR)},
}


def build(kind: Kind, operands: Sequence[Expr]) -> Expr:
    """The inverse of taking `.kind` and `.operands`."""
    return _BUILDERS[kind](*operands)
