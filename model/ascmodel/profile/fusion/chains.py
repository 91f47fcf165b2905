"""Runs of vector kernels over tensors of one shape, ranked by the time that fusing them could save."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from ascmodel.names import some
from ascmodel.profile.fusion.search import ChainFinder
from ascmodel.profile.fusion.wiring import ChainWiring
from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.kernels.step import ProfileStep


class Chain(NamedTuple):
    kinds: list[str]
    wiring: ChainWiring
    kernels: Sequence[int]
    """Those of all instances, one instance after the other."""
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
    def instance_count(self) -> int:
        return len(self.kernels) // len(self.kinds)


def find_chains(step: ProfileStep) -> list[Chain]:
    if not step.table["inputs"].count() or step.table["duration"].has_nulls() or step.table["communication"].all():
        return []
    finder = ChainFinder(step)
    marks = finder.marks()
    is_member = marks.is_not_null()
    marks, kernels, times = (column.filter(is_member) for column in (marks, finder.kernels, finder.durations))
    numbers, begins = marks // 2, marks % 2 == 1
    waits = times * 0 if step.gaps is None else step.gaps["idle"][kernels] * ~begins
    instances = Runs(kernels, begins.append(pl.Series([True])).arg_true())
    totals = pl.DataFrame(
        {
            "chain": numbers[instances.bounds[:-1]],
            "time": instances.totals(times),
            "idle": instances.totals(waits),
            "longest": instances.maxima(times),
        }
    )
    chains = []
    for (looks, (_, passed)), members, (_, time, idle, least) in zip(
        finder.chains.items(),
        Runs.grouped(kernels, numbers).arrays(),
        totals.group_by("chain").sum().sort("chain").iter_rows(),
        strict=True,
    ):
        facts = [finder.facts[look] for look in looks]
        wiring = ChainWiring([own.operator for own in facts if own.operator])
        if any(operand.operator for value in wiring.computed for operand in value.operands):
            saving = round(time - max(least, min(1, wiring.kept_traffic) * time)) + idle
            chains.append(Chain([own.kind for own in facts], wiring, members, time, idle, saving, passed))
    return sorted(chains, key=lambda chain: -chain.saving)
