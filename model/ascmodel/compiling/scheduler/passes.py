"""What the compiler does to every graph before it looks for a schedule."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from ascmodel.compiling.flow import CONCAT, GATHER, LOAD, REDUCE, SPLIT, Flow, in_order, stride_on
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO, Expr, multiplied_out, product

ADDED_AXIS = -1
NEW_AXES = 2**20
"""Added to the id of an axis that the compiler makes from others."""


def reduced_dims(flow: Flow, key: int) -> list[int]:
    """Where the stride is 0 after a reduction and not before it. So reducing an axis of size 1 reduces nothing."""
    pairs = zip(flow.given(key).strides, flow[key].view.strides, strict=False)
    return [dim for dim, (before, after) in enumerate(pairs) if after is ZERO and before is not ZERO]


def total_reductions(flow: Flow) -> list[int]:
    """Those that cover every loop."""
    return [key for key in flow.of(REDUCE) if len(reduced_dims(flow, key)) == len(flow[key].loops)]


def add_outer_axis(flow: Flow) -> Flow:
    """A reduction over all loops gets a loop of size 1 around it. Every view's order of axes is overwritten."""
    if not (total := total_reductions(flow)):
        return flow
    loops = flow[total[0]].loops
    if any(op.loops != loops or len(op.view.axes) != len(loops) for op in flow.computing):
        return flow

    def widened(view: View) -> View:
        stride = ONE if view.strides[0] is ZERO else view.repeats[0] * view.strides[0]
        return View(view.dtype, (ADDED_AXIS, *loops), (ONE, *view.repeats), (stride, *view.strides))

    return _mapped(flow, lambda _: (ADDED_AXIS, *loops), lambda _, view: widened(view))


def softmax_chains(flow: Flow) -> Iterator[list[int]]:
    """Each Max, Broadcast, Sub, Exp, Sum, Broadcast and TrueDiv that v2 takes for a Softmax, from the TrueDiv back."""
    steps = (("Broadcast", 1), ("Sum", 0), ("Exp", 0), ("Sub", 0), ("Broadcast", 1), ("Max", 0))
    for end in (key for key, op in flow.ops.items() if op.node.op == "TrueDiv"):
        chain = [end]
        for op, port in steps:
            if flow.producer(chain[-1], port).node.op != op:
                break
            chain.append(flow.producers(chain[-1])[port])
        else:
            _, _, total, exp, sub, _, largest = chain
            is_wired = flow.producers(end)[0] == exp and flow[sub].inputs[0] == flow[largest].inputs[0]
            is_private = all(len(flow.readers[key]) == 1 + (key == exp) for key in chain[1:])
            if is_wired and is_private and flow[total].view.repeats == flow[largest].view.repeats:
                yield chain


def fuse_softmax(flow: Flow) -> Flow:
    """The Softmax keeps the TrueDiv's kind, so the scheduler does not know that it needs whole rows."""
    fused = {
        end: replace(flow[end], node=replace(flow[end].node, op="Softmax"), inputs=flow[first].inputs)
        for end, *_, first in softmax_chains(flow)
    }
    return flow.having({**flow.ops, **fused}).pruned() if fused else flow


def drop_still_axes(flow: Flow) -> Flow:
    """Drop each loop along which nothing moves. With a reduction, an axis that comes first in any view stays."""
    shapes = {(op.loops, view) for op in flow.computing for view in op.views}
    keeps_first = bool(flow.reductions)
    rank = len(flow.computing[0].loops)
    moving = {
        dim
        for loops, view in shapes
        for dim, axis in enumerate(loops)
        if stride_on(view, axis) is not ZERO or (keeps_first and view.axes[:1] == (axis,))
    }
    if len(moving) in (0, rank):
        return flow

    def kept(loops: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(axis for dim, axis in enumerate(loops) if dim in moving)

    return _mapped(flow, kept, lambda loops, view: in_order(view, tuple(a for a in view.axes if a in kept(loops))))


def merge_axes(flow: Flow, soc: str) -> Flow:
    """Join neighbouring loops that every view walks as one."""
    shapes = {(op.loops, view) for op in flow.computing for view in op.views}
    borders = set(_borders(flow, soc))
    joined = {
        dim
        for dim in range(1, len(flow.computing[0].loops))
        if dim not in borders and all(_continues(view, loops[dim - 1 : dim + 1]) for loops, view in shapes)
    }
    if not joined:
        return flow

    def renamed(loops: tuple[int, ...], axes: Iterable[int]) -> tuple[int, ...]:
        outer = {loops[dim - 1] for dim in joined}
        return tuple(axis + NEW_AXES if axis in outer else axis for axis in axes)

    def merged(loops: tuple[int, ...], view: View) -> View:
        inner = {loops[dim] for dim in joined}
        starts = [dim for dim, axis in enumerate(view.axes) if axis not in inner]
        spans = list(pairwise([*starts, len(view.axes)]))
        repeats = tuple(product(view.repeats[start:end]) for start, end in spans)
        strides = tuple(view.strides[end - 1] for _, end in spans)
        return View(view.dtype, renamed(loops, (view.axes[start] for start in starts)), repeats, strides)

    return _mapped(flow, lambda loops: renamed(loops, (a for dim, a in enumerate(loops) if dim not in joined)), merged)


def with_new_axis(flow: Flow, old: int) -> Flow:
    def renamed(axes: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(axis + NEW_AXES if axis == old else axis for axis in axes)

    return _mapped(flow, renamed, lambda _, view: replace(view, axes=renamed(view.axes)))


def _borders(flow: Flow, soc: str) -> Iterator[int]:
    """The positions that never join the one before them."""
    yield from (flow.along(key) for key in flow.of(CONCAT) + flow.of(SPLIT) if not flow.is_leading(key))
    yield from (len(flow[key].loops) - 1 for key in flow.softmaxes)
    for strides in {flow[key].view.strides for key in flow.of(LOAD)}:
        moving = [dim for dim, stride in enumerate(strides) if stride is not ZERO]
        yield from (dim for dim in moving[-1:] if strides[dim] is not ONE)
    for key in flow.of(GATHER) if soc == "v1" else ():
        dim, last = gathered_dim(flow, key), len(flow.given(key).axes) - 1
        yield dim if dim == last else dim + len(flow.given(key, 1).axes)


def gathered_dim(flow: Flow, key: int) -> int:
    axis = flow[key].attrs.get("axis")
    return axis % max(len(flow.given(key).axes), 1) if isinstance(axis, int) else 0


def _continues(view: View, pair: tuple[int, ...]) -> bool:
    if not any(neighbours == pair for neighbours in pairwise(view.axes)):
        return False
    inner = view.axes.index(pair[1])
    return _is_same(view.strides[inner - 1], view.strides[inner] * view.repeats[inner])


def _is_same(left: Expr, right: Expr) -> bool:
    return left is right or bool(left.symbols and multiplied_out(left - right) is ZERO)


def _mapped(
    flow: Flow,
    new_loops: Callable[[tuple[int, ...]], tuple[int, ...]],
    new_view: Callable[[tuple[int, ...], View], View],
) -> Flow:
    @cache
    def changed(loops: tuple[int, ...], views: tuple[View, ...]) -> tuple[tuple[int, ...], tuple[View, ...]]:
        return new_loops(loops), tuple(new_view(loops, view) for view in views)

    ops = dict(flow.ops)
    for key, op in flow.ops.items():
        if not op.is_buffer:
            loops, views = changed(op.loops, op.views)
            ops[key] = replace(op, loops=loops, views=views)
    return flow.having(ops)
