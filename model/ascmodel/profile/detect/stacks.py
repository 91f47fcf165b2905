"""Anchors, which are kernels that run once per layer, and the stacks of layers that they mark."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from operator import or_
from typing import NamedTuple

import polars as pl

from ascmodel.profile.columns import following, indices, previous
from ascmodel.profile.detect.sequence import BARRIER, KernelSequence, KernelSpan, families, in_common
from ascmodel.profile.kernels.kinds import HEAVY, MIXTURE, MULTIPLYING, family, is_backward
from ascmodel.profile.kernels.runs import Runs

_FEED_FORWARD = ("activation", "routing", "experts")
_STRIDES = (1, 2, 3, 4)
_CHOICES = max(_STRIDES) + 1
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
        every = _by_likeness(sequence, sequence.positions_of(sequence.tokens[anchors[0]]))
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
    count = sum(len(sequence.positions_of(name)) for name in sequence.names if family(name) == "attention")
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
        spans = list(pairwise(sequence.positions_of(name)))
        keys = sequence.keys(spans)
        verdicts = {key: is_layer(span) for key, span in dict(zip(keys, spans, strict=True)).items()}
        if sum(are_layers := list(map(verdicts.__getitem__, keys))) >= 0.8 * len(spans):
            return Anchoring(_runs(spans, are_layers), [])
    return None


def _by_likeness(sequence: KernelSequence, anchors: list[int]) -> Anchoring:
    return Anchoring(_Stretches(sequence, anchors).stacks(_PLAIN_LIKENESS), [])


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

    stretches = _Stretches(sequence, anchors, multiplies)
    if not (stacks := stretches.stacks(_ATTENTION_LIKENESS)):
        pairs = [span for span, key in zip(stretches.spans, stretches.keys, strict=True) if key in stretches.regular]
        shortest = min((end - start for start, end in pairs), default=0)
        return Anchoring([[span] for span in pairs if span[1] - span[0] < 1.2 * shortest], [], unconfirmed=True)
    return Anchoring(stacks, sorted(set(anchors).difference(*chain(*stacks))))


def _runs(spans: list[KernelSpan], are_kept: Iterable[bool]) -> list[list[KernelSpan]]:
    return [spans[run.start() : run.end()] for run in re.finditer(b"\1+", bytes(are_kept))]


class _Stretches:
    """Those between anchors. Each distinct bag, and each distinct pair of neighbours, is judged once."""

    def __init__(
        self, sequence: KernelSequence, anchors: list[int], qualifies: Callable[[KernelSpan], bool] = bool
    ) -> None:
        self._sequence = sequence
        self.spans = list(pairwise(anchors))
        self.keys = sequence.keys(self.spans)
        examples = dict(zip(self.keys, self.spans, strict=True))
        self._likeness = {(a, b): sequence.likeness(examples[a], examples[b]) for a, b in set(pairwise(self.keys))}
        self._recurring = {key for pair, likeness in self._likeness.items() if likeness >= _SAME for key in pair}
        usual = [examples[key] for key, _ in Counter(self.keys).most_common(8) if qualifies(examples[key])]
        self.regular = {
            key
            for key, span in examples.items()
            if BARRIER not in sequence.bag(span)
            and qualifies(span)
            and not any(self._holds_a_stage(span, layer) for layer in usual)
        }
        """The keys of those that can be the end of one layer and the start of the next, with no stage between."""

    def stacks(self, least_likeness: float) -> list[list[KernelSpan]]:
        """Runs of stretches that each resemble a neighbour."""
        alike = {pair for pair, value in self._likeness.items() if value >= least_likeness and {*pair} <= self.regular}
        links = list(map(alike.__contains__, pairwise(self.keys)))
        return _runs(self.spans, map(or_, [False, *links], [*links, False]))

    def _holds_a_stage(self, span: KernelSpan, layer: KernelSpan) -> bool:
        sequence = self._sequence
        whole, part = sequence.bag(span), sequence.bag(layer)
        if whole.keys() <= part.keys() or part.total() - in_common(part, whole) > 0.15 * part.total():
            return False
        if (surplus := whole - part).total() < 2:
            return False
        extra = families(surplus).keys() - families(part).keys()
        if "sampling" in extra or "attention_grad" in extra:
            return True
        if extra & MIXTURE:
            return False
        isolated = sequence.key(span) not in self._recurring or sequence.likeness(span, layer) >= _SAME
        return isolated and ("embedding" in extra or (sequence.key(layer) in self._recurring and surplus.total() > 3))


class _Candidate(NamedTuple):
    covered: int
    period: float
    token: int
    stride: int


def _most_regular_anchors(sequence: KernelSequence, is_first: bool) -> list[int]:
    """With no attention to go by: the kernel between whose runs the same kernels come again and again."""
    heavy = {name for name in sequence.names if family(name) in HEAVY}
    if not sequence.names or not (heavy or is_first):
        return []

    def is_layer(span: KernelSpan) -> bool:
        """Loops over parameters, as in an optimiser, repeat too, but multiply nothing."""
        names = set(map(sequence.names.__getitem__, set(sequence.tokens.codes[span[0] : span[1]])))
        is_loop = names.isdisjoint(heavy) if heavy else any(family(name) == "optimizer" for name in names)
        return len(names) > 1 and BARRIER not in names and not is_loop

    if (repeats := _repeats(sequence, shortest=2 if is_first else 5)).is_empty():
        return []
    examples = repeats.select("key", "start", "length")[repeats["key"].arg_unique()].iter_rows()
    layers = pl.Series([key for key, start, length in examples if is_layer((start, start + length))], dtype=pl.UInt64)
    totals = repeats.filter(pl.col("key").is_in(layers.implode())).group_by("choice").agg(pl.sum("length"), pl.len())
    candidates = [
        _Candidate(covered, covered / count, *divmod(choice, _CHOICES))
        for choice, covered, count in sorted(totals.rows())
    ]
    best = max(candidates, key=lambda candidate: candidate.covered, default=None)
    # Micro-batches and whole steps repeat as well. The layers are the finer repeat that fills them.
    while best and (finer := [candidate for candidate in candidates if _fills(candidate, best)]):
        best = max(finer, key=lambda candidate: candidate.covered)
    return sequence.positions_of(sequence.names[best.token])[:: best.stride] if best else []


def _repeats(sequence: KernelSequence, shortest: int) -> pl.DataFrame:
    """For each `choice` of a token and a stride, the stretches between its anchors that have a neighbour's bag."""
    by_token = Runs.grouped(indices(len(sequence.tokens)), sequence.tokens.numbers)
    masks = {stride: by_token.offsets % stride == 0 for stride in _STRIDES}
    choice = pl.concat(
        [by_token.numbers.filter(mask) * _CHOICES + stride for stride, mask in masks.items()], rechunk=True
    )
    start = pl.concat([by_token.kernels.filter(mask) for mask in masks.values()], rechunk=True)
    total = sequence.totals[start]
    key, length = (following(total) - total).set(choice != following(choice, 0), None), following(start) - start
    is_kept = ((key == previous(key)) | (key == following(key))) & (length >= shortest)
    columns = {"choice": choice, "start": start, "key": key, "length": length}
    return pl.DataFrame({name: column.filter(is_kept) for name, column in columns.items()})


def _fills(inner: _Candidate, outer: _Candidate) -> bool:
    is_divisor = inner.covered >= 0.8 * outer.covered
    is_layer = inner.period >= _SMALLEST_INNER_LAYER and inner.covered >= 0.3 * outer.covered
    return inner.period <= 0.6 * outer.period and (is_divisor or is_layer)
