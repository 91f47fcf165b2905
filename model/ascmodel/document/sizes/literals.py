"""Strides, offsets and extents that were written as plain numbers, restated in terms of the axes that change.

A multiple of a size follows it. Any other number that may depend on the size is unclear, and the user is asked.
"""

from collections.abc import Callable, Iterable
from math import gcd
from operator import eq

from msgspec.structs import replace

from ascmodel.analysis.kernel.kernel import NodeRef, general
from ascmodel.analysis.kernel.links import AxisRef, Dim, Links, is_dense, side_by_side
from ascmodel.document.sizes.spreading import NewSizes, whole_quotient
from ascmodel.ir.header import size_of
from ascmodel.ir.node import Access, Node, PerAxis
from ascmodel.ir.view import Pin, View
from ascmodel.ops.access import walk
from ascmodel.symbols import ONE, ZERO, Expr, as_expr, floor, product, total


def has_literals(node: Node) -> bool:
    if node.pins or any(node.params.sizes) or node.attrs.get("offset", 0) not in (0, ZERO):
        return True
    access = node.params.access
    pairs = (*access.extents, *access.parent, *access.strides) if access else ()
    return bool(pairs) and any(value not in (ZERO, ONE) for _, value in pairs)


class Literals:
    """Those of one node, and `node`, what it becomes.

    Without `follows`, lengths and positions stay. Only the strides change that the other walks over the buffer dictate.
    """

    def __init__(self, links: Links, sizes: NewSizes, ref: NodeRef, *, follows: bool) -> None:
        self._follows = follows
        self._links, self._new, self._ref = links, sizes, ref
        self._kernel = kernel = links.kernel
        self._header, self._view = kernel.header(ref.graph), kernel.view(ref)
        self._changed = {axis: self._header.size(axis) for axis in sizes.changed(ref.graph)}
        self._stand_ins = {size_of(axis).text for axis in self._changed}
        self.is_unclear = False
        self._dims = links.dims(ref)
        node = kernel.node(ref)
        params = replace(node.params, sizes=self._sizes(node), access=node.params.access and self._access(node))
        analysis = kernel.analyses[ref.graph]
        views = analysis.plain_views(ref.node)
        # A pin that agrees with what is derived was set to hold that value, and a finding tells when it no longer does.
        pins = node.pins if views == analysis.derived(ref.node) else tuple(map(self._pin, node.pins, views))
        self.node = replace(node, params=params, pins=pins)

    def follow_offset(self, buffer_access: Access | None) -> None:
        """`buffer_access` is the new access of a Load's Data, which the Load follows when it has none."""
        offset, access = self.node.attrs.get("offset"), self.node.params.access or buffer_access
        if isinstance(offset, Expr | int) and (self._is_literal(offset := as_expr(offset)) or offset is ONE):
            view = self._walked(access or Access())
            strides = {dim.axis: dim.stride for dim in self._dims} | dict(zip(view.axes, view.strides, strict=True))
            self.node = replace(self.node, attrs={**self.node.attrs, "offset": self._offset(as_expr(offset), strides)})

    def _is_literal(self, value: Expr) -> bool:
        return value.integer not in (0, 1, -1) and value.valid and value.symbols.isdisjoint(self._stand_ins)

    def _number(self, value: Expr) -> int:
        return self._links.number(self._ref.graph, value)

    def _extent(self, axis: int | None, value: Expr) -> Expr:
        """A length along one axis."""
        if axis not in self._changed or axis is None or not self._follows or not self._is_literal(value):
            return value
        length, is_clear = self._new.length(AxisRef(self._ref.graph, axis), value)
        self.is_unclear |= not is_clear
        return length

    def _sizes(self, node: Node) -> tuple[Expr | None, ...]:
        chosen = self._kernel.family(self._ref).chosen(self._kernel.analyses[self._ref.graph].context(self._ref.node))
        axes: Iterable[int | None] = chosen
        if self._kernel.family(self._ref).has_pieces:
            axes = [next(iter(chosen), None)] * len(node.params.sizes)
        new = [size and self._extent(axis, size) for axis, size in zip(axes, node.params.sizes, strict=False)]
        return (*new, *node.params.sizes[len(new) :])

    def _pin(self, pin: Pin, view: View) -> Pin:
        def each(
            values: tuple[Expr | None, ...] | None, new: Callable[[int, Expr], Expr]
        ) -> tuple[Expr | None, ...] | None:
            if values is None or len(values) != len(view.axes):
                return values
            return tuple(value and new(axis, value) for axis, value in zip(view.axes, values, strict=True))

        return replace(pin, repeats=each(pin.repeats, self._extent), strides=each(pin.strides, self._stride))

    def _access(self, node: Node) -> Access:
        old = node.params.access or Access()

        def each(pairs: PerAxis, new: Callable[[int, Expr], Expr]) -> PerAxis:
            return tuple((axis, new(axis, value)) for axis, value in pairs)

        access = replace(
            old,
            extents=each(old.extents, lambda axis, value: self._as_read(axis, value) or self._extent(axis, value)),
            parent=each(old.parent, self._extent),
            strides=each(old.strides, self._stride),
        )
        return self._fitted(access) if old.parent or old.strides else access

    def _as_read(self, axis: int, value: Expr) -> Expr | None:
        """A Data's row of 24 that a Load walks as 12 x 2 is the product of those axes."""
        kernel = self._kernel
        is_open = kernel.family(self._ref).is_input and self._is_literal(value)
        for load in kernel.consumers(self._ref) if is_open else ():
            for link in side_by_side(self._dims, self._links.dims(load)) if kernel.family(load).is_load else ():
                if [dim.axis for dim in link.left] == [axis] and len(link.right) > 1 and eq(*link.counts):
                    extent = product(dim.extent for dim in link.right)
                    if not extent.symbols.isdisjoint(self._stand_ins):
                        return extent
        return None

    def _stride(self, axis: int, value: Expr) -> Expr:
        """It depends on the axes that lie inside it in memory."""
        if not (self._follows and self._is_literal(value)):
            return value
        rest, formula, step = value, ONE, abs(self._number(value))
        for dim in (dim for dim in self._dims if dim.axis != axis and dim.low < step):
            times = whole_quotient(rest, self._header.resolve(dim.extent)) if dim.high <= step else None
            if times is not None:
                rest, formula = times, formula * dim.extent
            elif not dim.extent.symbols.isdisjoint(self._stand_ins):
                self.is_unclear = True
                padding = (dim.extent - self._header.resolve(dim.extent)) * dim.stride
                return formula * rest + (padding if self._number(value) > 0 else -padding)
        if axis in self._changed and rest is self._changed[axis] + 1 and formula is ONE:
            self.is_unclear = True  # a diagonal, perhaps
            return size_of(axis) + 1
        return value if formula.symbols.isdisjoint(self._stand_ins) else formula * rest

    def _walked(self, access: Access) -> View:
        """In stand-ins."""
        old = self._kernel.general_view(self._ref)
        return walk(general(self._header), access, View.contiguous(old.dtype, old.axes, old.repeats))

    def _fitted(self, access: Access) -> Access:
        """A stride may step over axes that the node does not walk. Those that walk all of the buffer tell which."""
        for inner, dim in zip((None, *self._dims), self._dims, strict=False):
            view = self._walked(access)
            strides = dict(zip(view.axes, view.strides, strict=True))
            have = strides.get(dim.axis, ZERO) * (1 if self._number(dim.stride) > 0 else -1)
            wanted = self._known(dim) or (self._guessed(inner, dim, have) if self._follows else have)
            if have is ZERO or self._new.resolve(dim.graph, wanted) is self._new.resolve(dim.graph, have):
                continue
            if inner is None or dim.axis in dict(access.strides):
                stride = strides[dim.axis] * wanted / have
                access = replace(access, strides=tuple({**dict(access.strides), dim.axis: stride}.items()))
            else:
                span = dict(access.parent).get(inner.axis, view.extents[inner.axis]) * wanted / have
                access = replace(access, parent=tuple({**dict(access.parent), inner.axis: span}.items()))
        return access

    def _known(self, dim: Dim) -> Expr | None:
        """The stride that a walk without gaps has in the same place."""
        buffer = self._kernel.buffer_at.get(self._ref)
        walks = filter(is_dense, self._links.walks(buffer) if buffer else ())
        others = {other: dims for dims in walks for other in reversed(dims) if other.low == dim.low > 1}
        related = self._links.related(dim.ref) if len(others) > 1 else ()
        for other in sorted(others, key=lambda other: (other.ref not in related, other.graph != dim.graph))[:1]:
            stride = other.stride * (1 if self._links.number(other.graph, other.stride) > 0 else -1)
            if other.graph != dim.graph:
                return self._new.resolve(other.graph, stride)
            inside = [each.extent for each in others[other] if each.high <= other.low and each is not other]
            lengths = [self._extent(each.axis, each.extent) for each in others[other][: len(inside)]]
            return stride if lengths == inside else product(lengths)
        return None

    def _guessed(self, inner: Dim | None, dim: Dim, stride: Expr) -> Expr:
        """The stride, scaled with a changing axis that the node holds still but may step over."""
        axes, gap = self._view.axes, dim.low // (inner.high if inner else 1)
        for axis in self._still():
            is_inside = dim.axis in axes and axes.index(axis) > axes.index(dim.axis)
            if is_inside and self._is_literal(stride) and gcd(gap, self._number(self._changed[axis])) > 1:
                self.is_unclear = True
                return stride * size_of(axis) / self._changed[axis]
        return stride

    def _still(self) -> list[int]:
        moving = {dim.ref for dim in self._dims}
        return [a for a in self._view.axes if a in self._changed and AxisRef(self._ref.graph, a) not in moving]

    def _passed_over(self) -> list[int]:
        """The changing axes of its Data that a Load does not have."""
        data = self._kernel.source(self._ref) if self._kernel.family(self._ref).is_load else None
        axes = self._kernel.view(data).axes if data else ()
        return [axis for axis in axes if axis in self._changed and axis not in self._view.axes]

    def _offset(self, offset: Expr, strides: dict[int, Expr]) -> Expr:
        """So many steps along each axis, from the outermost in."""
        header, parts, rest = self._header, [], self._header.resolve(offset)
        dims = [dim._replace(extent=self._extent(dim.axis, dim.extent)) for dim in self._dims]
        for dim in dims:
            if self._number(dim.stride) < 0:  # a flip starts at its far end
                parts.append((ONE - dim.extent) * strides[dim.axis])
                rest -= header.resolve((ONE - dim.extent) * dim.stride)
        outer: Dim | None = None
        for dim in reversed(dims):
            sign = 1 if self._number(dim.stride) > 0 else -1
            steps, rest = _steps(rest, header.resolve(dim.stride) * sign)
            room = outer and strides[outer.axis] / strides[dim.axis]
            parts.append(self._position(dim, steps, outer, room) * strides[dim.axis] * sign)
            outer = dim
        parts.append(self._position(None, rest, outer, outer and strides[outer.axis]))
        formula = total(parts)
        return offset if self._new.resolve(self._ref.graph, formula) is header.resolve(offset) else formula

    def _position(self, dim: Dim | None, steps: Expr, outer: Dim | None, room: Expr | None) -> Expr:
        """`room` is how many steps there now are until `outer` takes one."""
        if steps is ZERO or not self._follows:
            return steps
        extent = dim.extent if dim else ONE
        old = self._header.resolve(extent)
        times, moves = whole_quotient(steps, old), not extent.symbols.isdisjoint(self._stand_ins)
        if times is not None and outer and room:
            old_room = as_expr(outer.low // (dim.low if dim else 1))
            is_scaled = self._new.resolve(self._ref.graph, room / extent) is old_room / old
            if steps + old is old_room and not is_scaled:  # the last of several that have become more or fewer
                self.is_unclear = True
                return room - extent
        for axis in (*self._still(), *self._passed_over()) if times is not None else ():
            if times is self._changed[axis] - 1:
                self.is_unclear = True
                return (size_of(axis) - 1) * extent
        if not moves:
            return steps
        if times is not None and old is not ONE:
            return times * extent
        if steps.symbols & old.symbols or gcd(steps.integer or 1, old.integer or 1) > 1:
            self.is_unclear = True
            return steps if outer else floor(steps * extent / old)
        return steps


def _steps(offset: Expr, stride: Expr) -> tuple[Expr, Expr]:
    """How many whole strides an offset holds, and the rest."""
    if offset.integer is not None and stride.integer:
        return as_expr(offset.integer // stride.integer), as_expr(offset.integer % stride.integer)
    steps = total(filter(None, (whole_quotient(term, stride) for term in offset.terms)))
    return steps, total(term for term in offset.terms if whole_quotient(term, stride) is None)
