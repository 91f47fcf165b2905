"""Rules about the inputs of a fused kernel, and the buffers between its graphs."""

from collections.abc import Iterator, Mapping

from ascmodel.analysis.buffers import buffer_of
from ascmodel.compiling.flow import WORKSPACE
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.scheduler.passes import total_reductions
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.i18n import tr
from ascmodel.ir.node import Node


def unused_argument(nodes: Mapping[int, Node]) -> Iterator[Obstacle]:
    """The compiler lists the inputs that it finds in the inner graphs, and then looks each up by its index."""
    read = {source.node for node in nodes.values() if node.op == "AscBackend" for source in node.inputs if source}
    indices = {key: node.attrs.get("index") for key, node in nodes.items() if node.op in ("Data", "ScalarData")}
    used = {index for key, index in indices.items() if key in read and isinstance(index, int)}
    for key, index in indices.items():
        if index in range(max(used, default=0)) and index not in used:
            cause = tr("No inner graph takes this input, so the compiler loses count of those after it.")
            advice = tr("Delete it, give it the last index, or wire it to an unused Data of an inner graph.")
            yield Obstacle("compile-unused-input", key, Effect.REFUSED, cause, advice)


def buffer_off_the_loops(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """The axis that is put around a reduction over all loops is given to each Workspace too, or else to no later op."""
    flow = plan.flow
    for loops in (flow[key].loops for key in total_reductions(flow)[:1]):
        for op in (op for key, op in flow.ops.items() if op.is_buffer and flow.readers[key]):
            is_workspace = op.kind is WORKSPACE or buffer_of(op.node) in plan.passed
            if is_workspace and (op.loops != loops or len(op.view.axes) != len(loops)):
                cause = tr(
                    "Beside a reduction over all axes, a buffer inside the kernel must lie on the graph's loops."
                )
                advice = tr("Give it one axis for each loop.")
                yield Obstacle("compile-buffer-axes", op.origin, Effect.REFUSED, cause, advice)
