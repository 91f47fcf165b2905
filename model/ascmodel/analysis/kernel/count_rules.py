"""How a constant may come from a count, and whether its number bears that out."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BFLOAT16, FLOAT16
from ascmodel.symbols import Expr
from ascmodel.symbols.expr import number

_ROUNDING = {FLOAT16: 2**-11, BFLOAT16: 2**-8}


class CountRule(NamedTuple):
    text: str
    """With `{n}` for the count."""
    function: Callable[[Any], Any]
    is_rational: bool = True
    """An expression can say it, which is not so for a root or a logarithm."""
    factor: int | Fraction | float = 1

    def times(self, factor: int | Fraction | float, text: str) -> "CountRule":
        """`text` goes before its own."""
        is_rational = self.is_rational and not isinstance(factor, float)
        own = self.text.removeprefix("1") if text.endswith("*") and self.text.startswith("1/") else self.text
        text = text if own == self.text else text.removesuffix("*")
        return CountRule(text + own, self.function, is_rational, self.factor * factor)

    def negated(self) -> "CountRule":
        return self.times(-1, "-")

    def real(self, count: int | None) -> float | None:
        if count is None or (count < 1 and not self.is_rational):
            return None
        try:
            return float(self.factor * self.function(count))
        except ArithmeticError:
            return None

    def value(self, count: Expr) -> Expr | float:
        """Raises `InputError` where there is none."""
        if self.is_rational:
            exact: Expr = number(self.factor) * self.function(count)
            return exact
        if (real := self.real(count.integer)) is None:
            raise InputError(tr("Only a number has a root or a logarithm."))
        return real


DIVISORS = {
    (0, 1): CountRule("{n}", lambda n: n),
    (0, -1): CountRule("1/{n}", lambda n: 1 / n),
    (1, 1): CountRule("({n} - 1)", lambda n: n - 1),
    (1, -1): CountRule("1/({n} - 1)", lambda n: 1 / (n - 1)),
}
"""Those of a mean: by how much less than the count, and by the power."""


class Written(NamedTuple):
    """A Scalar's value at the present sizes."""

    value: Expr | float
    dtype: int

    def misfit(self, rule: CountRule, count: Expr) -> float | None:
        """How far, relatively, it is from what the rule gives. None if rounding cannot explain that."""
        value = self.value
        if isinstance(value, Expr):
            try:
                return 0.0 if value is rule.value(count) else None
            except InputError:  # one less than a count of 1 divides by zero
                return None
        if (wanted := rule.real(count.integer)) is None:
            return None
        error = abs(value - wanted) / abs(wanted or 1)
        if not 1e-15 < error < 0.1 or not wanted % 1:
            return 0.0 if error <= 1e-15 else None
        _, digits, exponent = Decimal(repr(value)).as_tuple()
        is_cut_short = len(digits) > 1 and isinstance(exponent, int) and abs(value - wanted) < 10.0**exponent
        return error if is_cut_short or error <= _ROUNDING.get(self.dtype, 2**-23) else None
