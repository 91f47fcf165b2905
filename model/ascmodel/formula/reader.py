"""A formula as a document."""

import ast
from typing import Any

from ascmodel.document.document import Document
from ascmodel.document.fixing import make_compile
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity
from ascmodel.formula.lowering.graphs import Namer
from ascmodel.formula.lowering.kernel import lower
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.linked_text import LinkedText, NodeKey, Span
from ascmodel.symbols import parse
from ascmodel.tensors.function import FormulaText, parameters_of
from ascmodel.tensors.language.names import Dialect
from ascmodel.tensors.language.values import SymbolicSize, Variable
from ascmodel.tensors.terms.term import Term
from ascmodel.tensors.terms.views import argument, underlying


def read_formula(text: str, soc: str | None = None) -> Document:
    """One graph, or inner graphs and then the fused graph around them. The text is never executed."""
    return translate(text, soc)[0]


def translate(text: str, soc: str | None = None) -> tuple[Document, LinkedText]:
    source = FormulaText(text)
    node, function = source.entry()
    evaluator, labels = source.evaluator, source.evaluator.labels
    named: dict[str, Any] = {}
    buffers: list[Term] = []
    for parameter in parameters_of(node):
        name, declared = parameter.arg, source.declared(parameter)
        kind = parameter.annotation.id if isinstance(parameter.annotation, ast.Name) else None
        if declared or (kind == "float" and name not in function.defaults):
            dtype, shape = declared or (FLOAT32, ())
            is_numpy = evaluator.dialect is Dialect.NUMPY
            tensor = argument(len(buffers), shape, dtype, is_weak=not declared, is_numpy=is_numpy)
            buffers.append(underlying(tensor))
            for each in (tensor, buffers[-1]):
                labels.names[each], labels.spans[each] = name, evaluator.span_of(parameter)
                evaluator.fixed_names.add(each)
            named[name] = Variable(tensor)
        elif kind == "int" and name not in function.defaults:
            named[name] = SymbolicSize(parse(name))
        elif name not in function.defaults:
            message = tr('Give {name} a dtype and a shape, as in {name}: "float16[b, 4096]".', name=name)
            raise evaluator.placed(InputError(message), parameter)
    source.name_sizes([buffer.detail[1] for buffer in buffers])
    results = source.results(node, function, dict(named))
    namer = Namer(labels)
    try:
        graphs = lower(node.name, buffers, results, namer, soc)
    except InputError as error:
        raise (error if error.line else evaluator.placed(error, node)) from None
    updated = (name for name, value in named.items() if isinstance(value, Variable) and value.memory.updates)
    sentence = tr(
        "The formula updates {name} in place. The kernel leaves its inputs alone, and writes only its results.",
        name="{name}",
    )
    notices = [
        Finding("formula-in-place", Severity.INFO, sentence.format(name=name), Place(line=node.lineno))
        for name in updated
    ]
    document = Document(graphs, soc, notices=notices, is_script=True)
    if edit := make_compile(document).edit:
        document.change(edit)
    return document, LinkedText(text, _spans(document, namer.spans))


def _spans(document: Document, by_name: dict[str, Span | None]) -> dict[NodeKey, Span]:
    nodes = ((index, *pair) for index, graph in enumerate(document.graphs) for pair in graph.nodes.items())
    return {(index, node_id): span for index, node_id, node in nodes if (span := by_name.get(node.name))}
