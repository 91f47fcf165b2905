"""One axis gets a new size, and the whole kernel goes on computing what it did."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from ascmodel.analysis.kernel.counts import Count, as_divisor, count_of, find_constants
from ascmodel.analysis.kernel.kernel import Kernel, NodeRef
from ascmodel.analysis.kernel.links import AxisRef, Links
from ascmodel.document.document import Document
from ascmodel.document.edits.axes import formula_text, with_sizes
from ascmodel.document.questions import Answer, Question
from ascmodel.document.sizes import scalars
from ascmodel.document.sizes.guesses import Guesses
from ascmodel.document.sizes.literals import Literals, has_literals
from ascmodel.document.sizes.spreading import NewSizes
from ascmodel.errors import InputError, Refusal
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentDraft, DocumentEdit
from ascmodel.ir.node import Node
from ascmodel.ir.rewrite import exprs_in
from ascmodel.names import some
from ascmodel.ops.families.reduce import unit_axes
from ascmodel.ops.reporting import listed
from ascmodel.ops.scalars import present_value, real_value, scalar_value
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
    if not following.can_follow or answers["follow"].edit == answers["keep"].edit:
        del answers["follow"]
    return Question(text, (*details[:MAX_DETAILS], *["…"][: len(details) > MAX_DETAILS]), answers)


class _Resize:
    def __init__(self, document: Document, links: Links, axis: AxisRef, size: Expr, *, follows: bool) -> None:
        self._links, self._kernel, self._follows = links, links.kernel, follows
        self._new = NewSizes(links, axis, size, follows=follows)
        self.unclear, self.can_follow = list(self._new.unclear), True
        self._guessed: dict[tuple[str, str, str], dict[str, None]] = {}
        """The names of Scalars, by their old value, their new one and its formula."""
        self.draft = DocumentDraft(document.graphs)
        samples = _samples(document, axis, size)
        inner = {dim.ref for link in links.links for side in link for dim in side[1:]}
        inwards = {twin for ref in inner if self._new.size(ref) is ONE for twin in links.twins(ref)}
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
        for ref in kernel.where(has_literals):
            if kernel.analyses[ref.graph].is_computable(ref.node):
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

    def _counts(self) -> Iterator[Count]:
        """Those that change."""
        kernel, guesses = self._kernel, None
        for constant in find_constants(kernel):
            count = as_divisor(kernel, constant)
            if count is None and not _is_intent(kernel, constant.path[-1]):
                guesses = guesses or Guesses(kernel, self._new)
                count = guesses.guess(constant)
            if count and self._new.changes(count.factors):
                yield count

    def _value_of(self, count: Count) -> Expr | str | None:
        """None leaves it as it is."""
        kernel = self._kernel
        node, header = kernel.node(count.scalar), kernel.header(count.scalar.graph)
        try:
            value = scalars.value_of(self._links, count, self._new.resolve)
        except InputError as error:
            name = kernel.title(count.scalar)
            if count.is_sure:
                raise Refusal(tr("{name} stands for a count, and has no value at this size.", name=name)) from error
            self.can_follow, old = False, present_value(header, node)
            self.unclear.append(tr("{name}: value {old} cannot follow to this size.", name=name, old=_short(old)))
            return None
        if _is_intent(kernel, count.scalar):
            # What is stated holds, unless the count lies in another graph, whose axes it cannot name.
            is_foreign = any(graph != count.scalar.graph for graph, _ in count.factors)
            return value if count.is_sure and (is_foreign or value is node.attrs["value"]) else None
        if count.is_sure:
            return value
        name, old = kernel.title(count.scalar), present_value(header, node)
        if count_of(kernel, count.factors) is ONE:
            message = tr("{name}: value {old} may be any power of a size of 1. Set it yourself.", name=name, old=old)
            self.unclear.append(message)
            return None
        new = self._new.resolve(count.scalar.graph, value) if isinstance(value, Expr) else value
        axes = "*".join(formula_text(kernel.header(graph), extent) for graph, extent in count.factors)
        formula = count.rule.text.format(n=axes if axes.isidentifier() else f"({axes})")
        self._guessed.setdefault((_short(old), _short(new), formula), {})[name] = None
        return value if self._follows else None

    def _follow_counts(self, samples: dict[str, int]) -> None:
        kernel, sizes = self._kernel, self._new
        values = {count: value for count in self._counts() if (value := self._value_of(count)) is not None}
        self.unclear += (
            tr(
                "{name}: value {old} would become {new}, as {formula}.",
                name=some(names, 3),
                old=old,
                new=new,
                formula=formula,
            )
            for (old, new, formula), names in self._guessed.items()
        )
        symbolic = [c for c, v in values.items() if isinstance(v, Expr) and sizes.resolve(c.scalar.graph, v).symbols]
        for count in scalars.use_means(kernel, self.draft, symbolic):
            del values[count]
        scalars.set_values(kernel, self.draft, values)
        for graph in {count.scalar.graph for count in symbolic if count in values}:
            header = self.draft[graph].header
            self.draft[graph].header = replace(header, samples={**samples, **header.samples})


def _short(value: object) -> str:
    number = real_value(value, {}) if isinstance(value, Expr) else scalar_value(value)
    return str(value) if number is None else f"{number:.7g}"


def _is_intent(kernel: Kernel, scalar: NodeRef) -> bool:
    value = kernel.node(scalar).attrs.get("value")
    return isinstance(value, Expr) and not value.symbols.isdisjoint(kernel.header(scalar.graph).stand_ins)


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
