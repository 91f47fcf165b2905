"""Which kernels of a step are in a chain."""

from collections.abc import Callable, Iterator
from functools import cache
from math import inf, prod
from typing import Any, NamedTuple

import polars as pl

from ascmodel.profile.columns import indices, integers, keys_of, numbered, packed, running_total
from ascmodel.profile.fusion.operators import Operator, operator_of
from ascmodel.profile.fusion.wiring import squeezed
from ascmodel.profile.kernels.kinds import HEAVY, family
from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.kernels.step import KernelShape, ProfileStep, parse_tensors

_LONGEST = 32
_MOST_PASSED = 48
_SMALL = 16
"""A tensor of so many times fewer elements is side work, such as the labels of a loss."""
_BRIEF = 50
_MOST_TRIED = 8


class _KernelFacts(NamedTuple):
    kind: str
    communicates: bool
    operator: Operator | None
    frame: KernelShape
    written: float
    """The elements of its largest output."""


class _Search(NamedTuple):
    chains: list[tuple[list[int], int]]
    compared: dict[tuple[int, int], bool]
    """Whether one kernel was brief beside another, where that mattered and was not sure."""


class ChainFinder:
    """No chain passes a long kernel that cannot be fused. Such kernels cut the streams into blocks, and blocks that
    look alike are searched once."""

    def __init__(self, step: ProfileStep) -> None:
        table, lanes = step.table, _lanes(step)
        looks, numbers = step.looks
        self.facts = [_facts(row) for row in looks.iter_rows(named=True)]
        self.kernels, self._looks = lanes.kernels, numbers[lanes.kernels]
        self.durations = table["duration"][lanes.kernels]
        is_fusable = pl.Series([bool(own.frame) for own in self.facts])[self._looks]
        is_opaque = pl.Series([own.written == inf and not (own.frame or own.communicates) for own in self.facts])
        longest = (self.durations * is_fusable).rolling_max(_MOST_PASSED + 2, min_samples=1)
        self._lasts = self.durations * _BRIEF > longest
        """Whether a kernel is sure not to be brief beside the chain that it interrupts."""
        cuts = (is_opaque[self._looks] & self._lasts).scatter(lanes.bounds[:-1], True).arg_true()
        self._blocks = Runs(lanes.kernels, cuts.append(lanes.bounds[-1:]))
        self._starts, self._durations = packed(self._blocks.bounds), packed(self.durations)
        self._columns = packed(self._looks), packed(self._lasts)
        self.chains: dict[tuple[int, ...], tuple[int, int]] = {}
        """For the looks of each chain's kernels: its number, and how many kernels its first instance passes over."""

    def marks(self) -> pl.Series:
        """For each kernel in a chain, twice the chain's number, and one more if an instance begins with it."""
        looks, search = self._blocks.looks(self._looks, self._lasts), cache(self._search)
        # Where durations decided, a block is like an earlier one only if its own decide the same.
        examples = {looks[block]: [block] for block in looks.arg_unique() if search(block).compared}
        blocks = looks.is_in(pl.Series(list(examples), dtype=pl.UInt64).implode()).arg_true()
        twins = []
        for block, look in zip(blocks.to_list(), looks[blocks].to_list(), strict=True):
            latest = examples[look][-_MOST_TRIED:]
            twin = next((other for other in latest if self._agrees(block, search(other).compared)), None)
            examples[look] += [block] * (twin is None)
            twins.append(block if twin is None else twin)
        looks.scatter(blocks, integers(twins).cast(pl.UInt64))
        return self._blocks.spread(looks, (self._marked(block, search(block).chains) for block in looks.arg_unique()))

    def _is_brief(self, block: int, at: int, member: int) -> bool:
        start = self._starts[block]
        return self._durations[start + at] * _BRIEF <= self._durations[start + member]

    def _agrees(self, block: int, compared: dict[tuple[int, int], bool]) -> bool:
        return all(self._is_brief(block, *places) == outcome for places, outcome in compared.items())

    def _marked(self, block: int, found: list[tuple[list[int], int]]) -> list[int | None]:
        looks = self._columns[0][self._starts[block] : self._starts[block + 1]]
        marks: list[int | None] = [None] * len(looks)
        for members, passed in found:
            number, _ = self.chains.setdefault(tuple(map(looks.__getitem__, members)), (len(self.chains), passed))
            for at in members:
                marks[at] = 2 * number + (at == members[0])
        return marks

    def _search(self, block: int) -> _Search:
        start, end = self._starts[block : block + 2]
        looks, lasts = (column[start:end] for column in self._columns)
        compared: dict[tuple[int, int], bool] = {}

        def is_brief(at: int, member: int) -> bool:
            return not lasts[at] and compared.setdefault((at, member), self._is_brief(block, at, member))

        return _Search(list(_runs([self.facts[look] for look in looks], is_brief)), compared)


def _facts(row: dict[str, Any]) -> _KernelFacts:
    operator, outputs = operator_of(row), row["outputs"]
    is_opaque = family(row["kind"]) in HEAVY or not (outputs or row["output_types"])
    written = inf if is_opaque else max(prod(shape) for shape, _ in parse_tensors(outputs, None))
    return _KernelFacts(
        row["kind"], row["communication"], operator, squeezed(operator.frame) if operator else (), written
    )


def _lanes(step: ProfileStep) -> Runs:
    """The kernels of each stream, with the latest collective wherever one began in between."""
    order = step.in_time_order
    talks = step.table["communication"][order]
    keys = keys_of(step.table["stream"][order].filter(~talks))
    if keys.min() == keys.max():
        return Runs(order, integers([0, len(order)]))
    firsts, streams = numbered(keys)
    latest = order.set(~talks, None).forward_fill().filter(~talks)
    rows = pl.DataFrame({"stream": streams, "latest": latest, "kernel": order.filter(~talks)})
    stream, latest, kernel = rows.sort("stream", maintain_order=True)
    is_new = latest.is_not_null() & (latest.ne_missing(latest.shift()) | stream.ne_missing(stream.shift()))
    places = running_total(is_new.cast(pl.UInt32) + 1)
    kernels = (
        indices(places[-1]).scatter(places[1:] - 1, kernel).scatter(places[:-1].filter(is_new), latest.filter(is_new))
    )
    return Runs(kernels, places[stream.search_sorted(indices(len(firsts) + 1), side="left")])


def _runs(facts: list[_KernelFacts], is_brief: Callable[[int, int], bool]) -> Iterator[tuple[list[int], int]]:
    """The places of each chain's kernels, and how many kernels it passes over."""
    end = 0
    for begin, first in enumerate(facts):
        if begin < end or not (frame := first.frame):
            continue
        members, small, end = [begin], prod(frame) / _SMALL, begin + 1
        for at in range(end, len(facts)):
            own = facts[at]
            if len(members) >= _LONGEST or at - end > _MOST_PASSED:
                break
            if own.frame == frame:
                members += range(end, at + 1) if at > end and _lead_on(facts[end - 1], facts[end:at]) else [at]
                end = at + 1
            elif own.communicates:
                if facts[at - 1].written > small and not facts[at - 1].communicates:
                    break
            elif own.written > small and (own.operator or not is_brief(at, end - 1)):
                break
        if len(members) > 1:
            yield members, end - begin - len(members)


def _lead_on(member: _KernelFacts, between: list[_KernelFacts]) -> bool:
    """Small kernels join if they lead straight from a reduction to the next member, as in a norm."""
    if not (member.operator and member.operator.reduces):
        return False
    reduced = squeezed(member.operator.output.shape)
    return all(own.operator and not own.operator.reduces and own.frame == reduced for own in between)
