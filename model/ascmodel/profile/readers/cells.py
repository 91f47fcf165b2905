"""From cells of text to typed rows. What cannot be read becomes null and a finding, never zero."""

from collections.abc import Mapping

import polars as pl
from polars.datatypes import DataTypeClass

from ascmodel.i18n import mark, tr
from ascmodel.profile.columns import filled
from ascmodel.profile.readers.log import FileFindings

MAX_ROWS = 10_000_000
TEXTS = ("step", "inference", "device", "name", "type", "core", "stream")
TENSORS = ("inputs", "outputs", "input_types", "output_types", "input_formats", "output_formats")
COUNTERS = (
    *("aic_time", "aic_total_cycles", "aic_mac_ratio", "aic_mte2_ratio", "aic_fixpipe_ratio", "aic_scalar_ratio"),
    *("aiv_time", "aiv_vec_ratio", "aiv_mte2_ratio", "aiv_mte3_ratio", "aiv_scalar_ratio"),
)
"""Of the matrix cores (aic) and the vector cores (aiv). Times are microseconds."""
NUMBERS = ("blocks", *COUNTERS)
TIMES = {
    "start": mark("The start time “{value}” is not a number. Wall and busy times that need it are withheld."),
    "duration": mark("The duration “{value}” is not a number of zero or more. Times that need it are withheld."),
    "wait": mark("The wait time “{value}” is not a number. Total costs that need it are withheld."),
}
MICROSECONDS = pl.Decimal(38, 3)
_LONGEST_NS = {"start": 4 * 10**18, "duration": 10**15, "wait": 4 * 10**18}
_ROUNDED_BY_SPREADSHEET = r"^\d(\.\d{0,13})?[eE]\+?1\d$"
_LONGEST_ROUNDED = 19


def tidy(cell: str) -> str | None:
    """A cell without padding or the second pair of quotes, and None if it says nothing."""
    text = cell.strip(' \t\r"\xa0\u3000')
    return None if text in ("", "N/A") else text


def typed(cells: pl.DataFrame, log: FileFindings, decimal_comma: bool = False) -> pl.DataFrame:
    """Texts become categories, and times integer nanoseconds. Rows flagged `garbled` are wrong and lose their times."""
    columns = {"line": cells["line"]}
    for name in filter(cells.columns.__contains__, (*TEXTS, *TENSORS, *TIMES, *NUMBERS)):
        cell = cells[name]
        if name in TEXTS or name in TENSORS:
            columns[name] = cell.cast(pl.Categorical)
        else:
            if cell.dtype == pl.String:
                cell = cell.str.strip_chars()
                if decimal_comma and (name in NUMBERS or not cell.str.contains(".", literal=True).any()):
                    cell = cell.str.replace(",", ".", literal=True)
            columns[name] = _nanoseconds(cell, cells, log) if name in TIMES else cell.cast(pl.Float32, strict=False)
            # The profiler's own start times are longer than any that a spreadsheet rounded.
            if name == "start" and (cell.str.len_bytes() <= _LONGEST_ROUNDED).any():
                columns["rounded"] = cell.str.contains(_ROUNDED_BY_SPREADSHEET)
    return pl.DataFrame(columns)


def completed(rows: pl.DataFrame, types: Mapping[str, DataTypeClass]) -> pl.DataFrame:
    """With nulls for the columns that it lacks."""
    lacking = types.keys() - rows.columns
    return rows.hstack([filled(None, rows.height, types[name]).alias(name) for name in sorted(lacking)])


def _nanoseconds(cell: pl.Series, cells: pl.DataFrame, log: FileFindings) -> pl.Series:
    values = cell.cast(MICROSECONDS, strict=False).to_physical().cast(pl.Int64, strict=False)
    name, highest = cell.name, _LONGEST_NS[cell.name]
    unreadable = (values < (0 if name == "duration" else -highest)) | (values > highest)
    unreadable = unreadable.fill_null(True) if values.has_nulls() else unreadable
    if "garbled" in cells:
        values, unreadable = values.set(cells["garbled"], None), unreadable & ~cells["garbled"]
    if not unreadable.any():
        return values
    rows = cells.select("line", value=cell.cast(pl.String).fill_null("")).filter(unreadable)
    log.add_rows("bad-number", rows, lambda row: tr(TIMES[name], value=row["value"][:40]))
    return values.set(unreadable, None)


def without_ruined_starts(rows: pl.DataFrame, log: FileFindings) -> pl.DataFrame:
    """A spreadsheet writes 1.69512E+15, or keeps 15 digits: then kernels of one stream start together."""
    ruined, starts = rows["rounded"], rows["start"]
    cut_short = not ruined.any() and (starts >= 10**18).all() and not (starts % 10_000).max()
    if cut_short and rows.drop_nulls(["stream", "start"]).select("stream", "start").is_duplicated().any():
        ruined = starts.is_not_null()
    if ruined.any():
        message = tr(
            "A spreadsheet has rounded {count} start times, from this line on. Wall time, busy time and the timeline "
            "are withheld; durations still hold. Use the file as the profiler wrote it.",
            count=ruined.sum(),
        )
        log.add("rounded-starts", message, rows["line"].filter(ruined)[0])
        rows = rows.with_columns(starts.set(ruined.fill_null(False), None))
    return rows.drop("rounded")
