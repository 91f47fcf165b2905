"""The Cost panel: what the graph moves and computes."""

from ascmodel.i18n import mark
from ascstudio.panels import Panel
from ascstudio.panels.cost.panel import CostPanel
from ascstudio.session import Session


def _build(session: Session) -> "CostPanel":
    return CostPanel(session)


COST: Panel["CostPanel"] = Panel("cost", mark("Cost"), "bottom", _build, keys="Ctrl+9", lines=17)
