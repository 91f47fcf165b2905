"""The file in which one document's unsaved work is kept, in case the program stops."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile

from ascmodel.document.document import Document
from ascmodel.storage import recovery
from ascmodel.storage.documents import snapshot
from ascmodel.storage.origin import Origin

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor


class RecoveryCopy:
    """Its file is locked for as long as a running program answers for it. The lock dies with its process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.path: Path | None = None
        self._lock: QLockFile | None = None
        self._writer: ThreadPoolExecutor | None = None
        self._writing: Future[None] | None = None

    def claim(self, path: Path) -> bool:
        """Answer for this file, unless another program does."""
        lock = QLockFile(str(path.with_suffix(".lock")))
        lock.setStaleLockTime(0)
        if is_free := lock.tryLock(0):
            self.path, self._lock = path, lock
        return is_free

    def is_writing(self) -> bool:
        """Raises the `InputError` of a write that failed, once."""
        if (writing := self._writing) and writing.done():
            self._writing = None
            writing.result()
        return self._writing is not None

    def keep(
        self, document: Document, name: str, origin: Origin | None, pending: Sequence[recovery.PendingText]
    ) -> None:
        """Writes on another thread."""
        from concurrent.futures import ThreadPoolExecutor

        if self.path is None:
            self.claim(path := recovery.new_slot(self._folder))
            self.path = path  # on a file system without locks, a copy is still better than none
        self._writer = self._writer or ThreadPoolExecutor(max_workers=1)
        self._writing = self._writer.submit(recovery.keep, self.path, snapshot(document), name, origin, pending)

    def release(self) -> None:
        """Leave the file for the next start."""
        self._stop_writing()
        if self._lock:
            self._lock.unlock()
        self.path = self._lock = None

    def discard(self) -> None:
        self._stop_writing()
        if self.path:
            recovery.discard(self.path)
        self.release()

    def _stop_writing(self) -> None:
        if self._writer:
            self._writer.shutdown()
        self._writer = self._writing = None
