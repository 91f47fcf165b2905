"""Files may hold several graphs: which to compare with which."""

from collections.abc import Callable, Hashable, Iterator

from msgspec import Struct

from ascmodel.analysis.analysis import Analysis
from ascmodel.diff.gaps import Form
from ascmodel.diff.graphs import GraphDiff, diff_graphs
from ascmodel.document.document import Document
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header


class Comparison(Struct, frozen=True):
    diffs: list[GraphDiff]
    """One for each pair. A graph that only one side has is set against an empty one."""
    left_out: list[str]
    """Graphs that were not compared, because the other file holds only one graph or no fused graph."""

    def __bool__(self) -> bool:
        return any(self.diffs)

    @property
    def skipped(self) -> list[str]:
        return sorted({field for diff in self.diffs for field in diff.skipped})

    def caveats(self) -> Iterator[str]:
        """What was not compared, in words."""
        if self.skipped:
            yield tr(
                "Not compared, because only one of the two formats holds it: {names}.", names=", ".join(self.skipped)
            )
        if self.left_out:
            yield tr("These graphs have no counterpart and were not compared: {names}.", names=", ".join(self.left_out))


def compare_documents(old: Document, new: Document) -> Comparison:
    pairs = _pair(old.graphs, new.graphs)
    diffs = [
        diff_graphs(old.analysis(a), new.analysis(b), (Form.of(old, a), Form.of(new, b)))
        for a, b in sorted(pairs.items(), key=lambda pair: pair[1])
    ]
    left_out = []
    for side, other, paired in ((old, new, set(pairs)), (new, old, set(pairs.values()))):
        is_single = len(other.graphs) == 1
        has_fused = any(graph.header.fused for graph in other.graphs)
        for index, graph in enumerate(side.graphs):
            if index in paired:
                continue
            if is_single or (graph.header.fused and not has_fused):
                left_out.append(graph.name)
            else:
                both = side.analysis(index), Analysis(Graph(Header(graph.name)))
                diffs.append(diff_graphs(*(both if side is old else both[::-1])))
    return Comparison(diffs, left_out)


_LIKENESSES: tuple[Callable[[Graph], Hashable], ...] = (
    lambda graph: (graph.header.fused, graph.name),
    lambda graph: (graph.header.fused, frozenset(node.name for node in graph.nodes.values())),
    lambda graph: (graph.header.fused, tuple(sorted(node.op for node in graph.nodes.values()))),
    lambda graph: graph.header.fused,
)


def _pair(olds: list[Graph], news: list[Graph]) -> dict[int, int]:
    """By name, by the nodes' names, by their ops, and then in order. A lone graph takes the one most like it."""
    if len(olds) == 1 and news:
        return {0: _closest(olds[0], news)}
    if len(news) == 1 and olds:
        return {_closest(news[0], olds): 0}
    pairs: dict[int, int] = {}
    for likeness in _LIKENESSES:
        waiting: dict[Hashable, list[int]] = {}
        for index in sorted(set(range(len(news))).difference(pairs.values()), reverse=True):
            waiting.setdefault(likeness(news[index]), []).append(index)
        for index, graph in enumerate(olds):
            if index not in pairs and (alike := waiting.get(likeness(graph))):
                pairs[index] = alike.pop()
    return pairs


def _closest(lone: Graph, graphs: list[Graph]) -> int:
    names, wanted = {node.name for node in lone.nodes.values()}, [likeness(lone) for likeness in _LIKENESSES]

    def closeness(index: int) -> tuple[object, ...]:
        graph = graphs[index]
        alike = [likeness(graph) == value for likeness, value in zip(_LIKENESSES, wanted, strict=True)]
        return graph.header.fused == lone.header.fused, alike, sum(node.name in names for node in graph.nodes.values())

    return max(range(len(graphs)), key=closeness)
