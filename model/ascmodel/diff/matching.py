"""Which node of one graph is which node of another: by name, then, for renamed nodes, by structure."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice

from ascmodel.analysis.analysis import Analysis

REACH = 3
"""How many inserted or removed nodes in a row a match may step over."""
_BREADTH = 8

MatchKey = Callable[["_Side", int], Hashable]


class _Side:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.nodes = analysis, analysis.graph.nodes
        self.pair: dict[int, int] = {}
        """For a matched node, a number that it shares with its match."""
        self.colours: dict[int, tuple[Hashable, ...]] = {}
        """For a node that no name matched, ever vaguer descriptions of it and of all above and below it."""
        self.readers: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)
        """Output port, input port and consumer."""

    def free(self, node_ids: Iterable[int]) -> list[int]:
        return [node_id for node_id in node_ids if node_id not in self.pair]

    def neighbours(self, node_id: int, *, below: bool) -> Iterator[tuple[tuple[int, int], int]]:
        """The wires out of or into a node: their two ports, and the node at the other end."""
        if below:
            return (((output, port), reader) for output, port, reader in self.readers[node_id])
        sources = enumerate(self.nodes[node_id].inputs)
        return (((source.port, port), source.node) for port, source in sources if source and source.node in self.nodes)

    def nearby(self, node_id: int, *, below: bool) -> list[int]:
        """Unmatched nodes a few steps away, the nearest first."""
        found = level = self.free(other for _, other in self.neighbours(node_id, below=below))
        for _ in range(REACH):
            further = (other for each in level for _, other in islice(self.neighbours(each, below=below), _BREADTH))
            level = self.free(islice(further, _BREADTH))
            found = found + level
        return list(dict.fromkeys(found))

    def paint(self, numbers: dict[Hashable, int]) -> None:
        """`numbers` gives equal descriptions on both sides the same small number."""
        for node_id, node in self.analysis.graph.ordered():
            for port, source in enumerate(node.inputs):
                if source:
                    self.readers[source.node].append((source.port, port, node_id))
        order = self.free(self.analysis.wiring.order())
        bare = {key: (self.nodes[key].op, frozenset(self.analysis.attrs(key).items())) for key in order}
        full = {key: (bare[key], *((v.dtype, v.repeats, v.strides) for v in self.analysis.views(key))) for key in order}
        up, down = self._fold(order, full, numbers, below=False), self._fold(order[::-1], full, numbers, below=True)
        bare_up = self._fold(order, bare, numbers, below=False)
        bare_down = self._fold(order[::-1], bare, numbers, below=True)
        for key in order:
            both, bare_both = (up[key], down[key]), (bare_up[key], bare_down[key])
            self.colours[key] = both, bare_both, up[key], down[key], bare_up[key], bare_down[key], bare[key]

    def _fold(
        self, order: list[int], labels: Mapping[int, Hashable], numbers: dict[Hashable, int], *, below: bool
    ) -> dict[int, int]:
        folded = {node_id: -2 - pair for node_id, pair in self.pair.items()}
        for node_id in order:
            wires = sorted((ports, folded.get(other, -1)) for ports, other in self.neighbours(node_id, below=below))
            folded[node_id] = numbers.setdefault((labels[node_id], *wires), len(numbers))
        return folded


def _colour(level: int) -> MatchKey:
    return lambda side, node_id: side.colours[node_id][level]


def _op(side: _Side, node_id: int) -> Hashable:
    return side.nodes[node_id].op


def _name(side: _Side, node_id: int) -> Hashable:
    return side.nodes[node_id].name


def _name_and_role(side: _Side, node_id: int) -> Hashable:
    """The two ends of a workspace share a name."""
    node = side.nodes[node_id]
    return node.name, node.op, any(node.inputs)


_IN_CONTEXT = [_colour(level) for level in range(6)]
_BESIDE_A_MATCH = [*_IN_CONTEXT, _colour(6), _op]


class _Matcher:
    def __init__(self, old: Analysis, new: Analysis) -> None:
        self.old, self.new = _Side(old), _Side(new)
        self.pairs: list[tuple[int, int]] = []
        self._grown = 0
        self._ties: list[tuple[deque[int], deque[int]]] = []

    def run(self) -> dict[int, int]:
        for key in (_name_and_role, _name):
            for olds, news in self._groups(sorted(self.old.nodes), sorted(self.new.nodes), key):
                for pair in zip(olds, news, strict=False):
                    self._join(*pair)
        if len(self.pairs) < min(len(self.old.nodes), len(self.new.nodes)):
            self._match_structure()
        return dict(self.pairs)

    def _match_structure(self) -> None:
        numbers: dict[Hashable, int] = {}
        self.old.paint(numbers)
        self.new.paint(numbers)
        olds, news = sorted(self.old.colours), sorted(self.new.colours)
        for key in _IN_CONTEXT:
            for group in self._groups(olds, news, key):
                if len(group[0]) == len(group[1]) == 1:
                    self._join(group[0][0], group[1][0])
            self._grow()
        self._settle(olds, news, _IN_CONTEXT[:2])
        self._grow()
        for old_id, new_id in self.pairs:
            for below in (True, False):
                if olds := self.old.nearby(old_id, below=below):
                    self._settle(olds, self.new.nearby(new_id, below=below), _BESIDE_A_MATCH)
                    self._grow()

    def _grow(self) -> None:
        """Spread along the wires. A choice between look-alikes is followed to its end before the next is made."""
        while self._grown < len(self.pairs) or self._ties:
            if self._grown < len(self.pairs):
                self._grown += 1
                self._match_neighbours(*self.pairs[self._grown - 1])
                continue
            olds, news = self._ties[-1]
            for side, waiting in ((self.old, olds), (self.new, news)):
                while waiting and waiting[0] in side.pair:
                    waiting.popleft()
            if olds and news:
                self._join(olds[0], news[0])
            else:
                self._ties.pop()

    def _match_neighbours(self, old_id: int, new_id: int) -> None:
        for below in (True, False):
            by_ports: defaultdict[tuple[int, int], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
            for index, (side, node_id) in enumerate(((self.old, old_id), (self.new, new_id))):
                for ports, other in side.neighbours(node_id, below=below):
                    if other not in side.pair:
                        by_ports[ports][index].append(other)
            for olds, news in by_ports.values():
                self._settle(olds, news, _BESIDE_A_MATCH)

    def _settle(self, olds: list[int], news: list[int], keys: list[MatchKey]) -> None:
        """Match candidates by the most exact description that they share."""
        ties = []
        for key in keys:
            if not (olds and news):
                break
            tied_olds: set[int] = set()
            tied_news: set[int] = set()
            for old_group, new_group in self._groups(olds, news, key):
                if len(old_group) == len(new_group) == 1:
                    self._join(old_group[0], new_group[0])
                else:
                    ties.append((deque(old_group), deque(new_group)))
                    tied_olds.update(old_group[: len(new_group)])
                    tied_news.update(new_group[: len(old_group)])
            olds = [node_id for node_id in self.old.free(olds) if node_id not in tied_olds]
            news = [node_id for node_id in self.new.free(news) if node_id not in tied_news]
        self._ties += reversed(ties)

    def _groups(self, olds: list[int], news: list[int], key: MatchKey) -> list[tuple[list[int], list[int]]]:
        """The unmatched nodes of both sides that agree in `key`."""
        groups: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for index, (side, node_ids) in enumerate(((self.old, olds), (self.new, news))):
            for node_id in side.free(node_ids):
                groups[key(side, node_id)][index].append(node_id)
        return [group for group in groups.values() if all(group)]

    def _join(self, old_id: int, new_id: int) -> None:
        self.old.pair[old_id] = self.new.pair[new_id] = len(self.pairs)
        self.pairs.append((old_id, new_id))


def match_nodes(old: Analysis, new: Analysis) -> dict[int, int]:
    """Old node id to new node id. Nodes of different names match only if they have the same op."""
    return _Matcher(old, new).run()
