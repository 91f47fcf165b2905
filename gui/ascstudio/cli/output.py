"""What every command prints: JSON for programs, tables and findings for people."""

import codecs
import io
import json
import sys
from collections.abc import Iterable, Sequence

import click
import msgspec

from ascmodel.errors import InputError, NeedsArguments
from ascmodel.files import readable
from ascmodel.findings import Finding, Severity, has_errors
from ascmodel.overwriting import OverwriteError

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
force_option = click.option("--force", is_flag=True, help="Replace the target, whatever it holds.")

_PLAIN = {"µ": "u", "×": "x", "→": "->", "…": "...", "·": ".", "≤": "<=", "≥": ">=", "“": '"', "”": '"'}
_ADVICE: dict[type, str] = {
    OverwriteError: " Choose another name, or add --force to replace it.",
    NeedsArguments: " Add --call 'NAME(ARGUMENTS)'.",
}
_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "cyan"}


def tolerate_encodings() -> None:
    """A pipe on Chinese Windows is GBK, which has no micro sign."""

    def spell(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        lacking = error.object[error.start : error.end]
        return "".join(_PLAIN.get(each) or ascii(each)[1:-1] for each in lacking), error.end

    codecs.register_error("ascstudio.plain", spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ascstudio.plain")


def print_json(value: object) -> None:
    """Always in UTF-8."""
    try:
        data = msgspec.json.encode(value)
    except UnicodeEncodeError:  # a file name
        data = msgspec.json.encode(json.loads(readable(json.dumps(msgspec.to_builtins(value), ensure_ascii=False))))
    click.echo(msgspec.json.format(data, indent=1))


def printable(value: object) -> str:
    """Users' text with its control characters spelled out, so that it cannot steer the terminal."""
    text = str(value)
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def print_error(error: InputError) -> None:
    advice = _ADVICE.get(type(error), "")
    click.echo(f"ascstudio: {printable(error)}{advice}", err=True)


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
