"""`ascstudio check`."""

import sys
from pathlib import Path

import click

from ascmodel.errors import InputError
from ascmodel.findings import Finding
from ascstudio.cli.output import exit_on_errors, finding_json, json_option, print_error, print_findings, print_json


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--soc", type=click.Choice(["v1", "v2"], case_sensitive=False), help="v1: Ascend 910B. v2: Ascend 950.")
@json_option
def command(files: tuple[Path, ...], soc: str | None, as_json: bool) -> None:
    """Find the mistakes in graph files."""
    from ascmodel import load

    findings: list[Finding] = []
    unusable = False
    for path in files:
        try:
            document = load(path)
        except InputError as error:
            print_error(error)
            unusable = True
            continue
        document.swap("soc", soc or document.soc)
        findings += [found.in_file(str(path)) for found in document.findings()]
    if as_json:
        print_json({"findings": [finding_json(found) for found in findings]})
    else:
        print_findings(findings)
        if not findings and not unusable:
            click.echo("No problems found.")
    if unusable:
        sys.exit(2)
    exit_on_errors(findings)
