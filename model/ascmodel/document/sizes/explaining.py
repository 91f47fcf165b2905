"""The formula of a size that explains a number. The fewer digits a number has, the plainer the formula must be."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence, Set
from enum import IntEnum
from fractions import Fraction
from functools import cache, lru_cache

from ascmodel.analysis.kernel.count_rules import DIVISORS, CountRule, Written
from ascmodel.symbols import Expr

MOST_ERROR = 1e-3
_LONG_ERROR = 2e-7
"""A number with seven digits or more was computed, and is as exact as a float32."""


def _power(power: float) -> CountRule:
    return CountRule(f"{{n}}**{power}", lambda n: n**power, isinstance(power, int))


def _reciprocal(rule: CountRule) -> CountRule:
    return CountRule(f"1/{rule.text}", lambda n: 1 / rule.function(n), rule.is_rational)


_LESS_ONE = DIVISORS[1, 1], DIVISORS[1, -1]
_ROOTS = CountRule("sqrt({n})", math.sqrt, False), CountRule("1/sqrt({n})", lambda n: n**-0.5, False)
_LOG = CountRule("log({n})", math.log, False)

_PLAIN = (DIVISORS[0, 1], DIVISORS[0, -1], *_ROOTS, _LOG)
_NEAR_A_SUM = (
    *_LESS_ONE,
    CountRule("{n}/({n} - 1)", lambda n: n / (n - 1)),
    CountRule("({n} - 1)/{n}", lambda n: (n - 1) / n),
)
_USUAL = _PLAIN, _PLAIN + _NEAR_A_SUM
_SQUARES = _power(2), _power(-2)
_OTHERS = (
    CountRule("({n} + 1)", lambda n: n + 1),
    CountRule("(1 + 1/{n})", lambda n: 1 + 1 / n),
    CountRule("(({n} - 1)/2)", lambda n: (n - 1) / 2),
    CountRule("({n}*({n} - 1))", lambda n: n * (n - 1)),
    CountRule("({n}*({n} - 1)/2)", lambda n: n * (n - 1) / 2),
    CountRule("({n}*({n} + 1)/2)", lambda n: n * (n + 1) / 2),
    CountRule("sqrt({n} - 1)", lambda n: (n - 1) ** 0.5, False),
    CountRule("sqrt(log({n}))", lambda n: math.log(n) ** 0.5, False),
    CountRule("{n}**(1/3)", lambda n: n ** (1 / 3), False),
)
_RARE = (
    *_SQUARES,
    *(_power(sign * power) for power in (1.5, 0.25, 3) for sign in (1, -1)),
    *_NEAR_A_SUM,
    *_OTHERS,
    *map(_reciprocal, (*_OTHERS, _LOG)),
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

_RANGES = (127, 255, 448, 32767, 57344, 65504, 65535)
"""Quantising scales by the range of a dtype, which owes nothing to a size."""
_MOST_TIMES = 1024


class Closeness(IntEnum):
    """Of a Scalar to a Sum over the count in question."""

    FAR = 0
    NEAR = 1
    """It works on what comes of the Sum, or scales what goes in."""
    SCALES = 2
    """The Sum is multiplied or divided by it."""


class Explainer:
    """For one Scalar. `still` are the counts that do not change: a number that plainly comes from one of those is
    not explained by a rare formula of another."""

    def __init__(self, written: Written, still: Set[int | None]) -> None:
        self._written = written
        self._size = size = None if isinstance(written.value, Expr) else abs(written.value)
        self._is_free = self._is_typed = self._is_fraction = self._is_long = False
        """Free: no still count explains it. Typed: it is round, or a still count's half or double. Long: computed."""
        if size is not None and 1e-30 < size < 1e30:
            plain = [round(each, 3) for each in (size, 1 / size, 2 * size, 2 / size, size / 2, 0.5 / size)]
            self._is_free = still.isdisjoint(plain[:2])
            self._is_typed = _is_close(size, _one_digit(size), 1e-9) or not still.isdisjoint(plain)
            self._is_fraction = size < 8 and bool(size % 1) and (_is_whole(6 * size) or _is_whole(8 * size))
            self._is_long = float(f"{size:.6g}") != size and not _is_known(size, still)

    def rule(self, count: Expr, closeness: Closeness) -> CountRule | None:
        for rule in self._candidates(count.integer or 0, closeness):
            is_negative = isinstance(self._written.value, float) and self._written.value < 0
            if self._written.misfit(signed := rule.negated() if is_negative else rule, count) is not None:
                return signed
        return None

    def _candidates(self, count: int, closeness: Closeness) -> Sequence[CountRule]:
        """The likeliest first."""
        usual = _USUAL[bool(closeness)]
        if (size := self._size) is None:
            return usual
        close = _plain_table(count).around(size, MOST_ERROR)
        found = [rule for rule in close if rule in usual] if close else []
        if close and count > 16 and self._is_free and not _is_range(size):  # 101 points make 100 steps
            found += [rule for rule in close if rule in _LESS_ONE]
        is_bold = closeness is Closeness.SCALES and count > 1
        # People type numbers such as 0.1 or 1/6, and small counts explain too many.
        is_odd = count > 4 and not self._is_typed and (closeness or not self._is_fraction)
        if not (self._is_free and (is_bold or is_odd)):
            return found
        squares = close and [rule for rule in close if rule in _SQUARES]
        rare = squares + _small_multiples(size, count) + (close if is_odd else [])
        if is_bold or not 0.01 < size < 100:
            rare += _whole_multiples(size, count)
        if self._is_long and is_odd:
            rare += _factor_table(count).around(size, _LONG_ERROR)
        return found + rare if rare and not _is_range(size) else found


def _small_multiples(size: float, count: int) -> list[CountRule]:
    """Such as 2/n or 1e-5*n."""
    found = []
    for power, ratio in ((1, size / count), (-1, size * count)):
        factor = _one_digit(ratio) if ratio < 9.5 else 0
        # Some number of tenths of a count gives too many whole numbers.
        if abs(ratio - factor) <= MOST_ERROR * factor and (size % 1 or factor >= 1 or factor == 0.5):
            found.append(DIVISORS[0, power].times(Fraction(f"{factor:.0e}"), f"{factor:g}*"))
    return found


def _whole_multiples(size: float, count: int) -> list[CountRule]:
    """Such as 12*n or 1/(12*n)."""
    power = 1 if size > 1 else -1
    times = round(ratio := size**power / count)
    if not (1 < times <= _MOST_TIMES and _is_close(ratio, times, _LONG_ERROR)):
        return []
    text = f"{times}*{{n}}" if power == 1 else f"1/({times}*{{n}})"
    return [DIVISORS[0, power]._replace(text=text, factor=Fraction(times) ** power)]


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
    shapes = (*_PLAIN, *_LESS_ONE, *_SQUARES)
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
