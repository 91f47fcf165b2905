"""`ascstudio profile`: break a profiled step down into the parts of its model."""

import atexit
import gc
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
    json_option,
    print_findings,
    print_json,
    print_table,
    printable,
)

if TYPE_CHECKING:
    from ascmodel.profile.parts.export import ExportedConfig
    from ascmodel.profile.reports.tables import ReportTable

_PATH = click.Path(path_type=Path)
_capture = click.argument("capture", type=_PATH)
_step = click.option("--step", "-s", help="The step's id. By default the config's, or else a representative one.")
_optional_config = click.option(
    "--config", "-c", type=_PATH, help="An analysis_config.json. By default layers are detected."
)
_required_config = click.option("--config", "-c", type=_PATH, required=True, help="An analysis_config.json, v1 or v2.")
_report_file = click.option("--out", "-o", type=_PATH, help="Write a report: .html, .md, .csv or .json.")
_config_file = click.option("--out", "-o", type=_PATH, required=True, help="The config to write.")


@click.group("profile")
@click.pass_context
def command(context: click.Context) -> None:
    """Break a profiled step down into model parts.

    A CAPTURE is a kernel_details.csv, an op_summary*.csv, a raw_ops*.json or a profiler's output folder.
    """
    # These commands make next to no cycles, and looking for them would take a tenth of their time.
    gc.disable()
    context.call_on_close(gc.enable)
    atexit.register(gc.freeze)


@command.command()
@_capture
@_optional_config
@_step
@_report_file
@json_option
def report(capture: Path, config: Path | None, step: str | None, out: Path | None, as_json: bool) -> None:
    """Show where the time of a step goes."""
    from ascmodel.profile.analysis import analyse
    from ascmodel.profile.capture import read_capture
    from ascmodel.profile.config import read_config

    layout = read_config(config) if config else None
    analysis = analyse(read_capture(capture), layout, step)
    findings = analysis.capture.findings
    if config:
        from ascmodel.profile.checks import ownership_findings

        findings = findings + ownership_findings(analysis.breakdown, str(config))
    if out:
        from ascmodel.profile.reports.documents import analysis_report, write_report

        refuse_to_overwrite(out, *analysis.capture.files, config)
        write_report(out, analysis_report(analysis, findings))
    if as_json:
        from ascmodel.profile.reports.records import analysis_record

        print_json(analysis_record(analysis) | {"findings": list(map(finding_json, findings))})
        return
    print_findings(findings, err=True)
    if not out:
        from ascmodel.profile.reports.tables import analysis_tables, headline

        click.echo(printable("   ".join(f"{name}: {value}" for name, value in headline(analysis).items())))
        _print_tables(*analysis_tables(analysis))


@command.command()
@_capture
@_required_config
@_step
@click.option("--baseline", type=_PATH, help="An earlier config to check for regressions against.")
@click.option("--manifest", type=_PATH, help="A model manifest to check the architecture against.")
@click.option(
    "--source-dir", "source_dirs", type=_PATH, multiple=True, help="Where source references lead. [default: .]"
)
@click.option("--allow-unmapped", is_flag=True, help="Only warn about unmapped kernels.")
@click.option("--strict", is_flag=True, help="Exit with 1 on warnings too.")
@json_option
def check(
    capture: Path,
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
    from ascmodel.profile.capture import read_capture
    from ascmodel.profile.config import read_config, read_manifest
    from ascmodel.profile.parts.breakdown import Breakdown

    layout, source = read_config(config), read_capture(capture)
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


@command.command()
@_capture
@_config_file
@_step
@json_option
def detect(capture: Path, out: Path, step: str | None, as_json: bool) -> None:
    """Find the repeated layers and write a v2 config in which every kernel has one owner."""
    from ascmodel.profile.capture import read_capture
    from ascmodel.profile.config import outline, representative, save_config
    from ascmodel.profile.detect import draft
    from ascmodel.profile.parts.annotations import draft_shapes
    from ascmodel.profile.parts.export import ExportedConfig, open_facts

    source = read_capture(capture)
    chosen = source.step(step)
    config = draft_shapes(draft.detect(chosen), chosen)
    refuse_to_overwrite(out, *source.files)
    save_config(out, config)
    layers = [
        {"type": key, "instances": len(instances), "kernel_count": len(representative(instances).kernels)}
        for key, instances in outline(config).instances_by_type().items()
    ]
    if not as_json:
        if layers:
            print_table(["Layer", "Runs", "Kernels"], [list(layer.values()) for layer in layers])
        else:
            click.echo(tr("No layer repeats in this step. All kernels are in one stage."))
        done = tr("{name} gives each of the {count:,} kernels one owner.", name=out.name, count=len(chosen))
        click.echo(printable(done))
    _print_export(
        ExportedConfig(config, [], open_facts(config)), source.findings, as_json, step=chosen.id, layers=layers
    )


@command.command()
@_capture
@_required_config
@_config_file
@_step
@json_option
def export(capture: Path, config: Path, out: Path, step: str | None, as_json: bool) -> None:
    """Write a config in perf-breakdown's closed v2 schema. A v1 config is expanded to exact ownership."""
    from ascmodel.profile.analysis import choose_step
    from ascmodel.profile.capture import read_capture
    from ascmodel.profile.checks import ownership_findings
    from ascmodel.profile.config import read_config, save_config
    from ascmodel.profile.parts.breakdown import Breakdown
    from ascmodel.profile.parts.export import for_perf_breakdown

    layout, source = read_config(config), read_capture(capture)
    breakdown = Breakdown(choose_step(source, layout, step), layout)
    exported = for_perf_breakdown(breakdown)
    refuse_to_overwrite(out, *source.files, config)
    save_config(out, exported.config)
    _print_export(exported, source.findings + ownership_findings(breakdown, str(config)), as_json)


@command.command()
@click.argument("before", type=_PATH)
@click.argument("after", type=_PATH)
@_optional_config
@click.option("--steps", nargs=2, metavar="BEFORE AFTER", type=str, help="The id of the step in each.")
@_report_file
@json_option
def compare(
    before: Path, after: Path, config: Path | None, steps: tuple[str, str] | None, out: Path | None, as_json: bool
) -> None:
    """Show what got slower from one capture to another, by node and by kernel type."""
    from ascmodel.profile import comparison
    from ascmodel.profile.capture import read_capture
    from ascmodel.profile.config import read_config
    from ascmodel.profile.reports.documents import comparison_report, write_report

    layout, old, new = read_config(config) if config else None, read_capture(before), read_capture(after)
    result = comparison_report(comparison.compare(old, new, layout, steps or (None, None)), old.findings + new.findings)
    if out:
        refuse_to_overwrite(out, *old.files, *new.files, config)
        write_report(out, result)
    if as_json:
        print_json(result.record | {"findings": list(map(finding_json, result.findings))})
        return
    print_findings(result.findings, err=True)
    click.echo("\n".join(map(printable, result.notes)))
    if not out:
        _print_tables(*result.tables)


def _print_tables(*tables: "ReportTable") -> None:
    for table in tables:
        click.echo()
        print_table(table.header, [["  " * row.depth + row.cells[0], *row.cells[1:]] for row in table.rows])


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
