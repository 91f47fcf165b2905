"""Every check of a config against a step. Codes read generation.check.id, with perf-breakdown's id where it has one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ascmodel.findings import Finding, Place, Severity, worst_first
from ascmodel.i18n import tr
from ascmodel.profile.checks import architecture, coverage, legacy, regression, shapes, structure, templates
from ascmodel.profile.checks.sources import Sources
from ascmodel.profile.config import Architecture, outline
from ascmodel.profile.parts.annotations import misnamed
from ascmodel.profile.parts.breakdown import Breakdown
from ascmodel.profile.setup import Config


class ConfigCheck(NamedTuple):
    summary: dict[str, Any]
    findings: list[Finding]
    """Errors first."""


def check(
    breakdown: Breakdown,
    *,
    file: str | None = None,
    source_folders: Sequence[Path] = (),
    baseline: Config | None = None,
    manifest: Architecture | None = None,
    allow_unmapped: bool = False,
) -> ConfigCheck:
    """`file` names the config in findings. Source references are looked up beside it and in `source_folders`."""
    config, step = breakdown.source, breakdown.step
    view = outline(config)
    claims = coverage.Claims(breakdown)
    summary = claims.summary()
    if view.schema_version == 1:
        summary |= legacy.summary(view, len(step))
        findings = [*legacy.coverage(view, breakdown, claims), *legacy.structure(view)]
    else:
        sources = Sources([*source_folders, *([Path(file).parent] if file else [])])
        findings = [
            *coverage.check(view, step, claims, allow_unmapped),
            *structure.check(config, view, sources),
            *templates.check(view, breakdown),
            *architecture.check(view, sources, manifest),
        ]
    findings += shapes.check(view, step)
    if baseline is not None:
        findings += regression.against_baseline(config, baseline, step)
    if manifest is not None and view.schema_version == 2:
        findings += regression.against_manifest(view, manifest)
    return ConfigCheck(summary, [finding.in_file(file) for finding in worst_first(findings)])


def ownership_findings(breakdown: Breakdown, file: str | None = None) -> list[Finding]:
    """In one finding, whatever makes the figures of a breakdown doubtful."""
    claims = coverage.Claims(breakdown)
    counts = {"missing": len(claims.missing), "twice": len(claims.duplicate), "absent": len(claims.out_of_range)}
    if not any(counts.values()):
        count = misnamed(outline(breakdown.source), breakdown.step)
        message = tr("The config may be for another step: it names {count} kernels wrongly.", count=count)
        return [Finding("profile.misfit", Severity.WARNING, message, Place(file))] * bool(
            count
        ) + breakdown.expansion_findings
    message = tr(
        "The config does not fit this step. Kernels with no owner: {missing}, listed twice: {twice}, "
        "listed but absent: {absent}.",
        **counts,
    )
    return [Finding("profile.misfit", Severity.WARNING, message, Place(file)), *breakdown.expansion_findings]
