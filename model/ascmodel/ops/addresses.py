"""Which elements of a buffer a view reaches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import gcd
from typing import NamedTuple

from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO, Expr, at_most, multiplied_out, total
from ascmodel.symbols.expr import memoised

_SEARCH_STEPS = 20_000
_TRIAL_SIZES = ((4, 6, 8), (8, 6, 4), (32, 96, 64), (96, 32, 64))


class Walk(NamedTuple):
    view: View
    offset: Expr = ZERO

    def reach(self) -> tuple[Expr, Expr]:
        """The lowest and the highest address."""
        return _reach(self.view.repeats, self.view.strides, self.offset)

    def numbers(self, sizes: dict[str, int]) -> tuple[int, list[tuple[int, int]]] | None:
        """The offset and each (repeat, stride), or None where these sizes give no proper view."""
        values = [part.evaluate(sizes) for part in (self.offset, *self.view.repeats, *self.view.strides)]
        whole = [int(value) for value in values if value is not None and value.denominator == 1]
        rank = len(self.view.repeats)
        if len(whole) != 1 + 2 * rank or min(whole[1 : 1 + rank], default=1) < 1:
            return None
        return whole[0], list(zip(whole[1 : 1 + rank], whole[1 + rank :], strict=True))


@memoised
def _reach(repeats: tuple[Expr, ...], strides: tuple[Expr, ...], offset: Expr) -> tuple[Expr, Expr]:
    low, high = [offset], [offset]
    for repeat, stride in zip(repeats, strides, strict=False):
        (low if at_most(ZERO, stride) is False else high).append((repeat - ONE) * stride)
    return multiplied_out(total(low)), multiplied_out(total(high))


def trials(*walks: Walk) -> Iterator[dict[str, int]]:
    """A few sets of sizes to test; a single empty one when there are no symbols."""
    parts = (part for view, offset in walks for part in (offset, *view.repeats, *view.strides))
    names = sorted({name for part in parts for name in part.symbols})
    for values in _TRIAL_SIZES if names else ((),):
        yield {name: values[index % 3] + 2 * (index // 3) for index, name in enumerate(names)}


def overlaps_itself(dims: Sequence[tuple[int, int]]) -> bool:
    """Whether two different positions share an address. The first dim in which they differ steps forward."""
    free = [(stride, 1 - repeat, repeat - 1) for repeat, stride in dims]
    return any(
        _reachable([(stride, 1, high), *free[first + 1 :]], 0) for first, (stride, _, high) in enumerate(free) if high
    )


def overlap(first: tuple[int, list[tuple[int, int]]], second: tuple[int, list[tuple[int, int]]]) -> bool:
    terms = [(stride, 0, repeat - 1) for repeat, stride in first[1]]
    terms += [(stride, 1 - repeat, 0) for repeat, stride in second[1]]
    return _reachable(terms, second[0] - first[0])


def _reachable(terms: Sequence[tuple[int, int, int]], target: int) -> bool:
    """Whether some sum of stride * k, with each k in its own bounds, hits the target. Gives up as False."""
    bounds: dict[int, list[int]] = defaultdict(lambda: [0, 0])
    for stride, low, high in terms:
        if stride:
            bounds[abs(stride)][0] += low if stride > 0 else -high
            bounds[abs(stride)][1] += high if stride > 0 else -low
    strides = sorted(bounds)
    least = [0, *accumulate(stride * bounds[stride][0] for stride in strides)]
    most = [0, *accumulate(stride * bounds[stride][1] for stride in strides)]
    divisors = [0, *accumulate(strides, gcd)]
    budget = iter(range(_SEARCH_STEPS))

    def search(count: int, rest: int) -> bool:
        if not count:
            return rest == 0
        stride = strides[count - 1]
        low = max(bounds[stride][0], -((most[count - 1] - rest) // stride))
        high = min(bounds[stride][1], (rest - least[count - 1]) // stride)
        choices = zip(range(low, high + 1), budget, strict=False)
        return rest % divisors[count] == 0 and any(search(count - 1, rest - k * stride) for k, _ in choices)

    return search(len(strides), target)
