"""The kernels of one step. A kernel's index is its row in the step, as perf-breakdown counts."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import repeat, zip_longest

import polars as pl

from ascmodel.i18n import tr
from ascmodel.profile.columns import (
    Coded,
    distinct_rows,
    distinct_texts,
    indices,
    integers,
    mapped,
    packed,
    running_total,
)
from ascmodel.profile.kernels.kinds import named_kind, stated_kind
from ascmodel.profile.kernels.moments import kernel_gaps, kernel_splits
from ascmodel.profile.time_split import TimeSplit
from ascmodel.profile.units import natural

KernelShape = tuple[int, ...]


def with_kinds(rows: pl.DataFrame) -> pl.DataFrame:
    kinds = mapped(rows["type"], stated_kind)
    return rows.with_columns(kind=kinds.fill_null(mapped(rows["op"], named_kind)) if kinds.has_nulls() else kinds)


class ProfileStep:
    """`table` has the columns line, name, op, type, kind, core, stream, communication and duplicate_of; start,
    duration, wait and launched in nanoseconds; and the readers' `TENSORS` and `NUMBERS`. Texts are
    categories, and what is not known is null."""

    def __init__(self, id: str, rows: pl.DataFrame) -> None:
        self.id = id
        self.table = with_kinds(rows).rechunk()
        self._count = self.table.height

    def __len__(self) -> int:
        return self._count

    def existing(self, kernels: Iterable[int]) -> list[int]:
        count = self._count
        return [kernel for kernel in kernels if 0 <= kernel < count]

    def distinct(self, kernels: Iterable[int]) -> Sequence[int]:
        """Ascending, and only those that exist. A range stays one."""
        ordered = kernels if isinstance(kernels, range) else sorted(dict.fromkeys(kernels))
        return ordered if ordered and ordered[0] >= 0 and ordered[-1] < self._count else self.existing(ordered)

    @cached_property
    def gaps(self) -> pl.DataFrame | None:
        return kernel_gaps(self.table)

    @cached_property
    def splits(self) -> pl.DataFrame | None:
        """Each kernel's part of the step's time."""
        return None if self.gaps is None else kernel_splits(self.table, self.gaps)

    @cached_property
    def _split_totals(self) -> pl.DataFrame:
        assert self.splits is not None
        return pl.DataFrame({column.name: running_total(column) for column in self.splits if column.sum()})

    def splits_by(self, numbers: pl.Series, firsts: pl.Series, lasts: pl.Series) -> dict[int, TimeSplit]:
        """For each number, the split of the stretches of consecutive kernels that have it."""
        if self.splits is None:
            return {}
        times = {total.name: total[lasts + 1] - total[firsts] for total in self._split_totals}
        rows = pl.DataFrame({"number": numbers, **times}).group_by("number").sum()
        columns = (rows[name].to_list() if name in times else repeat(0) for name in TimeSplit._fields)
        return dict(zip(rows["number"].to_list(), map(TimeSplit, *columns), strict=False))

    def split_of(self, kernels: Sequence[int] | None = None) -> TimeSplit | None:
        if self.splits is None:
            return None
        rows = self.splits if kernels is None else self.splits[integers(kernels)]
        return TimeSplit(*(round(column.sum()) for column in rows))

    @property
    def knows_launches(self) -> bool:
        return 2 * self.table["launched"].count() > len(self)

    @cached_property
    def ops(self) -> Coded:
        """perf-breakdown's normalised names."""
        return Coded(self.table["op"])

    @cached_property
    def kinds(self) -> Coded:
        return Coded(self.table["kind"])

    @cached_property
    def lanes(self) -> tuple[list[str], pl.Series]:
        """The names of the timeline's lanes, which are the streams, and each kernel's place among them."""
        unnamed = pl.when("communication").then(pl.lit(tr("comm"))).otherwise(pl.lit(tr("all")))
        labels = self.table.select(pl.col("stream").cast(pl.String).fill_null(unnamed)).to_series()
        names = sorted(distinct_texts(labels), key=natural)
        return names, labels.replace_strict(names, range(len(names)), return_dtype=pl.Int32)

    @cached_property
    def communication(self) -> Sequence[int]:
        """1 for a kernel that communicates."""
        return packed(self.table["communication"])

    @cached_property
    def primaries(self) -> dict[int, int]:
        """For each kernel that repeats a collective, the kernel that stands for it."""
        if not (primaries := self.table["duplicate_of"]).count():
            return {}
        return dict(zip(primaries.is_not_null().arg_true().to_list(), primaries.drop_nulls().to_list(), strict=True))

    @cached_property
    def looks(self) -> tuple[pl.DataFrame, pl.Series]:
        """Each distinct kernel, by its type, tensors and core, and for every kernel its row among them."""
        rows = self.table["kind", "inputs", "outputs", "input_types", "output_types", "core", "communication"]
        firsts, numbers = distinct_rows(rows)
        return rows[firsts], numbers

    @cached_property
    def signatures(self) -> pl.Series:
        """Equal for kernels of the same type and shapes, also in another capture."""
        looks, numbers = self.looks
        return looks["kind", "inputs", "outputs"].hash_rows()[numbers]

    @cached_property
    def in_time_order(self) -> pl.Series:
        """Every kernel but the duplicates."""
        kernels = indices(len(self)).filter(self.table["duplicate_of"].is_null())
        starts = self.table["start"][kernels] if self.primaries else self.table["start"]
        if starts.has_nulls() or starts.is_sorted():
            return kernels
        return pl.DataFrame({"kernel": kernels, "start": starts}).sort("start", maintain_order=True)["kernel"]

    @cached_property
    def _fragments(self) -> dict[int, list[int]]:
        fragments: dict[int, list[int]] = {}
        for kernel, primary in self.primaries.items():
            fragments.setdefault(primary, []).append(kernel)
        return fragments

    def with_fragments(self, kernels: Iterable[int]) -> list[int]:
        """These kernels and the rest of their collectives, in order."""
        if not self.primaries:
            return sorted(kernels)
        whole = {self.primaries.get(kernel, kernel) for kernel in kernels}
        return sorted(whole.union(*(self._fragments.get(kernel, ()) for kernel in whole)))

    @cached_property
    def _shape_texts(self) -> tuple[pl.Series, pl.Series]:
        return self.table["inputs"], self.table["outputs"]

    def shapes(self, kernel: int) -> tuple[list[KernelShape], list[KernelShape]]:
        """The recorded inputs and outputs, without scalars and unused slots."""
        inputs, outputs = self._shape_texts
        return _parse_shapes(inputs[kernel]), _parse_shapes(outputs[kernel])


@lru_cache(maxsize=2**14)
def _parse_shape(slot: str) -> KernelShape:
    sizes = [size.strip() for size in slot.split(",")]
    is_known = all(size.removeprefix("-").isdecimal() and len(size) < 20 for size in sizes)
    return tuple(map(int, sizes)) if is_known else ()


def _parse_shapes(text: str | None) -> list[KernelShape]:
    return list(filter(None, map(_parse_shape, (text or "").split(";"))))


def parse_tensors(shapes: str | None, dtypes: str | None) -> list[tuple[KernelShape, str]]:
    """Every slot with its data type. A scalar, an unused slot and an unknown shape all have no sizes."""
    slots, names = (shapes or "").split(";"), (dtypes or "").split(";")
    return [
        (_parse_shape(slot), name.strip().upper().removeprefix("DT_"))
        for slot, name in zip_longest(slots, names, fillvalue="")
    ]
