"""The Cost panel: what the graph moves and computes."""

from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.cost.panel import CostPanel


def _build(session: Session) -> "CostPanel":
    from ascstudio.panels.cost.panel import CostPanel

    return CostPanel(session)


COST: Panel["CostPanel"] = Panel("cost", mark("Cost"), "bottom", _build, keys="Ctrl+9", lines=17)
