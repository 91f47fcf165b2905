"""Rules about an input that is smaller than the result of its elementwise op."""

from collections.abc import Container, Iterator

from ascmodel.compiling.flow import BROADCAST, ELEMENTWISE, SCALAR, Flow
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.scheduler.functions import COMPARISONS, IN_REGISTERS, WITH_SCALAR_IN_REGISTERS
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.i18n import tr
from ascmodel.ir.node import Source
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.ops.family import OpSpec
from ascmodel.symbols import ONE
from ascmodel.traversal import reachable

_UNCHECKED = {
    "v1": ("LogicalAnd", "LogicalOr"),
    "v2": ("FloorToInt", "Fmod", "Hypot", "Lgamma", "Remainder", "RoundToInt", "Sinh", "Trunc", "TruncToInt"),
}
"""Their kernels take the length from the first input. The compiler does not check that it has one."""
_IN_FUNCTIONS = WITH_SCALAR_IN_REGISTERS - COMPARISONS


def _tensor_ports(spec: OpSpec, soc: str) -> Container[int]:
    """Those that take no Scalar."""
    if spec.name == "MaskedFill":  # the compiler makes it a Select, with the mask first
        return (1,)
    if (spec.name, soc) == ("Remainder", "v1"):
        return (0, 1)
    return range(spec.tensor_inputs or spec.name in _UNCHECKED[soc])


def _length_port(op: str, soc: str) -> int | None:
    """The one that gives the kernel its length, and yet may be a single element."""
    return 1 if op == "MaskedFill" else 0 if op in (*_UNCHECKED[soc], "Remainder") else None


def _bare_scalars(plan: SchedulerPlan) -> list[int]:
    """In a fused kernel the compiler broadcasts each constant itself."""
    return [key for key in plan.flow.of(SCALAR) if not (plan.is_inner and plan.flow[key].node.op == "Scalar")]


def scalar_input(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for scalar in _bare_scalars(plan):
        for op in (flow[key] for key in dict.fromkeys(flow.readers[scalar]) if flow[key].kind is ELEMENTWISE):
            spec = CATALOGUE[op.node.op]
            is_unchecked, tensors = spec.name in _UNCHECKED[plan.soc], _tensor_ports(spec, plan.soc)
            for port in (port for port, source in enumerate(op.inputs) if source.node == scalar and port in tensors):
                cause = tr("The kernel of {op} takes no Scalar as {port}.", op=spec.name, port=spec.input(port).name)
                is_crash = plan.soc == "v1" and spec.group == "compare" and len(spec.inputs) == 2
                effect = Effect.CRASH if is_crash else Effect.BROKEN if is_unchecked else Effect.REFUSED
                yield Obstacle("scalar-input", op.origin, effect, cause, tr("Broadcast it first."), port)


def single_input(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for key in flow.of(ELEMENTWISE):
        op, port = flow[key], _length_port(flow[key].node.op, plan.soc)
        if port is None or op.view.is_single or flow.producer(key, port).kind is SCALAR:
            continue
        if flow.given(key, port).is_single:
            cause = tr(
                "The kernel of {op} takes its length from input {port}, which is a single element.",
                op=op.node.op,
                port=CATALOGUE[op.node.op].input(port).name,
            )
            yield Obstacle("missing-broadcast", op.origin, Effect.WRONG, cause, tr("Broadcast it first."), port)


def clipped_single(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """Here a Broadcast is no help: the compiler believes that the kernel needs none, and deletes it."""
    flow = plan.flow
    for op in (flow[key] for key in flow.of(ELEMENTWISE) if flow[key].node.op == "ClipByValue"):
        value, *bounds = (_before_broadcasts(flow, source) for source in op.inputs)
        if flow[op.inputs[0].node].kind is SCALAR:
            is_short = any(flow[bound.node].kind is not SCALAR for bound in op.inputs)
        else:
            is_short = flow.view_of(value).is_single and not all(flow.view_of(bound).is_single for bound in bounds)
        if is_short:
            cause = tr("The kernel of ClipByValue takes its length from the first input, which holds a single value.")
            effect = Effect.BROKEN if flow[value.node].kind is SCALAR else Effect.WRONG
            yield Obstacle("compile-clip-single", op.origin, effect, cause, tr("Use Minimum and Maximum."))


def two_scalars(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """These ops join the vector function of a reader, in which one operand must be a register."""
    flow = plan.flow
    scalars = set(_bare_scalars(plan) if plan.soc == "v2" else ())
    for key in sorted({key for scalar in scalars for key in flow.readers[scalar]}):
        op = flow[key]
        if op.node.op in _IN_FUNCTIONS and scalars.issuperset(flow.producers(key)):
            readers = reachable(flow.readers[key], lambda at: flow.readers[at] if flow[at].kind is BROADCAST else ())
            if any(flow[reader].node.op in IN_REGISTERS for reader in readers):
                cause = tr("The compiler cannot join {op} of two Scalars with the op after it.", op=op.node.op)
                yield Obstacle("compile-two-scalars", op.origin, Effect.REFUSED, cause, tr("Use one Scalar for it."))


def _before_broadcasts(flow: Flow, source: Source) -> Source:
    while flow[source.node].kind is BROADCAST:
        source = flow[source.node].inputs[0]
    return source


def missing_broadcast(plan: SchedulerPlan) -> Iterator[Obstacle]:
    flow = plan.flow
    for op in (flow[key] for key in flow.of(ELEMENTWISE)) if plan.soc == "v2" else ():
        for port, view in enumerate(map(flow.view_of, op.inputs) if len(op.inputs) > 1 else ()):
            if view.repeats != op.view.repeats and not view.is_single and len(view.repeats) == len(op.view.repeats):
                last = max((dim for dim, repeat in enumerate(op.view.repeats) if repeat is not ONE), default=0)
                if view.repeats[last] is ONE:
                    cause = tr(
                        "Input {port} has repeat 1 on the last axis, and the compiler cannot broadcast that itself.",
                        port=CATALOGUE[op.node.op].input(port).name,
                    )
                    yield Obstacle(
                        "missing-broadcast", op.origin, Effect.BROKEN, cause, tr("Broadcast it first."), port
                    )
