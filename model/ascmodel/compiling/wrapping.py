"""Where a graph stands in a fused kernel."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ascmodel.analysis.buffers import BufferKey
from ascmodel.compiling.flow import MATMUL, kind_of
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import Source


class Crossing(NamedTuple):
    """One end of a buffer that lies between inner graphs."""

    graph: int
    buffer: BufferKey


class Wrapping(NamedTuple):
    op: str
    """`AscBackend`, or nothing, or `AscGraph` where there are several, which the compiler merges into one graph."""
    passed: dict[BufferKey, bool]
    """Its ends of the `inner_buffers`, each with whether Casts may go around it: not beside a MatMul."""
    has_siblings: bool


def inner_buffers(graphs: Sequence[Graph]) -> Iterator[list[Crossing]]:
    """The ends of each buffer that inner graphs pass on and that is no Output of their kernel, the writer first."""
    for nodes in (graph.nodes for graph in graphs if graph.header.fused):
        shown = {source for node in nodes.values() if node.inner is None for source in node.inputs}
        ends: dict[Source, list[Crossing]] = {}
        for node in nodes.values():
            for port, source in enumerate(node.inputs):
                writer = nodes[source.node].inner if source and source not in shown else None
                if source and writer is not None and node.inner is not None:
                    links = ends.setdefault(source, [Crossing(writer, ("out", source.port))])
                    links.append(Crossing(node.inner, ("in", port)))
        yield from ends.values()


def wrappings_of(graphs: Sequence[Graph]) -> list[Wrapping]:
    """For all graphs at once, since each takes a pass over the fused graphs."""
    ops: dict[int | None, str] = {}
    shared: set[int | None] = set()
    for graph in (graph for graph in graphs if graph.header.fused):
        wrappers = [node for node in graph.nodes.values() if node.inner is not None]
        shared.update(node.inner for node in wrappers if len(wrappers) > 1)
        for node in (node for node in wrappers if node.op == "AscBackend" or len(wrappers) > 1):
            ops.setdefault(node.inner, node.op)

    @cache
    def multiplies(index: int) -> bool:
        return any(kind_of(op) is MATMUL for op in {node.op for node in graphs[index].nodes.values()})

    passed: defaultdict[int, dict[BufferKey, bool]] = defaultdict(dict)
    for links in inner_buffers(graphs):
        takes_casts = not any(multiplies(link.graph) for link in links)
        for link in links:
            passed[link.graph][link.buffer] = takes_casts
    return [Wrapping(ops.get(index, ""), passed[index], index in shared) for index in range(len(graphs))]
