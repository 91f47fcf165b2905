"""The commands that check and write a breakdown config."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ascmodel.files import refuse_to_overwrite
from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascstudio.cli.output import (
    exit_on_errors,
    finding_json,
    force_option,
    json_option,
    print_findings,
    print_json,
    print_table,
    printable,
)
from ascstudio.cli.profile.arguments import (
    PATH,
    capture_argument,
    config_target_option,
    read_chosen,
    required_config_option,
    step_option,
)

if TYPE_CHECKING:
    from ascmodel.profile.parts.export import ExportedConfig


@click.command()
@capture_argument
@required_config_option
@step_option
@click.option("--baseline", type=PATH, help="An earlier config to check for regressions against.")
@click.option("--manifest", type=PATH, help="A model manifest to check the architecture against.")
@click.option(
    "--source-dir", "source_dirs", type=PATH, multiple=True, help="Where source references lead. [default: .]"
)
@click.option("--allow-unmapped", is_flag=True, help="Only warn about unmapped kernels.")
@click.option("--strict", is_flag=True, help="Exit with 1 on warnings too.")
@json_option
def check(
    capture: Path,
    rank: int | None,
    device: str | None,
    config: Path,
    step: str | None,
    baseline: Path | None,
    manifest: Path | None,
    source_dirs: tuple[Path, ...],
    allow_unmapped: bool,
    strict: bool,
    as_json: bool,
) -> None:
    """Check that a config gives every kernel exactly one owner, and that it is sound."""
    from ascmodel.profile import checks
    from ascmodel.profile.analysis import choose_step
    from ascmodel.profile.config import read_config, read_manifest
    from ascmodel.profile.parts.breakdown import Breakdown

    layout, source = read_config(config), read_chosen(capture, rank, device)
    summary, findings = checks.check(
        Breakdown(choose_step(source, layout, step), layout),
        file=str(config),
        source_folders=source_dirs or [Path()],
        baseline=read_config(baseline) if baseline else None,
        manifest=read_manifest(manifest) if manifest else None,
        allow_unmapped=allow_unmapped,
    )
    findings = source.findings + findings
    if as_json:
        print_json({"summary": summary, "findings": list(map(finding_json, findings))})
    else:
        print_findings(findings)
        counts = {key: value for key, value in summary.items() if not isinstance(value, list)}
        print_table(list(counts), [list(counts.values())])
    exit_on_errors(findings)
    if strict and any(finding.severity is Severity.WARNING for finding in findings):
        sys.exit(1)


@click.command()
@capture_argument
@config_target_option
@step_option
@force_option
@json_option
def detect(
    capture: Path, rank: int | None, device: str | None, out: Path, step: str | None, force: bool, as_json: bool
) -> None:
    """Find the repeated layers and write a config in which every kernel has one owner."""
    from ascmodel.profile.config import outline, representative, save_config
    from ascmodel.profile.detect.draft import detect as detect_layers
    from ascmodel.profile.parts.annotations import draft_shapes
    from ascmodel.profile.parts.export import ExportedConfig, open_facts

    source = read_chosen(capture, rank, device)
    chosen = source.step(step)
    config = draft_shapes(detect_layers(chosen), chosen)
    refuse_to_overwrite(out, *source.files)
    save_config(out, config, force=force)
    layers = [
        {"type": key, "instances": len(instances), "kernel_count": len(representative(instances).kernels)}
        for key, instances in outline(config).instances_by_type().items()
    ]
    if not as_json:
        if layers:
            print_table(["Layer", "Instances", "Kernels"], [list(layer.values()) for layer in layers])
        else:
            click.echo(tr("No layer repeats in this step. All kernels are in one part."))
        done = tr("{name} gives each of the {count:,} kernels one owner.", name=out.name, count=len(chosen))
        click.echo(printable(done))
    _print_export(
        ExportedConfig(config, [], open_facts(config)), source.findings, as_json, step=chosen.id, layers=layers
    )


@click.command()
@capture_argument
@required_config_option
@config_target_option
@step_option
@force_option
@json_option
def export(
    capture: Path,
    rank: int | None,
    device: str | None,
    config: Path,
    out: Path,
    step: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Write a config that fits perf-breakdown's schema. One of generation 1 is expanded to exact ownership."""
    from ascmodel.profile.analysis import choose_step
    from ascmodel.profile.checks import ownership_findings
    from ascmodel.profile.config import read_config, save_config
    from ascmodel.profile.parts.breakdown import Breakdown
    from ascmodel.profile.parts.export import for_perf_breakdown

    layout, source = read_config(config), read_chosen(capture, rank, device)
    breakdown = Breakdown(choose_step(source, layout, step), layout)
    exported = for_perf_breakdown(breakdown)
    refuse_to_overwrite(out, *source.files, config)
    save_config(out, exported.config, force=force)
    _print_export(exported, source.findings + ownership_findings(breakdown, str(config)), as_json)


def _print_export(exported: "ExportedConfig", findings: Sequence[Finding], as_json: bool, **extras: object) -> None:
    if as_json:
        print_json(
            extras
            | {"dropped": exported.dropped, "needs": exported.needs, "findings": list(map(finding_json, findings))}
        )
        return
    print_findings(findings, err=True)
    for title, lines in exported.account():
        click.echo("\n  ".join([title, *map(printable, lines)]))
