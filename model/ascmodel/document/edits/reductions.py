"""A reduction gets other axes, and what was built on its old ones follows, also in later graphs."""

from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from itertools import accumulate
from operator import mul
from typing import cast

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.kernel.counts import Count, count_of, find_counts
from ascmodel.analysis.kernel.kernel import Kernel, NodeRef
from ascmodel.document.document import Document
from ascmodel.document.edits.axes import with_sizes
from ascmodel.document.sizes import scalars
from ascmodel.errors import InputError
from ascmodel.ir.document_edit import DocumentDraft, DocumentEdit
from ascmodel.ir.graph import Edit
from ascmodel.ir.header import size_of
from ascmodel.ir.node import Access
from ascmodel.ops.scalars import spelled
from ascmodel.symbols import ONE, ZERO, Expr, product
from ascmodel.traversal import reachable

_Move = tuple[Set[int], Set[int]]
"""In one graph: the axes that were reduced, and those that are now."""


def reduce_over(
    analysis: Analysis, node_id: int, axes: tuple[int, ...], label: str, document: Document | None = None
) -> Edit | DocumentEdit:
    """The Broadcasts that widen its result again take the new axes, and so does the divisor of a mean.

    With the `document`, so do the Loads that read the result in the other graphs of its kernel.
    """
    home = analysis.index if document else 0
    kernel = document.kernel(home) if document else Kernel({home: analysis})
    draft = DocumentDraft(document.graphs if document else [analysis.graph])
    draft[home].update(node_id, params=replace(analysis.graph.nodes[node_id].params, axes=axes))
    _Following(kernel, draft, NodeRef(home, node_id), axes).run()
    edit = draft.edit(label)
    return edit if edit.edits.keys() - {home} else edit.edits.get(home, Edit(label))


class _Following:
    def __init__(self, kernel: Kernel, draft: DocumentDraft, total: NodeRef, axes: tuple[int, ...]) -> None:
        self._kernel, self._draft, self._total, self._axes = kernel, draft, total, axes
        context = kernel.analyses[total.graph].context(total.node)
        self._extents, self._old = context.shaped().extents, set(context.family.chosen(context))
        self._moves: dict[int, _Move] = {total.graph: (self._old, set(axes))}

    def run(self) -> None:
        kernel = self._kernel
        for ref in reachable([self._total], self._readers):
            if kernel.family(ref).expands:
                self._follow_broadcast(ref)
            elif kernel.family(ref).is_load:
                self._follow_load(ref)
            elif kernel.family(ref).is_elementwise:
                self._follow_scalars(ref)
        with suppress(InputError):  # one less than a count of 1 has no reciprocal
            self._follow_counts()

    def _readers(self, ref: NodeRef) -> Sequence[NodeRef]:
        """Those that get a value of the reduction's shape."""
        kernel, family = self._kernel, self._kernel.family(ref)
        if family.is_store and self._is_plain(ref) and len(kernel.buffer_at[ref].stores) == 1:
            return [load for load in kernel.consumers(ref) if kernel.family(load).is_load and self._enter(load)]
        passes_on = ref == self._total or family.is_load or family.is_elementwise
        return kernel.consumers(ref) if passes_on else ()

    def _is_plain(self, ref: NodeRef) -> bool:
        """It writes or reads the whole result, in order."""
        kernel, view = self._kernel, self._kernel.view(ref)
        is_whole = product(view.repeats) is self._count(self._old) and view.is_contiguous
        return is_whole and ref in kernel.buffer_at and kernel.analyses[ref.graph].offset(ref.node) is ZERO

    def _count(self, reduced: Set[int]) -> Expr:
        return product(extent for axis, extent in self._extents.items() if axis not in reduced)

    def _enter(self, load: NodeRef) -> bool:
        """Whether the graph of a Load can follow. If it cannot, the checks between the graphs say so."""
        header, view = self._kernel.header(load.graph), self._kernel.view(load)
        if not self._is_plain(load):
            return False
        if load.graph not in self._moves and self._is_flat(load):
            self._draft[load.graph].header = with_sizes(header, {view.axes[0]: self._count(set(self._axes))}, {})
            self._moves[load.graph] = set(), set()
        elif load.graph not in self._moves:
            parts = _parts({axis: header.size(axis) for axis in view.axes}, self._extents)
            old, new = ({axis for axis in parts if parts[axis] <= set(each)} for each in (self._old, self._axes))
            are_whole = all(
                {part for axis in ours for part in parts[axis]} == self._extents.keys() & theirs
                for ours, theirs in ((old, self._old), (new, self._axes))
            )
            if not (parts and are_whole):
                return False
            self._moves[load.graph] = old, new
        return all(view.extents.get(axis) is ONE for axis in self._moves[load.graph][0])

    def _is_flat(self, load: NodeRef) -> bool:
        """Its graph has one loop, and only works on results element by element, as inductor's division of a mean."""
        kernel, header = self._kernel, self._kernel.header(load.graph)
        if len(header.axes) != 1 or kernel.view(load).extents != {axis.id: axis.size for axis in header.axes}:
            return False
        refs = [NodeRef(load.graph, key) for key in kernel.analyses[load.graph].graph.nodes]
        inputs = (ref for ref in refs if ref in kernel.buffer_at and not kernel.buffer_at[ref].stores)
        is_moving = any(kernel.family(ref).parameter and not kernel.family(ref).expands for ref in refs)
        return not is_moving and all(kernel.view(ref).is_single for ref in inputs)

    def _follow_broadcast(self, ref: NodeRef) -> None:
        (old, new), params = self._moves[ref.graph], self._kernel.node(ref).params
        if params.axes is not None and old <= set(params.axes) and old != new:
            targets = dict(zip(params.axes, params.sizes, strict=False))
            expanded = tuple(sorted({*params.axes} - old | new))
            sizes = tuple(map(targets.get, expanded))
            self._draft[ref.graph].update(
                ref.node, params=replace(params, axes=expanded, sizes=sizes if any(sizes) else ())
            )

    def _follow_load(self, load: NodeRef) -> None:
        kernel, data = self._kernel, self._kernel.source(load)
        is_alike = data and kernel.family(data).is_input and kernel.view(data).extents == kernel.view(load).extents
        if data and is_alike:
            self._reshape(data)
        if not is_alike or kernel.node(load).params.access:
            self._reshape(load)

    def _follow_scalars(self, user: NodeRef) -> None:
        """inductor gives a Scalar the shape of what it is used with."""
        kernel = self._kernel
        for source in filter(None, kernel.sources(user)):
            is_shaped = kernel.family(source).is_scalar and kernel.node(source).params.access
            if is_shaped and kernel.view(source).extents == kernel.view(user).extents:
                self._reshape(source)

    def _reshape(self, ref: NodeRef) -> None:
        """It gets a repeat of 1 on the reduced axes, and the whole size on those that no longer are."""
        (old, new), params = self._moves[ref.graph], self._kernel.node(ref).params
        access, is_scalar = params.access or Access(), self._kernel.family(ref).is_scalar
        extents = {axis: extent for axis, extent in access.extents if axis not in old | new}
        extents |= {axis: size_of(axis) for axis in sorted(old - new)} if is_scalar else dict.fromkeys(sorted(new), ONE)
        if old != new:
            access = replace(access, extents=tuple(extents.items()))
            self._draft[ref.graph].update(ref.node, params=replace(params, access=access))

    def _follow_counts(self) -> None:
        kernel, total = self._kernel, self._total
        counts = [count for count in find_counts(kernel) if count.is_sure and count.sums == (total,)]
        if counts and (source := kernel.source(total)) and (wire := kernel.node(total).inputs[0]):
            extents = kernel.general_view(source, wire.port).extents
            factors = tuple((total.graph, extents.get(axis, ONE)) for axis in self._axes)
            values: dict[Count, Expr | str] = {}
            for count in counts:
                present = cast(Expr, count.rule.value(count_of(kernel, factors)))
                own = cast(Expr, count.rule.value(product(extent for _, extent in factors)))
                is_named = count.scalar.graph == total.graph and own.symbols
                values[count] = own if is_named else spelled(present, kernel.node(count.scalar).params.dtype)
            scalars.set_values(kernel, self._draft, values)


def _parts(sizes: Mapping[int, Expr], extents: Mapping[int, Expr]) -> dict[int, set[int]]:
    """For each axis of `sizes`, the neighbouring axes of `extents` that it is together. Nothing if they do not fit."""
    found, waiting = {}, list(extents)
    for axis, size in sizes.items():
        products = accumulate((extents[each] for each in waiting), mul)
        length = next((count for count, whole in enumerate(products, 1) if whole is size), 0)
        if not length:
            return {}
        found[axis], waiting = set(waiting[:length]), waiting[length:]
    return {} if waiting else found
