"""Between the toolchain's graphs, which spell out every view, and ours, which store intent."""

from collections import Counter
from collections.abc import Hashable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.inference import intent_of
from ascmodel.analysis.scheduling import lift_schedule
from ascmodel.analysis.wiring import Wiring
from ascmodel.errors import InputError, Refusal
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import AxisKind, Header
from ascmodel.ir.node import Node
from ascmodel.ir.view import NO_PIN, Pin, View
from ascmodel.ops.access import generalise, lift_offset
from ascmodel.ops.catalogue import spec_of
from ascmodel.ops.derivation import apply_pins, derive, overlay
from ascmodel.ops.family import Family, NodeContext, Tensor
from ascmodel.symbols import Expr


def lift(spelled: Graph) -> Graph:
    """Recover the intent of a graph whose views are all given as pins, and pin only what that does not explain.

    A field that a pin leaves as None is one that the file does not state, and is derived. A node's `loops` are as the
    file states them; the header's are found here.
    """
    header = replace(spelled.header, loops=spelled.header.loops or _usual_loops(spelled))
    spelled = lift_schedule(Graph(header, spelled.nodes, spelled.positions, spelled.notes))
    header, wiring = spelled.header, Wiring(spelled.nodes)
    nodes = dict(spelled.nodes)
    outputs: dict[int, tuple[Tensor, ...]] = {}
    tensors: dict[tuple[View, Family], Tensor] = {}
    memo: dict[Hashable, tuple[Node, tuple[Tensor, ...]]] = {}
    for node_id in wiring.order():
        node = nodes[node_id]
        inputs = wiring.inputs(node_id, node, outputs)
        key = intent_of(node), inputs
        if key not in memo:
            context = NodeContext(node, spec_of(node.op), header, inputs)
            lifted, views = lift_node(context)
            family = context.spec.family
            memo[key] = lifted, tuple(tensors.setdefault((view, family), Tensor(view, family)) for view in views)
        lifted, outputs[node_id] = memo[key]
        attrs = {**node.attrs, "offset": lifted.attrs["offset"]} if "offset" in node.attrs else node.attrs
        nodes[node_id] = replace(node, attrs=attrs, params=lifted.params, pins=lifted.pins, loops=lifted.loops)
    return Graph(header, nodes, spelled.positions, spelled.notes)


def spell_out(analysis: Analysis) -> Graph:
    """The inverse of `lift`, for writers: every view as a full pin, every node with its loops, no stand-ins."""
    graph = analysis.graph
    for node_id, node in graph.nodes.items():
        if not analysis.is_computable(node_id):
            raise InputError(tr("The sizes of {name} cannot be computed. Fix its error first.", name=node.name))
        if node.op == "Scalar" and isinstance(value := analysis.attrs(node_id).get("value"), Expr):
            message = tr(
                "The value of {name} is {value}, but the toolchain takes only a number.", name=node.name, value=value
            )
            raise Refusal(message)
    nodes = {
        node_id: replace(
            node,
            attrs=analysis.attrs(node_id),
            pins=tuple(map(Pin.of, analysis.views(node_id))),
            loops=graph.header.loops_of(node),
            kept=analysis.kept(node_id),
        )
        for node_id, node in graph.ordered()
    }
    return Graph(replace(graph.header, loops=graph.header.nest, schedule=None), nodes, graph.positions, graph.notes)


def with_lifted_schedule(analysis: Analysis) -> Analysis:
    """A document of format 1 pins the tiled views. Lifted again, it has a schedule. The nodes keep their ids."""
    header = analysis.graph.header
    if header.schedule or header.fused or all(header.roots.get(axis) == (axis,) for axis in header.loops):
        return analysis
    graph = lift(spell_out(analysis))
    return Analysis(graph, analysis.soc, analysis.rules, analysis.index) if graph.header.schedule else analysis


def _usual_loops(graph: Graph) -> tuple[int, ...]:
    votes: Counter[tuple[int, ...]] = Counter()
    for node in graph.nodes.values():
        if node.loops and all(axis in graph.header.by_id for axis in node.loops):
            votes[node.loops] += 1 if spec_of(node.op).group == "buffer" else 4
    original = tuple(axis.id for axis in graph.header.axes if axis.kind == AxisKind.ORIGINAL)
    return votes.most_common(1)[0][0] if votes else original


def lift_node(context: NodeContext) -> tuple[Node, tuple[View, ...]]:
    """One node lifted, and its views."""
    with suppress(InputError):
        return _explain(context)
    # Sizes that overflow cannot be explained, so the node keeps what the file states.
    return context.node, (View(FLOAT32),) * context.output_count


def _explain(context: NodeContext) -> tuple[Node, tuple[View, ...]]:
    header, node = context.header, context.node
    stated = apply_pins(context, derive(context)[: len(node.pins) or None])
    params = context.family.lift(context, stated)
    if replace(node.pin(0), dtype=None) == NO_PIN:
        params = replace(node.params, dtype=params.dtype)
    offset, attrs = node.attrs.get("offset"), node.attrs
    if isinstance(offset, Expr):
        attrs = {**attrs, "offset": lift_offset(header, offset, params.access)}
    node = replace(node, attrs=attrs, params=params, loops=None if node.loops == header.nest else node.loops)
    context = NodeContext(node, context.spec, header, context.inputs)
    derived = derive(context)
    pins = [_residue(header, view, node.pin(port)) for port, view in enumerate(derived)]
    counts_outputs = len(pins) > len(
        context.family.derive(NodeContext(replace(node, pins=()), context.spec, header, context.inputs))
    )
    while pins and pins[-1] == NO_PIN and not counts_outputs:
        pins.pop()
    node = replace(node, pins=tuple(pins))
    return node, apply_pins(NodeContext(node, context.spec, header, context.inputs), derived)


def _residue(header: Header, derived: View, stated: Pin) -> Pin:
    """The least pin that turns the derived view into the stated one."""
    axes = derived.axes if stated.axes is None else stated.axes
    pin = Pin(
        dtype=None if stated.dtype == derived.dtype else stated.dtype,
        axes=None if axes == derived.axes else axes,
        repeats=_differences(header, derived.repeats, stated.repeats, dict(enumerate(axes))),
    )
    return replace(pin, strides=_differences(header, overlay(header, derived, pin).strides, stated.strides, {}))


def _differences(
    header: Header, derived: tuple[Expr, ...], stated: tuple[Expr | None, ...] | None, axes: Mapping[int, int]
) -> tuple[Expr | None, ...] | None:
    if stated is None or stated == derived:
        return None
    same_rank = len(stated) == len(derived)
    return tuple(
        None if value is None or (same_rank and value is derived[index]) else generalise(header, value, axes.get(index))
        for index, value in enumerate(stated)
    )
