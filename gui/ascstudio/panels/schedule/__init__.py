"""The Schedule panel: a graph's loops and tiles, what they take of UB, and the scheduler's other candidates."""

from typing import TYPE_CHECKING

from ascmodel.i18n import mark
from ascstudio.panels import Panel, PanelAction
from ascstudio.session import Session

if TYPE_CHECKING:
    from ascstudio.panels.schedule.panel import SchedulePanel


def _build(session: Session) -> "SchedulePanel":
    from ascstudio.panels.schedule.panel import SchedulePanel

    return SchedulePanel(session)


SCHEDULE: Panel["SchedulePanel"] = Panel(
    "schedule",
    mark("Schedule"),
    "bottom",
    _build,
    actions=(
        PanelAction("largest", mark("Largest tile that fits"), lambda panel: panel.choose_largest()),
        PanelAction("text", mark("Show the file's text"), lambda panel: panel.show_text()),
    ),
    lines=25,
)
