"""The graph in view as code."""

from typing import TYPE_CHECKING

from ascmodel.document.edits.selection import source_file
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
    actions=(
        PanelAction("copy", mark("Copy the code"), lambda panel: panel.copy()),
        PanelAction(
            "source",
            mark("Go to the line in the source file"),
            lambda panel: panel.go_to_source(),
            "Ctrl+U",
            enabled=lambda session: source_file(session.document).text,
            menu="go/find",
        ),
        PanelAction(
            "call",
            mark("Call a function…"),
            lambda panel: panel.ask_call(),
            enabled=lambda session: source_file(session.document).uncalled,
            raises_panel=False,
        ),
    ),
    reveal=lambda panel, finding: panel.go_to_source(finding),
)
