"""Source references: `file:line` or `file:first-last`."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from ascmodel.errors import InputError
from ascmodel.files import read_bytes
from ascmodel.i18n import tr
from ascmodel.profile.parts.schema import REFERENCE
from ascmodel.profile.readers.folders import files_below


class Sources:
    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = list(dict.fromkeys(folder.absolute() for folder in folders))

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        return {file.name: file for folder in reversed(self._folders) for file in files_below(folder)}

    def why_broken(self, reference: str) -> str | None:
        """Why the reference leads nowhere, if it does not."""
        if not (match := REFERENCE.fullmatch(reference)):
            return tr("“{ref}” is not of the form file:line or file:first-last.", ref=reference)
        first, last = int(match[2]), int(match[3] or match[2])
        if not 1 <= first <= last:
            return tr("The lines of “{ref}” are not a range.", ref=reference)
        count = self._line_count(Path(match[1]))
        if count is None:
            return tr("The file of “{ref}” was not found beside the config or in a source folder.", ref=reference)
        return tr("“{ref}” lies past the file's {count} lines.", ref=reference, count=count) if last > count else None

    def _line_count(self, name: Path) -> int | None:
        try:
            file = next((folder / name for folder in self._folders if (folder / name).is_file()), None)
            file = file or self._by_name.get(name.name)
            return len(read_bytes(file).splitlines()) if file and file.is_file() else None
        except (OSError, InputError):
            return None
