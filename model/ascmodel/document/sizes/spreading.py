"""From one axis's new size to those of all axes that share memory with it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import heapify, heappop, heappush
from itertools import count
from math import gcd
from operator import eq

from ascmodel.analysis.kernel.counts import Factor
from ascmodel.analysis.kernel.links import AxisRef, Dim, Link, Links
from ascmodel.errors import Refusal
from ascmodel.i18n import tr
from ascmodel.ir.header import size_of
from ascmodel.symbols import ONE, ZERO, Expr, Kind, at_most, floor, is_whole, multiplied_out, product

_MISFITS = ("buffer-extent", "out-of-bounds")


class NewSizes:
    def __init__(self, links: Links, axis: AxisRef, size: Expr, *, follows: bool) -> None:
        """With `follows`, an axis that may or may not depend on the resized one changes too."""
        self._links, self._follows = links, follows
        self.sizes: dict[AxisRef, Expr] = {}
        self._stand_ins = {graph: dict(links.kernel.header(graph).stand_ins) for graph in links.kernel.analyses}
        self._set(axis, size)
        self._parts: dict[AxisRef, set[int]] = {}
        self.unclear: list[str] = []
        self._at_axis: defaultdict[AxisRef, list[Link]] = defaultdict(list)
        for link in links.links:
            for ref in {ref for dim in link.left + link.right for ref in self._axes_of(dim)}:
                self._at_axis[ref].append(link)
        self._spread(axis)
        for link in links.links:
            if moved := self._follow_part(*link) or self._follow_part(*link[::-1]):
                self._spread(moved)

    def _spread(self, axis: AxisRef) -> None:
        settled: set[Link] = set()
        waiting, turns = [(_rank(link), -turn, link) for turn, link in enumerate(self._at_axis[axis])], count(1)
        heapify(waiting)
        while waiting:
            if (link := heappop(waiting)[2]) not in settled and not (self._is_repaired(link) or self._holds(link)):
                moved = self._scale(link) if link.is_proportional else self._shift(link)
                if not link.is_proportional:
                    settled.add(link)
                for other in self._at_axis[moved] if moved else ():
                    if other is not link:
                        heappush(waiting, (_rank(other), next(turns), other))

    def _follow_part(self, given: tuple[Dim, ...], taking: tuple[Dim, ...]) -> AxisRef | None:
        """A part of a changed axis that is written as a number, such as a Concat's input, is an axis elsewhere."""
        part = given[0]
        is_part = part.extent.integer and len(given) == 1 and part.ref in self.sizes and not self._is_moved(taking)
        if not (is_part and self._old(given) is self._old(taking)):
            return None
        length, is_clear = self.length(part.ref, part.extent)
        for dim in self._free(taking)[:1]:
            old = self.size(dim.ref)
            size = old * self.resolve(part.graph, length) / part.extent
            if size is not old and is_whole(size) and (is_clear or self._follows):
                self.unclear += [] if is_clear else [self._detail(dim.ref, old, size)]
                return self._set(dim.ref, size)
        return None

    def length(self, ref: AxisRef, value: Expr) -> tuple[Expr, bool]:
        """A length along a changing axis, in terms of that axis, and whether that is clear."""
        old, stand_in = self._links.kernel.header(ref.graph).size(ref.axis), size_of(ref.axis)
        if old is not ONE and (times := whole_quotient(value, old)) is not None:
            return times * stand_in, True
        margin = stand_in + value - old
        if not (value.integer and old.integer and value.integer < old.integer):
            return margin, False
        share, parts, new = floor(stand_in * value / old), self._parts_of(ref) | {value.integer}, self.size(ref).integer
        if all(gcd(part, old.integer) > 1 and part * (new or 0) % old.integer == 0 for part in parts):
            return share, False
        if len(parts) > 1:  # they make up the axis together, so only the longest takes the change
            return margin if value.integer == max(parts) else value, False
        return share if old.integer % value.integer == 0 else margin, False

    def size(self, ref: AxisRef) -> Expr:
        return self.sizes.get(ref) or self._links.kernel.header(ref.graph).size(ref.axis)

    def resolve(self, graph: int, formula: Expr) -> Expr:
        """At the new sizes."""
        return formula.substitute(self._stand_ins[graph])

    def changes(self, factors: Iterable[Factor]) -> bool:
        header = self._links.kernel.header
        return any(self.resolve(graph, extent) is not header(graph).resolve(extent) for graph, extent in factors)

    def changed(self, graph: int) -> Mapping[int, Expr]:
        refs = (AxisRef(graph, axis) for axis in self._links.kernel.header(graph).by_id)
        return {ref.axis: self.sizes[ref] for ref in refs if ref in self.sizes}

    def _parts_of(self, ref: AxisRef) -> set[int]:
        """The plain numbers that nodes state as their length along an axis, such as those of a Concat's inputs."""
        if ref not in self._parts:
            analysis = self._links.kernel.analyses[ref.graph]
            stating = (key for key, node in analysis.graph.nodes.items() if node.params.access or node.params.sizes)
            lengths = {view.extents.get(ref.axis, ONE).integer for key in stating for view in analysis.plain_views(key)}
            size = analysis.graph.header.size(ref.axis).integer or 0
            self._parts[ref] = {length for length in lengths if length and 1 < length < size}
        return self._parts[ref]

    def title(self, ref: AxisRef) -> str:
        kernel = self._links.kernel
        header = kernel.header(ref.graph)
        return f"{header.name}.{header.axis_name(ref.axis)}" if len(kernel.bodies) > 1 else header.axis_name(ref.axis)

    def _set(self, ref: AxisRef, size: Expr) -> AxisRef:
        self.sizes[ref] = self._stand_ins[ref.graph][size_of(ref.axis).text] = size
        return ref

    def _old(self, side: tuple[Dim, ...]) -> Expr:
        return product([self._links.kernel.header(dim.graph).resolve(dim.extent) for dim in side])

    def _new(self, side: tuple[Dim, ...]) -> Expr:
        return product([self.resolve(dim.graph, dim.extent) for dim in side])

    def _axes_of(self, dim: Dim) -> list[AxisRef]:
        if dim.extent is size_of(dim.axis):
            return [dim.ref]
        axes = self._links.kernel.header(dim.graph).by_id
        return [AxisRef(dim.graph, axis) for axis in axes if size_of(axis).text in dim.extent.symbols]

    def _is_moved(self, side: tuple[Dim, ...]) -> bool:
        return any(ref in self.sizes for dim in side for ref in self._axes_of(dim))

    def _is_repaired(self, link: Link) -> bool:
        """Its sides differed by mistake, and the edit makes them equal."""
        if eq(*link.counts) or self._new(link.left) is not self._new(link.right):
            return False
        analyses = (self._links.kernel.analyses[dim.graph] for dim in (*link.left, *link.right))
        return any(found.code in _MISFITS for analysis in analyses for found in analysis.findings())

    def _holds(self, link: Link) -> bool:
        left, right = link
        if link.is_same_axis and self.size(left[0].ref) is self.size(right[0].ref):
            return True
        if not link.is_proportional:
            return self._is_moved(left) == self._is_moved(right)
        ours, theirs = self._new(left), self._new(right)
        if (old_left := self._old(left)) is not (old_right := self._old(right)):
            ours, theirs = ours * old_right, theirs * old_left
        return ours is theirs or multiplied_out(ours) is multiplied_out(theirs)

    def _free(self, side: tuple[Dim, ...]) -> list[Dim]:
        """Those that can still take a change, the outermost first."""
        free = (d for d in reversed(side) if d.ref not in self.sizes and (d.extent / size_of(d.axis)).number)
        return sorted(free, key=lambda dim: dim.length == 1)

    def _scale(self, link: Link) -> AxisRef | None:
        lead, other = link if self._is_moved(link.left) else link[::-1]
        if link.is_same_axis and other[0].ref not in self.sizes:
            return self._set(other[0].ref, self._new(lead))
        for given, taking in ((lead, other), (other, lead))[: 1 + self._is_moved(other)]:
            wanted = self._new(given) * self._old(taking) / self._old(given)
            for dim in self._free(taking):
                size = self._links.kernel.header(dim.graph).size(dim.axis) * wanted / self._new(taking)
                if is_whole(size):
                    return self._set(dim.ref, size)
        if any(dim.ref in self.sizes and not self._axes_of(dim) for dim in other):
            return None  # a part of the resized axis, written as a number, which follows with the other literals
        raise Refusal(
            tr(
                "{given} is the same memory as {other}, which cannot follow from {old} to {new}. Resize one of those.",
                given=self._titles(lead),
                other=self._titles(other),
                old=self._old(lead),
                new=self._new(lead),
            )
        )

    def _shift(self, link: Link) -> AxisRef | None:
        """One side is a slice of the other, such as all rows but the first, or every second one of 7."""
        lead, other = link if self._is_moved(link.left) else link[::-1]
        for dim in self._free(other)[:1]:
            old = self._links.kernel.header(dim.graph).size(dim.axis)
            steps = (self._new(lead) - self._old(lead)) * lead[0].low / other[0].low
            size = old + old * (steps if lead[0].low == other[0].low else floor(steps)) / self._old(other)
            is_possible = is_whole(size) and at_most(size, size * 0) is not True
            self.unclear.append(self._detail(dim.ref, old, size))
            if self._follows and is_possible:
                return self._set(dim.ref, size)
        return None

    def _detail(self, ref: AxisRef, old: Expr, new: Expr) -> str:
        return tr("{name}: size {old} would become {new}.", name=self.title(ref), old=old, new=new)

    def _titles(self, side: tuple[Dim, ...]) -> str:
        return " × ".join(self.title(dim.ref) for dim in reversed(side))


def whole_quotient(value: Expr, divisor: Expr) -> Expr | None:
    """Where it is plainly a whole number."""
    if divisor is ZERO:
        return None
    times = value / divisor
    for term in times.terms:
        coefficient, factors = term.split_coefficient()
        if coefficient % 1 or any(f.kind is Kind.POWER and (f.operands[1].integer or -1) < 0 for f in factors):
            return None
    return times


def _rank(link: Link) -> tuple[bool, int]:
    """Where a link has one axis on each side there is no choice to make, so those come first."""
    return not link.is_proportional, len(link.left) + len(link.right)
