"""Several changes gathered into one edit, leaving the graph alone until that is applied."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Set
from itertools import count
from typing import Any

from msgspec.structs import replace

from ascmodel.ir.graph import COLUMN, ROW, Edit, Graph, GraphNote, Point
from ascmodel.ir.node import Node, Source
from ascmodel.symbols import ZERO


class Draft:
    def __init__(
        self,
        graph: Graph,
        is_taken: Callable[[str], bool] | None = None,
        consumers: Mapping[int, Set[int]] | None = None,
    ) -> None:
        """`is_taken` and `consumers` are indexes of the graph. With them, a change costs the same in any graph."""
        self.graph, self._consumers = graph, consumers
        self._is_taken = is_taken or {node.name for node in graph.nodes.values()}.__contains__
        self._claimed: set[str] = set()
        self.header = graph.header
        self.nodes: dict[int, Node | None] = {}
        self.positions: dict[int, Point | None] = {}
        self.notes: dict[int, GraphNote | None] = {}

    def __getitem__(self, node_id: int) -> Node:
        return self.nodes.get(node_id) or self.graph.nodes[node_id]

    def get(self, node_id: int) -> Node | None:
        return self.nodes.get(node_id, self.graph.nodes.get(node_id))

    def all_nodes(self) -> dict[int, Node]:
        return {node_id: node for node_id, node in {**self.graph.nodes, **self.nodes}.items() if node}

    def readers(self, node_id: int) -> dict[int, Node]:
        keys = self.graph.nodes if self._consumers is None else sorted(self._consumers.get(node_id, ()))
        nodes = {key: self.get(key) for key in (*keys, *self.nodes)}
        return {key: node for key, node in nodes.items() if node and any(s and s.node == node_id for s in node.inputs)}

    def position(self, node_id: int) -> Point | None:
        return self.positions.get(node_id, self.graph.positions.get(node_id))

    def claim_name(self, wanted: str) -> str:
        """The wanted name if it is free, else its stem with a free number: the next, unless there are gaps."""
        name, stem = wanted, re.sub(r"_\d+$", "", wanted)

        def is_free(name: str) -> bool:
            return not (name in self._claimed or self._is_taken(name))

        if not is_free(name):
            most = next(2**power for power in count() if is_free(f"{stem}_{2**power}"))
            name = f"{stem}_{bisect_left(range(most), True, most // 2 + 1, key=lambda n: is_free(f'{stem}_{n}'))}"
        self._claimed.add(name)
        return name

    def add(self, node: Node, position: Point | None = None) -> int:
        """Add the node, renamed if its name is taken."""
        node_id = self.graph.new_id()
        self.nodes[node_id] = replace(node, name=self.claim_name(node.name))
        if position:
            self.positions[node_id] = position
        return node_id

    def add_beside(self, node: Node, other: int, rows: int = 0) -> int:
        """Add the node at the end of the row of `other`, or of one so many rows below."""
        if (anchor := self.position(other)) is None:
            return self.add(node)
        x, y = anchor[0], anchor[1] + rows * ROW
        row = [at[0] for at in {**self.graph.positions, **self.positions}.values() if at and abs(at[1] - y) < ROW * 0.9]
        return self.add(node, (max(row) + COLUMN if row else x, y))

    def update(self, node_id: int, **fields: Any) -> None:
        self.nodes[node_id] = replace(self[node_id], **fields)

    def take(self, edit: Edit) -> None:
        """Add a ready edit, whose values replace those that the draft has for the same ids."""
        self.header = edit.header or self.header
        self.nodes.update(edit.nodes)
        self.positions.update(edit.positions)
        self.notes.update(edit.notes)
        self._claimed.update(node.name for node in edit.nodes.values() if node)

    def remove(self, node_ids: Set[int]) -> None:
        """Drop nodes and their places in frames. The wires that they fed are the caller's to reconnect."""
        self.nodes.update(dict.fromkeys(node_ids))
        self.positions.update(dict.fromkeys(node_ids))
        for note_id, note in {**self.graph.notes, **self.notes}.items():
            if note and not node_ids.isdisjoint(note.members):
                members = tuple(member for member in note.members if member not in node_ids)
                self.notes[note_id] = replace(note, members=members) if members else None

    def wire(self, node_id: int, port: int, source: Source | None) -> None:
        inputs = list(self[node_id].inputs)
        inputs += [None] * (port + 1 - len(inputs))
        inputs[port] = source
        self.update(node_id, inputs=tuple(inputs))

    def bypass(self, node_id: int, source: Source | None) -> None:
        """Remove a node, and give `source` to all that read it."""
        for key, node in self.readers(node_id).items():
            self.update(key, inputs=tuple(source if s and s.node == node_id else s for s in node.inputs))
        self.remove({node_id})

    def insert(self, node_id: int, port: int, node: Node) -> int:
        """Put `node` on the wire into an input, moving what lies below out of its way. One that is there is shared."""
        source = self[node_id].inputs[port]
        for key, other in self.readers(source.node).items() if source and node.op != "Store" else ():
            is_alike = other.op == node.op and other.params == node.params and other.inputs == (source,)
            if is_alike and key != node_id and not other.is_pinned and other.attrs.get("offset", ZERO) is ZERO:
                self.wire(node_id, port, Source(key))
                return key
        new_id = self.add(replace(node, inputs=(source, *node.inputs[1:])))
        self.wire(node_id, port, Source(new_id))
        if source and (above := self.position(source.node)):
            self.positions[new_id] = self.make_room((above[0], above[1] + ROW))
        return new_id

    def edit(self, label: str) -> Edit:
        """Only what really differs: the edit is falsy when nothing does."""
        graph = self.graph
        return Edit(
            label,
            self.header if self.header != graph.header else None,
            {key: node for key, node in self.nodes.items() if node != graph.nodes.get(key)},
            {key: point for key, point in self.positions.items() if point != graph.positions.get(key)},
            {key: note for key, note in self.notes.items() if note != graph.notes.get(key)},
        )

    def make_room(self, spot: Point) -> Point:
        """Move everything from the row of `spot` on down by one row, unless that row is empty."""
        placed = {**self.graph.positions, **self.positions}
        below = {key: point for key, point in placed.items() if point and point[1] > spot[1] - ROW * 0.9}
        if any(y < spot[1] + ROW * 0.9 for _, y in below.values()):
            self.positions.update({key: (x, y + ROW) for key, (x, y) in below.items()})
        return spot
