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
    firsts = column.to_physical().arg_unique()
    distinct, numbers = column.gather(firsts), indices(len(firsts))
    if column.dtype == pl.Categorical:
        return firsts, _looked_up(column, distinct, numbers)
    return firsts, column.replace_strict(distinct, numbers, return_dtype=pl.UInt32)


def distinct_rows(table: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
    """`numbered`, for whole rows."""
    return numbered(pl.DataFrame([column.to_physical() for column in table]).hash_rows())


def _looked_up(column: pl.Series, distinct: pl.Series, values: pl.Series) -> pl.Series:
    """For each row the value of its category. Null counts as one more."""
    keys, known = column.to_physical(), distinct.to_physical()
    null = max(filter(None, known.to_list()), default=0) + 1
    if known.has_nulls():
        keys, known = keys.fill_null(null), known.fill_null(null)
    return values.gather(known.clear(null + 1).scatter(known, indices(len(known)))).gather(keys)


def _distinct(column: pl.Series) -> pl.Series:
    return column.gather(column.to_physical().arg_unique())


def distinct_texts(column: pl.Series) -> list[str]:
    """In order of appearance."""
    return [text for text in _distinct(column).to_list() if text is not None]


def mapped(column: pl.Series, convert: Callable[[str], str | None]) -> pl.Series:
    """Converts each distinct text once. Nulls stay null."""
    distinct = _distinct(column)
    texts = distinct.to_list()
    converted = [None if text is None else convert(text) for text in texts]
    if converted == texts:
        return column
    return _looked_up(column, distinct, pl.Series(column.name, converted, pl.Categorical))


def passing(column: pl.Series, test: Callable[[str], object]) -> pl.Series:
    """Tests each distinct text once. Nulls fail."""
    distinct = _distinct(column)
    return _looked_up(
        column,
        distinct,
        pl.Series([text is not None and bool(test(text)) for text in distinct.to_list()], dtype=pl.Boolean),
    )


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
