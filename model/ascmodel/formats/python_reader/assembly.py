"""From what a script recorded to a document."""

from collections import defaultdict
from functools import cache
from itertools import count

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.buffers import SIDES
from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.formats.python_reader.binding import Op, Recording, ScriptGraph
from ascmodel.formats.source.recorded import RecordedNode, assemble_graph
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis, Header
from ascmodel.ir.node import Node
from ascmodel.ir.provenance import Provenance, SourceFile
from ascmodel.ir.view import Pin
from ascmodel.names import some


def assemble(recording: Recording, file: SourceFile) -> Document:
    """Inner graphs come first, in script order."""
    if not recording.graphs:
        raise _no_graph(recording)
    _report_undefined(recording)
    members = _members(recording)
    places = {graph: place for place, graph in enumerate(sorted(recording.graphs, key=lambda graph: graph.fused))}
    graphs: list[Graph] = []
    dtypes_of = cache(lambda inner: _buffer_dtypes(graphs[places[inner]]))
    for graph in places:
        ops = members[graph]
        _number_buffers(recording, graph, ops)
        for op in ops:
            if op.inner and not graph.fused:
                raise InputError(tr("{op} belongs in a FusedGraph.", op=op.type), line=op.line)
            if op.inner in places:
                _adopt_dtypes(op, dtypes_of(op.inner))
            elif recording.soc == "v2" and op.gives_bool and op.type != "LogicalNot" and op.outputs[0].dtype is None:
                op.outputs[0].dtype = BOOL  # ours would derive uint8
        if graph.given and ops:
            raise InputError(tr("Nodes cannot be added to a graph that is given as text."), line=ops[0].line)
        graphs.append(graph.given or _graph(graph, ops, places, file))
    notices, failures = list(recording.notices.values()), recording.failures
    return Document(
        graphs, recording.soc, device=recording.device, notices=notices, is_script=True, script_failures=failures
    )


def _no_graph(recording: Recording) -> InputError:
    message = tr("The script builds no graph: it never calls ascir.HintGraph.")
    skipped = [notice for notice in recording.notices.values() if notice.code == "script-skipped"][-1:]
    return InputError(
        " ".join([message, *(notice.message for notice in skipped)]), line=skipped[0].place.line if skipped else None
    )


def _report_undefined(recording: Recording) -> None:
    """Usual in a dump. In a script that declares other symbols, it is more likely a mistake."""
    if recording.undefined:
        names = some(recording.undefined, 20)
        message = tr("These names are never defined, and were taken as size symbols: {names}.", names=names)
        severity = Severity.WARNING if any(graph.sizes for graph in recording.graphs) else Severity.INFO
        recording.notice("script-undeclared", severity, message, min(recording.undefined.values()))


def _members(recording: Recording) -> dict[ScriptGraph, list[Op]]:
    """Each graph's ops in the order of joining. An op that was given no graph takes that of a neighbour."""
    neighbours = defaultdict(list)
    if any(op.graph is None for op in recording.ops):
        for op in recording.ops:
            for source in op.inputs.values():
                neighbours[op].append(source.op)
                neighbours[source.op].append(op)
    placed = [op for op in recording.ops if op.graph]
    for op in placed:
        for other in neighbours.get(op, ()):
            if other.graph is None:
                other.graph = op.graph
                placed.append(other)
    members: dict[ScriptGraph, list[Op]] = defaultdict(list)
    for op in sorted(recording.ops, key=lambda op: op.joined):
        if not op.graph and op in neighbours and len(recording.graphs) == 1:  # a cycle that nothing feeds
            op.graph = recording.graphs[0]
        if op.graph:
            members[op.graph].append(op)
        else:
            message = tr("{name} is not wired to any graph, so it was left out.", name=op.name)
            recording.notice("script-left-out", Severity.WARNING, message, op.line)
    return members


def _number_buffers(recording: Recording, graph: ScriptGraph, ops: list[Op]) -> None:
    """The compiler numbers the Data and Outputs of a bare graph by position, so scripts often state no index."""
    for op_type in ("Data", "Output"):
        buffers = [op for op in ops if op.type == op_type]
        taken = {op.attrs.get("index") for op in ops if SIDES.get(op.type) == SIDES[op_type]}
        free = (index for index in count() if index not in taken)
        for op in buffers:
            if "index" not in op.attrs:
                op.attrs["index"] = next(free)
        moved = next(((place, op) for place, op in enumerate(buffers) if op.attrs["index"] != place), None)
        if moved and graph.scheduled_at and not graph.fused:
            message = tr(
                "{name} has index {index}, but running this script would give it {place}: the toolchain numbers the "
                "{op} nodes of a bare graph by position.",
                name=moved[1].name,
                index=moved[1].attrs["index"],
                place=moved[0],
                op=op_type,
            )
            recording.notice("script-renumbered", Severity.WARNING, message, moved[1].line)


def _buffer_dtypes(inner: Graph) -> dict[str, dict[object, int]]:
    """By side and index."""
    analysis = Analysis(inner)
    dtypes: dict[str, dict[object, int]] = {"in": {}, "out": {}}
    for node_id, node in inner.ordered():
        if node.op in SIDES:
            dtypes[SIDES[node.op]].setdefault(node.attrs.get("index"), analysis.views(node_id)[0].dtype)
    return dtypes


def _adopt_dtypes(wrapper: Op, dtypes: dict[str, dict[object, int]]) -> None:
    """Outer port k is the inner Data or Output whose index is k."""
    wrapper.output(max(len(dtypes["out"]), 1) - 1)
    for output in wrapper.outputs:
        output.dtype = dtypes["out"].get(output.port, output.dtype)
    for port, source in wrapper.inputs.items():
        if source.op.type in SIDES:
            source.dtype = dtypes["in"].get(port, source.dtype)


def _graph(graph: ScriptGraph, ops: list[Op], places: dict[ScriptGraph, int], file: SourceFile) -> Graph:
    def recorded(op: Op) -> RecordedNode:
        pins = tuple(
            Pin(each.dtype, tuple(axis.id for axis in each.axes), tuple(each.repeats), tuple(each.strides))
            for each in op.outputs
        )
        inner = places.get(op.inner) if op.inner else None
        node = Node(op.name, op.type, (), op.attrs, pins=pins, loops=tuple(axis.id for axis in op.loops), inner=inner)
        return RecordedNode(node, {port: (source.op, source.port) for port, source in op.inputs.items()}, op.line)

    axes = tuple(Axis(axis.id, axis.name, axis.size) for axis in graph.axes)
    header = Header(graph.name, axes, size_vars=tuple(dict.fromkeys(graph.sizes)), fused=graph.fused)
    return assemble_graph(header, {op: recorded(op) for op in ops}, Provenance(line=graph.line, file=file))
