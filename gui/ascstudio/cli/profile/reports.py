"""The commands that say where time goes."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ascmodel.errors import InputError
from ascmodel.files import refuse_to_overwrite
from ascmodel.i18n import tr
from ascstudio.cli.output import (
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
    config_option,
    device_option,
    rank_option,
    read_chosen,
    report_option,
    step_option,
)

if TYPE_CHECKING:
    from ascmodel.profile.advice import Advice
    from ascmodel.profile.reports.report import ReportTable

_MOST_ROWS = 10


@click.command()
@capture_argument
@config_option
@step_option
@report_option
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


@click.command()
@click.argument("job", type=PATH)
@click.option("--step", "-s", help="The step's id. By default the one of middle length.")
@report_option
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


@click.command()
@click.argument("before", type=PATH)
@click.argument("after", type=PATH)
@config_option
@click.option("--steps", nargs=2, metavar="BEFORE AFTER", type=str, help="The id of the step in each.")
@rank_option
@device_option
@report_option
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


@click.command()
@capture_argument
@step_option
@click.option("--chain", "number", type=click.IntRange(min=1), default=1, help="Its number in the report. [default: 1]")
@click.option("--out", "-o", type=PATH, help="The .py file to write. By default the formula is printed.")
@force_option
def draft(
    capture: Path, rank: int | None, device: str | None, step: str | None, number: int, out: Path | None, force: bool
) -> None:
    """Write a chain that is worth fusing as a formula, which every other command reads as a graph."""
    from ascmodel.overwriting import write_output
    from ascmodel.profile.fusion.chains import find_chains
    from ascmodel.profile.fusion.drafts import draft_chain

    source = read_chosen(capture, rank, device)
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


def _print_advice(advice: Sequence["Advice"]) -> None:
    if advice:
        click.echo("\n".join(["", *(printable(f"{number}. {each.text}") for number, each in enumerate(advice, 1))]))


def _print_tables(*tables: "ReportTable") -> None:
    for table in tables:
        click.echo(f"\n{table.title}")
        print_table(table.header, [["  " * row.depth + row.cells[0], *row.cells[1:]] for row in table.rows])
