"""Rules about the candidates that the scheduler makes for a graph that reduces. Any may be the one that runs."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from ascmodel.compiling.flow import ELEMENTWISE, LOAD, REDUCE, STORE
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.rules.reductions import long_axes, reduced_axes
from ascmodel.compiling.scheduler.candidates import LoopDepth, TiledCandidate
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.i18n import tr
from ascmodel.symbols import ONE

_LONGEST_UNCUT = 256
"""The tiling function was not seen to cut a row of a Softmax up to this length. It does from about 400 on."""


def no_outer_loop(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for group in (group for group in plan.groups if group.flow.reductions):
        flow = group.flow
        is_single = group in plan.cut_groups and all(op.view.is_single for op in flow.computing)
        unit = (each for each in plan.candidates(group) if all(group.extent(axis) is ONE for axis in each.kept))
        if is_single or not group.tiled_axes or any(LoopDepth.NONE in each.loops.values() for each in unit):
            cause = tr("Once axes of size 1 are dropped, no loop is left to spread over the cores.")
            advice = tr("Delete the axis of size 1, or put one first.")
            yield Obstacle("compile-unit-axis", flow[flow.reductions[0]].origin, Effect.REFUSED, cause, advice)


def row_order(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for candidate in _reducing_candidates(plan):
        group, flow = candidate.group, candidate.group.flow
        is_refused = LoopDepth.NONE in candidate.loops.values()
        if is_refused or (_is_out_of_scope(plan, candidate) and plan.is_kept(candidate)):
            cause = tr(
                "This graph needs whole rows on chip. The compiler can do that only if the first loop is not reduced, "
                "and at most three loops remain after merging."
            )
            advice = tr("Loop over the kept axes first, or cut the graph after the reduction.")
            op = flow[max(flow.reductions, key=lambda key: bool(group.reduced[key]))]
            yield Obstacle(
                "compile-row-order", op.origin, Effect.REFUSED if is_refused else Effect.BROKEN, cause, advice
            )
            return


def _is_out_of_scope(plan: SchedulerPlan, candidate: TiledCandidate) -> bool:
    """One loop walks the reduced axes. Only there does the kernel know their tile, and the queues that it opens."""
    if not candidate.reduced:
        return False
    flow, loops = candidate.group.flow, candidate.loops
    outside = {key for key, loop in loops.items() if loop is not LoopDepth.REDUCED}
    if any(set(candidate.reduced).intersection(long_axes(flow, key)) for key in outside):
        return True
    if candidate.in_ub[-1] == candidate.reduced[-1] and outside.intersection(flow.of(REDUCE)):
        return True  # a reduction asks for the size of the last axis in UB, even if it has nothing left to reduce
    early = {key for key in flow.of(LOAD) if key not in outside and outside.issuperset(flow.readers[key])}
    if not early and outside.isdisjoint(flow.of(LOAD)) and _count_reduced(loops.values()) < 2:
        return False
    if _count_reduced(loops[key] for key in plan.order(candidate)) > 1:
        return True
    # What is loaded in the loop and read only after it gets its place before the loop.
    queues = plan.memories(candidate, {})[0].queues()
    return any(later in early and first not in early for queue in queues for first, later in pairwise(queue))


def _count_reduced(loops: Iterable[LoopDepth]) -> int:
    return [loop for loop, _ in groupby(loops)].count(LoopDepth.REDUCED)


def split_row(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """The scheduler takes the reduced axes by position, and a Transpose leaves the loops in their old order."""
    for candidate in _reducing_candidates(plan):
        flow = candidate.group.flow
        split = [key for key in flow.of(REDUCE) if set(candidate.kept).intersection(reduced_axes(flow, key))]
        split += [
            key for key in flow.softmaxes if _cuts_rows(candidate, key) and not _may_stay_whole(plan, candidate, key)
        ]
        if split and plan.is_kept(candidate):
            cause = tr("The compiler takes an axis that this op reduces for one that it may spread over the cores.")
            advice = tr("Load with strides in place of a Transpose, or give this op a graph of its own.")
            advice = tr("Use Div in place of TrueDiv.") if flow[split[0]].kind is ELEMENTWISE else advice
            yield Obstacle("compile-split-row", flow[split[0]].origin, Effect.WRONG_AT_TIMES, cause, advice)
            return


def cut_softmax(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """A Softmax that the compiler makes from a chain of ops is tiled like an elementwise op."""
    for candidate in _reducing_candidates(plan):
        flow = candidate.group.flow
        for op in (
            flow[key] for key in flow.softmaxes if _cuts_rows(candidate, key) and _may_stay_whole(plan, candidate, key)
        ):
            length = op.view.repeats[-1].evaluate(flow.header.samples)
            if length is None or length > _LONGEST_UNCUT:
                cause = tr(
                    "The compiler takes this chain of ops for one Softmax, and may cut its rows into tiles if they "
                    "have more than {limit} elements.",
                    limit=_LONGEST_UNCUT,
                )
                effect = Effect.WRONG_IF_LONG if length is None else Effect.WRONG_AT_TIMES
                yield Obstacle("compile-softmax-tiles", op.origin, effect, cause, tr("Use Div in place of TrueDiv."))


def _cuts_rows(candidate: TiledCandidate, key: int) -> bool:
    return not set(candidate.kept + candidate.reduced).isdisjoint(long_axes(candidate.group.flow, key)[-1:])


def _may_stay_whole(plan: SchedulerPlan, candidate: TiledCandidate, key: int) -> bool:
    """Whether a Softmax lies along the last loop of an elementwise group, which has another loop to cut."""
    group = candidate.group
    is_last = long_axes(group.flow, key)[-1:] == [group.loops[-1]]
    return is_last and not group.flow.reductions and len(plan.candidates(group)) > 1


def mean_division(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """A Mean is a Sum and a division."""
    for candidate in _reducing_candidates(plan):
        flow = candidate.group.flow
        for key in (key for key in flow.of(REDUCE) if flow[key].node.op == "Mean"):
            if not candidate.group.reduced[key] and plan.is_kept(candidate):
                cause = tr("It reduces only axes of size 1, and the compiler then leaves out the divisor.")
                yield Obstacle("compile-mean", flow[key].origin, Effect.BROKEN, cause, tr("Delete it."))
                return
            if (effect := _effect_of_division(plan, candidate, key)) and plan.is_kept(candidate):
                cause = tr(
                    "The compiler can divide a Mean only if it is the one reduction and the last op in its loop."
                )
                yield Obstacle("compile-mean", flow[key].origin, effect, cause, tr("Give this op a graph of its own."))
                return


def _effect_of_division(plan: SchedulerPlan, candidate: TiledCandidate, mean: int) -> Effect:
    """It follows the loop if the first reduction there is a Mean, and divides what the last op there makes."""
    flow, inside = candidate.group.flow, {key for key, loop in candidate.loops.items() if loop is LoopDepth.REDUCED}
    if mean not in inside or (len(flow.reductions) == 1 and inside.issubset(flow.before([mean]))):
        return Effect.NONE
    order = [key for key in plan.order(candidate) if key in inside]
    first = next(key for key in order if flow[key].kind is REDUCE)
    if first == order[-1]:
        return Effect.NONE
    return Effect.CRASH if first == mean and flow[order[-1]].kind in (LOAD, STORE) else Effect.WRONG


def unit_tile(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """A check compares the size of a result's tile with that of all of it, if both are numbers."""
    for candidate in _reducing_candidates(plan):
        flow = candidate.group.flow
        for key in flow.of(REDUCE):
            long = set(long_axes(flow, key))
            is_constant = long.isdisjoint(candidate.tiles) and not any(each.symbols for each in flow[key].view.repeats)
            if is_constant and not long.issubset(candidate.in_ub) and plan.is_kept(candidate):
                cause = tr("The compiler cannot tile a loop along which this result has size 1.")
                advice = tr("Delete the axis of size 1, or put one first.")
                yield Obstacle("compile-unit-axis", flow[key].origin, Effect.REFUSED, cause, advice)
                return


def _reducing_candidates(plan: SchedulerPlan) -> Iterator[TiledCandidate]:
    groups = (group for group in plan.groups if group.flow.reductions or group.flow.softmaxes)
    return (each for group in groups for each in plan.candidates(group))
