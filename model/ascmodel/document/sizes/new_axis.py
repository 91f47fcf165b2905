"""A new loop axis, such as a batch. The data gets it, and the weights do not."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TypeVar

from msgspec.structs import replace

from ascmodel.analysis.kernel.kernel import Kernel, NodeRef, SharedBuffer
from ascmodel.analysis.kernel.links import AxisRef, Links, is_dense
from ascmodel.document.document import Document
from ascmodel.document.edits.axes import fresh_axis, renumber_axes
from ascmodel.document.sizes.shared import used_symbols
from ascmodel.errors import InputError, Refusal
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentDraft, DocumentEdit
from ascmodel.ir.draft import Draft
from ascmodel.ir.header import Axis, size_of
from ascmodel.ir.node import Access, Node, Params
from ascmodel.ir.view import Pin, View
from ascmodel.ops.access import walk
from ascmodel.ops.addresses import Walk
from ascmodel.symbols import ONE, ZERO, Expr, as_expr, ceiling, is_whole, product
from ascmodel.traversal import reachable

SAMPLE = 4

T = TypeVar("T")


def add_axis(document: Document, index: int, *, outermost: bool = True) -> DocumentEdit:
    """It is sized by a new symbol. Each element of it computes what the kernel computed before."""
    links, draft = document.links(index), DocumentDraft(document.graphs)
    kernel = links.kernel
    headers = [kernel.header(graph) for graph in kernel.bodies]
    if not headers:
        raise InputError(tr("A fused graph has no axes of its own."))
    axis = fresh_axis(headers, used_symbols(document, index))
    held = set(_held(kernel, outermost))
    grown, length_of = _grown(links, held), cache(partial(_length, links))
    _refuse_misfits(kernel, grown, held, outermost)
    for graph in sorted({ref.graph for ref in grown} | ({index} & set(kernel.bodies)) or kernel.bodies):
        _Growth(links, draft[graph], graph, grown, held, length_of, outermost).add(axis.name, axis.size)
    return draft.edit(tr("Add axis {axis}", axis=axis.name))


def _grown(links: Links, held: set[SharedBuffer]) -> set[NodeRef]:
    """The nodes whose values differ along the new axis. A weight is an input that the outermost loop holds still."""
    kernel = links.kernel

    def volume(graph: int) -> int:
        return links.number(graph, product(map(size_of, kernel.header(graph).loops)))

    leading, led = set[AxisRef](), set[int]()
    for graph in sorted(kernel.bodies, key=volume, reverse=True):
        if graph not in led:
            led.update(links.joined(graph))
            leading.update(
                ref for axis in kernel.header(graph).loops[:1] for ref in links.related(AxisRef(graph, axis))
            )

    def is_data(buffer: SharedBuffer) -> bool:
        users = (user for holder in buffer.holders for user in kernel.consumers(holder))
        if any(kernel.family(user).index_port is not None for user in users):
            return buffer not in held
        walks = [(ref, links.dims(ref)) for ref in buffer.readers or buffer.holders if ref.graph in kernel.bodies]
        return any(not kernel.header(r.graph).loops or any(dim.ref in leading for dim in dims) for r, dims in walks)

    def following(ref: NodeRef) -> Iterator[NodeRef]:
        buffer = kernel.buffer_at.get(ref) if kernel.family(ref).is_store else None
        return (each for each in (buffer.holders if buffer else kernel.consumers(ref)) if each.graph in kernel.bodies)

    inputs = [buffer for buffer in kernel.buffers if not buffer.stores and is_data(buffer)]
    starts = [ref for buffer in inputs for ref in buffer.holders if ref.graph in kernel.bodies]
    # A constant that fills a whole tensor is as free to grow as the data.
    fills = (ref for ref in kernel.where(lambda node: node.params.access) if not kernel.family(ref).has_access)
    starts += (ref for ref in fills if not kernel.view(ref).is_single)
    return set(reachable((ref for ref in starts if not kernel.family(ref).is_scalar), following))


def _gathered_dim(kernel: Kernel, ref: NodeRef) -> int:
    context = kernel.analyses[ref.graph].context(ref.node)
    return context.whole("axis") % max(len(context.shaped(0).axes), 1)


def _held(kernel: Kernel, outermost: bool) -> Iterator[SharedBuffer]:
    """Of a Gather's table and indices, only the one that gives the result that end of its shape gets the axis."""
    for ref in kernel.having("Gather"):
        table, indices = kernel.source(ref, 0), kernel.source(ref, 1)
        if table and indices and kernel.analyses[ref.graph].is_computable(ref.node):
            end = 0 if outermost else len(kernel.view(table).axes) - 1
            if buffer := kernel.buffer_at.get(table if _gathered_dim(kernel, ref) == end else indices):
                yield buffer


def _refuse_misfits(kernel: Kernel, grown: set[NodeRef], held: set[SharedBuffer], outermost: bool) -> None:
    for ref in sorted(grown) if held or not outermost else ():
        family, analysis = kernel.family(ref), kernel.analyses[ref.graph]
        if family.is_buffer and kernel.buffer_at.get(ref) in held:
            message = tr("{name} would get the new axis, but a Gather needs it as it is.", name=kernel.title(ref))
            raise Refusal(message)
        is_positional = not family.parameter and analysis.is_computable(ref.node)
        if not outermost and is_positional and family.whole_axes(analysis.context(ref.node)):
            message = tr("{name} works on its last axis, so a new axis can only go outermost.", name=kernel.title(ref))
            raise Refusal(message)


def _length(links: Links, buffer: SharedBuffer) -> Expr:
    """As far as any node reaches into it, and on to the end of that row unless one walk shows all of it."""
    kernel = links.kernel
    refs = [ref for ref in (*buffer.stores, *buffer.readers, *buffer.holders) if ref.graph in kernel.bodies]
    walks = {Walk(kernel.view(ref), kernel.analyses[ref.graph].offset(ref.node)): ref for ref in refs}
    ends = {ref: each.reach()[1] + 1 for each, ref in walks.items()}
    if len(set(ends.values())) == 1 and any(each.view.is_contiguous and each.offset is ZERO for each in walks):
        return next(iter(ends.values()))
    last = max(ends, key=lambda ref: (links.number(ref.graph, ends[ref]), is_dense(links.dims(ref))))
    end, dims = ends[last], links.dims(last)
    if not dims or is_dense(dims):
        return end
    header, outer = kernel.header(last.graph), dims[-1]
    stride = header.resolve(outer.stride) * (1 if links.number(last.graph, outer.stride) > 0 else -1)
    rows = header.resolve(outer.extent) if links.number(last.graph, end) <= outer.high else ceiling(end / stride)
    return rows * stride


class _Growth:
    """One graph gets the axis."""

    def __init__(
        self,
        links: Links,
        draft: Draft,
        graph: int,
        grown: set[NodeRef],
        held: set[SharedBuffer],
        length_of: Callable[[SharedBuffer], Expr],
        outermost: bool,
    ) -> None:
        self._length_of, self._held = length_of, held
        self._links, self._draft, self._graph, self._grown, self._outermost = links, draft, graph, grown, outermost
        self._kernel: Kernel = links.kernel
        self._axis = max(draft.header.by_id, default=-1) + 1

    def add(self, name: str, size: Expr) -> None:
        draft, header = self._draft, self._draft.header
        refs = [NodeRef(self._graph, key) for key in draft.graph.nodes]
        draft.header = replace(
            header,
            axes=(*header.axes, Axis(self._axis, name, size)),
            loops=self._with(header.loops, self._axis),
            schedule=header.schedule and replace(header.schedule, loops=self._with(header.schedule.loops, self._axis)),
            size_vars=(*header.size_vars, size),
            samples={**header.samples, size.text: SAMPLE},
        )
        for ref in refs:
            draft.nodes[ref.node] = self._node(ref)
        consumers = self._kernel.analyses[self._graph].wiring.consumers
        for key in sorted({key for ref in refs if ref not in self._grown for key in consumers[ref.node]}):
            self._broadcast_inputs(NodeRef(self._graph, key))
        if self._outermost:  # so that the axes are listed in the order of the loops
            renumber_axes(draft, [self._axis, *header.by_id])

    def _with(self, values: tuple[T, ...], new: T) -> tuple[T, ...]:
        return (new, *values) if self._outermost else (*values, new)

    def _listed(self, axes: tuple[int, ...] | None) -> tuple[int, ...] | None:
        return axes and self._with(axes, self._axis)

    def _node(self, ref: NodeRef) -> Node:
        node, family = self._kernel.node(ref), self._kernel.family(ref)
        params, attrs = node.params, node.attrs
        if (family.is_elementwise or family.is_scalar) and not (params.access or node.pins or node.loops):
            return node
        if family.parameter == "order":
            params = replace(
                params, axes=self._listed(family.chosen(self._kernel.analyses[ref.graph].context(ref.node)))
            )
        elif family.parameter and params.axes is None and not self._outermost:  # the usual choice is the last axis
            params = replace(params, axes=family.chosen(self._kernel.analyses[ref.graph].context(ref.node)) or None)
        if family.has_access or params.access:
            params = replace(params, access=self._access(ref, node))
        if ref in self._grown and not self._outermost and isinstance(offset := attrs.get("offset"), Expr | int):
            attrs = {**attrs, "offset": as_expr(offset) * size_of(self._axis)}
        if family.index_port is not None and self._kernel.source(ref) in self._grown:
            attrs = {**attrs, "axis": _gathered_dim(self._kernel, ref) + self._outermost}
        pins = tuple(self._pin(ref, pin) for pin in node.pins)
        node = replace(node, attrs=attrs, params=params, pins=pins, loops=self._listed(node.loops))
        return family.batched(node) if ref in self._grown else node

    def _pin(self, ref: NodeRef, pin: Pin) -> Pin:
        def longer(values: tuple[Expr | None, ...] | None) -> tuple[Expr | None, ...] | None:
            return values and self._with(values, None)

        return replace(pin, axes=self._listed(pin.axes), repeats=longer(pin.repeats), strides=longer(pin.strides))

    def _access(self, ref: NodeRef, node: Node) -> Access | None:
        family, old, view = self._kernel.family(ref), node.params.access, self._kernel.view(ref)
        if self._kernel.buffer_at.get(ref) in self._held and family.is_buffer:
            return replace(old or Access(), axes=view.axes)
        source = self._kernel.source(ref)
        follows = old is None and source is not None and bool(self._kernel.view(source).repeats)
        if follows or not view.axes or (family.is_scalar and view.is_single):
            return old and replace(old, axes=self._listed(old.axes))
        access = old or Access()
        access = replace(access, axes=self._listed(access.axes), order=self._listed(access.order) or ())
        if family.is_scalar or not family.has_access:
            is_full = not view.is_single
            return replace(access, extents=(*access.extents, (self._axis, size_of(self._axis) if is_full else ONE)))
        if ref not in self._grown:
            return (
                old
                if family.is_store and old is None
                else replace(access, extents=(*access.extents, (self._axis, ONE)))
            )
        if self._outermost:
            access = self._spanning(ref, access)
        else:
            access = replace(access, strides=tuple((axis, step * size_of(self._axis)) for axis, step in access.strides))
        return None if old is None and access == Access() else access

    def _spanning(self, ref: NodeRef, access: Access) -> Access:
        """One step along the new axis passes the whole buffer, of which the node may walk only a part."""
        kernel, links, buffer = self._kernel, self._links, self._kernel.buffer_at.get(ref)
        if buffer is None:
            return access
        end, header, view = self._length_of(buffer), self._draft.header, kernel.view(ref)
        is_whole_buffer = not (access.order or access.parent or access.strides) and product(view.repeats) is end
        if is_whole_buffer or (not (dims := links.dims(ref)) and not kernel.family(ref).has_offset):
            return access
        base = View.contiguous(view.dtype, (self._axis, *view.axes), (size_of(self._axis), *view.repeats))
        tries = [access]
        if dims and links.number(ref.graph, end) > dims[-1].high:
            rows = end / header.resolve(dims[-1].stride) * (1 if links.number(ref.graph, dims[-1].stride) > 0 else -1)
            parent = tuple({**dict(access.parent), dims[-1].axis: rows}.items())
            tries += [replace(access, parent=parent)] if is_whole(rows) else []
        stated = replace(access, strides=(*access.strides, (self._axis, end)))
        return next((each for each in tries if walk(header, each, base).strides[0] is end), stated)

    def _broadcast_inputs(self, ref: NodeRef) -> None:
        """Where a weight meets the data. A MatMul repeats its weight by itself."""
        kernel, draft = self._kernel, self._draft
        if ref not in self._grown or not kernel.family(ref).on_chip or kernel.family(ref).multiplies_matrices:
            return
        for port, tensor in kernel.analyses[ref.graph].context(ref.node).connected:
            source = kernel.source(ref, port)
            if source is None or source in self._grown or tensor.is_scalar or tensor.is_buffer:
                continue
            params = draft[source.node].params
            if kernel.family(source).expands and self._grown.issuperset(kernel.consumers(source)):
                if params.axes is not None and self._axis not in params.axes:
                    sizes = params.sizes and self._with(
                        (*params.sizes, *[None] * len(params.axes))[: len(params.axes)], None
                    )
                    draft.update(
                        source.node, params=replace(params, axes=self._with(params.axes, self._axis), sizes=sizes)
                    )
            else:
                draft.insert(ref.node, port, Node("broadcast", "Broadcast", params=Params(axes=(self._axis,))))
