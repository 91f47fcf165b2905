"""The loop nest, with each node at its level."""

from dataclasses import dataclass, field

from ascmodel.analysis.analysis import Analysis
from ascmodel.i18n import tr
from ascmodel.ir.header import AxisKind, Header
from ascmodel.ir.vectors import AXES, LOOP_AXIS, field_of, number, numbers
from ascmodel.schedule.names import axis_kind


@dataclass
class Loop:
    axis: int | None
    """None for the kernel itself."""
    body: "list[Loop | int]" = field(default_factory=list)
    """Inner loops and node ids, in the order in which they run."""


def running_order(analysis: Analysis) -> list[int]:
    """The nodes that compute: in the order of the file, which the scheduler sets, if the wires allow it."""
    order, producers = sorted(analysis.graph.nodes), analysis.wiring.producers
    if any(source > node_id for node_id in order for source in producers(node_id)):
        order = analysis.wiring.order()
    families = ((node_id, analysis.spec(node_id).family) for node_id in order)
    return [node_id for node_id, family in families if not (family.is_buffer or family.is_scalar)]


def real_loops(analysis: Analysis, node_id: int) -> tuple[int, ...]:
    """Up to its loop axis. Before one is chosen, all loops are real."""
    loops = analysis.graph.header.loops_of(analysis.graph.nodes[node_id])
    axis = number(analysis.kept(node_id), LOOP_AXIS)
    return loops[: loops.index(axis) + 1] if axis in loops else loops


def loop_nest(analysis: Analysis) -> Loop:
    """Neighbouring nodes share the loops that they have in common."""
    kernel = Loop(None)
    for node_id in running_order(analysis):
        level = kernel
        for axis in real_loops(analysis, node_id):
            last = level.body[-1] if level.body else None
            if not (isinstance(last, Loop) and last.axis == axis):
                level.body.append(last := Loop(axis))
            level = last
        level.body.append(node_id)
    return kernel


def describe_loop(header: Header, axis: int) -> str:
    """`ceil(s0/z0t_size), over tiles`."""
    kind = header.by_id[axis].kind if axis in header.by_id else AxisKind.ORIGINAL
    return header.size(axis).text if kind == AxisKind.ORIGINAL else f"{header.size(axis)}, {axis_kind(kind)}"


def describe_vector(analysis: Analysis, node_id: int) -> str:
    axes = numbers(analysis.kept(node_id), field_of(0, AXES))
    return tr("vector {axes}", axes=" × ".join(map(analysis.graph.header.axis_name, axes))) if axes else ""
