"""One axis gets a new size, and the whole kernel goes on computing what it did."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from ascmodel.analysis.kernel.counts import Count, find_counts
from ascmodel.analysis.kernel.kernel import NodeRef
from ascmodel.analysis.kernel.links import AxisRef, Links
from ascmodel.document.axes import with_sizes
from ascmodel.document.document import Document
from ascmodel.document.questions import Answer, Question
from ascmodel.document.sizes import scalars
from ascmodel.document.sizes.guesses import guess_counts
from ascmodel.document.sizes.literals import Literals, has_literals
from ascmodel.document.sizes.spreading import NewSizes
from ascmodel.errors import InputError, Refusal
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentDraft, DocumentEdit
from ascmodel.ir.node import Node
from ascmodel.ir.rewrite import exprs_in
from ascmodel.ops.families.reduce import unit_axes
from ascmodel.ops.reporting import listed
from ascmodel.ops.scalars import present_value
from ascmodel.symbols import ONE, Expr

MAX_DETAILS = 12


def resize(document: Document, axis: AxisRef, size: Expr) -> DocumentEdit | Question:
    """Raises `Refusal` where the kernel cannot follow. `size` may use the stand-ins of the axis's graph."""
    header = document.graphs[axis.graph].header
    size, label = header.resolve(size), tr("Resize {axis}", axis=header.axis_name(axis.axis))
    if size is header.size(axis.axis):
        return DocumentEdit(label)
    links = document.links(axis.graph)
    following = _Resize(document, links, axis, size, follows=True)
    if not following.unclear:
        return following.draft.edit(label)
    keeping = _Resize(document, links, axis, size, follows=False)
    text = tr(
        "{axis} goes from {old} to {new}. These may or may not depend on its size.",
        axis=header.axis_name(axis.axis),
        old=header.size(axis.axis),
        new=size,
    )
    details = list(dict.fromkeys(following.unclear))
    answers = {
        "follow": Answer(tr("Follow the size"), following.draft.edit(label)),
        "keep": Answer(tr("Keep them"), keeping.draft.edit(label)),
    }
    if not following.can_follow:
        del answers["follow"]
    return Question(text, (*details[:MAX_DETAILS], *["…"][: len(details) > MAX_DETAILS]), answers)


class _Resize:
    def __init__(self, document: Document, links: Links, axis: AxisRef, size: Expr, *, follows: bool) -> None:
        self._links, self._kernel, self._follows = links, links.kernel, follows
        self._new = NewSizes(links, axis, size, follows=follows)
        self.unclear, self.can_follow = list(self._new.unclear), True
        self.draft = DocumentDraft(document.graphs)
        samples = _samples(document, axis, size)
        inwards = {ref for link in links.links for side in link for dim in side[1:] for ref in links.twins(dim.ref)}
        for graph in self._kernel.bodies:
            if changed := self._new.changed(graph):
                header = with_sizes(self._kernel.header(graph), changed, samples)
                inward = {*header.inward, *(ref.axis for ref in inwards if ref.graph == graph)}
                self.draft[graph].header = replace(
                    header, inward=tuple(a for a in sorted(inward) if header.size(a) is ONE)
                )
        self._follow_literals()
        self._follow_reductions()
        self._follow_counts(samples)

    def _follow_literals(self) -> None:
        """All walks over one buffer follow or stay together."""
        kernel = self._kernel
        groups: defaultdict[Hashable, list[NodeRef]] = defaultdict(list)
        for ref, node in kernel.refs():
            if has_literals(node) and kernel.analyses[ref.graph].is_computable(ref.node):
                groups[kernel.buffer_at.get(ref, ref)].append(ref)
        for refs in groups.values():
            chosen = followed = self._literals(refs, follows=True)
            if any(literals.is_unclear for literals in followed.values()):
                kept = self._literals(refs, follows=False)
                details = [text for ref in refs for text in self._differences(ref, kept[ref].node, followed[ref].node)]
                self.unclear += details
                chosen = followed if details and self._follows else kept
            for ref in refs:
                self.draft[ref.graph].nodes[ref.node] = chosen[ref].node

    def _literals(self, refs: list[NodeRef], *, follows: bool) -> dict[NodeRef, Literals]:
        kernel = self._kernel
        group = {ref: Literals(self._links, self._new, ref, follows=follows) for ref in refs}
        for ref, literals in group.items():
            source = kernel.source(ref) if kernel.family(ref).is_load else None
            data = source and (group[source].node if source in group else kernel.node(source))
            literals.follow_offset(data.params.access if data and source and kernel.view(source).axes else None)
        return group

    def _differences(self, ref: NodeRef, old: Node, new: Node) -> Iterator[str]:
        for field, before, after in (
            (tr("offset"), old.attrs, new.attrs),
            (tr("sizes"), old.params.sizes, new.params.sizes),
            (tr("pins"), old.pins, new.pins),
            *(
                (field, getattr(old.params.access, key, ()), getattr(new.params.access, key, ()))
                for field, key in ((tr("repeat"), "extents"), (tr("slice of"), "parent"), (tr("stride"), "strides"))
            ),
        ):
            kept, followed = ([self._new.resolve(ref.graph, e) for e in exprs_in(part)] for part in (before, after))
            if kept != followed:
                yield self._detail(ref, field, listed(kept).strip("[]"), listed(followed).strip("[]"))

    def _detail(self, ref: NodeRef, field: str, old: object, new: object) -> str:
        return tr(
            "{name}: {field} {old} would become {new}.", name=self._kernel.title(ref), field=field, old=old, new=new
        )

    def _follow_reductions(self) -> None:
        """A toolchain file does not show which of several axes of size 1 is reduced. The innermost was assumed."""
        grown = {ref for ref in self._new.sizes if self._kernel.header(ref.graph).size(ref.axis) is ONE}
        for ref, node in self._kernel.refs() if grown else ():
            if self._kernel.family(ref).reduces:
                context = self._kernel.analyses[ref.graph].context(ref.node)
                units, reduced = unit_axes(context), context.family.chosen(context)
                if (
                    len(units) > 1
                    and reduced == units[-1:]
                    and (axes := tuple(a for a in units if (ref.graph, a) in grown))
                ):
                    other = units[:-1] if axes == reduced else axes
                    self.unclear.append(self._detail(ref, tr("reduced axes"), *map(context.names, (reduced, other))))
                    if self._follows:
                        self.draft[ref.graph].update(ref.node, params=replace(node.params, axes=other))

    def _follow_counts(self, samples: dict[str, int]) -> None:
        kernel, sizes = self._kernel, self._new
        values: dict[Count, Expr | str] = {}
        known = find_counts(kernel)
        for count in (*known, *guess_counts(kernel, sizes, known)):
            written = kernel.node(count.scalar).attrs.get("value")
            header = kernel.header(count.scalar.graph)
            is_intent = isinstance(written, Expr) and not written.symbols.isdisjoint(header.stand_ins)
            if all(sizes.resolve(g, extent) is kernel.header(g).resolve(extent) for g, extent in count.factors):
                continue
            try:
                value = scalars.value_of(self._links, count, sizes.resolve)
            except InputError as error:
                message = tr(
                    "{name} stands for a count, and has no value at this size.", name=kernel.title(count.scalar)
                )
                if count.is_sure:
                    raise Refusal(message) from error
                self.can_follow = False
                old = present_value(header, kernel.node(count.scalar))
                message = tr(
                    "{name}: value {old} cannot follow to this size.", name=kernel.title(count.scalar), old=old
                )
                self.unclear.append(message)
                continue
            if is_intent:
                # What is stated holds, unless the count lies in another graph, whose axes it cannot name.
                is_foreign = any(graph != count.scalar.graph for graph, _ in count.factors)
                if not (count.is_sure and (is_foreign or value is written)):
                    continue
            elif not count.is_sure:
                new = sizes.resolve(count.scalar.graph, value) if isinstance(value, Expr) else value
                old = present_value(header, kernel.node(count.scalar))
                self.unclear.append(self._detail(count.scalar, tr("value"), old, new))
            if count.is_sure or self._follows:
                values[count] = value
        symbolic = [c for c, v in values.items() if isinstance(v, Expr) and sizes.resolve(c.scalar.graph, v).symbols]
        for count in scalars.use_means(kernel, self.draft, symbolic):
            del values[count]
        scalars.set_values(kernel, self.draft, values)
        for graph in {count.scalar.graph for count in symbolic if count in values}:
            header = self.draft[graph].header
            self.draft[graph].header = replace(header, samples={**samples, **header.samples})


def _samples(document: Document, axis: AxisRef, size: Expr) -> dict[str, int]:
    """Those of the symbols in `size`. A size that becomes a new symbol, or a multiple of one, gives it its number."""
    headers = [document.graphs[index].header for index in document.members(axis.graph)]
    known = {name: value for header in headers for name, value in header.samples.items()}
    samples = {name: known[name] for name in size.symbols if name in known}
    old = document.graphs[axis.graph].header.size(axis.axis).evaluate(known)
    if old and len(fresh := size.symbols.difference(samples)) == 1:
        (name,) = fresh
        guess = old / (size.evaluate({**samples, name: 1}) or 1)
        if guess >= 1 and size.evaluate({**samples, name: int(guess)}) == old:
            samples[name] = int(guess)
    return samples
