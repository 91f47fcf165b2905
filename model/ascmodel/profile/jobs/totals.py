"""What one rank did in each step: from the profiler's own totals if they are there, or else from its kernels."""

import csv
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from ascmodel.errors import InputError
from ascmodel.files import blamed_on, read_text
from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.json_text import decode_json
from ascmodel.profile.jobs.discovery import WHOLE_CAPTURE, RankFolder
from ascmodel.profile.readers.log import FileFindings
from ascmodel.profile.time_split import TimeSplit
from ascmodel.progress import unwatched

Collectives = dict[tuple[str, str], float]
"""The duration of each collective, by its name and its group. The group is empty if it is not known."""

_COLUMNS = ("computing", "communication", "overlapped", "free")


class RankTotals(NamedTuple):
    splits: dict[str, TimeSplit]
    collectives: dict[str, Collectives]
    """Both by step."""
    findings: list[Finding]


class _CollectiveTimes(msgspec.Struct):
    elapsed: float = msgspec.field(default=0, name="Elapse Time(ms)")


class _CollectiveEntry(msgspec.Struct):
    times: _CollectiveTimes = msgspec.field(default_factory=_CollectiveTimes, name="Communication Time Info")


def rank_totals(rank: RankFolder) -> RankTotals:
    """A file that cannot be read is reported, and the next best is used."""
    splits: dict[str, TimeSplit] = {}
    collectives: dict[str, Collectives] = {}
    findings: list[Finding] = []

    @contextmanager
    def attempt(file: Path) -> Iterator[None]:
        try:
            with blamed_on(file):
                yield
        except InputError as error:
            place = Place(str(error.file), error.line)
            findings.append(Finding("capture.unreadable", Severity.WARNING, error.message, place))

    if file := rank.file("step_trace_time.csv"):
        with attempt(file):
            splits = _table_splits(file)
    if file := rank.file("communication.json"):
        with attempt(file):
            collectives = _json_collectives(file)
    if (file := rank.file("analysis.db")) and not (splits and collectives):
        with attempt(file):
            stated = _database_totals(file)
            splits, collectives = splits or stated[0], collectives or stated[1]
    communicates = any(split.communication for split in splits.values())
    if rank.has_kernels and (not splits or (communicates and not collectives)):
        with attempt(rank.folder):
            computed = _kernel_totals(rank.folder)
            splits, collectives = splits or computed.splits, collectives or computed.collectives
            findings += computed.findings
    return RankTotals(splits, collectives, findings)


def _step_id(text: object) -> str:
    return str("" if text is None else text).strip().removeprefix("step").removesuffix(".0") or WHOLE_CAPTURE


def _split(microseconds: Iterable[object], line: int | None = None) -> TimeSplit:
    with suppress(ValueError):
        times = [1000 * float(str(value).replace(",", ".")) for value in microseconds]
        if all(math.isfinite(time) and time > -1000 for time in times):
            return TimeSplit(*(max(0, round(time)) for time in times))
    raise InputError(tr("A time of the step is not a number of zero or more."), line=line)


def _table_splits(file: Path) -> dict[str, TimeSplit]:
    lines = read_text(file).splitlines()
    first = next((at for at, line in enumerate(lines) if "computing" in line.lower()), 0)
    separator = max(",;\t|", key="".join(lines[first : first + 1]).count)
    try:
        header, *rows = list(csv.reader(lines[first:] or [""], delimiter=separator))
    except csv.Error as error:
        raise InputError(str(error)) from error
    titles = [title.strip().lower() for title in header]
    if missing := [column for column in _COLUMNS if column not in titles]:
        raise InputError(tr("Missing columns: {columns}.", columns=", ".join(missing)), line=first + 1)
    splits: dict[str, TimeSplit] = {}
    for line, row in enumerate(rows, first + 2):
        if sum(bool(cell.strip()) for cell in row) > 1 and row != header:
            cells = dict(zip(titles, row, strict=False))
            splits.setdefault(_step_id(cells.get("step")), _split(map(cells.get, _COLUMNS), line))
    return splits


def _json_collectives(file: Path) -> dict[str, Collectives]:
    decoder = msgspec.json.Decoder(dict[str, dict[str, dict[str, _CollectiveEntry]]])
    return {
        _step_id(step): {
            key.partition("@")[::2]: entry.times.elapsed * 1e6
            for entries in kinds.values()
            for key, entry in entries.items()
            if not key.startswith("Total")
        }
        for step, kinds in decode_json(read_text(file), decoder).items()
    }


def _database_totals(file: Path) -> tuple[dict[str, TimeSplit], dict[str, Collectives]]:
    from ascmodel.profile.readers.sqlite import opened_database

    splits: dict[str, TimeSplit] = {}
    collectives: dict[str, Collectives] = {}
    with opened_database(file) as database:
        if "StepTraceTime" in database.tables:
            for step, *times in database.query(f"SELECT step, {', '.join(_COLUMNS)} FROM StepTraceTime"):
                splits.setdefault(_step_id(step), _split(times))
        if "CommAnalyzerTime" in database.tables:
            columns = "step, hccl_op_name, group_name, CAST(elapse_time AS REAL)"
            for step, name, group, elapsed in database.query(f"SELECT {columns} FROM CommAnalyzerTime"):
                if not str(name).startswith("Total"):
                    collectives.setdefault(_step_id(step), {})[str(name), str(group)] = (elapsed or 0) * 1e6
    return splits, collectives


def _kernel_totals(folder: Path) -> RankTotals:
    import polars as pl

    from ascmodel.profile.kernels.moments import step_splits
    from ascmodel.profile.readers.folders import capture_files
    from ascmodel.profile.readers.rows import read_rows

    log = FileFindings(folder)
    read = read_rows(capture_files(folder, log), log, unwatched, times_only=True)
    rows = (
        read.table.drop_nulls("step")
        if read.table["step"].count()
        else read.table.with_columns(step=pl.lit(WHOLE_CAPTURE))
    )
    collectives: dict[str, Collectives] = {}
    summaries = rows.filter("communication", pl.col("primary").is_null()).select("step", "name", "duration")
    # A name without a serial number cannot be matched on another rank.
    for step, name, time in summaries.unique(["step", "name"], keep="none").drop_nulls().iter_rows():
        collectives.setdefault(step, {})[name, ""] = time
    return RankTotals(step_splits(rows), collectives, read.findings + log.finish())
