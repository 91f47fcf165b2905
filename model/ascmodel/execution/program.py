"""A graph, with the graphs that it wraps, as one ordered list of steps over shared buffers.

A program is a snapshot: it may be run or counted on another thread while the document is edited.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from ascmodel.analysis.buffers import SIDES, buffer_of
from ascmodel.analysis.lifting import with_lifted_schedule
from ascmodel.document.document import Document
from ascmodel.document.edits.selection import choose_graph
from ascmodel.errors import InputError
from ascmodel.execution.bodies import with_bodies
from ascmodel.findings import Finding, Place
from ascmodel.i18n import tr
from ascmodel.ir.vectors import tile_elements, tile_repeats
from ascmodel.ir.view import View
from ascmodel.lowering.custom_ops import with_meanings
from ascmodel.ops.catalogue import WRAPPERS
from ascmodel.ops.families.buffers import named_size
from ascmodel.ops.family import Family, NodeContext
from ascmodel.symbols import ONE, Expr, SizeCondition

if TYPE_CHECKING:
    import networkx as nx

MAX_STEPS = 500_000
MAX_NESTING = 16


class StepOutput(NamedTuple):
    step: "Step"
    port: int

    @property
    def view(self) -> View:
        return self.step.views[self.port]

    @property
    def buffer(self) -> "Buffer | None":
        return self.step.buffers[self.port] if self.port < len(self.step.buffers) else None


@dataclass(eq=False, slots=True)
class Buffer:
    """Memory outside the kernels, however many nodes denote it."""

    kind: str
    """`in`, `out` or `workspace`."""
    name: str
    """`in0`, `out1`, or a workspace's name."""
    holders: list[StepOutput] = field(default_factory=list)
    """The Data, Store, Output and Workspace nodes that have a view of it. Stores come first."""
    readers: list["Step"] = field(default_factory=list)

    @property
    def stores(self) -> list["Step"]:
        return [step for step, _ in self.holders if step.family.is_store]

    @property
    def dtype(self) -> int:
        return self.holders[0].view.dtype

    @property
    def node(self) -> "Step":
        """The node that stands for it: of the outer graph if there is one, and a Data or Output if there is one."""
        steps = (step for step, _ in self.holders)
        return min(
            steps, key=lambda step: (not step.context.header.fused, step.op not in SIDES, step.op != "Workspace")
        )

    @property
    def node_name(self) -> str:
        return self.name if self.node.op in (*WRAPPERS, "NetOutput") else self.node.name


@dataclass(eq=False, slots=True)
class Step:
    graph: int
    node_id: int
    context: NodeContext
    views: tuple[View, ...]
    """Before any schedule, which changes the order of the work but not its result."""
    findings: Sequence[Finding]
    inputs: tuple[StepOutput | None, ...] = ()
    """An inner Data's input is what feeds its wrapper, and a wrapper's inputs are its inner Outputs."""
    buffers: tuple[Buffer, ...] = ()
    """By output, on the nodes that denote memory."""
    tiles: tuple[Expr | None, ...] = ()
    """By output, in a scheduled graph: how many elements are in UB at a time."""
    tile_repeats: Expr = ONE
    """For a Load there: how often each tile is read."""

    @property
    def name(self) -> str:
        return self.context.node.name

    @property
    def op(self) -> str:
        return self.context.node.op

    @property
    def family(self) -> Family:
        return self.context.spec.family

    @property
    def wires(self) -> list[StepOutput]:
        return [wire for wire in self.inputs if wire]

    def placed(self, finding: Finding) -> Finding:
        return replace(finding, place=Place(graph=self.context.header.name, node=self.name), fix=None)


@dataclass(frozen=True, eq=False)
class Program:
    name: str
    steps: list[Step]
    """Producers first, and otherwise in the order of the file."""
    needed: list[Step]
    """Without the steps that the toolchain drops because they reach no Output or Workspace."""
    inputs: dict[str, Buffer]
    outputs: dict[str, Buffer]
    samples: Mapping[str, int]
    declared: frozenset[str]
    soc: str | None

    @cached_property
    def buffers(self) -> list[Buffer]:
        others = (buffer for step in self.steps for buffer in step.buffers)
        return list(dict.fromkeys((*self.inputs.values(), *self.outputs.values(), *others)))

    @cached_property
    def symbols(self) -> list[str]:
        """Those on which a view, an offset or a value depends."""
        steps = [step for step in self.steps if not step.context.header.fused]
        views = {view for step in steps for view in step.views}
        used = {size for view in views for size in (*view.repeats, *view.strides)}
        used.update(step.context.offset for step in steps if step.family.has_offset)
        used.update(filter(None, (named_size(step.context.node, step.context.header) for step in steps)))
        return sorted({name for size in used for name in size.symbols})

    @cached_property
    def conditions(self) -> list[SizeCondition]:
        return list(dict.fromkeys(each for step in self.steps for each in step.context.header.conditions))

    @cached_property
    def tile_symbols(self) -> list[str]:
        """Those on which only the size of a tile depends."""
        names = {
            name for step in self.steps for size in (*step.tiles, step.tile_repeats) if size for name in size.symbols
        }
        return sorted(names.difference(self.symbols))


def program_of(document: Document, index: int | None = None) -> Program:
    """The program of one graph: by default the document's fused graph, or its only one."""
    import networkx as nx  # here, so that the window leaves the import to the thread that builds a program

    linker = _Linker(document)
    own = linker.unfold(choose_graph(document, whole=True) if index is None else index, ())
    inputs, outputs = linker.assign_buffers(own)
    waits = _waits(linker.steps)
    rank = {step: position for position, step in enumerate(linker.steps)}
    steps = list(nx.lexicographical_topological_sort(waits, rank.__getitem__))
    ends = [step for step in steps if step.family.is_result]
    needed = set().union(*nx.bfs_layers(waits.reverse(copy=False), ends))
    headers = [document.graphs[graph].header for graph in linker.graphs]
    samples = {name: value for header in reversed(headers) for name, value in header.samples.items()}
    declared = frozenset(name for header in headers for name in header.symbols)
    kept = [step for step in steps if step in needed]
    return Program(headers[0].name, steps, kept, inputs, outputs, samples, declared, document.soc)


def lifetimes(steps: Sequence[Step]) -> Iterator[tuple[Step, list[StepOutput]]]:
    """Each step, with the values that nothing reads after it."""
    last = {wire: step for step in steps for wire in (*outputs_of(step), *step.wires)}
    ending = defaultdict(list)
    for wire, step in last.items():
        ending[step].append(wire)
    return ((step, ending[step]) for step in steps)


def outputs_of(step: Step) -> list[StepOutput]:
    return [StepOutput(step, port) for port in range(len(step.views))]


def _denotes_memory(step: Step) -> bool:
    return step.family.is_buffer or step.family.is_store or step.op in ("ScalarData", *WRAPPERS)


class _Linker:
    """Unfolds wrappers, and finds which outputs are the same memory."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.steps: list[Step] = []
        self.graphs: dict[int, None] = {}
        self._joined: list[tuple[object, object]] = []

    def unfold(self, index: int, around: tuple[int, ...]) -> list[Step]:
        """Returns the steps of the graph itself."""
        if index in around or len(around) > MAX_NESTING or len(self.steps) > MAX_STEPS:
            raise InputError(tr("The fused graph wraps itself, or is nested too deeply to unfold."))
        self.graphs[index] = None
        if self._document.graphs[index].header.engine:
            raise InputError(tr("This is a graph of the graph engine, not an Asc graph. It cannot be run or counted."))
        analysis = with_meanings(with_lifted_schedule(self._document.analysis(index)))
        if analysis.graph.header.graph_type:
            analysis = with_bodies(self._document, analysis)
        instance = object()
        own: dict[int, Step] = {}
        inside: dict[Step, list[Step]] = {}
        for node_id, node in analysis.graph.ordered():
            findings = analysis.findings_of(node_id) if node_id in analysis.flagged else ()
            step = own[node_id] = Step(
                index, node_id, analysis.context(node_id), analysis.plain_views(node_id), findings
            )
            if kept := analysis.kept(node_id):
                step.tiles = tuple(tile_elements(view, kept, port) for port, view in enumerate(analysis.views(node_id)))
                if step.family.is_load and any(step.tiles):
                    step.tile_repeats = tile_repeats(analysis.graph.header, analysis.views(node_id)[0], kept)
            if node.inner is not None and 0 <= node.inner < len(self._document.graphs):
                inside[step] = self.unfold(node.inner, (*around, index))
            self.steps.append(step)
        ports = {node_id: outputs_of(step) for node_id, step in own.items()}
        for node_id, step in own.items():
            step.inputs = analysis.wiring.inputs(node_id, step.context.node, ports)
            if step.family.is_result and step.op != "NetOutput":
                for wire in step.wires:
                    self._join(StepOutput(step, 0), wire)
            if (key := buffer_of(step.context.node)) and key[1] is not None:
                self._join(StepOutput(step, 0), key if key[0] == "workspace" else (instance, key))
        for wrapper, inner in inside.items():
            self._wrap(wrapper, inner)
        return list(own.values())

    def assign_buffers(self, own: list[Step]) -> tuple[dict[str, Buffer], dict[str, Buffer]]:
        import networkx as nx

        memory: nx.Graph[object] = nx.Graph(self._joined)
        ends = {side: sorted(_ends(own, side), key=lambda end: end[0]) for side in ("in", "out")}
        named = [(side, f"{side}{index}", wire) for side, pairs in ends.items() for index, wire in pairs]
        held = [wire for step in self.steps if _denotes_memory(step) for wire in outputs_of(step)]
        workspaces = (("workspace", wire.step.name, wire) for wire in held if wire.step.op == "Workspace")
        nameless = (("workspace", f"{wire.step.name}:{wire.port}", wire) for wire in sorted(held, key=_is_inner))
        buffers: dict[object, Buffer] = {}
        for kind, name, wire in (*named, *workspaces, *nameless):
            if wire not in buffers:
                same = nx.node_connected_component(memory, wire) if wire in memory else {wire}
                buffers.update(dict.fromkeys(same, Buffer(kind, name)))
        for wire in held:
            wire.step.buffers += (buffers[wire],)
        for wire in sorted(held, key=lambda wire: (not wire.step.family.is_store, not _is_inner(wire))):
            buffers[wire].holders.append(wire)
        for step in self.steps:
            if step.family.reads_buffer or step.op == "ScalarData":
                for buffer in dict.fromkeys(step.buffers or filter(None, (wire.buffer for wire in step.wires))):
                    buffer.readers.append(step)
        inputs, outputs = ({name: buffers[wire] for kind, name, wire in named if kind == side} for side in ends)
        return inputs, outputs

    def _wrap(self, wrapper: Step, inner: list[Step]) -> None:
        for index, wire in _ends(inner, "in"):
            outer = wrapper.inputs[index] if 0 <= index < len(wrapper.inputs) else None
            wire.step.inputs = (outer,)
            if outer:
                self._join(wire, outer)
        results = list(_ends(inner, "out"))
        for index, wire in results:
            self._join(wire, StepOutput(wrapper, index))
        wrapper.inputs = tuple(wire for _, wire in results)

    def _join(self, wire: StepOutput, other: object) -> None:
        if not isinstance(other, StepOutput) or _denotes_memory(other.step):
            self._joined.append((wire, other))


def _is_inner(wire: StepOutput) -> bool:
    return not wire.step.context.header.fused


def _ends(steps: Iterable[Step], side: str) -> Iterator[tuple[int, StepOutput]]:
    """A graph's inputs or outputs, with their indices."""
    for step in steps:
        key = buffer_of(step.context.node)
        if key and key[0] == side and isinstance(key[1], int):
            yield key[1], StepOutput(step, 0)
        elif step.op == "NetOutput" and side == "out":
            yield from ((port, wire) for port, wire in enumerate(step.inputs) if wire and _denotes_memory(wire.step))


def _waits(steps: list[Step]) -> "nx.DiGraph[Step]":
    """An edge to each step from its inputs, and from the Stores that fill what it reads."""
    import networkx as nx

    waits: nx.DiGraph[Step] = nx.DiGraph()
    waits.add_nodes_from(steps)
    waits.add_edges_from((wire.step, step) for step in steps for wire in step.wires)
    buffers = dict.fromkeys(buffer for step in steps for buffer in step.buffers)
    fills = [edge for buffer in buffers for edge in product(buffer.stores, buffer.readers) if edge not in waits.edges]
    waits.add_edges_from(fills)
    while fills and not nx.is_directed_acyclic_graph(waits):
        # Wires form no cycle here, so a buffer is used again: this Store comes after the read.
        cycle = nx.find_cycle(waits)
        waits.remove_edge(*next(edge for edge in cycle if all(wire.step is not edge[0] for wire in edge[1].wires)))
    return waits
