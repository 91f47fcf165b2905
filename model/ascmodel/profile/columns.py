"""Work on a column of text once for each distinct value: a million rows hold a few hundred."""

from collections.abc import Callable

import polars as pl


def mapped(column: pl.Series, convert: Callable[[str], str | None]) -> pl.Series:
    """Nulls stay null."""
    distinct = column.unique().drop_nulls()
    texts = distinct.to_list()
    converted = list(map(convert, texts))
    if converted == texts:
        return column
    return pl.Series(column.name, converted, pl.String).gather(_places(column, distinct))


def shared(column: pl.Series) -> list[str]:
    """A list in which equal texts are one object, which is small and quick to compare. Nulls are empty."""
    column = column.fill_null("")
    distinct = column.unique()
    return list(map(distinct.to_list().__getitem__, _places(column, distinct).to_list()))


def _places(column: pl.Series, distinct: pl.Series) -> pl.Series:
    return column.cast(pl.Enum(distinct)).to_physical()
