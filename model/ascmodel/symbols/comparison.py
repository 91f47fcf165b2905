"""Questions about sizes. Symbols count as positive integers, and what cannot be proved is unknown."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from itertools import islice
from math import gcd

from ascmodel.errors import InputError
from ascmodel.symbols.evaluation import Exact, value_at
from ascmodel.symbols.expr import ONE, ZERO, Expr, memoised, negated
from ascmodel.symbols.kinds import CONDITIONS
from ascmodel.symbols.polynomials import quotient
from ascmodel.symbols.proofs import Prover, linear_parts

_GIVING_UP = (ArithmeticError, InputError)
_MAX_TRIALS = 400
_MAX_CHARACTERS_TRIED = 400_000


class Verdict(Enum):
    EQUAL = "equal"
    DIFFERENT = "different"
    UNKNOWN = "unknown"


def _difference(prover: Prover, a: Expr, b: Expr) -> Expr:
    return prover.plain(a + negated(b))


@memoised
def compare(a: Expr, b: Expr) -> Verdict:
    """EQUAL or DIFFERENT where that holds at all sizes."""
    if a is b:
        return Verdict.EQUAL
    if a.constant is not None and b.constant is not None:
        return Verdict.EQUAL if a.number == b.number else Verdict.DIFFERENT
    if not (a.valid and b.valid):
        return Verdict.UNKNOWN
    seen = {left == right for _, left, right in islice(_trials(a, b), 3)}
    if len(seen) == 2:
        return Verdict.UNKNOWN
    with suppress(*_GIVING_UP):
        prover = Prover()
        top = quotient(_difference(prover, a, b))[0]
        if False not in seen:
            if top is ZERO or (prover.not_negative(top) and prover.not_negative(negated(top))):
                return Verdict.EQUAL
        elif _never_a_multiple(prover, top, 0) or prover.positive(top) or prover.positive(negated(top)):
            return Verdict.DIFFERENT
    return Verdict.UNKNOWN


def _never_a_multiple(prover: Prover, polynomial: Expr, divisor: int) -> bool:
    factor, constant = linear_parts(polynomial)
    step = gcd(factor, divisor)
    return step > 1 and constant % step != 0 and prover.whole(polynomial)


@memoised
def at_most(a: Expr, b: Expr) -> bool | None:
    """True if a <= b at all sizes, False if at none, and None otherwise or when there is no proof."""
    if a.number is not None and b.number is not None:
        return a.number <= b.number
    if a.valid and b.valid:
        with suppress(*_GIVING_UP):
            prover = Prover()
            room = _difference(prover, b, a)
            if prover.not_negative(room):
                return True
            if prover.positive(negated(room)):
                return False
    return None


@memoised
def is_whole(expr: Expr) -> bool | None:
    """True if it is an integer at all sizes, False if at none, and None otherwise or when there is no proof."""
    if expr.number is not None:
        return expr.number.denominator == 1
    if expr.kind in CONDITIONS:
        return False
    if expr.valid:
        with suppress(*_GIVING_UP):
            prover = Prover()
            if prover.whole(expr):
                return True
            if len({value.denominator == 1 for _, value, _ in islice(_trials(expr, ZERO), 3)}) == 2:
                return None
            if prover.whole(plain := prover.plain(expr)):
                return True
            top, bottom = quotient(plain)
            if bottom is ONE and prover.whole(top):
                return True
            if bottom.integer and _never_a_multiple(prover, top, bottom.integer):
                return False
    return None


@memoised
def is_one(expr: Expr) -> bool:
    """Whether it multiplies out to 1. This assumes nothing of symbols, so the answer may shape what is written."""
    if expr.operands and value_at(expr, {name: 1009 * n for n, name in enumerate(sorted(expr.symbols), 1)}) == 1:
        with suppress(*_GIVING_UP):
            return quotient(expr) == (ONE, ONE)
    return expr is ONE


def witness(a: Expr, b: Expr) -> dict[str, int] | None:
    """Small sizes at which the two differ, if any are found."""
    return None if compare(a, b) is Verdict.EQUAL else _search(a, b, lambda left, right: left != right)


def counterexample(a: Expr, b: Expr) -> dict[str, int] | None:
    """Small sizes at which a > b, if any are found."""
    return None if at_most(a, b) else _search(a, b, lambda left, right: left > right)


def _search(a: Expr, b: Expr, wanted: Callable[[Exact, Exact], bool]) -> dict[str, int] | None:
    """The first hit at which both are sizes, whole and not negative; failing that, the first hit."""
    fallback = None
    for sizes, left, right in _trials(a, b):
        if wanted(left, right):
            if not sizes or all(value.denominator == 1 and value >= 0 for value in (left, right)):
                return sizes
            fallback = fallback or sizes
    return fallback


def _trials(a: Expr, b: Expr) -> Iterator[tuple[dict[str, int], Exact, Exact]]:
    names = sorted(a.symbols | b.symbols)
    count = min(_MAX_TRIALS, _MAX_CHARACTERS_TRIED // (len(a.wire) + len(b.wire) + 1)) if names else 1
    for values in islice(_candidates(len(names), a, b), count):
        sizes = dict(zip(names, values, strict=True))
        left, right = value_at(a, sizes), value_at(b, sizes)
        if left is not None and right is not None:
            yield sizes, left, right


def _candidates(count: int, a: Expr, b: Expr) -> Iterator[list[int]]:
    yield [2 + index % 7 for index in range(count)]
    yield [1] * count
    yield [count + 1 - index for index in range(count)]
    near = {constant + step for constant in _constants(a) | _constants(b) for step in (0, 1)}
    values = sorted((near | {2, 3, 4, 5, 8, 64, 1000, 10**6}) - {0, 1})
    for value in values:
        yield [value] * count
        for position in range(count if count <= 8 else 0):
            yield [value if index == position else 1 for index in range(count)]
    chance = random.Random(0)
    while True:
        yield [chance.choice(values) if chance.random() < 0.5 else chance.randint(1, 12) for _ in range(count)]


def _constants(expr: Expr) -> set[int]:
    if expr.number is not None:
        return {abs(expr.number.numerator), expr.number.denominator}
    return set().union(*map(_constants, expr.operands))
