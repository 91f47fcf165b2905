"""A run that keeps every node's values, with their range and their distance from float64."""

from dataclasses import dataclass
from functools import cached_property

from ascmodel.execution.program import Buffer, Step, StepOutput, outputs_of
from ascmodel.execution.run.inputs import Inputs
from ascmodel.execution.run.interpreter import Machine, Run, within_memory
from ascmodel.execution.run.plan import Plan
from ascmodel.execution.run.sheet import Sheet
from ascmodel.findings import Finding
from ascmodel.progress import Progress, unwatched


@dataclass(frozen=True, eq=False)
class NodeValues:
    step: Step
    port: int
    sheet: Sheet | None
    findings: list[Finding]

    @property
    def label(self) -> str:
        return f"{self.step.name}:{self.port}" if len(self.step.views) > 1 and self.sheet else self.step.name


@dataclass(frozen=True, eq=False)
class Inspection:
    run: Run
    rows: list[NodeValues]

    @cached_property
    def origins(self) -> list[int]:
        """The rows in which a NaN, or an Inf, appears although no input of the node has one."""
        summaries = {StepOutput(row.step, row.port): row.sheet.summary for row in self.rows if row.sheet}
        found = []
        for index, row in enumerate(self.rows):
            if row.sheet and row.sheet.summary.first_nonfinite is not None:
                own, given = row.sheet.summary, [summaries[wire] for wire in row.step.wires if wire in summaries]
                is_filled = any(buffer.stores for buffer in row.step.buffers)
                if not is_filled and not any(each.nans or (each.infs and not own.nans) for each in given):
                    found.append(index)
        return found

    def row_of(self, graph: int, node_id: int) -> int | None:
        return self._rows_by_node.get((graph, node_id))

    @cached_property
    def _rows_by_node(self) -> dict[tuple[int, int], int]:
        return {(row.step.graph, row.step.node_id): index for index, row in reversed(list(enumerate(self.rows)))}


def inspect(plan: Plan, inputs: Inputs, progress: Progress = unwatched) -> Inspection:
    """Run every node, also those that reach no Output, in step with a float64 twin."""
    steps = plan.program.steps
    with within_memory(plan.peak_bytes(steps, keeping=True) + plan.peak_bytes(steps, keeping=False, least_itemsize=8)):
        filled = inputs.fill(plan)
        machine, twin = Machine(plan, filled), Machine(plan, filled, exact=True)
        sheets: dict[StepOutput | Buffer, Sheet] = {}
        pairs = zip(machine.advance(steps), twin.advance(steps), strict=True)
        for done, ((step, values), (_, exact)) in enumerate(pairs):
            progress(done / len(steps))
            for port, value in enumerate(values):
                axes = tuple(map(step.context.header.axis_name, value.axes))
                sheets[StepOutput(step, port)] = Sheet(value.array, exact[port].array if exact else None, axes)
        for buffer in plan.program.buffers:
            progress(1)
            if buffer not in machine.spoiled:
                sheets[buffer] = _in_memory(buffer, machine, twin)
        run = machine.outcome()
    rows = []
    for step in steps:
        findings = machine.findings.get(step, [])
        sources = [
            wire.buffer if wire.buffer and not (step.family.is_store or step.family.is_scalar) else wire
            for wire in outputs_of(step)
        ]
        found = (
            [] if step in plan.refused else [(port, sheets[key]) for port, key in enumerate(sources) if key in sheets]
        )
        rows += [NodeValues(step, port, sheet, findings) for port, sheet in found] or [
            NodeValues(step, 0, None, findings)
        ]
    return Inspection(run, rows)


def _in_memory(buffer: Buffer, machine: Machine, twin: Machine) -> Sheet:
    memory, exact = machine.memories[buffer], None if buffer in twin.spoiled else twin.memories[buffer].flat
    return Sheet(memory.flat, exact, buffer=buffer.name, pitch=_pitch(machine.plan, buffer), written=memory.written)


def _pitch(plan: Plan, buffer: Buffer) -> int | None:
    """The distance between a buffer's rows: the second least stride of the first view that has two."""
    for wire in (*buffer.holders, *(StepOutput(step, 0) for step in buffer.readers if step.family.is_load)):
        if layout := plan.layout(wire):
            strides = [abs(stride) for n, stride in zip(layout.shape, layout.strides, strict=True) if n > 1 and stride]
            if len(strides) > 1:
                return sorted(strides)[1]
    return None
