"""Each layer on its own, in the order in which they ran."""

from typing import NamedTuple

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
    runs = Runs.joined([root.runs for root in roots])
    pieces, firsts, lasts = runs.pieces()
    splits, lengths = breakdown.step.splits_by(pieces.numbers, firsts, lasts), runs.lengths.to_list()
    instances = ((root, number) for root in roots for number in range(len(root.runs)))
    layers = [SingleLayer(root, number, lengths[at], splits.get(at)) for at, (root, number) in enumerate(instances)]
    filled = (runs.lengths > 0).arg_true()
    order = sorted(zip(runs.kernels[runs.bounds[filled]].to_list(), filled.to_list(), strict=True))
    return [layers[at] for _, at in order]
