"""Reports as files: a self-contained HTML page, Markdown, CSV or JSON. Names from the capture stay text in each."""

import csv
import io
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from ascmodel.errors import InputError
from ascmodel.files import write_atomically
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.comparison import StepComparison
from ascmodel.profile.json_files import write_json
from ascmodel.profile.reports.records import Record, analysis_record, comparison_record
from ascmodel.profile.reports.tables import ReportTable, analysis_tables, comparison_tables, headline

_MOST_FINDINGS = 200


class ProfileReport(NamedTuple):
    title: str
    headline: dict[str, str]
    notes: list[str]
    tables: list[ReportTable]
    findings: Sequence[Finding]
    record: Record


def analysis_report(
    analysis: StepAnalysis, findings: Sequence[Finding] = (), comparison: StepComparison | None = None
) -> ProfileReport:
    tables, notes = analysis_tables(analysis), []
    if comparison:
        tables += comparison_tables(comparison)
        notes = comparison.notes
    title = tr("Profile of {name}", name=analysis.capture.path.absolute().name)
    return ProfileReport(title, headline(analysis), notes, tables, findings, analysis_record(analysis))


def comparison_report(comparison: StepComparison, findings: Sequence[Finding] = ()) -> ProfileReport:
    tables, record = comparison_tables(comparison), comparison_record(comparison)
    return ProfileReport(tr("Comparison of two captures"), {}, comparison.notes, tables, findings, record)


def write_report(path: str | Path, report: ProfileReport) -> None:
    """The suffix chooses the format."""
    suffix = Path(path).suffix.lower()
    writers = {".html": as_html, ".htm": as_html, ".md": as_markdown, ".csv": as_csv}
    if suffix == ".json":
        write_json(path, report.record)
    elif suffix in writers:
        write_atomically(path, writers[suffix](report))
    else:
        raise InputError(tr("The name of a report must end in .html, .md, .csv or .json."), path)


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
    return template.render(report=report, findings=_finding_lines(report.findings), findings_title=tr("Findings"))


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*\[\]<>|&~#!$]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", " ".join(text.split()))


def as_markdown(report: ProfileReport) -> str:
    lines = [f"# {_escaped(report.title)}", ""]
    lines += [f"- {name}: {_escaped(value)}" for name, value in report.headline.items()]
    lines += [f"- {_escaped(note)}" for note in report.notes]
    for table in report.tables:
        rows = [["· " * row.depth + row.cells[0], *row.cells[1:]] for row in table.rows]
        header, *body = ("| " + " | ".join(map(_escaped, cells)) + " |" for cells in (table.header, *rows))
        lines += ["", f"## {table.title}", "", header, "|---|" + "--:|" * (len(table.header) - 1), *body]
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
            # A spreadsheet would run such a cell as a formula.
            cells[key] = f"'{text}" if isinstance(text, str) and re.match(r"\s*[=+\-@]|[\t\r]", text) else text
    return cells


def as_csv(report: ProfileReport) -> str:
    """One row per node, with a byte-order mark so that spreadsheets read Chinese names."""
    rows = [_flat(node) for node in report.record["nodes"]]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return "\ufeff" + text.getvalue()
