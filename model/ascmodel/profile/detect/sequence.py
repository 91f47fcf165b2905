"""A step's computing kernels in time order, as tokens whose stretches compare cheaply whatever their order."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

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


def likeness(first: Bag, second: Bag) -> float:
    return 2 * (first & second).total() / max(1, first.total() + second.total())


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
    def __init__(self, step: ProfileStep, kernels: list[int], tokens: list[str]) -> None:
        self.step = step
        self.kernels = kernels
        self.tokens = tokens
        self._bags: dict[int, Bag] = {}
        self._likeness: dict[tuple[int, int], float] = {}
        self._inputs = step.table["inputs"]
        self._detailed: dict[int, str] = {}

    @classmethod
    def of(cls, step: ProfileStep) -> "KernelSequence":
        """Communication is left out: it comes and goes from layer to layer."""
        communication, kinds = step.communication, step.kinds
        kernels = [kernel for kernel in step.in_time_order if not communication[kernel]]
        tokens = {kind: token(kind) for kind in set(kinds)}
        return cls(step, kernels, [tokens[kinds[kernel]] for kernel in kernels])

    def without(self, taken: bytearray) -> "KernelSequence":
        """The kernels whose flag is zero."""
        kernels: list[int] = []
        tokens: list[str] = []
        for stretch in re.finditer(b"\0+", taken):
            start, end = stretch.span()
            kernels += [*self.kernels[start:end], -1]
            tokens += [*self.tokens[start:end], BARRIER]
        return KernelSequence(self.step, kernels, tokens)

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.tokens))

    def positions_of(self, name: str) -> list[int]:
        return [position for position, token in enumerate(self.tokens) if token == name]

    @cached_property
    def positions(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {name: [] for name in self.names}
        for position, name in enumerate(self.tokens):
            positions[name].append(position)
        return positions

    @cached_property
    def sums(self) -> list[int]:
        """Running totals of an arbitrary number per token: stretches with the same bag have the same difference."""
        numbers = {name: hash((number, 0.5)) % 2**44 for number, name in enumerate(self.names)}
        return [0, *accumulate(map(numbers.__getitem__, self.tokens))]

    def key(self, span: KernelSpan) -> int:
        return self.sums[span[1]] - self.sums[span[0]]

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
        examples = {self.key(span): span for span in reversed(spans)}
        return [examples[key] for key, _ in Counter(map(self.key, spans)).most_common(most)]

    def detailed(self, position: int) -> str:
        """The token with the shape of its weights, which tells the output head from a layer's first projection."""
        if position not in self._detailed:
            name = self.tokens[position]
            inputs = (
                self._inputs[self.kernels[position]] if family(name) in ("matmul", "activation", "loss", "") else None
            )
            self._detailed[position] = name + "".join((inputs or "").split(";")[1:2])
        return self._detailed[position]

    def pattern(self, span: KernelSpan, detailed: bool = False) -> Bag:
        return Counter(map(self.detailed, range(*span))) if detailed else self.bag(span)

    def fit(self, pattern: Bag, positions: range, detailed: bool = False) -> Fit:
        """The beginning of `positions` that best matches the pattern."""
        needed, size = dict(pattern), pattern.total()
        score = best = length = 0
        for count, position in enumerate(positions[: 2 * size], 1):
            if self.tokens[position] == BARRIER or best == size:
                break
            name = self.detailed(position) if detailed else self.tokens[position]
            if needed.get(name):
                needed[name] -= 1
                score += 1
                if score >= best:
                    best, length = score, count
            else:
                score -= 1
        return Fit(length, size - best, size)
