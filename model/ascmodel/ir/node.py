"""A node: its op, its wires and the user's intent.

An expression in a node may refer to the size of an axis; see `Header.resolve`.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from ascmodel.ir.view import NO_PIN, Pin
from ascmodel.symbols import Expr

AttrValue: TypeAlias = bool | int | float | str | Expr | tuple["AttrValue", ...]
PerAxis: TypeAlias = tuple[tuple[int, Expr], ...]


class Source(NamedTuple):
    node: int
    port: int = 0


class Access(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A walk over memory, as departures from a full, contiguous one."""

    axes: tuple[int, ...] | None = None
    """None takes the loops (on a Store, the input's axes). Empty gives an empty view."""
    extents: PerAxis = ()
    order: tuple[int, ...] = ()
    """The axes as memory holds them, outermost first, where that is not the order of `axes`."""
    parent: PerAxis = ()
    """The buffer's own extent on each axis of which only a slice is walked."""
    strides: PerAxis = ()


class Params(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True, gc=False):
    dtype: int | None = None
    """A buffer's dtype, or the target of a Cast or of another op that lets it be chosen."""
    axes: tuple[int, ...] | None = None
    """Reduced or broadcast axes, a Transpose's order, or the one axis of a Concat or Split. None: the usual choice."""
    sizes: tuple[Expr | None, ...] = ()
    """Broadcast: a target for each of `axes` (None: its size). Split: each piece (None: a share of the rest)."""
    access: Access | None = None
    """None follows the neighbour: a Load its Data, an Output its Store, and a Data the loops."""


class Leftover(Struct, frozen=True, gc=False):
    """Format 1 marked a node so when a resize left its literals behind. No edit does that now."""

    axis: int
    old_size: Expr


class Spelling(Struct, frozen=True, gc=False):
    """How a file wrote the number that a Scalar's expression came to. It is written so again while that holds."""

    number: Expr
    text: str


class Node(Struct, frozen=True, gc=False):
    name: str
    op: str
    inputs: tuple[Source | None, ...] = ()
    attrs: Mapping[str, AttrValue] = {}
    params: Params = Params()
    pins: tuple[Pin, ...] = ()
    """By output. On an op that the catalogue lacks, their number is also the number of outputs."""
    loops: tuple[int, ...] | None = None
    """The toolchain's `sched.axis`. None follows the graph's loops."""
    kept: Mapping[str, AttrValue] = {}
    """Scheduling and unknown fields of an imported node, by dotted path. They are shown and written back."""
    inner: int | None = None
    """In a fused graph: the position, in the document, of the graph that this node wraps."""
    leftover: Leftover | None = None
    precedes: tuple[int, ...] = ()
    """Control edges: the nodes that wait for this one, though they read nothing of it. Some may have been deleted."""
    spelling: Spelling | None = None

    def pin(self, port: int) -> Pin:
        return self.pins[port] if port < len(self.pins) else NO_PIN

    @property
    def is_pinned(self) -> bool:
        return any(pin != NO_PIN for pin in self.pins)


AXIS_FIELDS = ("loop_axis", "vectorized_axis", "life_time_axis_id")
"""Endings of the `kept` paths whose values are axis ids."""


@lru_cache(maxsize=4096)
def kept_kind(path: str) -> str:
    """A `kept` path without its positions: `outputs.mem.tensor_id`."""
    return re.sub(r"\.\d+", "", path)
