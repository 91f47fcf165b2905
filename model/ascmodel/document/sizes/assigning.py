"""`NAME=EXPR`: an axis's size or a symbol's value, set by name."""

from ascmodel.analysis.kernel.links import AxisRef
from ascmodel.document.document import Document
from ascmodel.document.edits import axes
from ascmodel.document.questions import Question
from ascmodel.document.sizes.resizing import resize
from ascmodel.document.sizes.shared import substitute_symbol
from ascmodel.errors import InputError, Refusal
from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascmodel.symbols import Expr

ANSWERS = ("follow", "keep")


def assign(document: Document, *assignments: str) -> list[Finding]:
    """Apply each `NAME=EXPR` or `GRAPH.NAME=EXPR`. A final `:follow` or `:keep` answers what a resize would ask.

    Returns the errors and warnings that they cause. Raises `Refusal` where the kernel cannot follow.
    """
    before = {(found.code, found.place) for found in document.graph_findings()}
    notes: list[Finding] = []
    for assignment in assignments:
        try:
            notes += _assign(document, assignment)
        except InputError as error:
            raise type(error)(f"{assignment}: {error.message}") from error
    after = (found for found in document.graph_findings() if found.severity is not Severity.INFO)
    return notes + [found for found in after if (found.code, found.place) not in before]


def _assign(document: Document, assignment: str) -> list[Finding]:
    name, equals, text = (part.strip() for part in assignment.partition("="))
    if not (name and equals):
        raise InputError(tr("Write it as NAME=EXPR, such as z1=4*s1."))
    formula, _, answer = (
        text.rpartition(":") if text.endswith(tuple(f":{word}" for word in ANSWERS)) else (text, "", "")
    )
    notes: list[Finding] = []
    known: list[str] = []
    waiting, is_found = list(range(len(document.graphs))), False
    while waiting:
        index = waiting.pop(0)
        header = document.graphs[index].header
        known += [*(axis.name for axis in header.axes), *axes.used_symbols(document.analysis(index))]
        named = [axis.id for axis in header.axes if name in (axis.name, f"{header.name}.{axis.name}")]
        if named or name in axes.used_symbols(document.analysis(index)):
            is_found, value = True, header.resolve(axes.read_formula(header, formula))
            if named:
                settled = document.links(index).joined(index)
                notes += _resize(document, AxisRef(index, named[0]), value, answer, name)
            else:
                settled = document.members(index)
                document.change(substitute_symbol(document, index, name, value))
            waiting = [other for other in waiting if other not in settled]
    if not is_found:
        names = ", ".join(dict.fromkeys(known)) or "-"
        raise InputError(tr("No axis or symbol is called {name}. The names are: {names}.", name=name, names=names))
    return notes


def _resize(document: Document, axis: AxisRef, size: Expr, answer: str, name: str) -> list[Finding]:
    """Inner graphs often give one name to different axes. The first graph's is taken, and the others are named."""
    edit = resize(document, axis, size)
    if isinstance(edit, Question):
        if answer not in edit.answers:
            advice = tr("Add :follow to the size to change them, or :keep to leave them.")
            advice = advice if "follow" in edit.answers else tr("Add :keep to the size to leave them.")
            raise Refusal(" ".join([edit.text, *edit.details, advice]))
        edit = edit.answers[answer].edit
    document.change(edit)
    headers = [document.graphs[index].header for index in document.members(axis.graph)]
    others = [f"{h.name}.{a.name}={a.size}" for h in headers for a in h.axes if a.name == name and a.size is not size]
    message = tr(
        "{name} was taken as the axis of {graph}. Other axes have that name too, and are now: {others}.",
        name=name,
        graph=document.graphs[axis.graph].name,
        others=", ".join(others),
    )
    return [Finding("axis-name-shared", Severity.INFO, message)] if others else []
