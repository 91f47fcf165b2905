"""The profile panel. Polars and pyqtgraph are loaded only once there is a capture to show."""

from ascmodel.i18n import mark, tr
from ascstudio.panels import Panel, PanelAction
from ascstudio.panels.profile.panel import ProfilePanel
from ascstudio.session import Session


def _build(session: Session) -> "ProfilePanel":
    panel = ProfilePanel(session.binding("profile"))
    panel.findings_changed.connect(lambda: session.findings.post("profile", panel.findings))
    return panel


PROFILE: Panel["ProfilePanel"] = Panel(
    "profile",
    mark("Profile"),
    "right",
    _build,
    keys="Ctrl+6",
    actions=(
        PanelAction("open", mark("Open a capture…"), lambda panel: panel.files.open_capture()),
        PanelAction(
            "detect",
            mark("Detect layers"),
            lambda panel: panel.state.set(tr("Detect layers"), config=None, config_path=None),
            enabled=lambda session: session.document.profile.config is not None,
        ),
    ),
    is_tall=True,
    opens={"profile": lambda panel, path: panel.open_path(path)},
    reveal=lambda panel, finding: panel.reveal(finding),
    is_needed=lambda document: document.profile.capture is not None,
)
