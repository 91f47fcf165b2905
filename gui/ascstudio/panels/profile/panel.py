"""The panel's frame: its menus, its messages, and either the results or what to do first."""

import gc
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from ascmodel.document.sections import unreadable_profile
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.setup import ProfileSetup
from ascstudio.binding import Binding
from ascstudio.panels.profile.controls import ProfileControls
from ascstudio.panels.profile.state import ProfileState
from ascstudio.panels.profile.toolbar import ProfileToolbar
from ascstudio.tasks import TaskBar
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import Note, heading
from ascstudio.widgets.pending import HasPendingText

if TYPE_CHECKING:
    from ascmodel.profile.jobs.job import Job
    from ascstudio.panels.profile.ranks import RanksView
    from ascstudio.panels.profile.results import ProfileViews

EXAMPLE = Path(str(files("ascresources"))) / "examples" / "profile-synthetic.csv"


@cache
def _load_views() -> "type[ProfileViews]":
    from ascstudio.panels.profile.results import ProfileViews

    # polars, NumPy and pyqtgraph are loaded now, and stay. Each full collection would stop every thread for 30 ms to
    # look through them.
    gc.freeze()
    return ProfileViews


class ProfilePanel(QWidget, HasPendingText):
    findings_changed = Signal()

    def __init__(self, binding: Binding[ProfileSetup], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.findings: list[Finding] = []
        self.results: ProfileViews | None = None
        self.ranks: RanksView | None = None
        """For a job of which no rank has kernels."""
        self.tasks = TaskBar()
        self.state = ProfileState(binding, self.tasks)
        self.controls = ProfileControls(self.state, self)
        self.toolbar = ProfileToolbar(self.controls)
        self.caption = Note()
        self.message = Note()
        self.dismiss = IconButton("close", tr("Dismiss"), lambda: self._tell("", "muted"))
        self.dismiss.hide()
        self._hint = Note()
        self._pages = QStackedWidget()
        self._pages.addWidget(self._welcome())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 6)
        for widget in (self.toolbar, self.caption):
            layout.addWidget(widget)
        layout.addLayout(notice := QHBoxLayout())
        notice.addWidget(self.message, 1)
        notice.addWidget(self.dismiss, alignment=Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.tasks)
        self.state.told.connect(self._tell)
        self.state.reviewed.connect(self._show)
        self._show()
        self.state.advance()

    def open_path(self, path: str | Path) -> None:
        """A capture file, a profiler's output folder or a config."""
        self.state.open_path(Path(path))

    def reveal(self, finding: Finding) -> None:
        if self.results:
            self.results.reveal(finding)

    def commit_text(self) -> None:
        self.state.finish_edits()

    def _tell(self, text: str, tone: str) -> None:
        self.message.tell(text, tone)
        self.dismiss.setVisible(bool(text))

    def _welcome(self) -> QWidget:
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(20, 0, 20, 0)
        layout.setSpacing(8)
        centre = Qt.AlignmentFlag.AlignHCenter
        layout.addStretch(2)
        layout.addWidget(heading(tr("See where a step's time goes")), alignment=centre)
        self._hint.setAlignment(centre)
        layout.addWidget(self._hint)
        layout.addSpacing(6)
        self._retry = QPushButton(tr("Read it again"))
        self._retry.clicked.connect(self.state.reload)
        layout.addWidget(self._retry, alignment=centre)
        for text, run in (
            (tr("Open a capture…"), self.controls.open_capture),
            (tr("Open a profiler folder…"), self.controls.open_folder),
            (tr("Try the synthetic example"), lambda: self.open_path(EXAMPLE)),
        ):
            button = QPushButton(text)
            button.setMinimumWidth(220)
            button.clicked.connect(run)
            layout.addWidget(button, alignment=centre)
        self._retry.setMinimumWidth(220)
        layout.addStretch(3)
        return page

    def _show_ranks_alone(self, job: "Job") -> None:
        from ascstudio.panels.profile.ranks import RanksView

        if not self.ranks:
            self.ranks = RanksView(self.state)
            self._pages.addWidget(self.ranks)
        self.ranks.show_job(job)
        self._pages.setCurrentWidget(self.ranks)

    def _show(self) -> None:
        review, setup = self.state.review, self.state.binding.value
        if review and not self.results:
            self.results = _load_views()(self.controls, self._pages)
            self._pages.addWidget(self.results)
        if review and self.results:
            self.results.show_review(review)
            self._pages.setCurrentWidget(self.results)
        elif job := self.state.job:
            self._show_ranks_alone(job)
        else:
            self._pages.setCurrentIndex(0)
        self.toolbar.setVisible(setup != ProfileSetup())
        self.caption.tell(
            _caption(setup)
            if review
            else tr("No rank of this job has kernels. Only the ranks' totals can be shown.")
            if self.state.job
            else ""
        )
        self._retry.setVisible(setup.capture is not None)
        if setup.capture:
            self._hint.tell(tr("{name} has not been read.", name=Path(setup.capture).name))
        elif setup.config is not None:
            self._hint.tell(tr("The config is loaded. Now open the capture that it describes."))
        else:
            self._hint.tell(
                tr("Open what the profiler wrote: a table, a database, a folder of one rank or many, or an archive.")
            )
        failure = self.state.failure
        findings = review.findings if review else [unreadable_profile(failure)] if failure else []
        if findings != self.findings:
            self.findings = findings
            self.findings_changed.emit()


def _caption(setup: ProfileSetup) -> str:
    if setup.config is None:
        config = tr("detected layers")
    else:
        config = Path(setup.config_path).name if setup.config_path else tr("edited config")
    return f"{Path(setup.capture or '').name} · {config}"
