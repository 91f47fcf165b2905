"""Rules about Concat and Split."""

from collections.abc import Iterator

from ascmodel.compiling.flow import CONCAT, DATA, LOAD, REDUCE, SOFTMAX, SPLIT, STORE, TRANSPOSE, Flow, stride_on
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.rules.rows import row_fits
from ascmodel.compiling.scheduler.lowering import tail_of
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.i18n import tr
from ascmodel.symbols import ONE, ZERO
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
    for op in [group.flow[key] for group in plan.groups for key in group.flow.of(CONCAT)[1:]][: not odd]:
        cause = tr("The kernel has names for only one Concat in each loop.")
        advice = tr("Join all parts in one Concat, or give each Concat a graph of its own.")
        yield Obstacle("compile-several-concats", op.origin, Effect.BROKEN, cause, advice)


def concat_beside_rows(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """With whole rows, the reductions alone decide what stays in UB. That suits a Concat only if rows come last."""
    for group in plan.whole_row_groups:
        if group.flow.has(CONCAT) and group.loops[-1] not in group.row_axes and row_fits(plan, group):
            cause = tr("The compiler lowers only the first Concat of a graph.")
            advice = tr("Join all parts in one Concat, or give each Concat a graph of its own.")
            origin = group.flow[group.flow.of(CONCAT)[0]].origin
            yield Obstacle("compile-several-concats", origin, Effect.REFUSED, cause, advice)
            return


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
            if is_tiled or flow[key].node.op == "Mean" or axis == flow[key].loops[-1]:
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
        if not flow.is_leading(key) and flow.has(REDUCE, SOFTMAX, TRANSPOSE):
            cause = tr("The compiler cannot split an inner axis in a graph that has a reduction or a Transpose.")
            yield Obstacle("compile-split-mix", flow[key].origin, Effect.REFUSED, cause, _use_loads())
        elif not flow.is_leading(key) and _is_read_after_concat(flow, flow.producers(key)[0]):
            cause = tr("The compiler cannot split an inner axis of a Load that is read again after a Concat.")
            yield Obstacle("compile-split-mix", flow[key].origin, Effect.REFUSED, cause, _use_loads())
        elif position and any(map(flow.is_leading, flow.of(SPLIT))):
            cause = tr("The compiler lowers only the first Split of a graph.")
            yield Obstacle("compile-split-mix", flow[key].origin, Effect.REFUSED, cause, _use_loads())


def _is_read_after_concat(flow: Flow, load: int) -> bool:
    concats = set(flow.after([load])).intersection(flow.of(CONCAT))
    return not set(flow.after(concats)).difference(concats).isdisjoint(flow.readers[load])


def _use_loads() -> str:
    return tr("Read each piece with a Load that has an offset.")
