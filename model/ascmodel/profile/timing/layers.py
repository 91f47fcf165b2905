"""Each layer on its own, in the order in which they ran."""

from typing import NamedTuple

import polars as pl

from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.parts.breakdown import Breakdown, Part, PartKind
from ascmodel.profile.time_split import TimeSplit


class SingleLayer(NamedTuple):
    part: Part
    instance: int
    kernel_count: int
    split: TimeSplit | None

    @property
    def name(self) -> str:
        return self.part.labels[self.instance]

    @property
    def kernels(self) -> list[int]:
        return self.part.runs[self.instance]


def single_layers(breakdown: Breakdown) -> list[SingleLayer]:
    roots = [root for root in breakdown.roots if root.section is PartKind.LAYER]
    if not roots:
        return []
    runs, splits = Runs.joined([root.runs for root in roots]), breakdown.step.splits
    parts = [root for root in roots for _ in range(len(root.runs))]
    numbers = [number for root in roots for number in range(len(root.runs))]
    rows = pl.DataFrame({"run": runs.numbers, "first": runs.kernels})
    rows = rows if splits is None else rows.hstack(splits[runs.kernels])
    rows = rows.group_by("run").agg(pl.first("first"), pl.len(), pl.exclude("first").sum()).sort("first", "run")
    return [
        SingleLayer(parts[run], numbers[run], count, TimeSplit._make(times) if times else None)
        for run, _, count, *times in rows.iter_rows()
    ]
