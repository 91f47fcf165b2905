import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from ascmodel.errors import InputError
from ascmodel.symbols import (
    ONE,
    ZERO,
    Kind,
    Shape,
    as_expr,
    ceiling,
    contiguous_strides,
    floor,
    is_name,
    maximum,
    minimum,
    parse,
    parse_wire,
    product,
    symbol,
    total,
)

m, n = symbol("m"), symbol("n")


@pytest.mark.parametrize(
    ("expr", "text", "wire"),
    [
        (20 * (1 + m), "20*(m + 1)", "((1 + m) * 20)"),
        (n - (m + n), "n - (m + n)", "(n - (m + n))"),
        (2 * (m + 1) - (m + 1) + n, "m + n + 1", "(1 + m + n)"),
        (3 - m, "3 - m", "(3 - m)"),
        (-m - n, "-m - n", "( - m - n)"),
        (m * n / n, "m", "m"),
        (m / (2 * n), "m/(2*n)", "(Rational(1 , 2) * m / (n))"),
        (3 * m**2, "3*m**2", "((m * m) * 3)"),
        (2**m, "2**m", "Pow(2, m)"),
        (8 // m, "floor(8/m)", "Floor((8 / (m)))"),
        (m % 4, "mod(m, 4)", "Mod(m, 4)"),
        (ceiling(m / 8 + 1), "ceil(m/8) + 1", "(1 + Ceiling((Rational(1 , 8) * m)))"),
        (floor(m), "floor(m)", "Floor(m)"),
        (maximum(m, 1, 0), "max(m, 1)", "Max(1, m)"),
        (minimum(m, minimum(n, -1)), "min(m, n, -1)", "Min(Min(m, n), -1)"),
        (parse("s10*s2"), "s2*s10", "(s10 * s2)"),
        (parse("2.0*m"), "2.0*m", "(2.0 * m)"),
    ],
)
def test_spellings(expr, text, wire):
    assert (str(expr), expr.wire) == (text, wire)
    assert parse(text) is parse_wire(wire) is expr


def test_equal_structure_is_one_object():
    expr = ceiling(m * n / 8) + parse_wire("a.b") + parse("1.5")
    assert m * n is n * m is product([n, 1, m])
    assert total([]) is ZERO and product([]) is ONE
    assert copy.deepcopy(expr) is copy.copy(expr) is pickle.loads(pickle.dumps(expr)) is expr
    assert parse("2.0") is not as_expr(2)
    with pytest.raises(AttributeError):
        expr.wire = "m"


def test_threads_agree_on_identity():
    def make(_):
        return [symbol(f"thread{index}") * (m + index) for index in range(500)]

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(make, range(4))
    assert all(other == first for other in others)


def test_walking():
    expr = parse("3*m/n + 1")
    assert [term.kind for term in expr.operands] == [Kind.NUMBER, Kind.PRODUCT]
    assert expr.operands[1].split_coefficient() == (3, (1 / n, m))
    assert (expr.symbols, expr.integer, expr.number) == ({"m", "n"}, None, None)
    assert (parse("6/4").integer, parse("6/4").number, parse("6/3").integer) == (None, Fraction(3, 2), 2)


def test_substitution_is_simultaneous_and_folds():
    assert (m - 2 * n).substitute({"m": n, "n": m}) is n - 2 * m
    assert parse("8*ceil(m/8) + max(m, 3) % 5").substitute({"m": as_expr(13)}).integer == 19
    with pytest.raises(InputError, match="zero"):
        (m / n).substitute({"n": ZERO})


def test_evaluation_is_exact_and_bounded():
    assert (m / n).evaluate({"m": 1, "n": 3}) == Fraction(1, 3)
    assert (m + 1).evaluate({"m": 2**60}) == 2**60 + 1
    for text, sizes in [("m/n", {"m": 1}), ("m/n", {"m": 1, "n": 0}), ("m**m**m", {"m": 9}), ("log(m)", {"m": 2})]:
        assert parse(text).evaluate(sizes) is None


def test_operators_keep_to_the_limits():
    for attempt in (lambda: m / 0, lambda: m % 0, lambda: m**65, lambda: as_expr(2**62) * 2):
        with pytest.raises(InputError):
            attempt()
    expr = m
    with pytest.raises(InputError, match="nested"):
        while True:
            expr = maximum(1 / (expr + 1), n) ** -2
            assert parse(expr.text) is parse_wire(expr.wire) is expr


def test_names():
    assert all(map(is_name, ["N", "S", "E", "I", "pi", "z0t_size", "a:b", "max"]))
    assert not any(map(is_name, ["", "_x", "1a", "a*b", "Max", "True", "zoo", "行", "a\n"]))
    with pytest.raises(InputError):
        symbol("a b")


def test_shape():
    shape = Shape([m, "n + 1"]).append(4)
    assert (shape.rank, shape[1], shape.size, str(shape)) == (3, n + 1, 4 * m * (n + 1), "[m, n + 1, 4]")
    assert Shape().is_scalar and Shape().size is ONE and not shape.is_scalar
    assert Shape([m]) == Shape(["m"]) != Shape([m, 1])
    assert Shape(["2*(m + 1)"]) != Shape(["2*m + 2"])
    invalid = Shape([parse_wire(""), 4])
    assert invalid.size is ZERO and invalid == Shape([m, 4]) and invalid != Shape([m, 5])


@pytest.mark.parametrize(
    ("repeats", "strides"),
    [
        ([], []),
        (["m", 1, "n"], ["n", 0, 1]),
        (["m", "n + 1", 20, 1], ["20*(n + 1)", 20, 1, 0]),
        (["m", "2*(n + 1) - 2*n - 1"], [1, 0]),
        (["m", "min(n, 1)"], ["min(n, 1)", 1]),
        ([2**62, 4], [4, 1]),
    ],
)
def test_contiguous_strides(repeats, strides):
    assert contiguous_strides(Shape(repeats).dims) == Shape(strides).dims


def test_sympy_waits_for_a_proof_that_divides():
    script = (
        "import sys; from ascmodel.symbols import *\n"
        "assert at_most(parse('(a - 1)*b + b'), parse('a*b')) and 'sympy' not in sys.modules\n"
        "warm_up(); assert 'sympy' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
