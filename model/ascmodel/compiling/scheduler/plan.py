"""The scheduler's way through one graph on one device. Each step is taken when a rule first asks for it."""

from collections.abc import Mapping
from functools import cached_property

from ascmodel.analysis.buffers import BufferKey
from ascmodel.compiling.flow import CONCAT, GATHER, MATMUL, REDUCE, SOFTMAX, SPLIT, TRANSPOSE, Flow
from ascmodel.compiling.scheduler import lowering, passes
from ascmodel.compiling.scheduler.candidates import TiledCandidate, candidates_of
from ascmodel.compiling.scheduler.concats import ConcatKernel, concat_kernel
from ascmodel.compiling.scheduler.groups import TiledGroup
from ascmodel.compiling.scheduler.memory import TileMemory, memories_of
from ascmodel.compiling.scheduler.order import with_early_load
from ascmodel.devices import Device

_MOST_WHOLE_ROW_AXES = 3

Passed = frozenset[BufferKey] | None
"""For a graph of a fused kernel, its inputs and outputs that no caller sees. None for a graph that stands alone."""


class SchedulerPlan:
    def __init__(self, flow: Flow, device: Device, passed: Passed = None) -> None:
        self.flow, self.device, self.soc = flow, device, device.soc
        self.passed = passed or frozenset()
        self.is_inner = passed is not None
        """It is part of a fused kernel. There the compiler broadcasts Scalars itself."""
        self.widens = self.is_inner and not flow.has(MATMUL, CONCAT, SPLIT)
        """The compiler computes 16-bit floats in float32."""
        self._memories: dict[object, list[TileMemory]] = {}
        self._candidates: dict[TiledGroup, list[TiledCandidate]] = {}

    @cached_property
    def merged(self) -> Flow:
        """After the graph passes, with its axes merged."""
        flow = passes.add_outer_axis(self.flow)
        if self.soc == "v2":
            flow = passes.fuse_softmax(flow)
            if flow.has(SPLIT) and flow.has(CONCAT) and flow.is_leading(flow.of(SPLIT)[0]):
                flow = lowering.split_to_loads(flow, flow.of(SPLIT)[0])
        return flow if flow.has(MATMUL) else self._compacted(flow)

    @cached_property
    def alternatives(self) -> list[list[TiledGroup]]:
        """The groups of each. If one cannot be tiled, the whole compile fails. One that overflows UB is dropped."""
        flow, earlier = self._lowered
        made = [self.cut_groups, *map(self._groups_of, earlier), self.whole_row_groups]
        return [groups for groups in made if groups] or [self._groups_of(flow)]

    @cached_property
    def groups(self) -> list[TiledGroup]:
        return [group for groups in self.alternatives for group in groups]

    @cached_property
    def cut_groups(self) -> list[TiledGroup]:
        """Those of the alternative that reduces in tiles. From it comes one more, which reduces in two phases."""
        flow, _ = self._lowered
        is_suited = flow.reductions and not lowering.needs_whole_rows(flow)
        return self._groups_of(lowering.cut_after(flow, flow.reductions[0])) if is_suited else []

    @cached_property
    def whole_row_groups(self) -> list[TiledGroup]:
        flow, _ = self._lowered
        is_suited = flow.reductions and all(_suits_whole_rows(flow, key) for key in flow.reductions)
        return self._groups_of(flow, has_whole_rows=True) if is_suited else []

    def candidates(self, group: TiledGroup) -> list[TiledCandidate]:
        if group not in self._candidates:
            self._candidates[group] = list(candidates_of(group, self.soc))
        return self._candidates[group]

    def memories(self, candidate: TiledCandidate, values: Mapping[str, int]) -> list[TileMemory]:
        """One for each variant of the candidate."""
        if (key := (candidate, *values.items())) not in self._memories:
            self._memories[key] = memories_of(candidate, self.soc, values, widens=self.widens)
        return self._memories[key]

    def order(self, candidate: TiledCandidate) -> list[int]:
        """The ops of a candidate that reduces in tiles, as the kernel runs them."""
        memory = self.memories(candidate, {})[0]
        order = [key for key in sorted(memory.times, key=memory.times.__getitem__) if key in candidate.loops]
        return (
            order if self.is_inner else with_early_load(memory.ops.flow, order, memory.queues(), memory.ops.functions)
        )

    def is_kept(self, candidate: TiledCandidate) -> bool:
        """Whether the code generator gets it: it fits into UB, and so does each other group of its alternative."""
        groups = next(groups for groups in self.alternatives if candidate.group in groups)
        least = (each for group in groups if group is not candidate.group for each in self.candidates(group)[-1:])
        return all(map(self._fits, (candidate, *least)))

    def _fits(self, candidate: TiledCandidate) -> bool:
        """With every tile and every symbol at 1."""
        if not candidate.row_axes:
            return True
        return any(each.bytes_for(each.length) <= self.device.ub_bytes for each in self.memories(candidate, {}))

    @cached_property
    def _lowered(self) -> tuple[Flow, list[Flow]]:
        """What is left for the step about reductions, and the alternatives that the steps before it made."""
        flow, alternatives = self.merged, []
        if flow.has(SPLIT) and flow.is_leading(flow.of(SPLIT)[0]):
            alternatives.append(flow := lowering.split_to_loads(flow, flow.of(SPLIT)[0]))
        elif flow.has(SPLIT):
            alternatives += [flow, lowering.split_to_loads(flow, flow.of(SPLIT)[0])]
        if flow.has(CONCAT):
            concat, is_mixed = flow.of(CONCAT)[0], flow.has(TRANSPOSE, REDUCE, SOFTMAX)
            if not (is_mixed or flow.is_leading(concat)):
                is_short = self.soc == "v1" and concat_kernel(flow, concat) is ConcatKernel.SHORT_ROWS
                alternatives += [flow] if is_short else [flow, lowering.concat_to_stores(flow, concat)]
            else:
                flow = lowering.concat_to_stores(flow, concat)
                alternatives += [] if is_mixed else [flow]
        if flow.has(TRANSPOSE):
            kept, flow = flow, lowering.fold_transposes(flow)
            if not flow.reductions:
                alternatives += [kept, flow] if len(kept.of(TRANSPOSE)) == 1 else [flow]
        return flow, alternatives

    @cached_property
    def transposing(self) -> list[tuple[Flow, int]]:
        """Each Transpose that stays in UB, with its group."""
        kept = ((group.flow, key) for group in self.groups for key in group.flow.of(TRANSPOSE))
        # Loops merge by position, so where nodes loop in different orders, the two sides may have different axes.
        return [(flow, key) for flow, key in kept if set(flow.given(key).axes) == set(flow[key].view.axes)]

    def _groups_of(self, flow: Flow, *, has_whole_rows: bool = False) -> list[TiledGroup]:
        return [TiledGroup(self._remerged(part), self.merged, has_whole_rows=has_whole_rows) for part in flow.parts()]

    def _compacted(self, flow: Flow) -> Flow:
        # On v2 a Gather counts as a Load.
        keeps_axes = self.soc == "v1" and flow.has(GATHER)
        return passes.merge_axes(flow if keeps_axes else passes.drop_still_axes(flow), self.soc)

    def _remerged(self, flow: Flow) -> Flow:
        is_final = flow.has(REDUCE, SOFTMAX, MATMUL) or (self.soc == "v1" and flow.has(GATHER))
        return flow if is_final else self._compacted(flow)


def _suits_whole_rows(flow: Flow, key: int) -> bool:
    return len(flow[key].view.axes) <= _MOST_WHOLE_ROW_AXES and 0 not in flow.changed_dims(key)
