"""The row of commands above the results."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QMenu, QPushButton, QWidget

from ascmodel.i18n import tr
from ascmodel.profile.setup import ProfileSetup
from ascmodel.profile.units import duration
from ascstudio.panels.profile.files import FileCommands
from ascstudio.panels.profile.state import ProfileState
from ascstudio.widgets.labels import tooltip

_Command = tuple[str, Callable[[], object]] | None


class Toolbar(QWidget):
    def __init__(self, state: ProfileState, files: FileCommands) -> None:
        super().__init__()
        self._state = state
        self.commands: dict[str, QAction] = {}
        self._listed: object = None
        self.steps = QComboBox()
        self.steps.setAccessibleName(tr("Step"))
        self.steps.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.steps.setMinimumContentsLength(6)
        self.steps.setMaximumWidth(180)
        self.steps.activated.connect(lambda: state.set(tr("Choose a step"), step=self.steps.currentData()))
        opening: list[_Command] = [
            (tr("Capture…"), files.open_capture),
            (tr("Profiler folder…"), files.open_folder),
            (tr("Config…"), files.open_config),
            None,
            (tr("Read the files again"), state.reload),
            (tr("Close the profile"), lambda: state.binding.edit(tr("Close the profile"), ProfileSetup())),
        ]
        editing: list[_Command] = [
            (tr("Detect layers"), lambda: state.set(tr("Detect layers"), config=None, config_path=None)),
            (tr("Draft shapes"), self._draft_shapes),
            (tr("Model facts…"), self._ask_model_facts),
            None,
            (tr("Check against an earlier config…"), files.choose_baseline_config),
            (tr("Stop checking against it"), lambda: state.set(tr("Stop checking against it"), baseline_config=None)),
            None,
            (tr("Save the config…"), files.save_config),
        ]
        exporting: list[_Command] = [
            (tr("HTML report…"), partial(files.export_report, "html")),
            (tr("Markdown report…"), partial(files.export_report, "md")),
            (tr("CSV table…"), partial(files.export_report, "csv")),
            None,
            (tr("Config for perf-breakdown…"), files.export_config),
        ]
        buttons = [
            self._button(*menu) for menu in ((tr("Open"), opening), (tr("Config"), editing), (tr("Export"), exporting))
        ]
        self._for_results = [*buttons[1:], self.steps]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for button in buttons:
            layout.addWidget(button)
        layout.addWidget(self.steps, 1)
        layout.addStretch()
        state.reviewed.connect(self._show)
        self._show()

    def _button(self, title: str, commands: list[_Command]) -> QPushButton:
        button = QPushButton(title)
        button.setMenu(menu := QMenu(button))
        for command in commands:
            if command:
                self.commands[command[0]] = menu.addAction(*command)
            else:
                menu.addSeparator()
        return button

    def _show(self) -> None:
        review, setup = self._state.review, self._state.binding.value
        for widget in self._for_results:
            widget.setEnabled(review is not None)
        self.commands[tr("Detect layers")].setEnabled(setup.config is not None)
        self.commands[tr("Stop checking against it")].setVisible(setup.baseline_config is not None)
        capture = review and review.analysis.capture
        if capture is not self._listed:
            self._listed = capture
            self.steps.clear()
            steps, starred = (capture.steps, capture.representative) if capture else ([], None)
            for step in steps:
                name = tr("Step {id}", id=step.id) + " ★" * (step.id == starred and len(steps) > 1)
                self.steps.addItem(name, step.id)
                tip = tr("{count:,} kernels, {time} in sum", count=step.kernel_count, time=duration(step.kernel_sum))
                self.steps.setItemData(self.steps.count() - 1, tip, Qt.ItemDataRole.ToolTipRole)
        if review:
            self.steps.setCurrentIndex(self.steps.findData(review.analysis.step.id))
            meaning = tr("★ marks the representative step.")
            self.steps.setToolTip(tooltip(str(review.analysis.capture.path), meaning))

    def _draft_shapes(self) -> None:
        from ascmodel.profile.parts.annotations import draft_shapes

        self._state.edit(tr("Draft shapes"), lambda breakdown: draft_shapes(breakdown.source, breakdown.step))

    def _ask_model_facts(self) -> None:
        from ascstudio.panels.profile.forms import ask_model_facts

        ask_model_facts(self._state, self)
