"""Copies of unsaved work. Each open document has a file of its own, so running copies never share one."""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.files import blamed_on, read_bytes, restored_path, stored_path, write_atomically
from ascmodel.formats import ascg
from ascmodel.i18n import tr
from ascmodel.storage.origin import Origin

SUFFIX = ".unsaved"


class PendingText(msgspec.Struct, frozen=True):
    """Text that is typed but not in the document."""

    title: str
    """What the user calls it."""
    text: str
    key: str = ""
    """Tells a widget whether the text is its own."""
    panel: str = ""
    """The window fills this in."""


class Copy(msgspec.Struct, frozen=True):
    name: str
    origin: Origin | None
    time: float
    text: msgspec.Raw
    pending: tuple[PendingText, ...] = ()

    def document(self) -> Document:
        return ascg.read(bytes(self.text).decode())

    def respelled(self, spell: Callable[[str], str]) -> Self:
        """With other spellings of its file names."""
        origin = self.origin and replace(self.origin, path=spell(self.origin.path))
        return replace(self, name=spell(self.name), origin=origin)


def new_slot(folder: Path) -> Path:
    """A free path in the folder, which only its owner may look into."""
    with blamed_on(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"{time.time_ns()}-{os.urandom(4).hex()}{SUFFIX}"


def slots(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob(f"*{SUFFIX}"), reverse=True)


def keep(slot: Path, document: Document, name: str, origin: Origin | None, pending: Iterable[PendingText] = ()) -> None:
    copy = Copy(name, origin, time.time(), msgspec.Raw(ascg.write(document)), tuple(pending))
    write_atomically(slot, msgspec.json.encode(copy.respelled(stored_path)))


def read(slot: Path) -> Copy:
    try:
        return msgspec.json.decode(read_bytes(slot), type=Copy).respelled(restored_path)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(tr("This copy of unsaved work is damaged."), slot) from error


def discard(slot: Path) -> None:
    with suppress(OSError):
        slot.unlink()
