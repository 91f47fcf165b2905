"""Between polars and Python, without an object for each row. A million rows hold a few hundred distinct texts.

Most methods of a `Series` plan a query, which takes 50 µs, and a small report would make a thousand. Indexing,
arithmetic, `filter`, `scatter` and what is here do not.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import overload

import polars as pl
from polars.datatypes import DataTypeClass

_TYPECODES = {1: "B", 2: "H", 4: "I", 8: "Q"}
_FEW_ROWS = 10_000


def indices(count: int) -> pl.Series:
    return pl.int_range(count, dtype=pl.UInt32, eager=True)


def integers(values: Sequence[int | None]) -> pl.Series:
    """In the type that indexes a column."""
    return pl.Series(values if isinstance(values, list) else list(values), dtype=pl.UInt32)


def filled(value: float | None, count: int, dtype: pl.DataType | DataTypeClass = pl.UInt32) -> pl.Series:
    return pl.Series([value], dtype=dtype).new_from_index(0, count)


def flags(count: int, places: pl.Series) -> pl.Series:
    """True at these places."""
    return filled(False, count, pl.Boolean).scatter(places, True)


def previous(column: pl.Series, first: int | None = None) -> pl.Series:
    """For each row, the value of the row before."""
    return filled(first, 1, column.dtype).append(column)[:-1]


def following(column: pl.Series, last: int | None = None) -> pl.Series:
    return column.clone().append(filled(last, 1, column.dtype))[1:]


def running_total(values: pl.Series) -> pl.Series:
    """Of the values before each place, and then of all."""
    totals = values.cum_sum()
    return filled(0, 1, totals.dtype).append(totals)


def packed(numbers: pl.Series) -> "array[int]":
    """Flags, or numbers of zero or more. NumPy would do this, but importing it takes longer than a whole report."""
    numbers = numbers.cast(pl.UInt8) if numbers.dtype == pl.Boolean else numbers
    bits = int(numbers.max() or 1).bit_length()  # type: ignore[arg-type]
    width = next(width for width in _TYPECODES if bits <= 8 * width)
    if len(numbers) < _FEW_ROWS:
        return array(_TYPECODES[width], numbers.to_list())
    data = bytearray(width * len(numbers))
    for byte in range((bits + 7) // 8):
        data[byte::width] = (numbers // 256**byte).cast(pl.UInt8, wrap_numerical=True).implode().cast(pl.Binary).item()
    return array(_TYPECODES[width], data)


def keys_of(texts: pl.Series) -> pl.Series:
    """A small number for each text, and zero for null. It differs from process to process."""
    keys = texts.to_physical() + 1
    return keys.fill_null(0) if keys.has_nulls() else keys


def numbered(column: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The first row of each distinct value, and for every row the number of its value among those."""
    if column.dtype == pl.Categorical:
        firsts, keys, numbers = _categories(column)
        return firsts, numbers[keys]
    firsts = column.arg_unique()
    order = column[firsts].arg_sort()
    return firsts, order[column[firsts[order]].search_sorted(column)]


def distinct_rows(table: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
    """`numbered`, for whole rows."""
    return numbered(table.select(pl.all().to_physical()).hash_rows())


def _categories(texts: pl.Series) -> tuple[pl.Series, pl.Series, pl.Series]:
    """The first row of each distinct text, each row's key, and each key's place among the distinct texts."""
    keys = keys_of(texts)
    firsts = keys.arg_unique()
    used = keys[firsts]
    return firsts, keys, filled(None, max(used.to_list(), default=0) + 1).scatter(used, indices(len(used)))


def distinct_texts(column: pl.Series) -> list[str]:
    """In order of appearance."""
    return [text for text in column.unique(maintain_order=True).to_list() if text is not None]


def mapped(column: pl.Series, convert: Callable[[str], str | None]) -> pl.Series:
    """Converts each distinct text once. Nulls stay null."""
    texts = column.unique(maintain_order=True).to_list()
    converted = [None if text is None else convert(text) for text in texts]
    if converted == texts:
        return column
    _, keys, numbers = _categories(column)
    return pl.Series(column.name, converted, pl.Categorical)[numbers][keys]


def passing(column: pl.Series, test: Callable[[str], object]) -> pl.Series:
    """Tests each distinct text once. Nulls fail."""
    if not (passed := list(filter(test, distinct_texts(column)))):
        return filled(False, len(column), pl.Boolean)
    return column.is_in(passed, nulls_equal=True)


class Coded(Sequence[str]):
    """A column of text as a small number for each row, which is its place in `values`. Null is the empty text."""

    def __init__(self, column: pl.Series) -> None:
        self.firsts, self.numbers = numbered(column)
        self.values: list[str] = [value or "" for value in column[self.firsts].to_list()]

    @cached_property
    def codes(self) -> "array[int]":
        return packed(self.numbers)

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[str]:
        return map(self.values.__getitem__, self.codes)

    @overload
    def __getitem__(self, row: int) -> str: ...
    @overload
    def __getitem__(self, row: slice) -> list[str]: ...
    def __getitem__(self, row: int | slice) -> str | list[str]:
        if isinstance(row, slice):
            return list(map(self.values.__getitem__, self.codes[row]))
        return self.values[self.codes[row]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def codes_of(self, rows: Sequence[int]) -> "array[int]":
        if isinstance(rows, range) and rows:
            return self.codes[rows.start : rows.stop if rows.stop >= 0 else None : rows.step]
        return array(self.codes.typecode, map(self.codes.__getitem__, rows))

    def of(self, rows: Sequence[int]) -> list[str]:
        return list(map(self.values.__getitem__, self.codes_of(rows)))
