"""A body, with its loops settled, as a graph."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count

from ascmodel.analysis.lifting import lift
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis, Header
from ascmodel.ir.node import AttrValue, Node, Params, Source
from ascmodel.ir.view import Pin, View
from ascmodel.linked_text import Span
from ascmodel.lowering.body import Body
from ascmodel.lowering.dtypes import stored_as
from ascmodel.lowering.planned import SECOND_OUTPUT, PlannedNode
from ascmodel.lowering.whole_reads import BufferRead, WholeRead
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import ONE, ZERO, Expr, contiguous_strides, product, symbol
from ascmodel.tensors.labels import Labels
from ascmodel.tensors.terms.affine import Affine
from ascmodel.tensors.terms.sizes import Dims
from ascmodel.tensors.terms.term import Term, TermKind
from ascmodel.traversal import reachable


class Namer:
    """Gives each node of a kernel a name of its own, and remembers where in the text it came from."""

    def __init__(self, labels: Labels, is_taken: Callable[[str], bool] = lambda _: False) -> None:
        self.labels, self._is_taken = labels, is_taken
        self.spans: dict[str, Span | None] = {}
        self._reserved = set(labels.names.values())
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))

    def name(self, wanted: str, origin: Term | None, *, is_chosen: bool = False) -> str:
        """A name that the user chose is kept for the node that it was chosen for."""
        name = wanted
        while name in self.spans or self._is_taken(name) or (name in self._reserved and not is_chosen):
            name, is_chosen = f"{wanted}_{next(self._numbers[wanted])}", False
        self.spans[name] = self.labels.spans.get(origin) if origin else None
        return name

    def stem(self, buffer: Term) -> str:
        return self.labels.names.get(buffer, "part")


def needed(ends: Iterable[PlannedNode]) -> list[PlannedNode]:
    """Each after its inputs."""
    return sorted(reachable(ends, lambda node: node.inputs), key=lambda node: node.serial)


def buffers_of(node: PlannedNode) -> list[Term]:
    if node.op == "Load":
        return [node.detail[0]]
    return [read.buffer for read in node.detail.reads] if isinstance(node.detail, WholeRead) else []


def shape_of(buffer: Term) -> Dims:
    shape: Dims = buffer.detail[1] if buffer.kind is TermKind.ARGUMENT else buffer.shape
    return shape


def plain_node(
    planned: PlannedNode, inputs: Sequence[Source], namer: Namer, axis_ids: Mapping[int, int], sizes: Mapping[int, Expr]
) -> Node:
    """A node that addresses no memory. `axis_ids` and `sizes` are by the axes of its loops."""
    op, params, attrs = planned.op, Params(), dict[str, AttrValue]()
    stem = op.lower()
    if op == "Scalar":
        value = planned.detail
        params, attrs = Params(dtype=planned.dtype), {"value": value if isinstance(value, Expr) else repr(value)}
    elif op == "Cast":
        params = Params(dtype=planned.dtype)
    elif op == "Broadcast":
        grown = sorted(planned.loops - planned.inputs[0].loops, key=lambda loop: axis_ids[loop.axis])
        targets = tuple(None if loop.extent is sizes[loop.axis] else loop.extent for loop in grown)
        params = Params(axes=tuple(axis_ids[loop.axis] for loop in grown), sizes=targets if any(targets) else ())
    elif op == "Concat":
        params = Params(axes=(axis_ids[planned.detail],))
    elif CATALOGUE[op].family.reduces:
        params = Params(axes=tuple(sorted(axis_ids[loop.axis] for loop in planned.detail)))
    else:
        attrs = dict(planned.detail)
    name = namer.name(planned.name or stem, planned.origin, is_chosen=bool(planned.name))
    return Node(name, op, tuple(inputs), attrs, params)


class GraphDraft:
    """Nodes that address memory state their views, and lifting turns those into intent."""

    def __init__(self, name: str, sizes: Sequence[Expr], namer: Namer) -> None:
        self.name, self.namer = name, namer
        self.sizes = list(sizes) or [ONE]
        self.loops = tuple(range(len(self.sizes)))
        self.nodes: dict[int, Node] = {}
        self._outputs = count()

    def add(self, node: Node) -> Source:
        self.nodes[len(self.nodes)] = node
        return Source(len(self.nodes) - 1)

    def spare_axis(self, size: Expr, taken: Iterable[int | None], *, may_loop: bool) -> int:
        """An axis of this size: a new one, outside the loops, if all are taken."""
        fitting = (axis for axis, each in enumerate(self.sizes) if each is size and axis not in taken)
        axis = next((axis for axis in fitting if may_loop or axis not in self.loops), len(self.sizes))
        self.sizes[axis : axis + 1] = [size]
        return axis

    def own_view(self, buffer: Term, walks: Sequence[View]) -> View:
        """The buffer's own shape, with each dim on the axis that walks it."""
        dtype, shape = stored_as(buffer.dtype), tuple(size for size in shape_of(buffer) if size is not ONE)
        walkers = {stride: axis for walk in walks[::-1] for axis, stride in zip(walk.axes, walk.strides, strict=True)}
        chosen: list[int | None] = []
        for stride in contiguous_strides(shape):
            axis = walkers.get(stride, walkers.get(-stride))
            chosen.append(None if axis in chosen else axis)
        for dim, size in enumerate(shape):
            if chosen[dim] is None:
                is_spare = buffer.kind is TermKind.ARGUMENT or not walks
                chosen[dim] = self.spare_axis(size, chosen, may_loop=True) if is_spare else -1 - dim
        extents = {axis: size for axis, size in zip(chosen, shape, strict=True) if axis is not None}
        on_loops = dict.fromkeys(self.loops, ONE) | extents
        is_on_loops = len(on_loops) == len(self.loops)
        is_in_order = is_on_loops and [axis for axis in on_loops if axis in extents] == list(extents)
        only_leads = not extents or tuple(extents) == self.loops[-len(extents) :]
        if is_in_order and (only_leads or any(walk.repeats == tuple(on_loops.values()) for walk in walks)):
            extents = on_loops
        if buffer.kind is not TermKind.ARGUMENT and tuple(extents) != self.loops and walks:
            # The toolchain turns this Data into a Workspace, which must lie on the loops.
            whole = (walk for walk in walks if product(walk.repeats) is product(shape))
            dense = (walk for walk in whole if walk.is_contiguous)
            return next(dense, View.contiguous(dtype, self.loops, (*[ONE] * (len(self.loops) - 1), product(shape))))
        return View.contiguous(dtype, tuple(extents), tuple(extents.values()))

    def data(self, buffer: Term, index: int, view: View) -> Source:
        name = self.namer.name(self.namer.stem(buffer), buffer, is_chosen=buffer.kind is TermKind.ARGUMENT)
        return self.add(Node(name, "Data", (), {"index": index}, pins=(Pin.of(view),)))

    def load(self, data: Source, name: str, view: View, offset: Expr = ZERO) -> Source:
        attrs = {} if offset is ZERO else {"offset": offset}
        return self.add(Node(name, "Load", (data,), attrs, pins=(Pin.of(view),)))

    def output(self, value: Source, result: Term, view: View, stem: str) -> None:
        store = self.add(Node(self.namer.name(f"{stem}_store", result), "Store", (value,), pins=(Pin.of(view),)))
        self.add(Node(self.namer.name(f"{stem}_out", result), "Output", (store,), {"index": next(self._outputs)}))

    def graph(self, symbols: Iterable[str]) -> Graph:
        axes = tuple(Axis(axis, f"z{axis}", size) for axis, size in enumerate(self.sizes))
        return lift(Graph(Header(self.name, axes, self.loops, tuple(map(symbol, symbols))), self.nodes))


def fill(draft: GraphDraft, body: Body, buffers: Sequence[Term], stems: Sequence[str]) -> None:
    """`buffers` become the Data, in order, and `stems` name the Outputs."""
    ids = {axis: place for place, axis in enumerate(body.nest.order)}
    planned, namer = needed(node for _, node, _ in body.stores), draft.namer

    def view_of(dtype: int, address: Affine) -> View:
        steps = {ids[loop.axis]: (loop.extent, step) for loop, step in address.steps}
        repeats, strides = zip(*(steps.get(axis, (ONE, ZERO)) for axis in draft.loops), strict=True)
        return View(dtype, draft.loops, repeats, strides)

    def whole_view(read: BufferRead) -> View:
        axes: list[int] = []
        for axis, size in read.dims:
            axes.append(draft.spare_axis(size, axes, may_loop=False) if axis is None else ids[axis])
        return View.contiguous(stored_as(read.buffer.dtype), tuple(axes), tuple(size for _, size in read.dims))

    def operand(node: PlannedNode, port: int, read: BufferRead) -> Source:
        if CATALOGUE[node.op].family.reads_buffer:
            return data[read.buffer]
        # The toolchain takes the operands of a product in the order of their Loads' names.
        name = namer.name(f"in{port + 1}_{namer.stem(read.buffer)}_load", read.buffer)
        return draft.load(data[read.buffer], name, whole_view(read))

    stated: dict[Term, View] = {}
    walks: defaultdict[Term, list[View]] = defaultdict(list)
    for node in planned:
        if node.op == "Load":
            walks[node.detail[0]].append(view_of(node.dtype, node.detail[1]))
        for read in node.detail.reads if isinstance(node.detail, WholeRead) else ():
            stated.setdefault(read.buffer, whole_view(read))
    data = {
        buffer: draft.data(buffer, index, stated.get(buffer) or draft.own_view(buffer, walks[buffer]))
        for index, buffer in enumerate(buffers)
    }
    made: dict[PlannedNode, Source] = {}
    for node in planned:
        if node.op == "Load":
            buffer, address = node.detail
            chosen = node.name if node.name != namer.stem(buffer) else None
            name = namer.name(chosen or f"{namer.stem(buffer)}_load", node.origin, is_chosen=bool(chosen))
            made[node] = draft.load(data[buffer], name, view_of(node.dtype, address), address.start)
        elif node.op == SECOND_OUTPUT:
            made[node] = made[node.inputs[0]]._replace(port=1)
        elif isinstance(node.detail, WholeRead):
            inputs = tuple(operand(node, port, read) for port, read in enumerate(node.detail.reads))
            name = namer.name(node.name or node.op.lower(), node.origin, is_chosen=bool(node.name))
            made[node] = draft.add(Node(name, node.op, inputs, dict(node.detail.attrs)))
        else:
            made[node] = draft.add(plain_node(node, [made[each] for each in node.inputs], namer, ids, body.nest.sizes))
    for (result, node, address), stem in zip(body.stores, stems, strict=True):
        draft.output(made[node], result, view_of(node.dtype, address), stem)
