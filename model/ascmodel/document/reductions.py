"""A reduction gets other axes, and what was built on its old ones follows."""

from contextlib import suppress

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.kernel.counts import find_counts
from ascmodel.analysis.kernel.kernel import Kernel, NodeRef
from ascmodel.analysis.kernel.links import Links
from ascmodel.document.sizes import scalars
from ascmodel.errors import InputError
from ascmodel.ir.document_edit import DocumentDraft
from ascmodel.ir.graph import Edit
from ascmodel.ops.families.elementwise import Elementwise
from ascmodel.symbols import ONE, Expr
from ascmodel.traversal import reachable


def reduce_over(analysis: Analysis, node_id: int, axes: tuple[int, ...], label: str) -> Edit:
    """The Broadcasts that widen its result again take the new axes, and so does the divisor of a mean."""
    whole, context = DocumentDraft([analysis.graph]), analysis.context(node_id)
    draft, old = whole[0], context.family.chosen(context)
    draft.update(node_id, params=replace(context.params, axes=axes))

    def readers(key: int) -> set[int]:
        passes_on = key == node_id or isinstance(analysis.spec(key).family, Elementwise)
        return analysis.wiring.consumers[key] if passes_on else set()

    for key in reachable([node_id], readers):
        params = draft[key].params
        if analysis.spec(key).family.expands and params.axes is not None and set(old) <= set(params.axes):
            targets = dict(zip(params.axes, params.sizes, strict=False))
            expanded = tuple(sorted({*params.axes} - {*old} | {*axes}))
            sizes = tuple(map(targets.get, expanded))
            draft.update(key, params=replace(params, axes=expanded, sizes=sizes if any(sizes) else ()))
    with suppress(InputError):  # one less than a count of 1 has no reciprocal
        _follow_counts(Kernel({0: analysis}), whole, NodeRef(0, node_id), axes)
    return draft.edit(label)


def _follow_counts(kernel: Kernel, draft: DocumentDraft, total: NodeRef, axes: tuple[int, ...]) -> None:
    counts = [count for count in find_counts(kernel) if count.is_sure and count.sums == (total,)]
    if counts and (source := kernel.source(total)) and (wire := kernel.node(total).inputs[0]):
        extents, links = kernel.general_view(source, wire.port).extents, Links(kernel)
        factors = tuple((0, extents.get(axis, ONE)) for axis in axes)

        def resolve(_: int, formula: Expr) -> Expr:
            return kernel.header(0).resolve(formula)

        values = {count: scalars.value_of(links, count._replace(factors=factors), resolve) for count in counts}
        scalars.set_values(kernel, draft, values)
