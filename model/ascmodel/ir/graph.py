"""A graph, and the one way to change it: an edit that yields its own inverse."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from msgspec import Struct

from ascmodel.ir.header import Header
from ascmodel.ir.node import Node
from ascmodel.ir.provenance import Provenance

Point: TypeAlias = tuple[float, float]
"""The middle of a node's top edge."""

COLUMN, ROW = 264.0, 108.0
"""The usual distance between neighbouring nodes."""

MAX_COORDINATE = 1e8

T = TypeVar("T")


class GraphNote(Struct, frozen=True, omit_defaults=True):
    """A comment at `position`, or, when it has members, a named frame around them."""

    text: str
    position: Point = (0.0, 0.0)
    members: tuple[int, ...] = ()
    collapsed: bool = False


class Edit(Struct, frozen=True):
    """New values by id; None removes."""

    label: str
    header: Header | None = None
    nodes: Mapping[int, Node | None] = {}
    positions: Mapping[int, Point | None] = {}
    notes: Mapping[int, GraphNote | None] = {}

    def __bool__(self) -> bool:
        return bool(self.header or self.nodes or self.positions or self.notes)


@dataclass(slots=True)
class Graph:
    """Ids give the order of nodes in a file. A wrong or half-built graph is a normal state."""

    header: Header = field(default_factory=Header)
    nodes: dict[int, Node] = field(default_factory=dict)
    positions: dict[int, Point] = field(default_factory=dict)
    notes: dict[int, GraphNote] = field(default_factory=dict)
    provenance: Provenance = field(default=Provenance(), compare=False, repr=False, kw_only=True)
    _next_id: int = field(default=0, compare=False, repr=False)

    @property
    def name(self) -> str:
        return self.header.name

    @property
    def title(self) -> str:
        """What people call it: the test or the function that builds it, or else its name."""
        return self.provenance.title or self.header.name

    def line_of(self, node_id: int | None) -> int | None:
        """In the code that it was read from. None stands for the graph itself."""
        return self.provenance.line if node_id is None else self.provenance.lines.get(node_id)

    def snapshot(self) -> "Graph":
        """A copy that another thread may read while editing goes on."""
        return Graph(
            self.header,
            dict(self.nodes),
            dict(self.positions),
            dict(self.notes),
            self._next_id,
            provenance=self.provenance,
        )

    def ordered(self) -> list[tuple[int, Node]]:
        return sorted(self.nodes.items())

    def find(self, name: str) -> int:
        """The id of the first node with this name; KeyError if there is none."""
        found = min((node_id for node_id, node in self.nodes.items() if node.name == name), default=None)
        if found is None:
            raise KeyError(name)
        return found

    def new_id(self) -> int:
        """An id for a node or a note. None is given twice, so an undo cannot collide."""
        self._reserve_ids()
        self._next_id += 1
        return self._next_id - 1

    def apply(self, edit: Edit) -> Edit:
        self._reserve_ids()
        self._next_id = max(self._next_id, max((*edit.nodes, *edit.notes), default=-1) + 1)
        old_header = edit.header and self.header
        self.header = edit.header or self.header
        return Edit(
            edit.label,
            old_header,
            _swap(self.nodes, edit.nodes),
            _swap(self.positions, edit.positions),
            _swap(self.notes, edit.notes),
        )

    def _reserve_ids(self) -> None:
        self._next_id = self._next_id or max((*self.nodes, *self.notes), default=-1) + 1


def _swap(table: dict[int, T], changes: Mapping[int, T | None]) -> dict[int, T | None]:
    old = {key: table.get(key) for key in changes}
    for key, value in changes.items():
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value
    return old
