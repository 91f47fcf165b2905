"""Finding one's way among graphs: those of the open document, and the stages of a dump folder."""

from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.graphs.panel import GraphsPanel


def _build(session: Session) -> "GraphsPanel":
    from ascstudio.panels.graphs.panel import GraphsPanel

    return GraphsPanel(session)


GRAPHS: Panel["GraphsPanel"] = Panel(
    "graphs",
    mark("Graphs"),
    "upper left",
    _build,
    lines=8,
    is_hidden=True,
    is_needed=lambda document: len(document.graphs) > 1,
)
