"""A formula is evaluated as if its symbols were large and divided evenly. What that takes for granted is noted here."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ascmodel.symbols import ONE, ZERO, Expr, SizeCondition, Verdict, compare, symbol
from ascmodel.tensors.terms.sizes import is_equal, is_within, typical

_LARGEST_STEP = 16
_NOTED: ContextVar[dict[SizeCondition, None]] = ContextVar("conditions")


@contextmanager
def noting_conditions() -> Iterator[dict[SizeCondition, None]]:
    """Gives the conditions that could not be proved, in order."""
    noted: dict[SizeCondition, None] = {}
    token = _NOTED.set(noted)
    try:
        yield noted
    finally:
        _NOTED.reset(token)


def _equality(a: Expr, b: Expr) -> SizeCondition:
    a, b = sorted((a, b), key=lambda size: (size.number is not None, size.text))
    return _as_multiple(condition := SizeCondition(a, "==", b)) or condition


def _as_multiple(condition: SizeCondition) -> SizeCondition | None:
    """`mod(d, 2) == 0`, where that is proved to say the same."""
    if len(condition.symbols) != 1:
        return None
    (name,) = condition.symbols
    step = next((n for n in range(2, _LARGEST_STEP + 1) if not condition.fails_at({name: n})), None)
    if step is None:
        return None
    for short in range(step):
        value = {name: symbol(name) * step - short}
        verdict = compare(condition.left.substitute(value), condition.right.substitute(value))
        if verdict is not (Verdict.DIFFERENT if short else Verdict.EQUAL):
            return None
    return SizeCondition(symbol(name) % step, "==", ZERO)


def require_equal(a: Expr, b: Expr) -> None:
    if not is_equal(a, b):
        _NOTED.get({})[_equality(a, b)] = None


def require_within(a: Expr, b: Expr) -> None:
    if not is_within(a, b):
        _NOTED.get({})[SizeCondition(a, "<=", b)] = None


def taken_as_equal(a: Expr, b: Expr) -> bool:
    """They are equal at even sizes, as `d // 2` and `d - d // 2` are, or the formula has asserted it."""
    if a is b:
        return True
    if typical(a) == typical(b):
        require_equal(a, b)
        return True
    return _equality(a, b) in _NOTED.get({})


def taken_as_within(a: Expr, b: Expr) -> bool:
    """Whether a <= b at large sizes."""
    if holds := typical(a) <= typical(b):
        require_within(a, b)
    return holds


def taken_as_negative(size: Expr) -> bool:
    """Either answer is a condition, since a position counts from the end only below 0."""
    return not taken_as_within(ZERO, size) and taken_as_within(ONE, -size)
