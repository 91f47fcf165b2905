"""The formula of a size that explains a number. The fewer digits a number has, the plainer the formula must be."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence, Set
from fractions import Fraction
from functools import cache, lru_cache

from ascmodel.analysis.kernel.count_rules import DIVISORS, CountRule, Written
from ascmodel.symbols import Expr

MOST_ERROR = 1e-3
_LONG_ERROR = 2e-7
"""A number with seven digits or more was computed, and is as exact as a float32."""


def _power(power: float) -> CountRule:
    return CountRule(f"{{n}}**{power}", lambda n: n**power, isinstance(power, int))


_LESS_ONE = DIVISORS[1, 1], DIVISORS[1, -1]
_ROOTS = CountRule("sqrt({n})", math.sqrt, False), CountRule("1/sqrt({n})", lambda n: n**-0.5, False)
_LOG = CountRule("log({n})", math.log, False)

_PLAIN = (DIVISORS[0, 1], DIVISORS[0, -1], *_ROOTS, _LOG)
_NEAR_A_SUM = (
    *_LESS_ONE,
    CountRule("{n}/({n} - 1)", lambda n: n / (n - 1)),
    CountRule("({n} - 1)/{n}", lambda n: (n - 1) / n),
)
_RARE = (
    *map(_power, (2, -2, 1.5, -1.5, 0.25, -0.25, 3, -3)),
    *_NEAR_A_SUM,
    CountRule("({n} + 1)", lambda n: n + 1),
    CountRule("1/({n} + 1)", lambda n: 1 / (n + 1)),
    CountRule("({n} - 1)/2", lambda n: (n - 1) / 2),
    CountRule("2/({n} - 1)", lambda n: 2 / (n - 1)),
    CountRule("{n}*({n} - 1)/2", lambda n: n * (n - 1) / 2),
    CountRule("{n}*({n} + 1)/2", lambda n: n * (n + 1) / 2),
    CountRule("1/({n}*({n} - 1))", lambda n: 1 / (n * (n - 1))),
    CountRule("sqrt({n} - 1)", lambda n: (n - 1) ** 0.5, False),
    CountRule("1/sqrt({n} - 1)", lambda n: (n - 1) ** -0.5, False),
    CountRule("1/log({n})", lambda n: 1 / math.log(n), False),
    CountRule("sqrt(log({n}))", lambda n: math.log(n) ** 0.5, False),
)
_FACTORS: dict[str, Fraction | float] = {
    **{each: Fraction(each) for each in ("2", "3", "4", "0.5", "0.1", "0.05", "0.02", "0.01")},
    **{f"1/{k}": Fraction(1, k) for k in (3, 4, 6, 8, 12)},
    **{f"sqrt({k})": math.sqrt(k) for k in (2, 3, 5, 6)},
    **{f"1/sqrt({k})": k**-0.5 for k in (2, 3)},
    "pi": math.pi,
    "2*pi": 2 * math.pi,
    **{f"log({k})": math.log(k) for k in (2, 10_000, 500_000, 1_000_000)},
    **{f"2*log({k})": 2 * math.log(k) for k in (10_000, 500_000, 1_000_000)},
    **{f"1/log({k})": 1 / math.log(k) for k in (2, 10)},
    "pi/2": math.pi / 2,
    "log(2*pi)/2": math.log(2 * math.pi) / 2,
}
"""Those that models put before a size: in attention, initialisers, rotary embeddings, transforms and likelihoods."""

_RANGES = (127, 255, 32767, 65535)
"""Quantising divides by the range of an integer, which is no size less one."""


class Explainer:
    """For one Scalar. `still` are the counts that do not change: a number that plainly comes from one of those is
    not explained by a rare formula of another."""

    def __init__(self, written: Written, still: Set[int | None]) -> None:
        self._written = written
        self._size = size = None if isinstance(written.value, Expr) else abs(written.value)
        self._is_odd = self._is_fraction = self._is_long = False
        if size is not None and 1e-30 < size < 1e30:
            plain = (round(each, 3) for each in (size, 2 * size, size / 2, 1 / size, 2 / size, 0.5 / size))
            self._is_odd = not _is_close(size, _one_digit(size), 1e-9) and still.isdisjoint(plain)
            self._is_fraction = bool(size % 1) and (_is_whole(6 * size) or _is_whole(8 * size))
            self._is_long = self._is_odd and float(f"{size:.6g}") != size and not _is_known(size, still)

    def rule(self, count: Expr, *, is_near: bool) -> CountRule | None:
        """`is_near` says that the Scalar works with a Sum of that many elements."""
        for rule in self._candidates(count.integer or 0, is_near):
            is_negative = isinstance(self._written.value, float) and self._written.value < 0
            if self._written.misfit(signed := rule.negated() if is_negative else rule, count) is not None:
                return signed
        return None

    def _candidates(self, count: int, is_near: bool) -> Sequence[CountRule]:
        usual = _PLAIN + _NEAR_A_SUM if is_near else _PLAIN
        if (size := self._size) is None:
            return usual
        close = _plain_table(count).around(size, MOST_ERROR)
        found = close and [rule for rule in close if rule in usual]
        # People type numbers such as 0.1 or 1/6.
        if count <= 4 or not self._is_odd or (self._is_fraction and not is_near):
            return found
        for power, ratio in ((1, size / count), (-1, size * count)):
            if abs(ratio - (factor := _one_digit(ratio))) <= MOST_ERROR * factor:
                found = [*found, DIVISORS[0, power].times(Fraction(f"{factor:.0e}"), f"{factor:g}*")]
        rare = close + _factor_table(count).around(size, _LONG_ERROR) if self._is_long else close
        return found + rare if rare and not _is_range(size) else found


class _Table:
    """What some rules give at one count."""

    def __init__(self, rules: Sequence[CountRule], count: int) -> None:
        self._rules = rules
        pairs = sorted((value, rank) for rank, rule in enumerate(rules) if (value := rule.real(count)))
        self._values, self._ranks = [value for value, _ in pairs], [rank for _, rank in pairs]

    def around(self, size: float, error: float) -> list[CountRule]:
        """In their own order."""
        low, high = bisect_left(self._values, size * (1 - error)), bisect_right(self._values, size * (1 + error))
        return [self._rules[rank] for rank in sorted(self._ranks[low:high])] if low < high else []


@lru_cache(maxsize=256)
def _plain_table(count: int) -> _Table:
    return _Table(_PLAIN + _RARE, count)


@lru_cache(maxsize=256)
def _factor_table(count: int) -> _Table:
    return _Table(_with_factors(), count)


@cache
def _with_factors() -> list[CountRule]:
    shapes = (*_PLAIN, *_LESS_ONE, _power(2), _power(-2))
    return [rule.times(factor, f"{text}*") for rule in shapes for text, factor in _FACTORS.items()]


def _is_known(size: float, still: Set[int | None]) -> bool:
    """A constant of its own, such as 1/sqrt(2), or the root of a count that does not change."""
    is_root = not still.isdisjoint((round(size**2, 3), round(size**-2, 3)))
    return is_root or any(_is_close(size, float(factor), _LONG_ERROR) for factor in _FACTORS.values())


def _is_range(size: float) -> bool:
    return any(round(each, 2) in _RANGES for each in (size, 2 * size, 1 / size, 2 / size))


def _is_close(value: float, wanted: float, error: float) -> bool:
    return abs(value - wanted) <= error * wanted


def _is_whole(value: float) -> bool:
    return abs(value - round(value)) < 1e-4 < round(value)


def _one_digit(value: float) -> float:
    unit: float = 10.0 ** math.floor(math.log10(value))
    return round(value / unit) * unit
