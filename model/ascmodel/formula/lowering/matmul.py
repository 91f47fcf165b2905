"""A matrix product, which has a graph to itself and reads whole buffers."""

from collections.abc import Sequence

from ascmodel.formula.lowering.graphs import GraphDraft
from ascmodel.ir.node import Node, Source
from ascmodel.ir.view import View
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.tensors.terms.term import Term, TermKind
from ascmodel.tensors.terms.views import permuted, underlying


def factors(product: Term) -> list[tuple[Term, bool]]:
    """For each factor, its buffer, and whether that holds it with the last two dims swapped."""
    found = []
    for factor in product.sources:
        plain = underlying(factor)
        swapped = underlying(permuted(factor, (*range(factor.rank - 2), factor.rank - 1, factor.rank - 2)))
        is_swapped = plain.kind is TermKind.VIEW and swapped.kind is not TermKind.VIEW
        found.append((swapped if is_swapped else plain, is_swapped))
    return found


def fill_product(draft: GraphDraft, product: Term, buffers: Sequence[Term], stem: str) -> None:
    *batch, rows, columns = draft.loops
    inner = draft.spare_axis(product.sources[0].shape[-1], (), may_loop=False)
    op, flag = ("BatchMatMul", "adj") if batch else ("MatMul", "transpose")
    attrs = dict.fromkeys(CATALOGUE[op].attrs, 0)
    reads: list[tuple[Term, View]] = []
    for port, (buffer, is_swapped) in enumerate(factors(product)):
        matrix = (inner, columns) if port else (rows, inner)
        axes = (*batch[: product.sources[port].rank - 2], *matrix[:: -1 if is_swapped else 1])
        reads.append((buffer, View.contiguous(product.dtype, axes, tuple(draft.sizes[axis] for axis in axes))))
        attrs[f"{flag}_x{port + 1}"] = int(is_swapped)
    views, namer = dict(reads[::-1]), draft.namer
    data: dict[Term, Source] = {}
    for index, buffer in enumerate(buffers):
        data[buffer] = draft.data(buffer, index, views.get(buffer) or draft.own_view(buffer, ()))
    loads = (draft.load(data[buffer], namer.name(f"{namer.stem(buffer)}_load", buffer), view) for buffer, view in reads)
    inputs, chosen = tuple(loads), namer.labels.names.get(product)
    name = namer.name(chosen or "matmul", product, is_chosen=bool(chosen))
    draft.output(draft.add(Node(name, op, inputs, attrs)), product, None, stem)
