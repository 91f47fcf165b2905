"""Messages above the canvas. Unlike a dialog, they leave the window usable."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from ascmodel.errors import InputError
from ascmodel.files import readable
from ascmodel.findings import Finding, Severity, worst_first
from ascmodel.i18n import tr
from ascmodel.storage.recovery import PendingText
from ascstudio.widgets.dialogs import show_text
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import Sign, describe
from ascstudio.widgets.pending import HasPendingText

MAX_LINES = 5
MAX_LINE_LENGTH = 600


class Notices(QWidget, HasPendingText):
    """At most one on each topic."""

    posted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.texts: dict[str, str] = {}
        self._bars: dict[str, QFrame] = {}
        self._pending: dict[str, PendingText] = {}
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
        shown = "\n".join(line[:MAX_LINE_LENGTH] for line in readable(text).splitlines()[: MAX_LINES + 2])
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
        self.posted.emit()

    def post_error(self, lead: str, error: InputError) -> None:
        self.post("failure", Severity.ERROR, f"{lead} {describe(error)}")

    def post_text(self, pending: PendingText) -> None:
        """Text that has no field to go back to. It stays pending until its notice is closed."""
        topic, lead = (
            f"text {pending!r}",
            tr("This was being typed, and is not in the document. {name}:", name=pending.title),
        )
        copy = partial(QGuiApplication.clipboard().setText, pending.text)
        self.post(topic, Severity.WARNING, f"{lead}\n{pending.text}", {tr("Copy"): copy})
        self._pending[topic] = pending

    def pending_texts(self) -> list[PendingText]:
        return [pending for topic, pending in self._pending.items() if topic in self.texts]

    def post_findings(
        self,
        topic: str,
        lead: str,
        findings: Sequence[Finding],
        choices: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        """The first few are shown, and a button shows them all."""
        messages = list(dict.fromkeys(map(_line, worst_first(findings))))
        severity = worst_first(findings)[0].severity
        show_all = {tr("Show all {count}", count=len(messages)): partial(self._show_all, lead, messages)}
        text = "\n".join([lead, *messages[:MAX_LINES]])
        self.post(topic, severity, text, {**(choices or {}), **(show_all if len(messages) > MAX_LINES else {})})

    def clear(self, topic: str) -> None:
        if bar := self._bars.pop(topic, None):
            del self.texts[topic]
            bar.hide()
            bar.deleteLater()

    def _choose(self, topic: str, run: Callable[[], object]) -> None:
        self.clear(topic)
        run()

    def _show_all(self, lead: str, messages: list[str]) -> None:
        show_text(self, lead, "\n".join(messages))


def _line(finding: Finding) -> str:
    is_placed = finding.severity is Severity.ERROR and finding.place.node
    return f"{finding.place.node}: {finding.message}" if is_placed else finding.message
