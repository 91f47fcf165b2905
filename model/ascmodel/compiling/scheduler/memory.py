"""How much UB one row of a whole-row group takes: which values share a queue or a buffer, and what each needs."""

from bisect import bisect_right, insort
from dataclasses import dataclass, field
from math import inf

from ascmodel.compiling.flow import BROADCAST, GATHER, LOAD, OUTPUT, REDUCE, SCALAR, SOFTMAX, STORE, Flow, stride_on
from ascmodel.compiling.scheduler.groups import TiledGroup
from ascmodel.devices import GATHER_CACHE, LEAST_TEMPORARY
from ascmodel.ir.dtypes import dtype_bits
from ascmodel.ir.vectors import BLOCK_BYTES
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import ONE, ZERO

TILES_IN_UB = 4
"""The least that any candidate needs: two for its input and two for its output."""
_GATHER_TEMPORARY = 80 * 1024

_ARITHMETIC = "Abs Exp Ln Sqrt Neg Relu Div Sub Add Mul Minimum Maximum LeakyRelu LogicalOr"
_COMPARISONS = "Eq Ne Gt Ge Lt Le Where Select"
_IN_PLACE = frozenset(f"{_ARITHMETIC} Rsqrt Reciprocal LogicalNot LogicalAnd Axpy".split())
_IN_REGISTERS = frozenset(f"{_ARITHMETIC} {_COMPARISONS} TrueDiv BitwiseNot Cast".split())
"""On v2, neighbours among these run as one function, and the values between them take no UB."""
_WITHOUT_TEMPORARY = {
    "v1": frozenset(["Add", "Mul", "Exp", "Ln", "Sqrt", "Neg", "Relu", "Minimum", "Maximum", "LeakyRelu", "Nop"]),
    "v2": _IN_REGISTERS | {"Broadcast", "Rsqrt", "Reciprocal", "Sigmoid", "Erf", "Tanh", "Gelu", "Sign", "Floor"},
}
_WITH_MASKS = frozenset(f"{_COMPARISONS} Gather".split())


@dataclass(eq=False)
class _Tenant:
    """Values that lie in one place: one that is overwritten in place, or the Loads that feed one op."""

    start: float
    end: float
    width: int
    """Bytes for each element of the row; 0 for a value that is not as long as a row."""
    queue: str = ""
    """`in`, `out`, or none."""
    copies: int = 1


@dataclass
class _Slot:
    tenants: list[_Tenant] = field(default_factory=list)
    """In the order of their starts. None outlives the start of the next."""
    least: int = BLOCK_BYTES
    width: int = 0
    last_queued: float = -inf

    def add(self, tenant: _Tenant) -> None:
        insort(self.tenants, tenant, key=lambda each: each.start)
        self.width = max(self.width, tenant.width)
        self.last_queued = max(self.last_queued, tenant.start if tenant.queue else -inf)

    def is_free_for(self, new: _Tenant) -> bool:
        earlier = bisect_right(self.tenants, new.end, key=lambda each: each.start)
        return self.last_queued <= new.end and (not earlier or self.tenants[earlier - 1].end < new.start)


class RowMemory:
    def __init__(self, group: TiledGroup, soc: str, *, widens: bool) -> None:
        """With `widens`, values of 16-bit floats are computed in float32."""
        self._group, self._flow, self._soc, self._widens = group, group.flow, soc, widens
        self._is_padded = self._pads_each_element()
        self._times = self._schedule()
        slots = self._allocate(self._tenants())
        self._needs = [(max(tenant.copies for tenant in slot.tenants), slot.least, slot.width) for slot in slots]
        has_masks = any(op.node.op in _WITH_MASKS for op in self._flow.computing)
        self._fixed = LEAST_TEMPORARY * (len(self._flow.of(REDUCE)) + has_masks) + BLOCK_BYTES
        self._fixed += GATHER_CACHE * self._flow.has(GATHER)
        # A reduction that has nothing left to reduce still gets a buffer of its own for a whole row.
        self._needs += [(1, 0, 4) for key in self._flow.of(REDUCE) if not group.reduced[key]]

    def bytes_for(self, length: int) -> int:
        return self._fixed + sum(copies * max(least, width * length) for copies, least, width in self._needs)

    def longest_row(self, ub_bytes: int) -> int:
        return max(bisect_right(range(ub_bytes), ub_bytes, key=self.bytes_for) - 1, 0)

    def _pads_each_element(self) -> bool:
        """Each element takes a whole block where rows do not lie along the last loop, or, on v1, are strided."""
        flow, last = self._flow, self._group.loops[-1]
        steps = (stride_on(flow[key].view, last).integer for key in flow.of(LOAD) + flow.of(STORE))
        return last not in self._group.row_axes or (self._soc == "v1" and any(s not in (None, 0, 1) for s in steps))

    def _width(self, key: int) -> int:
        op = self._flow[key]
        extents = op.view.extents
        if any(extents.get(axis, ONE) is ONE for axis in self._group.row_axes):
            return 0
        width = max(dtype_bits(op.view.dtype) // 8, 1)
        is_widened = self._widens and width == 2 and op.kind is not LOAD and not self._is_stored(key)
        return BLOCK_BYTES if self._is_padded else 4 if is_widened else width

    def _is_stored(self, key: int) -> bool:
        return any(self._flow[reader].kind is STORE for reader in self._flow.readers[key])

    def _schedule(self) -> dict[int, int]:
        """When each op runs: as late as it can, but before every reduction that it does not follow."""
        flow = self._flow
        late = set(flow.after(flow.reductions))
        order = sorted(_depth_first(flow), key=late.__contains__)
        times = {key: time for time, key in enumerate(order)}
        for key in reversed(order) if self._soc == "v2" else ():
            fused = [reader for reader in flow.readers[key] if self._runs_with(key, reader)]
            if len(fused) == len(flow.readers[key]) > 0:
                times[key] = min(times[reader] for reader in fused)
        return times

    def _runs_with(self, key: int, reader: int) -> bool:
        first, second = self._flow[key], self._flow[reader]
        return {first.node.op, second.node.op} <= _IN_REGISTERS and first.view.repeats == second.view.repeats

    def _is_free(self, key: int) -> bool:
        """A Broadcast that its readers do themselves."""
        flow = self._flow
        if flow[key].kind is not BROADCAST:
            return False
        if flow.producer(key).kind is SCALAR or flow.given(key).is_single:
            ports = ((reader, flow.producers(reader).index(key)) for reader in flow.readers[key])
            return all(port in CATALOGUE[flow[reader].node.op].broadcastable for reader, port in ports)
        return self._group.row_axes.isdisjoint(flow.changed_axes(key))

    def _tenants(self) -> list[_Tenant]:
        flow, times = self._flow, self._times
        homes: dict[int, _Tenant] = {}
        sharing: dict[int, _Tenant] = {}
        for key in (key for key, op in flow.ops.items() if not op.is_buffer and op.kind is not STORE):
            op, readers = flow[key], flow.readers[key]
            start, end = times[key], max((times[reader] for reader in readers), default=times[key])
            own = _Tenant(start, end, self._width(key))
            if op.kind in (LOAD, GATHER):
                own.queue, own.copies = "in", 2
                if all(stride_on(op.view, axis) is ZERO for axis in self._group.tiled_axes):
                    own.copies, own.end = 1, inf  # loaded once, for all rows
                elif len(readers) == 1 and (first := sharing.setdefault(end, own)) is not own:
                    first.width, first.start, own = first.width + own.width, min(first.start, start), first
            elif start == end or self._is_free(key):
                if source := homes.get(op.inputs[0].node):
                    source.end = max(source.end, end)
                continue
            else:
                own = self._overwritten(key, homes) or own
                own.end = end
                if self._is_stored(key):
                    own.queue, own.copies = "out", 2
                elif op.view.is_single:
                    own.end = inf  # the place of a single value is never used again
            homes[key] = own
        tenants = list(dict.fromkeys(homes.values()))
        # What is loaded, stored and used besides is first copied to a queue for output. One that is there will do.
        for key in (key for key in flow.of(LOAD) if self._is_stored(key) and len(flow.readers[key]) > 1):
            if not any(tenant.queue == "out" and tenant.width for tenant in tenants):
                tenants.append(_Tenant(times[key], homes[key].end, self._width(key), "out", 2))
        return sorted(tenants, key=lambda tenant: (not tenant.queue, tenant.start))

    def _overwritten(self, key: int, homes: dict[int, _Tenant]) -> _Tenant | None:
        flow = self._flow
        sources = flow.producers(key)
        if flow[key].node.op not in _IN_PLACE or any(len(flow.readers[source]) > 1 for source in sources):
            return None
        if any(self._times[source] == self._times[key] for source in sources):
            return None
        fitting = (homes[source] for source in sources if source in homes and not homes[source].queue)
        return max(fitting, key=lambda tenant: tenant.width, default=None)

    def _temporary(self) -> _Slot:
        """One buffer serves every op that needs room to work in."""
        flow = self._flow
        slot = _Slot(least=_GATHER_TEMPORARY if self._soc == "v1" and flow.has(GATHER) else LEAST_TEMPORARY)
        for key, op in flow.ops.items():
            if op.kind in (REDUCE, SOFTMAX):
                width = max(self._width(op.inputs[0].node), 4)
            elif op.is_buffer or op.kind in (LOAD, STORE) or op.node.op in _WITHOUT_TEMPORARY[self._soc]:
                continue
            else:
                width = 0
            slot.add(_Tenant(self._times[key], self._times[key], width))
        return slot

    def _allocate(self, tenants: list[_Tenant]) -> list[_Slot]:
        temporary = self._temporary()
        queues: dict[str, list[_Slot]] = {"in": [], "out": []}
        last_used: dict[str, _Slot] = {}
        buffers: list[_Slot] = []
        for tenant in tenants:
            if tenant.queue:
                home = queues[tenant.queue]
                # Two values in a row do not share a queue, so that one can be copied while the other is used.
                free = [slot for slot in home if slot is not last_used[tenant.queue] or len(home) > 2]
            else:
                home = buffers
                large = (slot for slot in queues["in"] + queues["out"] if slot.width or not tenant.width)
                free = [temporary] if temporary.is_free_for(tenant) else [*large, *buffers]
            free = [slot for slot in free if slot.is_free_for(tenant)]
            if not free:
                home.append(_Slot())
            chosen = min(free or home[-1:], key=lambda slot: bool(slot.width) != bool(tenant.width))
            chosen.add(tenant)
            last_used[tenant.queue] = chosen
        return [temporary, *queues["in"], *queues["out"], *buffers]


def _depth_first(flow: Flow) -> list[int]:
    """Each op just before the first that needs it."""
    order: dict[int, None] = {}
    stack = [key for key, op in flow.ops.items() if op.kind is OUTPUT or not flow.readers[key]][::-1]
    while stack:
        waiting = [key for key in flow.producers(stack[-1]) if key not in order]
        if waiting:
            stack += reversed(waiting)
        else:
            order[stack.pop()] = None
    return list(order)
