"""The Compile panel: compile with an installed toolchain, and read the kernel."""

from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel, PanelAction
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.compile.panel import CompilePanel


def _build(session: Session) -> "CompilePanel":
    from ascstudio.panels.compile.panel import CompilePanel

    return CompilePanel(session)


COMPILE: Panel["CompilePanel"] = Panel(
    "compile",
    mark("Compile"),
    "bottom",
    _build,
    actions=(
        PanelAction("compile", mark("Compile"), lambda panel: panel.compile(), "Ctrl+B"),
        PanelAction("stages", mark("Open the stages"), lambda panel: panel.open_stages(), raises_panel=False),
    ),
    lines=20,
)
