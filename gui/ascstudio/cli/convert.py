"""`ascstudio convert`."""

from pathlib import Path

import click

from ascstudio.cli.graphs import file_argument, graph_option, open_document, set_option
from ascstudio.cli.output import print_findings


@click.command("convert")
@file_argument
@click.argument("out", type=click.Path(path_type=Path))
@graph_option
@set_option
def command(file: Path, out: Path, graph: str | None, assignments: tuple[str, ...]) -> None:
    """Write a graph file in another format.

    The suffix of OUT chooses it: .ascg, .pbtxt, .pb, .py or .cpp. What the format loses is printed.
    """
    from ascmodel import save

    print_findings(save(open_document(file, assignments), out, graph), err=True)
