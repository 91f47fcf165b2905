"""What the pages of the panel share: the resolved settings, and the one way to change them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from ascmodel.errors import InputError
from ascmodel.options.lint import lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Settings
from ascmodel.progress import Progress, unwatched
from ascstudio.binding import Binding
from ascstudio.tasks import TaskBar

SettingsWork = Callable[[Settings, Progress], tuple[Settings, str]]
"""Gives new settings and a sentence on what was done."""


class OptionsState(QObject):
    changed = Signal()
    succeeded = Signal(object, str)
    """The settings from before `run`, and its sentence."""
    failed = Signal(object)

    def __init__(self, binding: Binding[Settings], tasks: TaskBar, parent: QObject) -> None:
        super().__init__(parent)
        self._binding = binding
        self._tasks = tasks
        self.resolution = Resolution(binding.value)
        self.findings = lint(self.resolution)
        binding.changed.connect(self._resolve)

    @property
    def settings(self) -> Settings:
        return self.resolution.settings

    def edit(self, label: str, settings: Settings) -> None:
        self._binding.edit(label, settings)

    def run(self, label: str, work: SettingsWork, *, slow: bool) -> None:
        """Make an edit that may fail, in the background if it is slow."""
        before = self.settings

        def prepare(progress: Progress) -> tuple[Settings, str]:
            settings, summary = work(before, progress)
            # Looking for near names is the slow part of lint, and is remembered.
            lint(Resolution(settings))
            return settings, summary

        def finish(result: tuple[Settings, str]) -> None:
            self.edit(label, result[0])
            self.succeeded.emit(before, result[1])

        if slow:
            self._tasks.run(label, prepare, finish, self.failed.emit)
            return
        try:
            finish(work(before, unwatched))
        except InputError as error:
            self.failed.emit(error)

    def _resolve(self) -> None:
        if self._binding.value == self.settings:
            return
        self._tasks.cancel()
        self.resolution = Resolution(self._binding.value)
        self.findings = lint(self.resolution)
        self.changed.emit()
