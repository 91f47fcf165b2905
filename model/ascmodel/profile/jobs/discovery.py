"""Which folders of a job belong to which rank."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.names import some
from ascmodel.profile.capture_names import BEST_FIRST, SUMMARIES, is_named
from ascmodel.profile.json_files import read_json
from ascmodel.profile.readers.folders import RAW_FOLDERS, files_below
from ascmodel.profile.readers.log import FileFindings

WHOLE_CAPTURE = "all"
"""The id of the step that is the whole capture."""

_EXPORT_FOLDERS = ("ASCEND_PROFILER_OUTPUT", "mindstudio_profiler_output")
_RANK_IN_FILE = re.compile(r"(?:profiler_info|_profiler)_(\d{1,9})\.(?:json|db)$")
_RANK_IN_FOLDER = re.compile(r"rank[_-]?(\d{1,7})(?!\d)", re.IGNORECASE)
_DEVICE_IN_FOLDER = re.compile(r"^device_(\d{1,7})$")


class RankFolder(NamedTuple):
    rank: int
    folder: Path
    files: list[Path]

    @property
    def has_kernels(self) -> bool:
        return any(is_named(file.name, BEST_FIRST) for file in self.files)

    def file(self, name: str) -> Path | None:
        return next((file for file in self.files if file.name.lower() == name), None)


def find_ranks(path: Path, log: FileFindings, least: int = 2) -> list[RankFolder]:
    """Empty unless the folder holds at least so many ranks of one job."""
    files = list(files_below(path, RAW_FOLDERS)) if path.is_dir() else []
    roots = {_rank_root(file, path) for file in files if is_named(file.name, (*BEST_FIRST, *SUMMARIES))}
    if len(roots) < least:
        return []
    members: dict[Path, list[Path]] = {root: [] for root in sorted(roots)}
    for file in files:
        if root := next((parent for parent in file.parents if parent in members), None):
            members[root].append(file)
    found: dict[int, RankFolder] = {}
    for root, own in members.items():
        rank = _rank_of(root, own)
        if rank is None and len(roots) > 1:
            return []
        if (rank := rank or 0) in found and found[rank].folder.parent != root.parent:
            return []
        folder = RankFolder(rank, root, own)
        found[rank] = max(folder, found.get(rank, folder), key=_stamp)
    if len(found) < least:
        return []
    if len(found) < len(roots):
        log.note("several-exports", tr("Some ranks were profiled more than once. The newest capture of each was read."))
    return sorted(found.values())


def _stamp(rank: RankFolder) -> list[str]:
    return re.findall(r"\d{14,}", rank.folder.name)


def _rank_root(file: Path, top: Path) -> Path:
    """The folder of one process: torch_npu's `*_ascend_pt`, msprof's `PROF_*`, or whatever holds the file."""
    folder = file.parent.parent if file.parent.name in _EXPORT_FOLDERS and file.parent != top else file.parent
    is_inner = folder != top and folder.name.startswith("PROF_")
    holder = folder.parent
    if is_inner and ("_ascend_" in holder.name or (holder / _EXPORT_FOLDERS[0]).is_dir()):
        return holder
    return folder


def _rank_of(root: Path, files: list[Path]) -> int | None:
    if match := next(filter(None, (_RANK_IN_FILE.search(file.name) for file in files)), None):
        return int(match[1])
    for file in files:
        if is_named(file.name, ("profiler_info*.json", "info.json*")):
            stated = str(optional_json(file).get("rank_id"))
            if stated.isdecimal() and len(stated) < 10:
                return int(stated)
    named = [_RANK_IN_FOLDER.search(folder.name) for folder in (root, root.parent)]
    devices = [_DEVICE_IN_FOLDER.search(folder.name) for folder in sorted(root.glob("device_*"))]
    return next((int(match[1]) for match in named + devices if match), None)


def optional_json(file: Path | None) -> dict[str, Any]:
    """A file that only adds to what is known. It counts as empty if it cannot be read."""
    with suppress(InputError):
        return read_json(file) if file else {}
    return {}


def rank_to_show(ranks: list[RankFolder], wanted: int | None, log: FileFindings) -> RankFolder | None:
    if not ranks:
        if wanted is not None:
            raise InputError(tr("This is one capture, not a job of several ranks."))
        return None
    usable = [rank for rank in ranks if rank.has_kernels]
    known = some(rank.rank for rank in usable)
    if not usable:
        raise InputError(tr("No rank of this job has kernels. Only the ranks' totals can be shown."))
    shown = next((rank for rank in usable if wanted in (None, rank.rank)), None)
    if not shown:
        raise InputError(
            tr("There are no kernels for rank {rank}. These ranks have them: {known}", rank=wanted, known=known)
        )
    message = tr(
        "This is a job of {count} ranks. Rank {rank} is shown. These ranks have kernels: {known}.",
        count=len(ranks),
        rank=shown.rank,
        known=known,
    )
    log.note("several-ranks", message)
    return shown
