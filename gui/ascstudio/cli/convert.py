"""`ascstudio convert`."""

from pathlib import Path

import click

from ascstudio.cli.graphs import assigned, file_argument, graph_option, open_document, set_option
from ascstudio.cli.output import exit_on_errors, force_option, print_findings


@click.command("convert")
@file_argument
@click.argument("out", type=click.Path(path_type=Path))
@graph_option
@set_option
@click.option("--style", type=click.Choice(["chain", "statements"]), help="Of C++. Statements can hold a schedule.")
@force_option
def command(
    file: Path, out: Path, graph: str | None, assignments: tuple[str, ...], style: str | None, force: bool
) -> None:
    """Write a graph file in another format.

    The suffix of OUT chooses it: .ascg, .pbtxt, .pb, .py or .cpp. What the format loses is printed.
    A graph with errors is written too, and the exit status is then 1.
    """
    from ascmodel.formats.dispatch import save

    document = open_document(file)
    caused = assigned(document, assignments)
    findings = list(dict.fromkeys([*caused, *save(document, out, graph, style=style, force=force)]))
    print_findings(findings, err=True)
    exit_on_errors(findings)
