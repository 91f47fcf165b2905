import itertools
import math
import operator
import random
from fractions import Fraction

import pytest

from ascmodel.errors import InputError
from ascmodel.symbols import (
    ONE,
    Verdict,
    as_expr,
    at_most,
    ceiling,
    compare,
    counterexample,
    is_whole,
    maximum,
    minimum,
    parse,
    parse_wire,
    product,
    symbol,
    total,
    witness,
)

EQUAL, DIFFERENT, UNKNOWN = Verdict


@pytest.mark.parametrize(
    ("a", "b", "verdict", "ordered"),
    [
        ("s0 + 1", "s0", DIFFERENT, False),
        ("2*s0", "s0", DIFFERENT, False),
        ("s0", "s1", UNKNOWN, None),
        ("1", "s0", UNKNOWN, True),
        ("s0", "1000", UNKNOWN, None),
        ("2*a", "2*b + 1", DIFFERENT, None),
        ("(s0 - 1)*s1 + (s1 - 1) + 1", "s0*s1", EQUAL, True),
        ("(s0 - 1)*s1 + s1 + 1", "s0*s1", DIFFERENT, False),
        ("(s0 - 1)*(a + b) + a", "s0*(a + b)", DIFFERENT, True),
        ("a + b - 1", "a*b", UNKNOWN, True),
        ("2*a", "a*a + 1", UNKNOWN, True),
        ("(a*b + b)/b", "a + 1", EQUAL, True),
        ("n", "8*ceil(n/8)", UNKNOWN, True),
        ("(m - 1)*8*ceil(n/8) + n", "m*8*ceil(n/8)", UNKNOWN, True),
        ("m*ceil(n/8)", "m*((n + 7)//8)", EQUAL, True),
        ("-(-a//b)", "ceil(a/b)", EQUAL, True),
        ("n//2 + (n + 1)//2", "n", EQUAL, True),
        ("n//2*2", "n", UNKNOWN, True),
        ("1", "ceil(a/b)", UNKNOWN, True),
        ("a % b", "b", DIFFERENT, True),
        ("a % b", "a", UNKNOWN, True),
        ("max(a, 1)", "a", EQUAL, True),
        ("min(a, b)*c", "max(a, d)*c", UNKNOWN, True),
        ("0", "abs(a - b)", UNKNOWN, True),
        ("1", "2**a", DIFFERENT, True),
    ],
)
def test_verdicts(a, b, verdict, ordered):
    a, b = parse(a), parse(b)
    assert compare(a, b) is compare(b, a) is verdict
    assert at_most(a, b) is ordered
    differs, exceeds = witness(a, b), counterexample(a, b)
    assert differs is None if verdict is EQUAL else a.evaluate(differs) != b.evaluate(differs)
    assert exceeds is None if ordered else a.evaluate(exceeds) > b.evaluate(exceeds)


def test_witnesses_are_small_and_are_sizes():
    assert witness(parse("s0"), parse("s1")) == {"s0": 2, "s1": 3}
    assert witness(parse("n/4"), parse("m"))["n"] % 4 == 0
    assert witness(parse("2"), parse("3")) == {}


@pytest.mark.parametrize(
    ("text", "whole"),
    [("a - b", True), ("ceil(a/b)", True), ("(2*a + 4)/2", True), ("a/2", None), ("a + 1/2", False), ("1.5", False)],
)
def test_is_whole(text, whole):
    assert is_whole(parse(text)) is whole


def test_wide_sums_are_decided_and_huge_expansions_given_up():
    sizes, rows = [symbol(f"x{index}") for index in range(500)], symbol("rows")
    assert at_most((rows - 1) * total(sizes) + total(sizes[:250]), rows * total(sizes))
    assert compare(product(a + b for a, b in itertools.pairwise(sizes[:31])), ONE) is not EQUAL


def both_ways(chance, depth):
    """A random expression, and the same as a function of a and b on plain fractions."""
    if not depth or chance.random() < 0.15:
        leaf = chance.choice(["a", "b", "a", "b", 1, 2, 3, 8])
        return as_expr(leaf), lambda sizes: Fraction(sizes.get(leaf, leaf))
    plain = [operator.add, operator.sub, operator.mul, operator.truediv, operator.floordiv, operator.mod]
    special = [(maximum, max), (minimum, min), (lambda x, y: ceiling(x / y), lambda x, y: math.ceil(x / y))]
    build, compute = chance.choice([*zip(plain, plain, strict=True), *special])
    (left, left_at), (right, right_at) = both_ways(chance, depth - 1), both_ways(chance, depth - 1)
    return build(left, right), lambda sizes: Fraction(compute(left_at(sizes), right_at(sizes)))


def test_values_spellings_and_proofs_hold_on_random_expressions():
    chance, decided = random.Random(7), 0
    for _ in range(600):
        try:
            (a, a_at), (b, b_at) = both_ways(chance, 3), both_ways(chance, 1)
        except InputError:
            continue
        assert parse(a.text) is parse_wire(a.wire) is a
        verdict, ordered, whole = compare(a, b), at_most(a, b), is_whole(a)
        decided += ordered is not None
        for values in itertools.product((1, 2, 3, 8, 17), repeat=2):
            sizes = dict(zip("ab", values, strict=True))
            try:
                left, right = a_at(sizes), b_at(sizes)
            except ZeroDivisionError:
                continue
            assert a.evaluate(sizes) == left
            assert verdict is not (DIFFERENT if left == right else EQUAL), (a, b)
            assert ordered in (None, left <= right), (a, b)
            assert whole in (None, left.denominator == 1), a
    assert decided > 150


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("2", "a"),
        ("a + b", "a*b"),
        ("2*b", "a*b + 1"),
        ("2*b*c", "a*b*c + b + c"),
        ("3*b", "a*a*b + 2"),
        ("9*a + a*b", "2*a + 6*a*b**2 + 2"),
        ("5*a*b + 1", "7*b + 3*a*b**2 + 3"),
        ("b + c", "a*(b + c)//2 + 1"),
    ],
)
def test_what_holds_only_from_2_on_is_not_proved(a, b):
    """A symbol may be 1."""
    assert at_most(parse(a), parse(b)) is None
