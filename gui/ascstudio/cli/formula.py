"""`ascstudio formula`."""

from pathlib import Path

import click

from ascmodel.files import blamed_on
from ascstudio.cli.graphs import file_argument, graph_option, open_document, set_option


@click.command("formula")
@file_argument
@graph_option
@set_option
def command(file: Path, graph: str | None, assignments: tuple[str, ...]) -> None:
    """Print a kernel as a function that NumPy runs.

    The function is a reference script for the kernel, and opens as a graph with the same values.
    """
    from ascmodel.document.edits.selection import choose_graph
    from ascmodel.formula_view.writer import write_formula

    document = open_document(file, assignments)
    with blamed_on(file):
        click.echo(write_formula(document, choose_graph(document, graph, whole=True)).text, nl=False)
