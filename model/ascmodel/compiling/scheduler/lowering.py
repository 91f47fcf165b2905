"""How the scheduler gets rid of Split, Concat and Transpose, and where it cuts a graph after a reduction."""

from msgspec.structs import replace

from ascmodel.compiling.flow import (
    DATA,
    ELEMENTWISE,
    LOAD,
    STORE,
    TRANSPOSE,
    WORKSPACE,
    Flow,
    Operation,
    in_order,
    resized,
)
from ascmodel.compiling.scheduler.passes import with_new_axis
from ascmodel.ir.node import Source
from ascmodel.traversal import reachable

_MOST_COPIES = 4
"""Parts of a Concat beyond the longest few add nothing to a verdict, but would make it grow with their square."""
_SHORT_TAIL = 4


def split_to_loads(flow: Flow, split: int) -> Flow:
    """Each piece gets a Load and a Data of its own."""
    load, axis = flow.producer(split), flow[split].view.axes[flow.along(split)]
    keys, ops = flow.new_keys(), dict[int, Operation]()
    pieces: dict[Source, Source] = {}
    for key, op in flow.ops.items():
        if key != split:
            ops[key] = op.rewired(lambda source: pieces.get(source, source))
            continue
        for port, view in enumerate(op.views):
            data, piece = next(keys), next(keys)
            ops[data] = flow[load.inputs[0].node]
            ops[piece] = replace(load, inputs=(Source(data),), views=(resized(load, axis, view.extents[axis]),))
            pieces[Source(split, port)] = Source(piece)
    return flow.having(ops).pruned()


def tail_of(flow: Flow, concat: int) -> list[int]:
    """What follows a Concat, with the other inputs of that."""
    head = set(flow.before([concat]))

    def neighbours(key: int) -> list[int]:
        beside = (other for other in flow.producers(key) + flow.readers[key] if other not in head)
        return [] if flow[key].kind is DATA else list(beside)

    return reachable(flow.readers[concat], neighbours)


def concat_to_stores(flow: Flow, concat: int) -> Flow:
    """All that follows the Concat is copied for each part, which is then stored at its own offset."""
    dim, tail = flow.along(concat), set(tail_of(flow, concat))
    axis, keys = flow[concat].view.axes[dim], flow.new_keys()
    ops = {key: op for key, op in flow.ops.items() if key != concat and (key not in tail or op.kind is DATA)}
    parts = sorted(flow[concat].inputs, key=lambda part: -(flow.view_of(part).repeats[dim].integer or 0))
    for part in parts[:_MOST_COPIES]:
        size = flow.view_of(part).repeats[dim]
        copies = {key: next(keys) for key in tail}
        for key in (key for key in flow.ops if key in tail):
            op = flow[key]
            inputs = (part if s.node == concat else Source(copies.get(s.node, s.node), s.port) for s in op.inputs)
            views = op.views if op.is_buffer else tuple(resized(op, axis, size, port) for port in range(len(op.views)))
            ops[copies[key]] = replace(op, inputs=tuple(inputs), views=views)
    return with_new_axis(_unshare_data(flow.having(ops)), axis)


def _unshare_data(flow: Flow) -> Flow:
    keys, ops = flow.new_keys(), dict[int, Operation]()

    def own(source: Source) -> Source:
        if flow[source.node].kind is not DATA:
            return source
        ops[copy := next(keys)] = flow[source.node]
        return Source(copy)

    for key, op in flow.ops.items():
        if op.kind is not DATA:
            ops[key] = op.rewired(own)
    return flow.having(ops)


def fold_transposes(flow: Flow) -> Flow:
    """All that leads to a Transpose takes its order of axes, so the last Transpose downstream decides."""
    orders: dict[int, Operation] = {}
    for key in reversed(list(flow.ops)):
        if flow[key].kind is TRANSPOSE:
            orders.setdefault(key, flow[key])
        if key in orders:
            for producer in flow.producers(key):
                orders.setdefault(producer, orders[key])
    ops = dict(flow.ops)
    for key, transpose in orders.items():
        op, axes = flow[key], transpose.view.axes
        if not op.is_buffer and sorted(op.loops) == sorted(axes):
            ops[key] = replace(op, loops=transpose.loops, views=tuple(in_order(view, axes) for view in op.views))
    return flow.having(ops).bypassing(flow.of(TRANSPOSE))


def needs_whole_rows(flow: Flow) -> bool:
    """With two reductions, a Softmax, or a value that reaches one node both through a reduction and past it."""
    if len(flow.reductions) != 1:
        return bool(flow.reductions)
    return bool(flow.softmaxes) or _is_passed(flow, flow.reductions[0])


def _is_passed(flow: Flow, reduction: int) -> bool:
    forks = [key for key in flow.before([reduction]) if len(flow.readers[key]) > 1]
    reached = set(flow.after(forks))
    return any(len(reached.intersection(flow.producers(key))) > 1 for key in flow.after(flow.readers[reduction]))


def cut_after(flow: Flow, reduction: int) -> Flow:
    """The result goes through a Workspace, unless only a few elementwise ops with no other input follow."""
    if _has_short_tail(flow, reduction):
        return flow
    keys, op = flow.new_keys(), flow[reduction]
    store, end, load = next(keys), next(keys), next(keys)
    ops = {}
    for key, other in flow.ops.items():
        ops[key] = other.rewired(lambda source: Source(load) if source.node == reduction else source)
        if key == reduction:
            ops[store] = replace(op, kind=STORE, inputs=(Source(reduction),))
            ops[end] = replace(op, kind=WORKSPACE, inputs=(Source(store),))
            ops[load] = replace(op, kind=LOAD, inputs=())
    return flow.having(ops)


def _has_short_tail(flow: Flow, reduction: int) -> bool:
    tail = reachable(flow.readers[reduction], lambda key: [] if flow[key].kind is STORE else flow.readers[key])
    inside = {reduction, *tail}
    repeated = len(flow.readers[reduction]) - len(set(flow.readers[reduction]))  # x * x counts twice
    return len(tail) + repeated <= _SHORT_TAIL and all(
        flow[key].kind in (ELEMENTWISE, STORE) and inside.issuperset(flow.producers(key)) for key in tail
    )
