"""The dumps of the toolchain and the graph engine, which are only read."""

import re

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.formats.format import Content, Format
from ascmodel.formats.graphdef.gaps import GAP
from ascmodel.i18n import mark, tr
from ascmodel.progress import Progress


def _read_onnx_text(content: Content, progress: Progress) -> Document:
    from ascmodel.formats.dumps import onnx_text

    return onnx_text.read(content.text, progress)


def _read_ge_proto(content: Content, progress: Progress) -> Document:
    from ascmodel.formats.dumps import ge_proto

    return ge_proto.read(content.text, progress)


def _read_envelope(content: Content, progress: Progress) -> Document:
    from ascmodel.formats.dumps import envelope

    return envelope.read(content.text, progress)


def _read_text_dump(content: Content, progress: Progress) -> Document:
    from ascmodel.formats.dumps import text_dump

    return text_dump.read(content.text, progress)


def _refuse_readable(content: Content, progress: Progress) -> Document:
    raise InputError(tr("A ge_readable listing has no shapes or strides. Open the ge_proto_*.txt file beside it."))


_ONNX_TEXT = rf"{GAP}(?:(?:ir_version|producer_name)\s*:|graph\s*\{{\s*node\s*\{{)"
_GE_PROTO = rf'{GAP}(?:(?:graph|op)\s*:?\s*\{{|(?:name|input)\s*:\s*"|version\s*:\s*\d)'

ONNX_TEXT = Format(
    title=mark("ONNX text"), recognise=lambda content: re.match(_ONNX_TEXT, content.text), read=_read_onnx_text, turn=2
)
GE_PROTO = Format(
    title=mark("ge_proto text"),
    recognise=lambda content: re.match(_GE_PROTO, content.text),
    read=_read_ge_proto,
    turn=3,
)
ENVELOPE = Format(
    title=mark("JSON envelope"),
    recognise=lambda content: re.match(r"""(?s)\s*+["']?\{.*?"compute_graph\\*"\s*:""", content.text),
    read=_read_envelope,
    turn=4,
)
GE_READABLE = Format(
    title=mark("ge_readable listing"),
    recognise=lambda content: re.match(r'\s*graph\("', content.text),
    read=_refuse_readable,
    turn=4,
)
TEXT_DUMP = Format(
    title=mark("Text dump"),
    recognise=lambda content: re.search(r"(?m)^[ \t]*+Graph:[^\n]*+\n\s*+(?:Sizes:|={20})", content.text),
    read=_read_text_dump,
    turn=6,
)
