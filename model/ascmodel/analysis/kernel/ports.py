"""A wrapper's ports are the Data and Outputs of its inner graph, by index. This keeps the two in step."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count

from msgspec.structs import replace

from ascmodel.analysis.buffers import SIDES, buffer_of, renumber
from ascmodel.analysis.kernel.kernel import Kernel, NodeRef
from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentDraft, DocumentEdit
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import Node, Params, Source
from ascmodel.ir.view import NO_PIN
from ascmodel.ops.catalogue import WRAPPERS
from ascmodel.ops.reporting import node_fix

MAX_INDEX = 4096


def check_ports(kernel: Kernel) -> Iterator[tuple[NodeRef, Finding]]:
    for wrapper, inner in kernel.wrappers:
        analysis, outer, node = kernel.analyses[inner], kernel.analyses[wrapper.graph], kernel.node(wrapper)
        if node.op not in WRAPPERS or inner not in kernel.bodies:
            continue
        ins, outs = (analysis.indices(side) for side in ("in", "out"))
        users = (outer.graph.nodes[key] for key in outer.wiring.consumers[wrapper.node])
        used = {source.port for user in users for source in user.inputs if source and source.node == wrapper.node}
        fix = node_fix(tr("Match the ports to the inner graph"), partial(_match, analysis.graph))
        name = analysis.graph.name
        if len(node.inputs) != max(ins, default=-1) + 1:
            message = tr(
                "It has {given} inputs, but {graph} takes {wanted}.",
                given=len(node.inputs),
                graph=name,
                wanted=max(ins, default=-1) + 1,
            )
            yield wrapper, Finding("wrapper-ports", Severity.ERROR, message, fix=fix)
        if missing := used - outs:
            message = tr("Its output {port} is read, but {graph} has no such Output.", port=min(missing), graph=name)
            yield wrapper, Finding("wrapper-ports", Severity.ERROR, message, fix=fix)
        if used and (unused := outs - used):
            message = tr(
                "Output {port} of {graph} is not an output of the fused graph, so its values are lost.",
                port=min(unused),
                graph=name,
            )
            yield wrapper, Finding("wrapper-ports", Severity.WARNING, message, fix=fix)


def with_outer_graphs(graphs: Sequence[Graph], edit: DocumentEdit) -> DocumentEdit:
    """The edit, and what its changes to the Data and Outputs of inner graphs mean for the graphs around them."""
    changed = {
        index
        for index, part in edit.edits.items()
        if any(_as_port(node) != _as_port(graphs[index].nodes.get(key)) for key, node in part.nodes.items())
    }
    # An edit that changes the outer graph's nodes too has seen to that itself.
    wrappers = [
        (outer, key, node.inner)
        for outer, graph in enumerate(graphs if changed and edit.graphs is None else ())
        if graph.header.fused and not (outer in edit.edits and edit.edits[outer].nodes)
        for key, node in graph.ordered()
        if node.inner is not None and node.inner in changed and node.op in WRAPPERS
    ]
    if not wrappers:
        return edit
    draft = DocumentDraft(graphs)
    draft.sections.update(edit.sections)
    for index, part in edit.edits.items():
        draft.take(index, part)
    for outer, key, inner in wrappers:
        old = graphs[inner].nodes
        for side in {
            SIDES[old[k].op] for k, new in edit.edits[inner].nodes.items() if not new and _as_port(old.get(k))
        }:
            renumber(draft[inner], side)
        new = draft[inner].all_nodes()
        _rewire(draft[outer], key, new, _origins(old, new, "in"), _origins(old, new, "out"))
    return draft.edit(edit.label)


def _as_port(node: Node | None) -> object:
    return (buffer_of(node), node.params.dtype) if node and node.op in SIDES else None


def _indices(nodes: Mapping[int, Node], side: str) -> dict[int, int]:
    keys = ((key, buffer_of(node)) for key, node in nodes.items() if SIDES.get(node.op) == side)
    return {key: own[1] for key, own in keys if own and isinstance(own[1], int) and 0 <= own[1] < MAX_INDEX}


def _origins(old: Mapping[int, Node], new: Mapping[int, Node], side: str) -> dict[int, int | None]:
    """For each index, the one that its buffer had before; None if the buffer is new."""
    before, after = _indices(old, side), _indices(new, side)
    origins: dict[int, int | None] = {index: index for key, index in after.items() if before.get(key) == index}
    moved = dict(sorted(after.items(), key=lambda item: item[0] not in before))
    stayed = set(origins)
    for key, index in moved.items():
        origins.setdefault(index, None if before.get(key) in stayed else before.get(key))
    return dict(sorted(origins.items()))


def _match(inner: Graph, draft: Draft, wrapper: int) -> None:
    used = {s.port for node in draft.all_nodes().values() for s in node.inputs if s and s.node == wrapper}
    ins = {index: index for index in sorted(_indices(inner.nodes, "in").values())}
    outs = {index: index if index in used else None for index in sorted(_indices(inner.nodes, "out").values())}
    _rewire(draft, wrapper, inner.nodes, ins, outs)


def _rewire(
    draft: Draft, wrapper: int, inner: Mapping[int, Node], ins: Mapping[int, int | None], outs: Mapping[int, int | None]
) -> None:
    old_inputs = draft[wrapper].inputs
    holders = {index: inner[key] for key, index in _indices(inner, "in").items()}
    free = {side: _free_indices(draft, side) for side in ("in", "out")}
    inputs: list[Source | None] = [None] * (max(ins, default=-1) + 1)
    for index, origin in ins.items():
        params = Params(dtype=holders[index].params.dtype)
        if origin is None or origin >= len(old_inputs):
            number = next(free["in"])
            data = Node(f"input{number}", holders[index].op, attrs={"index": number}, params=params)
            inputs[index] = Source(draft.add_beside(data, wrapper, -1))
        elif (source := old_inputs[origin]) is not None:
            inputs[index] = source
            if draft[source.node].op == "Data":
                draft.update(source.node, params=replace(draft[source.node].params, dtype=params.dtype))
    draft.update(wrapper, inputs=tuple(inputs), pins=(NO_PIN,) * (max(outs, default=0) + 1))
    ports = {origin: index for index, origin in outs.items() if origin is not None}
    for key, node in draft.all_nodes().items():
        if any(source and source.node == wrapper for source in node.inputs):
            wires = tuple(
                (Source(wrapper, ports[s.port]) if s.port in ports else None) if s and s.node == wrapper else s
                for s in node.inputs
            )
            draft.update(key, inputs=wires)
            if node.op == "Output" and not any(wires):
                draft.remove({key})
    for index in (index for index, origin in outs.items() if origin is None):
        _add_output(draft, Source(wrapper, index), free["out"])
    read = {source.node for node in draft.all_nodes().values() for source in node.inputs if source}
    draft.remove({s.node for s in old_inputs if s and s.node not in read and SIDES.get(draft[s.node].op) == "in"})
    for side in {
        SIDES.get(draft.graph.nodes[k].op) for k, n in draft.nodes.items() if not n and k in draft.graph.nodes
    }:
        if side:
            renumber(draft, side)


def _add_output(draft: Draft, source: Source, free: Iterator[int]) -> None:
    ends = [key for key, node in draft.all_nodes().items() if node.op == "NetOutput"]
    if ends:
        draft.wire(ends[0], len(draft[ends[0]].inputs), source)
    else:
        number = next(free)
        draft.add_beside(Node(f"output{number}", "Output", (source,), {"index": number}), source.node, 1)


def _free_indices(draft: Draft, side: str) -> Iterator[int]:
    taken = set(_indices(draft.all_nodes(), side).values())
    return (index for index in count() if index not in taken)
