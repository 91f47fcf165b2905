"""The tree of a dump folder, with what narrows it down."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from ascmodel.i18n import tr
from ascstudio.compare.pages import Stepper
from ascstudio.compare.stage_tree import StageTree
from ascstudio.compare.survey import survey
from ascstudio.tasks import TaskBar

_START_MS, _REFRESH_MS = 100, 250


class StageBrowser(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tree, self.tasks = StageTree(), TaskBar()
        self.hides_unchanged = QCheckBox(tr("Hide stages that changed nothing"))
        self._refresher = QTimer(self, interval=_REFRESH_MS)
        self._refresher.timeout.connect(self.tree.refresh)
        self.hides_unchanged.toggled.connect(self.tree.hide_unchanged)
        self.tasks.cancelled.connect(self._finish)
        self.setFocusProxy(self.tree)
        below = QVBoxLayout()
        below.setContentsMargins(8, 4, 8, 4)
        below.addWidget(self.tasks)
        below.addWidget(self.hides_unchanged)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.tree, 1)
        column.addLayout(below)

    def show_folder(self, stepper: Stepper) -> None:
        self.tree.show_folder(stepper.folder, stepper.first)
        QTimer.singleShot(_START_MS, self, partial(self._survey, stepper))  # the first stage is painted first

    def _survey(self, stepper: Stepper) -> None:
        work = partial(survey, stepper.folder, stepper.check, self.tree.marks)
        self.tasks.run(tr("Reading the stages"), work, self._finish, self._finish)
        self._refresher.start()

    def _finish(self, _outcome: object = None) -> None:
        self._refresher.stop()
        self.tree.refresh()
