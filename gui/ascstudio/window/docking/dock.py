"""One dock. It holds a panel for each document, and shows the one that is in view."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QVBoxLayout, QWidget

from ascmodel.i18n import tr
from ascstudio.theme import theme
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import heading
from ascstudio.widgets.when_seen import WhenSeen


class Dock(QDockWidget):
    seen_empty = Signal()
    float_pressed = Signal()
    maximise_pressed = Signal()
    close_pressed = Signal()

    def __init__(self, key: str, title: str, centre: QWidget) -> None:
        super().__init__(title)
        self.setObjectName(key)
        self._centre = centre
        self.own_height = 0
        """At the bottom, each tab keeps a height of its own: a list needs little, and an editor much."""
        self._panel: QWidget | None = None
        self._title_parts: list[QWidget] = []
        title_bar = QWidget()
        self._title_row = QHBoxLayout(title_bar)
        self._title_row.setContentsMargins(0, 0, 0, 0)
        self.setTitleBarWidget(title_bar)
        self.body = QWidget()
        self._panels = QVBoxLayout(self.body)
        self._panels.setContentsMargins(0, 0, 0, 0)
        self.setWidget(self.body)
        self._filling = WhenSeen(self.body, self.seen_empty.emit)

    def adopt(self, panel: QWidget) -> None:
        panel.hide()
        self._panels.addWidget(panel)

    def show_panel(self, panel: QWidget | None) -> None:
        if self._panel:
            self._panel.hide()
        self._panel = panel
        if panel:
            panel.show()
        else:
            self._filling.request_after_paint()

    def show_title(self, shown: bool) -> None:
        """The title bar has no height while a tab names the dock. Its parts are made when it first has."""
        if shown and not self._title_parts:
            self._title_parts = [heading(self.windowTitle()), DockButtons(lambda: self)]
            self._title_parts[0].setMinimumHeight(self.fontMetrics().height() + 10)
            for part, stretch in zip(self._title_parts, (1, 0), strict=True):
                self._title_row.addWidget(part, stretch)
        for part in self._title_parts:
            part.setVisible(shown)
        self._title_row.setContentsMargins(8, int(shown), 2, 0)  # room for the rule above a lower dock

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(theme().faint if self.isFloating() else theme().border))
            if self.isFloating():
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            elif self._title_row.contentsMargins().top() and self.y() > self._centre.y():
                painter.drawLine(0, 0, self.width(), 0)


class DockButtons(QWidget):
    def __init__(self, dock: Callable[[], Dock]) -> None:
        super().__init__(autoFillBackground=True)
        self._maximise = IconButton("maximise", tr("Maximise or restore"), lambda: dock().maximise_pressed.emit(), 13)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        for button in (
            IconButton("float", tr("Float or dock"), lambda: dock().float_pressed.emit(), 13),
            self._maximise,
            IconButton("close", tr("Close"), lambda: dock().close_pressed.emit(), 13),
        ):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            row.addWidget(button)

    def show_maximised(self, is_maximised: bool) -> None:
        self._maximise.glyph = "restore" if is_maximised else "maximise"
        self._maximise.update()
