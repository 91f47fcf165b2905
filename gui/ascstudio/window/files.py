"""New, open, save and export. Whatever fails, the open document stays as it was."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.files import blamed_on
from ascmodel.findings import Finding, Severity
from ascmodel.formats import dispatch
from ascmodel.formats.own import DOCUMENT
from ascmodel.i18n import tr
from ascmodel.progress import Progress
from ascmodel.storage.documents import first_to_show, new_document, snapshot
from ascmodel.storage.kinds import SUFFIX
from ascmodel.storage.origin import Origin, suggested_path
from ascstudio.session import Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets import dialogs
from ascstudio.widgets.labels import describe
from ascstudio.window.notices import Notices
from ascstudio.window.preferences import Preferences

Then = Callable[[], object]

QUICK_BYTES = 128 * 2**10
QUICK_NODES = 1000
"""Work on no more than this is done at once; the rest goes to another thread."""


class Files(QObject):
    state_changed = Signal()
    """The name, the origin or whether there is unsaved work."""
    failed = Signal(object)
    """A file could not be opened: the `InputError`."""

    def __init__(self, window: QWidget, session: Session, preferences: Preferences, notices: Notices) -> None:
        super().__init__(window)
        self.session, self._window, self._preferences, self._notices = session, window, preferences, notices
        self.tasks = TaskBar()
        self.name = tr("Untitled")
        self.origin: Origin | None = None
        session.history.cleanChanged.connect(self.state_changed)

    @property
    def folder(self) -> Path:
        return Path(self.origin.path).parent if self.origin else Path(self._preferences.text("folder") or Path.cwd())

    def show(self, document: Document, name: str, origin: Origin | None = None, *, unsaved: bool = False) -> None:
        self.name, self.origin = name, origin
        for topic in ("failure", "read", "export"):
            self._notices.clear(topic)
        self.session.open(document, first_to_show(document))
        if unsaved:
            self.session.history.resetClean()
        if document.notices:
            self._notices.post_findings("read", tr("About {name}:", name=name), document.notices)
        self.state_changed.emit()

    def leave(self, then: Then) -> None:
        """Go on, once unsaved work is saved or given up."""
        if self.session.history.isClean():
            then()
        else:
            question = tr("{name} has changes that are not saved.", name=self.name)
            title = tr("Save") if self.origin and self.origin.is_own else tr("Save as…")
            dialogs.ask(self._window, question, {title: partial(self.save, then), tr("Don't save"): then})

    def new(self) -> None:
        self.leave(lambda: self.show(new_document(), tr("Untitled")))

    def open(self, path: Path, *, as_copy: bool = False) -> None:
        """A copy, such as an example, is not tied to its file."""

        def read(progress: Progress) -> tuple[Document, Origin]:
            # The stamp comes first, so that a write during the read counts as a later change.
            origin = Origin.of(path)
            return _analysed(dispatch.load(path, progress)), origin

        def show(document: Document, origin: Origin) -> None:
            if as_copy:
                self.show(document, path.stem)
            else:
                self.show(document, path.name, origin)
                self._remember(origin)

        def arrive(result: tuple[Document, Origin]) -> None:
            is_open = self.origin and self.origin.path == result[1].path
            if is_open and not self.session.history.isClean():
                question = tr("Open {name} again and lose your changes to it?", name=path.name)
                dialogs.ask(self._window, question, {tr("Save as…"): self.save_as, tr("Open"): partial(show, *result)})
            else:
                self.leave(partial(show, *result))

        try:
            with blamed_on(path):
                slow = path.stat().st_size > QUICK_BYTES
        except InputError as error:
            self.refuse(error)
        else:
            self.tasks.run(tr("Opening {name}", name=path.name), read, arrive, self.refuse, slow=slow)

    def open_text(self, text: str) -> None:
        self.tasks.run(
            tr("Reading the pasted text"),
            lambda progress: _analysed(dispatch.loads(text, progress)),
            lambda document: self.leave(lambda: self.show(document, tr("Pasted graph"), unsaved=True)),
            partial(self.report, tr("The pasted text was not read.")),
            slow=len(text) > QUICK_BYTES,
        )

    def refuse(self, error: InputError) -> None:
        self.report(tr("The file was not opened."), error)
        self.failed.emit(error)

    def save(self, then: Then = bool) -> None:
        origin = self.origin
        if origin is None or not origin.is_own:
            self.save_as(then)
        elif origin.has_changed:
            question = tr("Another program has changed {name} since you opened or saved it.", name=self.name)
            overwrite = partial(self.save_to, Path(origin.path), then)
            dialogs.ask(
                self._window, question, {tr("Save as…"): partial(self.save_as, then), tr("Overwrite"): overwrite}
            )
        else:
            self.save_to(Path(origin.path), then)

    def save_as(self, then: Then = bool) -> None:
        suggestion, kind = self._suggestion(SUFFIX), tr(DOCUMENT.title)
        dialogs.choose_target(
            self._window, tr("Save as"), suggestion, partial(self.save_to, then=then), f"{kind} (*{SUFFIX})"
        )

    def save_to(self, path: Path, then: Then = bool) -> None:
        """Under any other suffix this is an export, and the document still counts as unsaved."""
        if path.suffix.lower() != SUFFIX:
            self.export_to(path)
            return
        try:
            dispatch.save(self.session.document, path, force=True)  # the dialog has asked
            self.name, self.origin = path.name, Origin.of(path)
        except InputError as error:
            lead = tr("The document was not saved. It is still open, and the old file is unchanged.")
            self._notices.post("failure", Severity.ERROR, f"{lead}\n{error}", {tr("Save as…"): self.save_as})
            return
        self._remember(self.origin)
        self._notices.clear("failure")
        self.session.history.setClean()
        self.state_changed.emit()
        self.session.status.emit(tr("Saved {path}", path=path))
        then()

    def ask_export(self, suffix: str, kind: str, write: Callable[[Path], object]) -> None:
        dialogs.choose_target(self._window, tr("Export"), self._suggestion(suffix), write, f"{kind} (*{suffix})")

    def export_to(self, path: Path) -> None:
        document, index = self.session.document, self.session.index
        slow = len(self.session.graph.nodes) > QUICK_NODES
        source = snapshot(document) if slow else document

        def done(losses: list[Finding]) -> None:
            self._notices.clear("failure")
            self._notices.clear("export")
            self.session.status.emit(tr("Exported {path}", path=path))
            if losses:
                self._notices.post_findings("export", tr("{name} was written. Note:", name=path.name), losses)

        self.tasks.run(
            tr("Exporting {name}", name=path.name),
            partial(dispatch.export, source, path, index, force=True),
            done,
            partial(self.report, tr("Nothing was exported.")),
            slow=slow,
        )

    def report(self, lead: str, error: InputError) -> None:
        self._notices.post("failure", Severity.ERROR, f"{lead} {describe(error)}")

    def _suggestion(self, suffix: str) -> Path:
        return suggested_path(self.origin, self.folder, self.session.graph.name, suffix)

    def _remember(self, origin: Origin) -> None:
        self._preferences.note_recent(origin.path)
        self._preferences.set("folder", str(Path(origin.path).parent))


def _analysed(document: Document) -> Document:
    if document.graphs:
        document.analysis(first_to_show(document))
    return document
