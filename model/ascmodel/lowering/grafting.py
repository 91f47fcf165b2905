"""Terms over nodes that a graph already has, added to it on its own loops."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.lifting import lift_node
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.dtypes import BOOL, UINT8
from ascmodel.ir.node import Node, Source
from ascmodel.ir.view import Pin, View
from ascmodel.lowering.body import Body, ExistingNode
from ascmodel.lowering.graphs import Namer, buffers_of, needed, plain_node
from ascmodel.lowering.planned import EXISTING, SECOND_OUTPUT, PlannedNode
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.ops.family import NodeContext, Tensor
from ascmodel.symbols import ONE, ZERO, Expr, is_one
from ascmodel.tensors.labels import Labels
from ascmodel.tensors.terms.affine import Affine, Position, loops_of
from ascmodel.tensors.terms.promotion import known_dtype
from ascmodel.tensors.terms.sizes import typical
from ascmodel.tensors.terms.term import Term, TermKind, term
from ascmodel.traversal import reachable

_MOST_FITS = 20


def term_of(analysis: Analysis, source: Source, *, is_numpy: bool = False) -> Term:
    """An output of a node, with a dim for each of its axes. A buffer stands for its Load."""
    node, family = analysis.graph.nodes[source.node], analysis.spec(source.node).family
    views = analysis.plain_views(source.node)
    if family.is_buffer and not family.is_scalar:
        readers = (key for key in sorted(analysis.wiring.consumers[source.node]) if analysis.spec(key).family.is_load)
        whole = (key for key in readers if analysis.context(key).offset is ZERO)
        if (
            load := next((key for key in whole if not views[0].repeats or analysis.plain_views(key) == views), None)
        ) is not None:
            return term_of(analysis, Source(load), is_numpy=is_numpy)
    if family.is_store or family.is_output or source.port >= len(views) or not views[source.port].is_parallel:
        raise InputError(tr("{name} gives no value to compute with.", name=node.name))
    view = views[source.port]
    known_dtype(view.dtype)
    is_buffer = family.is_buffer and not family.is_scalar
    view = analysis.context(source.node).loop_view(view.dtype) if is_buffer and not view.repeats else view
    buffer = source if is_buffer else node.inputs[0] if family.is_load and node.inputs else None
    offset = analysis.context(source.node).offset if family.is_load else ZERO
    existing = ExistingNode(None if is_buffer else source, view, family.is_scalar, buffer, offset)
    shape = () if family.is_scalar else tuple(ONE if is_one(size) else size for size in view.repeats)
    is_truth = view.dtype == UINT8 and _is_truth(analysis, source.node)
    return term(TermKind.NODE, (), existing, shape, BOOL if is_truth else view.dtype, is_numpy=is_numpy)


def _is_truth(analysis: Analysis, node_id: int) -> bool:
    for _ in range(8):
        node = analysis.graph.nodes[node_id]
        if not analysis.spec(node_id).family.expands or not (node.inputs and node.inputs[0]):
            break
        node_id = node.inputs[0].node
    return analysis.spec(node_id).group == "compare" and node.op not in ("Where", "Select", "MaskedFill")


def graft(analysis: Analysis, draft: Draft, results: Sequence[Term], labels: Labels) -> list[Source]:
    """Adds the nodes to the draft, and returns what gives each result."""
    leaves = [
        each for each in reachable(results, lambda each: each.sources) if each.kind is TermKind.NODE and each.shape
    ]
    axes = max((leaf.detail.view.axes for leaf in leaves), key=len, default=draft.header.loops)
    for extents in _extents(axes, leaves, results) if axes else ():
        body = Body(analysis.soc, labels, lambda _: False, {})
        for axis, extent in extents.items():
            body.nest.adopt(axis, extent)
        ends = [_fitted(body, result, axes) for result in results]
        if all(ends):
            return _add(analysis, draft, [end for end in ends if end], axes, labels)
    raise InputError(
        tr("This needs other loops than the graph has, or a graph of its own. Write it in the Formula panel instead.")
    )


def _extents(axes: tuple[int, ...], leaves: Sequence[Term], results: Sequence[Term]) -> Iterator[dict[int, Expr]]:
    """How far each loop runs: as far as the nodes, or only as far as the slices that are taken of them."""
    extents = dict.fromkeys(axes, ONE)
    for leaf in leaves:
        for axis, size in zip(leaf.detail.view.axes, leaf.shape, strict=True):
            if axis in extents:
                extents[axis] = max(extents[axis], size, key=typical)
    yield extents
    reduced = (
        each.sources[0] for each in reachable(results, lambda each: each.sources) if each.kind is TermKind.REDUCE
    )
    for shape in dict.fromkeys(each.shape for each in (*results, *reduced) if each.rank == len(axes)):
        yield dict(zip(axes, shape, strict=True))


def _fitted(body: Body, result: Term, axes: tuple[int, ...]) -> PlannedNode | None:
    """A result of lower rank lies on whichever axes let it be computed there."""
    dims = [dim for dim, size in enumerate(result.shape) if size is not ONE or result.rank == len(axes)]
    for chosen in list(combinations(axes, len(dims)))[:_MOST_FITS]:
        on = dict(zip(dims, chosen, strict=True))
        index: Position = tuple(Affine.along(on.get(dim, 0), size) for dim, size in enumerate(result.shape))
        end = body.value(result, index)
        end = body.planner.spread(end, loops_of(index)) if result.shape else end
        if all(_can_stand(node, axes) for node in needed([end])):
            return end
    return None


def _can_stand(node: PlannedNode, axes: tuple[int, ...]) -> bool:
    if node.op == EXISTING:
        return bool(node.detail.view.axes == axes or not node.loops)
    return not buffers_of(node) or (node.op == "Load" and isinstance(node.detail[0], Source))


def _add(
    analysis: Analysis, draft: Draft, ends: list[PlannedNode], axes: tuple[int, ...], labels: Labels
) -> list[Source]:
    namer, header = Namer(labels, analysis.is_name_taken), draft.header
    ids, sizes = {axis: axis for axis in axes}, {axis: header.size(axis) for axis in axes}
    made: dict[PlannedNode, Source] = {}
    for planned in needed(ends):
        if isinstance(planned.detail, ExistingNode) and planned.detail.source:
            made[planned] = planned.detail.source
        elif planned.op == SECOND_OUTPUT:
            made[planned] = made[planned.inputs[0]]._replace(port=1)
        elif planned.op == "Load":
            made[planned] = Source(draft.add(_load(analysis, planned, axes, namer)))
        else:
            made[planned] = Source(
                draft.add(plain_node(planned, [made[each] for each in planned.inputs], namer, ids, sizes))
            )
    return [made[end] for end in ends]


def _load(analysis: Analysis, planned: PlannedNode, axes: tuple[int, ...], namer: Namer) -> Node:
    buffer, address = planned.detail
    steps = {loop.axis: (loop.extent, step) for loop, step in address.steps}
    repeats, strides = zip(*(steps.get(axis, (ONE, ZERO)) for axis in axes), strict=True)
    name = namer.name(planned.name or f"{analysis.graph.nodes[buffer.node].name}_load", None, is_chosen=True)
    attrs = {} if address.start is ZERO else {"offset": address.start}
    node = Node(name, "Load", (buffer,), attrs, pins=(Pin.of(View(planned.dtype, axes, repeats, strides)),))
    given = Tensor(analysis.plain_views(buffer.node)[buffer.port], analysis.spec(buffer.node).family)
    return lift_node(NodeContext(node, CATALOGUE["Load"], analysis.graph.header, (given,)))[0]
