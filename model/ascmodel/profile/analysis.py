"""A capture broken down and measured: what reports, the command line and the panel show."""

from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec import Struct

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.capture import Capture
from ascmodel.profile.config import outline
from ascmodel.profile.detect.draft import detect
from ascmodel.profile.detect.other_parts import CUT_OFF
from ascmodel.profile.fusion.chains import Chain, find_chains
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.annotations import misnamed
from ascmodel.profile.parts.breakdown import UNCOVERED, Breakdown, Part
from ascmodel.profile.readers.log import FileFindings
from ascmodel.profile.setup import Config
from ascmodel.profile.time_split import TimeSplit
from ascmodel.profile.timing.bounds import Chip, KernelGroup, chip_of, kernel_groups
from ascmodel.profile.timing.layers import SingleLayer, single_layers
from ascmodel.profile.timing.metrics import Figures, KindTotal, measure, total_by_kind
from ascmodel.profile.timing.times import Times, kernel_sum
from ascmodel.progress import Progress, portion, unwatched

# These do not depend on the config, so an edit keeps them.
_groups: WeakKeyDictionary[ProfileStep, list[KernelGroup]] = WeakKeyDictionary()
_chains: WeakKeyDictionary[ProfileStep, list[Chain]] = WeakKeyDictionary()


class Coverage(NamedTuple):
    """The shares of the step that have an owner or are excluded."""

    by_count: float
    by_time: float | None
    uncovered: list[int]


class StepAnalysis(Struct, frozen=True, eq=False, dict=True):
    capture: Capture
    breakdown: Breakdown
    is_detected: bool
    totals: Times
    figures: dict[Part, Figures]

    @property
    def step(self) -> ProfileStep:
        return self.breakdown.step

    @cached_property
    def kinds(self) -> list[KindTotal]:
        return total_by_kind(self.step)

    @cached_property
    def split(self) -> TimeSplit | None:
        return self.step.split_of()

    @cached_property
    def chip(self) -> Chip | None:
        return chip_of(self.step, self.capture.real_files[0])

    @property
    def groups(self) -> list[KernelGroup]:
        if self.step not in _groups:
            _groups[self.step] = kernel_groups(self.step, self.chip)
        return _groups[self.step]

    @property
    def chains(self) -> list[Chain]:
        if self.step not in _chains:
            _chains[self.step] = find_chains(self.step)
        return _chains[self.step]

    @cached_property
    def layers(self) -> list[SingleLayer]:
        return single_layers(self.breakdown)

    @cached_property
    def findings(self) -> list[Finding]:
        """What was noticed in the capture, and in the detection of its layers."""
        log = FileFindings(self.capture.path)
        if self.is_detected and any(root.name == CUT_OFF for root in self.breakdown.roots):
            log.note("cut-off", tr("The capture begins or ends inside a layer. That piece is not counted as a layer."))
        return self.capture.findings + log.finish()

    @cached_property
    def coverage(self) -> Coverage:
        uncovered = {k for root in self.breakdown.roots if root.section in UNCOVERED for k in root.kernels}
        lost = kernel_sum(self.step, list(uncovered)) if uncovered else 0
        total = self.totals.kernel_sum
        by_time = 1 - lost / total if total and lost is not None else None
        return Coverage(1 - len(uncovered) / len(self.step), by_time, sorted(uncovered))


def choose_step(capture: Capture, config: Config | None = None, step: str | int | None = None) -> ProfileStep:
    """The step asked for, or else the one that the config was written for, or else the representative one."""
    named = (config or {}).get("representative_step")
    id = named if step is None and capture.has_step(named) else step
    if config and capture.was_reordered:
        # A config may have been written for the rows as the file has them.
        view = outline(config)
        if misnamed(view, capture.step(id, in_file_order=True)) < misnamed(view, capture.step(id)):
            return capture.step(id, in_file_order=True)
    return capture.step(id)


def analyse(
    capture: Capture, config: Config | None = None, step: str | int | None = None, progress: Progress = unwatched
) -> StepAnalysis:
    """Without a config, the layers are detected."""
    chosen = choose_step(capture, config, step)
    is_detected = config is None
    if config is None:
        config = detect(chosen, portion(progress, 0, 0.5))
    progress(0.5)
    breakdown = Breakdown(chosen, config)
    progress(0.75)
    return StepAnalysis(capture, breakdown, is_detected, *measure(breakdown))
