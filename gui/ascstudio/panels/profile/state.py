"""What the panel's views share: the review of the current setup, and the selected kernels."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from PySide6.QtCore import QObject, Signal

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.profile.config import generation
from ascmodel.profile.setup import Config, ProfileSetup
from ascmodel.progress import Progress
from ascmodel.storage.documents import first_to_show
from ascstudio.binding import Binding
from ascstudio.plot_loading import load_plots
from ascstudio.tasks import TaskBar
from ascstudio.widgets.labels import describe

if TYPE_CHECKING:
    from ascmodel.document.document import Document
    from ascmodel.profile.jobs.job import Job
    from ascmodel.profile.opening import CaptureCache
    from ascmodel.profile.parts.breakdown import Breakdown
    from ascmodel.profile.review import Review

SetupChange = Callable[[ProfileSetup], ProfileSetup]
ConfigChange = Callable[["Breakdown"], Config]


class ProfileState(QObject):
    reviewed = Signal()
    selected = Signal(object, bool)
    """The view that made the selection, and whether to zoom to it."""
    told = Signal(str, str)
    """A message and its tone."""
    scoped = Signal(object)
    """The part that the user picked in the tree."""
    drafted = Signal(object, str)
    """A new document and its name."""

    def __init__(self, binding: Binding[ProfileSetup], tasks: TaskBar) -> None:
        super().__init__(tasks)
        self.binding = binding
        self.review: Review | None = None
        self.job: Job | None = None
        """Also when no rank has kernels, and so there is no review."""
        self.failure: InputError | None = None
        self.selection: list[int] = []
        self._tasks = tasks
        self._cache: CaptureCache | None = None
        self._queue: list[Callable[[], None]] = []
        self._latest: ProfileSetup | None = None
        self._is_stale = True
        self._is_reviewing = False
        self._open_edits = 0
        binding.changed.connect(self._on_changed)
        tasks.cancelled.connect(self._on_cancelled)

    def _captures(self) -> "CaptureCache":
        """For the worker, since it loads polars."""
        from ascmodel.profile.opening import CaptureCache

        self._cache = cache = self._cache or CaptureCache()
        return cache

    def select(self, kernels: Iterable[int], source: object = None, zoom: bool = False) -> None:
        self.selection = list(self.review.analysis.step.distinct(kernels)) if self.review else []
        self.selected.emit(source, zoom)

    def set(self, label: str, **fields: Any) -> None:
        self.binding.edit(label, msgspec.structs.replace(self.binding.value, **fields))

    def open_path(self, path: Path) -> None:
        def work(setup: ProfileSetup, progress: Progress) -> SetupChange:
            from ascmodel.profile.review import opened

            return opened(path, setup, self._captures(), progress)

        self._switch(tr("Open {name}", name=path.name), tr("Reading {name}…", name=path.name), work)

    def go_to(self, label: str, **fields: Any) -> None:
        """Show another rank or device of the same capture."""

        def work(setup: ProfileSetup, progress: Progress) -> SetupChange:
            from ascmodel.profile.review import switched

            return switched(setup, fields, self._captures(), progress)

        self._switch(label, label, work)

    def open_rank(self, rank: int) -> None:
        if not (self.review and self.review.analysis.capture.rank == rank):
            self.go_to(tr("Open rank {rank}", rank=rank), rank=rank, device=None)

    def _switch(self, label: str, doing: str, work: Callable[[ProfileSetup, Progress], SetupChange]) -> None:
        def done(change: SetupChange) -> None:
            self._is_stale = True
            before = self.binding.value
            self.binding.edit(label, after := change(before))
            if before.config and not after.config:
                message = tr("The config does not fit this capture, so layers were detected. Undo brings it back.")
                self.told.emit(message, "warning")

        self.when_idle(lambda: self.run(doing, partial(work, self.binding.value), done))

    def draft(self, place: int) -> None:
        """Open one of the chains on screen as a graph."""
        chains = self.review.analysis.chains if self.review else []

        def work(_: Progress) -> "Document":
            from ascmodel.storage.chain_drafts import chain_document

            if place >= len(chains):
                raise InputError(tr("This step has no chain that is worth fusing."))
            return chain_document(chains[place])

        def done(document: "Document") -> None:
            self.drafted.emit(document, document.graphs[first_to_show(document)].name)

        self.when_idle(lambda: self.run(tr("Draft as a graph"), work, done))

    def write(self, label: str, work: Callable[["Review"], Any], done: Callable[[Any], object]) -> None:
        """It starts at once, so that closing the window waits for it. If the review is behind, it makes its own."""
        self.finish_edits()
        shown, setup = self.review, self.binding.value

        def reviewed(progress: Progress) -> Any:
            from ascmodel.profile.review import review

            if not (current := shown if shown and shown.setup == setup else review(setup, self._captures(), progress)):
                raise InputError(tr("There are no kernels to report on."))
            return work(current)

        def finish(handle: Callable[[Any], object], outcome: object) -> None:
            handle(outcome)
            self.advance()

        self._tasks.run(label, reviewed, partial(finish, done), partial(finish, self.complain), writes=True)

    def reload(self) -> None:
        self._cache = None
        self.refresh()

    def edit(
        self,
        label: str,
        change: ConfigChange,
        done: Callable[[], object] = lambda: None,
        failed: Callable[[InputError], object] | None = None,
        seen: "Review | None" = None,
    ) -> None:
        """Change the config as one undo step. The change sees the breakdown that follows from all earlier edits.

        `seen` is the review in which the user chose what to change; by default, the one on screen.
        """
        seen = seen or self.review

        def refuse(error: InputError) -> None:
            self._open_edits -= 1
            (failed or self.complain)(error)

        def start() -> None:
            if not (review := self.review) or not seen or review.step_key != seen.step_key:
                refuse(InputError(tr("Another step is shown now, so nothing was changed.")))
            else:
                self.run(
                    label, lambda _: change(review.analysis.breakdown), lambda config: keep(review, config), refuse
                )

        def keep(review: "Review", config: Config) -> None:
            self._open_edits -= 1
            if self.binding.value == review.setup:
                self.set(label, config=config)
                if generation(review.analysis.breakdown.source) < generation(config):
                    self.told.emit(tr("The config is now of generation 2, with an owner for each kernel."), "muted")
            done()

        self._open_edits += 1
        self.when_idle(start)

    def finish_edits(self) -> None:
        """Wait for the edits that were asked for, so that a save holds them and a close asks about them."""
        while self._open_edits and self._tasks.busy:
            self._tasks.finish()

    def when_idle(self, action: Callable[[], None]) -> None:
        self._queue.append(action)
        self.advance()

    def run(
        self,
        label: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        def finish(handle: Callable[[Any], object], outcome: object) -> None:
            self._is_reviewing = False
            handle(outcome)
            self.advance()

        refuse = partial(finish, failed or self.complain)
        self._tasks.run(label, work, partial(finish, done), refuse, needs=load_plots())

    def complain(self, error: InputError) -> None:
        self.told.emit(describe(error), "error")

    def advance(self) -> None:
        """Start what is due: first the review of the current setup, then whatever waits for it."""
        while not self._tasks.busy and (self._is_stale or self._queue):
            if self._is_stale:
                self.refresh()
            else:
                self.told.emit("", "muted")
                self._queue.pop(0)()

    def refresh(self) -> None:
        setup = self._latest = self.binding.value
        self._is_stale = False
        if setup.capture is None:
            self._tasks.cancel()
            self._is_reviewing, self._cache = False, None
            self._show(None)
            return

        def work(progress: Progress) -> "tuple[Review | None, Job | None]":
            from ascmodel.profile.review import review

            if not (result := review(setup, self._captures(), progress)):
                return None, self._captures().job(setup.capture or "", setup.step)
            result.prepare()
            return result, result.job

        def failed(error: InputError) -> None:
            self._show(None, None, error)
            self.complain(error)

        self.run(tr("Analysing {name}…", name=Path(setup.capture).name), work, lambda both: self._show(*both), failed)
        self._is_reviewing = True

    def _show(self, review: "Review | None", job: "Job | None" = None, failure: InputError | None = None) -> None:
        self.job, self.failure = job, failure
        if not (review and self.review and review.analysis.step is self.review.analysis.step):
            self.selection = []
        self.review = review
        self.reviewed.emit()

    def _on_changed(self) -> None:
        if self.binding.value == self._latest:
            return
        self.told.emit("", "muted")
        self._is_stale = True
        if self._is_reviewing:
            self.refresh()
        self.advance()

    def _on_cancelled(self) -> None:
        self._queue.clear()
        self._open_edits = 0
        if self._is_reviewing or self._is_stale:
            self._is_reviewing = self._is_stale = False
            self._show(None)
        self.told.emit(tr("Cancelled."), "muted")
