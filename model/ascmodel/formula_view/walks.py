"""A walk over memory, by strides, as slices of an array."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO, Expr, Kind, contiguous_strides, is_one, maximum, product
from ascmodel.tensors.terms.affine import Affine
from ascmodel.tensors.terms.sizes import Dims, exact_quotient, is_equal, is_within, typical, whole_part


class Cut(NamedTuple):
    """What a walk takes of one dim of an array."""

    start: Expr
    """The lowest place."""
    length: Expr = ONE
    step: Expr = ONE
    dim: int | None = None
    """Of the view. None where it stands still."""
    is_flipped: bool = False


def address_of(view: View, offset: Expr = ZERO) -> Affine:
    """Its loops are the dims of the view."""
    dims = enumerate(zip(view.repeats, view.strides, strict=True)) if view.is_parallel else enumerate(())
    parts = (
        Affine.along(dim, ONE if is_one(repeat) else repeat, _unguarded(stride, view)) for dim, (repeat, stride) in dims
    )
    return Affine(offset, tuple(step for part in parts for step in part.steps))


def _unguarded(stride: Expr, view: View) -> Expr:
    """PyTorch writes max(n, 1) for a repeat n, in case that it is 0."""
    guarded = {maximum(repeat, ONE): repeat for repeat in view.repeats if repeat.symbols}
    return product(guarded.get(each, each) for each in (stride.operands if stride.kind is Kind.PRODUCT else [stride]))


def _magnitude(stride: Expr) -> Expr:
    return -stride if typical(stride) < 0 else stride


def outermost_first(address: Affine) -> list[tuple[int, Expr, Expr]]:
    """The dim, the length and the size of the stride of each loop."""
    loops = ((loop.axis, loop.extent, _magnitude(stride)) for loop, stride in address.steps)
    return sorted(loops, key=lambda loop: -typical(loop[2]))


def merged(address: Affine) -> Affine:
    """With one loop in place of neighbours that a single stride leads through."""
    steps = list(address.steps[:1])
    for loop, stride in address.steps[1:]:
        outer, outer_stride = steps[-1]
        is_even = is_equal(outer_stride, stride * loop.extent)
        steps[len(steps) - is_even :] = [
            (loop._replace(extent=loop.extent * outer.extent) if is_even else loop, stride)
        ]
    return Affine(address.start, tuple(steps))


def dense_shape(address: Affine) -> Dims | None:
    """The shape of the buffer, if the walk passes each of its elements once."""
    loops = outermost_first(address)
    shape = tuple(length for _, length, _ in loops)
    is_dense = all(map(is_equal, contiguous_strides(shape), (stride for *_, stride in loops)))
    return shape if is_dense and is_equal(address.reach()[0], ZERO) else None


def cuts_of(address: Affine, shape: Dims) -> list[Cut] | None:
    strides, rest = contiguous_strides(shape), address.reach()[0]
    cuts = []
    for stride in strides:
        start = ZERO if stride is ZERO else whole_part(rest, stride)
        cuts.append(Cut(start))
        rest -= start * stride
    falling = {loop.axis for loop, stride in address.steps if typical(stride) < 0}
    for dim, length, stride in outermost_first(address):
        steps = ((place, exact_quotient(stride, each)) for place, each in enumerate(strides))
        place, step = next((pair for pair in steps if pair[1]), (0, None))
        if step is None or cuts[place].dim is not None:
            return None
        cuts[place] = Cut(cuts[place].start, length, step, dim, dim in falling)
    for place, (cut, size) in enumerate(zip(cuts, shape, strict=True)):
        room = size - ONE - (cut.length - ONE) * cut.step
        if not all(0 <= typical(cut.start, excess) <= typical(room, excess) for excess in (0, 1)):
            return None
        # A walk from row to row is meant to stay inside each. Any other may run on into the next row.
        outer = [each for each, length in zip(cuts[:place], shape, strict=False) if length is not ONE]
        if (
            outer
            and all(each.dim is None for each in outer)
            and not (is_within(ZERO, cut.start) and is_within(cut.start, room))
        ):
            return None
    return cuts if is_equal(rest, ZERO) else None


def _inner_shapes(address: Affine) -> list[Dims]:
    """The shapes below the outermost dim that would give its strides: with a dim for the last stride, or a step."""
    strides = [stride for *_, stride in outermost_first(address) if stride is not ONE]
    chains = [strides, strides[:-1]] if ONE not in (stride for *_, stride in outermost_first(address)) else [strides]
    shapes = ([exact_quotient(outer, inner) for outer, inner in pairwise([*chain, ONE])] for chain in chains)
    return [tuple(filter(None, shape)) for shape in shapes if all(shape)]


def refolded(address: Affine, count: Expr) -> Dims | None:
    """A shape of this many elements in which the walk is a slice."""
    for inner in _inner_shapes(address):
        if (outer := exact_quotient(count, product(inner))) and cuts_of(address, (outer, *inner)):
            return outer, *inner
    return None


def end_of(addresses: Sequence[Affine]) -> Expr:
    return _largest([address.reach()[1] + ONE for address in addresses])


def _largest(sizes: Sequence[Expr]) -> Expr:
    best = max(sizes, key=typical)
    return maximum(best, *(size for size in sizes if not is_within(size, best)))


def holding(addresses: Sequence[Affine]) -> Dims:
    """A shape for a buffer that states none: one in which all these walks are slices, or else a flat one."""
    ranked = sorted(addresses, key=lambda address: -len(address.steps))
    for address in ranked:
        if (shape := dense_shape(address)) is not None and all(
            is_within(each.reach()[1], address.reach()[1]) for each in addresses
        ):
            return shape
    for inner in (shape for address in ranked[:4] for shape in _inner_shapes(address)):
        row = product(inner)
        shape = (_largest([_rows(address, row) for address in addresses]), *inner)
        if all(cuts_of(address, shape) for address in addresses):
            return shape
    return (end_of(addresses),)


def _rows(address: Affine, row: Expr) -> Expr:
    loops = ((length, exact_quotient(stride, row)) for _, length, stride in outermost_first(address))
    return sum(((length - ONE) * step for length, step in loops if step), whole_part(address.reach()[0], row) + ONE)
