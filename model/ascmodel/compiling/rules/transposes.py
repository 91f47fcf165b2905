"""Rules about a Transpose that the compiler tries to do on chip."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import product
from math import ceil, prod

from ascmodel.compiling.flow import (
    CONCAT,
    DATA,
    ELEMENTWISE,
    GATHER,
    LOAD,
    OUTPUT,
    REDUCE,
    SPLIT,
    STORE,
    TRANSPOSE,
    WORKSPACE,
    Flow,
)
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.rules.reductions import long_axes
from ascmodel.compiling.scheduler.groups import transposed_axes
from ascmodel.compiling.scheduler.passes import total_reductions
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.devices import LEAST_TEMPORARY
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOAT32, dtype_bits
from ascmodel.ir.vectors import BLOCK_BYTES
from ascmodel.ir.view import View
from ascmodel.symbols import ONE

_MISSING_ORDERS = frozenset(["1032", "1302", "1320", "2031", "2130", "3021", "3102", "3210"])
"""The orders of four axes that v1 has no kernel for. It has none for five or more."""


def idle_transpose(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for flow, key in plan.transposing:
        if flow.given(key).axes == flow[key].view.axes:
            cause = tr("It moves only axes of size 1, which leaves the compiler nothing to tile.")
            yield Obstacle("compile-transpose-idle", flow[key].origin, Effect.REFUSED, cause, tr("Delete it."))


def symbolic_tail(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for flow, key in plan.transposing:
        given = flow.given(key)
        if given.axes[-1] == flow[key].view.axes[-1] and given.repeats[-1].symbols:
            cause = tr(
                "Its last axis stays last, and then the compiler needs a number for its size, not {size}.",
                size=given.repeats[-1],
            )
            advice = tr("Make that size constant, or load with strides in place of the Transpose.")
            yield Obstacle("compile-transpose-size", flow[key].origin, Effect.REFUSED, cause, advice)


def missing_order(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for flow, key in plan.transposing if plan.soc == "v1" else ():
        for order in _orders_in_ub(flow, key, plan.device.ub_bytes):
            if len(order) > 4 or "".join(map(str, order)) in _MISSING_ORDERS:
                cause = tr("The compiler has no kernel that puts axes in the order {order}.", order=order)
                yield Obstacle("compile-transpose-order", flow[key].origin, Effect.REFUSED, cause, _use_strides())
                break


def branch_before_transpose(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for flow, key in plan.transposing if plan.soc == "v2" else ():
        source = flow.producers(key)[0]
        beside = [reader for reader in flow.readers[source] if reader != key]
        sides = ([source], flow.readers[key], beside)
        if all(any(flow[each].kind is ELEMENTWISE for each in side) for side in sides):
            cause = tr("Its input is also read as it is, and the compiler fuses ops of both orders into one loop.")
            yield Obstacle("compile-transpose-branch", flow[key].origin, Effect.BROKEN, cause, _use_strides())


def lost_transpose(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """Beside a reduction over all axes, each view gets the loops for its axes. So a Transpose moves nothing."""
    flow = plan.flow
    moving = [key for key in flow.of(TRANSPOSE) if long_axes(flow, key, given=True) != long_axes(flow, key)]
    if moving and total_reductions(flow) and (_needs_its_order(flow) or _misfits_its_loops(plan)):
        cause = tr("Beside a reduction over all axes, the compiler forgets the order that a Transpose gives.")
        yield Obstacle("compile-transpose-lost", flow[moving[0]].origin, Effect.WRONG, cause, _use_strides())


def _needs_its_order(flow: Flow) -> bool:
    """Whether an op combines values that were loaded in different orders, or tells axes apart that are not in place."""
    orders: dict[int, set[tuple[int, ...]]] = {}
    for key, op in flow.ops.items():
        own = {tuple(long_axes(flow, key))} - {()} if op.kind is not OUTPUT else set()
        given = orders[key] = {order for source in flow.producers(key) for order in orders[source]}
        is_stored = op.kind is STORE and any(flow[reader].kind is OUTPUT for reader in flow.readers[key])
        if op.kind is DATA or (op.kind is REDUCE and not own):
            orders[key] = set()
        elif op.kind in (LOAD, GATHER) and not given:
            orders[key] = own
        elif len(given) > 1 or (is_stored and not given <= own):
            return True
        elif given and op.kind not in (ELEMENTWISE, TRANSPOSE, LOAD, STORE, WORKSPACE, OUTPUT):
            if given != {tuple(long_axes(flow, key, given=True))}:
                return True
            orders[key] = own
    return False


def _misfits_its_loops(plan: SchedulerPlan) -> bool:
    """Whether two views have different sizes in one position. Merging all loops into one hides that."""
    flow = plan.merged
    views = {op.view for op in flow.computing if op.kind is not TRANSPOSE}
    columns = zip(*(view.repeats for view in views), strict=False)
    return not flow.has(CONCAT, SPLIT) and any(len(set(repeats) - {ONE}) > 1 for repeats in columns)


def _orders_in_ub(flow: Flow, key: int, ub_bytes: int) -> Iterator[list[int]]:
    """The order that the kernel must make, for each choice of tiled axes whose smallest tile fits."""
    given, made = flow.given(key), flow[key].view
    inward, outward, tail = transposed_axes(flow, key)
    for first, second in product(range(len(inward)), range(len(outward))):
        whole = [*inward[first + 1 :], *outward[second + 1 :], *tail]
        if _least_bytes(flow, key, [inward[first], outward[second]], whole) <= ub_bytes:
            inside = [axis for axis in given.axes if axis in (inward[first], outward[second], *whole)]
            yield [inside.index(axis) for axis in made.axes if axis in inside]


def _least_bytes(flow: Flow, transpose: int, cut: list[int], whole: list[int]) -> int:
    """With tiles of 1. Loads take turns at two queues of two buffers, as do Stores. Other values share one buffer."""
    row_bytes = BLOCK_BYTES * (2 if flow[transpose].view.dtype == FLOAT32 else 1)

    def size(view: View) -> int:
        inside = [
            (repeat.integer or 1) if axis in whole else 1
            for axis, repeat in view.extents.items()
            if axis in cut + whole
        ]
        return prod(inside[:-1]) * ceil(inside[-1] * dtype_bits(view.dtype) / 8 / row_bytes) * row_bytes

    loaded, stored = set(flow.of(LOAD)), {flow.producers(key)[0] for key in flow.of(STORE)}
    between = {key for key, op in flow.ops.items() if op.kind > STORE} - stored

    def largest(keys: set[int], count: int) -> int:
        return sum(nlargest(count, (size(flow[key].view) for key in keys)))

    return 2 * (largest(loaded, 2) + largest(stored, 2)) + largest(between, 1) + LEAST_TEMPORARY


def _use_strides() -> str:
    return tr("Load with strides in place of the Transpose.")
