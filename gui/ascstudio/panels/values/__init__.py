"""The Values panel: run the graph, and look at what each node computed."""

from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel, PanelAction
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.values.panel import ValuesPanel


def _build(session: Session) -> "ValuesPanel":
    from ascstudio.panels.values.panel import ValuesPanel

    return ValuesPanel(session)


VALUES: Panel["ValuesPanel"] = Panel(
    "values",
    mark("Values"),
    "bottom",
    _build,
    keys="Ctrl+8",
    actions=(
        PanelAction("run", mark("Run"), lambda panel: panel.run(), "F5"),
        PanelAction("compare", mark("Compare with a device's outputs…"), lambda panel: panel.choose_expected()),
    ),
    lines=17,
)
