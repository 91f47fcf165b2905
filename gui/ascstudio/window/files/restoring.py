"""Offers the unsaved work that a crash left behind."""

import time
from functools import partial

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.storage import recovery
from ascstudio.window.files.recovery_copy import RecoveryCopy
from ascstudio.window.workspace import Workspace


class Restorer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._offered: RecoveryCopy | None = None

    def offer(self) -> None:
        """Offer the newest copy that no running program answers for."""
        self.close()
        if (folder := self._workspace.preferences.recovery_folder) is None:
            return
        for path in recovery.slots(folder):
            if not (file := RecoveryCopy(folder)).claim(path):
                continue
            try:
                copy = recovery.read(path)
            except InputError:
                file.release()
                continue
            self._offered = file
            text = tr(
                "Unsaved work on {name}, from {time}, was kept when Asc Studio last stopped.",
                name=copy.name,
                time=time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.time)),
            )
            choices = {tr("Restore"): partial(self._restore, file, copy), tr("Discard"): partial(self._discard, file)}
            self._workspace.notices.post("recovery", Severity.WARNING, text, choices)
            return

    def close(self) -> None:
        """A copy on offer waits for the next start."""
        if self._offered:
            self._offered.release()
        self._offered = None

    def _restore(self, file: RecoveryCopy, copy: recovery.Copy) -> None:
        try:
            document = copy.document()
        except InputError as error:
            lead = tr("The work cannot be restored. It is kept in {path}.", path=file.path)
            self._workspace.notices.post_error(lead, error)
            return
        tab = self._workspace.show_document(document, copy.name, copy.origin, unsaved=True)
        tab.session.recovery, self._offered = file, None
        tab.restore_texts(copy.pending)
        self.offer()

    def _discard(self, file: RecoveryCopy) -> None:
        file.discard()
        self.offer()
