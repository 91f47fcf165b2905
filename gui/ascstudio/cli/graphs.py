"""What the commands that take a graph file share: opening it, `--set` and `--graph`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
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
    before = {(found.code, found.place) for found in document.graph_findings()} if assignments else set()
    for assignment in assignments:
        try:
            _assign(document, assignment)
        except InputError as error:
            raise InputError(f"--set {assignment}: {error.message}") from error
    after = document.graph_findings() if assignments else []
    caused = [
        found for found in after if found.severity is not Severity.INFO and (found.code, found.place) not in before
    ]
    print_findings([*document.notices, *caused], err=True)
    return document


def open_graph(file: Path, assignments: Sequence[str] = (), graph: str | None = None) -> tuple["Document", int]:
    """The document, and the position of the named graph or of the only one that computes."""
    from ascmodel.document.selection import choose_graph

    document = open_document(file, assignments)
    return document, choose_graph(document, graph)


def _assign(document: "Document", assignment: str) -> None:
    from ascmodel.document.axes import assign, read_formula, used_symbols

    name, equals, text = (part.strip() for part in assignment.partition("="))
    if not (name and equals):
        raise InputError(tr("Write it as NAME=EXPR, such as z1=4*s1."))
    found, known = False, []
    for index, graph in enumerate(document.graphs):
        analysis = document.analysis(index)
        edit = assign(analysis, name, graph.header.resolve(read_formula(graph.header, text)))
        if edit is None:
            known += [*(axis.name for axis in graph.header.axes), *used_symbols(analysis)]
        else:
            found = True
            document.apply(edit, index)
    if not found:
        names = ", ".join(dict.fromkeys(known)) or "-"
        raise InputError(tr("No axis or symbol is called {name}. The names are: {names}.", name=name, names=names))
