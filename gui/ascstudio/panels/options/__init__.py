"""The Options panel: levels, pass switches, and the reason for every result."""

from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel, PanelAction
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.options.panel import OptionsPanel


def _build(session: Session) -> "OptionsPanel":
    from ascstudio.panels.options.panel import OptionsPanel

    return OptionsPanel(session.binding("options"))


OPTIONS: Panel["OptionsPanel"] = Panel(
    "options",
    mark("Options"),
    "right",
    _build,
    keys="Ctrl+5",
    actions=(
        PanelAction("import", mark("Import a file…"), lambda panel: panel.choose_file()),
        PanelAction("fix", mark("Fix all"), lambda panel: panel.fix_all()),
        PanelAction("compare", mark("Compare with a file…"), lambda panel: panel.choose_file_to_compare()),
        PanelAction("bisect", mark("Find the pass that breaks a model"), lambda panel: panel.start_bisection()),
    ),
    is_tall=True,
    opens={"options": lambda panel, path: panel.import_file(path)},
    pastes={"options": lambda panel, text: panel.import_text(text)},
    reveal=lambda panel, finding: panel.reveal(finding),
)
