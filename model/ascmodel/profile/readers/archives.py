"""Captures inside a zip, tar or gzip file. A path may lead on into one, as in `job.zip/rank_2`."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from weakref import WeakValueDictionary, finalize

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.files import blamed_on
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.capture_names import BEST_FIRST, COMPANIONS, SUMMARIES, is_named
from ascmodel.profile.readers.folders import RAW_FOLDERS, files_below
from ascmodel.progress import Progress, unwatched

MAX_UNPACKED_BYTES = 32 * 2**30
MAX_MEMBERS = 1_000_000
MAX_DEPTH = 64
_SPARE_DISK_BYTES = 2**28
_PEEKED_BYTES = 2**23
_BLOCK_BYTES = 2**22


class UnpackedFolder:
    """A temporary folder that goes when the last reference to it does, or the program ends."""

    def __init__(self) -> None:
        from tempfile import mkdtemp

        self.name = mkdtemp(prefix="ascstudio-")
        finalize(self, shutil.rmtree, self.name, ignore_errors=True)


_Member = tuple[str, Callable[[], IO[bytes] | None]]
_unpacked: WeakValueDictionary[tuple[Path, int, int], UnpackedFolder] = WeakValueDictionary()


class CaptureSource(NamedTuple):
    """Where the files of a path can be read. An archive stays unpacked for as long as one of these is kept."""

    path: Path
    """As the user gave it."""
    real: Path
    archive: Path | None = None
    unpacked: UnpackedFolder | None = None

    def shown(self, file: Path) -> Path:
        """The path by which the user knows a file."""
        if self.archive and self.unpacked and file.is_relative_to(self.unpacked.name):
            return self.archive / file.relative_to(self.unpacked.name)
        return file

    def at(self, real: Path) -> "CaptureSource":
        return self._replace(path=self.shown(real), real=real)

    def placed(self, findings: list[Finding]) -> list[Finding]:
        return [
            replace(finding, place=replace(finding.place, file=str(self.shown(Path(finding.place.file or "")))))
            for finding in findings
        ]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            with blamed_on(self.path):
                yield
        except InputError as error:
            error.file = self.shown(Path(error.file)) if self.archive and error.file else error.file
            raise


def source_of(path: str | Path, progress: Progress = unwatched) -> CaptureSource:
    path = Path(path)
    with blamed_on(path):
        archive = next((each for each in (path, *path.parents) if each.exists()), path)
        if not archive.is_file() or not (members := _reader_for(archive)):
            path.stat()
            return CaptureSource(path, path)
        key = (archive.resolve(), archive.stat().st_mtime_ns, archive.stat().st_size)
        folder = _unpacked.get(key) or _unpacked.setdefault(key, _unpack(archive, members, progress))
        real = Path(folder.name, *_safe_parts(path.relative_to(archive).as_posix()))
        real.stat()
        files = list(files_below(real)) if path == archive else []
        if path == archive and not files:
            raise InputError(tr("The archive holds no profiler files."))
        return CaptureSource(path, files[0] if len(files) == 1 else real, archive, folder)


def is_packed_capture(path: Path) -> bool:
    """Whether a file is a profiler's database, or an archive that seems to hold profiler files. It only peeks."""
    with suppress(InputError, OSError), damage_explained(), path.open("rb") as file:
        if file.peek(16).startswith(b"SQLite format 3"):
            from ascmodel.profile.readers.sqlite import opened_database

            with opened_database(path) as database:
                return bool(database.tables & {"STRING_IDS", "StepTraceTime"})
        if not (members := _reader_for(path)):
            return path.name.lower().endswith(".csv.gz")
        for name, _ in members(file):
            is_deep = members is _tar_members and file.tell() > _PEEKED_BYTES
            if is_deep or _is_wanted(_safe_parts(name)) or re.search("_ascend_(pt|ms)|PROF_", name):
                return True
    return False


def _reader_for(path: Path) -> Callable[[IO[bytes]], Iterator[_Member]] | None:
    """By content. A compressed table needs no unpacking, since it is read as a stream."""
    with path.open("rb") as file:
        head = file.read(512)
    if head.startswith(b"PK\x03\x04"):
        return None if re.search(rb"Content_Types|docProps/|xl/|_rels/", head[:100]) else _zip_members
    if head.startswith(b"\x1f\x8b"):
        import gzip

        with damage_explained(), gzip.open(path) as stream:
            head = stream.read(512)
        if head.startswith(b"SQLite format 3"):
            return lambda file: iter([("capture.db", partial(gzip.open, file))])  # type: ignore[list-item]
    return _tar_members if head[257:262] == b"ustar" or head.startswith((b"\xfd7zXZ", b"BZh9")) else None


def _zip_members(file: IO[bytes]) -> Iterator[_Member]:
    import zipfile

    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            if member.flag_bits & 1:
                raise InputError(tr("The archive has a password. Unpack it first."))
            yield "" if member.is_dir() else member.filename, partial(archive.open, member)


def _tar_members(file: IO[bytes]) -> Iterator[_Member]:
    import tarfile

    with tarfile.open(fileobj=file) as archive:
        for member in archive:
            if member.offset_data + member.size > 8 * MAX_UNPACKED_BYTES:
                raise _too_large()
            yield member.name if member.isfile() else "", partial(archive.extractfile, member)


@contextmanager
def damage_explained() -> Iterator[None]:
    import gzip
    import lzma
    import tarfile
    import zipfile
    import zlib

    try:
        yield
    except (
        *(EOFError, NotImplementedError, UnicodeDecodeError),
        *(gzip.BadGzipFile, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error),
    ) as error:
        raise InputError(tr("The archive is damaged or incomplete: {cause}", cause=error)) from error


def _safe_parts(name: str) -> list[str]:
    """No member can leave the folder: roots, drives and steps upwards are dropped."""
    parts = name.replace("\\", "/").replace(":", "_").split("/")
    return [part for part in parts if part.strip(". ")]


def _is_wanted(parts: list[str]) -> bool:
    """A table or database near the top may have been renamed. Traces and raw data stay packed."""
    if not parts or parts[-1].startswith(".") or any(part in RAW_FOLDERS for part in parts):
        return False
    renamed = ("*.csv", "*.db") if len(parts) <= 2 else ()
    return is_named(parts[-1], (*BEST_FIRST, *SUMMARIES, *COMPANIONS, *renamed))


def _too_large() -> InputError:
    return InputError(tr("The archive unpacks to more than the limit of {size} GiB.", size=MAX_UNPACKED_BYTES // 2**30))


def _created(folder: UnpackedFolder, parts: list[str], name: str, names: dict[Path, str]) -> IO[bytes]:
    """`names` has the member behind each file so far. Only a later version of that member may replace it."""
    target = Path(folder.name, *parts)
    cause = tr("Another file would be unpacked to the same place.")
    if len(parts) > MAX_DEPTH:
        cause = tr("It lies more than {count} folders deep.", count=MAX_DEPTH)
    elif Path(names.setdefault(target, name)) == Path(name):
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            return target.open("wb")
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
    raise InputError(tr("{name} cannot be unpacked: {cause}", name=repr(name[-120:]), cause=cause))


def _unpack(path: Path, members: Callable[[IO[bytes]], Iterator[_Member]], progress: Progress) -> UnpackedFolder:
    folder = UnpackedFolder()
    written, free, size = 0, shutil.disk_usage(folder.name).free - _SPARE_DISK_BYTES, path.stat().st_size
    names: dict[Path, str] = {}
    with damage_explained(), path.open("rb") as file:
        for count, (name, open_member) in enumerate(members(file)):
            progress(file.tell() / size)
            if count >= MAX_MEMBERS:
                raise InputError(tr("The archive has more than the limit of {count:,} files.", count=MAX_MEMBERS))
            if not _is_wanted(parts := _safe_parts(name)) or not (source := open_member()):
                continue
            with source, _created(folder, parts, name, names) as sink:
                while block := source.read(_BLOCK_BYTES):
                    if (written := written + len(block)) > MAX_UNPACKED_BYTES:
                        raise _too_large()
                    if written > free:
                        raise InputError(tr("The temporary folder has no room to unpack this archive."))
                    sink.write(block)
                    progress(file.tell() / size)
    return folder
