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
    counts = Counter(map(sequence.key, layers))
    if len(layers) >= _MANY_LAYERS and min(counts.values()) > 1:
        return layers
    counts |= Counter(map(sequence.key, stretches))
    twins = [span for span in layers + stretches if counts[sequence.key(span)] > 1]
    known = sequence.commonest(twins + _periods(sequence, stretches), _MOST_BAGS)
    worth = {span: (span[1] - span[0]) * _ODD_LAYER_WORTH for span in layers}
    sums, chosen = sequence.sums, set(layers)
    for example in known:
        size, key = example[1] - example[0], sequence.key(example)
        for start in (at for at, (low, high) in enumerate(zip(sums, sums[size:], strict=False)) if high - low == key):
            span = (start, start + size)
            worth[span] = size + 0.1 * (span in chosen)
    return _best_cover({span: value + opening_bonus(sequence.tokens[span[0]]) / 10 for span, value in worth.items()})


def _periods(sequence: KernelSequence, stretches: list[KernelSpan]) -> list[KernelSpan]:
    """Windows about as long as a stretch whose bag comes again at once, from most starts.

    Disorder can move an anchor a little.
    """
    lengths = Counter(end - start for start, end in stretches).most_common(_MOST_BAGS)
    sums, first, last = sequence.sums, stretches[0][0], stretches[-1][1]
    periods = []
    for size in {length + shift for length, _ in lengths for shift in (-1, 0, 1) if length + shift > 1}:
        starts = range(max(0, first - size), min(last, len(sums) - 2 * size, first + _FURTHEST_PERIOD))
        windows = [(at, at + size) for at in starts if 2 * sums[at + size] == sums[at] + sums[at + 2 * size]]
        anchored = [span for span in windows if bisect_left(stretches, (span[1],)) > bisect_left(stretches, (span[0],))]
        times = Counter(map(sequence.key, anchored))
        usual = [span for span in anchored if times[sequence.key(span)] > max(3, size / 2)]
        periods += [span for span in sequence.commonest(usual, 2) if BARRIER not in sequence.bag(span)]
    return periods


def _best_cover(worth: dict[KernelSpan, float]) -> list[KernelSpan]:
    """Weighted interval scheduling, in which layers that touch are worth a little more."""
    spans = sorted(worth, key=lambda span: span[::-1])
    ends = [end for _, end in spans]
    ending_at: dict[int, int] = {}
    totals: list[float] = []
    previous: list[int] = []
    leaders = [-1]

    def total(number: int) -> float:
        return totals[number] if number >= 0 else 0

    for number, (start, end) in enumerate(spans):
        options = [(total(apart := leaders[bisect_right(ends, start)]), apart)]
        if start in ending_at:
            options.append((total(ending_at[start]) + 1, ending_at[start]))
        before, link = max(options)
        totals.append(round(before + worth[start, end], 6))
        previous.append(link)
        leaders.append(number if totals[number] > total(leaders[-1]) else leaders[-1])
        if totals[number] > total(ending_at.get(end, -1)):
            ending_at[end] = number
    cover = []
    number = leaders[-1]
    while number >= 0:
        cover.append(spans[number])
        number = previous[number]
    return cover[::-1]
