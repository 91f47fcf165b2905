"""Rules that look at one op and its inputs."""

from collections.abc import Iterator
from itertools import groupby
from math import prod

from ascmodel.analysis.buffers import buffer_of
from ascmodel.compiling.flow import BROADCAST, DATA, ELEMENTWISE, GATHER, HALVES, OUTPUT, SCALAR, SPLIT, WORKSPACE
from ascmodel.compiling.names import unsafe_names
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.scheduler.memory import TILES_IN_UB
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import dtype_bits, dtype_name


def striped_broadcast(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """v1 has kernels for up to four runs of kept and expanded axes."""
    if plan.soc != "v1" or all(len(plan.flow[key].view.axes) < 5 for key in plan.flow.of(BROADCAST)):
        return
    for flow, key in ((group.flow, key) for group in plan.groups for key in group.flow.of(BROADCAST)):
        view, grown = flow[key].view, flow.changed_dims(key)
        runs = len(list(groupby(range(len(view.axes)), grown.__contains__)))
        least = prod(repeat.integer or 1 for repeat in view.repeats[1:]) * dtype_bits(view.dtype) // 8
        if runs > 4 and least * TILES_IN_UB <= plan.device.ub_bytes:
            cause = tr("The compiler has no kernel for a Broadcast whose expanded and kept axes alternate five times.")
            advice = tr("Reorder the loops so that the expanded axes are neighbours.")
            yield Obstacle("compile-broadcast", flow[key].origin, Effect.REFUSED, cause, advice)


def missing_kernel(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for op in (plan.flow[key] for key in plan.flow.of(ELEMENTWISE)):
        if op.node.op == "Pad":
            cause = tr("Pad is for the compiler's own use, and cannot be in a graph that it is given.")
            yield Obstacle("compile-op", op.origin, Effect.CRASH, cause, tr("Delete it."))
        elif op.node.op == "Square":
            cause = tr("The compiler has no kernel for Square.")
            yield Obstacle("compile-op", op.origin, Effect.REFUSED, cause, tr("Multiply the value by itself."))
        elif op.node.op.startswith("ShiftedChebyshev") and "n" not in op.attrs:
            cause = tr("The compiler needs the degree of the polynomial.")
            yield Obstacle("compile-degree", op.origin, Effect.REFUSED, cause, tr("Set n."))


def missing_split(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for key in plan.flow.of(SPLIT) if plan.soc == "v1" else ():
        advice = tr("Read each piece with a Load that has an offset.")
        yield Obstacle("op-unsupported", plan.flow[key].origin, Effect.REFUSED, tr("This SoC has no Split."), advice)


def gather_attribute(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for op in (plan.flow[key] for key in plan.flow.of(GATHER)) if plan.soc == "v2" else ():
        if "negative_index_support" not in op.attrs:
            cause = tr("The compiler must be told whether indices can be negative.")
            advice = tr("Set negative_index_support.")
            yield Obstacle("compile-gather-attribute", op.origin, Effect.REFUSED, cause, advice)


def negative_gather_axis(plan: SchedulerPlan) -> Iterator[Obstacle]:
    for op in map(plan.flow.__getitem__, plan.flow.of(GATHER)):
        if isinstance(axis := op.attrs.get("axis"), int) and axis < 0:
            cause = tr("The compiler takes no negative axis for a Gather.")
            yield Obstacle("compile-gather-axis", op.origin, Effect.REFUSED, cause, tr("Count it from the front."))


def scalar_argument_first(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for op in (flow[key] for key in flow.of(SCALAR)) if not plan.is_inner else ():
        if op.node.op == "ScalarData" and op.attrs.get("index") in range(len(flow.of(DATA))):
            cause = tr("The compiler numbers the Data of a single graph from 0, so one of them takes this index too.")
            advice = tr("Number each ScalarData after every Data, or put the graph into a fused kernel.")
            yield Obstacle("compile-scalar-order", op.origin, Effect.BROKEN, cause, advice)


def narrow_buffer(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """The pass that widens the ops of an inner graph widens its Workspaces too, but not their Loads and Stores."""
    for op in (op for op in plan.flow.ops.values() if op.is_buffer) if plan.widens else ():
        if op.view.dtype in HALVES and (op.kind is WORKSPACE or buffer_of(op.node) in plan.passed):
            cause = tr(
                "The compiler turns a {dtype} buffer inside a fused kernel into float32, but not its Loads and Stores.",
                dtype=dtype_name(op.view.dtype),
            )
            advice = tr("Pass the value on as float32, or make it an Output of the kernel too.")
            yield Obstacle("compile-buffer-dtype", op.origin, Effect.REFUSED, cause, advice)


def idle_input(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """The compiler ties an input that nothing reads to the first Output, and loses it if that becomes a Workspace."""
    flow = plan.flow
    if any(buffer_of(flow[key].node) in plan.passed for key in flow.of(OUTPUT)[:1]):
        for key in (key for key in flow.of(DATA) if not flow.readers[key]):
            cause = tr("Nothing reads this input, and the compiler loses it in a graph that passes its result on.")
            advice = tr("Delete it, or move it into a graph whose results are Outputs of the kernel.")
            yield Obstacle("compile-unused-input", flow[key].origin, Effect.REFUSED, cause, advice)


def unsafe_name(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    buffers = {op.origin: op.node for op in flow.ops.values() if op.is_buffer}
    for key, name in unsafe_names(buffers).items():
        cause = tr("The name {name} cannot be used in the kernel's C++.", name=buffers[key].name)
        yield Obstacle("compile-name", key, Effect.NONE, cause, tr("An export calls it {name}.", name=name))
