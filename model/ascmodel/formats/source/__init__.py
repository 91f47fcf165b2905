"""Python and C++ as formats, and what their readers and writers share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ascmodel.document.document import Document
from ascmodel.files import head_bytes
from ascmodel.formats.format import Content, Format, Written
from ascmodel.i18n import mark
from ascmodel.overwriting import SIGNATURE
from ascmodel.progress import Progress

if TYPE_CHECKING:
    from ascmodel.formats.source.code import Code

_HEADER = f"{SIGNATURE}. Delete this line if you edit the file, so that no export replaces it."


def _signed(comment: str, generate: Callable[[Document, int], "Code"]) -> Callable[[Document, int], Written]:
    def write(document: Document, index: int) -> Written:
        code = generate(document, index)
        return f"{comment} {_HEADER}\n{code.text}", code.findings

    return write


def _has_header(path: Path) -> bool:
    """On the first line: an export that was pasted into a larger file does not make that file ours."""
    return SIGNATURE.encode() in head_bytes(path).partition(b"\n")[0]


def _is_python(content: Content) -> bool:
    from ascmodel.formats import python_reader

    return python_reader.is_script(content.text)


def _read_python(content: Content, progress: Progress) -> Document:
    from ascmodel.formats import python_reader

    return python_reader.read(content.text, progress)


def _python(document: Document, index: int) -> "Code":
    from ascmodel.formats import python_writer

    return python_writer.generate(document, index)


def _cpp_chain(document: Document, index: int) -> "Code":
    from ascmodel.formats import cpp_writer

    return cpp_writer.generate(document, index)


PYTHON = Format(
    title=mark("Python script"),
    recognise=_is_python,
    read=_read_python,
    turn=10,
    suffix=".py",
    rank=1,
    write=_signed("#", _python),
    view=_python,
    is_ours=_has_header,
    holds_fused=True,
    holds_soc=True,
)
CPP_CHAIN = Format(
    title=mark("C++ builder chain"),
    suffix=".cpp",
    rank=2,
    style="chain",
    write=_signed("//", _cpp_chain),
    view=_cpp_chain,
    is_ours=_has_header,
)
