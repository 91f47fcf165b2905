"""Fix all: every fix that a document's findings offer, as one edit."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ascmodel.document.document import Document
from ascmodel.document.rehearsal import Rehearsal
from ascmodel.findings import Finding, worst_first
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentEdit
from ascmodel.layout.shapes import with_rows_for
from ascmodel.progress import Progress, unwatched

MAX_ROUNDS = 200
_MANY_FINDINGS = 100

_GUESSES = frozenset({"left-behind"})
"""Only a person can tell whether the fix of these is what was meant."""


class Fixed(NamedTuple):
    edit: DocumentEdit
    """Not yet applied."""
    findings: list[Finding]
    """Those whose fixes it holds, in the order in which they were applied."""


def fix_all(
    document: Document, wanted: Callable[[Finding], bool] = lambda _: True, progress: Progress = unwatched
) -> Fixed:
    """A fix may settle other findings or uncover new ones, so the document is checked again after each."""
    rehearsal = Rehearsal(document)
    copy = rehearsal.document
    done: list[Finding] = []
    tried: set[object] = set()

    # Making room for a node moves all below it. Where there is much to fix, that is done once, at the end.
    crowded = [graph for index, graph in enumerate(copy.graphs) if len(copy.analysis(index).flagged) > _MANY_FINDINGS]
    points = {id(graph): graph.positions for graph in crowded}
    for graph in crowded:
        graph.positions = {}

    def fix_one(findings: Iterable[Finding]) -> bool:
        for found in worst_first(findings):
            key = found.code, found.place, found.message, found.fix
            if found.fix and found.code not in _GUESSES and key not in tried and wanted(found):
                tried.add(key)
                if edit := copy.edit_of(found.fix):
                    rehearsal.apply(edit)
                    done.append(found)
                    return True
        return False

    for _ in range(MAX_ROUNDS):
        count = len(done)
        for index in range(len(copy.graphs)):
            # From the inputs down, since a fix near the top often settles what lies below.
            for node_id in copy.analysis(index).wiring.order():
                progress(index / len(copy.graphs))
                while (
                    index < len(copy.graphs)
                    and node_id in copy.analysis(index).flagged
                    and fix_one(copy.analysis(index).findings_of(node_id))
                ):
                    pass
        if len(done) == count and not fix_one(copy.findings()):
            break
    for index, graph in enumerate(copy.graphs):
        if old := points.get(id(graph)):
            added = (key for key in copy.analysis(index).wiring.order() if key not in old)
            graph.positions = with_rows_for(graph, added, {key: old[key] for key in old if key in graph.nodes})
    return Fixed(rehearsal.edit(tr("Fix all")), done)


def make_compile(document: Document) -> Fixed:
    """Only the fixes that restructure a sound graph until it compiles. One graph may become a fused kernel."""
    others = ("scalar-input", "missing-broadcast", "op-unsupported")
    return fix_all(document, lambda found: found.code.startswith("compile-") or found.code in others)
