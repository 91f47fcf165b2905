"""The one rule for everything that writes: a file is replaced only if it is our own earlier output of the same kind."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from ascmodel.errors import InputError
from ascmodel.files import blamed_on, encode, head_bytes, write_atomically
from ascmodel.i18n import tr

SIGNATURE = "Written by Asc Studio"
"""What an output carries near its start, wherever its format has room for it. It is never translated."""

IsOurs: TypeAlias = Callable[[Path], bool]
"""Whether a file that exists is earlier output of one kind. It may raise `InputError` to say no."""


class OverwriteError(InputError):
    """Nothing was written. The same call with `force=True` replaces the file, so a window can ask and try again."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__(tr("This already exists, and what it holds would be lost."), path)


def never(path: Path) -> bool:
    """For what people edit, such as documents and configs."""
    return False


def is_signed(path: Path) -> bool:
    return SIGNATURE.encode() in head_bytes(path)


def check_target(path: str | os.PathLike[str], is_ours: IsOurs = never, *, force: bool = False) -> None:
    """Raise `OverwriteError` unless the file is missing, empty or ours."""
    target = Path(path)
    with blamed_on(path):
        if force or not target.is_file() or not target.stat().st_size:
            return
    try:
        if is_ours(target):
            return
    except InputError:
        pass
    raise OverwriteError(path)


def write_output(
    path: str | os.PathLike[str], content: bytes | str, is_ours: IsOurs = never, *, force: bool = False
) -> None:
    """Write atomically under the rule. A file that would not change has nothing to lose."""
    data = encode(content)

    def is_same(target: Path) -> bool:
        with blamed_on(target):
            return target.stat().st_size == len(data) and target.read_bytes() == data

    check_target(path, lambda target: is_same(target) or is_ours(target), force=force)
    write_atomically(path, data)
