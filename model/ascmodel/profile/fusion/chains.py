"""Runs of vector kernels over tensors of one shape, ranked by the time that fusing them could save."""

from collections.abc import Iterator
from math import prod
from typing import Any, NamedTuple

from ascmodel.names import some
from ascmodel.profile.fusion.operators import Operator, operator_of
from ascmodel.profile.fusion.wiring import ChainWiring, squeezed
from ascmodel.profile.kernels.kinds import HEAVY, family
from ascmodel.profile.kernels.step import KernelShape, ProfileStep, parse_tensors

_LONGEST = 32
_MOST_PASSED = 48
_SMALL = 16
"""A tensor of so many times fewer elements is side work, such as the labels of a loss."""
_BRIEF = 50


class Chain(NamedTuple):
    kinds: list[str]
    wiring: ChainWiring
    instances: list[list[int]]
    time: int
    """The durations of its kernels, in all instances."""
    idle: int
    """How long the device waited for its kernels, the first of each instance aside."""
    saving: int
    """An upper estimate: the idle time, and kernel time in proportion to the memory traffic that would go."""
    passed: int
    """How many other kernels run between those of the first instance."""

    @property
    def title(self) -> str:
        return f"{some(self.kinds)} {list(self.wiring.frame)}"

    @property
    def kernels(self) -> list[int]:
        return [kernel for instance in self.instances for kernel in instance]


class _KernelFacts(NamedTuple):
    operator: Operator | None
    frame: KernelShape
    written: float
    """The elements of its largest output."""


def find_chains(step: ProfileStep) -> list[Chain]:
    if not step.table["inputs"].count() or step.table["duration"].has_nulls():
        return []
    looks = step.table.select("kind", "inputs", "outputs", "input_types", "output_types", "core")
    looks = looks.with_columns(key=looks.hash_rows())
    keys, durations = looks["key"].to_list(), step.table["duration"].to_list()
    known = {row["key"]: _facts(row) for row in looks.unique("key").iter_rows(named=True)}
    facts = list(map(known.__getitem__, keys))
    alike: dict[tuple[int, ...], list[tuple[list[int], int]]] = {}
    for lane in _lanes(step):
        for members, passed in _runs(lane, facts, durations, step.communication):
            alike.setdefault(tuple(map(keys.__getitem__, members)), []).append((members, passed))
    waits = [0] * len(step) if step.splits is None else step.splits["idle"].to_list()
    chains = []
    for found in alike.values():
        instances, (first, passed) = [members for members, _ in found], found[0]
        wiring = ChainWiring([operator for kernel in first if (operator := facts[kernel].operator)])
        if any(operand.operator for value in wiring.computed for operand in value.operands):
            time = sum(durations[kernel] for members in instances for kernel in members)
            longest = sum(max(map(durations.__getitem__, members)) for members in instances)
            idle = round(sum(waits[kernel] for members in instances for kernel in members[1:]))
            saving = round(time - max(longest, min(1, wiring.kept_traffic) * time)) + idle
            chains.append(Chain([step.kinds[k] for k in first], wiring, instances, time, idle, saving, passed))
    return sorted(chains, key=lambda chain: -chain.saving)


def _facts(row: dict[str, Any]) -> _KernelFacts:
    operator, outputs = operator_of(row), row["outputs"]
    is_opaque = family(row["kind"]) in HEAVY or not (outputs or row["output_types"])
    written = float("inf") if is_opaque else max(prod(shape) for shape, _ in parse_tensors(outputs, None))
    return _KernelFacts(operator, squeezed(operator.frame) if operator else (), written)


def _lanes(step: ProfileStep) -> list[list[int]]:
    """The kernels of each stream, with a collective wherever one began in between."""
    if step.table["stream"].filter(~step.table["communication"]).n_unique() == 1:
        return [step.in_time_order]
    lanes: dict[str | None, list[int]] = {}
    seen: dict[str | None, int | None] = {}
    streams, communication, collective = step.streams, step.communication, None
    for kernel in step.in_time_order:
        if communication[kernel]:
            collective = kernel
            continue
        lane = lanes.setdefault(stream := streams[kernel], [])
        if collective is not None and seen.get(stream) != collective:
            lane.append(collective)
            seen[stream] = collective
        lane.append(kernel)
    return list(lanes.values())


def _runs(
    lane: list[int], facts: list[_KernelFacts], durations: list[int], communication: list[bool]
) -> Iterator[tuple[list[int], int]]:
    """Each chain, and how many kernels it passes over."""
    end = 0
    for begin, kernel in enumerate(lane):
        if begin < end or not (frame := facts[kernel].frame):
            continue
        members, small, end = [kernel], prod(frame) / _SMALL, begin + 1
        for at in range(end, len(lane)):
            own = facts[other := lane[at]]
            if len(members) >= _LONGEST or at - end > _MOST_PASSED:
                break
            if own.frame == frame:
                members += [*_on_reduced(members[-1], lane[end:at], facts), other]
                end = at + 1
            elif communication[other]:
                if facts[lane[at - 1]].written > small and not communication[lane[at - 1]]:
                    break
            elif own.written > small and (own.operator or durations[other] * _BRIEF > durations[members[-1]]):
                break
        if len(members) > 1:
            yield members, end - begin - len(members)


def _on_reduced(member: int, between: list[int], facts: list[_KernelFacts]) -> list[int]:
    """Small kernels join if they lead straight from a reduction to the next member, as in a norm."""
    operator = facts[member].operator
    if not (between and operator and operator.reduces):
        return []
    reduced = squeezed(operator.output.shape)
    follow = all((own := facts[k].operator) and not own.reduces and facts[k].frame == reduced for k in between)
    return between if follow else []
