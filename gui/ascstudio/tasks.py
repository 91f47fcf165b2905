"""Long work off the GUI thread, with a progress bar and a way to cancel it."""

import atexit
import sys
from collections.abc import Callable, Iterable, Iterator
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

    label: str
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Callable[[InputError], object]
    writes: bool
    needs: Iterator[None]
    fraction: float | None = None
    cancelled: bool = False
    finished: bool = False
    result: Any = None
    error: BaseException | None = None

    def report(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction

    def get_ready(self) -> bool:
        """Take one of the steps that `done` needs. Returns whether none was left."""
        return self.finished and (self.error is not None or next(self.needs, True) is True)

    def run(self) -> None:
        try:
            self.result = self.work(self.report)
        except BaseException as error:
            self.error = error
        self.finished = True
        del _running[self]


_running: dict[_Task, Thread] = {}


@atexit.register
def stop_all() -> None:
    """Native code must not run on while the interpreter is torn down. Writes finish."""
    for task, thread in list(_running.items()):
        task.cancelled |= not task.writes
        thread.join(timeout=None if task.writes else 5)


class TaskBar(QWidget):
    """Runs one task at a time, beside any writes. It is hidden when idle, and for work that ends at once."""

    cancelled = Signal()
    """The user pressed Cancel. Neither callback of the task will run."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._tasks: list[_Task] = []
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
        return bool(self._tasks)

    def run(
        self,
        label: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object],
        *,
        slow: bool = True,
        writes: bool = False,
        needs: Iterable[None] = (),
    ) -> None:
        """Do `work` on a thread if it is slow, else at once. The callbacks run on the GUI thread.

        It supersedes any earlier task. But work that `writes` a file neither supersedes nor is superseded: only the
        user cancels it, and the window waits for it before it closes.

        `needs` loads in steps what `done` would load at once. After slow work, the window handles events between them.
        """
        if not writes:
            self.cancel()
        if not slow:
            try:
                result = work(unwatched)
            except InputError as error:
                failed(error)
            else:
                done(result)
            return
        self._tasks.append(task := _Task(label, work, done, failed, writes, iter(needs)))
        _running[task] = thread = Thread(target=task.run, name=label, daemon=True)
        thread.start()
        self._show_state()

    def finish_writes(self) -> bool:
        """Wait for the files that are being written. Returns whether all went well."""
        writes = [task for task in self._tasks if task.writes]
        self._wait_for(writes)
        return all(task.error is None for task in writes)

    def finish(self) -> None:
        """Wait for the tasks that run now, but not for those that their callbacks start."""
        self._wait_for(list(self._tasks))

    def _wait_for(self, tasks: list[_Task]) -> None:
        for thread in filter(None, map(_running.get, tasks)):
            thread.join()
        self._deliver(tasks)

    def cancel(self) -> None:
        self._drop([task for task in self._tasks if not task.writes])

    def _cancel_by_user(self) -> None:
        self._drop(self._tasks[-1:])
        self.cancelled.emit()

    def _drop(self, tasks: list[_Task]) -> None:
        for task in tasks:
            task.cancelled = True
            self._tasks.remove(task)
        if tasks:
            self._show_state()

    def _show_state(self) -> None:
        if self._tasks:
            self.label.setText(self._tasks[-1].label)
            self.bar.setRange(0, 0)
            self._poller.start()
            self._revealer.start()
        else:
            self._poller.stop()
            self._revealer.stop()
            self.hide()

    def _poll(self) -> None:
        self._deliver([task for task in self._tasks if task.get_ready()])
        if self._tasks and (fraction := self._tasks[-1].fraction) is not None:
            self.bar.setRange(0, STEPS)
            self.bar.setValue(round(fraction * STEPS))

    def _deliver(self, tasks: list[_Task]) -> None:
        for task in filter(lambda task: not task.cancelled, tasks):
            self._drop([task])
            if task.error is None:
                task.done(task.result)
            elif isinstance(task.error, InputError):
                task.failed(task.error)
            else:
                sys.excepthook(type(task.error), task.error, task.error.__traceback__)
