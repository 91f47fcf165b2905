"""The row of menus above the results, and the choice of rank, device and step."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QMenu, QPushButton, QWidget

from ascmodel.i18n import tr
from ascmodel.profile.jobs.discovery import WHOLE_CAPTURE
from ascstudio.panels.profile.controls import ProfileControls
from ascstudio.panels.profile.menus import ACTIONS, MENUS
from ascstudio.widgets.labels import tooltip


class _ViewChoice(QComboBox):
    """Hidden while there is nothing to choose."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._choices: Sequence[tuple[str, object]] = ()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(3)
        self.setMaximumWidth(150)

    def offer(self, choices: Sequence[tuple[str, object]], current: object, least: int = 2) -> None:
        if choices != self._choices:
            self._choices = choices
            self.clear()
            for text, value in choices:
                self.addItem(text, value)
        self.setCurrentIndex(self.findData(current))
        self.setVisible(len(choices) >= least)


class ProfileToolbar(QWidget):
    def __init__(self, controls: ProfileControls) -> None:
        super().__init__()
        self._state = state = controls.state
        self.menu_actions: dict[str, QAction] = {}
        self.ranks, self.devices, self.steps = (_ViewChoice(name) for name in (tr("Rank"), tr("Device"), tr("Step")))
        self.ranks.activated.connect(lambda: state.open_rank(self.ranks.currentData()))
        self.devices.activated.connect(lambda: state.go_to(tr("Choose a device"), device=self.devices.currentData()))
        self.steps.activated.connect(lambda: state.set(tr("Choose a step"), step=self.steps.currentData()))
        self.steps.setToolTip(tooltip(tr("★ marks the representative step.")))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for title, groups in MENUS.items():
            layout.addWidget(button := QPushButton(tr(title)))
            button.setMenu(menu := QMenu(button))
            for group in groups:
                menu.addSeparator()
                for action in group:
                    self.menu_actions[action.name] = menu.addAction(tr(action.title), partial(action.run, controls))
        for choice in (self.ranks, self.devices, self.steps):
            layout.addWidget(choice, 1)
        layout.addStretch()
        state.reviewed.connect(self._show)
        self._show()

    def _show(self) -> None:
        review, job = self._state.review, self._state.job
        for action in ACTIONS:
            self.menu_actions[action.name].setEnabled(bool(action.enabled(self._state.binding.value)))
        capture = review.analysis.capture if review else None
        ranks = [rank.rank for rank in job.ranks if rank.has_kernels] if job else []
        self.ranks.offer([(tr("Rank {rank}", rank=rank), rank) for rank in ranks], capture and capture.rank, least=1)
        devices = capture.devices if capture else []
        self.devices.offer([(tr("Device {id}", id=id), id) for id in devices], capture and capture.device)
        ids = [step.id for step in capture.steps] if capture else job.steps if job else []
        starred = capture.representative if capture and len(ids) > 1 else None
        steps = [(tr("Step {id}", id=id) + " ★" * (id == starred), id) for id in ids]
        steps += [(tr("All steps"), WHOLE_CAPTURE)] * (starred is not None)
        self.steps.offer(steps, review.analysis.step.id if review else job and job.step, least=1)
