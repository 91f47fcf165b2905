"""Where a document came from, and where it may be saved."""

import re
from pathlib import Path
from typing import Self

from msgspec import Struct

from ascmodel.formats import ascg
from ascmodel.storage.kinds import SUFFIX, head_of


class Origin(Struct, frozen=True):
    """A file as it was when it was last read or written."""

    path: str
    stamp: tuple[int, int] | None
    is_own: bool
    """An `.ascg` document, which Save may replace. Any other file is replaced only when the user names it."""

    @classmethod
    def of(cls, path: Path) -> Self:
        is_own = path.suffix.lower() == SUFFIX and path.is_file() and ascg.is_ascg(head_of(path))
        return cls(str(path.absolute()), _stamp(path), is_own)

    @property
    def has_changed(self) -> bool:
        """Whether another program has written the file since. A file that is gone has nothing to lose."""
        return _stamp(Path(self.path)) not in (self.stamp, None)

    @property
    def is_gone(self) -> bool:
        return _stamp(Path(self.path)) is None


def suggested_path(origin: Origin | None, folder: Path, name: str, suffix: str) -> Path:
    """Beside the origin, and never a toolchain file that was opened."""
    if origin is None:
        return folder / ((re.sub(r"[^\w-]+", "_", name).strip("_")[:80] or "graph") + suffix)
    source = Path(origin.path)
    path = source.with_name(source.stem + suffix)
    return path.with_stem(f"{source.stem}_edited") if path == source and not origin.is_own else path


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
