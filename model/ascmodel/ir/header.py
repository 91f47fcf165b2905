"""Everything in a graph but its nodes: the name, the axes and the symbols."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cached_property

from msgspec import Struct

from ascmodel.ir.node import AttrValue, Node
from ascmodel.symbols import ONE, Expr, symbol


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


def size_of(axis: int) -> Expr:
    """A stand-in for whatever size the axis has now."""
    return symbol(f"axis:{axis}")


class Header(Struct, frozen=True, dict=True):
    name: str = "graph"
    axes: tuple[Axis, ...] = ()
    loops: tuple[int, ...] = ()
    """The axes that nodes loop over, outermost first. The others are extra axes."""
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

    @cached_property
    def by_id(self) -> dict[int, Axis]:
        return {axis.id: axis for axis in self.axes}

    @cached_property
    def stand_ins(self) -> dict[str, Expr]:
        return {size_of(axis.id).text: axis.size for axis in self.axes}

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The symbols that are declared, have a sample or size an axis."""
        sizes = (*self.size_vars, *(axis.size for axis in self.axes))
        return tuple(dict.fromkeys([*(name for size in sizes for name in sorted(size.symbols)), *self.samples]))

    def size(self, axis: int) -> Expr:
        return self.by_id[axis].size if axis in self.by_id else ONE

    def axis_name(self, axis: int) -> str:
        return self.by_id[axis].name if axis in self.by_id else f"#{axis}"

    def loops_of(self, node: Node) -> tuple[int, ...]:
        return self.loops if node.loops is None else node.loops

    def resolve(self, formula: Expr) -> Expr:
        """Put the present sizes in place of the stand-ins."""
        return formula if formula.symbols.isdisjoint(self.stand_ins) else formula.substitute(self.stand_ins)
