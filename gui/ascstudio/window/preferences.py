"""What is remembered between runs."""

import os
from pathlib import Path
from typing import Any, Self

from PySide6.QtCore import QSettings, QStandardPaths

MAX_RECENT = 10


class Preferences:
    """With no folder, nothing is read from disk or written to it, and no copies are kept for recovery."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._stored = folder and QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        self._fleeting: dict[str, object] = {}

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

    @property
    def recent(self) -> list[str]:
        # An INI file gives a list of one back as its entry.
        value = self._get("recent") or []
        return [str(path) for path in (value if isinstance(value, list) else [value])]

    def note_recent(self, path: str) -> None:
        self.set("recent", list(dict.fromkeys([path, *self.recent]))[:MAX_RECENT])

    def _get(self, key: str) -> Any:
        return self._stored.value(key) if self._stored else self._fleeting.get(key)
