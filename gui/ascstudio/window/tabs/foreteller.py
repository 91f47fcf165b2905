"""Keeps a session's compile verdict, and the findings behind it, up to date."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

from ascstudio.session import Session

PAUSE_MS = 200
MOST_AT_ONCE = 60
"""The rules, and the search for a fix, take passes over a whole graph. For a larger one they wait for a pause,
and then go in steps, between which the window handles events.
"""


class Foreteller(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._steps: Iterator[None] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._take_step)
        session.history.indexChanged.connect(self._follow)
        session.graph_replaced.connect(self._follow)
        self._follow()

    def stop(self) -> None:
        self._timer.stop()

    def _follow(self) -> None:
        document = self._session.document
        if sum(len(graph.nodes) for graph in document.unforetold()) > MOST_AT_ONCE:
            self._steps = document.foretell_in_steps()
            self._timer.start(PAUSE_MS)
        else:
            self._timer.stop()
            self._session.foretell()

    def _take_step(self) -> None:
        for _ in self._steps:
            self._timer.start(0)
            return
        self._session.foretell()
