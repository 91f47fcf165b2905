"""Sizes as Python that computes in whole numbers."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import lcm

from ascmodel.formats.source.sizes import SizePrinter, inexpressible
from ascmodel.formula_view.snippets import Precedence, binding_of
from ascmodel.symbols import ONE, Expr, Kind, product


class WholeSizePrinter(SizePrinter):
    def __init__(self, variable: Callable[[Expr], str | None]) -> None:
        """`variable` gives the name of each symbol, and of any other size that has one."""
        super().__init__({})
        self._variable = variable

    def _spell(self, size: Expr) -> str:
        if size.symbols and (name := self._variable(size)):
            return name
        top, bottom = _over_one_line(size)
        return super()._spell(size) if bottom is ONE else self._divided(top, bottom)

    def _divided(self, top: Expr, bottom: Expr) -> str:
        above = self(top)
        return f"{f'({above})' if binding_of(above) < Precedence.PRODUCT else above} // {self.tight(bottom)}"

    def tight(self, size: Expr) -> str:
        return self(size) if binding_of(self(size)) is Precedence.ATOM else f"({self(size)})"

    def number(self, value: int | float) -> str:
        return str(int(value) if value % 1 == 0 else value)

    def fraction(self, value: Fraction) -> str:
        raise inexpressible(value)

    def power(self, base: Expr, exponent: Expr) -> str:
        return f"{self.tight(base)} ** {self.tight(exponent)}"

    def function(self, size: Expr) -> str:
        if size.kind in (Kind.FLOOR, Kind.CEILING):
            top, bottom = _over_one_line(size.operands[0])
            return (
                self(top)
                if bottom is ONE
                else self._divided(top + (bottom - ONE) * int(size.kind is Kind.CEILING), bottom)
            )
        if size.kind is Kind.MOD:
            return f"{self.tight(size.operands[0])} % {self.tight(size.operands[1])}"
        if size.kind is Kind.ABS:
            return self.nested("max", (size.operands[0], -size.operands[0]))
        if size.kind in (Kind.MAX, Kind.MIN):
            return self.nested(size.kind.lower(), size.operands)
        raise inexpressible(size)

    def shape(self, sizes: Iterable[Expr]) -> str:
        texts = list(map(self, sizes))
        return f"({', '.join(texts)}{',' * (len(texts) == 1)})"


def _over_one_line(size: Expr) -> tuple[Expr, Expr]:
    """A numerator and a denominator that are both whole."""
    numbers, below = 1, dict[Expr, None]()
    for term in size.terms:
        coefficient, factors = (term.constant, ()) if term.constant is not None else term.split_coefficient()
        numbers = lcm(numbers, Fraction(coefficient).denominator)
        for factor in factors:
            if factor.kind is Kind.POWER and (factor.operands[1].constant or 0) < 0:
                below[ONE / factor] = None
    bottom = product([numbers, *below])
    return (size, ONE) if bottom is ONE else (sum((term * bottom for term in size.terms), ONE - ONE), bottom)
