"""The controls of a real compile, and what came of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QLineEdit, QPushButton, QTabWidget, QVBoxLayout, QWidget

from ascmodel.devices import RELEASES, release_of
from ascmodel.errors import InputError
from ascmodel.findings import has_errors
from ascmodel.i18n import tr
from ascmodel.overwriting import OverwriteError
from ascmodel.storage.documents import snapshot
from ascmodel.toolchain.compiler import Compilation, compile_document, usual_command
from ascmodel.toolchain.kernel_text import own_functions, tiling_structs
from ascstudio.panels.code.view import CodeView
from ascstudio.session import Change, Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets import dialogs
from ascstudio.widgets.findings_list import FindingsList
from ascstudio.widgets.labels import Note, describe, tooltip

COMMAND_KEY = "toolchain_python"
MOST_FINDINGS = 4


class CompilePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.result: Compilation | None = None
        self._is_stale, self._graphs = False, session.document.graphs
        self._folder: Path | None = None
        self._scratch: TemporaryDirectory[str] | None = None
        self._build()
        self._show(None)
        self._show_release()
        session.graph_changed.connect(self._note_change)
        session.graph_replaced.connect(self._note_replacement)
        session.binding("release").changed.connect(self._show_release)
        session.binding("device").changed.connect(self._mark_stale)

    def compile(self) -> None:
        session = self._session
        self._keep_command()
        work = partial(compile_document, snapshot(session.document), self.command.text().strip(), session.index)
        self._show(None)
        self._is_stale, self._graphs = False, session.document.graphs
        self.tasks.run(tr("Compiling…"), lambda progress: work(progress=progress), self._finish, self._fail)

    def open_stages(self) -> None:
        if self.result and self.result.answer.stages:
            self._write_stages(self.result, self._session.path_requested.emit)
        else:
            self._session.status.emit(tr("There are no stages yet. Compile first."))

    def _finish(self, result: Compilation) -> None:
        self._show(result)
        if result.answer.stages and not result.cause:
            self._write_stages(result, self._session.stages_written.emit)

    def _write_stages(self, result: Compilation, then: Callable[[Path], object]) -> None:
        """They stay on disk while the document is open."""
        if self._folder:
            then(self._folder)
            return
        if self._scratch is None:
            self._scratch = scratch = TemporaryDirectory(prefix="ascstudio-", ignore_cleanup_errors=True)
            self.destroyed.connect(lambda: scratch.cleanup())
        root = Path(self._scratch.name)
        folder = root / str(len(list(root.iterdir()))) / tr("{name} stages", name=Path(self._session.name).stem)

        def written(_: None) -> None:
            self._folder = folder if result is self.result else None
            then(folder)

        self.tasks.run(tr("Saving…"), lambda _: result.write(folder), written, self._fail, writes=True)

    def save(self, folder: Path, *, force: bool = False) -> None:
        def failed(error: InputError) -> None:
            if isinstance(error, OverwriteError):
                dialogs.confirm(self, describe(error), tr("Replace"), partial(self.save, folder, force=True))
            else:
                self._fail(error)

        if result := self.result:
            done = partial(self._session.status.emit, tr("Saved the kernel and its stages to {path}.", path=folder))
            self.tasks.run(
                tr("Saving…"), lambda _: result.write(folder, force=force), lambda _: done(), failed, writes=True
            )

    def _build(self) -> None:
        self.compile_button = QPushButton(tr("Compile"), default=True)
        self.compile_button.clicked.connect(self.compile)
        self.command = QLineEdit(self._session.recall(COMMAND_KEY), placeholderText=usual_command())
        self.command.setToolTip(
            tooltip(
                tr("The command that starts a Python with pyautofuse, such as: docker exec -i box python3"),
                tr("It is kept in your settings, and never in a document."),
            )
        )
        self.command.editingFinished.connect(self._keep_command)
        self.command.returnPressed.connect(self.compile)
        self.release = QComboBox()
        self.release.addItems(list(RELEASES))
        self.release.setToolTip(tr("The release of the toolchain that ops are checked against"))
        self.release.textActivated.connect(self._choose_release)
        self.stages_button = QPushButton(tr("Open the stages"))
        self.stages_button.clicked.connect(self.open_stages)
        self.save_button = QPushButton(tr("Save…"))
        self.save_button.clicked.connect(
            lambda: dialogs.choose_folder(self, tr("Save the kernel"), self._session.folder, self.save)
        )
        controls = QHBoxLayout()
        controls.addWidget(self.compile_button)
        controls.addWidget(QLabel("Python"))
        controls.addWidget(self.command, 1)
        for widget in (QLabel(tr("Release")), self.release, self.stages_button, self.save_button):
            controls.addWidget(widget)
        self.tasks, self.status = TaskBar(), Note()
        self.findings = FindingsList(fits=True)
        self.findings.chosen.connect(self._session.reveal_finding)
        self.findings.fix_chosen.connect(self._session.apply_fix)
        self.kernel, self.tiling, self.log = CodeView(), CodeView(), CodeView()
        self.pages = QTabWidget(documentMode=True)
        for view, title in ((self.kernel, tr("Kernel")), (self.tiling, tr("Tiling struct")), (self.log, tr("Log"))):
            self.pages.addTab(view, title)
        self._hint = Note(
            tr("Press Compile to give the graph to an installed toolchain, and read the kernel it makes.")
        )
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 4)
        column.setSpacing(4)
        column.addLayout(controls)
        for part in (self.tasks, self.status, self.findings):
            column.addWidget(part)
        column.addWidget(self.pages, 1)
        column.addWidget(self._hint, 1)

    def _show(self, result: Compilation | None) -> None:
        self.result, self._folder = result, None
        self.pages.setVisible(bool(result))
        self._hint.setVisible(not result)
        self.save_button.setEnabled(bool(result))
        self.stages_button.setEnabled(bool(result and result.answer.stages))
        if not result:
            self.status.tell("")
            self.findings.show_findings([])
            return
        answer = result.answer
        self.kernel.show_lines(own_functions(answer.kernel).splitlines())
        self.tiling.show_lines(tiling_structs(answer.tiling_data).splitlines())
        self.log.show_lines(answer.log.splitlines())
        self.pages.setCurrentWidget(self.log if result.cause else self.kernel)
        self._show_status()
        if result.cause and result.cause.place.node and not self._is_stale:
            self._session.reveal_finding(result.cause)

    def _show_status(self) -> None:
        if result := self.result:
            tone = "error" if has_errors(result.findings) else "good"
            remark = tr("The graph has changed since.") if self._is_stale else ""
            self.status.tell(f"{result.summary} {remark}".strip(), "muted" if self._is_stale else tone)
            self.findings.show_findings([] if self._is_stale else result.findings[:MOST_FINDINGS])

    def _fail(self, error: InputError) -> None:
        self.status.tell(describe(error), "error")

    def _note_change(self, change: Change) -> None:
        if change.alters_graph:
            self._mark_stale()

    def _note_replacement(self) -> None:
        """Going from one inner graph to another changes nothing."""
        if self.result and self._graphs is not self._session.document.graphs:
            self._mark_stale()

    def _mark_stale(self) -> None:
        self._is_stale = True
        self._show_status()

    def _keep_command(self) -> None:
        self._session.remember(COMMAND_KEY, self.command.text().strip())

    def _show_release(self) -> None:
        self.release.setCurrentText(release_of(self._session.document.release).name)

    def _choose_release(self, name: str) -> None:
        self._session.binding("release").edit(tr("Choose the release"), None if name == "master" else name)
