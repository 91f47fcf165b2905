"""What the tabs have in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QVBoxLayout, QWidget

from ascstudio.panels.options.state import OptionsState

SPACING = 6


class OptionsPage(QWidget):
    """It refreshes only while it can be seen."""

    def __init__(self, state: OptionsState) -> None:
        super().__init__()
        self.state = state
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, SPACING, 0, 0)
        self.column.setSpacing(SPACING)
        self._stale = True
        state.changed.connect(self._on_changed)

    def refresh(self) -> None:
        raise NotImplementedError

    def catch_up(self) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def _on_changed(self) -> None:
        self._stale = True
        if self.isVisible():
            self.catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()


def add_row(layout: QBoxLayout, *widgets: QWidget | None, stretch: QWidget | None = None) -> None:
    """Widgets side by side. None is a gap that takes the spare room, unless the widget `stretch` does."""
    row = QHBoxLayout()
    row.setSpacing(SPACING)
    for widget in widgets:
        if widget is None:
            row.addStretch()
        else:
            row.addWidget(widget, int(widget is stretch))
    layout.addLayout(row)
