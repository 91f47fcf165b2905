"""A program at concrete sizes: every layout, every buffer's length, and the memory that a run needs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from ascmodel.errors import InputError
from ascmodel.execution.program import Buffer, Program, Step, StepOutput, lifetimes, outputs_of
from ascmodel.execution.sizes import require_sizes, spell_bytes
from ascmodel.execution.soundness import refuse_tiles, refuse_wrong
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import UINT8
from ascmodel.ops.reporting import NoValue
from ascmodel.ops.values.arrays import DTYPES, DType, numpy_dtype
from ascmodel.ops.values.layout import Layout
from ascmodel.symbols import ZERO

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


class Plan:
    def __init__(self, program: Program, sizes: Mapping[str, int]) -> None:
        refuse_tiles(program)
        require_sizes(sizes, program)
        self.program, self.sizes = program, sizes
        self.layouts: dict[Step, list[Layout]] = {}
        self.refused: dict[Step, Finding] = {}
        """The steps that are known beforehand to have no value."""
        layout_of = cache(lambda view, offset: Layout.of(view, sizes, offset))
        for step in program.steps:
            try:
                refuse_wrong(step)
                offset = step.context.offset if step.family.has_offset else ZERO
                # The views of an outer graph mean nothing, and an Output's own view addresses nothing.
                views = () if step.context.header.fused or step.op == "Output" else step.views
                self.layouts[step] = [layout_of(view, offset) for view in views]
            except NoValue as error:
                self.refused[step] = error.finding
        self.lengths = {buffer: self._length(buffer) for buffer in program.buffers}

    def layout(self, wire: StepOutput) -> Layout | None:
        layouts = self.layouts.get(wire.step, ())
        return layouts[wire.port] if wire.port < len(layouts) else None

    def dtype(self, buffer: Buffer) -> DType:
        return numpy_dtype(buffer.dtype if buffer.dtype in DTYPES else UINT8)

    def declared(self, buffer: Buffer) -> list[Layout]:
        """The shapes that an input's Data nodes state."""
        layouts = (self.layout(wire) for wire in buffer.holders if wire.step.family.is_input)
        return [layout for layout in layouts if layout and layout.shape]

    def outline(self, buffer: Buffer) -> Layout | None:
        """The one view that says how a buffer is arranged: its Data's, else that of its only Store or Load."""
        users = buffer.stores or [step for step in buffer.readers if step.family.is_load]
        layouts: set[Layout | None] = {*self.declared(buffer)} or {self.layout(StepOutput(step, 0)) for step in users}
        return layouts.pop() if len(layouts) == 1 else None

    def reach(self, buffer: Buffer) -> int:
        """How many elements its readers need."""
        loads = (self.layout(StepOutput(step, 0)) for step in buffer.readers if step.family.is_load)
        return max([1, *(layout.end for layout in loads if layout)])

    def peak_bytes(self, steps: Sequence[Step], *, keeping: bool, least_itemsize: int = 1) -> int:
        """An estimate, from above, of the memory that running the steps takes."""

        def weight(wire: StepOutput) -> int:
            layout, family = self.layout(wire), wire.step.family
            is_view = family.is_load or family.expands or family.is_scalar or wire.step.buffers
            return 0 if layout is None or is_view else layout.size * max(layout.dtype.itemsize, least_itemsize)

        live = peak = 0
        for step, ending in lifetimes(steps):
            live += sum(map(weight, outputs_of(step)))
            peak = max(peak, live)
            live -= 0 if keeping else sum(map(weight, ending))
        buffers = sum(n * (max(self.dtype(b).itemsize, least_itemsize) + 1) for b, n in self.lengths.items())
        largest = max((layout.size for step in steps for layout in self.layouts.get(step, ())), default=0)
        # The temporaries of one op: its operands and its result, widened.
        return buffers + peak + 3 * largest * max(4, least_itemsize)

    def _length(self, buffer: Buffer) -> int:
        if buffer.kind == "in":
            return max((layout.end for layout in self.declared(buffer)), default=self.reach(buffer))
        layouts = (self.layout(StepOutput(store, 0)) for store in buffer.stores)
        return max((layout.end for layout in layouts if layout), default=0)


def free_memory() -> int:
    available: int = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        return min(available, int(_CONTAINER_LIMIT.read_text()))
    return available


def require_memory(needed: int) -> None:
    if needed > (free := free_memory()):
        message = tr(
            "This needs about {needed} of memory, and {free} is free. Choose smaller sizes.",
            needed=spell_bytes(min(needed, 2**100)),
            free=spell_bytes(free),
        )
        raise InputError(message)
