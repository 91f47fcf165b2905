"""The editor of a document's custom ops."""

from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel, PanelAction
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.rule_editor.editor import RuleEditor


def _build(session: Session) -> "RuleEditor":
    from ascstudio.panels.rule_editor.editor import RuleEditor

    return RuleEditor(session.binding("rules"))


RULES: Panel["RuleEditor"] = Panel(
    "rules",
    mark("Custom ops"),
    "bottom",
    _build,
    actions=(
        PanelAction("new", mark("New custom op"), lambda panel: panel.add_example()),
        PanelAction("formula", mark("New custom op from a formula"), lambda panel: panel.add_formula()),
        PanelAction("import", mark("Import a rule…"), lambda panel: panel.choose_file()),
    ),
    inner_keys={"Ctrl+Return": mark("Save op")},
    lines=17,
    opens={"rules": lambda panel, path: panel.import_file(path)},
)
