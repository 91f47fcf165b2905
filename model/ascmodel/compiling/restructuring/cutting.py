"""Cutting a graph into several, each with at most one op that the compiler wants to itself."""

from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.analysis.buffers import BufferKey, buffer_of
from ascmodel.compiling.flow import (
    BROADCAST,
    CONCAT,
    DATA,
    ELEMENTWISE,
    GATHER,
    LOAD,
    MATMUL,
    OUTPUT,
    REDUCE,
    SCALAR,
    SOFTMAX,
    SPLIT,
    STORE,
    TRANSPOSE,
    WORKSPACE,
    Flow,
    Operation,
    OpKind,
    in_order,
)
from ascmodel.compiling.restructuring import rewrites
from ascmodel.compiling.restructuring.widening import widened
from ascmodel.ir.node import Node, Source
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO
from ascmodel.traversal import reachable

_ANCHORS = (REDUCE, SOFTMAX, GATHER, CONCAT)
_MOST_REPEATED = 12
"""A value that takes more ops than this, and has several readers, is stored and not computed again."""


class InnerFlow(NamedTuple):
    flow: Flow
    reads: list[BufferKey]
    """The buffer behind each of its inputs, as `buffer_of` names it."""
    writes: list[BufferKey]


def cut(flow: Flow) -> list[InnerFlow] | None:
    """The graphs, in an order in which they can run."""
    if flow.has(MATMUL):  # it needs a kernel of its own, and not just a graph
        return None
    stored = _through_memory(flow, _values_to_store(flow))
    sliced = rewrites.splits_to_loads(stored) if stored.has(SPLIT) else stored
    if sliced is None:
        return None
    flow = widened(
        Flow(flow.header, sliced.ops), {("workspace", sliced[key].node.name) for key in sliced.of(WORKSPACE)}
    )
    idle = [key for key in flow.of(DATA) + flow.of(SCALAR) if not flow.readers[key]]
    order = {key: place for place, key in enumerate(flow.ops)}
    by_graph = _ends_by_graph(flow)
    host = min(by_graph, key=lambda ends: any(flow[end].kind is WORKSPACE for end in ends), default=None)
    inner = [_inner_flow(flow, ends, idle if ends is host else [], order) for ends in by_graph]
    return _in_running_order(list(filter(None, inner))) if all(inner) else None


def _values_to_store(flow: Flow) -> set[Source]:
    values = {Source(_end_of(flow, key)) for kind in _ANCHORS for key in flow.of(kind)}
    values = {value for value in values if not all(_stores(flow, reader) for reader in flow.readers[value.node])}
    work: dict[int, int] = {}
    for key, op in flow.ops.items():
        work[key] = 1 + sum(work[source.node] for source in set(op.inputs) if source not in values)
        is_shared = op.kind is ELEMENTWISE and len(op.views) == 1 and len(set(flow.readers[key])) > 1
        if is_shared and work[key] > _MOST_REPEATED:
            values.add(Source(key))
    return values


def _stores(flow: Flow, key: int) -> bool:
    """Whether it is a Store that can stay with its op. A Concat would lose its offset, and a reduction its strides."""
    if flow[key].kind is not STORE:
        return False
    kind = flow.producer(key).kind
    return flow[key].offset is ZERO if kind is CONCAT else kind is GATHER or flow[key].view == flow.given(key)


def _end_of(flow: Flow, anchor: int) -> int:
    """A reduction takes along the ops that only scale its result, such as the division of a mean."""

    def is_own_constant(key: int) -> bool:
        source = flow.producers(key)[0] if flow[key].kind is BROADCAST else key
        return flow[source].kind is SCALAR and len(flow.readers[source]) == len(flow.readers[key]) == 1

    end = anchor
    while flow[anchor].kind is REDUCE and len(flow.readers[end]) == 1:
        reader = flow.readers[end][0]
        is_plain = flow[reader].kind is ELEMENTWISE and len(flow[reader].views) == 1
        if not (is_plain and all(key == end or is_own_constant(key) for key in flow.producers(reader))):
            break
        end = reader
    return end


def _through_memory(flow: Flow, values: set[Source]) -> Flow:
    """Each value is stored into a Workspace, and all its readers but Stores load it from there."""
    keys, ops = flow.new_keys(), dict[int, Operation]()
    loads: dict[Source, Source] = {}
    for key, op in flow.ops.items():
        ops[key] = op if _stores(flow, key) else op.rewired(lambda source: loads.get(source, source))
        for value in (Source(key, port) for port in range(len(op.views)) if Source(key, port) in values):
            view, last = op.views[value.port], value
            views = (View.contiguous(view.dtype, view.axes, view.repeats),)
            for kind, name in ((STORE, "store_{}"), (WORKSPACE, "{}_buffer"), (LOAD, "load_{}")):
                node = Node(name.format(op.node.name + (f"_{value.port}" if value.port else "")), kind.name.title())
                ops[new := next(keys)] = Operation(op.origin, node, kind, (last,), {}, op.loops, views)
                last = Source(new)
            loads[value] = last
    return flow.having(ops)


def _cone(flow: Flow, ends: list[int]) -> list[int]:
    """What the buffers are computed from, as far back as the next buffers."""
    starts = (source for end in ends for source in flow.producers(end))
    return reachable(starts, lambda key: [] if flow[key].is_buffer else flow.producers(key))


def _ends_by_graph(flow: Flow) -> list[list[int]]:
    """The Outputs and Workspaces that one graph fills: those of one anchor, or one buffer."""
    by_buffer: dict[BufferKey, list[int]] = {}
    for key in flow.of(OUTPUT) + flow.of(WORKSPACE):
        if flow[key].inputs and (buffer := buffer_of(flow[key].node)):
            by_buffer.setdefault(buffer, []).append(key)
    by_anchor: dict[object, list[int]] = {}
    for buffer, ends in by_buffer.items():
        anchors = frozenset(key for key in _cone(flow, ends) if flow[key].kind in _ANCHORS)
        by_anchor.setdefault(anchors or buffer, []).extend(ends)
    return list(by_anchor.values())


def _inner_flow(flow: Flow, ends: list[int], idle: list[int], order: dict[int, int]) -> InnerFlow | None:
    """`idle` are inputs that nothing reads. The compiler must find each in a graph that passes nothing on."""
    cone = {*_cone(flow, ends), *idle}
    reads: list[BufferKey] = []
    writes: dict[BufferKey, int] = {}
    ops = {}
    for key in sorted(cone.union(ends), key=order.__getitem__):
        op = flow[key]
        buffer = buffer_of(op.node)
        if key in ends and buffer:
            ops[key] = _as_argument(op, OUTPUT, writes.setdefault(buffer, len(writes)))
        elif key in cone and buffer:
            ops[key] = _as_argument(replace(op, inputs=()), SCALAR if op.kind is SCALAR else DATA, len(reads))
            reads.append(buffer)
        elif key in cone:
            ops[key] = op
    tidy = _tidied(flow.having(ops))
    return InnerFlow(tidy, reads, list(writes)) if tidy else None


def _as_argument(op: Operation, kind: OpKind, index: int) -> Operation:
    node = op.node if kind is op.kind else Node(op.node.name, kind.name.title())
    return replace(op, node=node, kind=kind, attrs={"index": index})


def _tidied(flow: Flow) -> Flow | None:
    """On the loops that its anchor needs, and no others."""
    anchors = [key for kind in _ANCHORS for key in flow.of(kind)]
    loops = flow[(anchors or flow.of(STORE) or list(flow.ops))[0]].view.axes
    flow = Flow(replace(flow.header, loops=loops), flow.ops)
    if flow.has(GATHER):
        return None if flow.has(TRANSPOSE) else rewrites.loops_first(rewrites.fit_axes(flow))
    ordered = rewrites.with_loops(flow, loops)
    compact = ordered and (ordered if flow.has(SOFTMAX) else rewrites.drop_unit_axes(ordered))
    if compact and len(compact.header.loops) == 1 and compact.has(SOFTMAX):
        compact = rewrites.add_unit_axis(compact)
    return compact and rewrites.loops_first(rewrites.fit_axes(_without_other_unit_axes(compact)))


def _without_other_unit_axes(flow: Flow) -> Flow:
    def compact(op: Operation) -> Operation:
        axes = tuple(a for a, repeat in op.view.extents.items() if a in flow.header.loops or repeat is not ONE)
        return replace(op, views=(in_order(op.view, axes),))

    return flow.having({key: compact(op) if op.is_buffer else op for key, op in flow.ops.items()})


def _in_running_order(inner: list[InnerFlow]) -> list[InnerFlow] | None:
    writers = {buffer: position for position, each in enumerate(inner) for buffer in each.writes}
    needs = {at: [writers[buffer] for buffer in each.reads if buffer in writers] for at, each in enumerate(inner)}
    try:
        return [inner[position] for position in TopologicalSorter(needs).static_order()]
    except CycleError:  # a Workspace that is used twice
        return None
