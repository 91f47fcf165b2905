import pytest
from hypothesis import given
from hypothesis import strategies as st

from ascmodel.errors import InputError
from ascmodel.symbols import Verdict, compare, parse, parse_wire, symbol


@pytest.mark.parametrize(
    ("typed", "same"),
    [
        ("n//2", "Floor(n/2)"),
        ("CEIL(n/8)", "Ceiling((Rational(1 , 8) * n))"),
        ("a*b%c*d", "Mod(a*b, c)*d"),
        ("-n**2", "-(n*n)"),
        ("2**3**2", "512"),
        ("a/b/c", "a/(b*c)"),
        ("ｍａｘ（ａ，２）×b　＋１", "max(a,2)*b+1"),
        ("\ufeff n\u00a0− 1\r\n", "n-1"),
        ("max*ceil", "ceil*max"),
    ],
)
def test_what_people_type(typed, same):
    assert parse(typed) is parse(same)


@pytest.mark.parametrize(
    ("text", "column", "hint"),
    [
        ("", 1, "Enter"),
        ("s0 +", 5, "ends too early"),
        ("2s0", 2, "operator"),
        ("a*(b", 3, "never closed"),
        ("a)", 2, "closes nothing"),
        ("a^2", 2, "**"),
        ("s0²", 3, "**"),
        ("1 + foo(a)", 5, "no function"),
        ("max(a)", 1, "two values"),
        ("ceil(a, b)", 1, "one value"),
        ("4*行", 3, "cannot name"),
        ("a/(b - b)", 2, "zero"),
        ("9**9**9", 2, "exponent"),
        ("9**60", 2, "64-bit"),
        ("99999999999.0**64", 14, "64-bit"),
        ("0.00000001", 1, "fraction"),
        ("__import__('os')", 1, "cannot name"),
        pytest.param("9" * 5000, 1, "64-bit", id="digits"),
        pytest.param("(" * 10_000 + "1" + ")" * 10_000, 102, "nested", id="brackets"),
        pytest.param("*".join(f"(a{i} + 1)" for i in range(50)), 1, "32 sums", id="sums"),
        pytest.param("(((a + 1)**64 + 1)**64 + 1)**64", 28, "longer", id="written out"),
        pytest.param("a+" * 60_000, 100_001, "longer", id="long"),
        pytest.param('"\\' * 45_000, 1, "expected", id="quotes"),
    ],
)
def test_refusals_have_a_place_and_a_hint(text, column, hint):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert caught.value.column == column
    assert hint in caught.value.message


@pytest.mark.parametrize("wire", ["", "zoo", "a*b", "(b * a)", "(5 * 6)", "Max", 'say "，"\n', "Sqrt(a)"])
def test_what_the_toolchain_cannot_read_is_kept(wire):
    expr = parse_wire(wire)
    assert (expr.wire, expr.valid, expr.symbols, expr.evaluate({})) == (wire, False, set(), None)
    assert parse(expr.text) is parse_wire(expr.text) is expr
    assert not (2 * expr).valid and parse((2 * expr).text) is 2 * expr
    assert compare(expr, symbol("a")) is Verdict.UNKNOWN


PIECES = [*'ab012.+-*/%(), "', "**", "//", "1.5", "max(", "ceil(", "abs(", "Rational(", "ExpectLt(", "invalid(", "True"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=20, max_size=20))
def test_any_text_is_read_or_refused(texts):
    for text in texts:
        try:
            expr = parse(text)
        except InputError as error:
            assert 1 <= error.column <= len(text) + 1
            assert parse_wire(text).wire == text
        else:
            assert parse(expr.text) is expr
