"""A new loop axis, such as a batch. The data gets it, and the weights do not."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

from msgspec.structs import replace

from ascmodel.analysis.kernel.kernel import Kernel, NodeRef, SharedBuffer
from ascmodel.analysis.kernel.links import AxisRef, Links
from ascmodel.document.axes import fresh_axis, renumber_axes
from ascmodel.document.document import Document
from ascmodel.document.sizes.shared import used_symbols
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentDraft, DocumentEdit
from ascmodel.ir.draft import Draft
from ascmodel.ir.header import Axis, size_of
from ascmodel.ir.node import Access, Node, Params
from ascmodel.ir.view import Pin
from ascmodel.ops.addresses import Walk
from ascmodel.ops.families.buffers import Accessor
from ascmodel.symbols import ONE, Expr, as_expr, ceiling, product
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
    grown, length_of = _grown(links), cache(partial(_length, links))
    for graph in sorted({ref.graph for ref in grown} | ({index} & set(kernel.bodies)) or kernel.bodies):
        _Growth(links, draft[graph], graph, grown, length_of, outermost).add(axis.name, axis.size)
    return draft.edit(tr("Add axis {axis}", axis=axis.name))


def _grown(links: Links) -> set[NodeRef]:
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
            return not _is_table(kernel, buffer)
        walks = [(ref, links.dims(ref)) for ref in buffer.readers or buffer.holders if ref.graph in kernel.bodies]
        return any(not kernel.header(r.graph).loops or any(dim.ref in leading for dim in dims) for r, dims in walks)

    def following(ref: NodeRef) -> Iterator[NodeRef]:
        buffer = kernel.buffer_at.get(ref) if kernel.family(ref).is_store else None
        return (each for each in (buffer.holders if buffer else kernel.consumers(ref)) if each.graph in kernel.bodies)

    inputs = [buffer for buffer in kernel.buffers if not buffer.stores and is_data(buffer)]
    starts = [ref for buffer in inputs for ref in buffer.holders if ref.graph in kernel.bodies]
    # A constant that fills a whole tensor is as free to grow as the data.
    fills = (ref for ref, node in kernel.refs() if node.params.access and not isinstance(kernel.family(ref), Accessor))
    starts += (ref for ref in fills if not kernel.view(ref).is_single)
    return set(reachable((ref for ref in starts if not kernel.family(ref).is_scalar), following))


def _is_table(kernel: Kernel, buffer: SharedBuffer | None) -> bool:
    """A Gather's table is a weight, and its indices are the data."""
    return bool(buffer and any(kernel.node(ref).op == "Gather" for ref in buffer.readers))


def _length(links: Links, buffer: SharedBuffer) -> Expr:
    """As far as any node reaches into it."""
    kernel = links.kernel
    refs = (ref for ref in (*buffer.stores, *buffer.readers, *buffer.holders) if ref.graph in kernel.bodies)
    walks = {Walk(kernel.view(ref), kernel.analyses[ref.graph].offset(ref.node)): ref.graph for ref in refs}
    return max(((graph, walk.reach()[1] + 1) for walk, graph in walks.items()), key=lambda end: links.number(*end))[1]


class _Growth:
    """One graph gets the axis."""

    def __init__(
        self,
        links: Links,
        draft: Draft,
        graph: int,
        grown: set[NodeRef],
        length_of: Callable[[SharedBuffer], Expr],
        outermost: bool,
    ) -> None:
        self._length_of = length_of
        self._links, self._draft, self._graph, self._grown, self._outermost = links, draft, graph, grown, outermost
        self._kernel: Kernel = links.kernel
        self._axis = max(draft.header.by_id, default=-1) + 1

    def add(self, name: str, size: Expr) -> None:
        draft, header = self._draft, self._draft.header
        refs = [NodeRef(self._graph, key) for key in draft.graph.nodes]
        for ref in refs:
            draft.nodes[ref.node] = self._node(ref)
        for ref in refs:
            self._broadcast_inputs(ref)
        draft.header = replace(
            header,
            axes=(*header.axes, Axis(self._axis, name, size)),
            loops=self._with(header.loops, self._axis),
            schedule=header.schedule and replace(header.schedule, loops=self._with(header.schedule.loops, self._axis)),
            size_vars=(*header.size_vars, size),
            samples={**header.samples, size.text: SAMPLE},
        )
        if self._outermost:  # so that the axes are listed in the order of the loops
            renumber_axes(draft, [self._axis, *header.by_id])

    def _with(self, values: tuple[T, ...], new: T) -> tuple[T, ...]:
        return (new, *values) if self._outermost else (*values, new)

    def _listed(self, axes: tuple[int, ...] | None) -> tuple[int, ...] | None:
        return axes and self._with(axes, self._axis)

    def _node(self, ref: NodeRef) -> Node:
        node, family = self._kernel.node(ref), self._kernel.family(ref)
        params, attrs = node.params, node.attrs
        if family.parameter == "order":
            params = replace(
                params, axes=self._listed(family.chosen(self._kernel.analyses[ref.graph].context(ref.node)))
            )
        elif family.parameter and params.axes is None and not self._outermost:  # the usual choice is the last axis
            params = replace(params, axes=family.chosen(self._kernel.analyses[ref.graph].context(ref.node)) or None)
        if isinstance(family, Accessor) or params.access:
            params = replace(params, access=self._access(ref, node))
        if ref in self._grown and not self._outermost and isinstance(offset := attrs.get("offset"), Expr | int):
            attrs = {**attrs, "offset": as_expr(offset) * size_of(self._axis)}
        pins = tuple(self._pin(ref, pin) for pin in node.pins)
        return replace(node, attrs=attrs, params=params, pins=pins, loops=self._listed(node.loops))

    def _pin(self, ref: NodeRef, pin: Pin) -> Pin:
        def longer(values: tuple[Expr | None, ...] | None) -> tuple[Expr | None, ...] | None:
            return values and self._with(values, None)

        return replace(pin, axes=self._listed(pin.axes), repeats=longer(pin.repeats), strides=longer(pin.strides))

    def _access(self, ref: NodeRef, node: Node) -> Access | None:
        family, old, view = self._kernel.family(ref), node.params.access, self._kernel.view(ref)
        if _is_table(self._kernel, self._kernel.buffer_at.get(ref)) and family.is_buffer:
            return replace(old or Access(), axes=view.axes)
        source = self._kernel.source(ref)
        follows = old is None and source is not None and bool(self._kernel.view(source).repeats)
        if follows or not view.axes or (family.is_scalar and view.is_single):
            return old and replace(old, axes=self._listed(old.axes))
        access = old or Access()
        access = replace(access, axes=self._listed(access.axes), order=self._listed(access.order) or ())
        if family.is_scalar or not isinstance(family, Accessor):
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
        if buffer is None or (not (dims := links.dims(ref)) and not kernel.family(ref).has_offset):
            return access
        end = self._length_of(buffer)
        if not dims:
            return replace(access, strides=(*access.strides, (self._axis, end)))
        if links.number(ref.graph, end) > dims[-1].high:
            stride = kernel.header(ref.graph).resolve(dims[-1].stride)
            with suppress(InputError):
                rows = ceiling(end / (stride if links.number(ref.graph, stride) > 0 else -stride))
                return replace(access, parent=tuple({**dict(access.parent), dims[-1].axis: rows}.items()))
        return access

    def _broadcast_inputs(self, ref: NodeRef) -> None:
        """Where a weight meets the data."""
        kernel, draft = self._kernel, self._draft
        if ref not in self._grown or not kernel.family(ref).on_chip:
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
