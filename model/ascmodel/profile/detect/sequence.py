"""A step's computing kernels in time order, as tokens whose stretches compare cheaply whatever their order."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import polars as pl

from ascmodel.profile.columns import Coded, keys_of, mapped, packed, previous, running_total
from ascmodel.profile.kernels.kinds import family
from ascmodel.profile.kernels.step import ProfileStep

Bag = Counter[str]
KernelSpan = tuple[int, int]
"""Positions in a sequence, the end excluded."""

BARRIER = ""
"""The token that stands where layers have been taken out."""


def token(kind: str) -> str:
    """All norms are one token, because the first layer's has no residual to fuse."""
    return "RmsNorm" if family(kind) == "norm" else kind


def in_common(first: Bag, second: Bag) -> int:
    others = map(second.get, first, repeat(0))
    return sum([count if count < other else other for count, other in zip(first.values(), others, strict=True)])


def likeness(first: Bag, second: Bag) -> float:
    return 2 * in_common(first, second) / max(1, first.total() + second.total())


def families(bag: Bag) -> Counter[str]:
    counts: Counter[str] = Counter()
    for name, count in bag.items():
        counts[family(name)] += count
    return counts


class Fit(NamedTuple):
    length: int
    """How many kernels the match takes."""
    misfit: int
    """Kernels of the pattern that are absent, plus foreign ones within the match."""
    size: int

    @property
    def worth(self) -> int:
        return self.size - 2 * self.misfit


class KernelSequence:
    """`kernels` and `tokens` are null at a barrier."""

    def __init__(self, step: ProfileStep, kernels: pl.Series, tokens: pl.Series) -> None:
        self.step, self.kernels, self._tokens = step, kernels, tokens
        self.tokens = Coded(tokens)
        self.names = self.tokens.values
        weights = pl.Series([weight >> 24 for weight in tokens[self.tokens.firsts].hash().to_list()], dtype=pl.UInt64)
        self.totals = running_total(weights[self.tokens.numbers])
        """Running totals of an arbitrary number per token: stretches with the same bag have the same difference."""
        self._sums = packed(self.totals)
        self._inputs = step.table["inputs"]
        self._bags: dict[int, Bag] = {}
        self._likeness: dict[tuple[int, int], float] = {}
        self._fits: dict[tuple[int, bytes], Fit] = {}
        self._detailed: dict[int, str] = {}

    @classmethod
    def of(cls, step: ProfileStep) -> "KernelSequence":
        """Communication is left out: it comes and goes from layer to layer."""
        kernels = step.in_time_order.filter(~step.table["communication"][step.in_time_order])
        return cls(step, kernels, mapped(step.table["kind"], token)[kernels])

    def without(self, taken: bytearray) -> "KernelSequence":
        """The kernels whose flag is zero, with a barrier after each stretch of them."""
        is_free = pl.Series([bytes(taken) + b"\1"]).cast(pl.List(pl.UInt8)).explode() == 0
        places = (is_free | previous(is_free, False)).arg_true()
        places = places.set(~is_free[places], None)
        return KernelSequence(self.step, self.kernels[places], self._tokens[places])

    @cached_property
    def streams(self) -> "array[int]":
        """A number for the stream of each."""
        return packed(keys_of(self.step.table["stream"][self.kernels]))

    def positions_of(self, name: str) -> list[int]:
        return (self.tokens.numbers == self.names.index(name)).arg_true().to_list()

    def key(self, span: KernelSpan) -> int:
        return self._sums[span[1]] - self._sums[span[0]]

    def keys(self, spans: Sequence[KernelSpan]) -> list[int]:
        sums = self._sums
        return [sums[end] - sums[start] for start, end in spans]

    def bag(self, span: KernelSpan) -> Bag:
        if (key := self.key(span)) not in self._bags:
            self._bags[key] = Counter(self.tokens[span[0] : span[1]])
        return self._bags[key]

    def likeness(self, first: KernelSpan, second: KernelSpan) -> float:
        if (keys := (self.key(first), self.key(second))) not in self._likeness:
            self._likeness[keys] = likeness(self.bag(first), self.bag(second))
        return self._likeness[keys]

    def commonest(self, spans: Sequence[KernelSpan], most: int) -> list[KernelSpan]:
        """One span for each of the commonest bags."""
        keys = self.keys(spans)
        return [spans[keys.index(key)] for key, _ in Counter(keys).most_common(most)]

    def detailed(self, position: int) -> str:
        """The token with the shape of its weights, which tells the output head from a layer's first projection."""
        if position not in self._detailed:
            name = self.tokens[position]
            has_weights = name != BARRIER and family(name) in ("matmul", "activation", "loss", "")
            inputs = self._inputs[self.kernels[position]] if has_weights else None
            self._detailed[position] = name + "".join((inputs or "").split(";")[1:2])
        return self._detailed[position]

    def fit(self, pattern: KernelSpan, positions: range, detailed: bool = False) -> Fit:
        """The beginning of `positions` that best matches the bag of the pattern. They may run backwards."""
        positions = positions[: 2 * (pattern[1] - pattern[0])]
        if detailed:
            return _fit(Counter(map(self.detailed, range(*pattern))), map(self.detailed, positions))
        codes = self.tokens.codes_of(positions)
        if (key := (self.key(pattern), codes.tobytes())) not in self._fits:
            self._fits[key] = _fit(self.bag(pattern), map(self.names.__getitem__, codes))
        return self._fits[key]


def _fit(pattern: Bag, tokens: Iterable[str]) -> Fit:
    needed, size = dict(pattern), pattern.total()
    score = best = length = 0
    for count, name in enumerate(tokens, 1):
        if name == BARRIER or best == size:
            break
        if needed.get(name):
            needed[name] -= 1
            score += 1
            if score >= best:
                best, length = score, count
        else:
            score -= 1
    return Fit(length, size - best, size)
