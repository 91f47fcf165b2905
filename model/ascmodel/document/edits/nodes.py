"""Edits to nodes and wires. Each function returns an `Edit`, or raises `InputError` with the reason."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.buffers import SIDES
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.dtypes import BFLOAT16, FLOAT16, FLOAT32
from ascmodel.ir.graph import Edit
from ascmodel.ir.header import Header
from ascmodel.ir.node import AttrValue, Node, Params, Source
from ascmodel.ir.view import View
from ascmodel.ops.access import generalise
from ascmodel.ops.catalogue import spec_of
from ascmodel.symbols import Expr

MAX_PORTS = 4096

_STARTING_ATTRS: dict[str, dict[str, AttrValue]] = {
    "Scalar": {"value": "1.0"},
    "Gather": {"axis": 0, "negative_index_support": False},
    "IndirectLoad": {"axis": 0},
    "IndexExpr": {"expr": 0},
    "Axpy": {"alpha": 1.0},
    "LeakyRelu": {"negative_slope": 0.01},
}


def new_node(analysis: Analysis, op: str, source: Source | None = None) -> Node:
    """An unconnected node of this op, with a free index and parameters that suit what it is to read."""
    spec = spec_of(op, analysis.rules)
    attrs = spec.family.starting_attrs(spec) | _STARTING_ATTRS.get(op, {})
    if op in SIDES:
        attrs["index"] = analysis.next_index(SIDES[op])
    views = analysis.plain_views(source.node)[source.port :] if source else ()
    params = Params()
    if op == "Cast":
        params = Params(dtype=FLOAT32 if views and views[0].dtype in (FLOAT16, BFLOAT16) else FLOAT16)
    elif op == "Split":
        params = Params(sizes=(_first_half(analysis.graph.header, views[0] if views else None), None))
    return Node(op.lower(), op, (None,) * (2 if op == "Concat" else len(spec.inputs)), attrs, params)


def _first_half(header: Header, view: View | None) -> Expr | None:
    """None, an equal share, where the last axis surely has two of them."""
    extents = view.extents if view and view.axes else {axis: header.size(axis) for axis in header.loops}
    for axis, extent in list(extents.items())[-1:]:
        if any(term.split_coefficient()[0] % 2 for term in extent.terms):
            return generalise(header, extent, axis) // 2
    return None


def start(analysis: Analysis) -> Draft:
    """A draft that looks names up in the analysis, so that adding a node costs the same in any graph."""
    return analysis.draft()


def refusal(analysis: Analysis, source: Source, node_id: int) -> str | None:
    """Why this wire cannot be made. A wire that is merely wrong is allowed, and gets a finding with its fix."""
    producer, consumer = analysis.graph.nodes[source.node], analysis.graph.nodes[node_id]
    if source.node == node_id:
        return tr("A node cannot feed itself.")
    if not analysis.spec(node_id).inputs:
        return tr("{op} has no inputs.", op=consumer.op)
    if analysis.spec(source.node).family.is_output:
        return tr("An Output ends the graph. To read the value again, use a Workspace.")
    level = analysis.wiring.level
    may_return = level[node_id] < level[source.node] or analysis.wiring.cycle_of
    if may_return and source.node in analysis.wiring.fed_by([node_id]):
        return tr("{a} already feeds {b}, so this would make a cycle.", a=consumer.name, b=producer.name)
    return None


def connect(analysis: Analysis, source: Source, node_id: int, port: int) -> Edit:
    """On an op with a variable number of inputs, the port after the last adds one."""
    if reason := refusal(analysis, source, node_id):
        raise InputError(reason)
    draft = start(analysis)
    draft.wire(node_id, port, source)
    return draft.edit(tr("Connect {name}", name=draft[node_id].name))


def disconnect(analysis: Analysis, node_id: int, port: int) -> Edit:
    draft = start(analysis)
    draft.wire(node_id, port, None)
    return draft.edit(tr("Disconnect {name}", name=draft[node_id].name))


def delete(analysis: Analysis, node_ids: Collection[int], *, reconnect: bool = False) -> Edit:
    """With `reconnect`, what the nodes fed takes their first input instead."""
    draft, doomed, nodes = start(analysis), set(node_ids), analysis.graph.nodes

    def survivor(source: Source | None) -> Source | None:
        passed = set()
        while source and source.node in doomed:
            if not reconnect or source.node in passed:
                return None
            passed.add(source.node)
            source = next(filter(None, nodes[source.node].inputs), None)
        return source

    for consumer in set().union(*(analysis.wiring.consumers[node_id] for node_id in doomed)) - doomed:
        draft.update(consumer, inputs=tuple(map(survivor, nodes[consumer].inputs)))
    draft.remove(doomed)
    return draft.edit(tr("Delete"))


def rename(analysis: Analysis, node_id: int, name: str) -> Edit:
    node = analysis.graph.nodes[node_id]
    if not name.strip():
        raise InputError(tr("A node needs a name."))
    if name != node.name and analysis.is_name_taken(name) and node.op != "Workspace":
        raise InputError(tr("Another node is already called {name}.", name=name))
    draft = start(analysis)
    draft.update(node_id, name=name)
    return draft.edit(tr("Rename {name}", name=node.name))


def update(analysis: Analysis, node_id: int, label: str, **fields: Any) -> Edit:
    """Replace fields of a node. Wires from outputs that it no longer has are cut."""
    draft = start(analysis)
    node = draft.nodes[node_id] = replace(draft[node_id], **fields)
    if node.op == "Split":
        count = len(node.params.sizes)
        if not 0 < count <= MAX_PORTS:
            raise InputError(tr("A Split has from 1 to {most} outputs.", most=MAX_PORTS))
        draft.update(node_id, pins=node.pins[:count])
        for consumer in analysis.wiring.consumers[node_id]:
            inputs = (None if s and s.node == node_id and s.port >= count else s for s in draft[consumer].inputs)
            draft.update(consumer, inputs=tuple(inputs))
    return draft.edit(label)


def set_input_count(analysis: Analysis, node_id: int, count: int) -> Edit:
    if not 0 < count <= MAX_PORTS:
        raise InputError(tr("A node has from 1 to {most} inputs.", most=MAX_PORTS))
    inputs = (*analysis.graph.nodes[node_id].inputs, *[None] * count)[:count]
    return update(analysis, node_id, tr("Change the number of inputs"), inputs=inputs)
