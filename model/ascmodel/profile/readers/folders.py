"""Which files make up the capture that a path stands for."""

import os
import re
from collections.abc import Container, Iterator
from itertools import islice
from pathlib import Path

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.names import some
from ascmodel.profile.capture_names import BEST_FIRST, DATABASES, SUMMARIES, is_named
from ascmodel.profile.readers.log import FileFindings

_MAX_FOLDERS = 50_000
RAW_FOLDERS = ("sqlite", "FRAMEWORK", "__MACOSX")
"""They hold what an export is made from, in files of like names."""
_SLICE = re.compile(r"(.*)_slice_?(\d+)(.*)\.csv(?:\.gz)?", re.IGNORECASE)


def files_below(folder: Path, skipped: Container[str] = ()) -> Iterator[Path]:
    """Files at any depth, hidden folders aside. The search gives up in a tree far larger than a project."""
    for parent, folders, names in islice(os.walk(folder), _MAX_FOLDERS):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in skipped)
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def capture_files(path: Path, log: FileFindings) -> list[Path]:
    chosen = _choose_in(path, log) if path.is_dir() else path
    return _with_sibling_slices(chosen, log)


def _choose_in(folder: Path, log: FileFindings) -> Path:
    files = list(files_below(folder, RAW_FOLDERS))
    for pattern in BEST_FIRST:
        found = [file for file in files if is_named(file.name, (pattern,))]
        exports = [file for file in found if not (match := _SLICE.fullmatch(file.name)) or int(match[2]) == 0] or found
        if len({(file.parent, re.sub(r"_slice_?\d+|_\d{8,}", "", file.name)) for file in exports}) > 1:
            names = some(file.relative_to(folder) for file in exports)
            raise InputError(tr("This folder holds several captures. Open one of them: {names}", names=names))
        if exports:
            newest = max(exports, key=lambda file: re.findall(r"\d{8,}", file.name))
            if len(exports) > 1:
                message = tr("The folder holds several exports. The newest was read: {name}", name=newest.name)
                log.note("several-exports", message)
            return newest
    if any(is_named(file.name, SUMMARIES) for file in files):
        raise InputError(
            tr("This folder holds the profiler's totals but no kernels. Bring its kernel_details.csv too.")
        )
    raise InputError(
        tr("This folder holds no kernel_details.csv, op_summary*.csv, raw_ops*.json or profiler database.")
    )


def database_beside(table: Path) -> Path | None:
    """The database that the profiler wrote with this table. It knows when each kernel was launched."""
    folders = [table.parent, *([table.parent.parent] if table.parent.name == "mindstudio_profiler_output" else ())]
    found = (file for folder in folders for file in folder.glob("*.db") if is_named(file.name, DATABASES))
    return max(found, default=None)


def _with_sibling_slices(path: Path, log: FileFindings) -> list[Path]:
    """Slices are stamped as they are written, so in order of stamp an export runs until the numbers start again."""
    own = _SLICE.fullmatch(path.name)
    if not own or not path.is_file():
        return [path]
    matches = [_SLICE.fullmatch(file.name) for file in path.parent.iterdir()]
    exports: list[dict[int, Path]] = []
    for _, number, name in sorted((m[3], int(m[2]), m[0]) for m in matches if m and m[1] == own[1]):
        if not exports or number in exports[-1]:
            exports.append({})
        exports[-1][number] = path.with_name(name)
    slices = next(export for export in exports if path in export.values())
    if max(slices) >= len(slices):
        absent = next(number for number in range(len(slices)) if number not in slices)
        log.add("missing-slice", tr("Slice {number} is missing, so its kernels are in no total.", number=absent))
    if len(slices) > 1:
        log.note("slices", tr("{count} slices were read as one capture.", count=len(slices)))
    return [slices[number] for number in sorted(slices)]
