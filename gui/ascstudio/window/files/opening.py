"""The ways in for files and pasted text. What cannot be read leaves every tab as it was."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from ascmodel.document.document import Document
from ascmodel.errors import InputError, NeedsArguments
from ascmodel.files import blamed_on
from ascmodel.findings import Severity
from ascmodel.formats import dispatch
from ascmodel.formats.case_folder import script_of
from ascmodel.i18n import tr
from ascmodel.ir.provenance import SourceFile
from ascmodel.progress import Progress
from ascmodel.storage.documents import new_document
from ascmodel.storage.kinds import FileKind, graphs_and_others, is_capture, kind_of, kind_of_text
from ascmodel.storage.origin import Origin
from ascstudio.panels.registry import PANELS
from ascstudio.session import Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets import dialogs
from ascstudio.widgets.labels import describe
from ascstudio.window.files.open_document import first_with_error
from ascstudio.window.tabs.row import Tab
from ascstudio.window.workspace import Workspace

Refuse = Callable[[InputError], object]

QUICK_BYTES = 64 * 2**10
"""A larger file is read on another thread."""


class Opener:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._queue: deque[Callable[[], object]] = deque()
        self._failures: list[str] = []
        self.tasks = TaskBar()
        self.tasks.cancelled.connect(self._queue.clear)

    def open(self, *paths: Path, refuse: Refuse | None = None) -> None:
        """A graph, a dump folder or a capture gets a tab. Anything else joins the first graph, or the tab in view."""
        graphs, others = graphs_and_others(paths)
        others.sort(key=_turn)
        self._failures = []
        self._workspace.notices.clear("failure")
        self._enqueue(partial(self._open, path, refuse or self.refuse) for path in graphs[:1] + others + graphs[1:])

    def open_example(self, path: Path) -> None:
        """The document is not tied to its file."""
        self._workspace.show_document(dispatch.load(path), path.stem)

    def open_text(self, text: str) -> None:
        workspace, kind = self._workspace, kind_of_text(text)
        if record := next((each for each in PANELS.values() if kind in each.pastes), None):
            record.pastes[kind](workspace.bring_up(record), text)
            return
        show = partial(workspace.show_document, name=tr("Pasted graph"), unsaved=True)
        refuse = partial(workspace.notices.post_error, tr("The pasted text was not read."))
        label, read = tr("Reading the pasted text"), partial(dispatch.loads, text)
        self._enqueue([partial(self._read, label, read, len(text), show, refuse)])

    def open_behind(self, folder: Path) -> None:
        """The stages of a compile. They take the place of any that lie in the same temporary folder."""
        from ascstudio.window.tabs.compare_tabs import FolderTab

        workspace = self._workspace
        earlier = [tab for tab in workspace.tabs if tab.path and folder.parents[1] in tab.path.parents]
        workspace.add_tab(FolderTab(folder), beside_spare=True, behind=True)
        for tab in (tab for tab in earlier if isinstance(tab, FolderTab) and tab is not workspace.tab):
            workspace.remove_tab(tab)

    def compare_with(self, session: Session, path: Path) -> None:
        from ascstudio.window.tabs.compare_tabs import ComparisonTab, side_of

        self._workspace.add_tab(ComparisonTab(path, side_of(session)), beside_spare=True)

    def close(self) -> None:
        self._queue.clear()
        self.tasks.cancel()

    def _enqueue(self, jobs: Iterable[Callable[[], object]] = ()) -> None:
        self._queue.extend(jobs)
        while self._queue and not self.tasks.busy:
            self._queue.popleft()()

    def _read(
        self,
        label: str,
        read: Callable[[Progress], Document],
        size: int,
        show: Callable[[Document], object],
        refuse: Refuse,
    ) -> None:
        def work(progress: Progress) -> Document:
            document = read(progress)
            for index in range(len(document.graphs)):
                document.analysis(index)
            first_with_error(document)  # its forecasts are kept, so that the window's thread need not make them
            return document

        def finish(handle: Callable[..., object], outcome: object) -> None:
            if isinstance(outcome, NeedsArguments):
                self._ask_call(outcome)
            else:
                handle(outcome)
            if slow:
                self._enqueue()

        slow = size > QUICK_BYTES
        self.tasks.run(label, work, partial(finish, show), partial(finish, refuse), slow=slow)

    def _ask_call(self, error: NeedsArguments) -> None:
        from ascstudio.panels.code.call_dialog import CallDialog

        file = SourceFile(error.text, error.signatures, Path(error.file) if error.file else None)
        CallDialog(self._workspace, file, self._workspace.show_document).open()

    def _open(self, path: Path, refuse: Refuse) -> None:
        try:
            with blamed_on(path):
                path = script_of(path) or path
                kind, size = kind_of(path), path.stat().st_size
                needs_tab = kind == "profile" and is_capture(path)
                # The stamp comes first, so that a write during the read counts as a later change.
                origin = Origin.of(path)
        except InputError as error:
            refuse(error)
            return
        if kind != "graph":
            self._open_in_panel(path, kind, needs_tab)
        elif path.is_dir():
            self._open_folder(path, refuse)
        else:
            label, read = tr("Opening {name}", name=path.name), partial(dispatch.load, path)
            self._read(label, read, size, partial(self._show, origin), refuse)

    def _show(self, origin: Origin, document: Document) -> None:
        workspace, path = self._workspace, Path(origin.path)
        workspace.preferences.note_recent(path)

        def replace(old: Tab | None) -> None:
            workspace.show_document(document, path.name, origin)
            if old:
                workspace.remove_tab(old)

        if (tab := self._tab_of(path)) is None:
            replace(None)
        elif not tab.settle():
            question = tr("Open {name} again and lose your changes to it?", name=path.name)
            dialogs.confirm(workspace, question, tr("Open"), partial(replace, tab))
        elif tab.session.origin != origin:
            replace(tab)

    def _open_folder(self, path: Path, refuse: Refuse) -> None:
        """A folder that is open is read again, since a compile may have added to it."""
        from ascstudio.window.tabs.compare_tabs import FolderTab

        def give_up(error: InputError | None) -> None:
            workspace.remove_tab(tab)
            if error:
                refuse(error)

        workspace, old, tab = self._workspace, self._tab_of(path), FolderTab(path)
        tab.failed.connect(give_up)
        workspace.add_tab(tab)
        if old:
            workspace.remove_tab(old)
        workspace.preferences.note_recent(path)

    def _open_in_panel(self, path: Path, kind: FileKind, needs_tab: bool) -> None:
        workspace = self._workspace
        setup = workspace.session.document.profile
        if needs_tab and not (setup.config and setup.capture is None):  # a config may be waiting for its capture
            workspace.show_document(new_document(), path.absolute().name)
            workspace.preferences.note_recent(path)
        record = next(each for each in PANELS.values() if kind in each.opens)
        tab, dock = workspace.document_tab(), workspace.docks[record.key]
        tab.is_spare, panel = False, tab.panel(record)
        if (kind == "profile" or not tab.session.graph.nodes) and not dock.isFloating():
            workspace.docks.maximise(dock)
        else:
            workspace.docks.bring_up(record.key)
        record.opens[kind](panel, path)

    def _tab_of(self, path: Path) -> Tab | None:
        """If the path is open, its tab comes into view."""
        for tab in self._workspace.tabs:
            with suppress(OSError):
                if tab.path and tab.path.samefile(path):
                    self._workspace.tabs.show(tab)
                    return tab
        return None

    def refuse(self, error: InputError) -> None:
        self._failures.append(f"{tr('The file was not opened.')} {describe(error)}")
        self._workspace.notices.post("failure", Severity.ERROR, "\n".join(self._failures))


def _turn(path: Path) -> int:
    """A capture leads away to its own tab, and its config must follow it there."""
    with suppress(InputError, OSError):
        return 0 if kind_of(path) != "profile" else 1 if is_capture(path) else 2
    return 0
