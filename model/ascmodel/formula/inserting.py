"""Pieces and typed expressions, each added to a graph as one edit."""

import ast
import re
from collections.abc import Sequence

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.edits.authoring import Inlet, data_for, reads_buffers
from ascmodel.document.edits.nodes import new_node, start
from ascmodel.errors import InputError
from ascmodel.formula.pieces import Piece
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.dtypes import FLOAT32, FLOATS
from ascmodel.ir.graph import Edit, Graph, Point
from ascmodel.ir.header import Axis, Header
from ascmodel.ir.node import Access, Params, Source
from ascmodel.layout.layers import lay_out
from ascmodel.layout.shapes import free_spot, shifted
from ascmodel.lowering.grafting import graft, term_of
from ascmodel.symbols import ONE, symbol
from ascmodel.tensors.function import FormulaText, parameters_of, tensors_in
from ascmodel.tensors.language.values import SymbolicSize, Variable, plain
from ascmodel.tensors.terms.arithmetic import cast, operand
from ascmodel.tensors.terms.conditions import noting_conditions
from ascmodel.tensors.terms.promotion import KNOWN_DTYPES
from ascmodel.tensors.terms.sizes import Dims
from ascmodel.tensors.terms.term import Term

SELECTED = "_"
"""In an expression, the node that it is added after."""

_LACKS_LEFT_SIDE = re.compile(r"[*/+%&|^<>]|[=!]=|-\s|\.[A-Za-z]")


def insert_piece(
    analysis: Analysis, piece: Piece, position: Point, source: Source | None = None, inlet: Inlet | None = None
) -> Edit:
    """Each argument that no node stands for gets a Data and a Load. The last node that is added gives the result."""
    draft = start(analysis)
    draft.header = _with_some_axes(draft.header)
    if piece.formula:
        last = _call(analysis, draft, piece.text, source)
    elif piece.reads:
        store = Source(draft.add(replace(new_node(analysis, "Store"), inputs=(source,))))
        last = Source(draft.add(replace(new_node(analysis, "Output"), inputs=(store,))))
    else:
        last = Source(draft.add(data_for(analysis, inlet) if inlet else new_node(analysis, "Data")))
        if not (inlet and reads_buffers(analysis.spec(inlet.node))):
            last = Source(draft.add(replace(new_node(analysis, "Load"), inputs=(last,))))
    return _placed(draft, last, position, inlet, tr("Add {op}", op=piece.name))


def _call(analysis: Analysis, draft: Draft, text: str, source: Source | None) -> Source:
    _refuse_fused(analysis)
    formula = FormulaText(text)
    node, function = formula.entry()
    parameters = [each for each in parameters_of(node) if each.arg not in function.defaults]
    dtype = analysis.plain_views(source.node)[source.port].dtype if source else None
    declared = [formula.declared(each) for each in parameters]
    # The new inputs are tried on a copy, to learn their views.
    trial = Analysis(draft.graph.snapshot(), analysis.soc, analysis.rules)
    sources = [source] if source else []
    for parameter, stated in list(zip(parameters, declared, strict=True))[len(sources) :]:
        is_like_first = not stated or (declared[0] and stated[0] == declared[0][0])
        own = dtype if dtype is not None and is_like_first else stated[0] if stated else FLOAT32
        params = Params(dtype=own, access=_access(draft.header, stated[1]) if stated else None)
        data = Source(draft.add(replace(new_node(trial, "Data"), name=parameter.arg, params=params)))
        load = replace(new_node(trial, "Load"), name=f"{parameter.arg}_load", inputs=(data,))
        sources.append(Source(draft.add(load)))
        trial.apply(draft.edit(""))
    named = {
        parameter.arg: Variable(term_of(trial, each, is_numpy=formula.is_numpy))
        for parameter, each in zip(parameters, sources, strict=False)
    }
    formula.evaluator.fixed_names.update(each.term for each in named.values())
    with noting_conditions() as conditions:
        results = formula.results(node, function, named)
    draft.header = draft.header.with_conditions(conditions)
    return graft(trial, draft, results, formula.evaluator.labels)[0]


def _refuse_fused(analysis: Analysis) -> None:
    if analysis.graph.header.fused:
        raise InputError(tr("A fused graph holds no ops. Open one of its inner graphs first."))


def _access(header: Header, shape: Dims) -> Access | None:
    """An argument that was saved as a row or a column is one again, on the last loops."""
    sizes = dict(zip(header.loops[::-1], shape[::-1], strict=False))
    narrow = tuple((axis, ONE) for axis in header.loops if sizes.get(axis, ONE) is ONE)
    return Access(extents=narrow) if narrow else None


def insert_expression(
    analysis: Analysis, text: str, position: Point, source: Source | None = None, inlet: Inlet | None = None
) -> Edit:
    """An expression over the names of nodes, or an assignment of one, which names the result."""
    _refuse_fused(analysis)
    text = text.strip()
    formula = FormulaText(f"{SELECTED} {text}" if source and _LACKS_LEFT_SIDE.match(text) else text)
    statement = formula.script[0] if len(formula.script) == 1 else None
    if not isinstance(statement, ast.Expr | ast.Assign):
        raise InputError(tr("Type one expression, such as silu(gate) * up."))
    evaluator = formula.evaluator
    called = {id(each.func) for each in ast.walk(statement) if isinstance(each, ast.Call)}
    used = [each for each in ast.walk(statement.value) if isinstance(each, ast.Name)]
    nodes = {node.name.rpartition("/")[2]: Source(key) for key, node in analysis.graph.ordered()[::-1]}
    nodes |= {SELECTED: source} if source else {}
    evaluator.given.names |= {name: SymbolicSize(symbol(name)) for name in analysis.graph.header.symbols}
    evaluator.suggestions = list(nodes)
    for name in (each for each in used if each.id in nodes):
        if id(name) in called and name.id in evaluator.given.names:
            continue  # exp(x) is the function, even beside a node called exp
        value = Variable(term_of(analysis, nodes[name.id], is_numpy=formula.is_numpy))
        name.id = f"node {name.id}"
        evaluator.globals.names[name.id] = value
        evaluator.fixed_names.add(value.term)
    with formula.evaluating(), noting_conditions() as conditions:
        value = evaluator.visit(statement.value)
    if isinstance(value, int | float | SymbolicSize):
        value = Variable(cast(operand(plain(value)), _number_dtype(analysis, value, source, inlet)))
    results: Sequence[Term] = tensors_in(value)
    if isinstance(statement, ast.Assign):
        evaluator.assign(statement.targets[0], value)
    draft = start(analysis)
    draft.header = draft.header.with_conditions(conditions)
    last = graft(analysis, draft, results, evaluator.labels)[0]
    if not draft.nodes and not inlet:
        raise InputError(tr("This is {name} itself, so there is nothing to add.", name=draft[last.node].name))
    return _placed(draft, last, position, inlet, tr("Add {op}", op=text[:40]))


def _number_dtype(analysis: Analysis, value: object, source: Source | None, inlet: Inlet | None) -> int:
    """That of the node beside it, if that can hold it."""
    beside = source or next(filter(None, analysis.graph.nodes[inlet.node].inputs[::-1] if inlet else ()), None)
    views = analysis.plain_views(beside.node) if beside else ()
    dtype = views[min(beside.port, len(views) - 1)].dtype if beside and views else FLOAT32
    return dtype if dtype in FLOATS or (dtype in KNOWN_DTYPES and isinstance(value, int)) else FLOAT32


def _placed(draft: Draft, last: Source, position: Point, inlet: Inlet | None, label: str) -> Edit:
    if shape := lay_out(Graph(nodes={key: draft[key] for key in draft.nodes})):
        top = min(shape, key=lambda key: (shape[key][1], key))
        x, y = shape[last.node if inlet and last.node in shape else top]
        shape = shifted(shape, (-x, -y))
        draft.positions.update(shifted(shape, free_spot(draft.graph.positions.values(), position, shape.values())))
    if inlet:
        draft.wire(*inlet, last)
    return draft.edit(label)


def _with_some_axes(header: Header) -> Header:
    if header.axes or header.fused:
        return header
    axes = tuple(Axis(index, f"z{index}", symbol(f"s{index}")) for index in range(2))
    size_vars = tuple(dict.fromkeys((*header.size_vars, *(axis.size for axis in axes))))
    return replace(header, axes=axes, loops=(0, 1), size_vars=size_vars)
