"""`ascstudio profile`: break a profiled step down into the parts of its model."""

import atexit
import gc
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ascmodel.errors import InputError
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

if TYPE_CHECKING:
    from ascmodel.profile.advice import Advice
    from ascmodel.profile.capture import Capture
    from ascmodel.profile.parts.export import ExportedConfig
    from ascmodel.profile.reports.report import ReportTable

_PATH = click.Path(path_type=Path)
_MOST_ROWS = 10
_rank = click.option("--rank", type=int, help="Of a job. By default the one that computes longest.")
_device = click.option("--device", help="Of a file that holds several devices. By default the first.")
_step = click.option("--step", "-s", help="The step's id, or all. By default the config's, or a representative one.")
_optional_config = click.option(
    "--config", "-c", type=_PATH, help="An analysis_config.json. By default layers are detected."
)
_required_config = click.option(
    "--config", "-c", type=_PATH, required=True, help="An analysis_config.json, of generation 1 or 2."
)
_report_file = click.option("--out", "-o", type=_PATH, help="Write a report: .html, .md, .csv or .json.")
_config_file = click.option("--out", "-o", type=_PATH, required=True, help="The config to write.")


def _capture(function: Callable[..., None]) -> Callable[..., None]:
    return click.argument("capture", type=_PATH)(_rank(_device(function)))


def _read(path: Path, rank: int | None, device: str | None) -> "Capture":
    from ascmodel.profile.opening import CaptureCache

    return CaptureCache().capture(path, rank, device)


@click.group("profile")
@click.pass_context
def command(context: click.Context) -> None:
    """Break a profiled step down into model parts.

    A CAPTURE is a kernel_details.csv, an op_summary*.csv, a profiler's database, a raw_ops*.json, a profiler's output
    folder, a job folder of many ranks, or a .zip, .tar.gz or .gz of any of these.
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
@force_option
@json_option
def report(
    capture: Path,
    rank: int | None,
    device: str | None,
    config: Path | None,
    step: str | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Show where the time of a step goes, and why."""
    from ascmodel.profile.advice.step import advise
    from ascmodel.profile.analysis import analyse
    from ascmodel.profile.config import read_config
    from ascmodel.profile.opening import CaptureCache

    layout, captures = read_config(config) if config else None, CaptureCache()
    analysis = analyse(captures.capture(capture, rank, device), layout, step)
    job = captures.job(capture, analysis.step.id) if rank is None else None
    findings = analysis.findings
    if config:
        from ascmodel.profile.checks import ownership_findings

        findings = findings + ownership_findings(analysis.breakdown, str(config))
    if out:
        from ascmodel.profile.reports.documents import analysis_report, write_report

        refuse_to_overwrite(out, *analysis.capture.files, config)
        write_report(out, analysis_report(analysis, findings, job=job), force=force)
    if as_json:
        from ascmodel.profile.reports.records import analysis_record

        print_json(analysis_record(analysis, advise(analysis, job)) | {"findings": list(map(finding_json, findings))})
        return
    print_findings(findings, err=True)
    if not out:
        from ascmodel.profile.reports.tables import analysis_tables, headline

        click.echo(printable("   ".join(f"{name}: {value}" for name, value in headline(analysis).items())))
        _print_advice(advise(analysis, job))
        _print_tables(*analysis_tables(analysis, _MOST_ROWS))


@command.command()
@click.argument("job", type=_PATH)
@click.option("--step", "-s", help="The step's id. By default the one of middle length.")
@_report_file
@force_option
@json_option
def ranks(job: Path, step: str | None, out: Path | None, force: bool, as_json: bool) -> None:
    """Compare the ranks of a job: which is slow, and who keeps each collective waiting.

    JOB is a folder with one profiler output for each rank, or an archive of it.
    """
    from ascmodel.profile.advice.job import advise_on_job
    from ascmodel.profile.jobs.job import read_job
    from ascmodel.profile.reports.ranks import job_record, job_tables

    with click.progressbar(
        length=100, label=tr("Reading the ranks"), file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        totals = read_job(job, lambda fraction: bar.update(round(100 * fraction) - bar.pos))
    if not totals:
        raise InputError(tr("This is not one job. Bring the folder that holds a profiler output for each rank."), job)
    result = totals.at_step(step)
    if out:
        from ascmodel.profile.reports.documents import job_report, write_report

        refuse_to_overwrite(out, job, *(file for folder in totals.folders for file in folder.files))
        write_report(out, job_report(result), force=force)
    if as_json:
        print_json(job_record(result) | {"findings": list(map(finding_json, result.findings))})
        return
    print_findings(result.findings, err=True)
    if not out:
        click.echo(printable(f"{tr('Step')}: {result.step}   {tr('Ranks')}: {len(result.ranks)}"))
        _print_advice(advise_on_job(result))
        _print_tables(*(table for table in job_tables(result) if table.rows))


@command.command()
@_capture
@_step
@click.option("--chain", "number", type=click.IntRange(min=1), default=1, help="Its number in the report. [default: 1]")
@click.option("--out", "-o", type=_PATH, help="The .py file to write. By default the formula is printed.")
@force_option
def draft(
    capture: Path, rank: int | None, device: str | None, step: str | None, number: int, out: Path | None, force: bool
) -> None:
    """Write a chain that is worth fusing as a formula, which every other command reads as a graph."""
    from ascmodel.overwriting import write_output
    from ascmodel.profile.fusion.chains import find_chains
    from ascmodel.profile.fusion.drafts import draft_chain

    source = _read(capture, rank, device)
    chains = find_chains(source.step(step))
    if number > len(chains):
        raise InputError(
            tr("There is no chain {number}. This step has {count}.", number=number, count=len(chains)), capture
        )
    text = draft_chain(chains[number - 1]).text
    if out:
        refuse_to_overwrite(out, *source.files)
        write_output(out, text, force=force)
    else:
        click.echo(text, nl=False)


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

    layout, source = read_config(config), _read(capture, rank, device)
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

    source = _read(capture, rank, device)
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


@command.command()
@_capture
@_required_config
@_config_file
@_step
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

    layout, source = read_config(config), _read(capture, rank, device)
    breakdown = Breakdown(choose_step(source, layout, step), layout)
    exported = for_perf_breakdown(breakdown)
    refuse_to_overwrite(out, *source.files, config)
    save_config(out, exported.config, force=force)
    _print_export(exported, source.findings + ownership_findings(breakdown, str(config)), as_json)


@command.command()
@click.argument("before", type=_PATH)
@click.argument("after", type=_PATH)
@_optional_config
@click.option("--steps", nargs=2, metavar="BEFORE AFTER", type=str, help="The id of the step in each.")
@_rank
@_device
@_report_file
@force_option
@json_option
def compare(
    before: Path,
    after: Path,
    config: Path | None,
    steps: tuple[str, str] | None,
    rank: int | None,
    device: str | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Show what got slower from one capture to another, by part and by kernel type."""
    from ascmodel.profile import comparison
    from ascmodel.profile.config import read_config
    from ascmodel.profile.opening import CaptureCache
    from ascmodel.profile.reports.documents import comparison_report, write_report

    layout, captures = read_config(config) if config else None, CaptureCache()
    new = captures.capture(after, rank, device)
    old = captures.counterpart(before, new)
    result = comparison_report(comparison.compare(old, new, layout, steps or (None, None)), old.findings + new.findings)
    if out:
        refuse_to_overwrite(out, *old.files, *new.files, config)
        write_report(out, result, force=force)
    if as_json:
        print_json(result.record | {"findings": list(map(finding_json, result.findings))})
        return
    print_findings(result.findings, err=True)
    click.echo("\n".join(map(printable, result.notes)))
    if not out:
        _print_advice(result.advice)
        _print_tables(*result.tables)


def _print_advice(advice: Sequence["Advice"]) -> None:
    if advice:
        click.echo("\n".join(["", *(printable(f"{number}. {each.text}") for number, each in enumerate(advice, 1))]))


def _print_tables(*tables: "ReportTable") -> None:
    for table in tables:
        click.echo(f"\n{table.title}")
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
