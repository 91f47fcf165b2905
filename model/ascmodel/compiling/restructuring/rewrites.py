"""Restructurings that leave one graph. Each returns None where it does not apply."""

from msgspec.structs import replace

from ascmodel.compiling.flow import (
    BROADCAST,
    CONCAT,
    ELEMENTWISE,
    GATHER,
    LOAD,
    MATMUL,
    REDUCE,
    SCALAR,
    SOFTMAX,
    SPLIT,
    STORE,
    TRANSPOSE,
    WORKSPACE,
    Flow,
    Operation,
    in_order,
    resized,
    stride_on,
)
from ascmodel.compiling.scheduler.passes import softmax_chains
from ascmodel.ir.header import Axis
from ascmodel.ir.node import Source
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO, Expr

_KEEP_ONE_ELEMENT = ("Sum", "Mean", "Max", "Min", "Prod")


def with_loops(flow: Flow, loops: tuple[int, ...]) -> Flow | None:
    """Every op on these loops. Loads and Stores keep their addresses, so no Transpose is left to do."""
    flow = flow.bypassing(flow.of(TRANSPOSE))
    ops = dict(flow.ops)
    for key, op in flow.ops.items():
        if op.kind is SCALAR:
            ops[key] = replace(op, views=(in_order(op.view, loops) if op.view.axes else op.view,))
        elif not op.is_buffer:
            if not _can_follow(op, loops):
                return None
            views = (in_order(view, loops) for view in op.views)
            packed = (v if op.kind in (LOAD, STORE) else View.contiguous(v.dtype, loops, v.repeats) for v in views)
            ops[key] = replace(op, loops=loops, views=tuple(packed))
    return Flow(replace(flow.header, loops=loops), ops)


def _can_follow(op: Operation, loops: tuple[int, ...]) -> bool:
    """Most ops find their axes by name. These three go by position."""
    if op.kind in (GATHER, MATMUL):
        return op.view.axes == loops
    is_covered = all(axis in loops or repeat is ONE for view in op.views for axis, repeat in view.extents.items())
    return is_covered and (op.kind is not SOFTMAX or op.view.axes[-1:] == loops[-1:])


def fold_transposes(flow: Flow) -> Flow | None:
    """The loops take the order of a Store, so that it is the Loads that stride."""
    fixed = flow.of(GATHER) + flow.of(SOFTMAX) + flow.of(STORE)
    return with_loops(flow, flow[fixed[0]].view.axes) if flow.has(TRANSPOSE) and fixed else None


def kept_axes_first(flow: Flow) -> Flow | None:
    reduced = {axis for key in flow.of(REDUCE) for axis in flow.changed_axes(key)}
    loops = tuple(sorted(flow.header.loops, key=reduced.__contains__))
    return with_loops(flow, loops) if loops != flow.header.loops else None


def expanded_axes_first(flow: Flow) -> Flow | None:
    grown = max(map(flow.changed_axes, flow.of(BROADCAST)), key=len)
    return with_loops(flow, tuple(sorted(flow.header.loops, key=lambda axis: axis not in grown)))


def drop_idle_ops(flow: Flow) -> Flow:
    """Without the reductions and Broadcasts that work only on axes of size 1."""
    reductions = (key for key in flow.of(REDUCE) if flow[key].node.op in _KEEP_ONE_ELEMENT)
    broadcasts = (key for key in flow.of(BROADCAST) if flow.producer(key).kind is not SCALAR)
    idle = (key for key in (*reductions, *broadcasts) if flow.given(key).repeats == flow[key].view.repeats)
    return flow.bypassing(idle)


def drop_unit_axes(flow: Flow) -> Flow | None:
    """Without the loops on which every repeat is 1, and the ops that work only on those."""
    flow = drop_idle_ops(flow)
    long = {axis for op in flow.computing for axis, repeat in op.view.extents.items() if repeat is not ONE}
    loops = flow.header.loops
    return with_loops(flow, tuple(axis for axis in loops if axis in long) or loops[-1:])


def add_unit_axis(flow: Flow) -> Flow | None:
    header = flow.header
    names = {axis.name for axis in header.axes}
    name = next(name for number in range(len(names) + 1) if (name := f"z{number}") not in names)
    axis = Axis(len(header.axes), name, ONE)
    return with_loops(Flow(replace(header, axes=(*header.axes, axis)), flow.ops), (axis.id, *header.loops))


def use_div(flow: Flow) -> Flow | None:
    ends = (flow[chain[0]] for chain in softmax_chains(flow))
    changed = {op.origin: replace(op, node=replace(op.node, op="Div")) for op in ends}
    return flow.having({**flow.ops, **changed}) if changed else None


def skip_workspaces(flow: Flow) -> Flow | None:
    """A Load that reads back just what one Store wrote takes the value itself."""
    gone: list[int] = []
    for key in flow.of(WORKSPACE):
        stores, loads = flow.producers(key), flow.readers[key]
        if len(stores) == 1 and loads and all(_reads_back(flow[load], flow[stores[0]]) for load in loads):
            gone += [*stores, key, *loads] if flow.readers[stores[0]] == [key] else []
    return flow.bypassing(gone) if gone else None


def _reads_back(load: Operation, store: Operation) -> bool:
    return (load.kind, store.kind) == (LOAD, STORE) and (load.view, load.offset) == (store.view, store.offset)


def flatten_concats(flow: Flow) -> Flow | None:
    ops = dict(flow.ops)
    for key in flow.of(CONCAT):
        inputs: list[Source] = []
        for source in flow[key].inputs:
            is_nested = flow[source.node].kind is CONCAT and flow.along(source.node) == flow.along(key)
            inputs += ops[source.node].inputs if is_nested else [source]
        ops[key] = replace(flow[key], inputs=tuple(inputs))
    return flow.having(ops).pruned() if ops != flow.ops else None


def splits_to_loads(flow: Flow) -> Flow | None:
    """What leads to a Split is done once for each piece, from Loads that read only that piece."""
    result: Flow | None = flow
    while result and result.has(SPLIT):
        result = _slice_split(result, result.of(SPLIT)[0])
    return fit_axes(result) if result and result is not flow else None


def _slice_split(flow: Flow, split: int) -> Flow | None:
    axis, whole = flow[split].view.axes[flow.along(split)], flow[split].inputs[0]

    def is_long(source: Source) -> bool:
        return flow.view_of(source).extents.get(axis, ONE) is not ONE

    cone = {whole.node}
    for key in reversed(list(flow.ops)):
        if key in cone and flow[key].kind is not LOAD:
            if flow[key].kind not in (ELEMENTWISE, BROADCAST, TRANSPOSE, REDUCE):
                return None
            cone.update(source.node for source in flow[key].inputs if is_long(source))
    keys, ops = flow.new_keys(), dict[int, Operation]()
    copies: list[dict[int, int]] = [{key: next(keys) for key in cone} for _ in flow[split].views]
    for key, op in flow.ops.items():
        ops[key] = op.rewired(lambda s: Source(copies[s.port][whole.node], whole.port) if s.node == split else s)
        start = ZERO
        for own, piece in zip(copies, flow[split].views, strict=True) if key in cone else ():
            ops[own[key]] = _slice_of(op, own, axis, start, piece.extents[axis])
            start = start + piece.extents[axis]
    return flow.having(ops).pruned()


def _slice_of(op: Operation, copies: dict[int, int], axis: int, start: Expr, size: Expr) -> Operation:
    views = tuple(resized(op, axis, size, port) for port in range(len(op.views)))
    if op.kind is LOAD:
        return replace(op, views=views, attrs={**op.attrs, "offset": op.offset + start * stride_on(op.view, axis)})
    return replace(op.rewired(lambda source: Source(copies.get(source.node, source.node), source.port)), views=views)


def fit_axes(flow: Flow) -> Flow:
    """The kernel loops over the size of an axis, so that must be the repeat on it, where there is just one."""
    repeats: dict[int, set[Expr]] = {}
    for op in [flow[key] for key in flow.of(CONCAT)] or flow.computing:
        for axis, repeat in op.view.extents.items():
            repeats.setdefault(axis, set()).add(repeat)
    long = {axis: sizes - {ONE} or sizes for axis, sizes in repeats.items()}
    sizes = {axis: next(iter(found)) for axis, found in long.items() if len(found) == 1}
    axes = tuple(replace(axis, size=sizes.get(axis.id, axis.size)) for axis in flow.header.axes)
    return Flow(replace(flow.header, axes=axes), flow.ops)


def has_fitting_axes(flow: Flow) -> bool:
    """Only the parts of a Concat may be shorter than their axis."""
    parts = set(flow.before(source for key in flow.of(CONCAT) for source in flow.producers(key)))
    views = {op.view for key, op in flow.ops.items() if not op.is_buffer and key not in parts}
    return all(repeat in (ONE, flow.header.size(axis)) for view in views for axis, repeat in view.extents.items())


def loops_first(flow: Flow) -> Flow:
    """The axes numbered anew, the loops first and in their order, and without those that nothing uses."""
    header = flow.header
    used = dict.fromkeys((*header.loops, *(axis for op in flow.ops.values() for axis in op.view.axes)))
    ids = {old: new for new, old in enumerate(used)}
    loops = tuple(range(len(header.loops)))

    def renumbered(op: Operation) -> Operation:
        views = tuple(replace(view, axes=tuple(ids[axis] for axis in view.axes)) for view in op.views)
        return replace(op, loops=loops, views=views)

    axes = tuple(replace(header.by_id[old], id=new) for old, new in ids.items())
    return Flow(replace(header, axes=axes, loops=loops), {key: renumbered(op) for key, op in flow.ops.items()})


def renumber_axes(flow: Flow) -> Flow | None:
    ordered = with_loops(flow, flow.header.loops)
    return ordered and loops_first(ordered)
