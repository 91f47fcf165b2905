"""Keeps a copy of unsaved work every few seconds, and offers the copies that a crash left behind."""

import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.storage import recovery
from ascmodel.storage.documents import snapshot
from ascstudio.window.files import Files
from ascstudio.window.notices import Notices

if TYPE_CHECKING:
    from concurrent.futures import Future

INTERVAL_MS = 3000


class _Slot:
    """A recovery file, locked for as long as a running copy answers for it. The lock dies with its process."""

    def __init__(self, path: Path) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self.path = path
        self.writer = ThreadPoolExecutor(max_workers=1)
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)
        self.is_held = self._lock.tryLock(0)

    def release(self) -> None:
        self.writer.shutdown()
        self._lock.unlock()

    def discard(self) -> None:
        self.writer.shutdown(cancel_futures=True)
        recovery.discard(self.path)
        self.release()


class Autosave(QObject):
    def __init__(self, folder: Path, files: Files, notices: Notices) -> None:
        super().__init__(files)
        self._folder, self._files, self._notices = folder, files, notices
        self._own: _Slot | None = None
        self._offered: _Slot | None = None
        self._writing: Future[None] | None = None
        self._is_due = False
        self._timer = QTimer(self, singleShot=True, interval=INTERVAL_MS)
        self._timer.timeout.connect(self.keep)
        files.state_changed.connect(self._note_change)
        files.session.history.indexChanged.connect(self._note_change)
        self._note_change()

    def keep(self) -> None:
        """Writes on another thread. The next call reports whether that failed."""
        files, writing = self._files, self._writing
        try:
            if writing and writing.done():
                self._writing = None
                writing.result()
            if self._is_due and not self._writing:
                self._is_due = False
                self._own = slot = self._own or _Slot(recovery.new_slot(self._folder))
                copy = snapshot(files.session.document)
                self._writing = slot.writer.submit(recovery.keep, slot.path, copy, files.name, files.origin)
        except InputError as error:
            text = tr("Unsaved work cannot be kept for recovery, so save often. {cause}", cause=error)
            self._notices.post("autosave", Severity.WARNING, text)
        if self._writing or self._is_due:
            self._timer.start()

    def close(self) -> None:
        """The user has saved the work or chosen to lose it. A copy on offer waits for the next start."""
        self._discard_own()
        if self._offered:
            self._offered.release()

    def offer(self) -> None:
        """Offer the newest copy that no running program answers for."""
        self._offered = None
        for path in recovery.slots(self._folder):
            slot = _Slot(path)
            if not slot.is_held:
                continue
            try:
                copy = recovery.read(path)
            except InputError:
                slot.release()
                continue
            self._offered = slot
            text = tr(
                "Unsaved work on {name}, from {time}, was kept when Asc Studio last stopped.",
                name=copy.name,
                time=time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.time)),
            )
            choices = {tr("Restore"): partial(self._restore, slot, copy), tr("Discard"): partial(self._discard, slot)}
            self._notices.post("recovery", Severity.WARNING, text, choices)
            return

    def _restore(self, slot: _Slot, copy: recovery.Copy) -> None:
        def take_over() -> None:
            self._files.show(document, copy.name, copy.origin, unsaved=True)
            self._discard_own()
            self._own = slot
            self.offer()

        try:
            document = copy.document()
        except InputError as error:
            self._files.report(tr("The work cannot be restored. It is kept in {path}.", path=slot.path), error)
        else:
            self._files.leave(take_over)

    def _discard(self, slot: _Slot) -> None:
        slot.discard()
        self.offer()

    def _note_change(self) -> None:
        if self._files.session.history.isClean():
            self._discard_own()
        else:
            self._is_due = True
            if not self._timer.isActive():
                self._timer.start()

    def _discard_own(self) -> None:
        if self._own:
            self._own.discard()
        self._own, self._writing, self._is_due = None, None, False
