"""The row of tabs, and what every tab has: a title, notices and a canvas."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QVBoxLayout, QWidget

from ascmodel.files import readable
from ascmodel.i18n import tr
from ascstudio.canvas import Canvas
from ascstudio.session import Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import mnemonic_free, tooltip
from ascstudio.window.tabs.notices import Notices

TITLE_EMS = 14
_DRAWN_AT_ONCE = 40


class Tab(QWidget):
    changed = Signal()
    """Its title, or whether it has unsaved work."""

    session: Session
    canvas: Canvas

    def __init__(self) -> None:
        super().__init__()
        self.notices = Notices()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self.notices)
        self.image_tasks = TaskBar()
        self.image_tasks.setContentsMargins(8, 4, 8, 4)
        self.column.addWidget(self.image_tasks)

    @property
    def title(self) -> str:
        return self.session.name

    @property
    def path(self) -> Path | None:
        """The file or folder that it shows."""
        return None

    @property
    def is_modified(self) -> bool:
        return False

    def settle(self) -> bool:
        """Finish what can be finished. Returns whether the tab may now close without a question."""
        return True

    def leave(self, then: Callable[[], object]) -> None:
        """Go on, once the user has said what to do with all that closing would lose."""
        then()

    def dispose(self) -> None:
        """It is closed for good, unless `successor` was called."""

    def successor(self) -> Callable[[], "Tab"]:
        """A way to build it again, as for another language, once this one is disposed of."""
        raise NotImplementedError

    def export_image(self, path: Path) -> None:
        self.image_tasks.run(
            tr("Exporting {name}", name=path.name),
            self.canvas.image_export(path),
            lambda _: self.session.status.emit(tr("Exported {path}", path=path)),
            lambda error: self.notices.post_error(tr("Nothing was exported."), error),
            slow=sum(len(graph.nodes) for graph in self.session.document.graphs) > _DRAWN_AT_ONCE,
            writes=True,
        )


class Tabs(QObject):
    """The bar stands apart from the pages, so that it stays in view while a panel is maximised."""

    switched = Signal(object, object)
    """The tab that was in view, or None, and the one that is."""
    close_requested = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._all: list[Tab] = []
        self._shown: Tab | None = None
        self.pages = QStackedWidget()
        self.bar = QTabBar(expanding=False, movable=True, elideMode=Qt.TextElideMode.ElideNone)
        self.bar.setObjectName("documents")
        self.bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.bar.setSelectionBehaviorOnRemove(QTabBar.SelectionBehavior.SelectPreviousTab)
        self.bar.tabMoved.connect(self._move)
        self.bar.currentChanged.connect(self._switch)

    def __iter__(self) -> Iterator[Tab]:
        return iter(list(self._all))

    def __len__(self) -> int:
        return len(self._all)

    @property
    def current(self) -> Tab:
        return cast(Tab, self._shown)

    def add(self, tab: Tab, after: Tab | None = None, *, behind: bool = False) -> None:
        position = self._all.index(after) + 1 if after else len(self._all)
        self._all.insert(position, tab)
        self.pages.addWidget(tab)
        self.bar.insertTab(position, "")
        # Without a parent, PySide 6.8 deletes the button.
        button = IconButton("close", tr("Close the tab"), partial(self.close_requested.emit, tab), 12, self.bar)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.bar.setTabButton(position, QTabBar.ButtonPosition.RightSide, button)
        tab.changed.connect(self._show_titles)
        self._show_titles()
        if not behind:
            self.show(tab)

    def show(self, tab: Tab) -> None:
        self.bar.setCurrentIndex(self._all.index(tab))

    def step(self, by: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + by) % len(self._all))

    def remove(self, tab: Tab) -> None:
        """Not the last one."""
        position = self._all.index(tab)
        del self._all[position]
        self.bar.removeTab(position)
        self._switch()
        self.pages.removeWidget(tab)
        self._show_titles()
        tab.dispose()
        tab.deleteLater()

    def _move(self, start: int, end: int) -> None:
        self._all.insert(end, self._all.pop(start))

    def _switch(self) -> None:
        old, self._shown = self._shown, self._all[self.bar.currentIndex()]
        if old is not self._shown:
            self.pages.setCurrentWidget(self._shown)
            self.switched.emit(old, self._shown)

    def _show_titles(self) -> None:
        """Toolchain files are often all called the same, and then their folders tell them apart."""
        titles, metrics = [tab.title for tab in self._all], self.bar.fontMetrics()
        for position, tab in enumerate(self._all):
            title = f"{tab.path.parent.name}/{tab.title}" if tab.path and titles.count(tab.title) > 1 else tab.title
            short = metrics.elidedText(readable(title), Qt.TextElideMode.ElideMiddle, TITLE_EMS * metrics.height())
            if (text := mnemonic_free(short) + " •" * tab.is_modified) != self.bar.tabText(position):
                self.bar.setTabText(position, text)  # which lays the toolbar out again
            self.bar.setTabToolTip(position, tooltip(readable(str(tab.path or tab.title))))
