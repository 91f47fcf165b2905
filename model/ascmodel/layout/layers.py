"""Layered layout, top to bottom: the longest path runs straight, and what feeds it stands beside it in port order."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from math import ceil, sqrt

from ascmodel.ir.graph import COLUMN, ROW, Graph, Point
from ascmodel.layout.shapes import WIDTH, free_spot, half_width, shifted
from ascmodel.progress import Progress, unwatched
from ascmodel.traversal import reachable

Neighbours = Mapping[int, list[int]]

_STEP = COLUMN / 2
_TRUNK_WEIGHT = 50.0
_MOST_PLACED_ONE_BY_ONE = 200


def lay_out(graph: Graph, node_ids: Collection[int] | None = None, progress: Progress = unwatched) -> dict[int, Point]:
    """Positions for all nodes, or for some, starting at (0, 0). A collapsed frame moves as one node."""
    nodes = graph.nodes
    leader = {node_id: node_id for node_id in sorted(nodes if node_ids is None else node_ids)}
    for note in graph.notes.values():
        if note.collapsed and note.members and all(key in leader and key in graph.positions for key in note.members):
            leader.update(dict.fromkeys(note.members, min(note.members, key=lambda key: graph.positions[key][1])))
    feeds: dict[int, list[int]] = {key: [] for key in leader.values()}
    widths = dict.fromkeys(feeds, COLUMN)
    for node_id, key in leader.items():
        node = nodes[node_id]
        feeds[key] += [leader[source[0]] for source in node.inputs if source and source[0] in leader]
        for waiter in node.precedes:
            if waiter in leader:
                feeds[leader[waiter]].append(key)
        half = half_width(max(len(node.inputs), len(node.params.sizes), len(node.pins)))
        if half > WIDTH / 2:
            widths[key] = ceil((2 * half + COLUMN - WIDTH) / COLUMN) * COLUMN
    order, producers = _acyclic(feeds)
    consumers: dict[int, list[int]] = {key: [] for key in order}
    for key in order:
        for producer in producers[key]:
            consumers[producer].append(key)
    parts = []
    for members in _components(order, producers, consumers):
        parts.append(_Part(members, producers, consumers, widths).positions(progress))
    placed = _packed(parts, widths)
    for node_id, key in leader.items():
        if node_id != key:
            (x, y), (old_x, old_y) = graph.positions[node_id], graph.positions[key]
            placed[node_id] = placed[key][0] + x - old_x, placed[key][1] + y - old_y
    return placed


def missing_positions(graph: Graph, progress: Progress = unwatched) -> dict[int, Point]:
    """Places for the nodes that have none, leaving the others where they are."""
    missing = graph.nodes.keys() - graph.positions.keys()
    taken = {key: point for key, point in graph.positions.items() if key in graph.nodes}
    if not missing or not taken or len(missing) > min(len(taken), _MOST_PLACED_ONE_BY_ONE):
        right = max((x + 1.5 * COLUMN for x, _ in taken.values()), default=0.0)
        return shifted(lay_out(graph, missing, progress), (right, min((y for _, y in taken.values()), default=0.0)))
    readers = {source.node: key for key in taken for source in graph.nodes[key].inputs if source}
    for key in sorted(missing):
        above = [taken[source.node] for source in graph.nodes[key].inputs if source and source.node in taken]
        if above:
            x, y = max(above, key=lambda point: point[1])
            wanted = x, y + ROW
        else:
            x, y = taken[readers[key]] if key in readers else min(taken.values(), key=lambda point: point[1])
            wanted = x, y - ROW * (key in readers)
        taken[key] = free_spot(taken.values(), wanted)
    return {key: taken[key] for key in missing}


def in_rows(node_ids: Collection[int]) -> dict[int, Point]:
    """A plain grid, in file order."""
    across = ceil(sqrt(len(node_ids)))
    return {key: (index % across * COLUMN, index // across * ROW) for index, key in enumerate(sorted(node_ids))}


def _acyclic(feeds: Neighbours) -> tuple[list[int], dict[int, list[int]]]:
    """Producers before consumers and left inputs before right ones, without the wires that close a cycle."""
    read = {producer for sources in feeds.values() for producer in sources}
    producers: dict[int, list[int]] = {}
    seen: set[int] = set()
    for root in (*(key for key in feeds if key not in read), *reversed(list(feeds))):
        stack = [] if root in seen else [(root, iter(feeds[root]))]
        seen.add(root)
        while stack:
            key, pending = stack[-1]
            for producer in pending:
                if producer not in seen:
                    seen.add(producer)
                    stack.append((producer, iter(feeds[producer])))
                    break
            else:
                stack.pop()
                producers[key] = [producer for producer in dict.fromkeys(feeds[key]) if producer in producers]
    return list(producers), producers


def _components(order: list[int], producers: Neighbours, consumers: Neighbours) -> Iterator[list[int]]:
    root_of: dict[int, int] = {}
    members = defaultdict(list)
    for root in order:
        if root not in root_of:
            root_of.update(dict.fromkeys(reachable([root], lambda key: producers[key] + consumers[key]), root))
        members[root_of[root]].append(root)
    yield from members.values()


class _Part:
    """One connected piece. Sweeps up spread the producers of each node; sweeps down straighten the trunks."""

    def __init__(
        self, order: list[int], producers: Neighbours, consumers: Neighbours, widths: Mapping[int, float]
    ) -> None:
        self.widths = widths
        depth: dict[int, int] = {}
        for key in order:
            depth[key] = max([depth[producer] + 1 for producer in producers[key]], default=0)
        self.rank = rank = dict(depth)
        for key in reversed(order):
            if consumers[key]:
                rank[key] = min([rank[consumer] for consumer in consumers[key]]) - 1
        for key in order:
            if len(producers[key]) > len(consumers[key]):
                rank[key] = max([rank[producer] for producer in producers[key]]) + 1
        self.layers: list[list[int]] = [[] for _ in range(max(rank.values()) + 1)]
        self.above: dict[int, list[tuple[int, float]]] = {}
        self.below: dict[int, list[tuple[int, float]]] = {key: [] for key in order}
        self.weight = dict.fromkeys(order, 1.0)
        for key in order:
            self.layers[rank[key]].append(key)
            self._link(key, producers[key], depth)
        self.x: dict[int, float] = {}

    def positions(self, progress: Progress) -> dict[int, Point]:
        sweeps = 3 if len(self.rank) < 3000 else 1
        for sweep in range(sweeps):
            progress(sweep / sweeps)
            for layer in reversed(self.layers):
                self._settle(layer, self.below)
            for layer in self.layers:
                self._settle(layer, self.above)
        return {key: (self.x[key], rank * ROW) for key, rank in self.rank.items()}

    def _link(self, key: int, producers: list[int], depth: Mapping[int, int]) -> None:
        """A node stands under its deepest producers. Each of the row above wants a column of its own, by port."""
        row = [producer for producer in producers if self.rank[producer] == self.rank[key] - 1]
        trunk = [index for index, producer in enumerate(row) if depth[producer] == depth[key] - 1]
        middle = (trunk[0] + trunk[-1]) / 2 if trunk else (len(row) - 1) / 2
        for index, producer in enumerate(row):
            self.below[producer].append((key, (index - middle) * COLUMN))
        for index in trunk:
            self.weight[row[index]] = _TRUNK_WEIGHT
        self.above[key] = [(producer, 0.0) for producer in [row[index] for index in trunk] or row or producers]

    def _settle(self, layer: list[int], links: Mapping[int, list[tuple[int, float]]]) -> None:
        """Sort the layer by where its nodes want to be, and move them as little as keeps them apart."""
        x, wanted, last = self.x, {}, -COLUMN
        for key in layer:
            if linked := links[key]:
                last = sum([x[other] + offset for other, offset in linked]) / len(linked)
            else:
                last = x.get(key, last + COLUMN)
            wanted[key] = last
        layer.sort(key=wanted.__getitem__)
        blocks: list[tuple[float, float, int]] = []  # mean shift, weight and size of each run of touching nodes
        offsets, edge = [], 0.0
        for key in layer:
            offsets.append(edge + self.widths[key] / 2)
            edge += self.widths[key]
            shift, weight, size = wanted[key] - offsets[-1], self.weight[key], 1
            while blocks and blocks[-1][0] >= shift:
                other_shift, other_weight, other_size = blocks.pop()
                shift = (shift * weight + other_shift * other_weight) / (weight + other_weight)
                weight, size = weight + other_weight, size + other_size
            blocks.append((shift, weight, size))
        shifts = [round(shift / _STEP) * _STEP for shift, _, size in blocks for _ in range(size)]
        for key, offset, shift in zip(layer, offsets, shifts, strict=True):
            x[key] = offset + shift


def _packed(parts: list[dict[int, Point]], widths: Mapping[int, float]) -> dict[int, Point]:
    """Side by side, starting a new shelf when that would be much wider than high."""
    lefts = [min(x - widths[key] / 2 for key, (x, _) in part.items()) for part in parts]
    spans = [max(x + widths[key] / 2 for key, (x, _) in part.items()) for part in parts]
    heights = [max(y for _, y in part.values()) + ROW for part in parts]
    area = sum((right - left) * height for left, right, height in zip(lefts, spans, heights, strict=True))
    most = max(8 * COLUMN, sqrt(2 * area))
    placed: dict[int, Point] = {}
    x = y = shelf = 0.0
    for part, left, right, height in zip(parts, lefts, spans, heights, strict=True):
        if x > most:
            x, y, shelf = 0.0, y + shelf + ROW, 0.0
        placed.update(shifted(part, (x - left - _STEP, y)))
        x, shelf = x + right - left, max(shelf, height)
    return placed
