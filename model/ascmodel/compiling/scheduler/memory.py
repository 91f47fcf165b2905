"""How much UB a candidate takes at least: which values share a queue or a buffer."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import inf

from ascmodel.compiling.flow import GATHER, LOAD, REDUCE, SOFTMAX, STORE
from ascmodel.compiling.scheduler.candidates import TiledCandidate
from ascmodel.compiling.scheduler.functions import ARITHMETIC, COMPARISONS
from ascmodel.compiling.scheduler.sizes import RowBytes, TileSizes
from ascmodel.compiling.scheduler.tiles import TileOps, spread_loads
from ascmodel.devices import GATHER_CACHE, LEAST_TEMPORARY

TILES_IN_UB = 4
"""The least that any candidate needs: two for its input and two for its output."""

_IN_PLACE = {"v1": ARITHMETIC | {"Rsqrt", "Reciprocal", "LogicalNot", "LogicalAnd", "Axpy"}}
_IN_PLACE["v2"] = _IN_PLACE["v1"] | {"TrueDiv"}
_WITH_MASKS = COMPARISONS | {"Where", "Select", "Gather"}
_MOST_ALTERNATING = 2


@dataclass(eq=False)
class _Tenant:
    """Values that lie in one place: one that is overwritten in place, or the Loads that feed one op."""

    first: int
    """The op that makes the first value."""
    start: int
    end: float
    """Infinite if the place is never used again."""
    size: RowBytes
    is_large: bool
    """It is long along every axis in UB."""
    queue: str = ""
    """`in`, `out`, or none."""
    copies: int = 1
    needs_own: bool = False
    """It takes no place that was used before."""

    def take_in(self, later: "_Tenant") -> None:
        self.size = max(self.size, later.size, key=lambda size: (size.width, size.fixed))
        self.end, self.queue, self.copies = later.end, later.queue, max(self.copies, later.copies)
        self.is_large |= later.is_large
        self.needs_own |= later.end == inf


@dataclass(eq=False)
class _Slot:
    sizes: set[RowBytes] = field(default_factory=set)
    end: float = -1
    is_large: bool = False
    copies: int = 1
    has_guests: bool = False
    """It holds a value that is not queued."""
    queued: list[int] = field(default_factory=list)

    def add(self, tenant: _Tenant) -> None:
        self.sizes.add(tenant.size)
        self.end, self.copies = max(self.end, tenant.end), max(self.copies, tenant.copies)
        self.is_large |= tenant.is_large
        self.has_guests |= not tenant.queue
        self.queued += [tenant.first] if tenant.queue else []

    def is_free_for(self, new: _Tenant) -> bool:
        return self.end < new.start and (new.end < inf or not (self.has_guests or new.queue))


class _Slots:
    """Those in use wait aside, so that a graph with many live values does not look at each for every new one."""

    def __init__(self, given: Iterable[_Slot] = ()) -> None:
        self.all = list(given)
        self._places = {slot: place for place, slot in enumerate(self.all)}
        self._in_use = sorted((slot.end, place) for slot, place in self._places.items())
        self._done: list[int] = []

    def done_by(self, time: int) -> Iterator[_Slot]:
        """In the order in which they were made. The time must not go back."""
        while self._in_use and self._in_use[0][0] < time:
            insort(self._done, heappop(self._in_use)[1])
        return map(self.all.__getitem__, self._done)

    def put(self, tenant: _Tenant, slot: _Slot | None) -> _Slot:
        """Into one that is done, or that is none of these. None makes a new one."""
        if slot is None:
            self._places[slot := _Slot()] = len(self.all)
            self.all.append(slot)
        elif slot in self._places:
            del self._done[bisect_left(self._done, self._places[slot])]
        slot.add(tenant)
        if slot in self._places:
            heappush(self._in_use, (slot.end, self._places[slot]))
        return slot


class TileMemory:
    def __init__(self, ops: TileOps, values: Mapping[str, int]) -> None:
        self.ops, self._flow, self._sizes = ops, ops.flow, TileSizes(ops, values)
        self.times = ops.times
        self.length = self._sizes.length
        """The elements of a row: of all the axes that lie whole in UB."""
        in_tiles = () if ops.candidate.group.has_whole_rows else self._flow.reductions
        self._reuse_ends = min((ops.times[key] for key in in_tiles), default=inf)
        """From a reduction in tiles on, each value keeps its place."""
        self._slots = self._allocate(self._tenants())
        partial = map(self._sizes.of_partial_result, self._flow.of(REDUCE))
        self._slots += [_Slot({size, RowBytes(LEAST_TEMPORARY)}) for size in partial]
        has_masks = any(op.node.op in _WITH_MASKS and key not in ops.functions for key, op in self._flow.ops.items())
        self._fixed = LEAST_TEMPORARY * has_masks + GATHER_CACHE * self._flow.has(GATHER)

    def bytes_for(self, length: int) -> int:
        return self._fixed + int(sum(slot.copies * max(size.at(length) for size in slot.sizes) for slot in self._slots))

    def longest_row(self, ub_bytes: int) -> int:
        return max(bisect_right(range(ub_bytes), ub_bytes, key=self.bytes_for) - 1, 0)

    def queues(self) -> list[list[int]]:
        """For each, the ops that put a value into it, in turn."""
        return [slot.queued for slot in self._slots if slot.queued]

    def _tenants(self) -> list[_Tenant]:
        flow, times = self._flow, self.times
        homes: dict[int, _Tenant] = {}
        sharing: dict[float, _Tenant] = {}
        for key in sorted(flow.ops, key=times.__getitem__):
            op, reads = flow[key], self.ops.reads(key)
            if op.is_buffer or op.kind is STORE or not reads:
                continue
            own = home = self._tenant(key, max(reads))
            if own.queue == "in" and len(reads) == 1 and own.end < inf:
                home = sharing.setdefault(own.end, own)
                own.size = own.size if home is own else home.size.plus(own.size)
            elif not own.needs_own:
                home = self._overwritten(key, own, homes) or own
            if home is not own:
                home.take_in(own)
            homes[key] = home
        return sorted(dict.fromkeys(homes.values()), key=lambda tenant: tenant.start)

    def _tenant(self, key: int, end: int) -> _Tenant:
        flow, cached = self._flow, self.ops.cached
        op, readers = flow[key], flow.readers[key]
        tenant = _Tenant(key, self.times[key], end, self._sizes.of_value(key), self._sizes.is_large(op.view))
        if op.kind in (LOAD, GATHER):
            tenant.queue, tenant.copies = "in", 1 if key in cached else 2
        elif any(flow[reader].kind is STORE for reader in readers):
            tenant.queue, tenant.copies = "out", 1 if key in cached else 2
            tenant.needs_own = op.kind in (REDUCE, SOFTMAX)
        elif op.view.is_single:
            tenant.end = inf
        if tenant.start >= self._reuse_ends:
            tenant.end = inf
        if key in cached and not cached.issuperset(readers):
            tenant.end, tenant.needs_own = inf, True
        return tenant

    def _overwritten(self, key: int, own: _Tenant, homes: dict[int, _Tenant]) -> _Tenant | None:
        flow = self._flow
        if flow[key].node.op not in _IN_PLACE[self.ops.soc] or key in self.ops.functions:
            return None
        sources = flow.producers(key)
        if any(len(flow.readers[source]) > 1 for source in sources):
            return None
        fitting = (home for source in sources if (home := homes.get(source)) and not home.queue and home.end < inf)
        return min(fitting, key=lambda home: home.is_large != own.is_large, default=None)

    def _allocate(self, tenants: list[_Tenant]) -> list[_Slot]:
        """A value that is not queued goes to the buffer that ops work in, to a queue that is done, or to a buffer."""
        slots = _Slots(slot for queue in ("in", "out") for slot in _queues([t for t in tenants if t.queue == queue]))
        small_queues = {slot for slot in slots.all if not slot.is_large}
        needs = {self.times[key]: size for key in self._flow.ops if (size := self._sizes.of_temporary(key))}
        busy, temporary = sorted(needs), _Slot({RowBytes(LEAST_TEMPORARY), *needs.values()})
        for tenant in (tenant for tenant in tenants if not tenant.queue):
            is_between = bisect_left(busy, tenant.start) == bisect_right(busy, tenant.end) and tenant.end < inf
            if needs and is_between and temporary.is_free_for(tenant):
                slots.put(tenant, _closest([temporary], tenant))
            else:
                free = (slot for slot in slots.done_by(tenant.start) if not (tenant.is_large and slot in small_queues))
                slots.put(tenant, _closest(free, tenant))
        return slots.all + [temporary] * bool(needs)


def memories_of(candidate: TiledCandidate, soc: str, values: Mapping[str, int], *, widens: bool) -> list[TileMemory]:
    """On v2 there is a variant in which a Load also does the Broadcast that follows it."""
    choices = (False, True) if soc == "v2" and spread_loads(candidate.group.flow) else (False,)
    return [TileMemory(TileOps(candidate, soc, widens=widens, loads_spread=each), values) for each in choices]


def _queues(tenants: list[_Tenant]) -> list[_Slot]:
    """Two values in a row do not share one of a few queues, so that one can be copied while the other is used."""
    slots, last = _Slots(), None
    for tenant in tenants:
        chosen = _closest((slot for slot in slots.done_by(tenant.start) if slot is not last), tenant)
        if last and len(slots.all) > _MOST_ALTERNATING:
            chosen = chosen or _closest([last], tenant)
        chosen = slots.put(tenant, chosen)
        last = last if tenant.needs_own else chosen
    return slots.all


def _closest(slots: Iterable[_Slot], tenant: _Tenant) -> _Slot | None:
    """The first free one that is as large as the tenant, or else the first free one."""
    other = None
    for slot in () if tenant.needs_own else (slot for slot in slots if slot.is_free_for(tenant)):
        if slot.is_large == tenant.is_large:
            return slot
        other = other or slot
    return other
