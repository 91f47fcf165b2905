"""`ascstudio convert`."""

from pathlib import Path

import click

from ascmodel.errors import InputError
from ascmodel.files import blamed_on, is_among
from ascmodel.i18n import tr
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
    from ascmodel.formats.dispatch import is_rewritable, save

    document = open_document(file, assignments)
    with blamed_on(out):
        drops_graphs = graph is not None and len(document.graphs) > 1
        if is_among(out, [file]) and (drops_graphs or not is_rewritable(file)):
            raise InputError(tr("This is the input, and part of it would be lost. Write to another place."))
    print_findings(save(document, out, graph), err=True)
