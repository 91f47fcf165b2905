"""From the files of a capture to tidy rows: one device, in time order, each with its step."""

import re
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ascmodel.errors import InputError
from ascmodel.files import blamed_on
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.columns import distinct_texts, mapped, passing
from ascmodel.profile.kernels.collectives import with_primaries
from ascmodel.profile.kernels.kinds import normalised
from ascmodel.profile.readers.cells import TEXTS, TIMES, completed, tidy, without_ruined_starts
from ascmodel.profile.readers.log import FileFindings
from ascmodel.profile.readers.raw_ops import read_raw_ops
from ascmodel.profile.readers.table import read_table
from ascmodel.profile.units import natural
from ascmodel.progress import Progress, portion

_NEARBY_ROWS = 8
_ALWAYS = {**dict.fromkeys(TEXTS, pl.Categorical), **dict.fromkeys(TIMES, pl.Int64), "rounded": pl.Boolean}


class CaptureRows(NamedTuple):
    table: pl.DataFrame
    """`position` is a row's place in the files, and `primary` that of the row which it repeats."""
    devices: list[str]
    device: str | None
    was_reordered: bool
    findings: list[Finding]


def _is_database(file: Path) -> bool:
    return _head(file).startswith(b"SQLite format 3\0")


def _head(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(64)


def read_rows(
    files: list[Path], log: FileFindings, progress: Progress, device: str | None = None, times_only: bool = False
) -> CaptureRows:
    tables, findings = [], []
    for number, file in enumerate(files):
        own, watch = FileFindings(file), portion(progress, 0.9 * number / len(files), 0.9 * (number + 1) / len(files))
        with blamed_on(file):
            table = completed(_read_file(file, own, watch, times_only).rechunk(), _ALWAYS)
            tables.append(without_ruined_starts(table, own))
        findings += own.finish()
    rows = pl.concat(tables, how="diagonal").rechunk().with_row_index("position")
    if rows.is_empty():
        raise InputError(tr("The file has a header but no kernels.") + (f" {findings[0].message}" if findings else ""))
    rows = rows.with_columns(mapped(rows[column], _whole_number) for column in ("step", "inference", "device"))
    devices = sorted(distinct_texts(rows["device"]), key=natural)
    rows, device = _of_one_device(rows, devices, device, log)
    rows = _with_steps(rows, log)
    if was_reordered := _is_shuffled(rows):
        log.note("reordered", tr("The rows were not in time order, as after sorting in a spreadsheet. They are now."))
        rows = rows.sort("start", maintain_order=True)
    return CaptureRows(with_primaries(_with_names(rows)), devices, device, was_reordered, findings)


def _read_file(file: Path, log: FileFindings, progress: Progress, times_only: bool) -> pl.DataFrame:
    if _is_database(file):
        from ascmodel.profile.readers.database import read_database

        return read_database(file, log, progress)
    if file.suffix.lower() == ".json" or _head(file).lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{"):
        return read_raw_ops(file, log)
    return read_table(file, log, progress, times_only)


def _whole_number(cell: str) -> str | None:
    text = tidy(cell)
    return text and re.sub(r"^(\d+)\.0+$", r"\1", text)


def _of_one_device(
    rows: pl.DataFrame, devices: list[str], wanted: str | None, log: FileFindings
) -> tuple[pl.DataFrame, str | None]:
    if wanted is not None and wanted not in devices:
        known = ", ".join(devices) or tr("none are named")
        raise InputError(tr("There is no device {device}. The devices are: {known}", device=wanted, known=known))
    device = wanted or next(iter(devices), None)
    if len(devices) > 1:
        others = ", ".join(other for other in devices if other != device)
        message = tr(
            "Only device {device} is shown. The file also holds device {others}.", device=device, others=others
        )
        log.note("several-devices", message)
        rows = rows.filter(pl.col("device").fill_null(device) == device)
    return rows.drop("device"), device


def _with_steps(rows: pl.DataFrame, log: FileFindings) -> pl.DataFrame:
    steps, inferences = rows["step"], rows["inference"]
    if steps.count() and steps.has_nulls():
        message = tr("{count} rows lie outside every step and are in no total.", count=steps.null_count())
        log.note("outside-steps", message, rows["line"].filter(steps.is_null())[0])
    elif not steps.count() and inferences.count():
        # Only the tasks of a compiled model are numbered. The others go with the inference that is under way.
        order = rows["start"].arg_sort()
        filled = inferences.gather(order).fill_null(strategy="forward").fill_null(strategy="backward")
        rows = rows.with_columns(step=filled.gather(order.arg_sort()))
    return rows.drop("inference")


def _is_shuffled(rows: pl.DataFrame) -> bool:
    """A profiler may itself write a row a little late, as it does a collective's summary. Indices count those as is."""
    if rows["start"].has_nulls() or rows["start"].is_sorted():
        return False
    start = pl.col("start")
    distance = (start.rank("ordinal").cast(pl.Int64) - pl.int_range(1, pl.len() + 1)).abs().over("step")
    is_backwards = (start.diff().over("step", "stream") < 0) & passing(rows["stream"], re.compile(r"\d").search)
    return bool(rows.select(((distance > _NEARBY_ROWS) | is_backwards).any()).item())


def _with_names(rows: pl.DataFrame) -> pl.DataFrame:
    names = mapped(rows["name"].fill_null(""), str.strip)
    tidied = (mapped(rows[column], tidy) for column in ("type", "core", "stream"))
    return rows.with_columns(names, *tidied, op=mapped(names, normalised))
