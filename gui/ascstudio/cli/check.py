"""`ascstudio check`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Severity
from ascstudio.cli.graphs import call_option, load_document
from ascstudio.cli.output import (
    exit_on_errors,
    finding_json,
    force_option,
    json_option,
    print_error,
    print_findings,
    print_json,
    printable,
)
from ascstudio.cli.targets import set_target, soc_of, target_options

if TYPE_CHECKING:
    from ascmodel import Document


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@target_options
@call_option
@click.option("--fix", "out", type=click.Path(path_type=Path), metavar="OUT", help="Apply every fix, and write OUT.")
@force_option
@json_option
def command(
    files: tuple[Path, ...],
    soc: str | None,
    device: str | None,
    release: str | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Find the mistakes in graph files or dump folders, and tell whether they compile.

    With --fix, what is printed is what is still wrong in OUT.
    """
    if out and (len(files) > 1 or files[0].is_dir()):
        raise click.UsageError("--fix takes one file.")
    chosen = soc_of(soc, device)
    findings: list[Finding] = []
    fixed: list[Finding] = []
    verdicts = {}
    unusable = False
    for path in files:
        try:
            if not out and (dumped := _check_dumps(path, chosen, release)) is not None:
                findings += dumped
                continue
            set_target(document := load_document(path), soc, device, release)
            if out:
                fixed, findings = _fix(document, out, force=force)
            findings += [found.in_file(found.place.file or str(out or path)) for found in document.findings()]
            verdicts[str(out or path)] = document.verdict()
        except InputError as error:
            print_error(error)
            unusable = True
    if as_json:
        extras = {"fixed": [finding_json(found) for found in fixed]} if out else {}
        told = [{"file": file, "compiles": each.by_soc, "text": each.text} for file, each in verdicts.items()]
        print_json({"findings": [finding_json(found) for found in findings], "verdicts": told, **extras})
    else:
        for found in fixed:
            click.echo(printable(f"Fixed {found.place.node or ''} [{found.code}]: {found.fix and found.fix.title}"))
        print_findings(findings)
        for file, verdict in (pair for pair in verdicts.items() if pair[1].by_soc):
            reason = f": {verdict.reason}" if verdict.compiles is None else ""
            click.echo(printable(f"{file}: {verdict.text}{reason}."))
        is_known = all(verdict.compiles or not verdict.by_soc for verdict in verdicts.values())
        if is_known and not unusable and all(found.severity is Severity.INFO for found in findings):
            click.echo("No problems found.")
    if unusable:
        sys.exit(2)
    exit_on_errors(findings)


def _fix(document: "Document", out: Path, *, force: bool) -> tuple[list[Finding], list[Finding]]:
    """Returns the findings that were fixed, and what the format of `out` loses."""
    from ascmodel import save
    from ascmodel.document.fixing import fix_all
    from ascmodel.ir.provenance import Provenance

    fixed = fix_all(document)
    document.change(fixed.edit)
    if out.suffix.lower() not in (".ascg", ".py") and any(graph.header.fused for graph in document.graphs):
        raise InputError("The result is a fused kernel, which only .ascg and .py can hold.", out)
    for graph in document.graphs:  # The lines are those of the input.
        graph.provenance = Provenance(graph.provenance.title)
    document.script_failures = {}
    reported = document.findings()
    lost = [found for found in save(document, out, force=force) if found not in reported]
    return fixed.findings, [found.in_file(str(out)) for found in lost]


def _check_dumps(path: Path, soc: str | None, release: str | None) -> list[Finding] | None:
    """The findings of a dump folder, or of one stage in it. None for any other file."""
    from ascmodel.formats.case_folder import is_case
    from ascmodel.formats.dump_home import is_dump

    if is_case(path) or not (path.is_dir() or (path.is_file() and is_dump(path))):
        return None
    from ascmodel.formats.dump_check import DumpCheck
    from ascmodel.formats.dump_folder import read_folder, stages_beside

    if path.is_dir():
        return DumpCheck(read_folder(path), soc, release).all_findings()
    beside = stages_beside(path)
    check = DumpCheck(beside, soc, release)
    stage = next((s for s in beside.stages() if s.graph and path in s.files), None)
    return [found.in_file(str(path)) for found in check.findings(stage, check.load(stage))] if stage else None
