"""The files around a C++ file: which header an `#include` names, and which source file goes with it."""

import os
from collections import defaultdict
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath

from ascmodel.errors import InputError
from ascmodel.files import read_bytes
from ascmodel.formats.format import Content

_HEADERS, _SOURCES = (".h", ".hpp"), (".cpp", ".cc")
_MOST_FOLDERS = 20_000


class CppProject:
    """The build's search paths are not known, so the nearest file of a name is taken, and none if two are as near."""

    def __init__(self, file: Path) -> None:
        self.file = file.resolve()
        self._texts: dict[Path, str] = {}

    def header(self, name: str, user: Path) -> Path | None:
        given = PurePosixPath(name)
        if given.suffix not in _HEADERS or given.is_absolute():
            return None
        if _is_file(beside := user.parent / name):
            return beside.resolve()
        return _nearest(
            [each for each in self._files[given.name] if each.parts[-len(given.parts) :] == given.parts], user
        )

    def source(self, header: Path) -> Path | None:
        names = [header.stem + suffix for suffix in _SOURCES]
        beside = [path for name in names if _is_file(path := header.with_name(name))]
        found = _nearest(beside or [each for name in names for each in self._files[name]], header)
        return None if found == self.file else found

    def text(self, path: Path) -> str:
        """Empty for a file that cannot be read, whose functions then stay unknown."""
        if path not in self._texts:
            try:
                self._texts[path] = Content(read_bytes(path)).text
            except (InputError, OSError):
                self._texts[path] = ""
        return self._texts[path]

    def shown(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.file.parent)).as_posix()

    @cached_property
    def _files(self) -> defaultdict[str, list[Path]]:
        """By name, those of the repository, or else of the outermost CMake project."""
        folders = self.file.parents
        tops = [each for each in folders if os.access(each / ".git", os.F_OK)][:1]
        tops = tops or [each for each in folders if _is_file(each / "CMakeLists.txt")][-1:]
        found: defaultdict[str, list[Path]] = defaultdict(list)
        for top in tops:
            walk = os.walk(top)
            for folder, inner, names in islice(walk, _MOST_FOLDERS):
                inner[:] = [name for name in inner if not name.startswith(".")]
                for name in names:
                    if name.endswith(_HEADERS + _SOURCES):
                        found[name].append(Path(folder, name))
            if next(walk, None):  # a nearer file may be among those not seen
                found.clear()
        return found


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  Path.is_file raises for a name that is too long, or a closed folder


def _nearest(paths: list[Path], user: Path) -> Path | None:
    shared = {path: len(Path(os.path.commonpath([path, user])).parts) for path in paths if _is_file(path)}
    most = max(shared.values(), default=0)
    best = [path for path, count in shared.items() if count == most]
    return best[0] if len(best) == 1 else None
