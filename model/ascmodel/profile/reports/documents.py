"""Reports as files: a self-contained HTML page, Markdown, CSV or JSON. Names from the capture stay text in each."""

import csv
import io
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from ascmodel.errors import InputError
from ascmodel.files import head_bytes
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.overwriting import SIGNATURE, write_output
from ascmodel.profile.advice import Advice
from ascmodel.profile.advice.change import advise_on_change
from ascmodel.profile.advice.job import advise_on_job
from ascmodel.profile.advice.step import advise
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.comparison import StepComparison
from ascmodel.profile.jobs.job import Job
from ascmodel.profile.json_files import as_json
from ascmodel.profile.reports.ranks import job_record, job_tables
from ascmodel.profile.reports.records import analysis_record, comparison_record
from ascmodel.profile.reports.report import Record, ReportTable, inert
from ascmodel.profile.reports.tables import analysis_tables, comparison_tables, headline
from ascmodel.profile.reports.timeline import TimelinePicture, timeline_picture
from ascmodel.profile.units import duration

_MOST_FINDINGS = 200
_MOST_ROWS = 200
_SIGNED = f"{SIGNATURE}: a profile report"
_CSV_STARTS = ("path,name,depth,section,", "path,before_kernel_count,", "rank,stage,wall_us,")


class ProfileReport(NamedTuple):
    title: str
    headline: dict[str, str]
    notes: list[str]
    advice: list[Advice]
    tables: list[ReportTable]
    findings: Sequence[Finding]
    record: Record
    timeline: TimelinePicture | None = None


def analysis_report(
    analysis: StepAnalysis,
    findings: Sequence[Finding] = (),
    comparison: StepComparison | None = None,
    job: Job | None = None,
) -> ProfileReport:
    tables, advice = analysis_tables(analysis, _MOST_ROWS), advise(analysis, job)
    tables += [*(job_tables(job) if job else ()), *(comparison_tables(comparison) if comparison else ())]
    return ProfileReport(
        tr("Profile of {name}", name=analysis.capture.name),
        headline(analysis),
        comparison.notes if comparison else [],
        advice,
        tables,
        findings,
        analysis_record(analysis, advice),
        timeline_picture(analysis, advice),
    )


def comparison_report(comparison: StepComparison, findings: Sequence[Finding] = ()) -> ProfileReport:
    advice = advise_on_change(comparison)
    tables, record = comparison_tables(comparison), comparison_record(comparison, advice)
    return ProfileReport(tr("Comparison of two captures"), {}, comparison.notes, advice, tables, findings, record)


def job_report(job: Job) -> ProfileReport:
    title = tr("Profile of {name}", name=job.path.absolute().name)
    figures = {tr("Step"): job.step, tr("Ranks"): str(len(job.ranks))}
    return ProfileReport(title, figures, [], advise_on_job(job), job_tables(job), job.findings, job_record(job))


def write_report(path: str | Path, report: ProfileReport, *, force: bool = False) -> None:
    """The suffix chooses the format. Only an earlier report is replaced, unless by force."""
    writers = {".html": as_html, ".htm": as_html, ".md": as_markdown, ".csv": as_csv, ".json": _as_signed_json}
    if not (writer := writers.get(Path(path).suffix.lower())):
        raise InputError(tr("The name of a report must end in .html, .md, .csv or .json."), path)
    write_output(path, writer(report), _is_report, force=force)


def _is_report(path: Path) -> bool:
    head = head_bytes(path).decode("utf-8-sig", errors="replace")
    return _SIGNED in head or head.startswith(_CSV_STARTS)


def _as_signed_json(report: ProfileReport) -> str:
    return as_json({"generator": _SIGNED} | report.record)


def _finding_lines(findings: Sequence[Finding]) -> list[tuple[str, str]]:
    lines = []
    for finding in findings[:_MOST_FINDINGS]:
        where = tr("line {line}", line=finding.place.line) if finding.place.line else finding.place.node
        lines.append(
            (str(finding.severity), " ".join(filter(None, [finding.code, where and f"{where}:", finding.message])))
        )
    if rest := len(findings[_MOST_FINDINGS:]):
        lines.append(("info", tr("{count} more findings are not listed.", count=rest)))
    return lines


def as_html(report: ProfileReport) -> str:
    from jinja2 import Environment

    source = (files("ascresources") / "profile" / "report.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
    return template.render(
        report=report,
        findings=_finding_lines(report.findings),
        signature=_SIGNED,
        duration=duration,
        titles={
            "findings": tr("Findings"),
            "advice": tr("Conclusions"),
            "timeline": tr("Timeline"),
            "all": tr("Show all kernels"),
        },
    )


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*\[\]<>|&~#!$]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", " ".join(text.split()))


def as_markdown(report: ProfileReport) -> str:
    lines = [f"# {_escaped(report.title)}", "", f"<!-- {_SIGNED} -->", ""]
    lines += [f"- {name}: {_escaped(value)}" for name, value in report.headline.items()]
    lines += [f"- {_escaped(note)}" for note in report.notes]
    if report.advice:
        lines += ["", f"## {tr('Conclusions')}", ""]
        lines += [f"{number}. {_escaped(advice.text)}" for number, advice in enumerate(report.advice, 1)]
    for table in report.tables:
        rule = "".join("---|" if column in table.text_columns else "--:|" for column in range(len(table.header)))
        rows = [["· " * row.depth + row.cells[0], *row.cells[1:]] for row in table.rows]
        header, *body = ("| " + " | ".join(map(_escaped, cells)) + " |" for cells in (table.header, *rows))
        lines += ["", f"## {table.title}", "", header, f"|{rule}", *body]
    if report.findings:
        lines += ["", f"## {tr('Findings')}", ""]
        lines += [f"- **{severity}** {_escaped(text)}" for severity, text in _finding_lines(report.findings)]
    return "\n".join(lines) + "\n"


def _flat(record: Record) -> Record:
    cells: Record = {}
    for key, value in record.items():
        if isinstance(value, dict):
            cells |= {f"{key}_{inner}": item for inner, item in value.items()}
        else:
            text = " ".join(value) if isinstance(value, list) else value
            cells[key] = inert(text) if isinstance(text, str) else text
    return cells


def as_csv(report: ProfileReport) -> str:
    """One row per part or rank, with a byte-order mark so that spreadsheets read Chinese names."""
    rows = [_flat(node) for node in report.record.get("nodes") or report.record["ranks"]]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return "\ufeff" + text.getvalue()
