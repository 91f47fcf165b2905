"""Panels that dock, float and maximise. A panel is built, and its module imported, when it is first needed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QMainWindow, QSizePolicy, QTabBar, QTabWidget, QWidget
from shiboken6 import isValid

from ascmodel.i18n import tr
from ascstudio.theme import theme
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import heading
from ascstudio.widgets.when_seen import WhenSeen

Area = Qt.DockWidgetArea

_ANY_HEIGHT = 2**24 - 1
FLOATING_SIZE = QSize(320, 320)
_CHILDREN = Qt.FindChildOption.FindDirectChildrenOnly


class Dock(QDockWidget):
    built = Signal(QWidget)

    def __init__(self, key: str, title: str, build: Callable[[], QWidget], docks: "Docks") -> None:
        super().__init__(title)
        self.setObjectName(key)
        self._build: Callable[[], QWidget] | None = build
        self._docks = docks
        self.own_height = 0
        """At the bottom, each tab keeps a height of its own: a list needs little, and an editor much."""
        self._title_parts: list[QWidget] = []
        title_bar = QWidget()
        self._title_row = QHBoxLayout(title_bar)
        self._title_row.setContentsMargins(0, 0, 0, 0)
        self.setTitleBarWidget(title_bar)
        self._placeholder = QWidget()
        self.setWidget(self._placeholder)
        WhenSeen(self._placeholder, self.build)

    @property
    def is_built(self) -> bool:
        return self._build is None

    @property
    def panel(self) -> Any:
        self.build()
        return self.widget()

    def build(self) -> None:
        if build := self._build:
            self._build = None
            try:
                self.setWidget(build())
            except Exception:
                self._build = build  # the placeholder must not pass for the panel
                raise
            self._placeholder.deleteLater()
            self.built.emit(self.widget())

    def bring_up(self) -> Any:
        """Returns the panel. A hidden dock that is shown while still empty would get no room."""
        self.build()
        self.show()
        self.raise_()
        return self.panel

    def show_title(self, shown: bool) -> None:
        """The title bar has no height while a tab names the dock. Its parts are made when it first has."""
        if shown and not self._title_parts:
            self._title_parts = [heading(self.windowTitle()), _Buttons(lambda: self, self._docks)]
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
            elif self._title_row.contentsMargins().top() and self.y() > self._docks.top:
                painter.drawLine(0, 0, self.width(), 0)


class _Buttons(QWidget):
    def __init__(self, dock: Callable[[], Dock], docks: "Docks") -> None:
        super().__init__(autoFillBackground=True)
        self._maximise = IconButton("maximise", tr("Maximise or restore"), lambda: docks.toggle_maximised(dock()), 13)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        for button in (
            IconButton("float", tr("Float or dock"), lambda: docks.toggle_floating(dock()), 13),
            self._maximise,
            IconButton("close", tr("Close"), lambda: docks.close(dock()), 13),
        ):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            row.addWidget(button)
        docks.maximised_changed.connect(self._show_state)

    def _show_state(self, is_maximised: bool) -> None:
        self._maximise.glyph = "restore" if is_maximised else "maximise"
        self._maximise.update()


class Docks(QObject):
    maximised_changed = Signal(bool)

    def __init__(self, window: QMainWindow, centre: QWidget) -> None:
        super().__init__(window)
        self._window, self._centre = window, centre
        window.setCentralWidget(centre)
        self.all: dict[str, Dock] = {}
        self._on_top: set[Dock] = set()
        self._before_maximising: QByteArray | None = None
        self._tidier = QTimer(self, singleShot=True, interval=0)
        self._tidier.timeout.connect(self.tidy)
        window.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        window.setTabPosition(Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setCorner(Qt.Corner.BottomLeftCorner, Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, Area.RightDockWidgetArea)

    def __getitem__(self, key: str) -> Dock:
        return self.all[key]

    @property
    def top(self) -> int:
        return self._centre.y()

    def add(self, key: str, title: str, build: Callable[[], QWidget], place: Area | str) -> Dock:
        """`place` is an area, where it goes last, or the key of the dock that it shares tabs with."""
        self.all[key] = dock = Dock(key, title, build, self)
        if isinstance(place, str):
            self._window.tabifyDockWidget(self.all[place], dock)
        else:
            self._window.addDockWidget(place, dock)
        for signal in (dock.topLevelChanged, dock.dockLocationChanged, dock.visibilityChanged):
            signal.connect(self._tidy_soon)
        dock.visibilityChanged.connect(partial(self._follow_tab, dock))
        return dock

    def bring_up(self, key: str) -> Any:
        """Returns the panel."""
        if self.all[key].isHidden():
            self.unmaximise()
        return self.all[key].bring_up()

    def give_way(self, dock: Dock, *, to: tuple[Dock, ...]) -> None:
        """Fold `dock` down to its title while one of the others is on top in its column."""

        def follow() -> None:
            area = self._window.dockWidgetArea
            rivals = (other for other in self._on_top.intersection(to) if not other.isFloating())
            folds = not dock.isFloating() and any(area(other) == area(dock) for other in rivals)
            if folds and dock.widget().maximumHeight():
                dock.panel.setMaximumHeight(0)
            elif not folds and not dock.widget().maximumHeight():
                dock.widget().setMaximumHeight(_ANY_HEIGHT)
                QTimer.singleShot(0, self, unfold)

        def unfold() -> None:
            # Qt shares a column out in proportion, so the docks above must be given their height too.
            area = self._window.dockWidgetArea
            above = [other for other in self._on_top - {dock} if area(other) == area(dock)]
            heights = [other.height() + dock.height() - dock.own_height for other in above]
            self._window.resizeDocks([*above, dock], [*heights, dock.own_height], Qt.Orientation.Vertical)

        self._tidier.timeout.connect(follow)

    def state(self) -> QByteArray:
        return self._before_maximising or self._window.saveState()

    def restore(self, state: QByteArray) -> None:
        self.unmaximise()
        self._window.restoreState(state)
        self._tidy_soon()

    def toggle_floating(self, dock: Dock) -> None:
        self.unmaximise()
        dock.setFloating(not dock.isFloating())
        if dock.isFloating():
            dock.resize(dock.size().boundedTo(self._window.size() * 0.7).expandedTo(FLOATING_SIZE))
            dock.move(self._window.geometry().center() - dock.rect().center())
        dock.raise_()

    def close(self, dock: Dock) -> None:
        self.unmaximise()
        dock.close()

    def toggle_maximised(self, dock: Dock) -> None:
        if dock.isFloating():
            dock.setWindowState(dock.windowState() ^ Qt.WindowState.WindowMaximized)
        elif self._before_maximising:
            self.unmaximise()
            dock.raise_()
        else:
            self.maximise(dock)

    def maximise(self, dock: Dock, *, beside_centre: bool = False) -> None:
        self.unmaximise()
        self._before_maximising = self._window.saveState()
        staying = [dock, *self._window.tabifiedDockWidgets(dock)]
        for other in self.all.values():
            if other not in staying and not other.isFloating():
                other.hide()
        self._centre.setVisible(beside_centre)
        self.tidy()  # now, or its title would come a frame late and push the panel down
        self.maximised_changed.emit(True)

    def unmaximise(self) -> None:
        if state := self._before_maximising:
            self._centre.show()
            self._window.restoreState(state)
            self._before_maximising = None  # only now, or a tab would keep its maximised height as its own
            self.maximised_changed.emit(False)

    def raise_floating(self) -> None:
        """Qt shows them before the window, which then covers them."""
        for dock in self.all.values():
            if dock.isFloating():
                dock.raise_()

    def tidy(self) -> None:
        """A dock has either a tab or a title bar, and whichever it is carries the buttons."""
        for dock in self.all.values():
            if not dock.isHidden():  # a folded dock without its title has no height, and Qt would not bring it back
                dock.show_title(dock.isFloating() or not self._has_tab(dock))
        for bar in self._window.findChildren(QTabBar, options=_CHILDREN):
            if not bar.layout():
                bar.setElideMode(Qt.TextElideMode.ElideNone)
                bar.setExpanding(False)
                bar.tabBarDoubleClicked.connect(partial(self._maximise_tab, bar))
                row = QHBoxLayout(bar)
                row.setContentsMargins(0, 0, 2, 0)
                row.addStretch()
                row.addWidget(_Buttons(partial(self._dock_on_top, bar), self))

    def _follow_tab(self, dock: Dock, is_on_top: bool) -> None:
        """A panel behind another's tab claims no room."""
        if not isValid(self._window):  # it hides its docks as it dies
            return
        if dock.is_built:
            policy = QSizePolicy.Policy.Preferred if is_on_top else QSizePolicy.Policy.Ignored
            dock.panel.setSizePolicy(policy, policy)
        is_at_bottom = self._window.dockWidgetArea(dock) == Area.BottomDockWidgetArea and not dock.isFloating()
        was_on_top = dock in self._on_top
        (self._on_top.add if is_on_top else self._on_top.discard)(dock)
        if is_at_bottom and not self._before_maximising and is_on_top != was_on_top:
            if is_on_top:
                QTimer.singleShot(0, self, partial(self._give_height, dock))
            else:
                dock.own_height = dock.height()

    def _give_height(self, dock: Dock) -> None:
        if dock.own_height and dock in self._on_top and not self._before_maximising:
            # Qt counts the tabs in the height that it is given, but not in the one that it reports.
            tabs = self._window.findChild(QTabBar, options=_CHILDREN) if self._has_tab(dock) else None
            height = dock.own_height + (tabs.sizeHint().height() if tabs else 0)
            self._window.resizeDocks([dock], [height], Qt.Orientation.Vertical)

    def _has_tab(self, dock: Dock) -> bool:
        return any(not other.isHidden() for other in self._window.tabifiedDockWidgets(dock))

    def _tidy_soon(self) -> None:
        self._tidier.start()

    def _maximise_tab(self, bar: QTabBar, _index: int) -> None:
        self.toggle_maximised(self._dock_on_top(bar))

    def _dock_on_top(self, bar: QTabBar) -> Dock:
        return next(dock for dock in self.all.values() if dock.windowTitle() == bar.tabText(bar.currentIndex()))
