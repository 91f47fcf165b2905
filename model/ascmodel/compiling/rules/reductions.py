"""Rules about reductions."""

from collections.abc import Iterator

from ascmodel.compiling.flow import (
    BROADCAST,
    ELEMENTWISE,
    LOAD,
    REDUCE,
    SCALAR,
    SOFTMAX,
    STORE,
    WORKSPACE,
    Flow,
    stride_on,
)
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.scheduler.groups import TiledGroup
from ascmodel.compiling.scheduler.passes import ADDED_AXIS, NEW_AXES, reduced_dims, softmax_chains, total_reductions
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.i18n import tr
from ascmodel.symbols import ONE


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
            kinds = {flow[source].kind for source in flow.before(beside)}
            if LOAD in kinds or (SCALAR in kinds and group in plan.cut_groups):
                cause = tr("A Workspace does not cut a graph, so another input lands in the reduction's last phase.")
                advice = tr("Delete the Workspace with its Store and Load, or use two graphs.")
                # That phase has two axes, and a Scalar names all those of the graph.
                failure = Effect.CRASH if len(flow.header.loops) > 2 else Effect.REFUSED
                yield Obstacle(
                    "compile-workspace", flow[key].origin, Effect.BROKEN if LOAD in kinds else failure, cause, advice
                )


def store_of_second_phase(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """Where the reduced axes are spread over the cores, a second phase combines the results, as one flat list."""
    for flow in (group.flow for group in plan.cut_groups if group.row_axes):
        for key in (key for key in flow.of(REDUCE) if flow[key].node.op != "ArgMax"):
            view = flow[key].view
            for op in (flow[later] for later in flow.after([key]) if flow[later].kind is STORE):
                if any(stride_on(op.view, axis) is not stride_on(view, axis) for axis in long_axes(flow, key)):
                    cause = tr(
                        "The compiler may finish {name} in a second phase, which ignores the strides of this Store.",
                        name=flow[key].node.name,
                    )
                    advice = tr("Give the reduction a graph of its own.")
                    yield Obstacle("compile-two-phases", op.origin, Effect.WRONG_AT_TIMES, cause, advice)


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
    axes = group.row_axes.intersection(axis for key in flow.of(REDUCE) for axis in reduced_axes(flow, key))
    wide = (key for key in later if flow[key].kind in (BROADCAST, ELEMENTWISE))
    return [key for key in wide if not axes.isdisjoint(long_axes(flow, key))]


def reduced_axes(flow: Flow, key: int) -> list[int]:
    return [flow[key].view.axes[dim] for dim in reduced_dims(flow, key)]


def long_axes(flow: Flow, key: int, *, given: bool = False) -> list[int]:
    view = flow.given(key) if given else flow[key].view
    return [axis for axis, repeat in view.extents.items() if repeat is not ONE]
