"""The settings that the panel's own are compared with. They are not part of the document."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.options.importing import import_text
from ascmodel.options.lint import lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Settings
from ascmodel.storage.option_files import read_options
from ascstudio.panels.options.state import OptionsState


class OtherSettings(QObject):
    changed = Signal()

    def __init__(self, state: OptionsState) -> None:
        super().__init__(state)
        self._state = state
        self.settings: Settings | None = None
        self.caption = ""
        """Their name, and their worst finding: what could not be read would look like a default."""

    def read_file(self, path: Path) -> None:
        self._read(path.name, lambda: read_options(path, self._state.settings.front_end))

    def read_clipboard(self) -> None:
        text, bare = QGuiApplication.clipboard().text(), Settings(self._state.settings.front_end)
        self._read(tr("the clipboard"), lambda: import_text(bare, text).settings)

    def _read(self, name: str, read: Callable[[], Settings]) -> None:
        try:
            self.settings = read()
        except InputError as error:
            self._state.failed.emit(error)
            return
        warnings = [each.message for each in lint(Resolution(self.settings)) if each.severity is not Severity.INFO]
        self.caption = "\n".join([tr("There: {name}", name=name), *warnings[:1]])
        self.changed.emit()
