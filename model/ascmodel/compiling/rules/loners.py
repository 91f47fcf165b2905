"""Rules about Gather and MatMul, which share a graph with little else."""

from collections.abc import Iterator

from ascmodel.compiling.flow import BROADCAST, CONCAT, ELEMENTWISE, GATHER, LOAD, MATMUL, STORE, TRANSPOSE
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.rules.reductions import long_axes
from ascmodel.compiling.scheduler.groups import TiledGroup
from ascmodel.compiling.scheduler.passes import ADDED_AXIS, NEW_AXES, gathered_dim
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.i18n import tr
from ascmodel.symbols import ONE


def gather_leaves_no_tile(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """v1 never tiles the first axis of a group that gathers, but for a table of one axis that no Concat has renamed."""
    for group in plan.groups if plan.soc == "v1" else ():
        flow = group.flow
        for key in flow.of(GATHER)[:1]:
            reduces_slices = gathered_dim(flow, key) < len(flow.given(key).axes) - 1 and group.row_axes
            is_renamed = group.loops[0] not in plan.merged.computing[0].loops
            if (len(flow.given(key).axes) > 1 or is_renamed) and len(group.tiled_axes) < 2:
                cause = tr("Beside a Gather the compiler needs two loops that are not reduced, joined or transposed.")
                yield Obstacle("compile-gather-mix", flow[key].origin, Effect.REFUSED, cause, _gather_alone())
            elif reduces_slices and group.has_whole_rows and plan.flow.has(CONCAT):
                cause = tr("The compiler cannot reduce what it gathers from a table of several axes beside a Concat.")
                yield Obstacle("compile-gather-mix", flow[key].origin, Effect.REFUSED, cause, _gather_alone())
            elif reduces_slices and not group.has_whole_rows:
                cause = tr("The compiler cannot reduce in tiles what it gathers from a table of several axes.")
                yield Obstacle("compile-gather-mix", flow[key].origin, Effect.BROKEN, cause, _gather_alone())


def gather_address(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """v1 works out the address in the table from two loops: one up to the indices, and one that is cut into tiles."""
    for group in plan.groups if plan.soc == "v1" else ():
        flow = group.flow
        for key in (key for key in flow.of(GATHER)[:1] if len(flow.given(key).axes) > 1):
            if _misses_its_slice(plan, group, key):
                cause = tr("Beside a Gather the compiler follows only two loops, and these do not merge into two.")
                yield Obstacle("compile-gather-mix", flow[key].origin, Effect.WRONG, cause, _gather_alone())


def _misses_its_slice(plan: SchedulerPlan, group: TiledGroup, key: int) -> bool:
    flow, (*outer, last) = group.flow, group.loops
    between = [axis for axis in outer[1:] if group.extent(axis) is not ONE]
    sliced = flow.given(key).axes[gathered_dim(flow, key) + 1 :]
    if not sliced:
        return bool(between)
    if any(axis % NEW_AXES in sliced for axis in between):
        return True
    # Where the last loop is not the one that is cut, the graph's first axis is taken for the number of its tile.
    is_harmless = flow.header.axes[0].size is ONE
    odd = (each for each in plan.candidates(group) if each.kept[-1] != last)
    return any(not (is_harmless and each.kept[-1] == outer[-1]) and plan.is_kept(each) for each in odd)


def gather_among_groups(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """Beside a Gather on v1, a merged axis keeps a list of its parts. Cutting the graph into groups loses that list."""
    merged = {axis for axis in plan.merged.computing[0].loops if axis >= NEW_AXES + ADDED_AXIS}
    for groups in (groups for groups in plan.alternatives if plan.soc == "v1" and len(groups) > 1):
        cut = (each for group in groups for each in plan.candidates(group) if not merged.isdisjoint(each.tiles))
        if any(map(plan.is_kept, cut)):
            cause = tr("The compiler cannot tile axes that it has merged beside a Gather, in a graph of several parts.")
            origin = plan.flow[plan.flow.of(GATHER)[0]].origin
            yield Obstacle("compile-gather-mix", origin, Effect.REFUSED, cause, _gather_alone())
            return


def second_gather(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for flow in plan.flow.parts() if plan.soc == "v1" and len(plan.flow.of(GATHER)) > 1 else ():
        for key in flow.of(GATHER)[1:2]:
            cause = tr("The compiler can do only one Gather in a graph.")
            yield Obstacle("compile-gather-mix", flow[key].origin, Effect.BROKEN, cause, _gather_alone())


def transposed_gather(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.merged if plan.soc == "v2" else plan.flow
    for key in flow.of(GATHER):
        transposes = (later for later in flow.after([key]) if flow[later].kind is TRANSPOSE)
        if any(plan.soc == "v1" or long_axes(flow, each, given=True) != long_axes(flow, each) for each in transposes):
            cause = tr("The compiler cannot transpose what a Gather reads.")
            yield Obstacle("compile-gather-mix", flow[key].origin, Effect.REFUSED, cause, _gather_alone())


def matmul_between_graphs(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for key in plan.flow.of(MATMUL)[:1] if plan.passed else ():
        cause = tr("The compiler hands a MatMul only the kernel's own inputs and outputs, and none of another graph.")
        yield Obstacle("compile-matmul-mix", plan.flow[key].origin, Effect.BROKEN, cause, _matmul_alone())


def operand_order(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for key in flow.of(MATMUL):
        names = [flow[source].node.name for source in dict.fromkeys(flow.producers(key))]
        if names != sorted(names):
            cause = tr("The compiler passes the operands in the order of their Loads' names, which would swap them.")
            yield Obstacle("compile-name", flow[key].origin, Effect.NONE, cause, tr("An export renames the Loads."))


def before_matmul(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for key in flow.of(MATMUL):
        for op in (flow[source] for source in flow.producers(key) if flow[source].kind is not LOAD):
            cause = tr("A MatMul reads its inputs straight from memory, so the compiler leaves this op out.")
            yield Obstacle("compile-matmul-mix", op.origin, Effect.WRONG, cause, _matmul_alone())


def after_matmul(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    if not flow.has(MATMUL):
        return
    others = [op for op in flow.computing if op.kind not in (LOAD, STORE)]
    others.remove(flow[flow.of(MATMUL)[0]])
    if hard := [op for op in others if op.kind not in (ELEMENTWISE, BROADCAST, MATMUL)]:
        cause = tr("The compiler cannot do this op in a graph that has a MatMul.")
        yield Obstacle("compile-matmul-mix", hard[0].origin, Effect.REFUSED, cause, _matmul_alone())
    elif others and plan.soc == "v1":
        cause = tr("The compiler fuses nothing with a MatMul, and leaves this op out.")
        yield Obstacle("compile-matmul-mix", others[-1].origin, Effect.WRONG, cause, _matmul_alone())


def _gather_alone() -> str:
    return tr("Give the Gather a graph of its own.")


def _matmul_alone() -> str:
    return tr("Give the MatMul a kernel of its own.")
