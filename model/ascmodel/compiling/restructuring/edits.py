"""A restructuring as an edit of the document."""

from collections.abc import Callable, Hashable, Sequence
from itertools import count

from msgspec.structs import replace

from ascmodel.analysis.buffers import buffer_of
from ascmodel.analysis.lifting import lift
from ascmodel.compiling.flow import Flow, Operation
from ascmodel.compiling.restructuring.cutting import InnerFlow
from ascmodel.compiling.restructuring.search import Restructuring
from ascmodel.compiling.restructuring.widening import widened
from ascmodel.compiling.wrapping import Crossing, inner_buffers
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentDraft, DocumentEdit
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import COLUMN, Graph
from ascmodel.ir.header import Header, size_of
from ascmodel.ir.node import Node, Params, Source
from ascmodel.ir.view import Pin
from ascmodel.symbols import Expr

BACKEND = "AscBackend"


def edit_for(restructuring: Restructuring, graphs: Sequence[Graph], index: int, *, is_inner: bool) -> DocumentEdit:
    """Nodes that reach no Output are left out, as the compiler leaves them out."""
    draft, old, result = DocumentDraft(graphs), graphs[index], restructuring.result
    if isinstance(result, Flow):
        _rewrite(draft[index], result)
    else:
        taken = {graph.name for graph in graphs}
        names = (name for number in count() if (name := f"{old.name}_{number}") not in taken)
        inner = [
            (draft.add(_graph_of(each.flow, name, old.header)), name, each)
            for each, name in zip(result, names, strict=False)
        ]
        if is_inner:
            draft.remove(index)
        else:
            draft.replace(index, outer := _outer_graph(old))
        wrapping = enumerate(graphs) if is_inner else [(index, outer)]
        for place, graph in wrapping:
            for key, node in graph.ordered():
                if node.op == BACKEND and node.inner == (index if is_inner else None):
                    _replace_wrapper(draft[place], key, inner)
    return draft.edit(tr(restructuring.title))


def widening_edit(graphs: Sequence[Graph], end: Crossing, flow_at: Callable[[int], Flow | None]) -> DocumentEdit:
    """One buffer as float32, in every graph that writes or reads it."""
    links = next((links for links in inner_buffers(graphs) if end in links), [end])
    draft = DocumentDraft(graphs)
    for index in {link.graph for link in links}:
        if not (flow := flow_at(index)):
            return DocumentEdit("")
        _rewrite(draft[index], widened(flow, [link.buffer for link in links if link.graph == index]))
    return draft.edit(tr("Pass it on as float32"))


def _rewrite(draft: Draft, flow: Flow) -> None:
    """Nodes keep their ids and their places. A copy takes the place of its original, or lies beside it."""
    old = draft.graph
    ids = {key: key if key == op.origin else old.new_id() for key, op in flow.ops.items()}
    new = _lifted(flow, flow.header, old.header, ids)
    draft.header = new.header
    draft.remove(old.nodes.keys() - new.nodes.keys())
    draft.nodes.update(new.nodes)
    used = {op.origin: 1 for key, op in flow.ops.items() if key == op.origin}
    for key, op in flow.ops.items():
        if key != op.origin and (point := old.positions.get(op.origin)):
            draft.positions[ids[key]] = (point[0] + COLUMN * used.get(op.origin, 0), point[1])
            used[op.origin] = used.get(op.origin, 0) + 1


def _graph_of(flow: Flow, name: str, old: Header) -> Graph:
    return _lifted(flow, replace(flow.header, name=name), old, {key: number for number, key in enumerate(flow.ops)})


def _lifted(flow: Flow, header: Header, old: Header, ids: dict[int, int]) -> Graph:
    names = Draft(Graph())
    staying = {(axis.name, axis.size): size_of(axis.id) for axis in header.axes}
    sizes = {size_of(axis.id).text: staying.get((axis.name, axis.size), axis.size) for axis in old.axes}

    def spelled(op: Operation) -> Node:
        name = op.node.name if op.node.op == "Workspace" else names.claim_name(op.node.name)
        inputs = tuple(Source(ids[source.node], source.port) for source in op.inputs)
        loops, value = header.loops if op.is_buffer else op.loops, op.node.attrs.get("value")
        # A Scalar that follows an axis goes on doing so.
        attrs = {**op.attrs, "value": value.substitute(sizes)} if isinstance(value, Expr) else op.attrs
        return Node(name, op.node.op, inputs, attrs, pins=tuple(map(Pin.of, op.views)), loops=loops)

    return lift(Graph(header, {ids[key]: spelled(flow[key]) for key in sorted(flow.ops)}))


def _outer_graph(graph: Graph) -> Graph:
    """A fused graph with the same arguments, around one wrapper that has no graph yet."""
    arguments: dict[Hashable, Node] = {}
    for _, node in graph.ordered():
        if (buffer := buffer_of(node)) and buffer[0] != "workspace":
            arguments.setdefault(buffer, node)
    draft = Draft(Graph(Header(graph.name, samples=graph.header.samples, fused=True)))
    sources: dict[int, Source] = {}
    inputs = sorted((node for node in arguments.values() if node.op != "Output"), key=_index)
    for node in inputs:
        outer = Node(node.name, "Data", attrs={"index": _index(node)}, params=Params(dtype=node.params.dtype))
        sources[_index(node)] = Source(draft.add(outer))
    wrapper = draft.add(Node(BACKEND, BACKEND, tuple(map(sources.get, range(max(sources, default=-1) + 1)))))
    for node in sorted((node for node in arguments.values() if node.op == "Output"), key=_index):
        draft.add(Node(node.name, node.op, (Source(wrapper, _index(node)),), {"index": _index(node)}))
    notes = {draft.graph.new_id(): note for note in graph.notes.values() if not note.members}
    return Graph(draft.header, draft.all_nodes(), notes=notes, provenance=replace(graph.provenance, lines={}))


def _index(node: Node) -> int:
    return int(str(node.attrs["index"]))


def _replace_wrapper(draft: Draft, wrapper: int, inner: list[tuple[int, str, InnerFlow]]) -> None:
    sources: dict[Hashable, Source | None] = {("in", port): s for port, s in enumerate(draft[wrapper].inputs)}
    for place, name, each in inner:
        inputs = tuple(map(sources.get, each.reads))
        pins = (Pin(),) * len(each.writes) if len(each.writes) > 1 else ()
        key = draft.add(Node(name, BACKEND, inputs, pins=pins, inner=place))
        sources.update({buffer: Source(key, port) for port, buffer in enumerate(each.writes)})
    draft.remove({wrapper})
    for key, node in draft.all_nodes().items():
        for port, source in enumerate(node.inputs):
            if source and source.node == wrapper:
                draft.wire(key, port, sources.get(("out", source.port)))
