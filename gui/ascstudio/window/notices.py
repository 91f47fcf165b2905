"""Messages above the canvas. Unlike a dialog, they leave the window usable."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from ascmodel.findings import Finding, Severity, worst_first
from ascmodel.i18n import tr
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import Sign

MAX_LINES = 5
MAX_LINE_LENGTH = 600


class Notices(QWidget):
    """At most one on each topic."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: dict[str, str] = {}
        self._bars: dict[str, QFrame] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(1)

    def post(
        self, topic: str, severity: Severity, text: str, choices: Mapping[str, Callable[[], object]] | None = None
    ) -> None:
        self.clear(topic)
        self.texts[topic] = text
        self._bars[topic] = bar = QFrame()
        bar.setObjectName(severity)
        shown = "\n".join(line[:MAX_LINE_LENGTH] for line in text.splitlines()[: MAX_LINES + 2])
        label = QLabel(shown, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        label.setMinimumWidth(120)
        row = QHBoxLayout(bar)
        row.setContentsMargins(10, 6, 6, 6)
        row.addWidget(sign := Sign())
        sign.show_severity(severity)
        row.addWidget(label, 1)
        for title, run in (choices or {}).items():
            button = QPushButton(title)
            button.clicked.connect(partial(self._choose, topic, run))
            row.addWidget(button)
        row.addWidget(IconButton("close", tr("Close"), partial(self.clear, topic)))
        self._column.addWidget(bar)

    def post_findings(self, topic: str, lead: str, findings: Sequence[Finding]) -> None:
        """The first few are shown, and a button shows them all."""
        messages = list(dict.fromkeys(finding.message for finding in findings))
        severity = worst_first(findings)[0].severity
        choices = {tr("Show all {count}", count=len(messages)): partial(self._show_all, lead, messages)}
        text = "\n".join([lead, *messages[:MAX_LINES]])
        self.post(topic, severity, text, choices if len(messages) > MAX_LINES else None)

    def clear(self, topic: str) -> None:
        if bar := self._bars.pop(topic, None):
            del self.texts[topic]
            bar.hide()
            bar.deleteLater()

    def _choose(self, topic: str, run: Callable[[], object]) -> None:
        self.clear(topic)
        run()

    def _show_all(self, lead: str, messages: list[str]) -> None:
        from ascstudio.widgets.dialogs import show_text

        show_text(self, lead, "\n".join(messages))
