"""Walks over anything that is linked. networkx has both, but takes longer to import than most files take to open."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def reachable(starts: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> list[T]:
    """The starts and all that they lead to, the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for item in found:
        for other in neighbours(item):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def sorted_along(edges: Iterable[tuple[T, T]], ranks: Mapping[T, int]) -> list[T]:
    """Of the items that are ready, the lowest rank goes next. Ranks are distinct. What a cycle holds up is left out."""
    waiting, after = dict.fromkeys(ranks, 0), defaultdict(list)
    for first, second in edges:
        waiting[second] += 1
        after[first].append(second)
    ready, order = [(rank, item) for item, rank in ranks.items() if not waiting[item]], []
    heapify(ready)
    while ready:
        order.append(heappop(ready)[1])
        for later in after[order[-1]]:
            waiting[later] -= 1
            if not waiting[later]:
                heappush(ready, (ranks[later], later))
    return order
