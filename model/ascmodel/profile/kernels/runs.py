"""Many lists of kernels in one column, such as the instances of a part, so that polars works on all of them at once."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import Self, overload

import polars as pl

from ascmodel.profile.columns import following, indices, integers, numbered, packed, previous, running_total


class Runs(Sequence[list[int]]):
    """`kernels` holds the runs one after the other, and `bounds` where each begins and where the last ends."""

    def __init__(self, kernels: pl.Series, bounds: pl.Series) -> None:
        self.kernels, self.bounds = kernels, bounds.rechunk()

    @classmethod
    def of(cls, runs: Sequence[Sequence[int]]) -> Self:
        lengths = integers(list(map(len, runs)))
        bounds = integers(list(accumulate(map(len, runs), initial=0)))
        listed = integers(list(chain.from_iterable(run for run in runs if not isinstance(run, range))))
        if len(listed) == bounds[-1]:
            return cls(listed, bounds)
        firsts = integers([run.start if isinstance(run, range) else None for run in runs])
        starts = firsts.fill_null(0) if firsts.has_nulls() else firsts
        ranges = pl.int_ranges(starts, starts + lengths, dtype=pl.UInt32)
        result = cls(pl.select(ranges.explode(empty_as_null=False)).to_series(), bounds)
        if len(listed):
            result.kernels.scatter(firsts.is_null()[result.numbers].arg_true(), listed)
        return result

    @classmethod
    def grouped(cls, kernels: pl.Series, numbers: pl.Series) -> Self:
        """A run for each number, in ascending order."""
        lists = pl.DataFrame({"kernel": kernels, "run": numbers}).group_by("run").all().sort("run")["kernel"]
        return cls(lists.explode(empty_as_null=False), running_total(lists.list.len()))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __iter__(self) -> Iterator[list[int]]:
        return (run.tolist() for run in self.arrays())

    @overload
    def __getitem__(self, number: int) -> list[int]: ...
    @overload
    def __getitem__(self, number: slice) -> list[list[int]]: ...
    def __getitem__(self, number: int | slice) -> list[int] | list[list[int]]:
        if isinstance(chosen := range(len(self))[number], range):
            return [self[each] for each in chosen]
        return self.kernels[self.bounds[chosen] : self.bounds[chosen + 1]].to_list()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def arrays(self) -> list["array[int]"]:
        kernels = packed(self.kernels)
        return [kernels[start:end] for start, end in pairwise(self.bounds.to_list())]

    @property
    def lengths(self) -> pl.Series:
        return self.bounds[1:] - self.bounds[:-1]

    @cached_property
    def numbers(self) -> pl.Series:
        """For each kernel, the number of its run."""
        return self.bounds[1:].search_sorted(indices(len(self.kernels)), side="right")

    @cached_property
    def offsets(self) -> pl.Series:
        """For each kernel, its place in its run."""
        return indices(len(self.kernels)) - self.bounds[self.numbers]

    def totals(self, values: pl.Series) -> pl.Series:
        """The sum in each run, of a value for each kernel."""
        reached = running_total(values)[self.bounds]
        return reached[1:] - reached[:-1]

    def maxima(self, values: pl.Series) -> pl.Series:
        """The greatest in each run that is not empty."""
        rows = pl.DataFrame({"run": self.numbers.set_sorted(), "value": values})
        return rows.group_by("run", maintain_order=True).max()["value"]

    def pieces(self, stands_apart: pl.Series | None = None) -> tuple["Runs", pl.Series, pl.Series]:
        """The runs as stretches of consecutive kernels, and the first and the last kernel of each of those.

        A kernel that `stands_apart` begins a stretch.
        """
        kernels = self.kernels
        begins = kernels != previous(kernels, 0) + 1
        begins = begins if stands_apart is None else begins | stands_apart[kernels]
        places = begins.scatter(self.bounds.filter(self.bounds < len(kernels)), True).arg_true()
        firsts, lasts = kernels[places], kernels[following(places, len(kernels)) - 1]
        return Runs(firsts, places.search_sorted(self.bounds, side="left")), firsts, lasts

    def keeping(self, is_kept: pl.Series) -> "Runs":
        return Runs(self.kernels.filter(is_kept), running_total(is_kept)[self.bounds])

    @classmethod
    def joined(cls, many: Sequence["Runs"]) -> Self:
        lengths = pl.concat([runs.lengths for runs in many], rechunk=True)
        return cls(pl.concat([runs.kernels for runs in many], rechunk=True), running_total(lengths))

    def looks(self, *columns: pl.Series) -> pl.Series:
        """A hash for each run, of its kernels' values in order."""
        rows = pl.DataFrame({str(number): column for number, column in enumerate([self.offsets, *columns])})
        return self.totals(rows.hash_rows())

    def spread(self, looks: pl.Series, examples: Iterable[Iterable[int | None]]) -> pl.Series:
        """A value for each kernel, from those of the first run of each look. So work is done once for each look."""
        firsts, numbers = numbered(looks)
        starts = running_total(self.lengths[firsts])[numbers]
        values = integers(list(chain.from_iterable(examples)))
        return values[starts[self.numbers] + self.offsets]
