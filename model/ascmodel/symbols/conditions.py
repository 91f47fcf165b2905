"""What must hold of the sizes, where a graph is not right for all of them."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from ascmodel.symbols.comparison import Verdict, at_most, compare
from ascmodel.symbols.expr import Expr


class SizeCondition(Struct, frozen=True, array_like=True):
    left: Expr
    relation: Literal["==", "<="]
    right: Expr

    @property
    def text(self) -> str:
        return f"{self.left.text} {self.relation} {self.right.text}"

    @property
    def symbols(self) -> frozenset[str]:
        return self.left.symbols | self.right.symbols

    @property
    def is_proved(self) -> bool:
        if self.relation == "==":
            return compare(self.left, self.right) is Verdict.EQUAL
        return bool(at_most(self.left, self.right))

    def fails_at(self, sizes: Mapping[str, int]) -> bool:
        """Not while one of its symbols has no value."""
        left, right = self.left.evaluate(sizes), self.right.evaluate(sizes)
        return left is not None and right is not None and (left != right if self.relation == "==" else left > right)
