"""Who reads whom, and an order to compute in, kept up to date through edits."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import TypeVar

from ascmodel.ir.node import Node
from ascmodel.traversal import reachable

T = TypeVar("T")


class Wiring:
    def __init__(self, nodes: Mapping[int, Node]) -> None:
        self._nodes = nodes
        self.consumers: defaultdict[int, set[int]] = defaultdict(set)
        self.level: dict[int, float] = {}
        """Grows along every wire that is not part of a cycle."""
        self.cycle_of: dict[int, frozenset[int]] = {}
        for node_id, node in nodes.items():
            for source in node.inputs:
                if source:
                    self.consumers[source.node].add(node_id)
        self._sort()

    def producers(self, node_id: int) -> set[int]:
        return {source.node for source in self._nodes[node_id].inputs if source and source.node in self._nodes}

    def inputs(self, node_id: int, node: Node, outputs: Mapping[int, Sequence[T]]) -> tuple[T | None, ...]:
        """What arrives at each input; None where it is loose, names no existing output or is part of a cycle."""
        cycle = self.cycle_of.get(node_id, ())
        arriving: list[T | None] = []
        for source in node.inputs:
            try:
                arriving.append(outputs[source[0]][source[1]] if source and source[0] not in cycle else None)
            except LookupError:
                arriving.append(None)
        return tuple(arriving)

    def order(self) -> list[int]:
        return sorted(self.level, key=self.level.__getitem__)

    def fed_by(self, node_ids: Iterable[int]) -> set[int]:
        """The nodes themselves and all that they feed."""
        return set(reachable(node_ids, self.consumers.__getitem__))

    def feeding(self, node_ids: Iterable[int]) -> set[int]:
        return set(reachable(node_ids, self.producers))

    def update(self, old_nodes: Mapping[int, Node | None]) -> set[int]:
        """Take in an edit. Returns the nodes that entered or left a cycle."""
        rewired = []
        for node_id, old in old_nodes.items():
            new = self._nodes.get(node_id)
            if old and new and old.inputs == new.inputs:
                continue
            for source in filter(None, old.inputs if old else ()):
                self.consumers[source.node].discard(node_id)
            for source in filter(None, new.inputs if new else ()):
                self.consumers[source.node].add(node_id)
            rewired.append(node_id)
            if new is None:
                self.level.pop(node_id, None)
        present = sorted(node_id for node_id in rewired if node_id in self._nodes)
        if not rewired or (not self.cycle_of and all(map(self._place, present))):
            return set()
        before = self.cycle_of
        self._sort()
        return {node_id for node_id in {*before, *self.cycle_of} if before.get(node_id) != self.cycle_of.get(node_id)}

    def _place(self, node_id: int) -> bool:
        """Find a level between the node's neighbours, which spares most edits a new sort."""
        producers = self.producers(node_id)
        low = max((self.level.get(other, -inf) for other in producers), default=-inf)
        high = min((self.level.get(other, inf) for other in self.consumers[node_id]), default=inf)
        if not low < self.level.get(node_id, inf) < high:
            start = low if low > -inf else min(high, 1.0) - 2
            self.level[node_id] = min(start + 1, (start + high) / 2)
        return low < self.level[node_id] < high and node_id not in producers

    def _sort(self) -> None:
        self.cycle_of = {}
        self._assign_levels()
        if len(self.level) < len(self._nodes):
            import networkx as nx

            stuck = self._nodes.keys() - self.level.keys()
            wires: nx.DiGraph[int] = nx.DiGraph([(a, b) for b in stuck for a in self.producers(b) & stuck])
            for component in map(frozenset, nx.strongly_connected_components(wires)):
                if len(component) > 1 or any(wires.has_edge(member, member) for member in component):
                    self.cycle_of.update(dict.fromkeys(component, component))
            self._assign_levels()

    def _assign_levels(self) -> None:
        waiting = {
            node_id: len(self.producers(node_id).difference(self.cycle_of.get(node_id, ()))) for node_id in self._nodes
        }
        self.level = {node_id: 0.0 for node_id, count in waiting.items() if not count}
        ready = list(self.level)
        for node_id in ready:
            cycle = self.cycle_of.get(node_id, ())
            for consumer in self.consumers[node_id]:
                if consumer not in cycle:
                    waiting[consumer] -= 1
                    if not waiting[consumer]:
                        self.level[consumer] = self.level[node_id] + 1
                        ready.append(consumer)
