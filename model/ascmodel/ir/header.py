"""Everything in a graph but its nodes: the name, the axes and the symbols."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ascmodel.ir.node import AttrValue, Node
from ascmodel.symbols import ONE, Expr, SizeCondition, symbol


class AxisKind(IntEnum):
    ORIGINAL = 0
    BLOCK_OUT = 1
    BLOCK_IN = 2
    TILE_OUT = 3
    TILE_IN = 4
    MERGED = 5


class Axis(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: int
    name: str
    size: Expr
    kind: int = 0
    parents: tuple[int, ...] = ()
    partner: int = 0
    """The other half of a split."""
    align: Expr = ONE
    bind_block: bool = False
    allow_oversize: bool = False
    allow_unaligned_tail: bool = True


class Schedule(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How the loops are cut up. Nodes keep their plain views, and the tiled ones are derived: see `Tiling`."""

    loops: tuple[int, ...]
    """Outermost first, on the axes that splits and merges have left."""
    loop_merges: tuple[int, ...] = ()
    """Merged axes that join loops only. The others also join the axes of each view that is contiguous on them."""
    orders_views: bool = False
    """Views list their axes in the order of the loops."""
    loop_axis: int | None = None
    """The innermost real loop, for nodes that state none. One vector call covers the loops inside it."""
    vectorised: tuple[int, ...] | None = None
    """The axes that a tile holds, for nodes that state none. None takes those inside `loop_axis`."""
    is_edited: bool = False
    """Otherwise it is a file's, whose tiled views go into every export as they came."""


@lru_cache(maxsize=1024)
def size_of(axis: int) -> Expr:
    """A stand-in for whatever size the axis has now."""
    return symbol(f"axis:{axis}")


class Header(Struct, frozen=True, dict=True):
    name: str = "graph"
    axes: tuple[Axis, ...] = ()
    loops: tuple[int, ...] = ()
    """The axes that nodes loop over before any schedule, outermost first. The others are extra axes."""
    size_vars: tuple[Expr, ...] = ()
    """What the graph declares. The toolchain allows constants here, and symbols that are missing from it."""
    samples: Mapping[str, int] = {}
    fused: bool = False
    """An outer graph, whose nodes wrap other graphs and have no views of their own."""
    engine: bool = False
    """A graph of the graph engine. It counts as fused too, and no rule of Asc graphs applies to it."""
    graph_type: int = 0
    """0 for a hint graph, 1 for an impl graph."""
    tiling_key: int = -1
    kept: Mapping[str, AttrValue] = {}
    inward: tuple[int, ...] = ()
    """Axes of size 1 that another graph walks as one with the axis inside them. Strides no longer show that."""
    schedule: Schedule | None = None
    conditions: tuple[SizeCondition, ...] = ()
    """At sizes where one fails, the graph does not compute what its formula says."""

    @cached_property
    def by_id(self) -> dict[int, Axis]:
        return {axis.id: axis for axis in self.axes}

    @cached_property
    def axis_names(self) -> tuple[str, ...]:
        return tuple(axis.name for axis in self.axes)

    @cached_property
    def sizes(self) -> tuple[tuple[int, Expr], ...]:
        """By axis. Graphs that agree in these resolve every expression alike."""
        return tuple([(axis.id, axis.size) for axis in self.axes])

    @cached_property
    def has_sound_loops(self) -> bool:
        """Each is an axis, and none occurs twice."""
        return len(self.by_id.keys() & self.loops) == len(self.loops)

    @cached_property
    def stand_ins(self) -> dict[str, Expr]:
        return {size_of(axis.id).text: axis.size for axis in self.axes}

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The symbols that are declared, have a sample or size an axis."""
        sizes = (*self.size_vars, *(axis.size for axis in self.axes))
        return tuple(dict.fromkeys([*(name for size in sizes for name in sorted(size.symbols)), *self.samples]))

    def with_conditions(self, more: Iterable[SizeCondition]) -> "Header":
        conditions = tuple(dict.fromkeys((*self.conditions, *more)))
        return self if conditions == self.conditions else replace(self, conditions=conditions)

    def size(self, axis: int) -> Expr:
        return found.size if (found := self.by_id.get(axis)) else ONE

    def axis_name(self, axis: int) -> str:
        return self.by_id[axis].name if axis in self.by_id else f"#{axis}"

    @cached_property
    def roots(self) -> dict[int, tuple[int, ...]]:
        """For each axis, the plain axes that it was split or merged from. A plain axis is its own."""
        found: dict[int, tuple[int, ...]] = {}
        for axis in self.axes:
            inherited = (root for parent in axis.parents for root in found.get(parent, ()))
            found[axis.id] = tuple(dict.fromkeys(inherited)) or (axis.id,)
        return found

    @cached_property
    def nest(self) -> tuple[int, ...]:
        """The loops after the schedule. It follows when a plain loop is added or taken away."""
        if self.schedule is None:
            return self.loops
        kept = [axis for axis in self.schedule.loops if not set(self.roots.get(axis, ())).isdisjoint(self.loops)]
        covered = {root for axis in kept for root in self.roots[axis]}
        return (*kept, *(axis for axis in self.loops if axis not in covered))

    def loops_of(self, node: Node) -> tuple[int, ...]:
        return self.nest if node.loops is None else node.loops

    def plain_loops(self, loops: tuple[int, ...]) -> tuple[int, ...]:
        """What a node's own loops were before the schedule."""
        roots = tuple(dict.fromkeys(root for axis in loops for root in self.roots.get(axis, (axis,))))
        if self.schedule is None or roots == loops:
            return loops
        return self.loops if set(roots) == set(self.loops) else roots

    def resolve(self, formula: Expr) -> Expr:
        """Put the present sizes in place of the stand-ins."""
        return formula.substitute(self.stand_ins) if formula.symbols else formula
