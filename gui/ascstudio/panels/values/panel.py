"""The controls of a run. NumPy and pyqtgraph are loaded by the first one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from ascmodel.document.edits.selection import entry_of
from ascmodel.errors import InputError
from ascmodel.findings import Finding, worst_first
from ascmodel.i18n import tr
from ascmodel.overwriting import OverwriteError
from ascmodel.progress import Progress
from ascmodel.storage.documents import snapshot
from ascstudio.panels.program_source import ProgramSource
from ascstudio.panels.values import comparing
from ascstudio.plot_loading import load_plots
from ascstudio.session import Change, Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets import dialogs
from ascstudio.widgets.labels import Note, describe, tooltip
from ascstudio.widgets.sizes_field import ChosenSizes, SizesField
from ascstudio.widgets.when_seen import WhenSeen

if TYPE_CHECKING:
    from ascmodel.execution.run.inspection import Inspection
    from ascstudio.panels.values.results import Results

_RANDOM, _COUNTING, _FILES = range(3)


class ValuesPanel(QWidget):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self._program = ProgramSource(session)
        self._files: Sequence[str] = ()
        self._expected: Sequence[str] = ()
        self._files_read: Sequence[Path] = ()
        self._edits = self._edits_at_run = 0
        self.inspection: Inspection | None = None
        self.results: Results | None = None
        self._build()
        self._show(None)
        self.use_files(())
        self._offer = WhenSeen(self, self._offer_sizes)
        session.graph_changed.connect(self._on_graph_changed)
        session.graph_replaced.connect(self._on_graph_replaced)

    @property
    def is_stale(self) -> bool:
        return self.inspection is not None and self._edits != self._edits_at_run

    def run(self) -> None:
        try:
            build, choose = self._program.snapshot(), self.sizes.request()
        except InputError as error:
            self._fail(error)
            return
        source, seed, edits = self.source.currentIndex(), self.seed.value(), self._edits
        paths, expected = self._files if source == _FILES else (), self._expected

        def work(progress: Progress) -> "tuple[Inspection, list[Path], ChosenSizes]":
            from ascmodel.execution.run.golden import read_inputs
            from ascmodel.execution.run.inputs import Inputs
            from ascmodel.execution.run.inspection import inspect
            from ascmodel.execution.run.plan import Plan

            program, files = build(), read_inputs(paths)
            choice = choose(program)
            inputs = Inputs(files.arrays, None if paths else "counting" if source == _COUNTING else "random", seed)
            inspection = inspect(Plan(program, choice.sizes), inputs, progress)
            comparing.compare(inspection, expected)
            return inspection, files.paths, choice

        def done(result: "tuple[Inspection, list[Path], ChosenSizes]") -> None:
            inspection, self._files_read, choice = result
            self._edits_at_run = edits
            self.sizes.show_choice(choice)
            self._show(inspection)

        self.tasks.run(tr("Running…"), work, done, self._fail, needs=load_plots())

    def use_files(self, paths: Sequence[str]) -> None:
        self._files = paths
        names = ", ".join(Path(path).name for path in paths)
        self.source.setToolTip(
            tooltip(tr("Counting gives each element its own address, which shows a wrong stride."), names)
        )
        self.source.setCurrentIndex(_FILES if paths else _RANDOM)
        self._on_settings_changed()

    def expect(self, paths: Sequence[str]) -> None:
        """Run, and compare with a device's outputs: on the inputs that lie with them, if there are any."""
        from ascmodel.execution.run.expected import holds_inputs

        if beside := [path for path in paths if holds_inputs(Path(path))]:
            self.use_files(beside[:1])
        self._expected = paths
        self.run()

    def save_case(self, folder: Path, *, force: bool = False) -> None:
        from ascmodel.execution.run.cases import write_case

        if self.inspection:
            document, run = snapshot(self._session.document), self.inspection.run
            write = partial(write_case, document, entry_of(document, self._session.index), run, folder)
            self._save(folder, write, force=force)

    def save_golden(self, path: Path, *, force: bool = False) -> None:
        from ascmodel.execution.run.golden import write_golden

        if self.inspection:
            self._save(path, partial(write_golden, self.inspection.run, path, self._files_read), force=force)

    def _save(self, path: Path, write: Callable[..., Sequence[Finding] | None], *, force: bool) -> None:
        def done(findings: Sequence[Finding] | None) -> None:
            worst = next(iter(worst_first(findings or ())), None)
            saved = tr("Saved the inputs and outputs to {path}.", path=path)
            self.status.tell(*((f"{saved} {worst.message}", worst.severity.value) if worst else (saved, "good")))

        def failed(error: InputError) -> None:
            if isinstance(error, OverwriteError) and not force:
                question = tr("{name} holds something other than this graph's golden data.", name=path.name)
                dialogs.confirm(self, question, tr("Replace it"), partial(self._save, path, write, force=True))
            else:
                self._fail(error)

        self.tasks.run(tr("Saving…"), lambda _: write(force=force), done, failed, writes=True)

    def _build(self) -> None:
        self.run_button = QPushButton(tr("Run"), default=True)
        self.run_button.clicked.connect(self.run)
        self.sizes = SizesField()
        self.sizes.returnPressed.connect(self.run)
        self.sizes.textEdited.connect(self._on_settings_changed)
        self.source = QComboBox()
        self.source.setAccessibleName(tr("Inputs"))
        self.source.addItems([tr("Random"), tr("Counting"), tr("Files…")])
        self.source.activated.connect(self._on_source_chosen)
        self.seed = QSpinBox(maximum=9999, prefix=tr("Seed") + " ")
        self.seed.valueChanged.connect(self._on_settings_changed)
        self.nonfinite_button = QPushButton(tr("Find NaN"))
        self.nonfinite_button.setToolTip(tr("Go to the first node in which a NaN or an Inf appears, then to the next"))
        self.save_button = QPushButton(tr("Save"))
        self.save_button.setToolTip(tr("Save the inputs and outputs as golden data"))
        menu = QMenu(self.save_button)
        menu.addAction(tr("As an .npz file…"), self._choose_npz)
        menu.addAction(tr("As a folder of .bin files…"), self._choose_folder)
        menu.addAction(tr("As a case folder for ascir_tool…"), self._choose_case)
        self.save_button.setMenu(menu)
        self.compare_button = QPushButton(tr("Compare"))
        self.compare_button.setToolTip(tr("Compare the outputs with those of a device"))
        menu = QMenu(self.compare_button)
        menu.addAction(tr("With files…"), self.choose_expected)
        menu.addAction(tr("With a folder…"), self._choose_expected_folder)
        menu.addAction(tr("With nothing"), lambda: self.expect(()))
        self.compare_button.setMenu(menu)
        controls = QHBoxLayout()
        controls.addWidget(self.run_button)
        controls.addWidget(QLabel(tr("Sizes")))
        controls.addWidget(self.sizes, 1)
        for widget in (
            QLabel(tr("Inputs")),
            self.source,
            self.seed,
            self.nonfinite_button,
            self.compare_button,
            self.save_button,
        ):
            controls.addWidget(widget)
        self.status, self.tasks = Note(), TaskBar()
        self._hint = Note(tr("Press Run to compute the graph on the CPU, then click any node to see its values."))
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(6, 4, 6, 4)
        self._column.setSpacing(4)
        self._column.addLayout(controls)
        self._column.addWidget(self.tasks)
        self._column.addWidget(self.status)
        self._column.addWidget(self._hint, 1)

    def _show(self, inspection: "Inspection | None") -> None:
        self.inspection = inspection
        if inspection and self.results is None:
            from ascstudio.panels.values.results import Results

            self.results = Results(self._session)
            self.nonfinite_button.clicked.connect(self.results.find_nonfinite)
            self._column.addWidget(self.results, 1)
        self._hint.setVisible(inspection is None)
        if self.results:
            self.results.setVisible(inspection is not None)
            self.results.show_inspection(inspection)
        self.nonfinite_button.setEnabled(bool(inspection and inspection.origins))
        self._tell_state()

    def _tell_state(self) -> None:
        run = self.inspection.run if self.inspection else None
        self.save_button.setEnabled(bool(run and run.outputs and run.is_complete and not self.is_stale))
        if self.results:
            self.results.set_stale(self.is_stale)
        if self.is_stale:
            self.status.tell(tr("These values are stale: something changed after the run. Press Run."), "warning")
        elif self.inspection and (checks := comparing.checks_of(self.inspection)):
            self.status.tell(*comparing.verdict(checks))
        elif run and run.findings:
            worst = worst_first(run.findings)[0]
            more = tr("There are {count} more in the list.", count=len(run.findings) - 1) if run.findings[1:] else ""
            self.status.tell(f"{worst.place.node}: {worst.message} {more}", worst.severity.value)
        else:
            self.status.tell("")

    def _fail(self, error: InputError) -> None:
        self.status.tell(describe(error), "error")

    def _offer_sizes(self) -> None:
        """Whatever is wrong, the next run explains."""
        if not self.tasks.busy:
            with suppress(InputError):
                build, choose = self._program.snapshot(), self.sizes.request()
                self.tasks.run(tr("Reading…"), lambda _: choose(build()), self.sizes.show_choice, lambda error: None)

    def _on_settings_changed(self) -> None:
        was_stale = self.is_stale
        self._edits += 1
        if self.is_stale and not was_stale:
            self._tell_state()

    def _on_graph_changed(self, change: Change) -> None:
        if change.alters_graph:
            self._on_settings_changed()
        if change.edit.header:
            self._offer.request()

    def _on_graph_replaced(self) -> None:
        if self._program.follow():
            self.tasks.cancel()
            self.sizes.forget()
            self._show(None)
            self._expected = ()
            self.use_files(())
            self._offer.request(0)

    def _on_source_chosen(self, index: int) -> None:
        def run_on(paths: list[Path]) -> None:
            self.use_files([str(path) for path in paths])
            self.run()

        if index == _FILES:
            self.use_files(self._files)
            kinds = tr("Arrays (*.npz *.npy *.bin)")
            dialogs.choose_files(self, tr("Choose the inputs"), self._session.folder, run_on, kinds)
        else:
            self.run()

    def choose_expected(self) -> None:
        def compare(paths: list[Path]) -> None:
            self.expect([str(path) for path in paths])

        kinds = tr("Arrays (*.npz *.npy *.bin)")
        dialogs.choose_files(self, tr("Choose the device's outputs"), self._session.folder, compare, kinds)

    def _choose_expected_folder(self) -> None:
        title = tr("Choose the device's outputs")
        dialogs.choose_folder(self, title, self._session.folder, lambda path: self.expect([str(path)]))

    def _choose_case(self) -> None:
        dialogs.choose_folder(self, tr("Save golden data"), self._session.folder, self.save_case)

    def _choose_npz(self) -> None:
        suggestion = self._session.folder / "golden.npz"
        dialogs.choose_target(
            self, tr("Save golden data"), suggestion, partial(self.save_golden, force=True), "NumPy (*.npz)"
        )

    def _choose_folder(self) -> None:
        dialogs.choose_folder(self, tr("Save golden data"), self._session.folder, self.save_golden)
