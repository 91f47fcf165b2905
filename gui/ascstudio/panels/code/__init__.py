"""The graph in view as code."""

from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel, PanelAction
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.code.panel import CodePanel


def _build(session: Session) -> "CodePanel":
    from ascstudio.panels.code.panel import CodePanel

    return CodePanel(session)


CODE: Panel["CodePanel"] = Panel(
    "code",
    mark("Code"),
    "right",
    _build,
    keys="Ctrl+4",
    actions=(PanelAction("copy", mark("Copy the code"), lambda panel: panel.copy()),),
)
