"""What is remembered between runs."""

import os
from pathlib import Path
from typing import Any, Self

from PySide6.QtCore import QObject, QSettings, QStandardPaths, Signal

from ascmodel.files import restored_path, stored_path

MAX_RECENT = 10


class Preferences(QObject):
    """With no folder, nothing is read from disk or written to it, and no copies are kept for recovery."""

    chosen = Signal(str)
    """The user changed this setting."""

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self.folder, self.recovery_folder = folder, folder and folder / "recovery"
        self._stored = folder and QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        self._fleeting: dict[str, object] = {}
        if not self.text("theme") and (theme := self.text("look")):  # its name in release 0.1
            self.set("theme", theme)

    @classmethod
    def of_user(cls) -> Self:
        usual = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "ascstudio")
        return cls(Path(os.environ.get("ASCSTUDIO_HOME") or usual))

    def text(self, key: str, default: str = "") -> str:
        value = self._get(key)
        return value if isinstance(value, str) else default

    def holds(self, key: str, value: str) -> bool:
        """For a setting that follows the system until the user chooses."""
        return self.text(key, "system") == value

    def set(self, key: str, value: str | list[str]) -> None:
        if self._stored:
            self._stored.setValue(key, value)
        else:
            self._fleeting[key] = value

    def choose(self, key: str, value: str) -> None:
        self.set(key, value)
        self.chosen.emit(key)

    @property
    def recent(self) -> list[Path]:
        # An INI file gives a list of one back as its entry.
        value = self._get("recent") or []
        return [Path(restored_path(str(path))) for path in (value if isinstance(value, list) else [value])]

    @property
    def last_folder(self) -> Path:
        return next((path.parent for path in self.recent), Path())

    def note_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:MAX_RECENT]
        self.set("recent", [stored_path(str(each)) for each in paths])

    def _get(self, key: str) -> Any:
        return self._stored.value(key) if self._stored else self._fleeting.get(key)
