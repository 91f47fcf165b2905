"""Both sides of a comparison as one graph to draw: the new graph, and the nodes that it lost."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import count

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.diff.graphs import DiffEntry, GraphDiff
from ascmodel.document.document import Document
from ascmodel.findings import Finding
from ascmodel.ir.graph import Graph, Point
from ascmodel.ir.header import Header
from ascmodel.ir.node import Source
from ascmodel.ir.rewrite import map_axes, map_exprs
from ascmodel.ir.view import View
from ascmodel.layout.layers import lay_out
from ascmodel.layout.shapes import shifted

Places = dict[Hashable, Point]
"""Where nodes were last drawn, by name. Comparisons that share one keep their first common node in place."""


class _Picture(Analysis):
    """Each node has the views that it has in its own graph. Two graphs in one cannot be checked."""

    def __init__(self, graph: Graph, new: Analysis, lost_views: Mapping[int, tuple[View, ...]]) -> None:
        self._new, self._lost_views = new, lost_views
        if lost_views:
            super().__init__(graph, new.soc, new.rules)
        else:  # the same nodes, so all that was derived for them holds
            vars(self).update(vars(new), graph=graph, _flagged=set())

    def views(self, node_id: int) -> tuple[View, ...]:
        return self._lost_views[node_id] if node_id in self._lost_views else self._new.views(node_id)

    def _unplaced(self, node_id: int) -> list[Finding]:
        return []


class Union(Document):
    """Only to be looked at. Nodes of the new graph keep their ids; `old_ids` leads from the old graph's ids to ours."""

    def __init__(self, diff: GraphDiff, places: Places | None = None) -> None:
        old, new = diff.old, diff.new
        self.old_ids = diff.matches | dict(zip(diff.removed, count(max(new.graph.nodes, default=-1) + 1)))
        header, axis_ids = _with_lost_axes(diff)
        nodes = dict(new.graph.nodes)
        lost_views = {}
        for old_id in diff.removed:
            node = map_axes(map_exprs(old.graph.nodes[old_id], old.graph.header.resolve), axis_ids)
            inputs = tuple(map(self._moved, node.inputs))
            nodes[self.old_ids[old_id]] = replace(node, inputs=inputs, inner=None)
            lost_views[self.old_ids[old_id]] = tuple(
                replace(view, axes=tuple(axis_ids.get(axis, axis) for axis in view.axes)) for view in old.views(old_id)
            )
        graph = Graph(header, nodes)
        self.keeps_places = False
        """False where most of its nodes had no place yet."""
        graph.positions = self._positions(diff, graph, places)
        super().__init__([graph], new.soc, new.rules)
        self._analyses[0] = _Picture(graph, new, lost_views)

    def id_of(self, entry: DiffEntry) -> int | None:
        return self.old_ids[entry.node_id] if entry.status == "removed" and entry.node_id is not None else entry.node_id

    def _moved(self, source: Source | None) -> Source | None:
        return Source(self.old_ids[source.node], source.port) if source and source.node in self.old_ids else None

    def _positions(self, diff: GraphDiff, graph: Graph, places: Places | None) -> dict[int, Point]:
        # A removed node is placed as if it still fed the nodes that it used to.
        nodes = dict(graph.nodes)
        for change in diff.changed:
            sources = filter(None, map(self._moved, diff.old.graph.nodes[change.old].inputs))
            if lost := tuple(source for source in sources if source.node not in diff.new.graph.nodes):
                nodes[change.new] = replace(nodes[change.new], inputs=nodes[change.new].inputs + lost)
        positions = lay_out(Graph(graph.header, nodes))
        if places is None:
            return positions
        names = [*((self.old_ids[key], name) for key, name in _names(diff.old.graph)), *_names(diff.new.graph)]
        known = {node_id: places[name] for node_id, name in names if name in places}
        self.keeps_places = 2 * len(known) >= len(nodes) > 0
        if self.keeps_places:
            anchor = min(known, key=lambda key: known[key][::-1])
            (x, y), (new_x, new_y) = known[anchor], positions[anchor]
            positions = shifted(positions, (x - new_x, y - new_y))
        places.clear()
        places.update({name: positions[node_id] for node_id, name in names})
        return positions


def _names(graph: Graph) -> Iterator[tuple[int, Hashable]]:
    namesakes: defaultdict[str, Iterator[int]] = defaultdict(count)
    return ((node_id, (node.name, next(namesakes[node.name]))) for node_id, node in graph.ordered())


def _with_lost_axes(diff: GraphDiff) -> tuple[Header, dict[int, int]]:
    header = diff.new.graph.header
    lost = [axis for axis in diff.old.graph.header.axes if axis.id not in diff.axis_matches]
    ids = diff.axis_matches | dict(zip((axis.id for axis in lost), count(max(header.by_id, default=-1) + 1)))
    return replace(header, axes=header.axes + tuple(replace(axis, id=ids[axis.id], parents=()) for axis in lost)), ids
