"""The docks around the centre: where they start, and how they float, fold and maximise."""

from functools import partial

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QSizePolicy, QTabBar, QTabWidget, QWidget
from shiboken6 import isValid

from ascmodel.i18n import tr
from ascstudio.panels import Slot
from ascstudio.panels.registry import PANELS
from ascstudio.window.docking.dock import Dock, DockButtons

Area = Qt.DockWidgetArea

_ANY_HEIGHT = 2**24 - 1
FLOATING_SIZE = QSize(320, 320)
_CHILDREN = Qt.FindChildOption.FindDirectChildrenOnly
_AREAS: dict[Slot, Area] = {
    "upper left": Area.LeftDockWidgetArea,
    "left": Area.LeftDockWidgetArea,
    "right": Area.RightDockWidgetArea,
    "lower right": Area.RightDockWidgetArea,
    "bottom": Area.BottomDockWidgetArea,
}


class Docks(QObject):
    maximised_changed = Signal(str)
    """The key of the dock that now fills the window, or nothing."""
    panel_needed = Signal(str)
    """A dock has come into view, perhaps with no panel in it."""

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
        self._first: dict[Slot, Dock] = {}
        for key in PANELS:
            self._add(key)
        for dock in self._first.values():
            dock.raise_()
        self._usual_layout = window.saveState()
        self._tidier.timeout.connect(self._fold)

    def __getitem__(self, key: str) -> Dock:
        return self.all[key]

    def bring_up(self, key: str) -> None:
        dock = self.all[key]
        if dock.isHidden():
            self.unmaximise()
        dock.show()
        dock.raise_()

    def unfold(self, key: str) -> None:
        if not self.all[key].body.maximumHeight():
            self.bring_up(self._first["right"].objectName())

    def reset(self) -> None:
        window, first, em = self._window, self._first, self._window.fontMetrics().height()
        self.unmaximise()
        self.restore(self._usual_layout)
        window.resizeDocks([first["left"], first["right"]], [14 * em, 26 * em], Qt.Orientation.Horizontal)
        for key, dock in self.all.items():
            dock.own_height = PANELS[key].lines * em
        heights = [max(window.height() - 25 * em, em), first["lower right"].own_height, 9 * em]
        window.resizeDocks([first["right"], first["lower right"], first["bottom"]], heights, Qt.Orientation.Vertical)
        self._tidy_soon()

    def state(self) -> QByteArray:
        return self._before_maximising or self._window.saveState()

    def restore(self, state: QByteArray) -> None:
        """For a hidden, maximised window Qt keeps a copy of the state, and crashes on it after the next restore."""
        window, size = self._window, self._window.windowState()
        if not window.isVisible():
            window.setWindowState(Qt.WindowState.WindowNoState)
        window.restoreState(state)
        window.setWindowState(size)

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

    def maximise(self, dock: Dock | None) -> None:
        """With None, the centre fills the window."""
        self.unmaximise()
        self._before_maximising = self._window.saveState()
        staying = [dock, *self._window.tabifiedDockWidgets(dock)] if dock else []
        for other in self.all.values():
            if other not in staying and not (dock and other.isFloating()):
                other.hide()
        if dock:
            self._centre.hide()
            dock.show()
            dock.raise_()
        self.tidy()  # now, or its title would come a frame late and push the panel down
        self.maximised_changed.emit(dock.objectName() if dock else "")

    def unmaximise(self) -> None:
        if state := self._before_maximising:
            self._centre.show()
            self.restore(state)
            self._before_maximising = None  # only now, or a tab would keep its maximised height as its own
            self._tidy_soon()
            self.maximised_changed.emit("")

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
                row.addWidget(DockButtons(partial(self._dock_on_top, bar)))
        for buttons in self._window.findChildren(DockButtons):
            buttons.show_maximised(self._before_maximising is not None)

    def _add(self, key: str) -> None:
        record = PANELS[key]
        self.all[key] = dock = Dock(key, tr(record.title), self._centre)
        if (first := self._first.setdefault(record.slot, dock)) is dock:
            self._window.addDockWidget(_AREAS[record.slot], dock)
        else:
            self._window.tabifyDockWidget(first, dock)
        if record.is_hidden:
            dock.body.setMinimumHeight(record.lines * dock.fontMetrics().height())  # also while it is empty
            dock.hide()
        for signal in (dock.topLevelChanged, dock.dockLocationChanged, dock.visibilityChanged):
            signal.connect(self._tidy_soon)
        dock.visibilityChanged.connect(partial(self._follow_tab, dock))
        dock.seen_empty.connect(partial(self.panel_needed.emit, key))
        dock.float_pressed.connect(partial(self.toggle_floating, dock))
        dock.maximise_pressed.connect(partial(self.toggle_maximised, dock))
        dock.close_pressed.connect(partial(self.close, dock))

    def _fold(self) -> None:
        """The lower dock folds down to its title while a tall one is on top in its column."""
        dock, area = self._first["lower right"], self._window.dockWidgetArea
        tall = (other for other in self._on_top if PANELS[other.objectName()].is_tall and not other.isFloating())
        if not dock.isFloating() and any(area(other) == area(dock) for other in tall):
            dock.body.setMaximumHeight(0)
        elif not dock.body.maximumHeight():
            dock.body.setMaximumHeight(_ANY_HEIGHT)
            QTimer.singleShot(0, self, partial(self._unfold, dock))

    def _unfold(self, dock: Dock) -> None:
        # Qt shares a column out in proportion, so the docks above must be given their height too.
        area = self._window.dockWidgetArea
        above = [other for other in self._on_top - {dock} if area(other) == area(dock)]
        heights = [max(other.height() + dock.height() - dock.own_height, 1) for other in above]
        self._window.resizeDocks([*above, dock], [*heights, dock.own_height], Qt.Orientation.Vertical)

    def _follow_tab(self, dock: Dock, is_on_top: bool) -> None:
        """A panel behind another's tab claims no room."""
        if not isValid(self._window):  # it hides its docks as it dies
            return
        is_behind = not is_on_top and self._has_tab(dock)
        policy = QSizePolicy.Policy.Ignored if is_behind else QSizePolicy.Policy.Preferred
        dock.body.setSizePolicy(policy, policy)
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
            bars = self._window.findChildren(QTabBar, options=_CHILDREN) if self._has_tab(dock) else []
            height = dock.own_height + max((bar.sizeHint().height() for bar in bars), default=0)
            self._window.resizeDocks([dock], [height], Qt.Orientation.Vertical)

    def _has_tab(self, dock: Dock) -> bool:
        return any(not other.isHidden() for other in self._window.tabifiedDockWidgets(dock))

    def _tidy_soon(self) -> None:
        self._tidier.start()

    def _maximise_tab(self, bar: QTabBar, _index: int) -> None:
        self.toggle_maximised(self._dock_on_top(bar))

    def _dock_on_top(self, bar: QTabBar) -> Dock:
        return next(dock for dock in self.all.values() if dock.windowTitle() == bar.tabText(bar.currentIndex()))
