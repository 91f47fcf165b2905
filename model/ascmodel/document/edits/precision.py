"""Set precision: one float dtype for a kernel's inputs and outputs, and one to compute in."""

from collections.abc import Iterator, Set

from msgspec.structs import replace

from ascmodel.analysis.kernel.kernel import Kernel, NodeRef, SharedBuffer
from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentDraft, DocumentEdit
from ascmodel.ir.draft import Draft
from ascmodel.ir.dtypes import BFLOAT16, FLOAT16, FLOAT32, dtype_name
from ascmodel.ir.graph import ROW
from ascmodel.ir.node import Node, Params, Source
from ascmodel.ops.casting import cast_steps
from ascmodel.ops.catalogue import SOCS, spec_of
from ascmodel.ops.dtypes import has_free_dtype
from ascmodel.ops.family import NodeContext
from ascmodel.ops.scalars import is_in_range, present_value
from ascmodel.traversal import reachable

PRECISIONS = (BFLOAT16, FLOAT16, FLOAT32)


def set_precision(
    document: Document, index: int, stored: int, computed: int, selection: Set[int] = frozenset()
) -> DocumentEdit:
    """For the kernel of a graph, or only for selected nodes of it. A selected wrapper stands for its graph.

    Reductions compute in float32, and so does an op that the SoC or one of its Scalars keeps from `computed`.
    """
    kernel, draft = document.kernel(index), DocumentDraft(document.graphs)
    scope = {ref for ref, _ in kernel.refs()} if not selection else {NodeRef(index, key) for key in selection}
    wrapped = {inner for wrapper, inner in kernel.wrappers if wrapper in scope}
    scope.update(NodeRef(graph, key) for graph in wrapped & kernel.bodies for key in kernel.analyses[graph].graph.nodes)
    chosen = {
        b for b in kernel.buffers if not scope.isdisjoint((*b.holders, *b.stores, *b.readers)) and _is_float(kernel, b)
    }
    cubes = {ref: _buffers_around(kernel, ref) for ref in kernel.where(lambda node: spec_of(node.op).group == "cube")}
    narrowed = _narrowed(kernel, cubes, chosen)
    dtypes = {
        buffer: stored if _is_outside(kernel, buffer) else _between(kernel, buffer, computed)
        for buffer in chosen.difference(*cubes.values())
    }
    dtypes |= {buffer: stored for ref in narrowed for buffer in cubes[ref]}
    for buffer, dtype in dtypes.items():
        for ref in buffer.holders:
            node = kernel.node(ref)
            params = node.params if any(node.inputs) else replace(node.params, dtype=dtype)
            draft[ref.graph].nodes[ref.node] = _unpinned(replace(node, params=params))
    for graph in kernel.bodies:
        if kernel.analyses[graph].wiring.cycle_of:
            raise InputError(tr("{graph} has a cycle. Cut one wire first.", graph=kernel.header(graph).name))
        _Retyping(kernel, graph, draft[graph], scope, dtypes, computed).run(dict.fromkeys(narrowed, stored))
    return draft.edit(tr("Set precision"))


def _is_outside(kernel: Kernel, buffer: SharedBuffer) -> bool:
    """An input or an output of the kernel, as against a buffer between its graphs."""
    outer = [ref for ref in buffer.holders if ref.graph not in kernel.bodies or len(kernel.analyses) == 1]
    return not (buffer.stores and buffer.readers) or any(kernel.family(ref).is_output for ref in outer)


def _between(kernel: Kernel, buffer: SharedBuffer, computed: int) -> int:
    """A sum may be too large for a narrow dtype."""
    sources = filter(None, map(kernel.source, buffer.stores))
    return FLOAT32 if any(kernel.family(source).reduces for source in sources) else computed


def _is_float(kernel: Kernel, buffer: SharedBuffer) -> bool:
    holders = [ref for ref in buffer.holders if ref.graph in kernel.bodies]
    return bool(holders) and all(kernel.view(r).dtype in PRECISIONS and not kernel.family(r).is_scalar for r in holders)


def _buffers_around(kernel: Kernel, cube: NodeRef) -> set[SharedBuffer]:
    """The matrix unit reads and writes these itself, with no room for a Cast."""
    sources = kernel.sources(cube)
    return {kernel.buffer_at[ref] for ref in (*sources, *kernel.consumers(cube)) if ref and ref in kernel.buffer_at}


def _narrowed(kernel: Kernel, cubes: dict[NodeRef, set[SharedBuffer]], chosen: Set[SharedBuffer]) -> set[NodeRef]:
    """The MatMuls that work in the dtype of the kernel's inputs, since they read nothing else."""

    def reads_inputs(ref: NodeRef) -> bool:
        sources = kernel.sources(ref)
        buffers = (source and kernel.buffer_at.get(source) for source in sources)
        return kernel.family(ref).multiplies_matrices and all(buffer and not buffer.stores for buffer in buffers)

    able = {ref for ref, buffers in cubes.items() if buffers <= chosen and reads_inputs(ref)}
    while stuck := {ref for ref in able for other in cubes.keys() - able if cubes[ref] & cubes[other]}:
        able -= stuck
    return able


def _unpinned(node: Node) -> Node:
    if not node.pins:
        return node
    pins = tuple(replace(pin, dtype=None) for pin in node.pins)
    return replace(node, pins=pins if replace(node, pins=pins).is_pinned else ())


class _Retyping:
    """Takes out one graph's Casts between floats, gives each node its dtype, and casts where two differ."""

    def __init__(
        self,
        kernel: Kernel,
        graph: int,
        draft: Draft,
        scope: Set[NodeRef],
        buffers: dict[SharedBuffer, int],
        dtype: int,
    ) -> None:
        self._kernel, self._graph, self._draft, self._buffers, self._computed = kernel, graph, draft, buffers, dtype
        self._analysis = analysis = kernel.analyses[graph]
        self._scope = {key for key in analysis.graph.nodes if (graph, key) in scope}
        self._new: dict[Source, int] = {}
        self._made: dict[tuple[Source, int], Source] = {}
        self._added: dict[int, int] = {}
        casts = {key for key in analysis.graph.nodes if self._is_float_cast(key)}
        refs = (NodeRef(graph, key) for key in analysis.graph.nodes if casts)
        retyped = {
            ref.node for ref in refs if kernel.buffer_at.get(ref) in buffers and not kernel.family(ref).is_buffer
        }

        def casts_beside(key: int) -> Set[int]:
            return casts & (analysis.wiring.producers(key) | analysis.wiring.consumers[key])

        self._casts = casts.intersection(reachable(self._scope | retyped, casts_beside)) if casts else casts

    def run(self, cubes: dict[NodeRef, int]) -> None:
        for key in self._analysis.wiring.order():
            if key not in self._casts:
                self._retype(key, cubes.get(NodeRef(self._graph, key)))
        nodes, used = self._draft.all_nodes(), {source.node for source in self._made.values()}
        kept = (node for key, node in nodes.items() if key not in self._casts or key in used)
        read = {source.node for node in kept for source in node.inputs if source}
        scalars = {source.node for source, _ in self._made if self._draft[source.node].op == "Scalar"}
        self._draft.remove((self._casts | scalars) - read)
        self._place()

    def _old(self, source: Source) -> int | None:
        views = self._analysis.plain_views(source.node)
        return views[source.port].dtype if source.port < len(views) else None

    def _is_float_cast(self, key: int) -> bool:
        node = self._analysis.graph.nodes[key]
        source = node.inputs[0] if node.op == "Cast" and node.inputs else None
        return source is not None and self._old(source) in PRECISIONS and self._old(Source(key)) in PRECISIONS

    def _origin(self, source: Source) -> Source:
        while source.node in self._casts and (above := self._analysis.graph.nodes[source.node].inputs[0]):
            source = above
        return source

    def _retype(self, key: int, cube_dtype: int | None) -> None:
        if (family := self._analysis.spec(key).family).is_buffer or family.is_scalar:
            return
        node, ref, context = self._draft[key], NodeRef(self._graph, key), self._analysis.context(key)
        floats = {port: source for port, source in enumerate(node.inputs) if source and self._old(source) in PRECISIONS}
        dtype = self._buffers.get(buffer) if (buffer := self._kernel.buffer_at.get(ref)) else None
        if not (context.family.reads_buffer or context.family.is_store):
            is_free = key in self._scope and context.family.is_known and context.spec.group not in ("cube", "custom")
            dtype = next(self._possible(key, context, floats), None) if is_free else cube_dtype
        for port, source in () if context.family.reads_buffer else floats.items():
            wanted = context.view(port).dtype if dtype is None else dtype
            if (given := self._as(self._origin(source), wanted)) != source:
                self._draft.wire(key, port, given)
        outputs = [port for port, view in enumerate(self._analysis.plain_views(key)) if view.dtype in PRECISIONS]
        if dtype is not None:
            self._new.update({Source(key, port): dtype for port in outputs})
            node = _unpinned(self._draft[key])
            if any(has_free_dtype(context, port) for port in outputs) and not context.family.reads_buffer:
                node = replace(node, params=replace(node.params, dtype=None if floats else dtype))
            self._draft.nodes[key] = node

    def _possible(self, key: int, context: NodeContext, floats: dict[int, Source]) -> Iterator[int]:
        """With no SoC chosen, a narrow dtype must suit both."""
        spec, views, soc = context.spec, self._analysis.plain_views(key), self._analysis.soc
        old = {spec.input(port).type_var: tensor.view.dtype for port, tensor in context.connected}
        old |= {spec.output(port).type_var: view.dtype for port, view in enumerate(views)}
        sources = (self._analysis.graph.nodes[self._origin(source).node] for source in floats.values())
        values = [present_value(context.header, node) for node in sources if node.op == "Scalar"]
        for dtype in (FLOAT32,) if context.family.reduces else (self._computed, FLOAT32):
            bound = {var: dtype if code in PRECISIONS else code for var, code in old.items()}
            socs = [soc] if soc or dtype == FLOAT32 else [each for each in SOCS if spec.rows(each)]
            if all(spec.takes(bound, each) for each in socs) and all(is_in_range(value, dtype) for value in values):
                yield dtype

    def _as(self, source: Source, dtype: int) -> Source:
        """The value in this dtype. Each conversion is made once, by a Cast that was there if there is one."""
        given = self._new[source] if source in self._new else self._old(source)
        if given == dtype or given is None:
            return source
        if (source, dtype) not in self._made:
            node = self._draft[source.node]
            if node.op == "Scalar":
                self._made[source, dtype] = self._scalar_as(source, dtype)
            elif len(steps := cast_steps(given, dtype, self._analysis.soc) or (dtype,)) > 1:
                self._made[source, dtype] = self._cast(self._as(source, steps[0]), dtype)
            else:
                self._made[source, dtype] = self._cast(source, dtype)
        return self._made[source, dtype]

    def _scalar_as(self, source: Source, dtype: int) -> Source:
        node = self._analysis.graph.nodes[source.node]
        new = _unpinned(replace(node, params=replace(node.params, dtype=dtype)))
        if (
            len(self._analysis.wiring.consumers[source.node]) == 1
            and not self._casts & self._analysis.wiring.consumers[source.node]
        ):
            self._draft.nodes[source.node] = new
            return source
        return Source(self._draft.add_beside(new, source.node))

    def _cast(self, source: Source, dtype: int) -> Source:
        for key in sorted(self._analysis.wiring.consumers.get(source.node, set()) & self._casts):
            if self._draft[key].inputs[0] == source and self._old(Source(key)) == dtype:
                return Source(key)
        name = f"to_{dtype_name(dtype)}"
        key = self._draft.add(Node(name, "Cast", (source,), params=Params(dtype=dtype)))
        self._new[Source(key)], self._added[key] = dtype, source.node
        return Source(key)

    def _place(self) -> None:
        """Each new Cast goes below its input. One new row serves all that start from the same row."""
        rows: dict[int, None] = {}
        for key, above in self._added.items():
            if at := self._draft.position(above):
                spot = (at[0], at[1] + ROW)
                has_row = any((other := self._draft.position(each)) and other[1] == spot[1] for each in rows)
                self._draft.positions[key] = spot if has_row else self._draft.make_room(spot)
                rows[key] = None
