"""What the commands that take a graph file share: opening it, `--set` and `--graph`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from ascmodel.errors import InputError
from ascmodel.findings import Finding
from ascstudio.cli.output import print_findings

if TYPE_CHECKING:
    from ascmodel import Document

_Command = TypeVar("_Command", bound=Callable[..., object])
_CALLS = f"{__name__}.calls"
_OTHER_COMMANDS = {
    "options": "This looks like compile options, not a graph. Give it to: ascstudio options",
    "rules": "This looks like an inference rule, not a graph. Give it to: ascstudio rule",
    "profile": "This looks like a capture or a breakdown config, not a graph. Give it to: ascstudio profile",
}

call_option = click.option(
    "--call",
    multiple=True,
    metavar="'F(ARGS)'",
    expose_value=False,
    callback=lambda context, _, calls: context.meta.update({_CALLS: calls}),
    help="In a C++ file, take the graphs of this call in place of the file's own tests.",
)
set_option = click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="NAME=EXPR",
    help="Set an axis's size or a symbol's value. End it with :follow or :keep where a resize asks.",
)
graph_option = click.option("--graph", metavar="NAME", help="The graph to take, if the file holds several.")


def file_argument(command: _Command) -> _Command:
    return click.argument("file", type=click.Path(path_type=Path))(call_option(command))


def load_document(file: Path) -> "Document":
    """With the calls of `--call`."""
    from ascmodel import load

    try:
        return load(file, calls=click.get_current_context().meta.get(_CALLS, ()))
    except InputError as error:
        from ascmodel.storage.kinds import kind_of

        if file.is_file() and (advice := _OTHER_COMMANDS.get(kind_of(file))):
            raise InputError(advice, file) from error
        raise


def open_document(file: Path, assignments: Sequence[str] = ()) -> "Document":
    """The reader's notices, and the errors and warnings that the assignments cause, go to standard error."""
    document = load_document(file)
    print_findings([*document.notices, *assigned(document, assignments)], err=True)
    return document


def assigned(document: "Document", assignments: Sequence[str]) -> list[Finding]:
    """Apply `--set`. Returns the findings that it causes."""
    from ascmodel.document.sizes.assigning import assign

    return assign(document, *assignments) if assignments else []


def open_graph(file: Path, assignments: Sequence[str] = (), graph: str | None = None) -> tuple["Document", int]:
    """The document, and the position of the named graph or of the only one that computes."""
    from ascmodel.document.edits.selection import choose_graph

    document = open_document(file, assignments)
    return document, choose_graph(document, graph)
