"""Sizes as source code that rebuilds the same expression, step by step, on the toolchain's size type."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.header import Axis
from ascmodel.symbols import Expr, Kind


class SizePrinter(ABC):
    def __init__(self, variables: Mapping[str, str]) -> None:
        self._variables = variables
        self._texts: dict[Expr, str] = {}

    def __call__(self, size: Expr) -> str:
        if size not in self._texts:
            self._texts[size] = self._spell(size)
        return self._texts[size]

    def join(self, sizes: Iterable[Expr | None] | None) -> str:
        return ", ".join(self(size) for size in sizes or () if size)

    def of_axis(self, axis: Axis) -> str:
        try:
            return self(axis.size)
        except InputError as error:
            raise InputError(tr("Axis {name}: {reason}", name=axis.name, reason=error.message)) from error

    @abstractmethod
    def number(self, value: int | float) -> str: ...

    @abstractmethod
    def fraction(self, value: Fraction) -> str: ...

    @abstractmethod
    def power(self, base: Expr, exponent: Expr) -> str: ...

    @abstractmethod
    def function(self, size: Expr) -> str: ...

    def nested(self, name: str, operands: Sequence[Expr]) -> str:
        """A call of a function that takes one value or two."""
        if len(operands) == 1:
            return f"{name}({self(operands[0])})"
        return reduce(lambda left, right: f"{name}({left}, {right})", map(self, operands))

    def tight(self, size: Expr) -> str:
        """As a factor."""
        loose = size.kind in (Kind.SUM, Kind.PRODUCT, Kind.POWER) or isinstance(size.constant, Fraction)
        return f"({self(size)})" if loose else self(size)

    def quotient(self, size: Expr) -> tuple[str, list[str]]:
        """What stands above the line, and the factors below it."""
        coefficient, factors = size.split_coefficient()
        top, bottom = (coefficient, 1) if isinstance(coefficient, float) else coefficient.as_integer_ratio()
        above = [] if top == 1 and isinstance(top, int) else [self.number(top)]
        below = [] if bottom == 1 else [self.number(bottom)]
        for factor in factors:
            base, exponent = factor.operands if factor.kind is Kind.POWER else (factor, None)
            if exponent is None:
                above.append(self.tight(factor))
            elif (exponent.constant or 0) >= 0:
                above.append(self.power(base, exponent))
            else:
                below.append(self.tight(base) if exponent.integer == -1 else self.power(base, -exponent))
        return " * ".join(above) or self.number(1), below

    def divided(self, size: Expr, sign: str) -> str:
        top, below = self.quotient(size)
        return f"{top} {sign} {below[0] if len(below) == 1 else '(' + ' * '.join(below) + ')'}" if below else top

    def _spell(self, size: Expr) -> str:
        if size.constant is not None:
            return self.fraction(size.constant) if isinstance(size.constant, Fraction) else self.number(size.constant)
        if size.kind is Kind.SYMBOL:
            return self._variables[size.wire]
        if size.kind in (Kind.PRODUCT, Kind.POWER):
            return self.divided(size, "/")
        if size.kind is not Kind.SUM:
            return self.function(size)
        first, *others = sorted(size.operands, key=lambda term: (_is_negative(term), term.constant is not None))
        return self(first) + "".join(
            f" - {self._subtrahend(-term)}" if _is_negative(term) else f" + {self(term)}" for term in others
        )

    def _subtrahend(self, size: Expr) -> str:
        return f"({self(size)})" if size.kind is Kind.SUM else self(size)


def inexpressible(size: object) -> InputError:
    return InputError(tr("The size {size} cannot be written in this language.", size=str(size)[:80]))


def _is_negative(term: Expr) -> bool:
    return term.split_coefficient()[0] < 0
