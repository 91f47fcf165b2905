"""What the pages of the panel share: the resolved settings, and the one way to change them."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ascmodel.errors import InputError
from ascmodel.options.lint import lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Settings
from ascmodel.progress import Progress
from ascstudio.binding import Binding
from ascstudio.tasks import TaskBar

SettingsWork = Callable[[Settings, Progress], tuple[Settings, str]]
"""Gives new settings and a sentence on what was done."""


class _WaitingEdit(NamedTuple):
    label: str
    work: SettingsWork
    slow: bool


class OptionsState(QObject):
    changed = Signal()
    succeeded = Signal(object, str)
    """The settings from before `run`, and its sentence."""
    failed = Signal(object)

    def __init__(self, binding: Binding[Settings], tasks: TaskBar, parent: QObject) -> None:
        super().__init__(parent)
        self._binding = binding
        self._tasks = tasks
        self._waiting: deque[_WaitingEdit] = deque()
        self.resolution = Resolution(binding.value)
        self.findings = lint(self.resolution)
        binding.changed.connect(self._resolve)
        tasks.cancelled.connect(self._cancel)

    @property
    def settings(self) -> Settings:
        return self.resolution.settings

    def edit(self, label: str, settings: Settings) -> None:
        self._binding.edit(label, settings)

    def run(self, label: str, work: SettingsWork, *, slow: bool = False) -> None:
        """Make an edit that may fail, in the background if it is slow. Such edits happen in the order of asking."""
        self._waiting.append(_WaitingEdit(label, work, slow))
        if len(self._waiting) == 1:
            self._start()

    def finish(self) -> None:
        """Make the waiting edits now, so that a save holds them."""
        self._waiting = deque(each._replace(slow=False) for each in self._waiting)
        self._start()

    def _start(self) -> None:
        if not self._waiting:
            return
        (label, work, slow), before = self._waiting[0], self.settings

        def prepare(progress: Progress) -> tuple[Settings, str]:
            result = work(before, progress)
            if slow:  # looking for near names is the slow part of lint, and is remembered
                lint(Resolution(result[0]))
            return result

        self._tasks.run(label, prepare, partial(self._succeed, before), self._fail, slow=slow)

    def _succeed(self, before: Settings, result: tuple[Settings, str]) -> None:
        """If the settings changed meanwhile, the work is done again on the new ones."""
        if before == self.settings:
            self.edit(self._waiting.popleft().label, result[0])
            self.succeeded.emit(before, result[1])
        self._start()

    def _fail(self, error: InputError) -> None:
        self._waiting.popleft()
        self.failed.emit(error)
        self._start()

    def _cancel(self) -> None:
        self._waiting.popleft()
        self._start()

    def _resolve(self) -> None:
        if self._binding.value == self.settings:
            return
        self.resolution = Resolution(self._binding.value)
        self.findings = lint(self.resolution)
        self.changed.emit()
