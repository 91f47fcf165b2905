"""A kernel: a fused graph with the graphs that it wraps, or one graph alone, joined by the buffers between them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.buffers import buffer_of
from ascmodel.errors import InputError
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header, size_of
from ascmodel.ir.node import Node
from ascmodel.ir.view import View
from ascmodel.ops.derivation import apply_pins, derive
from ascmodel.ops.family import Family, NodeContext, Tensor
from ascmodel.symbols import ONE
from ascmodel.traversal import reachable


class NodeRef(NamedTuple):
    graph: int
    node: int


@dataclass(eq=False)
class SharedBuffer:
    """One piece of memory, and all the nodes of the kernel that deal with it."""

    holders: list[NodeRef] = field(default_factory=list)
    """Data, Output and Workspace nodes, those of the outer graph too."""
    stores: list[NodeRef] = field(default_factory=list)
    readers: list[NodeRef] = field(default_factory=list)
    """Loads and Gathers."""


def members_of(graphs: Sequence[Graph], index: int) -> list[int]:
    """The positions of all graphs in the kernel that a graph is part of."""
    joined = defaultdict(list)
    for outer, graph in enumerate(graphs):
        for node in graph.nodes.values() if graph.header.fused and not graph.header.engine else ():
            if node.inner is not None and node.inner < len(graphs):
                joined[outer].append(node.inner)
                joined[node.inner].append(outer)
    return sorted(reachable([index], joined.__getitem__))


class Kernel:
    """It describes the graphs as they are now. Make a new one after an edit."""

    def __init__(self, analyses: Mapping[int, Analysis], earlier: "Kernel | None" = None) -> None:
        """The buffers of an `earlier` one are taken over, if nothing was rewired since."""
        self.analyses = analyses
        self.bodies = {member: None for member, analysis in analyses.items() if not analysis.graph.header.fused}.keys()
        """The graphs that compute."""
        self._general: dict[int, dict[int, list[Tensor]]] = {}
        self._plain: dict[Hashable, View] = {}
        self._revisions = [analysis.revision for analysis in analyses.values()]
        self._wiring: object = [
            (member, each, each.rewirings, member in self.bodies) for member, each in analyses.items()
        ]
        self._buffer_at: dict[NodeRef, SharedBuffer] | None = None
        if earlier and earlier._wiring == self._wiring:
            self._buffer_at = earlier._buffer_at

    def describes(self, analyses: Mapping[int, Analysis]) -> bool:
        return analyses == self.analyses and [each.revision for each in analyses.values()] == self._revisions

    def header(self, graph: int) -> Header:
        return self.analyses[graph].graph.header

    def node(self, ref: NodeRef) -> Node:
        return self.analyses[ref.graph].graph.nodes[ref.node]

    def family(self, ref: NodeRef) -> Family:
        return self.analyses[ref.graph].spec(ref.node).family

    def view(self, ref: NodeRef) -> View:
        return self.analyses[ref.graph].plain_views(ref.node)[0]

    def title(self, ref: NodeRef) -> str:
        """A node's name, with its graph's where that is needed."""
        name, graph = self.node(ref).name, self.header(ref.graph).name
        return name if len(self.bodies) < 2 or name.startswith(graph) else f"{graph}/{name}"

    def refs(self) -> Iterator[tuple[NodeRef, Node]]:
        for graph in self.bodies:
            yield from ((NodeRef(graph, key), node) for key, node in self.analyses[graph].graph.nodes.items())

    def where(self, holds: Callable[[Node], object]) -> list[NodeRef]:
        nodes = ((graph, self.analyses[graph].graph.nodes) for graph in self.bodies)
        return [NodeRef(graph, key) for graph, each in nodes for key, node in each.items() if holds(node)]

    def having(self, *ops: str) -> list[NodeRef]:
        return self.where(lambda node: node.op in ops)

    def source(self, ref: NodeRef, port: int = 0) -> NodeRef | None:
        inputs, wiring = self.node(ref).inputs, self.analyses[ref.graph].wiring
        source = inputs[port] if port < len(inputs) and ref.node not in wiring.cycle_of else None
        return NodeRef(ref.graph, source.node) if source and source.node in wiring.level else None

    def sources(self, ref: NodeRef) -> list[NodeRef | None]:
        return [self.source(ref, port) for port in range(len(self.node(ref).inputs))]

    def consumers(self, ref: NodeRef) -> list[NodeRef]:
        """What takes the node's value next. For a Store, that is whatever reads its buffer."""
        if ref in self.buffer_at and self.family(ref).is_store:
            return self.buffer_at[ref].readers
        return [NodeRef(ref.graph, key) for key in sorted(self.analyses[ref.graph].wiring.consumers[ref.node])]

    def general_view(self, ref: NodeRef, port: int = 0) -> View:
        """The view in stand-ins, which shows what it depends on. An axis of size 1 is told from a repeat of 1."""
        header, view = self.header(ref.graph), self.analyses[ref.graph].plain_views(ref.node)[port]
        if plain := self._plain.get((header.sizes, view)):
            return plain
        is_plain = view.is_contiguous and all(
            header.size(axis) is not ONE and repeat in (ONE, header.size(axis)) for axis, repeat in view.extents.items()
        )
        if is_plain and view.is_parallel:
            repeats = tuple(ONE if repeat is ONE else size_of(axis) for axis, repeat in view.extents.items())
            return self._plain.setdefault((header.sizes, view), View.contiguous(view.dtype, view.axes, repeats))
        if ref.graph not in self._general:
            self._general[ref.graph] = _general_views(self.analyses[ref.graph])
        views = self._general[ref.graph][ref.node]
        return views[port].view if port < len(views) else view

    @cached_property
    def wrappers(self) -> list[tuple[NodeRef, int]]:
        """Each node that wraps a graph, with that graph."""
        outer = (
            (graph, analysis)
            for graph, analysis in self.analyses.items()
            if analysis.graph.header.fused and len(self.analyses) > 1
        )
        return [
            (NodeRef(graph, key), node.inner)
            for graph, analysis in outer
            for key, node in analysis.graph.ordered()
            if node.inner is not None and node.inner in self.analyses
        ]

    @property
    def buffer_at(self) -> dict[NodeRef, SharedBuffer]:
        """By each of its holders, Stores and readers."""
        if self._buffer_at is None:
            self._buffer_at = self._find_buffers()
        return self._buffer_at

    def _find_buffers(self) -> dict[NodeRef, SharedBuffer]:
        same = self._same_memory()
        groups: dict[Hashable, SharedBuffer] = {}
        found: dict[NodeRef, SharedBuffer] = {}
        for graph, analysis in self.analyses.items():
            for key in analysis.buffer_nodes():
                if (graph, key, 0) not in groups:
                    members: list[Hashable] = reachable([(graph, key, 0)], same.__getitem__)
                    groups.update(dict.fromkeys(members, SharedBuffer()))
                holder, buffer, readers = NodeRef(graph, key), groups[graph, key, 0], analysis.wiring.consumers[key]
                buffer.holders.append(holder)
                found[holder] = buffer
                for other in sorted(analysis.wiring.producers(key) | readers):
                    ref, family = NodeRef(graph, other), analysis.spec(other).family
                    writes = family.is_store and other not in readers
                    if ref not in found and (writes or (family.reads_buffer and self.source(ref) == holder)):
                        (buffer.stores if writes else buffer.readers).append(ref)
                        found[ref] = buffer
        return found

    @cached_property
    def buffers(self) -> list[SharedBuffer]:
        return list(dict.fromkeys(self.buffer_at.values()))

    def _same_memory(self) -> defaultdict[Hashable, list[Hashable]]:
        """Between outputs, as graph, node and port, and the `buffer_of` keys of each graph."""
        same: defaultdict[Hashable, list[Hashable]] = defaultdict(list)

        def join(first: Hashable, second: Hashable) -> None:
            same[first].append(second)
            same[second].append(first)

        for graph, analysis in self.analyses.items():
            for key in analysis.buffer_nodes():
                node = analysis.graph.nodes[key]
                if (buffer := buffer_of(node)) and buffer[1] is not None:
                    join((graph, key, 0), (graph, buffer))
                for source in filter(None, node.inputs):
                    join((graph, key, 0), (graph, *source))
        for wrapper, inner in self.wrappers:
            for port, outer in enumerate(self.node(wrapper).inputs):
                if outer:
                    join((inner, ("in", port)), (wrapper.graph, *outer))
            for index in self.analyses[inner].indices("out"):
                join((inner, ("out", index)), (*wrapper, index))
        return same


def _general_views(analysis: Analysis) -> dict[int, list[Tensor]]:
    header, outputs = general(analysis.graph.header), dict[int, list[Tensor]]()
    for key in analysis.wiring.order():
        node, outputs[key] = analysis.graph.nodes[key], []
        context = NodeContext(node, analysis.spec(key), header, analysis.wiring.inputs(key, node, outputs))
        with suppress(InputError):
            outputs[key] = [Tensor(view, context.family) for view in apply_pins(context, derive(context))]
    return outputs


def general(header: Header) -> Header:
    """With each axis's stand-in as its size."""
    return replace(header, axes=tuple(replace(axis, size=size_of(axis.id)) for axis in header.axes))
