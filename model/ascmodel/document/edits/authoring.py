"""Edits that place and wire in one step. Each returns an `Edit`, or raises `InputError` with the reason."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.buffers import SIDES
from ascmodel.document.edits.nodes import MAX_PORTS, new_node, refusal, start, update
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.graph import ROW, Edit, Point
from ascmodel.ir.node import Access, Node, Params, Source
from ascmodel.layout.shapes import HEIGHT, free_spot
from ascmodel.ops.catalogue import CATALOGUE, spec_of
from ascmodel.ops.family import OpSpec

_COMMON = "Data Load Add Mul Sub Div Exp Sum Max Broadcast Cast Store Output Scalar Transpose Concat Split"


class Inlet(NamedTuple):
    """An input of a node, and so also the wire into it."""

    node: int
    port: int


def source_of(analysis: Analysis, inlet: Inlet) -> Source | None:
    inputs = analysis.graph.nodes[inlet.node].inputs
    return inputs[inlet.port] if inlet.port < len(inputs) else None


def input_count(analysis: Analysis, node_id: int) -> int:
    return max(len(analysis.graph.nodes[node_id].inputs), len(analysis.spec(node_id).inputs))


def free_inlet(analysis: Analysis, node_id: int) -> Inlet | None:
    """The first loose input, else a new one where the op takes any number."""
    count = input_count(analysis, node_id)
    inlets = (Inlet(node_id, port) for port in range(count + analysis.spec(node_id).has_dynamic_inputs))
    return next((inlet for inlet in inlets if not source_of(analysis, inlet) and inlet.port < MAX_PORTS), None)


def fitting_ops(analysis: Analysis, source: Source | None = None, inlet: Inlet | None = None) -> list[OpSpec]:
    """The ops that can read `source` and feed `inlet`, the likeliest first."""
    specs = [*CATALOGUE.values(), *(spec_of(op, analysis.rules) for op in analysis.rules if op not in CATALOGUE)]
    usual: list[str] = []
    if source:
        specs = [spec for spec in specs if _fitting_port(analysis, spec, source) is not None]
        family = analysis.spec(source.node).family
        usual += family.usually_read_by
    if inlet:
        specs = [spec for spec in specs if not spec.family.is_output]
        usual += analysis.spec(inlet.node).family.usually_fed_by
    on_chip = source and not (family.is_buffer or family.is_store)
    common = [op for op in _COMMON.split() if not (on_chip and op in ("Load", "Output"))]
    rank = {op: index for index, op in enumerate(dict.fromkeys([*usual, *common]))}
    return sorted(specs, key=lambda spec: (rank.get(spec.name, len(rank)), spec.name))


def add_wired(
    analysis: Analysis, op: str, position: Point, source: Source | None = None, inlet: Inlet | None = None
) -> Edit:
    """Add an op at the nearest free spot, reading `source` and feeding `inlet`."""
    draft = start(analysis)
    node = data_for(analysis, inlet) if op == "Data" and inlet else new_node(analysis, op, source)
    node_id = draft.add(node, free_spot(analysis.graph.positions.values(), position))
    if source:
        draft.wire(node_id, _fitting_port(analysis, spec_of(op, analysis.rules), source) or 0, source)
    if inlet:
        draft.wire(*inlet, Source(node_id))
    return draft.edit(tr("Add {op}", op=op))


def data_for(analysis: Analysis, inlet: Inlet) -> Node:
    """A Data of a dtype that the input takes beside the node's others. A Gather's indices walk the gathered axis."""
    spec, context = analysis.spec(inlet.node), analysis.context(inlet.node)
    wired = [port for port, source in enumerate(context.node.inputs) if source and port != inlet.port]
    bound = {spec.input(port).type_var: context.view(port).dtype for port in wired}
    wanted = spec.input(inlet.port).type_var
    choices = spec.choices(wanted, bound, analysis.soc) or [FLOAT32]
    dtype = bound.get(wanted, FLOAT32 if FLOAT32 in choices else choices[0])
    access = None
    if spec.name == "Gather" and wired == [0] and (axes := context.view(0).axes):
        access = Access(axes=(axes[context.whole("axis") % len(axes)],))
    return replace(new_node(analysis, "Data"), params=Params(dtype=None if dtype == FLOAT32 else dtype, access=access))


def reads_buffers(spec: OpSpec) -> bool:
    return spec.family.reads_buffer


def can_pass_through(spec: OpSpec) -> bool:
    return bool(spec.inputs) and not spec.family.is_output


def can_splice(analysis: Analysis, node_id: int) -> bool:
    """Only a node without wires drops into one, so that tidying up never rewires."""
    wiring = analysis.wiring
    return can_pass_through(analysis.spec(node_id)) and not (wiring.producers(node_id) or wiring.consumers[node_id])


def splice(analysis: Analysis, what: str | int, inlet: Inlet, position: Point) -> Edit:
    """Put a new op, or a loose node, on the wire into `inlet`. What lies below makes room if it must."""
    draft, positions = start(analysis), analysis.graph.positions
    source = source_of(analysis, inlet)
    node_id = draft.add(new_node(analysis, what, source)) if isinstance(what, str) else what
    draft.wire(node_id, 0, source)
    draft.wire(*inlet, Source(node_id))
    x, y = positions[inlet.node]
    if source and not positions[source.node][1] + HEIGHT < position[1] < y - HEIGHT:
        draft.positions[node_id] = None
        position = draft.make_room((x, positions[source.node][1] + ROW))
    others = (draft.position(key) for key in positions if key != node_id)
    draft.positions[node_id] = free_spot(filter(None, others), position)
    return draft.edit(tr("Insert {op}", op=draft[node_id].op))


def replace_op(analysis: Analysis, node_id: int, op: str) -> Edit:
    """The wires stay where the new op has ports for them, and the parameters where it is of the same family."""
    old, fresh, spec = analysis.graph.nodes[node_id], new_node(analysis, op), spec_of(op, analysis.rules)
    draft = start(analysis)
    if op == old.op:
        return draft.edit("")
    count = max(len(fresh.inputs), len(old.inputs) * spec.has_dynamic_inputs)
    attrs = dict(fresh.attrs)
    if spec.family == analysis.spec(node_id).family or SIDES.get(op, "") == SIDES.get(old.op):
        attrs.update({key: value for key, value in old.attrs.items() if key in spec.attrs})
        if spec.group == analysis.spec(node_id).group and op != "Cast":
            fresh = replace(fresh, params=old.params, pins=old.pins[: len(spec.outputs)], kept=old.kept)
    is_unnamed = old.name.rstrip("0123456789").removesuffix("_") == old.op.lower()
    name = draft.claim_name(fresh.name) if is_unnamed else old.name
    inputs = (*old.inputs, *[None] * count)[:count]
    draft.nodes[node_id] = replace(fresh, name=name, inputs=inputs, attrs=attrs, loops=old.loops)
    outputs = 0 if spec.family.is_output else len(fresh.params.sizes) if op == "Split" else len(spec.outputs)
    for inlet, source in wires_from(analysis, node_id):
        if source.port >= outputs:
            draft.wire(*inlet, None)
    return draft.edit(tr("Replace {old} with {op}", old=old.op, op=op))


def wires_from(analysis: Analysis, node_id: int) -> Iterator[tuple[Inlet, Source]]:
    for consumer in sorted(analysis.wiring.consumers[node_id]):
        for port, source in enumerate(analysis.graph.nodes[consumer].inputs):
            if source and source.node == node_id:
                yield Inlet(consumer, port), source


def replug(analysis: Analysis, old: Inlet, new: Inlet) -> Edit:
    draft, source = start(analysis), source_of(analysis, old)
    if source and (reason := refusal(analysis, source, new.node)):
        raise InputError(reason)
    draft.wire(*old, None)
    draft.wire(*new, source)
    return draft.edit(tr("Connect {name}", name=draft[new.node].name))


def cut_wires(analysis: Analysis, inlets: Iterable[Inlet]) -> Edit:
    draft = start(analysis)
    for inlet in inlets:
        draft.wire(*inlet, None)
    return draft.edit(tr("Cut wires"))


def has_variable_ports(analysis: Analysis, node_id: int) -> bool:
    spec = analysis.spec(node_id)
    return spec.has_dynamic_inputs or spec.family.has_pieces


def change_ports(analysis: Analysis, node_id: int, *, more: bool) -> Edit:
    """One more or one fewer output of a Split, or input of another op. A loose input goes before a wired one."""
    node, label = analysis.graph.nodes[node_id], tr("Add a port") if more else tr("Remove a port")
    if node.op == "Split":
        sizes = node.params.sizes or (None, None)
        return update(
            analysis, node_id, label, params=replace(node.params, sizes=(*sizes, None) if more else sizes[:-1])
        )
    inputs = list(node.inputs)
    if not 0 < len(inputs) + (1 if more else -1) <= MAX_PORTS:
        raise InputError(tr("A node has from 1 to {most} inputs.", most=MAX_PORTS))
    if more:
        inputs.append(None)
    else:
        del inputs[max((port for port, source in enumerate(inputs) if not source), default=-1)]
    return update(analysis, node_id, label, inputs=tuple(inputs))


def swap_inputs(analysis: Analysis, node_id: int) -> Edit:
    first, second, *rest = analysis.graph.nodes[node_id].inputs
    return update(analysis, node_id, tr("Swap inputs"), inputs=(second, first, *rest))


def possible_sources(analysis: Analysis, node_id: int) -> list[Source]:
    """Every output that may feed the node, the nearest first."""
    graph = analysis.graph
    x, y = graph.positions[node_id]
    keys = graph.positions.keys() & graph.nodes.keys() - analysis.wiring.fed_by([node_id])
    nearest = sorted(keys, key=lambda key: (abs(graph.positions[key][0] - x) + abs(graph.positions[key][1] - y), key))
    readable = (key for key in nearest if not analysis.spec(key).family.is_output)
    return [Source(key, port) for key in readable for port in range(len(analysis.views(key)))]


def _fitting_port(analysis: Analysis, spec: OpSpec, source: Source) -> int | None:
    """The first input that takes the source's dtype."""
    views = analysis.views(source.node)
    for index, port in enumerate(spec.inputs):
        is_unchecked = not spec.socs or analysis.graph.header.fused or source.port >= len(views)
        if is_unchecked or spec.takes({port.type_var: views[source.port].dtype}, analysis.soc):
            return index
    return None
