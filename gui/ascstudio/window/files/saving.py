"""Saving and exporting one document. Whatever fails, the document stays as it was."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Severity, has_errors
from ascmodel.formats import dispatch
from ascmodel.formats.own import DOCUMENT
from ascmodel.i18n import tr
from ascmodel.storage.documents import snapshot
from ascmodel.storage.kinds import SUFFIX
from ascmodel.storage.origin import Origin, suggested_path
from ascstudio.tasks import TaskBar
from ascstudio.widgets import dialogs
from ascstudio.window.files.open_document import OpenDocument
from ascstudio.window.tabs.notices import Notices

Then = Callable[[], object]

QUICK_NODES = 300
"""A larger document is exported on another thread."""


class Saver:
    """It writes with `force`, because either the file is the document's own or the file dialog has asked."""

    def __init__(self, parent: QWidget, session: OpenDocument, notices: Notices) -> None:
        self._parent, self._session, self._notices = parent, session, notices
        self.tasks = TaskBar()

    @property
    def has_work(self) -> bool:
        """A document whose file has been deleted is the last copy of it."""
        origin = self._session.origin
        return self._session.is_modified or bool(origin and origin.is_own and origin.is_gone)

    def leave(self, then: Then) -> None:
        """Go on, once unsaved work is saved or given up."""
        session = self._session
        if self.has_work:
            if session.is_modified:
                question = tr("{name} has changes that are not saved.", name=session.name)
            else:
                question = tr("The file {name} is gone, so this is the last copy of it.", name=session.name)
            title = tr("Save") if session.origin and session.origin.is_own else tr("Save as…")
            dialogs.ask(self._parent, question, {title: partial(self.save, then), tr("Don't save"): then})
        else:
            then()

    def save(self, then: Then = bool) -> None:
        origin = self._session.origin
        if origin is None or not origin.is_own:
            self.save_as(then)
        elif origin.has_changed:
            question = tr("Another program has changed {name} since you opened or saved it.", name=self._session.name)
            overwrite = partial(self.save_to, Path(origin.path), then)
            choices = {tr("Save as…"): partial(self.save_as, then), tr("Overwrite"): overwrite}
            dialogs.ask(self._parent, question, choices)
        else:
            self.save_to(Path(origin.path), then)

    def save_as(self, then: Then = bool) -> None:
        session = self._session
        suggestion = suggested_path(session.origin, session.folder, session.graph.name, SUFFIX)
        kinds, save = f"{tr(DOCUMENT.title)} (*{SUFFIX})", partial(self.save_to, then=then)
        dialogs.choose_target(self._parent, tr("Save as"), suggestion, save, kinds)

    def save_to(self, path: Path, then: Then = bool) -> None:
        """Under any other suffix this is an export, and the document still counts as unsaved."""
        session = self._session
        if path.suffix.lower() != SUFFIX:
            self.export_to(path)
            return
        try:
            dispatch.save(session.document, path, force=True)
            origin = Origin.of(path)
        except InputError as error:
            lead = tr("The document was not saved. It is still open, and the old file is unchanged.")
            self._notices.post("failure", Severity.ERROR, f"{lead}\n{error}", {tr("Save as…"): self.save_as})
            return
        self._notices.clear("failure")
        session.mark_saved(origin)
        session.status.emit(tr("Saved {path}", path=path))
        then()

    def export_to(self, path: Path, style: str | None = None) -> None:
        session = self._session
        slow = sum(len(graph.nodes) for graph in session.document.graphs) > QUICK_NODES
        source = snapshot(session.document) if slow else session.document

        def done(findings: list[Finding]) -> None:
            self._notices.clear("failure")
            self._notices.clear("export")
            session.status.emit(tr("Exported {path}", path=path))
            if has_errors(findings):
                lead = tr("{name} was written, but the graph has errors:", name=path.name)
                self._notices.post_findings("export", lead, findings)
            elif findings:
                self._notices.post_findings("export", tr("{name} was written. Note:", name=path.name), findings)

        self.tasks.run(
            tr("Exporting {name}", name=path.name),
            partial(dispatch.export, source, path, session.index, style=style, force=True),
            done,
            partial(self._notices.post_error, tr("Nothing was exported.")),
            slow=slow,
            writes=True,
        )
