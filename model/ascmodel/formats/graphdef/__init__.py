"""AscGraphDef, the toolchain's protobuf form of a graph, as text and binary."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from ascmodel.document.document import Document
from ascmodel.files import read_bytes, read_text
from ascmodel.formats.format import Content, Format, Written
from ascmodel.formats.graphdef.gaps import GAP
from ascmodel.i18n import mark
from ascmodel.progress import Progress

if TYPE_CHECKING:
    from ascmodel.formats.source.code import Code

_TEXT = rf"{GAP}(?:asc_graph_attr|asc_node|graph_name)\s*[:{{<]"
# A tag of the first three fields, and soon after it a byte that no text has.
_BINARY = rb"(?s)[\x0a\x12\x1a].{0,80}?(?<!\x1b)[\x00-\x08\x10-\x1a]|\x1a"


def _read_text(content: Content, progress: Progress) -> Document:
    from ascmodel.formats.graphdef import reader

    return reader.read(content.text, progress)


def _write_text(document: Document, index: int) -> Written:
    from ascmodel.formats.graphdef import writer

    return writer.write(document, index)


def _view(document: Document, index: int) -> "Code":
    from ascmodel.formats.graphdef import view

    return view.generate(document, index)


def _is_plain_text(path: Path) -> bool:
    """The format has no room for a signature. A comment shows that a person has worked on the file."""
    text = read_text(path)
    return bool(re.match(_TEXT, text)) and not ("#" in text and "#" in re.sub(r'"(?:[^"\\\n]|\\.)*"', "", text))


def _read_binary(content: Content, progress: Progress | None = None) -> Document:
    from ascmodel.formats.graphdef import binary

    return binary.read(content.data)


def _write_binary(document: Document, index: int) -> Written:
    from ascmodel.formats.graphdef import binary

    return binary.write(document, index)


GRAPHDEF_TEXT = Format(
    title=mark("AscGraphDef text"),
    recognise=lambda content: re.match(_TEXT, content.text),
    read=_read_text,
    turn=1,
    suffix=".pbtxt",
    rank=4,
    write=_write_text,
    view=_view,
    is_ours=_is_plain_text,
)
GRAPHDEF_BINARY = Format(
    title=mark("AscGraphDef binary"),
    recognise=lambda content: re.match(_BINARY, content.data),
    read=_read_binary,
    turn=-1,
    suffix=".pb",
    rank=5,
    write=_write_binary,
    is_ours=lambda path: bool(_read_binary(Content(read_bytes(path))).graphs),
)
