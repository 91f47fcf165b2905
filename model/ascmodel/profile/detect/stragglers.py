"""A side stream may lag behind a cut or run ahead of it. Its kernels are dealt back to the layers they belong to."""

from bisect import bisect_right
from collections import Counter
from itertools import islice, product

from ascmodel.profile.detect.clusters import cluster
from ascmodel.profile.detect.sequence import BARRIER, KernelSequence, KernelSpan

_REACH = 8
_MOST_DEALS = 64
_AHEAD_COST = 3


def stragglers(sequence: KernelSequence, stack: list[KernelSpan], taken: bytearray) -> dict[int, int]:
    """For positions on the wrong side of a cut, the number of their true layer in this stack of adjacent layers.

    Moves are made only if they leave the layers more alike.
    """
    streams, tokens = sequence.streams, sequence.tokens
    first, last = stack[0][0], stack[-1][1]
    if len(stack) < 2 or streams[first : last - 1] == streams[first + 1 : last]:
        return {}
    margins = (range(max(0, first - _REACH), first), range(last, min(last + _REACH, len(tokens))))
    before, after = ([at for at in margin if not taken[at] and tokens[at] != BARRIER] for margin in margins)
    aside: dict[str, list[tuple[int, int]]] = {}
    mains = []
    for layer, positions in enumerate([before, *(range(*span) for span in stack), after], -1):
        span = stack[min(max(layer, 0), len(stack) - 1)]
        main, bag = streams[span[0]], sequence.bag(span)
        others = [at for at in positions if streams[at] != main]
        for at, name in zip(others, names := tokens.of(others), strict=True):
            aside.setdefault(name, []).append((at, layer))
        mains.append(bag - Counter(names) if others else bag)
    kinds = cluster(mains[1:-1])[0]
    moves = {at: layer for found in aside.values() for at, layer in _deal(found, stack, kinds).items()}
    keys = sequence.keys(stack)
    variety = len(set(keys))
    for at, layer in moves.items():
        weight = sequence.key((at, at + 1))
        keys[layer] += weight
        if first <= at < last:
            keys[bisect_right(stack, (at, last)) - 1] -= weight
    return moves if len(set(keys)) < variety else {}


def _deal(found: list[tuple[int, int]], stack: list[KernelSpan], kinds: list[int]) -> dict[int, int]:
    """The smallest moves after which all layers of a kind hold the kernel equally often."""
    held = Counter(layer for _, layer in found)
    options: dict[int, set[int]] = {}
    for layer, kind in enumerate(kinds):
        options.setdefault(kind, set()).add(held[layer])
    if all(len(counts) == 1 for counts in options.values()):
        return {}
    deals = []
    for counts in islice(product(*(range(min(seen), max(seen) + 1) for seen in options.values())), _MOST_DEALS):
        quota = dict(zip(options, counts, strict=True))
        takers = [layer for layer, kind in enumerate(kinds) for _ in range(quota[kind])]
        for skipped in range(held[-1] + 1):
            if len(found) - held[len(stack)] <= skipped + len(takers) <= len(found):
                moves = {at: to for (at, layer), to in zip(found[skipped:], takers, strict=False) if to != layer}
                late = [at - stack[to][1] + 1 for at, to in moves.items() if at >= stack[to][1]]
                early = [stack[to][0] - at for at, to in moves.items() if at < stack[to][0]]
                if max(late + early, default=0) <= _REACH:
                    deals.append((sum(late) + _AHEAD_COST * sum(early), moves))
    return min(deals, key=lambda deal: deal[0])[1] if deals else {}
