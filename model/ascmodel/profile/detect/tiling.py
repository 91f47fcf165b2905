"""A second opinion on the cuts. A layer's bag is the same wherever it is cut, so bags that recur are known layers:
lay them along the sequence so as to cover the most. This fixes stacks whose kinds of layer begin differently."""

from bisect import bisect_left, bisect_right
from collections import Counter

from ascmodel.profile.detect.cuts import opening_bonus
from ascmodel.profile.detect.sequence import BARRIER, KernelSequence, KernelSpan

_MANY_LAYERS = 24
_MOST_BAGS = 8
_FURTHEST_PERIOD = 5000
_ODD_LAYER_WORTH = 0.8


def retiled(sequence: KernelSequence, layers: list[KernelSpan], stretches: list[KernelSpan]) -> list[KernelSpan]:
    """`stretches` are those between anchors."""
    counts = Counter(sequence.keys(layers))
    if len(layers) >= _MANY_LAYERS and min(counts.values()) > 1:
        return layers
    counts |= Counter(sequence.keys(stretches))
    twins = [span for span in layers + stretches if counts[sequence.key(span)] > 1]
    known = sequence.commonest(twins + _periods(sequence, stretches), _MOST_BAGS)
    worth = {span: (span[1] - span[0]) * _ODD_LAYER_WORTH for span in layers}
    chosen, totals = set(layers), sequence.totals
    for example in known:
        size = example[1] - example[0]
        starts = (totals[size:] - totals[:-size] == sequence.key(example)).arg_true()
        spans = zip(starts.to_list(), (starts + size).to_list(), strict=True)
        worth |= {span: size + 0.1 if span in chosen else size for span in spans}
    bonuses, codes = [opening_bonus(name) / 10 for name in sequence.names], sequence.tokens.codes
    return _best_cover(sorted([(end, start, value + bonuses[codes[start]]) for (start, end), value in worth.items()]))


def _periods(sequence: KernelSequence, stretches: list[KernelSpan]) -> list[KernelSpan]:
    """Windows about as long as a stretch whose bag comes again at once, from most starts.

    Disorder can move an anchor a little.
    """
    lengths = Counter(end - start for start, end in stretches).most_common(_MOST_BAGS)
    first, last = stretches[0][0], stretches[-1][1]
    periods = []
    for size in {length + shift for length, _ in lengths for shift in (-1, 0, 1) if length + shift > 1}:
        begin = max(0, first - size)
        count = max(0, min(last, len(sequence.totals) - 2 * size, first + _FURTHEST_PERIOD) - begin)
        low, middle, high = (sequence.totals.slice(begin + times * size, count) for times in range(3))
        windows = [(at, at + size) for at in ((middle - low == high - middle).arg_true() + begin).to_list()]
        anchored = [span for span in windows if bisect_left(stretches, (span[1],)) > bisect_left(stretches, (span[0],))]
        times, least = Counter(keys := sequence.keys(anchored)), max(3, size / 2)
        usual = [span for span, key in zip(anchored, keys, strict=True) if times[key] > least]
        periods += [span for span in sequence.commonest(usual, 2) if BARRIER not in sequence.bag(span)]
    return periods


def _best_cover(spans: list[tuple[int, int, float]]) -> list[KernelSpan]:
    """Weighted interval scheduling, in which layers that touch are worth a little more.

    Each span is its end, its start and its worth, in ascending order. A cover is its total and its last span's number.
    """
    ending_at: dict[int, tuple[float, int]] = {}
    best: tuple[float, int] = (0, -1)
    ends, leaders, previous = [-1], [best], []
    for number, (end, start, worth) in enumerate(spans):
        before = leaders[bisect_right(ends, start) - 1]
        if touching := ending_at.get(start):
            before = max(before, (touching[0] + 1, touching[1]))
        total = round(1e6 * (before[0] + worth)) / 1e6
        previous.append(before[1])
        if total > best[0]:
            ends.append(end)
            leaders.append(best := (total, number))
        if end not in ending_at or total > ending_at[end][0]:
            ending_at[end] = total, number
    cover, number = [], best[1]
    while number >= 0:
        cover.append((spans[number][1], spans[number][0]))
        number = previous[number]
    return cover[::-1]
