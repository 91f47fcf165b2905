"""Each layer on its own, in the order in which they ran."""

from typing import NamedTuple

import polars as pl

from ascmodel.profile.parts.breakdown import Breakdown, Part, PartKind
from ascmodel.profile.time_split import TimeSplit


class SingleLayer(NamedTuple):
    part: Part
    instance: int
    split: TimeSplit | None

    @property
    def name(self) -> str:
        return self.part.labels[self.instance]

    @property
    def kernels(self) -> list[int]:
        return self.part.runs[self.instance]


def single_layers(breakdown: Breakdown) -> list[SingleLayer]:
    roots = [root for root in breakdown.roots if root.section is PartKind.LAYER]
    layers = [SingleLayer(root, number, None) for root in roots for number, run in enumerate(root.runs) if run]
    layers.sort(key=lambda layer: layer.kernels[0])
    if (splits := breakdown.step.splits) is None or not layers:
        return layers
    places = pl.Series([place for place, layer in enumerate(layers) for _ in layer.kernels])
    rows = splits[[kernel for layer in layers for kernel in layer.kernels]].group_by(place=places).sum().sort("place")
    return [layers[place]._replace(split=TimeSplit(*times)) for place, *times in rows.iter_rows()]
