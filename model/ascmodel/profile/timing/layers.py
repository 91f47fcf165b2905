"""Each layer on its own, in the order in which they ran."""

from collections.abc import Sequence
from typing import NamedTuple

from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.parts.breakdown import Breakdown, Part, PartKind
from ascmodel.profile.time_split import TimeSplit


class SingleLayer(NamedTuple):
    part: Part
    instance: int
    kernels: Sequence[int]
    split: TimeSplit | None

    @property
    def name(self) -> str:
        return self.part.labels[self.instance]


def single_layers(breakdown: Breakdown) -> list[SingleLayer]:
    roots = [root for root in breakdown.roots if root.section is PartKind.LAYER]
    if not roots:
        return []
    runs = Runs.joined([root.runs for root in roots])
    pieces, firsts, lasts = runs.pieces()
    splits = breakdown.step.splits_by(pieces.numbers, firsts, lasts)
    instances = zip(((root, number) for root in roots for number in range(len(root.runs))), runs.arrays(), strict=True)
    layers = [
        SingleLayer(root, number, run, splits.get(at)) for at, ((root, number), run) in enumerate(instances) if run
    ]
    return sorted(layers, key=lambda layer: layer.kernels[0])
