"""A profiler capture: its steps, and the one that represents it."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

import polars as pl

from ascmodel.errors import InputError
from ascmodel.files import blamed_on
from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascmodel.profile.kernels.collectives import duplicates, is_communication
from ascmodel.profile.kernels.kinds import normalised
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.readers.cells import FileFindings, tidy, without_ruined_starts
from ascmodel.profile.readers.folders import capture_files
from ascmodel.profile.readers.raw_ops import read_raw_ops
from ascmodel.profile.readers.table import read_table
from ascmodel.progress import Progress, portion, unwatched

WHOLE_CAPTURE = "all"
"""The id of the only step of a capture that names none."""


class StepSummary(NamedTuple):
    id: str
    kernel_count: int
    kernel_sum: int
    content: int
    """Equal for steps with the same number of kernels of each name."""


class Capture:
    def __init__(self, path: Path, files: list[Path], rows: pl.DataFrame, findings: list[Finding]) -> None:
        self.path = path
        self.files = files
        self.findings = findings
        self.steps = _summarise(rows)
        self.representative = _representative(self.steps)
        self._rows = rows
        self._latest: ProfileStep | None = None

    def step(self, id: str | int | None = None) -> ProfileStep:
        """The step with this id, or the representative one."""
        wanted = self.representative if id is None else str(id)
        if not self.has_step(wanted):
            ids = [step.id for step in self.steps]
            known = ", ".join(ids if len(ids) <= 12 else [*ids[:6], "…", ids[-1]])
            raise InputError(tr("There is no step {step}. The steps are: {known}", step=id, known=known), self.path)
        step = self._latest
        if not step or step.id != wanted:
            rows = self._rows.filter(pl.col("step") == wanted)
            primary = pl.col("row").search_sorted(pl.col("primary").fill_null(0))
            rows = rows.with_columns(duplicate_of=pl.when(pl.col("primary").is_not_null()).then(primary))
            self._latest = step = ProfileStep(
                wanted, rows.drop("step", "row", "primary").with_columns(tidy("inputs", "outputs"))
            )
        return step

    def has_step(self, id: object) -> bool:
        return any(step.id == str(id) for step in self.steps)


def read_capture(path: str | Path, progress: Progress = unwatched) -> Capture:
    """Read a `kernel_details.csv`, an `op_summary*.csv`, a `raw_ops*.json` or a profiler's output folder."""
    path = Path(path)
    overall = FileFindings(path)
    tables, findings = [], []
    with blamed_on(path):
        files = capture_files(path, overall)
        for number, file in enumerate(files):
            log = FileFindings(file)
            watch = portion(progress, 0.8 * number / len(files), 0.8 * (number + 1) / len(files))
            with blamed_on(file):
                is_json = file.suffix.lower() == ".json"
                rows = read_raw_ops(file, log) if is_json else read_table(file, log, watch)
            tables.append(without_ruined_starts(rows, log))
            findings += log.finish()
        rows = _in_steps(pl.concat(tables), overall)
        if rows.is_empty():
            reason = f" {findings[0].message}" if findings else ""
            raise InputError(tr("The file has a header but no kernels.") + reason)
    progress(0.85)
    rows = _with_names(rows)
    progress(0.95)
    capture = Capture(path, files, _with_primaries(rows), findings)
    if len({step.content for step in capture.steps}) > 1:
        message = tr(
            "The steps differ in their kernels. Step {step} is of the commonest kind.", step=capture.representative
        )
        overall.add("steps-differ", message, severity=Severity.INFO)
    findings += overall.finish()
    return capture


def _mapped(column: pl.Series, convert: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Convert each distinct value once: a million rows hold a few hundred."""
    distinct = column.unique()
    converted = convert(distinct)
    return column if converted.equals(distinct) else column.replace_strict(distinct, converted, return_dtype=pl.String)


def _tidied(values: pl.Series) -> pl.Series:
    return values.to_frame().select(tidy(values.name)).to_series()


def _in_steps(rows: pl.DataFrame, log: FileFindings) -> pl.DataFrame:
    steps = _mapped(rows["step"], lambda ids: _tidied(ids).str.replace(r"^(\d+)\.0+$", "${1}"))
    if not steps.count():
        return rows.with_columns(step=pl.lit(WHOLE_CAPTURE))
    if steps.has_nulls():
        message = tr("{count} rows lie outside every step and are in no total.", count=steps.null_count())
        log.add("outside-steps", message, rows["line"].filter(steps.is_null())[0], Severity.INFO)
    return rows.with_columns(steps).drop_nulls("step")


def _with_names(rows: pl.DataFrame) -> pl.DataFrame:
    names = _mapped(rows["name"], lambda names: names.fill_null("").str.strip_chars())
    ops = _mapped(names, lambda names: pl.Series([normalised(name) for name in names], dtype=pl.String))
    columns = [_mapped(rows[column], _tidied) for column in ("type", "core", "stream")]
    return rows.with_columns(names, *columns, op=ops).with_columns(communication=is_communication())


def _with_primaries(rows: pl.DataFrame) -> pl.DataFrame:
    primaries = duplicates(rows)
    column = pl.repeat(None, rows.height, dtype=pl.UInt32, eager=True)
    if primaries:
        column = column.scatter(*zip(*sorted(primaries.items()), strict=True))
    return rows.with_row_index("row").with_columns(primary=column)


def _summarise(rows: pl.DataFrame) -> list[StepSummary]:
    counted = pl.when(pl.col("primary").is_null()).then("duration")
    table = rows.select("step", counted, pl.col("op").hash() // 2**24).group_by("step")
    steps = [StepSummary(*row) for row in table.agg(pl.len(), pl.sum("duration"), pl.sum("op")).iter_rows()]
    return sorted(steps, key=lambda step: (len(step.id) if step.id.isdecimal() else 99, step.id))


def _representative(steps: list[StepSummary]) -> str:
    """The first step of the commonest kind, unless its time marks it as a warm-up."""
    groups: dict[int, list[StepSummary]] = {}
    for step in steps:
        groups.setdefault(step.content, []).append(step)
    first, *later = max(groups.values(), key=lambda group: (len(group), group[0].kernel_count))
    if not later:
        return first.id
    usual = median([round(step.kernel_sum, -2) for step in later])
    if not usual or 0.67 <= round(first.kernel_sum, -2) / usual <= 1.5:
        return first.id
    return min(later, key=lambda step: abs(round(step.kernel_sum, -2) - usual)).id
