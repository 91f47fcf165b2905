"""Kernels that need a `shape_semantic` and lack one. Both generations ask this."""

from collections.abc import Iterator

from msgspec.structs import replace

from ascmodel.findings import Finding, Fix
from ascmodel.i18n import tr
from ascmodel.profile.checks.reporter import ERROR, MOST_ALIKE, WARNING, Reporter
from ascmodel.profile.config import Outline
from ascmodel.profile.kernels.kinds import is_listed, is_relative
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.annotations import MissingShape, draft_shapes, gaps
from ascmodel.profile.setup import ProfileSetup


def drafting(step: ProfileStep) -> Fix:
    def apply(setup: ProfileSetup) -> ProfileSetup:
        return replace(setup, config=setup.config and draft_shapes(setup.config, step))

    return Fix(tr("Draft shapes"), apply, "profile")


def is_required(gap: MissingShape) -> bool:
    return gap.entry is not None and bool(gap.placed.node.kernels[gap.entry].name) and is_listed(gap.name)


def lacking_shapes(view: Outline, step: ProfileStep, report: Reporter, id: str) -> Iterator[Finding]:
    fix = drafting(step)
    advisable = []
    for gap in gaps(view, step):
        if is_required(gap):
            yield report(id, ERROR, gap.path, tr("{name} needs a shape_semantic.", name=gap.name), kernels_of(gap), fix)
        elif is_listed(gap.name) or is_relative(gap.name):
            advisable.append(gap)
    for gap in advisable[:MOST_ALIKE]:
        if gap.entry is None:
            message = tr("{name} has no entry under kernels, and so no shape_semantic.", name=gap.name)
        else:
            message = tr(
                "{name} should have a shape_semantic, though perf-breakdown does not ask for one.", name=gap.name
            )
        yield report("unannotated", WARNING, gap.path, message, kernels_of(gap), fix)
    if rest := advisable[MOST_ALIKE:]:
        yield report.rest("unannotated", WARNING, [kernel for gap in rest for kernel in kernels_of(gap)], fix)


def kernels_of(gap: MissingShape) -> list[int]:
    return [] if gap.kernel is None else [gap.kernel]
