"""Everything that follows from a `ProfileSetup`: the analysis, its findings, and the comparison."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import structs

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity, worst_first
from ascmodel.i18n import tr
from ascmodel.profile.analysis import StepAnalysis, analyse, choose_step
from ascmodel.profile.capture import Capture, read_capture
from ascmodel.profile.checks import check
from ascmodel.profile.comparison import StepComparison, compare_analyses, misfit
from ascmodel.profile.config import is_config, read_config
from ascmodel.profile.detect.draft import detect
from ascmodel.profile.json_files import read_json
from ascmodel.profile.parts.annotations import draft_shapes
from ascmodel.profile.setup import ProfileSetup
from ascmodel.progress import Progress, portion

_MOST_ALIKE = 8

Captures = dict[str, Capture]
"""Those already read, by path."""


class Review(NamedTuple):
    setup: ProfileSetup
    analysis: StepAnalysis
    findings: list[Finding]
    comparison: StepComparison | None

    @property
    def step_key(self) -> tuple[object, ...]:
        """Equal while an index means the same kernel."""
        return self.analysis.capture.path, self.analysis.step.id, len(self.analysis.step)

    def kernels_of(self, finding: Finding) -> Sequence[int]:
        """Those that the finding lists, or else the one on its line, or else those of its node."""
        place, table = finding.place, self.analysis.step.table
        if place.kernels:
            return place.kernels
        if place.line and place.file and Path(place.file).is_relative_to(self.analysis.capture.path):
            return (table["line"] == place.line).arg_true().to_list()
        parts = self.analysis.breakdown.parts
        return next((part.kernels for part in parts if part.placed and part.placed.path == place.node), [])


def _capture(path: str, captures: Captures, progress: Progress) -> Capture:
    if path not in captures:
        captures[path] = read_capture(path, progress)
    return captures[path]


def opened(
    path: Path, before: ProfileSetup, captures: Captures, progress: Progress
) -> Callable[[ProfileSetup], ProfileSetup]:
    """Read a capture or a config afresh. Returns what opening it does to a setup.

    The config stays for another capture of its model. On that of another model, its figures would mean nothing.
    """
    name = str(path.absolute())
    if path.suffix.lower() == ".json" and not path.name.startswith("raw_ops") and is_config(read_json(path)):
        config = read_config(path)
        return lambda setup: msgspec.structs.replace(setup, config=config, config_path=name)
    capture = captures[name] = read_capture(name, progress)
    fields: dict[str, str | None] = {"capture": name} if before.capture == name else {"capture": name, "step": None}
    if before.config and before.capture in captures and before.capture != name:
        old = analyse(captures[before.capture], before.config, before.step)
        new = analyse(capture, before.config)
        if misfit(new) - misfit(old) > len(new.step) // 2:
            fields |= {"config": None, "config_path": None}
    return lambda setup: msgspec.structs.replace(setup, **fields)


def review(setup: ProfileSetup, captures: Captures, progress: Progress) -> Review | None:
    """Detected layers are a proposal, so they are not checked until the user keeps them by editing or saving."""
    if setup.capture is None:
        return None
    reading = 0 if setup.capture in captures else 0.6
    capture = _capture(setup.capture, captures, portion(progress, 0, reading))
    step = choose_step(capture, setup.config, setup.step)
    config = setup.config
    if config is None:
        config = draft_shapes(detect(step, portion(progress, reading, 0.7)), step)
    analysis = replace(analyse(capture, config, step.id, portion(progress, 0.7, 0.8)), is_detected=setup.config is None)
    findings = list(capture.findings)
    baseline = comparison = None
    try:
        baseline = read_config(setup.baseline_config) if setup.baseline_config else None
        if setup.baseline_capture:
            earlier = _capture(setup.baseline_capture, captures, portion(progress, 0.8, 0.9))
            comparison = compare_analyses(analyse(earlier, setup.config, None, portion(progress, 0.9, 1)), analysis)
            findings += earlier.findings if earlier is not capture else ()
    except InputError as error:
        findings.append(Finding("profile.baseline", Severity.ERROR, error.message, Place(str(error.file), error.line)))
    if setup.config is not None or baseline is not None:
        findings += _folded(check(analysis.breakdown, file=setup.config_path, baseline=baseline).findings)
    return Review(setup, analysis, worst_first(findings), comparison)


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
