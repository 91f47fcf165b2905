"""What lies in UB, the on-chip buffer, and how many bytes that takes, as the toolchain counts it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple

from ascmodel.analysis.analysis import Analysis
from ascmodel.devices import GATHER_CACHE, LEAST_TEMPORARY
from ascmodel.ir.enums import ALLOC_BUFFER, ALLOC_QUEUE
from ascmodel.ir.node import Source
from ascmodel.ir.vectors import AXES, BLOCK_BYTES, Kept, element_bytes, field_of, number, rounded_up, tile_elements
from ascmodel.schedule.loops import running_order
from ascmodel.symbols import ONE, Expr, as_expr, maximum, total

_IN_UB = 1
_RESERVED = 8192
_COMPARING = {"Where", "Select", "Eq", "Ne", "Gt", "Lt", "Ge", "Le"}

TileSizes = Mapping[str, int]


class Tenant(NamedTuple):
    """A tile, or a node's temporary space."""

    node_id: int
    bytes: Expr
    first: int
    last: int
    """Positions in the running order: where it is made, and where it is last read."""
    reuse_id: int = -1
    """Tenants that share one lie side by side."""
    is_temporary: bool = False


@dataclass
class Room:
    name: str
    """As in the tiling data: `q0_size`, `b1_size`."""
    kind: Literal["queue", "buffer"]
    slots: int = 1
    """2 lets a queue be filled while it is being read."""
    position: int = 0
    tenants: list[Tenant] = field(default_factory=list)

    @cached_property
    def slot_bytes(self) -> Expr:
        together = defaultdict(list)
        for tenant in self.tenants:
            together[tenant.reuse_id].append(tenant.bytes)
        alone = together.pop(-1, [])
        return maximum(*dict.fromkeys([*alone, *map(total, together.values())]))

    @property
    def bytes(self) -> Expr:
        return self.slot_bytes * self.slots


@dataclass(frozen=True)
class UbUse:
    order: list[int]
    """The nodes in running order."""
    rooms: list[Room]
    reserved: int
    """Bytes that some ops need beside their buffers: for masks, constants and caches."""
    is_estimate: bool
    """The graph has no memory plan, so the rooms are ours."""

    @cached_property
    def bytes(self) -> Expr:
        return total([as_expr(self.reserved), *(room.bytes for room in self.rooms)])

    @property
    def formula(self) -> str:
        """In terms of the rooms: `2*q0_size + b0_size + 8192`."""
        terms = [room.name if room.slots == 1 else f"{room.slots}*{room.name}" for room in self.rooms]
        return " + ".join([*terms, *[str(self.reserved)] * bool(self.reserved)])


def value_of(size: Expr, sizes: TileSizes) -> int | None:
    """None where a symbol has no size."""
    value = size.evaluate(sizes)
    return None if value is None else -(-value.numerator // value.denominator)


def ub_use(analysis: Analysis) -> UbUse | None:
    """None if no node says which axes its tile holds."""
    order = running_order(analysis)
    tiles = list(_tiles(analysis, order))
    rooms = _planned(tiles, _temporaries(analysis, order))
    if not rooms and not any(field_of(port, AXES) in kept for _, kept, port in tiles):
        return None
    ordered = sorted(rooms or _estimated(analysis, tiles), key=lambda room: room.kind != "queue")
    return UbUse(order, ordered, _reserved(analysis), is_estimate=not rooms)


def _tiles(analysis: Analysis, order: list[int]) -> Iterator[tuple[Tenant, Kept, int]]:
    position = {node_id: at for at, node_id in enumerate(order)}
    last_read = {source: position[key] for key in order for source in analysis.graph.nodes[key].inputs if source}
    has_ids = any(path.endswith("mem.reuse_id") for node_id in order for path in analysis.graph.nodes[node_id].kept)
    for node_id in order:
        kept = analysis.kept(node_id)
        for port, view in enumerate(analysis.views(node_id)):
            size = rounded_up((tile_elements(view, kept, port) or ONE) * element_bytes(view.dtype), BLOCK_BYTES)
            first, reuse_id = position[node_id], -1
            if field_of(port, "que.id") in kept:
                # A text dump leaves out the id 0. The other formats lose all ids.
                reuse_id = number(kept, field_of(port, "mem.reuse_id"), 0) if has_ids else _shared_id(analysis, node_id)
            yield Tenant(node_id, size, first, last_read.get(Source(node_id, port), first), reuse_id), kept, port


def _shared_id(analysis: Analysis, node_id: int) -> int:
    """The toolchain gives one reuse id to the Loads that only one and the same node reads."""
    readers = analysis.wiring.consumers[node_id]
    return min(readers) if analysis.spec(node_id).family.reads_buffer and len(readers) == 1 else -1


def _temporaries(analysis: Analysis, order: list[int]) -> Iterator[tuple[int, Tenant]]:
    for at, node_id in enumerate(order):
        kept, sizes = analysis.graph.nodes[node_id].kept, defaultdict(list)
        for path, size in kept.items():
            if path.startswith("tmp_buffers.") and path.endswith(".buf_desc.size") and isinstance(size, Expr):
                sizes[number(kept, path.replace("buf_desc.size", "id"), 0)].append(analysis.graph.header.resolve(size))
        for key, parts in sizes.items():
            size = maximum(total(parts), as_expr(LEAST_TEMPORARY))
            yield key, Tenant(node_id, size, at, at, is_temporary=True)


def _planned(tiles: list[tuple[Tenant, Kept, int]], temporaries: Iterator[tuple[int, Tenant]]) -> list[Room]:
    queues: dict[int, Room] = {}
    buffers: dict[int, Room] = {}
    for tenant, kept, port in tiles:
        hardware, alloc, position = (
            number(kept, field_of(port, f"mem.{each}"), 0) for each in ("hardware", "alloc_type", "position")
        )
        queue, slots, buffer = (number(kept, field_of(port, each)) for each in ("que.id", "que.buf_num", "buf.id"))
        if hardware == _IN_UB and alloc == ALLOC_QUEUE and queue >= 0:
            room = queues.setdefault(queue, Room(f"q{queue}_size", "queue", position=position))
            room.slots = max(room.slots, slots)
            room.tenants.append(tenant)
        elif hardware == _IN_UB and alloc == ALLOC_BUFFER and buffer >= 0:
            buffers.setdefault(buffer, Room(f"b{buffer}_size", "buffer", position=position)).tenants.append(tenant)
    for buffer, tenant in temporaries if queues or buffers else ():
        if buffer >= 0:
            buffers.setdefault(buffer, Room(f"b{buffer}_size", "buffer")).tenants.append(tenant)
    return [rooms[key] for rooms in (queues, buffers) for key in sorted(rooms)]


def _estimated(analysis: Analysis, tiles: list[tuple[Tenant, Kept, int]]) -> list[Room]:
    """A double queue for each tile that is loaded or stored. The others take the first buffer that is free."""
    rooms: list[Room] = []
    numbers = {"queue": count(), "buffer": count()}
    buffers: list[Room] = []
    for tenant, _, _ in tiles:
        family, readers = analysis.spec(tenant.node_id).family, analysis.wiring.consumers[tenant.node_id]
        if family.is_store:
            continue
        if family.reads_buffer or any(analysis.spec(reader).family.is_store for reader in readers):
            rooms.append(room := Room(f"q{next(numbers['queue'])}_size", "queue", 2, 1 if family.reads_buffer else 2))
        elif free := next((each for each in buffers if each.tenants[-1].last < tenant.first), None):
            room = free
        else:
            buffers.append(room := Room(f"b{next(numbers['buffer'])}_size", "buffer", position=3))
        room.tenants.append(tenant._replace(reuse_id=-1))
    return rooms + buffers


def _reserved(analysis: Analysis) -> int:
    nodes, consumers = analysis.graph.nodes, analysis.wiring.consumers
    ops = {node.op for node in nodes.values()}
    # A single value that one of these ops reads is spread over a block.
    spread = sum(
        any(nodes[reader].op in (*_COMPARING, "Cast") for reader in consumers[node_id])
        for node_id, node in nodes.items()
        if node.op in ("Scalar", "Load")
    )
    blocks = spread + len(ops & {"LogicalNot", "Rsqrt"})
    return blocks * BLOCK_BYTES + _RESERVED * bool(ops & {*_COMPARING, "Gather"}) + GATHER_CACHE * ("Gather" in ops)
