"""The one way in and out: formats are recognised by content and written by suffix."""

import os
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, cast

from ascmodel.document import selection
from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.files import blamed_on, decode, read_bytes, write_atomically
from ascmodel.findings import Finding, Severity
from ascmodel.formats import ascg
from ascmodel.i18n import mark, tr
from ascmodel.ir.graph import Graph
from ascmodel.progress import Progress, portion, unwatched


class Format(NamedTuple):
    suffix: str
    title: str
    """Pass it through `tr` to show it."""
    writer: str = ""
    """The module whose `write(document, index)` exports a graph."""
    holds_fused: bool = False
    holds_soc: bool = False
    is_text: bool = True


DOCUMENT = Format(".ascg", mark("Asc Studio document"), holds_fused=True, holds_soc=True)
EXPORTS = (
    Format(".pbtxt", mark("AscGraphDef text"), "graphdef.writer"),
    Format(".pb", mark("AscGraphDef binary"), "graphdef.binary", is_text=False),
    Format(".py", mark("Python script"), "python_writer", holds_fused=True, holds_soc=True),
    Format(".cpp", mark("C++ builder chain"), "cpp_writer"),
)
FORMATS = {each.suffix: each for each in (DOCUMENT, *EXPORTS)}

# A tag of the first three fields, and soon after it a byte that no text has.
_BINARY = re.compile(rb"[\x0a\x12\x1a].{0,80}?(?<!\x1b)[\x00-\x08\x10-\x1a]|\x1a", re.DOTALL)
_FENCED = re.compile(r"\s*+```\w*+(\n.*\n)```\s*+", re.DOTALL)
"""As it is copied out of a chat or a ticket."""
_PARSING = 0.7
"""The share of a read that goes on the text, before the graph is lifted."""


def load(path: str | os.PathLike[str], progress: Progress | None = None) -> Document:
    """Read a file of any format. `progress` is told the fraction done, and may raise to cancel."""
    with blamed_on(path):
        if Path(path).is_dir():
            raise InputError(tr("This is a folder. Name a file in it, or open the folder in the window."))
        data = read_bytes(path)
        if not _BINARY.match(data):
            read = loads(decode(data), progress)
            read.profile = read.profile.read_from(Path(path).absolute().parent)
            return read
        report = progress or unwatched
        report(0.0)
        document: Document = _module("graphdef.binary").read(data)
        report(1.0)
        return document


def loads(text: str, progress: Progress | None = None) -> Document:
    report = progress or unwatched
    report(0.0)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    fenced = _FENCED.fullmatch(text)
    document = _read(fenced[1] if fenced else text, portion(report, 0, _PARSING))
    report(1.0)
    return document


def save(source: Document | Graph, path: str | os.PathLike[str], graph: str | None = None) -> list[Finding]:
    """Write the format that the suffix names, or nothing at all. Returns what the file loses or changes."""
    document = source if isinstance(source, Document) else Document([source])
    with blamed_on(path):
        target = format_of(Path(path).suffix)
    if target is DOCUMENT and graph is None:
        profile = document.profile.saved_in(Path(path).absolute().parent)
        write_atomically(path, ascg.write(replace(document, profile=profile)))
        return []
    content, findings = _export(document, target, selection.choose_graph(document, graph, whole=target.holds_fused))
    write_atomically(path, content)
    return findings


def export(
    document: Document, path: str | os.PathLike[str], index: int, progress: Progress = unwatched
) -> list[Finding]:
    """`save` for the graph at a position, since names may repeat. `progress` may cancel before anything is written."""
    with blamed_on(path):
        content, findings = _export(document, format_of(Path(path).suffix), index)
    progress(1.0)
    write_atomically(path, content)
    return findings


def dumps(document: Document, suffix: str, index: int = 0) -> tuple[str, list[Finding]]:
    """The text that `export` would write."""
    content, findings = _export(document, format_of(suffix), index)
    if isinstance(content, bytes):
        raise InputError(tr("A {suffix} file is binary, so it cannot be shown as text.", suffix=suffix))
    return content, findings


def is_rewritable(path: str | os.PathLike[str]) -> bool:
    """Whether saving the file's document over it would lose nothing. A script or a dump holds more than its graph."""
    document, data, target = load(path), read_bytes(path), format_of(Path(path).suffix)
    if target is DOCUMENT:
        return not _BINARY.match(data) and ascg.is_ascg(decode(data))
    content, _ = _export(document, target, 0)
    return data == (content.encode() if isinstance(content, str) else content)


def format_of(suffix: str) -> Format:
    if suffix.lower() not in FORMATS:
        raise InputError(tr("The suffix chooses the format. Use one of: {suffixes}.", suffixes=" ".join(FORMATS)))
    return FORMATS[suffix.lower()]


def _export(document: Document, target: Format, index: int) -> tuple[str | bytes, list[Finding]]:
    # A script rebuilds the whole fused graph around an inner one.
    outermost = selection.entry_of(document, index) if target.holds_fused and target is not DOCUMENT else index
    takes_inner = target.holds_fused or document.graphs[index].header.fused
    taken = selection.with_inner(document, outermost) if takes_inner else [index]
    lost = list(selection.graphs_left_out(document, taken))
    if target is DOCUMENT:
        return ascg.write(selection.narrowed(document, taken)), lost
    content, findings = _module(target.writer).write(document, index)
    if document.soc and not target.holds_soc:
        lost.append(Finding("soc-lost", Severity.INFO, tr("The choice of SoC is not written.")))
    return content, [*findings, *lost, *selection.sections_left_out(document, taken)]


def _read(text: str, progress: Progress) -> Document:
    if ascg.is_ascg(text):
        return ascg.read(text)
    for name, recognise in _module("recognition").READERS:
        if recognise(text):
            return cast(Document, _module(name).read(text, progress))
    if re.match(r'\s*graph\("', text):
        sentence = tr("A ge_readable listing has no shapes or strides. Open the ge_proto_*.txt file beside it.")
        raise InputError(sentence)
    if (scripts := _module("python_reader")).is_script(text):
        return cast(Document, scripts.read(text, progress))
    raise _foreign(text)


def _foreign(text: str) -> InputError:
    if not text.strip():
        return InputError(tr("The file is empty."))
    if start := re.search(r"^(?:asc_graph_attr \{|ir_version: |graph \{|\{\s*+.compute_graph)", text, re.MULTILINE):
        line = text.count("\n", 0, start.start()) + 1
        return InputError(tr("The graph starts on this line. Remove the text above it."), line=line)
    return InputError(
        tr(
            "This is not a graph file, or it is cut short. Asc Studio reads .ascg, AscGraphDef, pyautofuse scripts, "
            "text dumps, ONNX text, ge_proto text and the JSON envelope."
        )
    )


def _module(name: str) -> Any:
    return import_module(f"{__package__}.{name}")
