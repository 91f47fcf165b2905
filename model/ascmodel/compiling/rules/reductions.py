"""Rules about reductions."""

from collections.abc import Iterator

from ascmodel.compiling.flow import (
    BROADCAST,
    ELEMENTWISE,
    GATHER,
    LOAD,
    OUTPUT,
    REDUCE,
    SCALAR,
    SOFTMAX,
    TRANSPOSE,
    WORKSPACE,
    Flow,
)
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.rules.rows import row_fits
from ascmodel.compiling.scheduler.groups import TiledGroup
from ascmodel.compiling.scheduler.passes import ADDED_AXIS, NEW_AXES, reduced_dims, softmax_chains, total_reductions
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.i18n import tr
from ascmodel.symbols import ONE
from ascmodel.traversal import reachable


def mixed_reductions(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for group in _tiling_rows(plan):
        first, *others = (key for key, axes in group.reduced.items() if axes)
        if odd := [key for key in others if group.reduced[key] != group.reduced[first]]:
            cause = tr(
                "It reduces other axes than {name}, and the compiler cannot tile one graph for both.",
                name=group.flow[first].node.name,
            )
            advice = tr("Give each reduction a graph of its own, or put a loop that neither reduces first.")
            yield Obstacle("compile-mixed-reductions", group.flow[odd[0]].origin, Effect.REFUSED, cause, advice)


def row_order(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for group in (group for group in plan.groups if not group.has_whole_rows and group.flow.has(REDUCE)):
        flow, real = group.flow, [key for key, axes in group.reduced.items() if axes]
        is_refused = _reads_scalar_late(group)
        is_reduced_again = not set(flow.after(real)).isdisjoint(set(flow.of(REDUCE)).difference(real))
        if is_refused or is_reduced_again or len(real) > 1 or _spreading(group):
            cause = tr(
                "This graph needs whole rows on chip. The compiler can do that only if the first loop is not reduced, "
                "and at most three loops remain after merging."
            )
            advice = tr("Loop over the kept axes first, or cut the graph after the reduction.")
            effect = Effect.REFUSED if is_refused else Effect.BROKEN
            yield Obstacle("compile-row-order", flow[(real or flow.of(REDUCE))[0]].origin, effect, cause, advice)


def split_row(plan: SchedulerPlan) -> Iterator[Obstacle]:
    found = []
    for group in plan.groups:
        flow = group.flow
        for key in flow.reductions:
            is_softmax = flow[key].kind is SOFTMAX
            if not group.reduced[key].issuperset(flow[key].loops[-1:] if is_softmax else _reduced_axes(flow, key)):
                cause = tr("The compiler takes an axis that this op reduces for one that it may spread over the cores.")
                advice = tr("Load with strides in place of a Transpose, or give this op a graph of its own.")
                effect = Effect.REFUSED if any(unit_tile(plan)) else _effect_of_split(group, key)
                found.append(Obstacle("compile-split-row", flow[key].origin, effect, cause, advice))
    yield from sorted(found, key=lambda each: each.effect is Effect.DOUBTFUL)[:1]


def _effect_of_split(group: TiledGroup, key: int) -> Effect:
    flow, op = group.flow, group.flow[key]
    if group.has_whole_rows:
        return Effect.DOUBTFUL
    if op.kind is SOFTMAX:
        return Effect.BROKEN if group.row_axes and key in flow.after(flow.of(REDUCE)) else Effect.DOUBTFUL
    # The division of a Mean follows the loop, and takes the loop's last op for the reduction. If that is the Store
    # of an Output, it has no tensor.
    ends_in_store = any(flow[later].kind is OUTPUT for later in flow.after([key]))
    is_in_loop = not group.reduced[key].isdisjoint(long_axes(flow, key))
    return Effect.CRASH if op.node.op == "Mean" and ends_in_store and is_in_loop else Effect.DOUBTFUL


def unit_tile(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """With whole rows, a check compares the size of a result's tile with that of all of it, if both are numbers."""
    for group in plan.whole_row_groups:
        flow, tiled = group.flow, group.tiled_axes
        # A loop of size 1 is tiled only if there is no other choice, and beside a Gather the first is no choice.
        skips_first = plan.soc == "v1" and any(len(flow.given(key).axes) > 1 for key in flow.of(GATHER))
        choices = tiled[1:] if skips_first else tiled
        choices = [axis for axis in choices if group.extent(axis) is not ONE] or choices[-1:]
        for key in flow.of(REDUCE):
            long, view = long_axes(flow, key), flow[key].view
            is_cut = any(axis not in long and set(long) & set(tiled[: tiled.index(axis)]) for axis in choices)
            if is_cut and not any(repeat.symbols for repeat in view.repeats) and row_fits(plan, group):
                cause = tr("The compiler cannot tile a loop along which this result has size 1.")
                advice = tr("Delete the axis of size 1, or put one first.")
                yield Obstacle("compile-unit-axis", flow[key].origin, Effect.REFUSED, cause, advice)
                return


def workspace_after_reduction(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for group in _tiling_rows(plan):
        flow = group.flow
        between = set(flow.before(_spreading(group))).intersection(flow.after(flow.reductions))
        if max(group.row_axes) >= NEW_AXES + ADDED_AXIS:
            # A Workspace keeps its old axes, so its Load is put into a loop over a reduced axis that is new.
            between.update(flow.after(flow.reductions))
        for key in (key for key in between.intersection(flow.of(WORKSPACE)) if flow.readers[key]):
            cause = tr("A Workspace does not cut a graph, so the reduction is read back before it is complete.")
            advice = tr("Delete the Workspace with its Store and Load, or use two graphs.")
            yield Obstacle("compile-workspace", flow[key].origin, Effect.BROKEN, cause, advice)
            return
        later = set(flow.after(flow.reductions))
        for key in later.intersection(flow.of(WORKSPACE)):
            beside = (source for op in flow.after([key]) for source in flow.producers(op) if source not in later)
            if not set(flow.before(beside)).isdisjoint(flow.of(LOAD)):
                cause = tr("A Workspace does not cut a graph, so another Load lands in the reduction's last phase.")
                advice = tr("Delete the Workspace with its Store and Load, or use two graphs.")
                yield Obstacle("compile-workspace", flow[key].origin, Effect.BROKEN, cause, advice)


def no_outer_loop(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for group in plan.groups:
        flow = group.flow
        is_single = not group.has_whole_rows and all(op.view.is_single for op in flow.computing)
        if flow.reductions and (is_single or not group.tiled_axes or _joins_unit_loops(group)):
            cause = tr("Once axes of size 1 are dropped, no loop is left to spread over the cores.")
            advice = tr("Delete the axis of size 1, or put one first.")
            yield Obstacle("compile-unit-axis", flow[flow.reductions[0]].origin, Effect.REFUSED, cause, advice)


def _joins_unit_loops(group: TiledGroup) -> bool:
    """After a reduction in tiles, no op runs in a loop that is joined from axes along which its input has size 1."""
    flow, loops = group.flow, group.row_axes.union(group.tiled_axes[:2])
    if group.has_whole_rows or not group.row_axes or len(group.tiled_axes) < 2 or flow.has(GATHER):
        return False
    return any(loops.isdisjoint(long_axes(flow, key)) for key in flow.of(REDUCE))


def lost_transpose(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    total = total_reductions(flow)
    for key in flow.of(TRANSPOSE) if total else ():
        if long_axes(flow, key, given=True) != long_axes(flow, key) and not _only_feeds(flow, key, total):
            cause = tr("Beside a reduction over all axes, the compiler forgets the order that a Transpose gives.")
            advice = tr("Load with strides in place of the Transpose.")
            yield Obstacle("compile-transpose-lost", flow[key].origin, Effect.WRONG, cause, advice)


def total_reduction_axes(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for key in total_reductions(flow)[:1]:
        if flow[key].loops != tuple(range(len(flow[key].loops))):
            cause = tr("For a reduction over all axes, the loops must be the graph's first axes, in their order.")
            advice = tr("Put the axes in the order of the loops.")
            yield Obstacle("compile-axis-order", flow[key].origin, Effect.WRONG, cause, advice)


def softmax_axis(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for end, *_, largest in softmax_chains(flow) if plan.soc == "v2" else ():
        if flow.changed_axes(largest) != long_axes(flow, end)[-1:]:
            cause = tr("The compiler takes this chain of ops for a softmax over the last axis, whatever it reduces.")
            advice = tr("Use Div in place of TrueDiv, or make the reduced axis the last loop.")
            yield Obstacle("compile-softmax-axis", flow[end].origin, Effect.WRONG, cause, advice)
    for key in flow.of(SOFTMAX):
        if flow[key].view.repeats[-1:] == (ONE,) and len(long_axes(flow, key)) > 1:
            cause = tr("The compiler drops a last axis of size 1, and takes the softmax over the axis before it.")
            yield Obstacle("compile-softmax-axis", flow[key].origin, Effect.WRONG, cause, tr("Delete that axis."))


def _tiling_rows(plan: SchedulerPlan) -> Iterator[TiledGroup]:
    """The groups that see only a tile of each row at a time."""
    return (group for group in plan.groups if not group.has_whole_rows and group.flow.has(REDUCE) and group.row_axes)


def _spreading(group: TiledGroup) -> list[int]:
    """What uses the result of a reduction along the reduced axes again."""
    flow = group.flow
    later = flow.after(key for key, axes in group.reduced.items() if axes)
    axes = group.row_axes.intersection(axis for key in flow.of(REDUCE) for axis in _reduced_axes(flow, key))
    wide = (key for key in later if flow[key].kind in (BROADCAST, ELEMENTWISE))
    return [key for key in wide if not axes.isdisjoint(long_axes(flow, key))]


def _reduced_axes(flow: Flow, key: int) -> list[int]:
    return [flow[key].view.axes[dim] for dim in reduced_dims(flow, key)]


def _reads_scalar_late(group: TiledGroup) -> bool:
    """After a reduction, the scheduler runs no op in a loop that a Scalar among its inputs names in its view."""
    flow, outermost = group.flow, max(next(iter(group.tiled_axes), NEW_AXES), 0)
    read = (key for key in flow.of(SCALAR) if outermost in flow[key].view.axes)
    readers = {reader for key in read for reader in flow.readers[key] if flow[reader].kind is ELEMENTWISE}
    return not readers.isdisjoint(flow.after(flow.of(REDUCE)))


def long_axes(flow: Flow, key: int, *, given: bool = False) -> list[int]:
    view = flow.given(key) if given else flow[key].view
    return [axis for axis, repeat in view.extents.items() if repeat is not ONE]


def _only_feeds(flow: Flow, key: int, total: list[int]) -> bool:
    """Whether the value meets no other tensor on its way into a reduction over all axes, where order is no matter."""
    reached = reachable(flow.readers[key], lambda other: [] if other in total else flow.readers[other])
    between = [other for other in reached if other not in total]
    own = {key, *between}
    return all(
        flow[other].kind in (ELEMENTWISE, TRANSPOSE)
        and all(source in own or not _varies(flow, source) for source in flow.producers(other))
        for other in between
    )


def _varies(flow: Flow, key: int) -> bool:
    return not (flow.given(key) if flow[key].kind is BROADCAST else flow[key].view).is_single
