"""The range in which an input's values suit their use: valid indices, masks, positive operands of a logarithm."""

from collections.abc import Iterator
from typing import NamedTuple

from ascmodel.execution.program import Buffer, Step, StepOutput
from ascmodel.execution.run.plan import Plan
from ascmodel.ir.dtypes import dtype_name


class Domain(NamedTuple):
    low: float
    high: float
    """Included for whole numbers."""
    whole: bool = False
    uniform: bool = False
    """All elements are the same."""

    def meet(self, other: "Domain | None") -> "Domain":
        """What suits both. Where nothing does, whole numbers win: a wrong index stops the run."""
        if other is None:
            return self
        low, high = max(self.low, other.low), min(self.high, other.high)
        if low < high:
            return Domain(low, high, self.whole or other.whole, self.uniform or other.uniform)
        return min(self, other, key=lambda domain: (not domain.whole, domain.high))


POSITIVE, MASK = Domain(0.25, 8), Domain(0, 1, whole=True)

_NEED_POSITIVE = (
    "Ln Log2 Log10 Log1p Sqrt Rsqrt Reciprocal Lgamma Digamma BesselY0 BesselY1 ModifiedBesselK0 ModifiedBesselK1 "
    "ScaledModifiedBesselK0 ScaledModifiedBesselK1"
)
_OPERANDS: dict[str, dict[int, Domain]] = {
    **{op: {0: POSITIVE} for op in _NEED_POSITIVE.split()},
    **{op: {1: POSITIVE} for op in ("Div", "TrueDiv", "FloorDiv", "TruncDiv", "Remainder", "Mod", "Fmod")},
    **{op: {0: Domain(-0.95, 0.95)} for op in ("Acos", "Asin", "Atanh", "Erfinv")},
    **{op: {0: POSITIVE, 1: POSITIVE} for op in ("Igamma", "Igammac")},
    **{op: {0: MASK} for op in ("Where", "Select", "Any", "All", "LogicalNot")},
    **{op: {0: MASK, 1: MASK} for op in ("LogicalAnd", "LogicalOr", "LogicalXor")},
    **{op: {1: Domain(0, 7, whole=True)} for op in ("LShift", "RShift")},
    **{op: {1: Domain(2, 5, whole=True, uniform=True)} for op in ("LaguerrePolynomialL", "LegendrePolynomialP")},
    "Acosh": {0: Domain(1.05, 8)},
    "MaskedFill": {1: MASK},
    "Ndtri": {0: Domain(0.05, 0.95)},
    "Pow": {0: Domain(0.25, 3), 1: Domain(0, 3)},
    "Prod": {0: Domain(0.8, 1.2)},
    "Zeta": {0: Domain(1.5, 8), 1: POSITIVE},
}
_KEEP_SIGN = ("Add", "Mul", "Div", "TrueDiv", "Sum", "Mean", "Max", "Min", "Maximum", "Minimum", "Relu")


def domains(plan: Plan) -> dict[Buffer, Domain]:
    """Each consumer's needs, carried back through the ops that preserve them."""
    wanted: dict[Step | Buffer, Domain] = {}
    for step in reversed(plan.program.steps):
        for wire, domain in _needs(plan, step, wanted.get(step.buffers[0] if step.buffers else step)):
            source = wire.buffer or wire.step
            wanted[source] = domain.meet(wanted.get(source))
    return {source: domain for source, domain in wanted.items() if isinstance(source, Buffer)}


def _needs(plan: Plan, step: Step, result: Domain | None) -> Iterator[tuple[StepOutput, Domain]]:
    if step not in plan.layouts:
        return
    wires = step.wires
    yield from ((wires[port], domain) for port, domain in _OPERANDS.get(step.op, {}).items())
    if (port := step.family.index_port) is not None:
        if (table := plan.layout(wires[0])) and table.shape:
            yield wires[port], Domain(0, table.shape[step.context.whole("axis") % len(table.shape)] - 1, whole=True)
        wires = wires[:1]
    elif step.context.spec.group == "cast":
        if dtype_name(step.views[0].dtype).startswith("uint"):
            yield wires[0], Domain(0, 20)
    elif not step.family.moves_values:
        is_square = step.op == "Mul" and wires[0] == wires[1]
        if result != POSITIVE or step.op not in _KEEP_SIGN or is_square:
            return
    if result:
        yield from ((wire, result) for wire in wires)
