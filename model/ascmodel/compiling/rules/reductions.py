"""Rules about reductions."""

from collections.abc import Iterator
from itertools import pairwise

from ascmodel.compiling.flow import BROADCAST, ELEMENTWISE, LOAD, REDUCE, SCALAR, SOFTMAX, TRANSPOSE, WORKSPACE, Flow
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.scheduler.groups import TiledGroup
from ascmodel.compiling.scheduler.passes import NEW_AXES, reduced_dims, softmax_chains, total_reductions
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
    for group in _tiling_rows(plan):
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
            yield Obstacle("compile-row-order", flow[real[0]].origin, effect, cause, advice)


def split_row(plan: SchedulerPlan) -> Iterator[Obstacle]:
    found = []
    for group in plan.groups:
        flow = group.flow
        for key in flow.reductions:
            is_softmax = flow[key].kind is SOFTMAX
            if not group.reduced[key].issuperset(flow[key].loops[-1:] if is_softmax else _reduced_axes(flow, key)):
                cause = tr("The compiler takes an axis that this op reduces for one that it may spread over the cores.")
                advice = tr("Load with strides in place of a Transpose, or give this op a graph of its own.")
                found.append(
                    Obstacle("compile-split-row", flow[key].origin, _effect_of_split(group, key), cause, advice)
                )
    yield from sorted(found, key=lambda each: each.effect is Effect.DOUBTFUL)[:1]


def _effect_of_split(group: TiledGroup, key: int) -> Effect:
    flow, op = group.flow, group.flow[key]
    if not group.has_whole_rows:
        # The division of a Mean follows the loop, and takes the loop's last op for the reduction. That may be a Store.
        ends_in_store = group.loops[0] in group.reduced[key] or len(group.loops) == 2
        return Effect.CRASH if op.node.op == "Mean" and ends_in_store else Effect.DOUBTFUL
    # The other loops are tiled as one. Where their sizes are numbers, a check notices if the view does not agree.
    axes = long_axes(flow, key, given=True)
    tiled = [axis for axis in group.tiled_axes if axis in axes]
    is_checked = op.kind is REDUCE and not any(repeat.symbols for repeat in flow.given(key).repeats)
    return Effect.REFUSED if is_checked and not set(pairwise(tiled)) <= set(pairwise(axes)) else Effect.DOUBTFUL


def workspace_after_reduction(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for group in _tiling_rows(plan):
        flow = group.flow
        between = set(flow.before(_spreading(group))).intersection(flow.after(flow.reductions))
        for key in between.intersection(flow.of(WORKSPACE)):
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
        if flow.reductions and (is_single or not group.tiled_axes):
            cause = tr("Once axes of size 1 are dropped, no loop is left to spread over the cores.")
            advice = tr("Delete the axis of size 1, or put one first.")
            yield Obstacle("compile-unit-axis", flow[flow.reductions[0]].origin, Effect.REFUSED, cause, advice)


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
