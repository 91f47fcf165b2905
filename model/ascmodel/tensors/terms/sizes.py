"""Questions about sizes. A trial at large sizes answers most with no, before a proof is looked for."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias
from zlib import crc32

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.symbols import ONE, ZERO, Expr, Kind, Verdict, as_expr, at_most, compare, is_whole, multiplied_out, total

Dims: TypeAlias = tuple[Expr, ...]

_ROUND = 2**8 * 3**2 * 5 * 7


@lru_cache(maxsize=2**14)
def typical(size: Expr, excess: int = 0) -> Fraction:
    """Its value where all symbols are large, unlike each other and, without `excess`, divide evenly."""
    if size.number is not None:
        return size.number
    values = {name: _ROUND * (1 + crc32(name.encode()) % 99_991) + excess for name in size.symbols}
    return size.evaluate(values) or Fraction(0)


def is_equal(a: Expr, b: Expr) -> bool:
    return a is b or (
        all(typical(a, excess) == typical(b, excess) for excess in (0, 1)) and compare(a, b) is Verdict.EQUAL
    )


def is_within(a: Expr, b: Expr) -> bool:
    """Whether a <= b is proved."""
    return a is b or (typical(a) <= typical(b) and bool(at_most(a, b)))


def exact_quotient(a: Expr, b: Expr) -> Expr | None:
    if b is ZERO or any(not typical(b, excess) or typical(a, excess) % typical(b, excess) for excess in (0, 1)):
        return None
    return a / b if is_whole(a / b) else None


def whole_part(start: Expr, size: Expr) -> Expr:
    """How often the size goes into the start, as far as their terms show."""
    if start.number is not None and size.number is not None:
        return start // size
    if (last := exact_quotient(start + ONE, size)) and start is not ZERO:  # where a flip starts
        return last - ONE
    terms = (
        start.terms
        if not any(part.kind is Kind.SUM for each in start.terms for part in each.operands)
        else multiplied_out(start).terms
    )
    rows = total(filter(None, (exact_quotient(part, size) for part in terms)))
    return rows - ONE if typical(start - rows * size) < 0 else rows


def common_size(a: Expr, b: Expr) -> Expr:
    """Of two that are taken as equal: a number, or else the one that rounding makes smaller."""
    return min(a, b, key=lambda size: (size.number is None, typical(size, 1), len(size.text)))


def as_size(value: Any) -> Expr:
    if type(value) not in (int, Expr):
        raise InputError(tr("A size or a position must be a whole number that does not depend on a tensor's values."))
    return as_expr(value)


def spelled(shape: Iterable[Expr]) -> str:
    return f"[{', '.join(size.text for size in shape)}]"
