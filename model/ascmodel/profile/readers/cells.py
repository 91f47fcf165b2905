"""From cells of text to typed rows. What cannot be read becomes null and a finding, never zero."""

import polars as pl

from ascmodel.i18n import mark, tr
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
_LONGEST_NS = {"start": 4 * 10**18, "duration": 10**15, "wait": 4 * 10**18}
_ROUNDED_BY_SPREADSHEET = r"^\d(\.\d{0,13})?[eE]\+?1\d$"


def tidy(cell: str) -> str | None:
    """A cell without padding or the second pair of quotes, and None if it says nothing."""
    text = cell.strip(' \t\r"\xa0\u3000')
    return None if text in ("", "N/A") else text


def typed(cells: pl.DataFrame, log: FileFindings, decimal_comma: bool = False) -> pl.DataFrame:
    """Turn the times into integer nanoseconds. Rows flagged `garbled` are known to be wrong and lose theirs."""
    present = [column for column in TIMES if column in cells]
    is_loose = decimal_comma or any(
        text != text.strip(" ") for column in present for text in cells[column].head(1) if text
    )
    cells = cells.with_columns(pl.col(present).str.strip_chars())
    commas = [name for name in present if decimal_comma and not cells[name].str.contains(".", literal=True).any()]
    cells = cells.with_columns(pl.col(commas).str.replace(",", ".", literal=True))
    times = {column: _nanoseconds(cells, column, log) for column in present}
    rounded = cells["start"].str.contains(_ROUNDED_BY_SPREADSHEET) if "start" in cells else False
    return cells.select(
        "line",
        *(column if column in cells else pl.lit(None, pl.String).alias(column) for column in TEXTS),
        *(column for column in TENSORS if column in cells),
        *(_number(column, is_loose) for column in NUMBERS if column in cells),
        *(
            pl.when(~pl.col("garbled")).then(times.get(column, pl.lit(None, pl.Int64))).alias(column)
            for column in TIMES
        ),
        rounded=rounded,
    )


def _number(column: str, is_loose: bool) -> pl.Expr:
    """Padding and decimal commas are looked for only in a file that the profiler did not write."""
    cell = pl.col(column).str.strip_chars().str.replace(",", ".", literal=True) if is_loose else pl.col(column)
    return cell.cast(pl.Float32, strict=False)


def _nanoseconds(cells: pl.DataFrame, column: str, log: FileFindings) -> pl.Series:
    values = cells[column].cast(pl.Decimal(38, 3), strict=False).to_physical().cast(pl.Int64, strict=False)
    highest = _LONGEST_NS[column]
    unreadable = ~values.is_between(0 if column == "duration" else -highest, highest).fill_null(False)
    if not unreadable.any():
        return values
    rows = cells.filter(unreadable & ~cells["garbled"])
    log.add_rows("bad-number", rows, lambda row: tr(TIMES[column], value=(row[column] or "")[:40]))
    return values.set(unreadable, None)


def without_ruined_starts(rows: pl.DataFrame, log: FileFindings) -> pl.DataFrame:
    """A spreadsheet writes 1.69512E+15, or keeps 15 digits: then kernels of one stream start together."""
    ruined, starts = rows["rounded"].fill_null(False), rows["start"]
    cut_short = not ruined.any() and starts.ge(10**18).all() and (starts % 10_000).eq(0).all()
    if cut_short and rows.drop_nulls(["stream", "start"]).select("stream", "start").is_duplicated().any():
        ruined = starts.is_not_null()
    if ruined.any():
        message = tr(
            "A spreadsheet has rounded {count} start times, from this line on. Wall time, busy time and the timeline "
            "are withheld; durations still hold. Use the file as the profiler wrote it.",
            count=ruined.sum(),
        )
        log.add("rounded-starts", message, rows["line"].filter(ruined)[0])
        rows = rows.with_columns(starts.set(ruined, None))
    return rows.drop("rounded")
