"""`ascstudio render`: a graph as an image."""

import os
from pathlib import Path

import click

from ascstudio.cli.graphs import file_argument, graph_option, open_graph, set_option
from ascstudio.cli.output import force_option
from ascstudio.cli.qt import importing_qt


@click.command("render")
@file_argument
@click.argument("out", type=click.Path(path_type=Path))
@graph_option
@set_option
@click.option("--dark", is_flag=True, help="Use the dark colours.")
@click.option("--compact", is_flag=True, help="Draw cards of one line.")
@click.option("--sideways", is_flag=True, help="Let the graph flow from left to right.")
@click.option("--lay-out", is_flag=True, help="Ignore the positions that the file holds.")
@force_option
def command(
    file: Path,
    out: Path,
    graph: str | None,
    assignments: tuple[str, ...],
    dark: bool,
    compact: bool,
    sideways: bool,
    lay_out: bool,
    force: bool,
) -> None:
    """Draw a graph as .svg, .png or .pdf. No display is needed."""
    document, index = open_graph(file, assignments, graph)

    with importing_qt():
        from PySide6.QtGui import QGuiApplication

    from ascmodel.layout.layers import missing_positions
    from ascstudio.canvas.drawing.card_text import CardTexts
    from ascstudio.canvas.drawing.export import export_image
    from ascstudio.canvas.drawing.picture import Picture
    from ascstudio.canvas.drawing.sizing import sized_style
    from ascstudio.canvas.geometry.scene import Scene
    from ascstudio.shown_findings import show_foretold
    from ascstudio.theme import DARK, LIGHT

    # Qt's offscreen platform finds no fonts on Windows, where a desktop is always there.
    _application = QGuiApplication.instance() or QGuiApplication(
        ["ascstudio", "-platform", "windows" if os.name == "nt" else "offscreen"]
    )
    positions = document.graphs[index].positions
    if lay_out:
        positions.clear()
    positions.update(missing_positions(document.graphs[index]))
    texts = CardTexts(document.analysis(index), compact, document)
    show_foretold(texts.analysis, document.forecast(index).findings)
    scene = Scene(texts.analysis, sized_style(texts, sideways))
    export_image(Picture(scene, texts, DARK if dark else LIGHT), out, force=force)
