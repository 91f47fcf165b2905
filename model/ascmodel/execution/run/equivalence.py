"""Whether two graphs compute the same thing on the same inputs."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.execution.program import program_of
from ascmodel.execution.run.domains import Domain, domains
from ascmodel.execution.run.inputs import Inputs
from ascmodel.execution.run.interpreter import Machine, Run, run_plan, within_memory
from ascmodel.execution.run.plan import Plan
from ascmodel.execution.sizes import sizes_for
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.ops.values.arrays import Array, is_float

TOLERANCES = {"bfloat16": 3e-2, "float16": 4e-3, "float32": 2e-5, "float64": 1e-12}
_INPUT_MAGNITUDE = 1.0

Outputs = Mapping[str, Array]


@dataclass(frozen=True)
class OutputDistance:
    name: str
    """`out0`, `out1`, ..."""
    agrees: bool
    lengths: tuple[int | None, int | None]
    """Elements in each graph; None where it lacks this output. If they differ, nothing below is measured."""
    differing: int | None = None
    """Elements beyond the tolerance."""
    max_abs_error: float | None = None
    """Infinite where only one of the two is NaN or Inf."""
    first_index: int | None = None
    is_all_nan: bool = False
    """Both give nothing but NaN. That proves nothing, so it does not count as agreeing."""


@dataclass(frozen=True)
class ValueComparison:
    outputs: tuple[OutputDistance, ...]
    sizes: Mapping[str, int]
    tolerance: float
    """Relative to an element's magnitude plus its output's usual magnitude. Integers must be equal."""

    @property
    def agrees(self) -> bool:
        return all(output.agrees for output in self.outputs)


def compare_values(
    first: Document, second: Document, sizes: Mapping[str, int] | None = None, seed: int = 0
) -> ValueComparison:
    """Raises `InputError` if either cannot be run."""
    programs = program_of(first), program_of(second)
    sizes = sizes_for(sizes, *programs)
    plans = [Plan(program, sizes) for program in programs]
    with within_memory(sum(plan.peak_bytes(plan.program.needed, keeping=False, least_itemsize=8) for plan in plans)):
        shared = _shared_inputs(plans, seed)
        runs = [_completed(plan, shared) for plan in plans]
        tolerance = max(map(tolerance_of, plans))
        names = dict.fromkeys(name for run in runs for name in run.outputs)
        exact = cache(lambda: [_in_float64(run) for run in runs])
        outputs = (_distance(name, [run.outputs for run in runs], exact, tolerance) for name in names)
        return ValueComparison(tuple(outputs), sizes, tolerance)


def tolerance_of(plan: Plan) -> float:
    """That of the narrowest float in the kernel."""
    used = {layout.dtype.name for step in plan.program.needed for layout in plan.layouts.get(step, ())}
    return max((TOLERANCES[name] for name in used & TOLERANCES.keys()), default=0.0)


def abs_error(first: Array, second: Array) -> Array:
    """0 where both are the same NaN or Inf, and Inf where only one is."""
    error = np.atleast_1d(np.abs(np.subtract(first, second, dtype=np.float64)))
    if (odd := np.isnan(error)).any():
        same = np.atleast_1d((first == second) | (np.isnan(first) & np.isnan(second)))
        error[odd] = np.where(same[odd], 0, np.inf)
    return error


def _shared_inputs(plans: list[Plan], seed: int) -> dict[str, Array]:
    """Long enough for both, suited to both, and exact in the narrower dtype."""
    suited: dict[str, Domain] = {}
    for plan in plans:
        for buffer, domain in domains(plan).items():
            suited[buffer.name] = domain.meet(suited.get(buffer.name))
    shared = {}
    for name in dict.fromkeys(name for plan in plans for name in plan.program.inputs):
        users = [(plan, plan.program.inputs[name]) for plan in plans if name in plan.program.inputs]
        dtype = min(
            (plan.dtype(buffer) for plan, buffer in users), key=lambda d: (is_float(d), d.itemsize, d.kind != "u")
        )
        length = max(plan.lengths[buffer] for plan, buffer in users)
        shared[name] = Inputs(seed=seed).made_up(name, dtype, length, suited.get(name))
    return shared


def _completed(plan: Plan, shared: Mapping[str, Array]) -> Run:
    inputs = plan.program.inputs.items()
    run = run_plan(plan, Inputs({name: shared[name][: plan.lengths[b]].astype(plan.dtype(b)) for name, b in inputs}))
    if not run.is_complete:
        error = next(finding for finding in run.findings if finding.severity is Severity.ERROR)
        place = error.place
        raise InputError(
            tr("{node} in {graph} has no value: {reason}", node=place.node, graph=place.graph, reason=error.message)
        )
    return run


def _in_float64(run: Run) -> Outputs:
    program = run.plan.program
    machine = Machine(run.plan, {program.inputs[name]: array for name, array in run.inputs.items()}, exact=True)
    deque(machine.advance(program.needed), maxlen=0)
    return machine.outcome().outputs


def _beyond(first: Array, second: Array, tolerance: float, most_usual: float) -> Array:
    """A sum near 0 carries the rounding of its larger terms, so the median magnitude adds to each element's own."""
    magnitude = np.nan_to_num(np.abs(first.astype(np.float64)), posinf=0, copy=False)
    usual = float(np.median(magnitude[magnitude > 0])) if magnitude.any() else 0.0
    return np.asarray(abs_error(first, second) > tolerance * (magnitude + min(usual, most_usual)))


def _distance(name: str, sides: list[Outputs], exact: Callable[[], list[Outputs]], tolerance: float) -> OutputDistance:
    first, second = (side.get(name) for side in sides)
    lengths = None if first is None else first.size, None if second is None else second.size
    if first is None or second is None or first.size != second.size:
        return OutputDistance(name, False, lengths)
    error = abs_error(first, second)
    if is_float(first.dtype) or is_float(second.dtype):
        if first.size and np.isnan(first).all() and np.isnan(second).all():
            return OutputDistance(name, False, lengths, is_all_nan=True)
        wrong = _beyond(first, second, tolerance, _INPUT_MAGNITUDE)
        # Large terms excuse more, but a mask of -1e9 must not: so only what float64 shows to be rounding.
        if wrong.any() and (loose := _beyond(first, second, tolerance, np.inf)).sum() < wrong.sum():
            twins = [side[name] for side in exact() if name in side]
            wrong = loose | (wrong & _beyond(twins[0], twins[1], tolerance, _INPUT_MAGNITUDE)) if twins[1:] else wrong
    else:
        wrong = first != second
    count = int(np.count_nonzero(wrong))
    return OutputDistance(
        name, not count, lengths, count, float(error.max(initial=0)), int(wrong.argmax()) if count else None
    )
