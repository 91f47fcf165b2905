"""Findings with their whole text, each above the button that mends it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPalette
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascstudio.widgets.labels import Note, Sign, set_button_text, tooltip

MAX_SHOWN = 30
BUTTON_TEXT_WIDTH = 270


class FindingCard(QWidget):
    chosen = Signal(object)
    fix_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.finding: Finding | None = None
        self.sign = Sign()
        self.message = Note(tone="text")
        self.button = QPushButton()
        self.button.clicked.connect(self._mend)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        grid.addWidget(self.sign, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.message, 0, 1)
        grid.addWidget(self.button, 1, 1, Qt.AlignmentFlag.AlignLeft)
        grid.setColumnMinimumWidth(0, self.sign.width())
        grid.setColumnStretch(1, 1)

    def show_finding(self, finding: Finding) -> None:
        self.finding = finding
        self.sign.show_severity(finding.severity)
        self.message.tell(finding.message)
        self.message.setToolTip(finding.code)
        self.button.setVisible(finding.fix is not None)
        if finding.fix:
            set_button_text(self.button, finding.fix.title, BUTTON_TEXT_WIDTH)
            self.button.setToolTip(tooltip(finding.fix.title))

    def _mend(self) -> None:
        self.fix_chosen.emit(self.finding)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(self.finding)


class FindingsList(QScrollArea):
    chosen = Signal(object)
    fix_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.cards: list[FindingCard] = []
        self._more = Note()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        body = QWidget()
        self._column = QVBoxLayout(body)
        self._column.setContentsMargins(8, 8, 8, 8)
        self._column.setSpacing(8)
        self._column.addWidget(self._more)
        self._column.addStretch(1)
        self.setWidget(body)

    def show_findings(self, findings: list[Finding]) -> None:
        while len(self.cards) < min(len(findings), MAX_SHOWN):
            card = FindingCard()
            card.chosen.connect(self.chosen)
            card.fix_chosen.connect(self.fix_chosen)
            self._column.insertWidget(len(self.cards), card)
            self.cards.append(card)
        for index, card in enumerate(self.cards):
            if index < len(findings):
                card.show_finding(findings[index])
            card.setVisible(index < len(findings))
        more = len(findings) - MAX_SHOWN
        self._more.tell(tr("{count} more appear as you mend these.", count=more) if more > 0 else "")
