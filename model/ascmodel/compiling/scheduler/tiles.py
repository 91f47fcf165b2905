"""The ops that work on a candidate's tile: what the compiler adds, leaves out and runs as one, and how values lie."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from ascmodel.compiling.flow import (
    BROADCAST,
    ELEMENTWISE,
    HALVES,
    LOAD,
    SCALAR,
    STORE,
    Flow,
    Operation,
    stride_on,
)
from ascmodel.compiling.scheduler.candidates import TiledCandidate
from ascmodel.compiling.scheduler.functions import IN_REGISTERS, WITH_SCALAR_IN_REGISTERS, vector_functions
from ascmodel.compiling.scheduler.order import run_times
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.node import Source
from ascmodel.ir.vectors import BLOCK_BYTES
from ascmodel.ir.view import View
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import ONE, ZERO, Expr

ALIGNMENT = 8
"""Elements of float32 in a block."""


class TileOps:
    def __init__(self, candidate: TiledCandidate, soc: str, *, widens: bool, loads_spread: bool = False) -> None:
        """With `widens`, 16-bit floats are computed in float32. With `loads_spread`, Loads do their own Broadcasts."""
        self.candidate, self.soc = candidate, soc
        flow = candidate.group.flow
        if idle := [key for key in flow.of(BROADCAST) if self._is_idle(flow, key)]:
            flow = flow.bypassing(idle)
        tiles = set(candidate.tiles)
        self._spreading = [key for key in flow.of(BROADCAST) if tiles.intersection(flow.changed_axes(key))]
        if loads_spread and (loads := spread_loads(flow)):
            self._spreading = [loads.get(key, key) for key in self._spreading]
            spread = {load: replace(flow[load], views=flow[key].views) for key, load in loads.items()}
            flow = flow.having({**flow.ops, **spread}).bypassing(loads)
        if soc == "v1" and any(self.is_strided(flow[key].view) for key in flow.of(LOAD)):
            flow = self._unpadded(flow)
        self.flow = _widened(flow) if widens and any(op.view.dtype in HALVES for op in flow.computing) else flow

    def repeats(self, view: View) -> list[Expr]:
        extents = view.extents
        return [extents.get(axis, ONE) for axis in self.candidate.in_ub]

    def is_strided(self, view: View) -> bool:
        """Whether neighbours in UB lie apart in memory, so that each is copied into a block of its own."""
        for axis in reversed(self.candidate.in_ub):
            if view.axes[-1:] == (axis,) and view.repeats[-1] is ONE:
                break
            if (stride := stride_on(view, axis)) is not ZERO:
                return stride.integer not in (None, 1)
        return False

    def is_padded(self, op: Operation) -> bool:
        """Whether each element takes a whole block."""
        if op.node.op == "RemovePad":
            return False
        return self._is_all_padded or (self.soc == "v1" and op.kind is LOAD and self.is_strided(op.view))

    @cached_property
    def _is_all_padded(self) -> bool:
        """The last axis in UB is filled up to a block, also if it is a tile of one element."""
        last = self.candidate.in_ub[-1]
        return last in self.candidate.tiles or self.candidate.group.extent(last) is ONE or self._has_strided_store

    @cached_property
    def _has_strided_store(self) -> bool:
        return any(self.is_strided(self.flow[key].view) for key in self.flow.of(STORE))

    @cached_property
    def cached(self) -> set[int]:
        """What runs once for all tiles: a Broadcast along a tile, what leads to it, and what follows that alone."""
        flow = self.flow
        cached = set(flow.before(self._spreading))
        for key, op in flow.ops.items() if cached else ():
            if len(op.inputs) == 1 and op.kind not in (LOAD, STORE) and op.inputs[0].node in cached:
                cached.add(key)
        return cached

    @cached_property
    def times(self) -> dict[int, int]:
        group = self.candidate.group
        return group.times if self.flow is group.flow and not self.functions else run_times(self.flow, self.functions)

    @cached_property
    def functions(self) -> Mapping[int, int]:
        if self.soc != "v2" or self._has_strided_store:
            return {}
        group, in_ub = self.candidate.group, self.candidate.in_ub
        length = group.extent(in_ub[-1]).integer
        is_packed = bool(length and length % BLOCK_BYTES == 0) and all(group.extent(axis) is not ONE for axis in in_ub)
        return vector_functions(self.flow, self.candidate.loops, is_packed=is_packed or len(in_ub) == 1)

    def reads(self, key: int) -> list[int]:
        """The times at which a value is read from UB. A vector function reads each of its inputs once."""
        times, readers = self.times, self.flow.readers[key]
        if not self.functions:
            return [times[reader] for reader in readers]
        together = {times[reader] for reader in readers if reader in self.functions} - {times[key]}
        return [*together, *(times[reader] for reader in readers if reader not in self.functions)]

    def is_read_once(self, key: int) -> bool:
        """For a vector function, of all its results together."""
        return len(self.reads(key)) == 1 if key not in self.functions else self._results_read[self.functions[key]] == 1

    @cached_property
    def _results_read(self) -> Counter[int]:
        return Counter(last for key, last in self.functions.items() for _ in self.reads(key))

    def _is_idle(self, flow: Flow, key: int) -> bool:
        """A Broadcast that changes nothing in UB, or of a single value that its readers can take as it is."""
        given, is_scalar = flow.given(key), flow.producer(key).kind is SCALAR
        if not is_scalar and self.repeats(given) == self.repeats(flow[key].view):
            return True
        readers = [(flow[reader].node.op, flow.producers(reader).index(key)) for reader in flow.readers[key]]
        needing = IN_REGISTERS - WITH_SCALAR_IN_REGISTERS if is_scalar else IN_REGISTERS
        if not given.is_single or (self.soc == "v2" and any(op in needing for op, _ in readers)):
            return False
        return all(port in CATALOGUE[op].broadcastable for op, port in readers)

    def _unpadded(self, flow: Flow) -> Flow:
        """v1 packs what a strided Load brings, and fills its rows up again if they are not whole blocks."""
        strided = {key for key in flow.of(LOAD) if self.is_strided(flow[key].view)}
        last = self.candidate.in_ub[-1]
        length = self.candidate.group.extent(last).integer
        if last in self.candidate.tiles or not length or length % ALIGNMENT:
            flow = _followed(flow, strided, "Pad")
        return _followed(flow, strided, "RemovePad")


def spread_loads(flow: Flow) -> dict[int, int]:
    """Each Broadcast that is the only reader of a Load, with that Load."""
    pairs = ((flow.producers(key)[0], key) for key in flow.of(BROADCAST))
    return {key: load for load, key in pairs if flow[load].kind is LOAD and len(flow.readers[load]) == 1}


def _followed(flow: Flow, keys: set[int], op_name: str) -> Flow:
    """With an op after each of these, which their readers then read."""
    new_keys, added, ops = flow.new_keys(), dict[int, Source](), dict[int, Operation]()
    for key, op in flow.ops.items():
        ops[key] = op.rewired(lambda source: added.get(source.node, source))
        if key in keys:
            added[key] = Source(new := next(new_keys))
            ops[new] = replace(op, node=replace(op.node, op=op_name), kind=ELEMENTWISE, inputs=(Source(key),))
    return flow.having(ops)


def _widened(flow: Flow) -> Flow:
    """A Cast follows each Load of a 16-bit float, and comes before each Store of one."""
    loads = {key for key in flow.of(LOAD) if flow[key].view.dtype in HALVES}
    casts = [key for key, op in flow.ops.items() if op.node.op == "Cast"]
    casts = [key for key in casts if {flow.given(key).dtype, flow[key].view.dtype} <= {FLOAT32, *HALVES}]
    flow = _followed(flow, loads, "Cast").bypassing(casts)
    new_keys, ops = flow.new_keys(), dict[int, Operation]()
    for key, op in flow.ops.items():
        if op.is_buffer or op.kind is LOAD or op.view.dtype not in HALVES:
            ops[key] = op
        elif op.kind is STORE:
            ops[cast := next(new_keys)] = replace(op, node=replace(op.node, op="Cast"), kind=ELEMENTWISE)
            ops[key] = replace(op, inputs=(Source(cast),))
        else:
            ops[key] = replace(op, views=(replace(op.view, dtype=FLOAT32),))
    return flow.having(ops)
