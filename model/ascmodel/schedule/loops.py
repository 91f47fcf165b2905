"""The loop nest, with each node at its level, and the tree of split and merged axes."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ascmodel.analysis.analysis import Analysis
from ascmodel.i18n import tr
from ascmodel.ir.header import AxisKind, Header
from ascmodel.ir.vectors import AXES, LOOP_AXIS, field_of, number, numbers
from ascmodel.schedule.names import axis_kind


class OutlineEntry(NamedTuple):
    """One line of an indented list: an axis or a node."""

    depth: int
    axis: int | None = None
    node_id: int | None = None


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


def loop_nest(analysis: Analysis) -> Iterator[OutlineEntry]:
    """Neighbouring nodes share the loops that they have in common."""
    around: tuple[int, ...] = ()
    for node_id in running_order(analysis):
        loops = real_loops(analysis, node_id)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(around, loops, strict=False)))
        yield from (OutlineEntry(depth, loops[depth]) for depth in range(shared, len(loops)))
        yield OutlineEntry(len(loops), node_id=node_id)
        around = loops


def axis_tree(header: Header) -> Iterator[OutlineEntry]:
    """Each axis under the one that it was made from. A merged axis stands under its last part."""

    def below(parent: int | None, depth: int) -> Iterator[OutlineEntry]:
        for axis in header.by_id.values():
            if max((each for each in axis.parents if each in header.by_id and each < axis.id), default=None) == parent:
                yield OutlineEntry(depth, axis.id)
                yield from below(axis.id, depth + 1)

    return below(None, 0)


def describe_loop(header: Header, axis: int) -> str:
    """`ceil(s0/z0t_size), over tiles`."""
    kind = header.by_id[axis].kind if axis in header.by_id else AxisKind.ORIGINAL
    return header.size(axis).text if kind == AxisKind.ORIGINAL else f"{header.size(axis)}, {axis_kind(kind)}"


def describe_vector(analysis: Analysis, node_id: int) -> str:
    axes = numbers(analysis.kept(node_id), field_of(0, AXES))
    return tr("vector {axes}", axes=" × ".join(map(analysis.graph.header.axis_name, axes))) if axes else ""
