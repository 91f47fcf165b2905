"""Steps through a program. A node that cannot be run stops only what depends on it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.execution.program import Buffer, Step, StepOutput, lifetimes, outputs_of, program_of
from ascmodel.execution.run.inputs import Given, Inputs, Pattern
from ascmodel.execution.run.plan import Plan, require_memory
from ascmodel.execution.sizes import sizes_for
from ascmodel.execution.soundness import OVERLAPS
from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascmodel.ops.catalogue import WRAPPERS
from ascmodel.ops.reporting import NOT_RUNNABLE, NoValue
from ascmodel.ops.values.arrays import Array, DType, is_float
from ascmodel.ops.values.call import NodeCall
from ascmodel.ops.values.evaluation import evaluate
from ascmodel.ops.values.layout import Layout, Memory, Region, Value


@dataclass(frozen=True)
class Run:
    """Arrays are flat, in memory order. An output that could not be computed is absent, and a finding says why."""

    plan: Plan
    inputs: dict[str, Array]
    outputs: dict[str, Array]
    unwritten: dict[str, int]
    """For each output, how many elements no Store wrote. They are 0."""
    findings: list[Finding]

    @property
    def is_complete(self) -> bool:
        return len(self.outputs) == len(self.plan.program.outputs)


def run(
    document: Document,
    sizes: Mapping[str, int] | None = None,
    inputs: Mapping[str, Given] | None = None,
    *,
    seed: int = 0,
    pattern: Pattern | None = None,
    graph: int | None = None,
) -> Run:
    """Run a graph: by default the document's fused graph, or its only one."""
    program = program_of(document, graph)
    return run_plan(Plan(program, sizes_for(sizes, program)), Inputs(inputs or {}, pattern, seed))


def run_plan(plan: Plan, inputs: Inputs) -> Run:
    if not plan.program.outputs:
        raise InputError(tr("The graph has no Output with an index, so there is nothing to compute."))
    steps = plan.program.needed
    with within_memory(plan.peak_bytes(steps, keeping=False)):
        machine = Machine(plan, inputs.fill(plan))
        for _ in machine.advance(steps):
            pass
        return machine.outcome()


@contextmanager
def within_memory(needed: int) -> Iterator[None]:
    require_memory(needed)
    try:
        with np.errstate(all="ignore"):
            yield
    except MemoryError:
        raise InputError(tr("The memory ran out. Choose smaller sizes.")) from None


class Machine:
    """With `exact`, every float is a float64."""

    def __init__(self, plan: Plan, inputs: Mapping[Buffer, Array], *, exact: bool = False) -> None:
        self.plan, self._exact = plan, exact
        self.memories = {buffer: self._memory(buffer, inputs.get(buffer)) for buffer in plan.program.buffers}
        self.spoiled: set[Buffer] = set()
        """Buffers that lack what a Store should have written."""
        self.findings: dict[Step, list[Finding]] = {}
        self._values: dict[StepOutput, Value | Region] = {}

    def advance(self, steps: Sequence[Step]) -> Iterator[tuple[Step, list[Value]]]:
        """Run each step and yield what it computed. A value is dropped after its last use."""
        for step, ending in lifetimes(steps):
            yield step, self._take(step)
            for wire in ending:
                self._values.pop(wire, None)

    def outcome(self) -> Run:
        program = self.plan.program
        for buffer in dict.fromkeys(program.outputs.values()):
            if buffer.kind == "out" and not buffer.stores and buffer not in self.spoiled:
                self.spoiled.add(buffer)
                message = tr("No Store writes {buffer}.", buffer=buffer.name)
                self._report(buffer.node, Finding("missing-store", Severity.ERROR, message))
        sound = {name: buffer for name, buffer in program.outputs.items() if buffer not in self.spoiled}
        unwritten = {name: self._count_unwritten(buffer) for name, buffer in sound.items()}
        findings = [finding for found in self.findings.values() for finding in found]
        inputs, outputs = (
            {name: self.memories[buffer].flat for name, buffer in buffers.items()}
            for buffers in (program.inputs, sound)
        )
        return Run(self.plan, inputs, outputs, unwritten, findings)

    def _take(self, step: Step) -> list[Value]:
        if step in self.plan.refused:
            self._report(step, self.plan.refused[step])
        elif all(wire in self._values and wire.buffer not in self.spoiled for wire in step.wires):
            try:
                return self._evaluate(step)
            except NoValue as error:
                self._report(step, error.finding)
        self.spoiled.update(buffer for buffer in step.buffers if buffer.kind != "in")
        return []

    def _evaluate(self, step: Step) -> list[Value]:
        layouts = [layout._replace(dtype=self._dtype(layout.dtype)) for layout in self.plan.layouts[step]]
        memories = [self.memories[buffer] for buffer in step.buffers]
        values: list[Value] = []
        if not step.family.is_buffer and step.op not in WRAPPERS and layouts:
            operands = [] if step.family.is_scalar else [self._values[wire] for wire in step.wires]
            memory = memories[0] if memories else None
            call = NodeCall(operands, layouts, memory, self.plan.sizes, self.plan.program.soc)
            values = evaluate(step.context, call)
            for warning in (*call.warnings, *(finding for finding in step.findings if finding.code in OVERLAPS)):
                self._report(step, replace(warning, severity=Severity.WARNING))
        elif not step.buffers:
            raise NoValue(
                NOT_RUNNABLE, tr("A fused graph holds only buffers and wrapped graphs, not a {op}.", op=step.op)
            )
        passed: Sequence[Value | Region] = values
        if memories and not step.family.is_scalar:
            passed = [Region(m, layouts[0] if layouts else Layout(m.dtype, (), (), ())) for m in memories]
        self._values.update(zip(outputs_of(step), passed, strict=False))
        return values

    def _report(self, step: Step, finding: Finding) -> None:
        self.findings.setdefault(step, []).append(step.placed(finding))

    def _dtype(self, dtype: DType) -> DType:
        return np.dtype(np.float64) if self._exact and is_float(dtype) else dtype

    def _memory(self, buffer: Buffer, given: Array | None) -> Memory:
        writes = len(buffer.stores) + (given is not None)
        length = self.plan.lengths[buffer] if given is None else given.size
        memory = Memory(buffer.name, self._dtype(self.plan.dtype(buffer)), length, is_rewritten=writes > 1)
        if given is not None:
            memory.fill(given.astype(memory.dtype, copy=memory.is_rewritten))
        return memory

    def _count_unwritten(self, buffer: Buffer) -> int:
        written = self.memories[buffer].written
        count = 0 if written is None else written.size - int(np.count_nonzero(written))
        if count and written is not None:
            message = tr(
                "No Store wrote {count} of the {length} elements of {buffer}, the first at index {index}. They are 0.",
                count=count,
                length=written.size,
                buffer=buffer.name,
                index=written.argmin(),
            )
            self._report(buffer.node, Finding("unwritten", Severity.WARNING, message))
        return count
