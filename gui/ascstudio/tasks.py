"""Long work off the GUI thread, with a progress bar and a way to cancel it."""

import atexit
import sys
from collections.abc import Callable
from dataclasses import dataclass
from threading import Thread
from typing import Any, TypeVar

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QPushButton, QSizePolicy, QWidget

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.progress import Progress, unwatched

T = TypeVar("T")

POLL_MS = 10
SHOW_AFTER_MS = 120
STEPS = 1000


class Cancelled(BaseException):
    """Not an `Exception`, so that work which handles its own errors does not swallow it."""


@dataclass(eq=False)
class _Task:
    """The worker touches no Qt object: the bar polls it, so either may outlive the other."""

    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Callable[[InputError], object]
    fraction: float | None = None
    cancelled: bool = False
    finished: bool = False
    result: Any = None
    error: BaseException | None = None

    def report(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction

    def run(self) -> None:
        try:
            self.result = self.work(self.report)
        except BaseException as error:
            self.error = error
        self.finished = True
        del _running[self]


_running: dict[_Task, Thread] = {}


@atexit.register
def _stop_all() -> None:
    """Native code must not run on while the interpreter is torn down."""
    for task, thread in list(_running.items()):
        task.cancelled = True
        thread.join(timeout=5)


class TaskBar(QWidget):
    """Runs one task at a time. It is hidden when idle, and stays hidden for work that ends at once."""

    cancelled = Signal()
    """The user pressed Cancel. Neither callback of the task will run."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._task: _Task | None = None
        self.label = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.label.setMinimumWidth(140)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedHeight(8)
        self.cancel_button = QPushButton(tr("Cancel"))
        self.cancel_button.clicked.connect(self._cancel_by_user)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.label, 3)
        layout.addWidget(self.bar, 2)
        layout.addWidget(self.cancel_button)
        self._poller = QTimer(self, interval=POLL_MS)
        self._poller.timeout.connect(self._poll)
        self._revealer = QTimer(self, interval=SHOW_AFTER_MS, singleShot=True)
        self._revealer.timeout.connect(self.show)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._task is not None

    def run(
        self,
        label: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object],
        *,
        slow: bool = True,
    ) -> None:
        """Do `work` on a thread if it is slow, else at once. It supersedes any earlier task.

        The callbacks run on the GUI thread.
        """
        self.cancel()
        if not slow:
            try:
                result = work(unwatched)
            except InputError as error:
                failed(error)
            else:
                done(result)
            return
        self._task = task = _Task(work, done, failed)
        self.label.setText(label)
        self.bar.setRange(0, 0)
        _running[task] = thread = Thread(target=task.run, name=label, daemon=True)
        thread.start()
        self._poller.start()
        self._revealer.start()

    def wait_briefly(self) -> None:
        """Deliver the result now if it comes before the bar would show. Otherwise the task runs on."""
        if self._task and (thread := _running.get(self._task)):
            thread.join(SHOW_AFTER_MS / 1000)
        self._poll()

    def cancel(self) -> None:
        if self._task:
            self._task.cancelled = True
        self._task = None
        self._poller.stop()
        self._revealer.stop()
        self.hide()

    def _cancel_by_user(self) -> None:
        self.cancel()
        self.cancelled.emit()

    def _poll(self) -> None:
        task = self._task
        if task and task.finished:
            self.cancel()
            if task.error is None:
                task.done(task.result)
            elif isinstance(task.error, InputError):
                task.failed(task.error)
            else:
                sys.excepthook(type(task.error), task.error, task.error.__traceback__)
        elif task and task.fraction is not None:
            self.bar.setRange(0, STEPS)
            self.bar.setValue(round(task.fraction * STEPS))
