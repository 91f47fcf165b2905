"""The tabs that only show: a dump folder's stages, and a comparison of two documents."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter

from ascmodel.formats import dispatch
from ascmodel.formats.dump_folder import Stage
from ascmodel.i18n import tr
from ascmodel.progress import Progress
from ascmodel.storage.documents import snapshot
from ascstudio.compare.pages import Side, Stepper
from ascstudio.compare.stage_browser import StageBrowser
from ascstudio.compare.view import CompareView
from ascstudio.session import Session
from ascstudio.tasks import TaskBar
from ascstudio.window.tabs.row import Tab

TREE_EMS = 21


class _ViewTab(Tab):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.view = CompareView()
        self.session, self.canvas = self.view.session, self.view.canvas
        self.session.name = title

    def dispose(self) -> None:
        self.image_tasks.finish_writes()
        for tasks in self.findChildren(TaskBar):
            tasks.cancel()


class FolderTab(_ViewTab):
    failed = Signal(object)
    """With the `InputError`, or None if the user cancelled. The tab then has nothing to show."""

    def __init__(self, path: Path) -> None:
        super().__init__(path.absolute().name)
        self._path = path.absolute()
        self._stepper: Stepper | None = None
        self.browser, self.tasks = StageBrowser(), TaskBar()
        self.tree = self.browser.tree
        self.tasks.setContentsMargins(8, 4, 8, 4)
        self._halves = QSplitter(childrenCollapsible=False)
        self._halves.addWidget(self.browser)
        self._halves.addWidget(self.view)
        self._halves.setStretchFactor(1, 1)
        self._halves.setSizes([TREE_EMS * self.fontMetrics().height(), 1])
        self.column.addWidget(self.tasks)
        self.column.addWidget(self._halves, 1)
        self.setFocusProxy(self.tree)
        self.tree.stage_picked.connect(self.show_stage)
        self.tree.stage_taken.connect(self._edit)
        self.tree.base_picked.connect(self._show_again)
        self.view.edit_requested.connect(self._edit)
        self.view.step_requested.connect(self.tree.step)
        self.tasks.cancelled.connect(partial(self.failed.emit, None))
        self.tasks.run(tr("Opening {name}", name=self.title), partial(Stepper, path), self._show, self.failed.emit)

    @property
    def path(self) -> Path:
        return self._path

    def show_stage(self, stage: Stage) -> None:
        if self._stepper:
            self.view.show_stage(self._stepper, stage, self.tree.base)

    def successor(self) -> Callable[[], Tab]:
        return partial(FolderTab, self._path)

    def _show(self, stepper: Stepper) -> None:
        self._stepper = stepper
        self.browser.show_folder(stepper)
        self.show_stage(stepper.first)

    def _show_again(self) -> None:
        if self.view.stage:
            self.show_stage(self.view.stage)

    def _edit(self, stage: Stage | None) -> None:
        if stage:
            self.session.path_requested.emit(stage.files[0])


class ComparisonTab(_ViewTab):
    """The file is the old side."""

    def __init__(self, path: Path, new: Side) -> None:
        old = str(Path(*path.parts[-2:])) if path.name == new.title else path.name
        super().__init__(f"{old} ↔ {new.title}")
        self._again = partial(ComparisonTab, path, new)
        self.column.addWidget(self.view, 1)
        self.setFocusProxy(self.view)

        def sides(progress: Progress) -> tuple[Side, Side]:
            return Side(old, dispatch.load(path, progress)), new

        self.view.show_pair(old, new.title, sides)

    def successor(self) -> Callable[[], Tab]:
        return self._again


def side_of(session: Session) -> Side:
    """The document as it is now."""
    document = session.document
    return Side(session.name, replace(snapshot(document), notices=document.notices, is_script=document.is_script))
