"""Everything that follows from a `ProfileSetup`: the analysis, its findings, and the comparison."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct, structs

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity, worst_first
from ascmodel.i18n import tr
from ascmodel.profile.advice import Advice
from ascmodel.profile.advice.step import advise
from ascmodel.profile.analysis import StepAnalysis, analyse, choose_step
from ascmodel.profile.capture import Capture
from ascmodel.profile.checks import check
from ascmodel.profile.comparison import StepComparison, compare_analyses, misfit
from ascmodel.profile.config import is_config, read_config
from ascmodel.profile.detect.draft import detect
from ascmodel.profile.jobs.job import Job
from ascmodel.profile.json_files import read_json
from ascmodel.profile.opening import CaptureCache
from ascmodel.profile.parts.annotations import draft_shapes
from ascmodel.profile.parts.breakdown import Breakdown
from ascmodel.profile.reports.report import ReportTable
from ascmodel.profile.reports.tables import chain_table, group_table, layer_table
from ascmodel.profile.setup import ProfileSetup
from ascmodel.profile.timing.metrics import measure
from ascmodel.progress import Progress, portion, unwatched

_MOST_ALIKE = 8


class ReviewTables(NamedTuple):
    """Each may have thousands of rows."""

    groups: ReportTable
    layers: ReportTable
    chains: ReportTable


class Review(Struct, frozen=True, eq=False, dict=True):
    setup: ProfileSetup
    analysis: StepAnalysis
    findings: list[Finding]
    comparison: StepComparison | None
    job: Job | None
    advice: list[Advice]

    @property
    def step_key(self) -> tuple[object, ...]:
        """Equal while an index means the same kernel."""
        capture, step = self.analysis.capture, self.analysis.step
        return capture.path, capture.rank, capture.device, step.id, len(step)

    @cached_property
    def tables(self) -> ReviewTables:
        tables = group_table(self.analysis.groups), layer_table(self.analysis), chain_table(self.analysis.chains)
        return ReviewTables(*(table.without_empty_columns() for table in tables))

    def prepare(self) -> None:
        """Work out on this thread what every view of it needs."""
        _ = self.tables, self.analysis.step.lanes, self.analysis.breakdown.owners

    def kernels_of(self, finding: Finding) -> Sequence[int]:
        """Those that the finding lists, or else the one on its line, or else those of its node."""
        place, table = finding.place, self.analysis.step.table
        if place.kernels:
            return place.kernels
        if place.line and place.file and Path(place.file).is_relative_to(self.analysis.capture.path):
            return (table["line"] == place.line).arg_true().to_list()
        parts = self.analysis.breakdown.parts
        return next((part.kernels for part in parts if part.placed and part.placed.path == place.node), [])


def opened(
    path: Path, before: ProfileSetup, captures: CaptureCache, progress: Progress
) -> Callable[[ProfileSetup], ProfileSetup]:
    """Read a capture or a config afresh. Returns what opening it does to a setup.

    The config stays for another capture of its model. On that of another model, its figures would mean nothing.
    """
    name = str(path.absolute())
    if path.suffix.lower() == ".json" and not path.name.startswith("raw_ops") and is_config(read_json(path)):
        config = read_config(path)
        return lambda setup: structs.replace(setup, config=config, config_path=name)
    captures.forget(name)
    view = {} if before.capture == name else {"step": None, "rank": None, "device": None}
    return switched(before, {"capture": name, **view}, captures, progress)


def switched(
    before: ProfileSetup, fields: dict[str, Any], captures: CaptureCache, progress: Progress
) -> Callable[[ProfileSetup], ProfileSetup]:
    """Go to another capture, rank or device. It is read first, so a failure changes nothing."""
    after = structs.replace(before, **fields)
    old = _capture(before, captures, unwatched) if before.config and captures.holds(before.capture) else None
    new = _capture(after, captures, progress)
    if new and after.step is not None and not new.has_step(after.step):
        fields = {**fields, "step": None}
    if old and new and old is not new:
        fitting = analyse(new, before.config)
        if misfit(fitting) - misfit(analyse(old, before.config, before.step)) > len(fitting.step) // 2:
            fields = {**fields, "config": None, "config_path": None}
    return lambda setup: structs.replace(setup, **fields)


def _capture(setup: ProfileSetup, captures: CaptureCache, progress: Progress) -> Capture | None:
    """None also for a job of which only the profiler's totals were brought."""
    if setup.capture is None:
        return None
    job = captures.job(setup.capture, setup.step, portion(progress, 0, 0.3))
    if job and job.busiest is None:
        return None
    return captures.capture(setup.capture, setup.rank, setup.device, portion(progress, 0.3, 1))


def review(setup: ProfileSetup, captures: CaptureCache | None, progress: Progress) -> Review | None:
    """Detected layers are a proposal, so they are not checked until the user keeps them by editing or saving."""
    captures = captures or CaptureCache()
    reading = 0 if captures.holds(setup.capture) else 0.6
    if not setup.capture or not (capture := _capture(setup, captures, portion(progress, 0, reading))):
        return None
    step = choose_step(capture, setup.config, setup.step)
    config = setup.config
    if config is None:
        config = draft_shapes(detect(step, portion(progress, reading, 0.7)), step)
    breakdown = Breakdown(step, config)
    analysis = StepAnalysis(capture, breakdown, setup.config is None, *measure(breakdown))
    job = captures.job(setup.capture, step.id)
    findings = list(dict.fromkeys([*analysis.findings, *(job.findings if job else ())]))
    baseline = comparison = None
    try:
        baseline = read_config(setup.baseline_config) if setup.baseline_config else None
        if setup.baseline_capture:
            earlier = captures.counterpart(setup.baseline_capture, capture, portion(progress, 0.8, 0.9))
            comparison = compare_analyses(analyse(earlier, setup.config, None, portion(progress, 0.9, 1)), analysis)
            findings += earlier.findings if earlier is not capture else ()
    except InputError as error:
        findings.append(Finding("profile.baseline", Severity.ERROR, error.message, Place(str(error.file), error.line)))
    if setup.config is not None or baseline is not None:
        findings += _folded(check(analysis.breakdown, file=setup.config_path, baseline=baseline).findings)
    return Review(setup, analysis, worst_first(findings), comparison, job, advise(analysis, job))


def _folded(findings: list[Finding]) -> list[Finding]:
    """Many findings that differ only in their kernel become one, which selects them all."""
    groups: dict[object, list[Finding]] = {}
    for finding in findings:
        is_per_kernel = finding.code.endswith(
            (".unannotated", ".missing", ".dangling", "v2.coverage.C1", "v2.coverage.C3")
        )
        groups.setdefault(finding.code if is_per_kernel else id(finding), []).append(finding)
    folded = []
    for first, *others in groups.values():
        if len(others) < _MOST_ALIKE:
            folded += [first, *others]
        else:
            kernels = tuple(kernel for finding in (first, *others) for kernel in finding.place.kernels)
            message = tr(
                "{finding} {count} more kernels have the same finding.", finding=first.message, count=len(kernels) - 1
            )
            folded.append(structs.replace(first, message=message, place=Place(first.place.file, kernels=kernels)))
    return folded
