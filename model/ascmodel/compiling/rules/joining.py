"""Rules about Concat and Split."""

from collections.abc import Iterator

from ascmodel.compiling.flow import (
    BROADCAST,
    CONCAT,
    DATA,
    LOAD,
    REDUCE,
    SCALAR,
    SOFTMAX,
    SPLIT,
    STORE,
    TRANSPOSE,
    Flow,
    Operation,
    stride_on,
)
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.rules.rows import row_fits
from ascmodel.compiling.scheduler.concats import concat_kernel
from ascmodel.compiling.scheduler.lowering import split_to_loads, tail_of
from ascmodel.compiling.scheduler.passes import NEW_AXES
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import dtype_bits
from ascmodel.ir.vectors import BLOCK_BYTES
from ascmodel.symbols import ONE, ZERO, is_whole
from ascmodel.traversal import reachable


def several_concats(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """The others must be joined in UB, which needs a loop outside the joined axis."""
    flow = plan.merged
    if len(flow.of(CONCAT)) < 2:
        return
    odd = [group.flow[key] for group in plan.groups for key in group.flow.of(CONCAT) if group.flow.is_leading(key)]
    if not set(flow.after(flow.of(CONCAT)[:1])).issuperset(flow.of(CONCAT)):  # either may be the first
        odd += [flow[key] for key in flow.of(CONCAT) if flow.is_leading(key)]
    for op in odd[:1]:
        cause = tr("The compiler lowers only the first Concat of a graph.")
        advice = tr("Join all parts in one Concat, or give each Concat a graph of its own.")
        yield Obstacle("compile-several-concats", op.origin, Effect.REFUSED, cause, advice)
    for op in [op for group in plan.groups for op in _with_a_kernel_in_use(group.flow, plan.soc)][: not odd]:
        cause = tr("The kernel has names for only one Concat in each loop.")
        advice = tr("Join all parts in one Concat, or give each Concat a graph of its own.")
        yield Obstacle("compile-several-concats", op.origin, Effect.BROKEN, cause, advice)


def _with_a_kernel_in_use(flow: Flow, soc: str) -> list[Operation]:
    """Each of v1's kernels for a Concat declares variables of its own."""
    kernels = {key: concat_kernel(flow, key) if soc == "v1" else None for key in flow.of(CONCAT)}
    firsts = {kernel: key for key, kernel in reversed(kernels.items())}
    return [flow[key] for key, kernel in kernels.items() if firsts[kernel] != key]


def concat_beside_rows(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """With whole rows, the reductions alone decide what stays in UB. That suits a Concat only if rows come last."""
    for group in plan.whole_row_groups:
        if group.flow.has(CONCAT) and group.loops[-1] not in group.row_axes and row_fits(plan, group):
            cause = tr("The compiler lowers only the first Concat of a graph.")
            advice = tr("Join all parts in one Concat, or give each Concat a graph of its own.")
            origin = group.flow[group.flow.of(CONCAT)[0]].origin
            yield Obstacle("compile-several-concats", origin, Effect.REFUSED, cause, advice)
            return


def concat_of_one_row(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """v1 joins in UB row by row, and takes the step between rows from the axes of the tile before the joined one."""
    for group in plan.groups if plan.soc == "v1" else ():
        for op in (group.flow[key] for key in group.flow.of(CONCAT)):
            for candidate in plan.candidates(group)[-1:]:
                rows = group.tiled_axes[len(candidate.kept) - 1 :]
                if op.view.still_axes.issuperset(rows) and plan.is_kept(candidate):
                    cause = tr("The compiler cannot join parts that have size 1 on the loop before the joined axis.")
                    advice = tr("Broadcast the parts first, or give the Concat a graph of its own.")
                    yield Obstacle("compile-unit-axis", op.origin, Effect.REFUSED, cause, advice)


def reduction_of_concat(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """Only the first Concat is taken apart. One that follows it is joined in UB."""
    flow = plan.flow
    later = flow.after(reader for key in flow.of(CONCAT) for reader in flow.readers[key])
    for concat in (key for key in flow.of(CONCAT) if key not in later):
        axis = flow[concat].view.axes[flow.along(concat)]
        for key in flow.after([concat]):
            op = flow[key]
            covered = flow.changed_axes(key) if op.kind is REDUCE else op.view.axes[-1:] if op.kind is SOFTMAX else ()
            if axis in covered:
                cause = tr(
                    "It reduces the axis that {name} joins, and the compiler reduces each part alone.",
                    name=flow[concat].node.name,
                )
                advice = tr("Reduce the parts and combine the results, or give the Concat a graph of its own.")
                yield Obstacle("compile-concat-reduce", op.origin, Effect.WRONG, cause, advice)
                return


def concat_of_reduced(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """All that leads to a part gets a loop of that part's size, even what comes before a reduction along it."""
    flow = plan.merged
    for concat in flow.of(CONCAT)[:1]:
        dim = flow.along(concat)
        axis = flow[concat].loops[dim]
        unit = [part.node for part in flow[concat].inputs if flow.view_of(part).repeats[dim] is ONE]
        head = _linked_without(flow, unit, concat)
        for key in (key for key in head if flow[key].kind is REDUCE and axis in flow.changed_axes(key)):
            # Whole rows need no loop. But its size is the divisor of a Mean, and tells where a row's padding begins.
            is_tiled = not all(group.has_whole_rows for group in plan.groups)
            is_along_rows = axis == flow[key].loops[-1] and any(
                each.in_ub[-1] % NEW_AXES == axis % NEW_AXES
                for group in plan.whole_row_groups
                if group.flow.reductions
                for each in plan.candidates(group)
            )
            if is_tiled or is_along_rows or flow[key].node.op == "Mean":
                cause = tr(
                    "{name} joins the axis that it reduces, and the compiler then takes that axis to have size 1.",
                    name=flow[concat].node.name,
                )
                advice = tr("Give the Concat a graph of its own.")
                yield Obstacle("compile-concat-reduce", flow[key].origin, Effect.WRONG, cause, advice)
                return


def _linked_without(flow: Flow, keys: list[int], gone: int) -> list[int]:
    return reachable(keys, lambda key: [each for each in flow.producers(key) + flow.readers[key] if each != gone])


def transpose_of_concat(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """Each part is placed by the stride at the Concat's position, in place of any offset that was there."""
    flow = plan.merged
    for concat in flow.of(CONCAT)[:1]:
        dim = flow.along(concat)
        axis = flow[concat].view.axes[dim]
        for op in (flow[key] for key in tail_of(flow, concat) if flow[key].kind in (LOAD, STORE)):
            if op.view.strides[dim : dim + 1] != (stride_on(op.view, axis),) or axis not in op.loops[dim : dim + 1]:
                cause = tr("A Transpose moves the axis that it joins, and the compiler keeps the parts' old offsets.")
                advice = tr("Transpose the parts first, or store with strides.")
                yield Obstacle("compile-concat-transpose", flow[concat].origin, Effect.WRONG, cause, advice)
                return
            if op.offset is not ZERO:
                cause = tr("After a Concat, the compiler overwrites the offset of a Load or a Store.")
                advice = tr("Give the Concat a graph of its own.")
                yield Obstacle("compile-concat-offset", op.origin, Effect.WRONG, cause, advice)
                return


def split_source(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for key in flow.of(SPLIT):
        load = flow.producer(key)
        if load.kind is not LOAD or flow[load.inputs[0].node].kind is not DATA:
            cause = tr("The compiler can split only what a Load has just read from a Data.")
            yield Obstacle("compile-split-source", flow[key].origin, Effect.REFUSED, cause, _use_loads())
        elif load.offset is not ZERO:
            cause = tr("The compiler overwrites the offset of the Load before a Split.")
            yield Obstacle("compile-split-source", flow[key].origin, Effect.WRONG, cause, _use_loads())


def unused_piece(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for key in flow.of(SPLIT):
        read = {source.port for reader in flow.readers[key] for source in flow[reader].inputs if source.node == key}
        if len(read) < len(flow[key].views):
            cause = tr("The compiler needs a reader for every piece of a Split.")
            yield Obstacle("compile-split-unused", flow[key].origin, Effect.REFUSED, cause, _use_loads())


def split_in_a_mix(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for position, key in enumerate(flow.of(SPLIT)):
        if not flow.is_leading(key) and (flow.has(SOFTMAX, TRANSPOSE) or _fails_in_ub(plan)):
            cause = tr("The compiler cannot split an inner axis in a graph that has a reduction or a Transpose.")
            yield Obstacle("compile-split-mix", flow[key].origin, Effect.REFUSED, cause, _use_loads())
        elif not flow.is_leading(key) and _is_read_after_concat(flow, flow.producers(key)[0]):
            cause = tr("The compiler cannot split an inner axis of a Load that is read again after a Concat.")
            yield Obstacle("compile-split-mix", flow[key].origin, Effect.REFUSED, cause, _use_loads())
        elif position and any(map(flow.is_leading, flow.of(SPLIT))):
            cause = tr("The compiler lowers only the first Split of a graph.")
            yield Obstacle("compile-split-mix", flow[key].origin, Effect.REFUSED, cause, _use_loads())


def split_loop(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """All that is linked to a piece gets a loop of the piece's size, unless a Broadcast is among it.

    Only where the Split leaves several groups, and no later step makes its own, are the sizes then put right.
    """
    flow = plan.flow
    for key in flow.of(SPLIT)[:1]:
        dim, joined = flow.along(key), [flow.along(concat) for concat in flow.of(CONCAT)[:1]]
        is_mixed = flow.has(REDUCE, SOFTMAX, TRANSPOSE)
        if flow.is_leading(key):
            is_put_right = dim in joined or (not (is_mixed or joined) and len(split_to_loads(flow, key).parts()) > 1)
        else:  # the later steps keep this Split in UB, and a Concat keeps the axes from its own on
            is_put_right = joined[0] <= dim if joined else len(split_to_loads(flow, key).parts()) > 1
        if is_put_right:
            return
        linked = _linked_without(flow, flow.readers[key], key)
        if any(flow[each].kind is BROADCAST for each in linked):
            is_misfit = any(view.repeats[dim] is not ONE for view in flow[key].views)
        else:  # where two pieces meet, the search for what is linked leads back through the Split
            is_shared = len(flow.readers[flow.producers(key)[0]]) > 1
            is_misfit = is_shared and set(_linked_without(flow, flow.readers[key][:1], key)).issuperset(
                flow.readers[key]
            )
        if is_misfit:
            cause = tr(
                "The compiler gives a piece and the whole of this Split's axis one loop, which fits only one of them."
            )
            yield Obstacle("compile-split-mix", flow[key].origin, Effect.WRONG, cause, _use_loads())


def _fails_in_ub(plan: SchedulerPlan) -> bool:
    """Beside a Split in UB, the graph is not cut after a reduction. That pads rows too, which the Split cannot take."""
    for group in (group for group in plan.groups if group.flow.has(SPLIT) and group.flow.has(REDUCE)):
        flow = group.flow
        given, last = flow.given(flow.of(SPLIT)[0]), group.loops[-1]
        is_whole_blocks = is_whole(given.repeats[-1] * dtype_bits(given.dtype) / (8 * BLOCK_BYTES))
        later = set(flow.after(flow.of(REDUCE)))
        beside = {source for key in later.difference(flow.of(REDUCE)) for source in flow.producers(key)} - later
        is_plain = (
            is_whole_blocks
            and beside.issubset(flow.of(SCALAR))
            and all(last in axes for axes in group.reduced.values())
        )
        if not group.tiled_axes or (not is_plain and any(map(plan.is_kept, plan.candidates(group)))):
            return True
    return False


def _is_read_after_concat(flow: Flow, load: int) -> bool:
    concats = set(flow.after([load])).intersection(flow.of(CONCAT))
    return not set(flow.after(concats)).difference(concats).isdisjoint(flow.readers[load])


def _use_loads() -> str:
    return tr("Read each piece with a Load that has an offset.")
