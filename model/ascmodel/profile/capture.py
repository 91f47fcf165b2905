"""A profiler capture: its steps, and the one that represents it."""

from pathlib import Path
from statistics import median
from typing import NamedTuple

import polars as pl

from ascmodel.errors import InputError
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.columns import mapped
from ascmodel.profile.jobs.discovery import WHOLE_CAPTURE, find_ranks, rank_to_show
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.readers.archives import CaptureSource, source_of
from ascmodel.profile.readers.cells import NUMBERS, TENSORS, completed, tidy
from ascmodel.profile.readers.folders import capture_files, database_beside
from ascmodel.profile.readers.log import FileFindings
from ascmodel.profile.readers.rows import CaptureRows, read_rows
from ascmodel.profile.units import natural
from ascmodel.progress import Progress, portion, unwatched

_OPTIONAL = {**dict.fromkeys(TENSORS, pl.Categorical), **dict.fromkeys(NUMBERS, pl.Float32), "launched": pl.Int64}


class StepSummary(NamedTuple):
    id: str
    kernel_count: int
    kernel_sum: int
    content: int
    """Equal for steps with the same number of kernels of each name."""


class Capture:
    def __init__(self, source: CaptureSource, files: list[Path], rows: CaptureRows, rank: int | None = None) -> None:
        self.source, self.path, self.rank = source, source.path, rank
        self.real_files = files
        self.files = [source.archive] if source.archive else files
        """What the user has on disk."""
        self.findings: list[Finding] = []
        self.devices, self.device, self.was_reordered = rows.devices, rows.device, rows.was_reordered
        self.steps = _summarise(rows.table)
        self.representative = _representative(self.steps)
        self._rows = rows.table
        self._latest: tuple[tuple[str, bool], ProfileStep] | None = None

    @property
    def name(self) -> str:
        name = self.path.absolute().name
        return name if self.rank is None else tr("{name}, rank {rank}", name=name, rank=self.rank)

    def step(self, id: str | int | None = None, in_file_order: bool = False) -> ProfileStep:
        """The step with this id, or the representative one. The id "all" gives the whole capture."""
        wanted = self.representative if id is None else str(id)
        if not self.has_step(wanted):
            ids = [step.id for step in self.steps]
            known = ", ".join(ids if len(ids) <= 12 else [*ids[:6], "…", ids[-1]])
            raise InputError(tr("There is no step {step}. The steps are: {known}", step=id, known=known), self.path)
        latest = self._latest
        if not latest or latest[0] != (wanted, in_file_order):
            is_wanted = self._rows["step"].eq_missing(wanted)
            rows = self._rows if wanted == WHOLE_CAPTURE or is_wanted.all() else self._rows.filter(is_wanted)
            step = ProfileStep(wanted, self._completed(rows.sort("position") if in_file_order else rows))
            self._latest = latest = (wanted, in_file_order), step
        return latest[1]

    def has_step(self, id: object) -> bool:
        return id == WHOLE_CAPTURE or any(step.id == str(id) for step in self.steps)

    def _completed(self, rows: pl.DataFrame) -> pl.DataFrame:
        first = self.real_files[0]
        with self.source.blamed():
            rows = _with_database_details(rows, first)
        rows = completed(rows, _OPTIONAL)
        primary = rows["primary"]
        if primary.count():
            primary = primary.replace_strict(rows["position"], pl.int_range(rows.height, eager=True), default=None)
        tensors = (mapped(rows[column], tidy) for column in TENSORS)
        return rows.with_columns(*tensors, duplicate_of=primary).drop("step", "position", "primary")


def _with_database_details(rows: pl.DataFrame, file: Path) -> pl.DataFrame:
    """A damaged database beside a table takes nothing from the table."""
    database = file if "task" in rows else database_beside(file)
    if not database:
        return rows
    from ascmodel.profile.readers.database import with_details

    try:
        return with_details(database, rows)
    except InputError:
        if database == file:
            raise
        return rows


def read_capture(
    path: str | Path, progress: Progress = unwatched, *, device: str | int | None = None, rank: int | None = None
) -> Capture:
    """Read a table, a database, a `raw_ops*.json`, a profiler's output folder, a job folder, or an archive of one.

    Of several devices or ranks the first is read, unless another is asked for.
    """
    source = source_of(path, portion(progress, 0, 0.2))
    log = FileFindings(source.path)
    with source.blamed():
        shown = rank_to_show(find_ranks(source.real, log), rank, log)
        files = capture_files(shown.folder if shown else source.real, log)
        rows = read_rows(files, log, portion(progress, 0.2, 0.95), None if device is None else str(device))
    capture = Capture(source, files, rows._replace(table=_in_steps(rows.table, log)), shown and shown.rank)
    if len({step.content for step in capture.steps}) > 1:
        message = tr(
            "The steps differ in their kernels. Step {step} is of the commonest kind.", step=capture.representative
        )
        log.note("steps-differ", message)
    capture.findings = source.placed(rows.findings + log.finish())
    return capture


def _in_steps(rows: pl.DataFrame, log: FileFindings) -> pl.DataFrame:
    if rows["step"].count():
        return rows
    from ascmodel.profile.kernels.passes import pass_starts

    if not (starts := pass_starts(rows)):
        return rows.with_columns(step=pl.lit(WHOLE_CAPTURE, pl.Categorical))
    message = tr(
        "The file names no steps, but it holds {count} passes through the model. Each is taken as a step. "
        "The step “all” is the whole file.",
        count=len(starts) + 1,
    )
    log.note("passes", message)
    ids = pl.Series(list(map(str, range(1, len(starts) + 2))), dtype=pl.Categorical)
    return rows.with_columns(step=ids.gather(pl.Series(starts).search_sorted(rows["start"], side="right")))


def _summarise(rows: pl.DataFrame) -> list[StepSummary]:
    duration = (
        rows["duration"].set(rows["primary"].is_not_null(), None) if rows["primary"].count() else rows["duration"]
    )
    ids, names = rows["step"], rows["op"].hash() // 2**24
    if not ids.has_nulls() and (ids == ids[0]).all():
        return [StepSummary(ids[0], rows.height, int(duration.sum()), int(names.sum()))]
    table = pl.DataFrame([ids, duration, names]).group_by("step").agg(pl.len(), pl.sum("duration", "op"))
    steps = [StepSummary(*row) for row in table.rows() if row[0] is not None]
    return sorted(steps, key=lambda step: natural(step.id))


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
