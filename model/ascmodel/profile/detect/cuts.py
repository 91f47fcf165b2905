"""Where one layer ends and the next begins.

The stretch between two anchors is the tail of one layer and the head of the next. The right cut is the one whose
head is also found before a stack's first anchor, and whose tail is found after its last.
"""

import math
from collections import Counter
from itertools import pairwise

from ascmodel.profile.detect.sequence import Bag, Fit, KernelSequence, KernelSpan, in_common
from ascmodel.profile.detect.stacks import Anchoring
from ascmodel.profile.kernels.kinds import family

_OPENING_BONUS = {"norm": 2.5, "matmul": 0.5, "add": -0.5}
_MOST_CUTS_TRIED = 48
_MOST_PATTERNS = 6
_SNAP = 4


def opening_bonus(token: str) -> float:
    """How many ill-fitting kernels it is worth that a layer starts with this one."""
    return _OPENING_BONUS.get(family(token), 0)


class _Halves:
    """The tails and heads seen so far, starting from one cut in one stretch."""

    def __init__(self, sequence: KernelSequence, span: KernelSpan, cut: int) -> None:
        self._sequence = sequence
        self._opening = sequence.tokens[cut]
        self.tails: list[KernelSpan] = []
        self.heads: list[KernelSpan] = []
        self._offsets: dict[bytes, int] = {}
        self._learn(span, cut)

    def _learn(self, span: KernelSpan, cut: int) -> None:
        key = self._sequence.key
        self._offsets[self._sequence.tokens.codes[span[0] : span[1]].tobytes()] = cut - span[0]
        for known, half in ((self.tails, (span[0], cut)), (self.heads, (cut, span[1]))):
            if len(known) < _MOST_PATTERNS and key(half) not in map(key, known):
                known.append(half)

    def _best(self, halves: list[KernelSpan], positions: range, detailed: bool) -> Fit:
        fits = (self._sequence.fit(half, positions, detailed) for half in halves)
        return max(fits, key=lambda fit: fit.worth)

    def tail_from(self, anchor: int, limit: int, detailed: bool = False) -> Fit:
        return self._best(self.tails, range(anchor, limit), detailed)

    def head_before(self, anchor: int, limit: int, detailed: bool = False) -> Fit:
        return self._best(self.heads, range(anchor - 1, limit - 1, -1), detailed)

    def snapped(self, position: int, lowest: int, highest: int) -> int:
        """The kernel that opens a layer, if it is close by."""
        near = range(max(lowest, position - _SNAP), min(highest, position + _SNAP) + 1)
        openings = [at for at in near if self._sequence.tokens[at] == self._opening]
        return min(openings, key=lambda at: abs(at - position), default=position)

    def cut(self, span: KernelSpan) -> int:
        start, end = span
        if (look := self._sequence.tokens.codes[start:end].tobytes()) not in self._offsets:
            guesses = (start + self.tail_from(start, end).length, end - self.head_before(end, start + 1).length)
            cuts = {self.snapped(max(guess, start + 1), start + 1, end) for guess in guesses}
            self._learn(span, min(sorted(cuts), key=lambda cut: self._strangeness(span, cut)))
        return start + self._offsets[look]

    def _strangeness(self, span: KernelSpan, cut: int) -> tuple[int, int]:
        """One half may be of a kind not met yet, so the more familiar half decides."""
        bag = self._sequence.bag
        tail = min(_distance(bag((span[0], cut)), bag(known)) for known in self.tails)
        head = min(_distance(bag((cut, span[1])), bag(known)) for known in self.heads)
        return min(tail, head) + 2 * (self._sequence.tokens[cut] != self._opening), head


def _distance(first: Bag, second: Bag) -> int:
    return first.total() + second.total() - 2 * in_common(first, second)


def cut_layers(sequence: KernelSequence, anchoring: Anchoring) -> list[KernelSpan]:
    """The layers of the longest stack, and of the stacks and lone anchors that resemble it."""
    longest = max(anchoring.stacks, key=lambda stack: stack[-1][1] - stack[0][0])
    usual = sequence.commonest(longest, 4)
    stacks = [
        stack
        for stack in anchoring.stacks
        if any(sequence.likeness(own, span) >= 0.8 for own in sequence.commonest(stack, 2) for span in usual)
    ]
    halves = _best_halves(sequence, longest, usual)
    cuts = {stack[0][0]: (stack[-1][1], [halves.cut(span) for span in stack]) for stack in stacks}
    cuts |= {anchor: (anchor, []) for anchor in anchoring.lone}
    firsts = sorted(cuts)
    layers: list[KernelSpan] = []
    for first, following in pairwise([*firsts, len(sequence.tokens)]):
        last, inner = cuts[first]
        floor = layers[-1][1] if layers else 0
        head, tail = halves.head_before(first, floor), halves.tail_from(last, following)
        bounds = [
            halves.snapped(first - head.length, max(floor, first - head.size - 1), first),
            *inner,
            last + tail.length,
        ]
        if len(inner) < 2 and (not inner or anchoring.unconfirmed):
            is_sound = head.misfit + tail.misfit <= 0.2 * (head.size + tail.size)
            layers += pairwise(bounds) if is_sound else ()
            continue
        found = list(pairwise(bounds))
        starts_whole = head.misfit <= 0.4 * (head.size + found[0][1] - first)
        ends_whole = tail.misfit <= 0.4 * (tail.size + last - found[-1][0])
        layers += found[not starts_whole : len(found) - (not ends_whole)]
    return [(start, end) for start, end in layers if end > start]


def _best_halves(sequence: KernelSequence, stack: list[KernelSpan], usual: list[KernelSpan]) -> _Halves:
    (start, end), first, last, size = usual[0], stack[0][0], stack[-1][1], len(sequence.tokens)

    def halves_at(cut: int) -> _Halves:
        halves = _Halves(sequence, usual[0], cut)
        for span in (*usual[1:], stack[0], stack[-1]):
            halves.cut(span)
        return halves

    def misfit(cut: int) -> float:
        halves = halves_at(cut)
        head, tail = halves.head_before(first, 0, detailed=True), halves.tail_from(last, size, detailed=True)
        # A tail that fits until the capture ends was cut off.
        is_cut_off = tail.length == size - last == tail.size - tail.misfit
        # An end that fits badly is no layer at all, and says nothing more by fitting worse.
        most = 0.4 * (end - start) + 1
        return min(head.misfit, most) + min(tail.misfit, 0.5 if is_cut_off else most)

    def handicap(cut: int) -> float:
        return (streams[cut - start] not in (main, streams[-1])) - opening_bonus(sequence.tokens[cut])

    streams = sequence.streams[start : end + 1]
    main = Counter(streams).most_common(1)[0][0]
    reaches = (
        start + sequence.fit(usual[0], range(last, size)).length,
        end - sequence.fit(usual[0], range(first - 1, -1, -1)).length,
    )

    def promise(cut: int) -> tuple[bool, int]:
        return family(sequence.tokens[cut]) != "norm", min(abs(cut - reach) for reach in reaches)

    cuts = sorted(range(start + 1, end + 1), key=promise)[:_MOST_CUTS_TRIED]
    best = (math.inf, end)
    for least, cut in sorted((handicap(cut), cut) for cut in cuts):
        if (least, cut) < best:
            best = min(best, (least + misfit(cut), cut))
    return halves_at(best[1])
