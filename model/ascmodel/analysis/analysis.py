"""Everything that is derived from one graph, kept current as it is edited."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial

from ascmodel.analysis.buffers import BufferChecks, buffer_of
from ascmodel.analysis.inference import Inference, Memos, bearing, intent_of
from ascmodel.analysis.scheduling import Scheduled
from ascmodel.analysis.wiring import Wiring
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Fix, Place, Severity
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import Edit, Graph
from ascmodel.ir.header import AxisKind, Header
from ascmodel.ir.node import AttrValue, Node, Source
from ascmodel.ir.view import View
from ascmodel.names import some
from ascmodel.ops.checks.node import check_size
from ascmodel.ops.family import NodeContext, OpSpec
from ascmodel.ops.reporting import node_fix
from ascmodel.ops.scalars import present_value
from ascmodel.symbols import ZERO, Expr

_MAY_STAND_ALONE = ("Output", "NetOutput", "Workspace")


class Analysis:
    """Always equal to what a fresh `Analysis` of the same graph would give."""

    def __init__(
        self,
        graph: Graph,
        soc: str | None = None,
        rules: Mapping[str, str] | None = None,
        index: int = 0,
        memos: Memos | None = None,
    ) -> None:
        """`index` is the position of the graph in its document, which fixes need."""
        self.graph, self.soc, self.rules, self.index = graph, soc, rules or {}, index
        self.wiring = Wiring(graph.nodes)
        self._inference = Inference(graph, self.wiring, soc, self.rules, memos or Memos())
        self._buffers = BufferChecks(self._inference)
        self._by_name: defaultdict[str, set[int]] = defaultdict(set)
        self._flagged: set[int] = set()
        self._from_kernel: Mapping[int, list[Finding]] = {}
        self.revision = 0
        """Counts the edits."""
        self.rewirings = 0
        """Counts those that may change which nodes deal with the same memory."""
        self._take_in(dict.fromkeys(graph.nodes), everything=True)

    def apply(self, edit: Edit) -> tuple[Edit, set[int]]:
        """Edit the graph. Returns the inverse, and the nodes whose intent, views or findings may have changed."""
        inverse = self.graph.apply(edit)
        self.revision += bool(edit.header or edit.nodes)
        everything = bool(inverse.header and bearing(inverse.header) != bearing(self.graph.header))
        if not (inverse.nodes or everything):
            return inverse, set()
        self.rewirings += any(_wired(old) != _wired(edit.nodes[key]) for key, old in inverse.nodes.items())
        cycles = self.wiring.update(inverse.nodes)
        is_other_kind = inverse.header and _kind(inverse.header) != _kind(self.graph.header)
        old_nodes = {**self.graph.nodes, **inverse.nodes} if is_other_kind else inverse.nodes
        return inverse, self._take_in(old_nodes, cycles, everything=everything)

    def views(self, node_id: int) -> tuple[View, ...]:
        """One for each output. The tuple is shared between nodes that look alike, so it suits as a cache key."""
        header, plain = self.graph.header, self._inference.results[node_id].views
        return self._scheduled.views(plain, header.loops_of(self.graph.nodes[node_id])) if header.schedule else plain

    def plain_views(self, node_id: int) -> tuple[View, ...]:
        """Before the schedule's splits and merges. Parameters and pins speak of these."""
        return self._inference.results[node_id].views

    def kept(self, node_id: int) -> Mapping[str, AttrValue]:
        """The node's kept fields, with what follows from the schedule filled in."""
        node = self.graph.nodes[node_id]
        if not (node.kept or self.graph.header.schedule):
            return node.kept
        family = self.spec(node_id).family
        return self._scheduled.kept(node, self.views(node_id), computes=not (family.is_buffer or family.is_scalar))

    def derived(self, node_id: int) -> tuple[View, ...]:
        """The plain views as they would be without the node's pins."""
        return self._inference.results[node_id].derived

    def attrs(self, node_id: int) -> Mapping[str, AttrValue]:
        """The node's attributes, with axis sizes filled into the offset and into a Scalar's value."""
        node, offset = self.graph.nodes[node_id], self._inference.results[node_id].offset
        if node.op == "Scalar" and isinstance(node.attrs.get("value"), Expr):
            with suppress(InputError):  # it has no value at these sizes, and a finding says so
                return {**node.attrs, "value": present_value(self.graph.header, node) or ""}
        return {**node.attrs, "offset": offset} if offset and isinstance(node.attrs.get("offset"), Expr) else node.attrs

    def offset(self, node_id: int) -> Expr:
        return self._inference.results[node_id].offset or ZERO

    def buffer_nodes(self) -> list[int]:
        """The Data, ScalarData, Output and Workspace nodes."""
        return sorted(key for members in self._buffers.members.values() for key in members)

    def indices(self, side: str) -> set[int]:
        """Those that the Data (side `in`) or the Outputs (`out`) have."""
        return self._buffers.indices[side]

    def take_kernel_findings(self, findings: Mapping[int, list[Finding]]) -> set[int]:
        """What only the other graphs of its kernel can show. Returns the nodes whose findings changed."""
        old, self._from_kernel = self._from_kernel, findings
        touched = {key for key in {**old, **findings} if old.get(key) != findings.get(key)}
        self._flag(touched)
        return touched

    def is_computable(self, node_id: int) -> bool:
        """False when a size overflows or divides by zero. The node then has an error, and empty views."""
        return self._inference.results[node_id].offset is not None

    def spec(self, node_id: int) -> OpSpec:
        return self._inference.specs[node_id]

    def context(self, node_id: int) -> NodeContext:
        return self._inference.context(node_id)

    def next_index(self, side: str) -> int:
        """The lowest free index of a Data (side `in`) or an Output (`out`)."""
        taken = self._buffers.indices[side]
        return min(set(range(len(taken) + 1)) - taken)

    def is_name_taken(self, name: str) -> bool:
        return bool(self._by_name.get(name))

    @property
    def flagged(self) -> set[int]:
        """The nodes that have a finding."""
        return self._flagged

    def findings_of(self, node_id: int) -> list[Finding]:
        return [self.placed(finding, node_id) for finding in self._unplaced(node_id)]

    def graph_findings(self) -> list[Finding]:
        """Those that belong to no node."""
        header = self.graph.header
        return [self.placed(finding, None) for finding in (*_check_axes(header), *_check_conditions(header))]

    def findings(self) -> list[Finding]:
        return self.graph_findings() + [
            found for node_id in sorted(self._flagged) for found in self.findings_of(node_id)
        ]

    @cached_property
    def _scheduled(self) -> Scheduled:
        return Scheduled(self.graph.header)

    def _take_in(
        self, old_nodes: Mapping[int, Node | None], cycles: set[int] | None = None, *, everything: bool
    ) -> set[int]:
        nodes, consumers = self.graph.nodes, self.wiring.consumers
        edited = {*old_nodes, *(cycles or ())}
        neighbours = self._index_neighbours(old_nodes)
        self._inference.note_edit(old_nodes)
        if everything:
            self._inference.run_all(only_header=not old_nodes)
            self.__dict__.pop("_scheduled", None)
            changed = set(nodes)
        else:
            orphans = (consumer for node_id in old_nodes if node_id not in nodes for consumer in consumers[node_id])
            changed = self._inference.run_from({*edited, *orphans})
        moved = (
            edited
            | neighbours
            | self._buffers.update(old_nodes, self.buffer_nodes() if everything else changed | edited)
        )
        # Any other node can only have gained a finding of its own.
        results = self._inference.results
        self._flag(
            moved.union(changed & self._flagged, [k for k in changed if results[k].findings or results[k].starved])
        )
        return moved | changed

    def _flag(self, touched: set[int]) -> None:
        self._flagged -= touched
        self._flagged.update(key for key in touched if key in self.graph.nodes and self._unplaced(key))

    def _index_neighbours(self, old_nodes: Mapping[int, Node | None]) -> set[int]:
        """Returns the nodes that gained or lost a namesake or a consumer, or share a cycle with an edited one."""
        neighbours: set[int] = set()
        names = set()
        for node_id, old in old_nodes.items():
            for node, record in ((old, set.discard), (self.graph.nodes.get(node_id), set.add)):
                if node:
                    record(self._by_name[node.name], node_id)
                    names.add(node.name)
                    neighbours.update(source.node for source in node.inputs if source)
                    if node.op == "Cast" and node.inputs:
                        neighbours.update(self._casts_of(node.inputs[0]))
        return neighbours.union(*(self._by_name[name] for name in names))

    def _casts_of(self, source: Source | None) -> list[int]:
        nodes, readers = self.graph.nodes, self.wiring.consumers[source.node] if source else ()
        return sorted(key for key in readers if nodes[key].op == "Cast" and nodes[key].inputs[:1] == (source,))

    def _check_place(self, node_id: int) -> Iterator[Finding]:
        """What depends on the rest of the graph."""
        node, cycle = self.graph.nodes[node_id], self.wiring.cycle_of.get(node_id)
        if cycle and not any(member < node_id for member in cycle):
            port = next(port for port, source in enumerate(node.inputs) if source and source.node in cycle)
            names = some(self.graph.nodes[member].name for member in sorted(cycle))
            yield Finding(
                "cycle",
                Severity.ERROR,
                tr("It feeds itself, through {names}. Cut one wire.", names=names),
                Place(port=port),
            )
        for port in self._inference.results[node_id].starved:
            if (source := node.inputs[port]) and source.node in self.graph.nodes and source.node not in (cycle or ()):
                message = tr(
                    "It reads output {port} of {name}, which has no such output. Wire it to another.",
                    port=source.port,
                    name=self.graph.nodes[source.node].name,
                )
                yield Finding("unconnected-input", Severity.ERROR, message, Place(port=port))
        namesakes = self._by_name[node.name]
        if len(namesakes) > 1 and any(other < node_id for other in namesakes) and node.op != "Workspace":
            message = tr(
                "Another node is also called {name}, and files refer to nodes by name. Rename one.", name=node.name
            )
            fix = node_fix(
                tr("Rename it"), lambda draft, key: draft.update(key, name=draft.claim_name(draft[key].name))
            )
            yield Finding("duplicate-name", Severity.ERROR, message, fix=fix)
        if node.op == "Cast" and node.inputs and not self.graph.header.graph_type:
            casts = ((key, self.graph.nodes[key]) for key in self._casts_of(node.inputs[0]))
            first = next((key for key, other in casts if intent_of(other) == intent_of(node)), node_id)
            if first != node_id:
                message = tr("It repeats {name}, which casts the same value.", name=self.graph.nodes[first].name)
                fix = node_fix(tr("Use that one"), lambda draft, key: draft.bypass(key, Source(first)))
                yield Finding("repeated-cast", Severity.WARNING, message, fix=fix)
        if not self.wiring.consumers[node_id] and not node.precedes and node.op not in _MAY_STAND_ALONE:
            yield _unused(node)

    def _unplaced(self, node_id: int) -> list[Finding]:
        """Nodes that look alike share these, so they name no node."""
        if self.graph.header.engine:
            return []
        own = self._inference.results[node_id].findings
        return [
            *self._check_place(node_id),
            *own,
            *self._buffers.findings.get(node_id, ()),
            *self._from_kernel.get(node_id, ()),
        ]

    def placed(self, finding: Finding, node_id: int | None) -> Finding:
        """The finding with its graph and node named, and its fixes tied to them."""

        def bound(fix: Fix | None) -> Fix | None:
            if fix is None or fix.section != "node":
                return fix
            return (
                None if node_id is None else Fix(fix.title, partial(self._edit_for, fix, node_id), "graph", self.index)
            )

        name = None if node_id is None else self.graph.nodes[node_id].name
        place = Place(line=self.graph.line_of(node_id), graph=self.graph.title, node=name, port=finding.place.port)
        return Finding(
            finding.code,
            finding.severity,
            finding.message,
            place,
            bound(finding.fix),
            other_fix=bound(finding.other_fix),
        )

    def draft(self) -> Draft:
        return Draft(self.graph, self.is_name_taken, self.wiring.consumers)

    def _edit_for(self, fix: Fix, node_id: int, graph: Graph) -> Edit:
        draft = self.draft() if graph is self.graph else Draft(graph)
        fix.apply(draft, node_id)
        return draft.edit(fix.title)


def _kind(header: Header) -> object:
    """What decides which ops and which checks a graph has."""
    return header.engine, header.graph_type


def _wired(node: Node | None) -> object:
    return node and (node.op, node.inputs, node.inner, buffer_of(node))


def _unused(node: Node) -> Finding:
    if node.op in ("Data", "ScalarData"):
        return Finding("unused-node", Severity.INFO, tr("Nothing reads this input."))
    message = tr("Nothing reads it, so the toolchain will drop it. Wire it on to an Output, or delete it.")
    return Finding("unused-node", Severity.WARNING, message)


def _check_conditions(header: Header) -> Iterator[Finding]:
    if broken := [each.text for each in header.conditions if each.fails_at({})]:
        message = tr("The formula of this graph needs {conditions}, which is false.", conditions=", ".join(broken))
        yield Finding("size-condition", Severity.ERROR, message)
    elif texts := [each.text for each in header.conditions if not each.is_proved]:
        message = tr(
            "The graph follows its formula only where {conditions}. A run checks this, but the device does not.",
            conditions=", ".join(texts),
        )
        yield Finding("size-condition", Severity.INFO, message)


def _check_axes(header: Header) -> Iterator[Finding]:
    for position, axis in enumerate(header.axes):
        if axis.id != position:
            message = tr(
                "Axis {axis} has id {id}, but it must have its position, {position}. Renumber the axes in the file.",
                axis=axis.name,
                id=axis.id,
                position=position,
            )
            yield Finding("axis-id", Severity.ERROR, message)
        if axis.kind == AxisKind.ORIGINAL and (axis.size.integer or 0) < 1:
            yield from check_size(axis.size, tr("The size of {axis}", axis=axis.name))
