"""A position or an address as a start plus a step for each loop."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from ascmodel.symbols import ONE, ZERO, Expr, contiguous_strides, total
from ascmodel.tensors.terms.sizes import Dims, is_equal, typical


class Loop(NamedTuple):
    """Counts from 0 to below `extent`, along a dim of a term or an axis of a graph."""

    axis: int
    extent: Expr


class Affine(NamedTuple):
    start: Expr = ZERO
    steps: tuple[tuple[Loop, Expr], ...] = ()
    """Sorted by axis. No extent is 1, and no step 0."""

    @staticmethod
    def along(axis: int, extent: Expr, step: Expr = ONE, start: Expr = ZERO) -> "Affine":
        return Affine(start, () if extent is ONE or step is ZERO else ((Loop(axis, extent), step),))

    def shifted(self, by: Expr) -> "Affine":
        return Affine(self.start + by, self.steps)

    def at(self, index: "Position") -> "Affine":
        """With each loop replaced by the index of its dim."""
        return weighted(((index[loop.axis], step) for loop, step in self.steps), self.start)

    def equals(self, other: "Affine") -> bool:
        """However the sizes are spelled."""
        mine, theirs = dict(self.steps), dict(other.steps)
        steps = (is_equal(mine.get(loop, ZERO), theirs.get(loop, ZERO)) for loop in mine | theirs)
        return is_equal(self.start, other.start) and all(steps)

    def reach(self) -> tuple[Expr, Expr]:
        """The lowest value and the highest."""
        spans = [(typical(step) < 0, step * (loop.extent - ONE)) for loop, step in self.steps]
        low, high = (total(span for falls, span in spans if falls is side) for side in (True, False))
        return self.start + low, self.start + high

    @property
    def unit_loop(self) -> Loop | None:
        """Its only loop, if the step is 1."""
        return self.steps[0][0] if len(self.steps) == 1 and self.steps[0][1] is ONE else None


Position: TypeAlias = tuple[Affine, ...]
"""One for each dim."""


def weighted(parts: Iterable[tuple[Affine, Expr]], start: Expr = ZERO) -> Affine:
    steps: dict[Loop, Expr] = {}
    for part, weight in parts:
        if part.start is not ZERO:
            start += part.start * weight
        for loop, step in part.steps:
            step = weight if step is ONE else step if weight is ONE else step * weight
            steps[loop] = steps[loop] + step if loop in steps else step
    moving = (pair for pair in steps.items() if pair[1] is not ZERO)
    return Affine(start, tuple(sorted(moving, key=lambda pair: pair[0].axis)))


def flattened(index: Sequence[Affine], shape: Sequence[Expr]) -> Affine:
    return weighted(zip(index, contiguous_strides(tuple(shape)), strict=True))


def whole_of(shape: Dims) -> Position:
    return tuple(Affine.along(dim, size) for dim, size in enumerate(shape))


def loops_of(index: Iterable[Affine]) -> frozenset[Loop]:
    return frozenset(loop for each in index for loop, _ in each.steps)
