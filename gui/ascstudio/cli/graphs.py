"""What the commands that take a graph file share: opening it, `--set` and `--graph`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ascstudio.cli.output import print_findings

if TYPE_CHECKING:
    from ascmodel import Document

file_argument = click.argument("file", type=click.Path(path_type=Path))
set_option = click.option(
    "--set", "assignments", multiple=True, metavar="NAME=EXPR", help="Set an axis's size or a symbol's value."
)
graph_option = click.option("--graph", metavar="NAME", help="The graph to take, if the file holds several.")


def open_document(file: Path, assignments: Sequence[str] = ()) -> "Document":
    """The reader's notices, and the errors and warnings that the assignments cause, go to standard error."""
    from ascmodel import load

    document = load(file)
    caused = []
    if assignments:
        from ascmodel.document.sizes.assigning import assign

        caused = assign(document, *assignments)
    print_findings([*document.notices, *caused], err=True)
    return document


def open_graph(file: Path, assignments: Sequence[str] = (), graph: str | None = None) -> tuple["Document", int]:
    """The document, and the position of the named graph or of the only one that computes."""
    from ascmodel.document.selection import choose_graph

    document = open_document(file, assignments)
    return document, choose_graph(document, graph)
