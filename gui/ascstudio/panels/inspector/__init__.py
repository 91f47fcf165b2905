"""The Inspector: everything about the selected node, or about the graph."""

from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.inspector.panel import Inspector


def _build(session: Session) -> "Inspector":
    from ascstudio.panels.inspector.panel import Inspector

    return Inspector(session)


INSPECTOR: Panel["Inspector"] = Panel("inspector", mark("Inspector"), "right", _build, keys="Ctrl+2")
