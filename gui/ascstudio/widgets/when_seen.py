"""Work that waits until a panel is in view and edits have paused."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

PAUSE_MS = 200


class WhenSeen(QObject):
    def __init__(self, panel: QWidget, work: Callable[[], object]) -> None:
        super().__init__(panel)
        self._panel, self._work, self._is_due = panel, work, True
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work_if_seen)
        panel.installEventFilter(self)

    def request(self, pause_ms: int = PAUSE_MS) -> None:
        self._is_due = True
        self._timer.start(pause_ms)

    def request_after_paint(self) -> None:
        self._is_due = True
        self._panel.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self._is_due and not self._timer.isActive():
            self._timer.start(0)
        return False

    def _work_if_seen(self) -> None:
        # A dock behind another's tab counts as visible, but none of it can be painted.
        if not self._panel.visibleRegion().isEmpty():
            self._is_due = False
            self._work()
