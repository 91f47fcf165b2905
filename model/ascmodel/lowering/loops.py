"""The loops of one graph, as they are found."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import count

from ascmodel.symbols import ONE, ZERO, Expr, product
from ascmodel.tensors.terms.affine import Affine, Loop, Position, flattened, loops_of, weighted
from ascmodel.tensors.terms.sizes import Dims, exact_quotient, is_equal, is_within, typical, whole_part


class AxisSplitError(Exception):
    """An axis has to become two, so the graph is started again."""


class LoopNest:
    def __init__(self, splits: dict[Hashable, Expr]) -> None:
        """`splits` outlives the nest. It gives the inner size of each axis that was found to be two."""
        self.order: list[int] = []
        self.sizes: dict[int, Expr] = {}
        self.reduced: frozenset[Loop] = frozenset()
        self.is_closed = False
        """No axis may be added."""
        self._splits = splits
        self._keys: dict[int, Hashable] = {}
        self._ids = count()

    def add(self, size: Expr, place: int, key: Hashable = None) -> int:
        """An axis without a key is never split."""
        axis = next(self._ids)
        self.order.insert(place, axis)
        self.sizes[axis], self._keys[axis] = size, key
        return axis

    def adopt(self, axis: int, size: Expr) -> None:
        """Take an axis of a graph that already has its loops."""
        self.order.append(axis)
        self.sizes[axis], self._keys[axis], self.is_closed = size, None, True

    def open(self, key: Hashable, size: Expr, place: int | None = None) -> Affine:
        """A walk over a dim, on new axes."""
        place = len(self.order) if place is None else place
        if size is ONE:
            return Affine()
        if key not in self._splits:
            return Affine.along(self.add(size, place, key), size)
        inner = self._splits[key]
        return weighted([(self.open((key, 1), inner, place), ONE), (self.open((key, 0), size / inner, place), inner)])

    def loops(self) -> list[Loop]:
        return [Loop(axis, self.sizes[axis]) for axis in self.order if self.sizes[axis] is not ONE]

    def is_whole(self, loop: Loop) -> bool:
        return is_equal(loop.extent, self.sizes[loop.axis])

    def for_reduction(self, index: Position, dims: Sequence[int], shape: Dims, *, on_one_axis: bool) -> Position | None:
        """The index with loops for the reduced dims. None where the reductions of the graph would differ in theirs."""
        kept = loops_of(index)
        if not all(map(self.is_whole, kept)):
            return None
        used = {loop.axis for loop in kept}
        free = [loop for loop in self.loops() if loop.axis not in used]
        position = list(index)
        if free:
            walks = cover(free, [shape[dim] for dim in dims])
            if walks is None or (on_one_axis and len(free) > 1) or self.reduced not in (frozenset(), frozenset(free)):
                return None
            for dim, walk in zip(dims, walks, strict=True):
                position[dim] = walk
        elif self.reduced or self.is_closed:
            return None
        else:
            for dim in dims:
                later = (self.order.index(loop.axis) for loop in loops_of(position[dim + 1 :]))
                position[dim] = self.open(
                    None if on_one_axis else ("reduced", dim), shape[dim], min(later, default=None)
                )
        self.reduced = loops_of(position[dim] for dim in dims)
        return tuple(position)

    def unflattened(self, flat: Affine, sizes: Sequence[Expr]) -> list[Affine] | None:
        """The position in these dims of an element that is given by its number, if that has a step for each loop."""
        position = []
        for size in sizes[:0:-1]:
            quotients = [(loop, step, exact_quotient(step, size)) for loop, step in flat.steps]
            rows = whole_part(flat.start, size)
            inner = Affine(flat.start - rows * size, tuple((loop, step) for loop, step, over in quotients if not over))
            low, high = inner.reach()
            if not (is_within(ZERO, low) and is_within(high, size - ONE)):
                self._split(inner, size)
                return None
            position.append(inner)
            flat = Affine(rows, tuple((loop, over) for loop, _, over in quotients if over))
        return [flat, *position[::-1]]

    def _split(self, walk: Affine, size: Expr) -> None:
        for loop, step in walk.steps:
            inner = exact_quotient(size, step if typical(step) > 0 else -step)
            outer = inner and exact_quotient(loop.extent, inner)
            key = self._keys[loop.axis]
            if inner and outer and ONE not in (inner, outer) and key and loop.extent is self.sizes[loop.axis]:
                self._splits[key] = inner
                raise AxisSplitError


def cover(loops: Sequence[Loop], shape: Sequence[Expr]) -> Position | None:
    """A walk over the shape that uses up the loops in their order."""
    position = []
    left: Iterator[Loop] = iter(loops)
    for size in shape:
        run: list[Loop] = []
        while not is_equal(product(loop.extent for loop in run), size):
            if (loop := next(left, None)) is None:
                return None
            run.append(loop)
        position.append(flattened([Affine.along(*loop) for loop in run], [loop.extent for loop in run]))
    return None if next(left, None) else tuple(position)
