"""A formula as a document."""

import ast
from collections.abc import Iterator
from typing import Any

from ascmodel.document.document import Document
from ascmodel.document.edits.selection import entry_of
from ascmodel.document.fixing import make_compile
from ascmodel.errors import InputError
from ascmodel.evaluator.objects import Function
from ascmodel.evaluator.syntax import tidied
from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.linked_text import LinkedText, NodeKey, Span
from ascmodel.lowering.graphs import Namer
from ascmodel.lowering.kernel import lower
from ascmodel.symbols import is_name, symbol
from ascmodel.tensors.function import FormulaText, parameters_of
from ascmodel.tensors.language.values import SymbolicSize, Variable
from ascmodel.tensors.terms.conditions import noting_conditions
from ascmodel.tensors.terms.term import Term
from ascmodel.tensors.terms.views import argument, underlying


def read_formula(text: str, soc: str | None = None, device: str | None = None, release: str | None = None) -> Document:
    """One graph, or inner graphs and a fused graph around them, restructured to compile. The text is never executed."""
    formula = FormulaText(text)
    node, function = formula.entry()
    named, buffers = _arguments(formula, node, function)
    formula.name_sizes([buffer.detail[1] for buffer in buffers])
    with noting_conditions() as conditions:
        results = formula.results(node, function, dict(named))
    namer = Namer(formula.evaluator.labels)
    try:
        graphs = lower(node.name, buffers, results, namer, soc)
    except InputError as error:
        raise (error if error.line else formula.evaluator.placed(error, node)) from None
    graphs[0].header = graphs[0].header.with_conditions(conditions)
    document = Document(
        graphs, soc, device=device, release=release, notices=list(_notices(named, node)), is_script=True
    )
    # These findings are kept for whoever asks next, where the restructuring works on a copy.
    if any(found.fix for found in document.graph_findings()) and (edit := make_compile(document).edit):
        document.change(edit)
    document.formula = LinkedText(tidied(text), _spans(document, namer.spans))
    document.formulas = {document.graphs[entry_of(document, 0)].name: document.formula.text}
    return document


def _arguments(formula: FormulaText, node: ast.FunctionDef, function: Function) -> tuple[dict[str, Any], list[Term]]:
    """The value of each parameter that keeps no default, and the buffers behind the tensors."""
    evaluator, labels = formula.evaluator, formula.evaluator.labels
    named: dict[str, Any] = {}
    buffers: list[Term] = []
    for parameter in parameters_of(node):
        name, declared = parameter.arg, formula.declared(parameter)
        kind = getattr(parameter.annotation, "id", None)
        if name in function.defaults and not declared:
            continue
        if declared or kind == "float":
            dtype, shape = declared or (FLOAT32, ())
            tensor = argument(len(buffers), shape, dtype, is_weak=not declared, is_numpy=formula.is_numpy)
            buffers.append(underlying(tensor))
            for each in (tensor, buffers[-1]):
                labels.names[each], labels.spans[each] = name, evaluator.span_of(parameter)
                evaluator.fixed_names.add(each)
            named[name] = Variable(tensor)
        elif kind == "int" and is_name(name):
            named[name] = SymbolicSize(symbol(name))
        else:
            message = tr('Give {name} a dtype and a shape, as in {name}: "float16[b, 4096]".', name=name)
            raise evaluator.placed(InputError(message), parameter)
    return named, buffers


def _notices(named: dict[str, Any], node: ast.FunctionDef) -> Iterator[Finding]:
    for name, value in named.items():
        if isinstance(value, Variable) and value.memory.updates:
            message = tr("The formula updates {name} in place, but the kernel writes only its results.", name=name)
            yield Finding("formula-in-place", Severity.INFO, message, Place(line=node.lineno))


def _spans(document: Document, by_name: dict[str, Span | None]) -> dict[NodeKey, Span]:
    """A node that the restructuring added stands for what feeds it."""
    spans: dict[NodeKey, Span] = {}
    for index, graph in enumerate(document.graphs):
        for node_id, node in graph.ordered():
            fed = (spans.get((index, source.node)) for source in node.inputs if source)
            if span := by_name.get(node.name) or next(filter(None, fed), None):
                spans[index, node_id] = span
    return spans
