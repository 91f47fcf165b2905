"""Anchors, which are kernels that run once per layer, and the stacks of layers that they mark."""

from collections.abc import Callable, Iterator
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from ascmodel.profile.detect.sequence import BARRIER, KernelSequence, KernelSpan, families
from ascmodel.profile.kernels.kinds import HEAVY, MIXTURE, MULTIPLYING, family, is_backward

_FEED_FORWARD = ("activation", "routing", "experts")
_STRIDES = (1, 2, 3, 4)
_ATTENTION_LIKENESS = 0.3
_PLAIN_LIKENESS = 0.8
_SAME = 0.9
_MOST_KINDS = 8
_SMALLEST_INNER_LAYER = 8


class Anchoring(NamedTuple):
    stacks: list[list[KernelSpan]]
    """For each stack, the stretches from one anchor to the next."""
    lone: list[int]
    """Anchors in no stack. A prediction module's layer is one."""
    unconfirmed: bool = False
    """Nothing repeats between the anchors: there are two layers at most."""

    @property
    def covered(self) -> int:
        return sum(stack[-1][1] - stack[0][0] for stack in self.stacks)


def anchorings(sequence: KernelSequence, is_first: bool) -> Iterator[Anchoring]:
    """The likeliest first: attention marks a layer even where dense and expert layers alternate."""
    for name in ("attention", "attention_grad", "softmax"):
        candidates = [_by_attention(sequence, anchors) for anchors in _family_anchors(sequence, name)]
        most = max((candidate.covered for candidate in candidates), default=0)
        if most:
            ample = [candidate for candidate in candidates if candidate.covered >= 0.5 * most]
            best = next((candidate for candidate in ample if not _marks_halves(sequence, candidate)), ample[0])
            if name != "attention_grad" and (finer := _by_feed_forward(sequence, best)):
                yield finer
            yield best
    if finer := _by_feed_forward(sequence, _around_lone_attention(sequence)):
        yield finer
    if anchors := _most_regular_anchors(sequence, is_first):
        exact = _by_likeness(sequence, anchors)
        # Disorder can make pairs of layers recur more exactly than single ones.
        every = _by_likeness(sequence, sequence.positions[sequence.tokens[anchors[0]]])
        is_long = all(end - start > _SMALLEST_INNER_LAYER for stack in every.stacks for start, end in stack)
        chosen = every if is_long and every.covered >= 0.9 * exact.covered else exact
        if chosen.stacks:
            yield chosen


def _marks_halves(sequence: KernelSequence, anchoring: Anchoring) -> bool:
    """With self-attention and cross-attention, only every other stretch holds a feed-forward block."""
    longest = max(anchoring.stacks, key=len)[:16]
    feeds = [any(family(name) in _FEED_FORWARD for name in sequence.bag(span)) for span in longest]
    return len(feeds) > 2 and all(one != other for one, other in pairwise(feeds))


def _around_lone_attention(sequence: KernelSequence) -> Anchoring:
    """With one attention kernel, nothing lies between two."""
    count = sum(len(sequence.positions[name]) for name in sequence.names if family(name) == "attention")
    return Anchoring([[(0, len(sequence.tokens))]] if count == 1 else [], [])


def _by_feed_forward(sequence: KernelSequence, by_attention: Anchoring) -> Anchoring | None:
    """In a hybrid model most layers mix their tokens with plain kernels, but each has a feed-forward block."""
    stretches = [span for stack in by_attention.stacks for span in stack]
    if not stretches:
        return None
    usual = sequence.bag(sequence.commonest(stretches, 1)[0])
    least_norms = 2 * bool(families(usual)["norm"])

    def is_layer(span: KernelSpan) -> bool:
        counts = families(bag := sequence.bag(span))
        is_whole = sum(counts[name] for name in MULTIPLYING) >= 4 and counts["norm"] >= least_norms
        return is_whole and BARRIER not in bag and not counts["sampling"] and not any(map(is_backward, bag))

    for name in [name for name, count in usual.items() if count > 1 and family(name) in _FEED_FORWARD][:_MOST_KINDS]:
        spans = list(pairwise(sequence.positions[name]))
        if sum(map(is_layer, spans)) >= 0.8 * len(spans):
            return Anchoring([list(stack) for is_whole, stack in groupby(spans, is_layer) if is_whole], [])
    return None


def _by_likeness(sequence: KernelSequence, anchors: list[int]) -> Anchoring:
    return Anchoring(
        _stacks(anchors, lambda a, b: sequence.likeness(a, b) >= _PLAIN_LIKENESS, _regular(sequence, anchors)), []
    )


def _family_anchors(sequence: KernelSequence, name: str) -> list[list[int]]:
    kinds = [sequence.positions_of(token) for token in [t for t in sequence.names if family(t) == name][:_MOST_KINDS]]
    if name == "softmax":
        kinds = [[at for at in positions if _is_attention_softmax(sequence, at)] for positions in kinds]
    together = [sorted(chain(*kinds))] if len(kinds) > 1 else []
    return [anchors[::stride] for stride in _STRIDES[:2] for anchors in together + kinds if len(anchors) > stride]


def _is_attention_softmax(sequence: KernelSequence, position: int) -> bool:
    """Unlike a router's or a sampler's, it has heads and feeds a matrix product."""
    inputs = sequence.step.shapes(sequence.kernels[position])[0]
    following = (name for name in map(family, sequence.tokens[position : position + 8]) if name in HEAVY | {"sampling"})
    return (not inputs or len(inputs[0]) > 2) and next(following, None) == "matmul"


def _by_attention(sequence: KernelSequence, anchors: list[int]) -> Anchoring:
    def multiplies(span: KernelSpan) -> bool:
        counts = families(sequence.bag(span))
        return sum(counts[name] for name in MULTIPLYING) >= 2

    is_regular = _regular(sequence, anchors, multiplies)
    stacks = _stacks(anchors, lambda a, b: sequence.likeness(a, b) >= _ATTENTION_LIKENESS, is_regular)
    if not stacks:
        pairs = [span for span in pairwise(anchors) if is_regular(span)]
        shortest = min((end - start for start, end in pairs), default=0)
        return Anchoring([[span] for span in pairs if span[1] - span[0] < 1.2 * shortest], [], unconfirmed=True)
    stacked = {anchor for stack in stacks for span in stack for anchor in span}
    return Anchoring(stacks, [anchor for anchor in anchors if anchor not in stacked])


def _stacks(
    anchors: list[int], alike: Callable[[KernelSpan, KernelSpan], bool], is_regular: Callable[[KernelSpan], bool]
) -> list[list[KernelSpan]]:
    """Runs of stretches that each resemble a neighbour."""
    spans = list(pairwise(anchors))
    linked = {span for pair in pairwise(spans) if all(map(is_regular, pair)) and alike(*pair) for span in pair}
    return [list(run) for is_linked, run in groupby(spans, linked.__contains__) if is_linked]


def _regular(
    sequence: KernelSequence, anchors: list[int], qualifies: Callable[[KernelSpan], bool] = bool
) -> Callable[[KernelSpan], bool]:
    """A test of whether a stretch can be the end of one layer and the start of the next, with no stage between."""
    spans = list(pairwise(anchors))
    usual = [span for span in sequence.commonest(spans, 8) if qualifies(span)]
    recurring = {sequence.key(s) for pair in pairwise(spans) if sequence.likeness(*pair) >= _SAME for s in pair}
    verdicts: dict[int, bool] = {}

    def holds_a_stage(span: KernelSpan, layer: KernelSpan) -> bool:
        whole, part = sequence.bag(span), sequence.bag(layer)
        surplus = whole - part
        if (part - whole).total() > 0.15 * part.total() or surplus.total() < 2 or surplus.keys() <= part.keys():
            return False
        extra = families(surplus).keys() - families(part).keys()
        if "sampling" in extra or "attention_grad" in extra:
            return True
        if extra & MIXTURE:
            return False
        isolated = sequence.key(span) not in recurring or sequence.likeness(span, layer) >= _SAME
        return isolated and ("embedding" in extra or (sequence.key(layer) in recurring and surplus.total() > 3))

    def is_regular(span: KernelSpan) -> bool:
        if (key := sequence.key(span)) not in verdicts:
            verdicts[key] = (
                BARRIER not in sequence.bag(span)
                and qualifies(span)
                and not any(holds_a_stage(span, layer) for layer in usual)
            )
        return verdicts[key]

    return is_regular


class _Candidate(NamedTuple):
    covered: int
    period: float
    anchors: list[int]


def _most_regular_anchors(sequence: KernelSequence, is_first: bool) -> list[int]:
    """With no attention to go by: the kernel between whose runs the same kernels come again and again."""
    heavy = {name for name in sequence.names if family(name) in HEAVY}
    if not heavy and not is_first:
        return []
    shortest, sums = 2 if is_first else 5, sequence.sums
    verdicts: dict[int, bool] = {}

    def is_layer(key: int, span: KernelSpan) -> bool:
        """Loops over parameters, as in an optimiser, repeat too, but multiply nothing."""
        if key not in verdicts:
            names = set(sequence.tokens[span[0] : span[1]])
            is_loop = names.isdisjoint(heavy) if heavy else any(family(name) == "optimizer" for name in names)
            verdicts[key] = span[1] - span[0] >= shortest and len(names) > 1 and BARRIER not in names and not is_loop
        return verdicts[key]

    candidates = []
    for positions in sequence.positions.values():
        for stride in _STRIDES:
            anchors = positions[::stride]
            keys = [sums[end] - sums[start] for start, end in pairwise(anchors)]
            covered = count = position = 0
            for key, run in groupby(keys):
                length = len(list(run))
                if length > 1 and is_layer(key, (anchors[position], anchors[position + 1])):
                    covered += anchors[position + length] - anchors[position]
                    count += length
                position += length
            if count:
                candidates.append(_Candidate(covered, covered / count, anchors))
    best = max(candidates, key=lambda candidate: candidate.covered, default=None)
    # Micro-batches and whole steps repeat as well. The layers are the finer repeat that fills them.
    while best and (finer := [candidate for candidate in candidates if _fills(candidate, best)]):
        best = max(finer, key=lambda candidate: candidate.covered)
    return best.anchors if best else []


def _fills(inner: _Candidate, outer: _Candidate) -> bool:
    is_divisor = inner.covered >= 0.8 * outer.covered
    is_layer = inner.period >= _SMALLEST_INNER_LAYER and inner.covered >= 0.3 * outer.covered
    return inner.period <= 0.6 * outer.period and (is_divisor or is_layer)
