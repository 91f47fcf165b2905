"""Where a graph stands in a fused kernel."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ascmodel.analysis.buffers import Key
from ascmodel.compiling.flow import MATMUL, kind_of
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import Source


class Link(NamedTuple):
    """One end of a buffer that lies between inner graphs."""

    graph: int
    buffer: Key


def wrapping_of(graphs: Sequence[Graph], index: int) -> str:
    """`AscBackend`, or nothing, or `AscGraph` where there are several, which the compiler merges into one graph."""
    for graph in (graph for graph in graphs if graph.header.fused):
        wrappers = [node for node in graph.nodes.values() if node.inner is not None]
        for node in (node for node in wrappers if node.inner == index):
            if node.op == "AscBackend" or len(wrappers) > 1:
                return node.op
    return ""


def inner_buffers(graphs: Sequence[Graph]) -> Iterator[list[Link]]:
    """The ends of each buffer that inner graphs pass on and that is no Output of their kernel, the writer first."""
    for nodes in (graph.nodes for graph in graphs if graph.header.fused):
        shown = {source for node in nodes.values() if node.inner is None for source in node.inputs}
        ends: dict[Source, list[Link]] = {}
        for node in nodes.values():
            for port, source in enumerate(node.inputs):
                writer = nodes[source.node].inner if source and source not in shown else None
                if source and writer is not None and node.inner is not None:
                    links = ends.setdefault(source, [Link(writer, ("out", source.port))])
                    links.append(Link(node.inner, ("in", port)))
        yield from ends.values()


def passed_by(graphs: Sequence[Graph], index: int) -> dict[Key, bool]:
    """A graph's ends of those buffers, each with whether Casts may go around it: not beside a MatMul."""

    def multiplies(link: Link) -> bool:
        return any(kind_of(node.op) is MATMUL for node in graphs[link.graph].nodes.values())

    own = ((link, links) for links in inner_buffers(graphs) for link in links if link.graph == index)
    return {link.buffer: not any(map(multiplies, links)) for link, links in own}


def has_siblings(graphs: Sequence[Graph], index: int) -> bool:
    fused = (graph for graph in graphs if graph.header.fused)
    kernels = ([node.inner for node in graph.nodes.values() if node.inner is not None] for graph in fused)
    return any(index in inner and len(inner) > 1 for inner in kernels)
