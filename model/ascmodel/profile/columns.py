"""Between polars and Python, without an object for each row. A million rows hold a few hundred distinct texts."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Generic, TypeVar, overload

import polars as pl

T = TypeVar("T")

_TYPECODES = {1: "B", 2: "H", 4: "I", 8: "Q"}


def indices(count: int) -> pl.Series:
    return pl.int_range(count, dtype=pl.UInt32, eager=True)


def packed(numbers: pl.Series) -> "array[int]":
    """Flags, or numbers of zero or more. NumPy would do this, but importing it takes longer than a whole report."""
    numbers = numbers.cast(pl.UInt8) if numbers.dtype == pl.Boolean else numbers
    bits = int(numbers.max() or 1).bit_length()  # type: ignore[arg-type]
    width = next(width for width in _TYPECODES if bits <= 8 * width)
    data = bytearray(width * len(numbers))
    for byte in range((bits + 7) // 8):
        data[byte::width] = (numbers // 256**byte).cast(pl.UInt8, wrap_numerical=True).implode().cast(pl.Binary).item()
    return array(_TYPECODES[width], data)


def numbered(column: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The first row of each distinct value, and for every row the number of its value among those."""
    keys = column.to_physical()
    firsts = keys.arg_unique()
    distinct, numbers = keys.gather(firsts), indices(len(firsts))
    if column.dtype != pl.Categorical or column.is_empty():
        return firsts, keys.replace_strict(distinct, numbers, return_dtype=pl.UInt32)
    null = int(distinct.max() or 0) + 1  # type: ignore[arg-type]
    return firsts, indices(null + 1).scatter(distinct.fill_null(null), numbers).gather(keys.fill_null(null))


def distinct_texts(column: pl.Series) -> list[str]:
    """In order of appearance."""
    return column.unique(maintain_order=True).drop_nulls().to_list()


def mapped(column: pl.Series, convert: Callable[[str], str | None]) -> pl.Series:
    """Converts each distinct text once. Nulls stay null."""
    texts = column.unique(maintain_order=True).to_list()
    converted = [None if text is None else convert(text) for text in texts]
    if converted == texts:
        return column
    return pl.Series(column.name, converted, pl.Categorical).gather(numbered(column)[1])


def passing(column: pl.Series, test: Callable[[str], object]) -> pl.Series:
    """Tests each distinct text once. Nulls fail."""
    return column.is_in(pl.Series(filter(test, distinct_texts(column)), dtype=column.dtype).implode()).fill_null(False)


class Coded(Sequence[T], Generic[T]):
    """A column as a small number for each row, which is its place in `values`."""

    def __init__(self, column: pl.Series, null: T) -> None:
        self.firsts, self.numbers = numbered(column)
        self.values: list[T] = [null if value is None else value for value in column.gather(self.firsts).to_list()]

    @cached_property
    def codes(self) -> "array[int]":
        return packed(self.numbers)

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[T]:
        return map(self.values.__getitem__, self.codes)

    @overload
    def __getitem__(self, row: int) -> T: ...
    @overload
    def __getitem__(self, row: slice) -> list[T]: ...
    def __getitem__(self, row: int | slice) -> T | list[T]:
        if isinstance(row, slice):
            return list(map(self.values.__getitem__, self.codes[row]))
        return self.values[self.codes[row]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def codes_of(self, rows: Sequence[int]) -> "array[int]":
        if isinstance(rows, range) and rows:
            return self.codes[rows.start : rows.stop if rows.stop >= 0 else None : rows.step]
        return array(self.codes.typecode, map(self.codes.__getitem__, rows))

    def of(self, rows: Sequence[int]) -> list[T]:
        return list(map(self.values.__getitem__, self.codes_of(rows)))
