"""The profile panel. Polars and pyqtgraph are loaded only once there is a capture to show."""

from functools import partial
from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel, PanelAction
from ascstudio.panels.profile.menus import ACTIONS, ProfileAction
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.profile.panel import ProfilePanel


def _build(session: Session) -> "ProfilePanel":
    from ascstudio.panels.profile.panel import ProfilePanel

    panel = ProfilePanel(session.binding("profile"))
    panel.findings_changed.connect(lambda: session.findings.post("profile", panel.findings))
    panel.state.drafted.connect(session.document_requested)
    return panel


def _run(action: ProfileAction, panel: "ProfilePanel") -> object:
    return action.run(panel.controls)


def _is_enabled(action: ProfileAction, session: Session) -> object:
    return action.enabled(session.document.profile)


PROFILE: Panel["ProfilePanel"] = Panel(
    "profile",
    mark("Profile"),
    "right",
    _build,
    keys="Ctrl+6",
    actions=tuple(
        PanelAction(action.name, action.title, partial(_run, action), enabled=partial(_is_enabled, action))
        for action in ACTIONS
    ),
    inner_keys={"Ctrl+C": mark("Copy the selected rows of a table")},
    is_tall=True,
    opens={"profile": lambda panel, path: panel.open_path(path)},
    reveal=lambda panel, finding: panel.reveal(finding),
    is_needed=lambda document: document.profile.capture is not None,
)
