"""What `run` and `cost` share: a graph with all that it wraps, and sizes for its symbols."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ascmodel.files import blamed_on
from ascstudio.cli.graphs import open_document

if TYPE_CHECKING:
    from ascmodel.execution.program import Program

size_option = click.option(
    "--size", "sizes", multiple=True, metavar="SYMBOL=N", help="A symbol's value, in place of its sample."
)


def open_program(file: Path, assignments: Sequence[str], graph: str | None) -> "Program":
    from ascmodel.document.selection import choose_graph
    from ascmodel.execution.program import program_of

    document = open_document(file, assignments)
    with blamed_on(file):
        return program_of(document, None if graph is None else choose_graph(document, graph))


def print_sizes(sizes: Mapping[str, int]) -> None:
    from ascmodel.symbols import assignments

    if sizes:
        click.echo(f"At {assignments(sizes)}")
