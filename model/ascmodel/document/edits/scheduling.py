"""Edits of the schedule: splitting, merging and reordering loops, and choosing what a tile holds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.lifting import with_lifted_schedule
from ascmodel.document.edits.axes import remove_axis, remove_symbol, used_symbols
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import Edit
from ascmodel.ir.header import Axis, AxisKind, Header, Schedule
from ascmodel.ir.node import Node
from ascmodel.ir.tiling import Regrouping, regrouped, regroupings
from ascmodel.ir.vectors import ALIGN, AXES, LOOP_AXIS, STRIDES, field_of, number, numbers, usual_align
from ascmodel.ir.view import View
from ascmodel.names import FreeNames
from ascmodel.symbols import ONE, Expr, ceiling, is_name, product, symbol

_TILE_FIELDS = (AXES, ALIGN, STRIDES)


def split_axis(analysis: Analysis, axis: int, *, over_cores: bool = False, size: Expr | None = None) -> Edit:
    """A tile split gives `zT` and `zt`, and a block split `zB` and `zb`. By default the inner size is a new symbol."""
    work = _Work(analysis, [axis])
    header, whole = work.header, work.header.by_id[axis]
    letter, kinds = (
        ("b", (AxisKind.BLOCK_OUT, AxisKind.BLOCK_IN)) if over_cores else ("t", (AxisKind.TILE_OUT, AxisKind.TILE_IN))
    )
    first = max(header.by_id) + 1
    names = _free_name(header, whole.name + letter.upper()), _free_name(header, whole.name + letter)
    declared: tuple[Expr, ...] = ()
    if size is None and whole.size is not ONE:
        taken, stem = used_symbols(analysis), names[1] if is_name(names[1]) else f"z{first + 1}"
        size = symbol(next(name for n in count() if (name := f"{stem}{n or ''}_size") not in taken))
        declared = (size,)
    size = size or ONE
    if size.integer is not None and size.integer < 1:
        raise InputError(tr("A tile holds at least 1 element."))
    halves = (
        Axis(first, names[0], ceiling(whole.size / size), kinds[0], (axis,), first + 1),
        Axis(first + 1, names[1], size, kinds[1], (axis,), first),
    )
    work.add_axes(halves, declared)
    work.regroup([axis], [first, first + 1])
    return work.edit(tr("Split {axis}", axis=whole.name))


def merge_axes(analysis: Analysis, axes: Sequence[int]) -> Edit:
    """The merged loop takes the place of the outermost. Views that are contiguous on the axes merge them too."""
    work = _Work(analysis, axes)
    header = work.header
    sources = tuple(axis for axis in header.nest if axis in axes)
    if len(sources) < 2:
        raise InputError(tr("Choose two or more loops to merge."))
    name = _free_name(header, "".join(map(header.axis_name, sources)))
    merged = Axis(max(header.by_id) + 1, name, product(map(header.size, sources)), AxisKind.MERGED, sources)
    work.add_axes((merged,))
    work.regroup(sources, [merged.id])
    return work.edit(tr("Merge into {axis}", axis=name))


def reorder_loops(analysis: Analysis, order: Sequence[int]) -> Edit:
    """No value changes: each axis keeps its stride. Views follow, unless an op finds its axes by position."""
    work = _Work(analysis, order)
    nest = work.header.nest
    if sorted(order) != sorted(nest):
        raise InputError(tr("Name each loop once: {names}.", names=", ".join(map(work.header.axis_name, nest))))
    if tuple(order) == nest:
        return Edit("")
    contexts = map(work.analysis.context, work.analysis.graph.nodes)
    is_free = not work.header.graph_type and not any(
        each.family.whole_axes(each) or each.family.index_port or each.family.reorders for each in contexts
    )
    work.change(loops=tuple(order), orders_views=is_free)
    work.map_nodes(lambda _, node: replace(node, loops=None) if sorted(node.loops or ()) == sorted(nest) else node)
    return work.edit(tr("Reorder the loops"))


def set_loop_axis(analysis: Analysis, axis: int | None) -> Edit:
    """For all nodes. The loops inside it are vectorised."""
    work = _Work(analysis, [] if axis is None else [axis])
    work.change(loop_axis=axis, vectorised=None)
    work.map_nodes(lambda _, node: _without(node, LOOP_AXIS, *_TILE_FIELDS))
    return work.edit(tr("Choose the loop axis"))


def set_vectorised(analysis: Analysis, axes: Sequence[int]) -> Edit:
    """For all nodes: the axes that a tile holds in UB."""
    work = _Work(analysis, axes)
    work.change(vectorised=tuple(axis for axis in work.header.nest if axis in axes))
    work.map_nodes(lambda _, node: _without(node, *_TILE_FIELDS))
    return work.edit(tr("Choose the vectorised axes"))


def making(header: Header, axis: int) -> Regrouping | None:
    """The split or merge that made an axis, if nothing has been built on it."""
    steps = (step for step in regroupings(header) if axis in step.results)
    return next((step for step in steps if set(step.results) <= set(header.nest)), None)


def take_back(analysis: Analysis, axis: int) -> Edit:
    """Undo the split or merge that made a loop."""
    work = _Work(analysis, [axis])
    header = work.header
    if (step := making(header, axis)) is None:
        raise InputError(tr("Take back the later splits and merges first."))
    work.regroup(step.results, step.sources)
    left = [made for made in step.results if any(made in view.axes for view in work.plain_views())]
    if left:
        raise InputError(tr("A node has a view that is pinned to {axis}.", axis=header.axis_name(left[0])))
    for made in reversed(step.results):
        work.analysis.apply(remove_axis(work.analysis, made))
    for name in header.size(step.results[-1]).symbols if step.is_split else ():
        with suppress(InputError):  # it is still used
            work.analysis.apply(remove_symbol(work.analysis, name))
    return work.edit(tr("Take back {axis}", axis=header.axis_name(axis)))


def without_schedule(original: Analysis) -> Analysis:
    """A copy with every split and merge taken back, and with no tiles."""
    analysis = Analysis(original.graph.snapshot(), original.soc, original.rules)
    while made := [axis for axis in analysis.graph.header.nest if making(analysis.graph.header, axis)]:
        analysis.apply(take_back(analysis, max(made)))
    analysis.apply(set_loop_axis(analysis, None))
    analysis.apply(Edit("", replace(analysis.graph.header, schedule=None)))
    return analysis


class _Work:
    """A copy of the graph that has a schedule. It is changed step by step, and then compared with the original."""

    def __init__(self, original: Analysis, loops: Sequence[int]) -> None:
        self._original = original.graph
        self.analysis = Analysis(with_lifted_schedule(original).graph.snapshot(), original.soc, original.rules)
        header = self.header
        if header.fused:
            raise InputError(tr("A fused graph has no loops. Open one of its kernels."))
        if outside := [axis for axis in loops if axis not in header.nest]:
            raise InputError(tr("{axis} is not a loop of this graph.", axis=header.axis_name(outside[0])))
        if header.schedule is None:
            self._leave_tables_plain()
        self._apply(
            replace(header, schedule=replace(header.schedule or Schedule(()), loops=header.nest, is_edited=True))
        )

    @property
    def header(self) -> Header:
        return self.analysis.graph.header

    def plain_views(self) -> list[View]:
        return [view for node_id in self.analysis.graph.nodes for view in self.analysis.plain_views(node_id)]

    def change(self, **fields: object) -> None:
        assert self.header.schedule
        self._apply(replace(self.header, schedule=replace(self.header.schedule, **fields)))

    def add_axes(self, axes: tuple[Axis, ...], size_vars: tuple[Expr, ...] = ()) -> None:
        header = self.header
        self._apply(replace(header, axes=header.axes + axes, size_vars=header.size_vars + size_vars))

    def regroup(self, old: Sequence[int], new: Sequence[int]) -> None:
        """Put the new loops in place of the old, wherever a list of loops names them."""
        schedule, nest = self.header.schedule, self.header.nest
        assert schedule
        self.change(
            loops=regrouped(nest, old, new),
            loop_axis=new[-1] if schedule.loop_axis in old else schedule.loop_axis,
            vectorised=schedule.vectorised and _held(schedule.vectorised, old, new),
        )

        def follow(node_id: int, node: Node) -> Node:
            is_plain = self.analysis.spec(node_id).family.is_buffer and node.loops != nest
            loops = node.loops if is_plain else node.loops and regrouped(node.loops, old, new)
            kept = {LOOP_AXIS: new[-1]} if number(node.kept, LOOP_AXIS) in old else {}
            return replace(node, loops=loops, kept={**node.kept, **kept})

        self.map_nodes(follow)
        self.map_nodes(lambda node_id, node: _with_tiles(node, self.analysis.views(node_id), old, new))

    def edit(self, label: str) -> Edit:
        draft, header = Draft(self._original), self.header
        draft.header = (
            replace(header, schedule=None) if header.schedule == Schedule(header.loops, is_edited=True) else header
        )
        draft.nodes = dict(self.analysis.graph.nodes)
        return draft.edit(label)

    def _apply(self, header: Header) -> None:
        self.analysis.apply(Edit("", header))

    def map_nodes(self, change: Callable[[int, Node], Node]) -> None:
        draft = Draft(self.analysis.graph)
        draft.nodes = {node_id: change(node_id, node) for node_id, node in self.analysis.graph.nodes.items()}
        self.analysis.apply(draft.edit(""))

    def _leave_tables_plain(self) -> None:
        """A Gather finds the axes of its buffers by position, so their views are never tiled."""
        analysis = self.analysis
        gathers = (node_id for node_id in analysis.graph.nodes if analysis.spec(node_id).family.index_port)
        tables = {table for node_id in gathers for table in analysis.wiring.producers(node_id)}
        loops = self.header.loops
        self.map_nodes(
            lambda node_id, node: (
                replace(node, loops=node.loops or loops)
                if node_id in tables and analysis.spec(node_id).family.is_buffer
                else node
            )
        )


def _held(axes: tuple[int, ...], old: Sequence[int], new: Sequence[int]) -> tuple[int, ...]:
    """A tile that held only some of the old axes holds the new ones whole."""
    return regrouped(axes, [axis for axis in old if axis in axes], new) if set(old) & set(axes) else axes


def _with_tiles(node: Node, views: Sequence[View], old: Sequence[int], new: Sequence[int]) -> Node:
    kept = dict(node.kept)
    for port, view in enumerate(views):
        before = numbers(kept, field_of(port, AXES))
        wanted = {*before, *_held(before, old, new)}
        if (axes := tuple(axis for axis in view.axes if axis in wanted)) != before and set(old) & set(before):
            kept.pop(field_of(port, STRIDES), None)
            kept |= {field_of(port, AXES): axes, field_of(port, ALIGN): usual_align(view, axes)}
    return replace(node, kept=kept)


def _without(node: Node, *endings: str) -> Node:
    return replace(node, kept={path: value for path, value in node.kept.items() if not path.endswith(endings)})


def _free_name(header: Header, wanted: str) -> str:
    return FreeNames(axis.name for axis in header.axes).claim(wanted)
