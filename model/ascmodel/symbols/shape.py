"""Symbolic shapes and their contiguous strides."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ascmodel.symbols.comparison import is_one
from ascmodel.symbols.expr import ONE, ZERO, Expr, memoised, product
from ascmodel.symbols.parser import as_expr


class Shape:
    """An immutable list of dimensions. As in the toolchain, an invalid dimension equals any other."""

    def __init__(self, dims: Iterable[int | str | Expr] = ()) -> None:
        self._dims = tuple(map(as_expr, dims))

    @property
    def dims(self) -> tuple[Expr, ...]:
        return self._dims

    @property
    def rank(self) -> int:
        return len(self._dims)

    @property
    def is_scalar(self) -> bool:
        return not self._dims

    @cached_property
    def size(self) -> Expr:
        """The number of elements: 1 for a scalar, and 0 if a dimension is invalid."""
        return product(self._dims) if all(dim.valid for dim in self._dims) else ZERO

    def append(self, dim: int | str | Expr) -> "Shape":
        """A new shape with one more dimension."""
        return Shape((*self._dims, dim))

    def __len__(self) -> int:
        return len(self._dims)

    def __iter__(self) -> Iterator[Expr]:
        return iter(self._dims)

    def __getitem__(self, position: int) -> Expr:
        return self._dims[position]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Shape):
            return NotImplemented
        return self.rank == other.rank and all(
            mine is theirs or not (mine.valid and theirs.valid) for mine, theirs in zip(self, other, strict=True)
        )

    def __hash__(self) -> int:
        """Only the rank is common to all equal shapes. Key large tables by `dims`."""
        return self.rank

    def __str__(self) -> str:
        return f"[{', '.join(dim.text for dim in self._dims)}]"

    def __repr__(self) -> str:
        return f"<Shape {self}>"


@memoised
def contiguous_strides(repeats: tuple[Expr, ...]) -> tuple[Expr, ...]:
    """Right to left from 1, with 0 where a repeat is provably 1."""
    strides = []
    stride = inner = ONE
    for repeat in reversed(repeats):
        if is_one(repeat):
            strides.append(ZERO)
        else:
            stride, inner = inner if stride is ONE else stride * inner, repeat
            strides.append(stride)
    return tuple(reversed(strides))
