"""Keeps a session's compile verdict, and the findings behind it, up to date."""

from PySide6.QtCore import QObject, QTimer

from ascstudio.session import Session

PAUSE_MS = 200
MOST_AT_ONCE = 60
"""The rules, and the search for a fix, take passes over a whole graph. For a larger one they wait for a pause."""


class Foreteller(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(session.foretell)
        session.history.indexChanged.connect(self._follow)
        session.graph_replaced.connect(self._follow)
        self._follow()

    def stop(self) -> None:
        self._pause.stop()

    def _follow(self) -> None:
        if sum(len(graph.nodes) for graph in self._session.document.unforetold()) > MOST_AT_ONCE:
            self._pause.start()
        else:
            self._pause.stop()
            self._session.foretell()
