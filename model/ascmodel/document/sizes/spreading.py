"""From one axis's new size to those of all axes that share memory with it."""

from collections.abc import Mapping

from ascmodel.analysis.kernel.links import AxisRef, Dim, Link, Links
from ascmodel.errors import Refusal
from ascmodel.i18n import tr
from ascmodel.ir.header import size_of
from ascmodel.symbols import Expr, at_most, is_whole, multiplied_out, product


class NewSizes:
    def __init__(self, links: Links, axis: AxisRef, size: Expr, *, follows: bool) -> None:
        """With `follows`, an axis that may or may not depend on the resized one changes too."""
        self._links, self._follows, self._axis = links, follows, axis
        self.sizes: dict[AxisRef, Expr] = {axis: size}
        self.unclear: list[str] = []
        # Where a link has one axis on each side there is no choice to make, so those come first.
        waiting = sorted(links.links, key=lambda link: (not link.is_proportional, len(link.left) + len(link.right)))
        repaired = [link for link in waiting if self._is_repaired(link)]
        waiting = [link for link in waiting if link not in repaired]
        while link := next((link for link in waiting if not self._holds(link)), None):
            if not link.is_proportional:
                waiting.remove(link)
            (self._scale if link.is_proportional else self._shift)(link)

    def resolve(self, graph: int, formula: Expr) -> Expr:
        """At the new sizes."""
        axes = self._links.kernel.header(graph).axes
        return formula.substitute({size_of(a.id).text: self.sizes.get(AxisRef(graph, a.id), a.size) for a in axes})

    def changed(self, graph: int) -> Mapping[int, Expr]:
        return {ref.axis: size for ref, size in self.sizes.items() if ref.graph == graph}

    def title(self, ref: AxisRef) -> str:
        kernel = self._links.kernel
        header = kernel.header(ref.graph)
        return f"{header.name}.{header.axis_name(ref.axis)}" if len(kernel.bodies) > 1 else header.axis_name(ref.axis)

    def _old(self, side: tuple[Dim, ...]) -> Expr:
        return product(self._links.kernel.header(dim.graph).resolve(dim.extent) for dim in side)

    def _new(self, side: tuple[Dim, ...]) -> Expr:
        return product(self.resolve(dim.graph, dim.extent) for dim in side)

    def _is_moved(self, side: tuple[Dim, ...]) -> bool:
        return any(dim.ref in self.sizes or dim.extent is not size_of(dim.axis) for dim in side) and self._new(
            side
        ) is not self._old(side)

    def _is_repaired(self, link: Link) -> bool:
        """Its sides differed, and the edit makes them equal."""
        return link.counts[0] != link.counts[1] and self._new(link.left) is self._new(link.right)

    def _holds(self, link: Link) -> bool:
        left, right = link
        if not (self._is_moved(left) and self._is_moved(right)) or not link.is_proportional:
            return self._is_moved(left) == self._is_moved(right)
        ours, theirs = self._new(left) * self._old(right), self._new(right) * self._old(left)
        return ours is theirs or multiplied_out(ours) is multiplied_out(theirs)

    def _free(self, side: tuple[Dim, ...]) -> list[Dim]:
        """Those that can still take a change, the outermost first."""
        free = (d for d in reversed(side) if d.ref not in self.sizes and (d.extent / size_of(d.axis)).number)
        return sorted(free, key=lambda dim: dim.length == 1)

    def _scale(self, link: Link) -> None:
        lead, other = link if self._is_moved(link.left) else link[::-1]
        for given, taking in ((lead, other), (other, lead))[: 1 + self._is_moved(other)]:
            wanted = self._new(given) * self._old(taking) / self._old(given)
            for dim in self._free(taking):
                size = self._links.kernel.header(dim.graph).size(dim.axis) * wanted / self._new(taking)
                if is_whole(size):
                    self.sizes[dim.ref] = size
                    return
        raise Refusal(
            tr(
                "{given} is the same memory as {other}, which cannot follow from {old} to {new}. Resize one of those.",
                given=self._titles(lead),
                other=self._titles(other),
                old=self._old(lead),
                new=self._new(lead),
            )
        )

    def _shift(self, link: Link) -> None:
        """One side is a slice of the other, such as all rows but the first."""
        lead, other = link if self._is_moved(link.left) else link[::-1]
        for dim in self._free(other)[:1]:
            old = self._links.kernel.header(dim.graph).size(dim.axis)
            size = old + old * (self._new(lead) - self._old(lead)) / self._old(other)
            is_possible = is_whole(size) and at_most(size, size * 0) is not True
            self.unclear.append(
                tr("{name}: size {old} would become {new}.", name=self.title(dim.ref), old=old, new=size)
            )
            if self._follows and is_possible:
                self.sizes[dim.ref] = size

    def _titles(self, side: tuple[Dim, ...]) -> str:
        return " × ".join(self.title(dim.ref) for dim in reversed(side))
