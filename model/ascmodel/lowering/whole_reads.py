"""Gathers and matrix products. They read whole buffers, and give their result on all the loops of their graph."""

from collections.abc import Sequence
from typing import NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.lowering.loops import LoopNest
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import ONE, Expr
from ascmodel.tensors.terms.affine import Affine, Loop, Position
from ascmodel.tensors.terms.sizes import is_equal
from ascmodel.tensors.terms.term import Term, TermKind
from ascmodel.tensors.terms.views import permuted, underlying


class BufferRead(NamedTuple):
    buffer: Term
    dims: tuple[tuple[int | None, Expr], ...]
    """The axis and the size of each. None is an axis outside the loops."""


class WholeRead(NamedTuple):
    op: str
    reads: tuple[BufferRead, ...]
    attrs: tuple[tuple[str, int], ...]


def lies_on_loops(value: Term, index: Position, nest: LoopNest) -> bool:
    """Each dim on one loop, and in their order."""
    dims = [(size, walk) for size, walk in zip(value.shape, index, strict=True) if size is not ONE]
    loops = nest.loops()
    return len(dims) == len(loops) == len(nest.order) and all(
        is_equal(size, loop.extent) and walk == Affine.along(*loop)
        for (size, walk), loop in zip(dims, loops, strict=True)
    )


def gathering(value: Term, index: Position, nest: LoopNest) -> WholeRead:
    """Dims of size 1 are left out, unless the indices have no other."""
    (op, dim, wraps), (table, indices) = value.detail, value.sources
    if underlying(table) is underlying(indices):
        raise InputError(tr("One tensor cannot be both the table and the indices."))
    loops = [walk.unit_loop for walk in index]
    end = dim + (indices.rank if op == "Gather" else 1)
    if not any(loops[dim:end]):
        loops[dim:end], end = [Loop(nest.add(ONE, len(_present(loops[:dim]))), ONE)], dim + 1
    before, middle, after = _present(loops[:dim]), _present(loops[dim:end]), _present(loops[end:])
    if op == "Gather":
        table_dims, index_dims = (*before, (None, table.shape[dim]), *after), middle
    else:
        pairs = list(zip(loops, table.shape, strict=True))
        if any(size is not ONE for loop, size in pairs if not loop):
            raise InputError(tr("The indices have size 1 in a dim where the tensor has more. Slice the tensor first."))
        table_dims = tuple((loop.axis if size is loop.extent else None, size) for loop, size in pairs if loop)
        index_dims = _present(loops)
    reads = BufferRead(underlying(table), table_dims), BufferRead(underlying(indices), index_dims)
    return WholeRead(op, reads, (("axis", len(before)), ("negative_index_support", wraps)))


def _present(loops: Sequence[Loop | None]) -> tuple[Loop, ...]:
    return tuple(filter(None, loops))


def factors(product: Term) -> list[tuple[Term, bool]]:
    """For each of the two, its buffer, and whether that holds it with the last two dims swapped."""
    found = []
    for factor in product.sources[:2]:
        plain = underlying(factor)
        swapped = underlying(permuted(factor, (*range(factor.rank - 2), factor.rank - 1, factor.rank - 2)))
        is_swapped = plain.kind is TermKind.VIEW and swapped.kind is not TermKind.VIEW
        found.append((swapped if is_swapped else plain, is_swapped))
    return found


def multiplying(product: Term, index: Position, nest: LoopNest) -> WholeRead:
    *batch, rows, columns = (walk.unit_loop or Loop(nest.add(ONE, dim), ONE) for dim, walk in enumerate(index))
    inner, bias = (None, product.sources[0].shape[-1]), product.sources[2:]
    op, flag = ("BatchMatMul", "adj") if batch else ("MatMul", "transpose")
    attrs, reads = dict.fromkeys(CATALOGUE[op].attrs, 0), []
    for port, (buffer, is_swapped) in enumerate(factors(product)):
        matrix = (inner, columns) if port else (rows, inner)
        reads.append(
            BufferRead(buffer, (*batch[: product.sources[port].rank - 2], *matrix[:: -1 if is_swapped else 1]))
        )
        attrs[f"{flag}_x{port + 1}"] = int(is_swapped)
    reads += [BufferRead(underlying(each), (columns,)) for each in bias]
    return WholeRead(op + "Bias" * len(bias), tuple(reads), tuple(attrs.items()))
