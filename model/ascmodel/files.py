"""Reading within a size limit, and writing so that a failure leaves the old file whole."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ascmodel.binary_files import explain_binary, is_binary
from ascmodel.errors import InputError
from ascmodel.i18n import tr

MAX_FILE_BYTES = 256 * 2**20
HEAD_BYTES = 2**16


@contextmanager
def blamed_on(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turn system errors into `InputError`, and name `path` in errors that name no file yet."""
    try:
        yield
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error
    except InputError as error:
        error.file = error.file or path
        raise


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> bytes:
    with blamed_on(path), Path(path).open("rb") as stream:
        if os.fstat(stream.fileno()).st_size > limit or len(data := stream.read(limit + 1)) > limit:
            raise InputError(tr("The file is larger than the limit of {size} MiB.", size=limit // 2**20))
    return data


def head_bytes(path: str | os.PathLike[str]) -> bytes:
    with blamed_on(path), Path(path).open("rb") as stream:
        return stream.read(HEAD_BYTES)


def readable(text: str) -> str:
    """Python keeps the bytes of a file name that are not UTF-8 as half characters, which no encoding can write."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def stored_path(path: str) -> str:
    """A path as text that JSON can hold, whatever its bytes. No path has a null character, so that marks them."""
    return re.sub("[\ud800-\udfff]", lambda half: f"\0{ord(half[0]):x}", path)


def restored_path(text: str) -> str:
    return re.sub("\0(d[89a-f][0-9a-f]{2})", lambda code: chr(int(code[1], 16)), text)


def encode(content: bytes | str) -> bytes:
    return readable(content).encode() if isinstance(content, str) else content


def decode(data: bytes) -> str:
    if sentence := explain_binary(data):
        raise InputError(sentence)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if is_binary(data):
            message = tr("This binary file is damaged, or of a kind that Asc Studio does not read.")
            raise InputError(message) from error
        line = error.object.count(b"\n", 0, error.start) + 1  # the offset leaves out a BOM
        raise InputError(tr("This is not UTF-8 text. Save it as UTF-8 and try again."), line=line) from error


def read_text(path: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> str:
    with blamed_on(path):
        return decode(read_bytes(path, limit))


def is_among(path: Path, others: Iterable[str | Path | None]) -> bool:
    """Under whatever name or link."""
    return path.exists() and any(other and Path(other).exists() and path.samefile(other) for other in others)


def refuse_to_overwrite(output: Path, *inputs: str | Path | None) -> None:
    """An input and an output often share a suffix, so one slip of the hand could cost the input."""
    if is_among(output, inputs):
        raise InputError(tr("This file is an input. Choose another name for the output."), output)


def write_atomically(path: str | os.PathLike[str], data: bytes | str) -> None:
    """For the program's own files. What a user names goes through `overwriting.write_output`."""
    with replacing(path) as stream:
        stream.write(encode(data))


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose contents take the file's place if the block ends well."""
    with blamed_on(path):
        target = Path(path).resolve()
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(tr("This is not a file that can be written."))
        draft = target.with_name(f".ascstudio-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
