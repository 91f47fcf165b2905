"""The kernel in view as a formula that can be edited."""

from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel, PanelAction
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.formula.panel import FormulaPanel


def _build(session: Session) -> "FormulaPanel":
    from ascstudio.panels.formula.panel import FormulaPanel

    return FormulaPanel(session)


FORMULA: Panel["FormulaPanel"] = Panel(
    "formula",
    mark("Formula"),
    "bottom",
    _build,
    keys="Ctrl+E",
    actions=(PanelAction("copy", mark("Copy the formula"), lambda panel: panel.copy()),),
    inner_keys={"Ctrl+Return": mark("Apply the formula now")},
    lines=13,
)
