"""Python and C++ as formats, and what their readers and writers share."""

import re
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
_CPP_START = (
    r"(?s)(?>(?:\s++|//[^\n]*+|/\*.*?\*/)*)(?:#(?:include\s*[<\"]|ifndef |pragma )|using namespace |TEST(?:_F)?\()"
)
_CPP_GRAPH = (
    r"(?:Asc|Hint|Impl)Graph(?:Builder)?(?: ++|\s*+&\s*+)\w++\s*+[({=,)]|ascir_op::|\.CreateAxis\(|::AscGraph\("
    r"|AscGraphBuilder\([^()]*+\)\s*+\.[A-Z]"
)
_PYTHON_START = r"(?m)^(?:import \w|from [\w.]+ import |def \w+\(|Graph: |={20})"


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


def builds_graph_in_cpp(text: str) -> bool:
    return any(
        word in text for word in ("AscGraph", "ascir_op::", ".CreateAxis(", "HintGraph ", "ImplGraph ")
    ) and bool(re.search(_CPP_GRAPH, text) and not re.search(_PYTHON_START, text[: 2**16].partition("#include")[0]))


def _is_cpp(content: Content) -> bool:
    return bool(re.match(_CPP_START, content.text)) or builds_graph_in_cpp(content.text)


def _read_cpp(content: Content, progress: Progress) -> Document:
    from ascmodel.formats import cpp_reader

    return cpp_reader.read(content.text, progress, content.calls, content.path)


def _python(document: Document, index: int) -> "Code":
    from ascmodel.formats import python_writer

    return python_writer.generate(document, index)


def _cpp_chain(document: Document, index: int) -> "Code":
    from ascmodel.formats import cpp_writer

    return cpp_writer.generate(document, index)


def _cpp_statements(document: Document, index: int) -> "Code":
    from ascmodel.formats import cpp_writer
    from ascmodel.formats.cpp_writer.statements import StatementWriter

    return cpp_writer.generate(document, index, StatementWriter)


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
    recognise=_is_cpp,
    read=_read_cpp,
    turn=5,
    suffix=".cpp",
    rank=2,
    style="chain",
    write=_signed("//", _cpp_chain),
    view=_cpp_chain,
    is_ours=_has_header,
)
CPP_STATEMENTS = Format(
    title=mark("C++ statements"),
    suffix=".cpp",
    style="statements",
    rank=3,
    write=_signed("//", _cpp_statements),
    view=_cpp_statements,
    is_ours=_has_header,
)
