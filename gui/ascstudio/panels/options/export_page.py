"""The preview of each exported form, to copy or to save."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QPushButton, QWidget

from ascmodel.errors import InputError
from ascmodel.files import encode, restored_path
from ascmodel.findings import Severity, has_errors
from ascmodel.i18n import tr
from ascmodel.options.exporting import FORMS, Export, export, gives_script, native_form
from ascmodel.options.importing import differs_from_import
from ascmodel.options.settings import FrontEnd, UserScript
from ascmodel.overwriting import write_output
from ascstudio.panels.options.marked_text import ChangedText
from ascstudio.panels.options.pages import OptionsPage, add_row
from ascstudio.panels.options.state import OptionsState
from ascstudio.widgets import dialogs
from ascstudio.widgets.findings_list import FindingsList
from ascstudio.widgets.labels import Note, describe
from ascstudio.widgets.pending import text_holders


class ExportPage(OptionsPage):
    def __init__(self, state: OptionsState, panel: QWidget) -> None:
        super().__init__(state)
        self._panel = panel
        self._front_end: FrontEnd | None = None
        self._export = Export("", [])
        self._saved: bytes | None = None
        self.form = QComboBox()
        for name, form in FORMS.items():
            self.form.addItem(tr(form.title), name)
        self.copy_button = QPushButton(tr("Copy"))
        self.save_button = QPushButton(tr("Save…"))
        self.preview = ChangedText()
        self.notes = FindingsList()
        self.status = Note()
        add_row(self.column, self.form, self.copy_button, self.save_button, stretch=self.form)
        self.column.addWidget(self.preview, 3)
        self.column.addWidget(self.notes, 2)
        self.column.addWidget(self.status)
        self.form.currentIndexChanged.connect(self.refresh)
        self.copy_button.clicked.connect(lambda: self._unless_pending(self._copy))
        self.save_button.clicked.connect(lambda: self._unless_pending(self._save))

    def refresh(self) -> None:
        if self._front_end != self.state.settings.front_end:
            self._front_end = self.state.settings.front_end
            self.form.setCurrentIndex(self.form.findData(native_form(self._front_end)))
        self._export = export(self.state.resolution, self.form.currentData())
        script = self._script()
        self.preview.show_text(self._export.text, script.text if script else None)
        self.notes.show_findings(self._export.notes)
        self.notes.setVisible(bool(self._export.notes))
        if has_errors(self.state.findings):
            self.status.tell(tr("The settings have errors, which are exported as they are."), "error")
        elif script and script.text == self._export.text:
            self.status.tell(tr("This is your script, unchanged."), "muted")
        elif script:
            self.status.tell(tr("This is your script, with only the options changed."), "muted")
        elif all(note.severity is Severity.INFO for note in self._export.notes):
            self.status.tell(tr("This has the effect that the panel shows."), "muted")
        else:
            self.status.tell("")

    def reveal(self, line: int) -> None:
        """A line of the imported script."""
        self.catch_up()
        forms = (name for name in FORMS if gives_script(self.state.settings, name))
        self.form.setCurrentIndex(self.form.findData(next(forms, self.form.currentData())))
        self.preview.select_line(line)

    def _script(self) -> UserScript | None:
        return self.state.settings.script if gives_script(self.state.settings, self.form.currentData()) else None

    def _unless_pending(self, then: Callable[[], None]) -> None:
        holders = text_holders(self._panel)
        for holder in holders:
            holder.commit_text()
        if titles := [pending.title for holder in holders for pending in holder.pending_texts()]:
            question = tr("What you typed in “{name}” is not applied, so the export lacks it.", name=titles[0])
            dialogs.confirm(self, question, tr("Export without it"), then)
        else:
            then()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._export.text.removeprefix("\ufeff").rstrip("\r\n"))
        if has_errors(self.state.findings):
            self.status.tell(tr("Copied, with the errors that are not yet fixed."), "error")
        else:
            self.status.tell(tr("Copied."), "good")

    def _save(self) -> None:
        script = self._script()
        suggestion = Path(
            restored_path(script.path) if script and script.path else FORMS[self.form.currentData()].file_name
        )
        dialogs.choose_target(self, tr("Save the export"), suggestion, self.save_to)

    def save_to(self, path: Path) -> None:
        script = self._script()
        if script and differs_from_import(script, path) and not self._was_saved_here(path):
            question = tr("{name} was changed after it was imported. Saving undoes those changes.", name=path.name)
            dialogs.confirm(self, question, tr("Save anyway"), lambda: self._write(path))
        else:
            self._write(path)

    def _was_saved_here(self, path: Path) -> bool:
        with suppress(OSError):
            return path.read_bytes() == self._saved
        return False

    def _write(self, path: Path) -> None:
        try:
            write_output(path, self._export.text, force=True)  # the dialog has asked
            self._saved = encode(self._export.text)
            self.status.tell(tr("Saved as {path}.", path=path), "good")
        except InputError as error:
            self.status.tell(describe(error), "error")
