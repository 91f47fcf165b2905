"""What every command prints: JSON for programs, tables and findings for people."""

import sys
from collections.abc import Iterable, Sequence

import click
import msgspec

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Severity, has_errors

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "cyan"}


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value), indent=1))


def printable(value: object) -> str:
    """Users' text with its control characters spelled out, so that it cannot steer the terminal."""
    text = str(value)
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def print_error(error: InputError) -> None:
    click.echo(f"ascstudio: {printable(error)}", err=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns that never wrap or cut a cell, so the output suits grep."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    title, *body = (
        "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        for line in lines
    )
    click.echo("\n".join([click.style(title, bold=True), *body]))


def finding_json(finding: Finding) -> dict[str, object]:
    place = finding.place
    extras = {"line": place.line, "span": place.span, "kernels": place.kernels or None}
    return {
        "code": finding.code,
        "severity": finding.severity,
        "file": place.file,
        "graph": place.graph,
        "node": place.node,
        "message": finding.message,
        **{key: value for key, value in extras.items() if value is not None},
    }


def print_findings(findings: Iterable[Finding], *, err: bool = False) -> None:
    for finding in findings:
        place = finding.place
        where = ":".join(printable(part) for part in (place.file, place.line, place.graph, place.node) if part)
        label = click.style(f"{finding.severity} [{finding.code}]", fg=_COLOURS[finding.severity])
        click.echo(f"{where}{': ' if where else ''}{label} {printable(finding.message)}", err=err)


def exit_on_errors(findings: Iterable[Finding]) -> None:
    if has_errors(findings):
        sys.exit(1)
