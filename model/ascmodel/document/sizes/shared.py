"""Edits to an axis or a symbol that reach every graph of the kernel that has it."""

from collections.abc import Callable
from typing import NamedTuple

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.kernel.links import AxisRef
from ascmodel.document.document import Document
from ascmodel.document.edits import axes
from ascmodel.document.questions import Answer, Question
from ascmodel.document.rehearsal import Rehearsal
from ascmodel.document.sizes.resizing import resize
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentEdit
from ascmodel.ir.graph import Edit
from ascmodel.symbols import ONE, Expr


class SharedAxis(NamedTuple):
    first: AxisRef
    graphs: list[int]
    """Those that have it."""


def kernel_axes(document: Document, index: int) -> list[SharedAxis]:
    """Each axis of the kernel once. A flat axis that is several others together is left out."""
    links = document.links(index)
    sides = (pair for link in links.links if link.counts[0] == link.counts[1] for pair in (link, link[::-1]))
    seen = {twin for one, many in sides if len(one) == 1 < len(many) for twin in links.twins(one[0].ref)}
    found = []
    for graph in links.kernel.bodies:
        for ref in (AxisRef(graph, axis.id) for axis in links.kernel.header(graph).axes):
            if ref not in seen:
                seen.update(twins := links.twins(ref))
                found.append(SharedAxis(ref, sorted({twin.graph for twin in twins})))
    return found


def rename_axis(document: Document, axis: AxisRef, name: str) -> DocumentEdit:
    edits = {}
    for twin in _one_in_each_graph(document, axis):
        try:
            edits[twin.graph] = axes.rename_axis(document.analysis(twin.graph), twin.axis, name)
        except InputError as error:
            if twin == axis:
                raise
            raise InputError(f"{document.graphs[twin.graph].name}: {error.message}") from error
    return DocumentEdit(edits[axis.graph].label, edits)


def remove_axis(document: Document, axis: AxisRef) -> DocumentEdit | Question:
    """It is first resized to 1, so that flat axes and counts lose their share of it. It asks what that would."""
    twins, label = _one_in_each_graph(document, axis), axes.remove_axis(document.analysis(axis.graph), axis.axis).label

    def after(shrinking: DocumentEdit) -> DocumentEdit:
        rehearsal = Rehearsal(document)
        rehearsal.apply(shrinking)
        for twin in twins:
            rehearsal.apply(axes.remove_axis(rehearsal.document.analysis(twin.graph), twin.axis), twin.graph)
        return rehearsal.edit(label)

    shrunk = resize(document, axis, ONE)
    if not isinstance(shrunk, Question):
        return after(shrunk)
    answers = {word: Answer(answer.title, after(answer.edit)) for word, answer in shrunk.answers.items()}
    is_moot = len(answers) > 1 and answers["follow"].edit == answers["keep"].edit
    return answers["keep"].edit if is_moot else Question(shrunk.text, shrunk.details, answers)


def used_symbols(document: Document, index: int) -> list[str]:
    return list(
        dict.fromkeys(name for at in document.members(index) for name in axes.used_symbols(document.analysis(at)))
    )


def rename_symbol(document: Document, index: int, old: str, new: str) -> DocumentEdit:
    if new != old and new in used_symbols(document, index):
        raise InputError(tr("Another symbol is already called {name}.", name=new))
    return _wherever(document, index, old, lambda analysis: axes.rename_symbol(analysis, old, new))


def substitute_symbol(document: Document, index: int, name: str, value: Expr) -> DocumentEdit:
    return _wherever(document, index, name, lambda analysis: axes.substitute_symbol(analysis, name, value))


def set_sample(document: Document, index: int, name: str, value: int | None) -> DocumentEdit:
    return _wherever(document, index, name, lambda analysis: axes.set_sample(analysis, name, value))


def remove_symbol(document: Document, index: int, name: str) -> DocumentEdit:
    return _wherever(document, index, name, lambda analysis: axes.remove_symbol(analysis, name))


def _wherever(document: Document, index: int, name: str, make: Callable[[Analysis], Edit]) -> DocumentEdit:
    """A symbol means the same in all graphs of a kernel."""
    analyses = {at: document.analysis(at) for at in document.members(index)}
    edits = {at: make(analysis) for at, analysis in analyses.items() if name in axes.used_symbols(analysis)}
    return DocumentEdit(next((edit.label for edit in edits.values()), ""), edits)


def _one_in_each_graph(document: Document, axis: AxisRef) -> list[AxisRef]:
    """Two axes of one graph may have to be equally long, as for a square matrix, and yet are two."""
    return list({twin.graph: twin for twin in (*reversed(document.links(axis.graph).twins(axis)), axis)}.values())
