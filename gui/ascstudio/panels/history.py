"""Every step since the document was opened. A click goes back, or forward, to one."""

from PySide6.QtWidgets import QUndoView

from ascmodel.i18n import mark, tr
from ascstudio.panels import Panel
from ascstudio.session import Session


class HistoryPanel(QUndoView):
    def __init__(self, session: Session) -> None:
        super().__init__(session.history)
        self.setEmptyLabel(tr("As it was opened"))
        self.setUniformItemSizes(True)
        self.setStyleSheet("QUndoView::item { padding: 4px 5px; }")


HISTORY = Panel("history", mark("History"), "bottom", HistoryPanel)
