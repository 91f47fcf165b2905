"""Scalars that stand for a count follow the axes that are counted."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from ascmodel.analysis.kernel.counts import Count, find_counts
from ascmodel.analysis.kernel.kernel import Kernel, NodeRef
from ascmodel.analysis.kernel.links import AxisRef, Links
from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.ir.document_edit import DocumentDraft
from ascmodel.ir.draft import Draft
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.header import size_of
from ascmodel.ir.node import Source, Spelling
from ascmodel.ops.scalars import spelled
from ascmodel.symbols import Expr, product

Resolve = Callable[[int, Expr], Expr]


def lift_counts(document: Document) -> None:
    """Make intent of what a toolchain file, or format 1, has as a plain number. Nothing that is exported changes.

    A Scalar whose graph lacks the counted axis stays a number. Each resize finds it again.
    """
    waiting = {
        index
        for index, graph in enumerate(document.graphs)
        if not graph.header.graph_type and any(node.op == "Sum" for node in graph.nodes.values())
    }
    while waiting:
        members = document.members(waiting.pop())
        waiting.difference_update(members)
        if any(node.op == "Scalar" for index in members for node in document.graphs[index].nodes.values()):
            with suppress(InputError):  # sizes that cannot be computed
                _lift_kernel(document, document.links(members[0]))


def _lift_kernel(document: Document, links: Links) -> None:
    kernel, draft = links.kernel, DocumentDraft(document.graphs)
    counts = [count for count in find_counts(kernel) if count.is_sure]
    values = {count: value_of(links, count, lambda graph, size: kernel.header(graph).resolve(size)) for count in counts}
    shared = sharing(kernel, values)
    for count, value in values.items():
        node, header = kernel.node(count.scalar), kernel.header(count.scalar.graph)
        text = node.attrs.get("value")
        is_local = isinstance(value, Expr) and not value.symbols.isdisjoint(header.stand_ins)
        if isinstance(text, str) and isinstance(value, Expr) and is_local and count not in shared:
            number = header.resolve(value)
            spelling = None if spelled(number, node.params.dtype) == text else Spelling(number, text)
            draft[count.scalar.graph].update(count.scalar.node, attrs={**node.attrs, "value": value}, spelling=spelling)
    document.change(draft.edit(""))


def value_of(links: Links, count: Count, resolve: Resolve) -> Expr | str:
    """In the stand-ins of the Scalar's own graph. `resolve` gives the size of an axis that it lacks."""
    home, factors = count.scalar.graph, []
    for graph, extent in count.factors:
        own = {}
        for axis in links.kernel.header(graph).axes if graph != home else ():
            twin = next((each for each in links.twins(AxisRef(graph, axis.id)) if each.graph == home), None)
            own[size_of(axis.id).text] = size_of(twin.axis) if twin else resolve(graph, size_of(axis.id))
        factors.append(extent.substitute(own))
    formula = product(factors)
    present = count.rule.value(resolve(home, formula))  # raises where there is no value at these sizes
    if not isinstance(present, Expr):
        return repr(present)
    value = count.rule.value(formula)
    return (
        value
        if isinstance(value, Expr) and value.symbols
        else spelled(present, links.kernel.node(count.scalar).params.dtype)
    )


def sharing(kernel: Kernel, values: Mapping[Count, Expr | str]) -> set[Count]:
    """Those whose Scalar is also read by something that does not want the same value."""
    groups: defaultdict[tuple[NodeRef, Expr | str], list[Count]] = defaultdict(list)
    for count, value in values.items():
        groups[count.scalar, value].append(count)
    return {count for alike in groups.values() if not _are_alone(kernel, alike) for count in alike}


def _are_alone(kernel: Kernel, alike: list[Count]) -> bool:
    passed = {ref for count in alike for ref in count.path}
    allowed = {(count.user, count.port) for count in alike} | {(ref, 0) for ref in passed}
    return all(
        (user, port) in allowed
        for ref in passed
        for user in kernel.consumers(ref)
        for port, source in enumerate(kernel.node(user).inputs)
        if source and source.node == ref.node
    )


def set_values(kernel: Kernel, draft: DocumentDraft, values: Mapping[Count, Expr | str]) -> None:
    """A Scalar that also serves something else is copied."""
    copied = sharing(kernel, values)
    for count, value in values.items():
        own = draft[count.scalar.graph]
        scalar = _copy_path(own, count) if count in copied else count.scalar.node
        if own[scalar].attrs.get("value") != value:
            own.update(scalar, attrs={**own[scalar].attrs, "value": value}, spelling=None)
    _drop_unread(kernel, draft, copied)


def use_means(kernel: Kernel, draft: DocumentDraft, counts: list[Count]) -> list[Count]:
    """The toolchain has no Scalar that it works out at run time, but it has Mean. Returns the counts that it takes."""
    taken: list[Count] = []
    for total in dict.fromkeys(count.sums[0] for count in counts if count.makes_mean):
        uses = [count for count in counts if count.makes_mean and count.sums[0] == total]
        if kernel.view(total).dtype == FLOAT32 and _reaches_only(kernel, total, uses):
            draft[total.graph].update(total.node, op="Mean")
            for count in uses:
                own = draft[count.user.graph]
                own.bypass(count.user.node, own[count.user.node].inputs[1 - count.port])
            taken += uses
    _drop_unread(kernel, draft, taken)
    return taken


def _reaches_only(kernel: Kernel, total: NodeRef, uses: list[Count]) -> bool:
    """Whether nothing but these divisions sees the Sum, and each keeps its shape and dtype."""
    waiting, seen = [total], {count.user for count in uses}
    while waiting:
        ref = waiting.pop()
        buffer = kernel.buffer_at.get(ref) if kernel.family(ref).is_store else None
        outside = (each for each in (buffer.holders if buffer else ()) if each.graph not in kernel.bodies)
        if buffer and (
            len(buffer.stores) > 1 or not buffer.readers or any(kernel.family(h).is_output for h in outside)
        ):
            return False
        for user in set(kernel.consumers(ref)) - seen:
            if kernel.node(user).op not in ("Store", "Load", "Cast", "Broadcast", "Transpose"):
                return False
            seen.add(user)
            waiting.append(user)
    sources = ((count.user, kernel.source(count.user, 1 - count.port)) for count in uses)
    return all(source and kernel.view(source) == kernel.view(user) for user, source in sources)


def _copy_path(draft: Draft, count: Count) -> int:
    """Returns the new Scalar."""
    copies: list[int] = []
    for ref in reversed(count.path):
        node = replace(draft[ref.node], inputs=tuple(map(Source, copies[-1:])))
        copies.append(draft.add_beside(node, ref.node))
    draft.wire(count.user.node, count.port, Source(copies[-1]))
    return copies[0]


def _drop_unread(kernel: Kernel, draft: DocumentDraft, counts: Iterable[Count]) -> None:
    for count in counts:
        own = draft[count.scalar.graph]
        for ref in count.path:
            users = (own.get(user.node) for user in kernel.consumers(ref))
            if not any(user and Source(ref.node) in user.inputs for user in users):
                own.remove({ref.node})
