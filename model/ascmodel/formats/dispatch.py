"""The one way in and out: formats are recognised by content and written by suffix."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ascmodel.document.document import Document
from ascmodel.document.edits import selection
from ascmodel.document.sizes.scalars import lift_counts
from ascmodel.errors import InputError
from ascmodel.files import blamed_on, encode, is_among, read_bytes
from ascmodel.findings import Finding, Severity
from ascmodel.formats import ascg, case_folder, dump_home
from ascmodel.formats.format import Content, Format, Written
from ascmodel.formats.known import EXPORTS, FORMATS
from ascmodel.formats.own import DOCUMENT
from ascmodel.formats.source import CPP_CHAIN
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.overwriting import write_output
from ascmodel.progress import Progress, portion, unwatched

_PARSING = 0.7
"""The share of a read that goes on the text, before the graph is lifted."""


def load(
    path: str | os.PathLike[str],
    progress: Progress | None = None,
    *,
    calls: Sequence[str] = (),
    soc_in: dump_home.FindSoc = dump_home.soc_beside,
) -> Document:
    """Read a file of any format. `progress` is told the fraction done, and may raise to cancel."""
    path = case_folder.script_of(Path(path)) or path
    with blamed_on(path):
        if Path(path).is_dir():
            raise InputError(tr("This is a folder. Name a file in it, or open the folder in the window."))
        document = _read(Content(read_bytes(path), calls, Path(path)), progress or unwatched)
    case_folder.take_config(document, Path(path))
    document.path = Path(path).absolute()
    if dump_home.is_dump(document.path) and not document.soc and (soc := soc_in(document.path.parent)):
        document.swap("soc", soc)
    document.profile = document.profile.read_from(document.path.parent)
    return document


def loads(
    text: str, progress: Progress | None = None, *, calls: Sequence[str] = (), path: Path | None = None
) -> Document:
    """`path` is where C++ came from, so that its includes can be followed."""
    return _read(Content(text, calls, path), progress or unwatched)


def save(
    source: Document | Graph,
    path: str | os.PathLike[str],
    graph: str | None = None,
    *,
    style: str | None = None,
    force: bool = False,
) -> list[Finding]:
    """Write the format that the suffix names, or nothing at all. Returns what `export` does."""
    document = source if isinstance(source, Document) else Document([source])
    with blamed_on(path):
        target = format_of(Path(path).suffix, style)
    if target is not DOCUMENT or graph is not None:
        index = selection.choose_graph(document, graph, whole=target.holds_fused)
        return export(document, path, index, style=style, force=force)
    place = Path(path).absolute()
    text = ascg.write(replace(document, profile=document.profile.saved_in(place.parent)))
    write_output(path, text, lambda old: _is_own_file(document, old), force=force)
    document.path = place
    return []


def export(
    document: Document,
    path: str | os.PathLike[str],
    index: int,
    progress: Progress = unwatched,
    *,
    style: str | None = None,
    force: bool = False,
) -> list[Finding]:
    """`save` for the graph at a position, since names may repeat. `progress` may cancel before anything is written.

    A graph with errors is still written, since a bug report needs it. Returns its errors and what the file loses.
    """
    with blamed_on(path):
        target = format_of(Path(path).suffix, style)
        profile = document.profile.saved_in(Path(path).absolute().parent)
        content, losses = _written(
            replace(document, profile=profile) if target is DOCUMENT else document, target, index
        )
    checked = [] if target is DOCUMENT else _taken(document, target, index)
    errors = [found for found in document.graph_findings(checked) if found.severity is Severity.ERROR]
    progress(1.0)

    def is_ours(old: Path) -> bool:
        if target is DOCUMENT:
            return _is_own_file(document, old) and len(_taken(document, target, index)) == len(document.graphs)
        return _is_rewritable(old, target) if is_among(old, [document.path]) else target.is_ours(old)

    write_output(path, content, is_ours, force=force)
    return errors + losses


def dumps(document: Document, suffix: str, index: int = 0, *, style: str | None = None) -> tuple[str, list[Finding]]:
    """The text that `export` would write, and what it loses."""
    content, findings = _written(document, format_of(suffix, style), index)
    if isinstance(content, bytes):
        raise InputError(tr("A {suffix} file is binary, so it cannot be shown as text.", suffix=suffix))
    return content, findings


def format_of(suffix: str, style: str | None = None) -> Format:
    writable = (DOCUMENT, *EXPORTS)
    if not (candidates := [each for each in writable if each.suffix == suffix.lower()]):
        suffixes = " ".join(dict.fromkeys(each.suffix for each in writable))
        raise InputError(tr("The suffix chooses the format. Use one of: {suffixes}.", suffixes=suffixes))
    for each in candidates:
        if not style or style == each.style:
            return each
    raise InputError(tr("A {suffix} file has no style called {style}.", suffix=suffix, style=style))


def _is_own_file(document: Document, path: Path) -> bool:
    return is_among(path, [document.path]) and _recognised(Content(read_bytes(path))) is DOCUMENT


def _is_rewritable(path: Path, target: Format) -> bool:
    """Whether the file holds nothing but its graph. A script or a dump often holds more."""
    return read_bytes(path) == encode(_written(load(path), target, 0)[0])


def _taken(document: Document, target: Format, index: int) -> list[int]:
    # A script rebuilds the whole fused graph around an inner one.
    outermost = selection.entry_of(document, index) if target.holds_fused and target is not DOCUMENT else index
    takes_inner = target.holds_fused or document.graphs[index].header.fused
    return selection.with_inner(document, outermost) if takes_inner else [index]


def _written(document: Document, target: Format, index: int) -> Written:
    taken = _taken(document, target, index)
    lost = list(selection.graphs_left_out(document, taken))
    if target.write is None:
        return ascg.write(selection.narrowed(document, taken)), lost
    if engine := next((graph for at in taken if (graph := document.graphs[at]).header.engine), None):
        message = tr("{name} is a graph of the graph engine, not an Asc graph. Save it as .ascg.", name=engine.name)
        raise InputError(message)
    content, findings = target.write(document, index)
    if any(node.precedes for at in taken for node in document.graphs[at].nodes.values()):
        lost.append(Finding("control-edges-lost", Severity.WARNING, tr("Control edges are not written.")))
    if document.soc and not target.holds_soc:
        lost.append(Finding("soc-lost", Severity.INFO, tr("The choice of SoC is not written.")))
    return content, [*findings, *lost, *selection.sections_left_out(document, taken)]


def _recognised(content: Content) -> Format | None:
    return next((each for each in FORMATS if each.recognise and each.recognise(content)), None)


def _read(content: Content, progress: Progress) -> Document:
    progress(0.0)
    found = _recognised(content)
    if not (found and found.read):
        raise _foreign(content.text)
    if content.calls and found is not CPP_CHAIN:
        raise InputError(tr("Only a function of a C++ file can be called."))
    document = found.read(content, portion(progress, 0, _PARSING))
    if found is not DOCUMENT:
        lift_counts(document)
    progress(1.0)
    return document


def _foreign(text: str) -> InputError:
    if not text.strip():
        return InputError(tr("The file is empty."))
    if start := re.search(r"^(?:asc_graph_attr \{|ir_version: |graph \{|\{\s*+.compute_graph)", text, re.MULTILINE):
        line = text.count("\n", 0, start.start()) + 1
        return InputError(tr("The graph starts on this line. Remove the text above it."), line=line)
    return InputError(
        tr(
            "This is not a graph file, or it is cut short. Asc Studio reads .ascg, AscGraphDef, pyautofuse scripts, "
            "C++ that builds graphs, text dumps, ONNX text, ge_proto text and the JSON envelope."
        )
    )
