"""Subscripts, to read and to assign, and the terms that read whole tensors: gathers and matrix products."""

import itertools
from typing import Any

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL, FLOATS, INT64, INTEGERS
from ascmodel.symbols import ONE, ZERO, Expr, as_expr, maximum, minimum, product, total
from ascmodel.tensors.terms.affine import Affine, weighted, whole_of
from ascmodel.tensors.terms.arithmetic import cast, constant, operand, where
from ascmodel.tensors.terms.conditions import taken_as_equal, taken_as_negative, taken_as_within
from ascmodel.tensors.terms.promotion import INT32, promoted
from ascmodel.tensors.terms.sizes import Dims, as_size, exact_quotient, is_within, spelled, typical
from ascmodel.tensors.terms.term import Term, TermKind, term
from ascmodel.tensors.terms.views import expanded, joined, joint_shape, reshaped, sliced, view, with_size

_ALL = slice(None)
_MOST_ROWS = 64


def subscript(source: Term, key: Any) -> Term:
    keys = _spread(source, key)
    tensors = [place for place, each in enumerate(keys) if isinstance(each, Term | list)]
    if len(tensors) > 1 or (tensors and any(isinstance(each, int | Expr) for each in keys)):
        raise InputError(tr("A tensor or a list as an index can stand only beside slices. Index in two steps."))
    position, shape = [], list[Expr]()
    sizes, gathered = iter(source.shape), 0
    for each in keys:
        if each is None:
            shape.append(ONE)
        elif isinstance(each, slice | Term | list):
            gathered = gathered if isinstance(each, slice) else len(shape)
            start, length, step = bounds(each if isinstance(each, slice) else _ALL, next(sizes))
            position.append(Affine.along(len(shape), length, step, start))
            shape.append(length)
        else:
            position.append(Affine(_place(each, next(sizes))))
    result = view(source, tuple(position), tuple(shape))
    return taken(result, keys[tensors[0]], gathered) if tensors else result


def _spread(source: Term, key: Any) -> list[Any]:
    """A key for each dim, and None for each new one."""
    keys = list(key) if isinstance(key, tuple) else [key]
    if any(isinstance(each, Term) and each.dtype == BOOL for each in keys):
        raise InputError(tr("A mask as an index gives a size that depends on the values. Use where."))
    missing = source.rank - sum(each is not None and each is not ... for each in keys)
    dots = [place for place, each in enumerate(keys) if each is ...]
    if missing < 0 or len(dots) > 1:
        raise InputError(tr("These are too many indices for {shape}.", shape=spelled(source.shape)))
    place = dots[0] if dots else len(keys)
    return [*keys[:place], *[_ALL] * missing, *keys[place + 1 :]]


def _place(index: Any, size: Expr) -> Expr:
    place = as_size(index)
    place = place + size if taken_as_negative(place) else place
    if not (taken_as_within(ZERO, place) and taken_as_within(place + ONE, size)):
        raise InputError(tr("Index {index} is outside a dim of size {size}.", index=index, size=size))
    return place


def bounds(key: slice, size: Expr) -> tuple[Expr, Expr, Expr]:
    """The start, length and step of a slice, cut to the size as Python cuts it."""
    step = ONE if key.step is None else as_size(key.step)
    if step is ZERO:
        raise InputError(tr("The step of a slice cannot be 0."))
    if key.start is None and key.stop is None and step is ONE:
        return ZERO, size, ONE
    rises = not taken_as_negative(step)
    low, high = (ZERO, size) if rises else (-ONE, size - ONE)

    def bound(given: Any, default: Expr, is_start: bool) -> Expr:
        if given is None:
            return default
        # Where the bound on the far side is passed, the length is negative, which a view notes as a condition.
        value = as_size(given)
        is_negative = taken_as_negative(value)
        value = value + size if is_negative else value
        if value.number is None or size.number is None:
            if is_negative and is_start == rises and not is_within(low, value):
                return maximum(low, value)
            return (
                minimum(value, high) if not is_negative and is_start != rises and not is_within(value, high) else value
            )
        return maximum(low, minimum(value, high))

    start, stop = bound(key.start, low if rises else high, True), bound(key.stop, high if rises else low, False)
    span, stride = (stop - start, step) if rises else (start - stop, -step)
    if stride is ONE:
        return start, span, step
    return start, _steps_in(span, stride), step


def _steps_in(span: Expr, stride: Expr) -> Expr:
    for spare in range(min(stride.integer or 1, 16)):
        if even := exact_quotient(span + spare, stride):
            return even
    return (span + stride - ONE) // stride


def assigned(target: Term, key: Any, value: Any) -> Term:
    """`target` after `target[key] = value`."""
    part = cast(operand(value), target.dtype)
    if isinstance(key, Term) and key.dtype == BOOL and not part.shape:
        if key.rank > target.rank or not all(map(taken_as_equal, key.shape, target.shape)):
            raise InputError(tr("The mask must have the shape of the first dims of the tensor."))
        return where(reshaped(key, (*key.shape, *[ONE] * (target.rank - key.rank))), part, target)
    walk = _walk_of(key) if isinstance(key, Term) and target.rank == 1 else None
    if walk and key.rank and _stays_inside(walk, target.shape[0]) and _can_be_rows(walk, key.shape):
        return _with_rows(target, walk, expanded(part, key.shape))
    keys = _spread(target, key)
    if any(isinstance(each, Term | list) for each in keys):
        raise InputError(tr("No op stores at the places that a tensor names. Assign to a slice."))
    part = expanded(part, subscript(target, key).shape)
    pairs = zip((each for each in keys if each is not None), target.shape, strict=True)
    cuts = [bounds(each, size) if isinstance(each, slice) else (_place(each, size), ONE, ONE) for each, size in pairs]
    return _replaced(target, cuts, reshaped(part, tuple(length for _, length, _ in cuts)), 0)


def _can_be_rows(walk: Affine, shape: Dims) -> bool:
    moves = any(loop.axis == len(shape) - 1 for loop, _ in walk.steps)
    return moves and (product(shape[:-1]).integer or _MOST_ROWS + 1) <= _MOST_ROWS


def _with_rows(target: Term, walk: Affine, part: Term) -> Term:
    """Each row of the places is a slice. Where two overlap the later one stays, as in NumPy."""
    steps = {loop.axis: step for loop, step in walk.steps}
    for row in itertools.product(*(range(size.integer or 0) for size in part.shape[:-1])):
        start = walk.start + total(steps.get(dim, ZERO) * place for dim, place in enumerate(row))
        target = _replaced(target, [(start, part.shape[-1], steps[len(row)])], subscript(part, row), 0)
    return target


def _replaced(target: Term, cuts: list[tuple[Expr, Expr, Expr]], part: Term, dim: int) -> Term:
    if dim == len(cuts):
        return part
    (start, length, step), size = cuts[dim], target.shape[dim]
    if typical(step) < 0:
        start, step, part = start + step * (length - ONE), -step, sliced(part, dim, length - ONE, length, -ONE)
    part = _replaced(sliced(target, dim, start, length, step), cuts, part, dim + 1)
    if step is ONE or length is ONE:
        return _spliced(target, dim, start, part)
    # Every `step`th element is a column of the dim, folded into rows.
    rows = exact_quotient(size, step)
    if rows is None:
        rows = _steps_in(size, step)
        filler = expanded(constant(0, target.dtype), with_size(target.shape, dim, as_expr(step)))
        padded = sliced(joined([target, filler], dim), dim, ZERO, rows * step)
    else:
        padded = target
    folded = reshaped(padded, with_size(target.shape, dim, rows, step))
    column = sliced(folded, dim + 1, start % step, ONE)
    column = _spliced(column, dim, start // step, reshaped(part, with_size(part.shape, dim, length, ONE)))
    return sliced(reshaped(_spliced(folded, dim + 1, start % step, column), padded.shape), dim, ZERO, size)


def _spliced(target: Term, dim: int, start: Expr, part: Term) -> Term:
    end = start + part.shape[dim]
    rest = target.shape[dim] - end
    before = [] if start is ZERO else [sliced(target, dim, ZERO, start)]
    after = [] if is_within(rest, ZERO) else [sliced(target, dim, end, rest)]
    return joined([*before, part, *after], dim)


def taken(table: Term, indices: Any, dim: int, *, wraps: bool = True) -> Term:
    """The shape of the indices takes the place of the dim."""
    if isinstance(indices, list | tuple) and indices:
        return joined([sliced(table, dim, _place(each, table.shape[dim]), ONE) for each in indices], dim)
    if not isinstance(indices, Term) or indices.dtype not in INTEGERS:
        raise InputError(tr("Indices must be a tensor of whole numbers."))
    shape = with_size(table.shape, dim, *indices.shape)
    walk = _walk_of(indices)
    if walk and _stays_inside(walk, table.shape[dim]):
        own, end = whole_of(shape), dim + indices.rank
        return view(table, (*own[:dim], walk.at(own[dim:end]), *own[end:]), shape)
    return term(TermKind.GATHER, (table, _as_indices(indices)), ("Gather", dim, wraps), shape, table.dtype)


def _stays_inside(walk: Affine, size: Expr) -> bool:
    low, high = walk.reach()
    return taken_as_within(ZERO, low) and taken_as_within(high + ONE, size)


def taken_along(table: Term, indices: Term, dim: int, *, wraps: bool) -> Term:
    """Each index names a place along the dim, and the result has the shape of the indices."""
    pairs = zip(with_size(indices.shape, dim), with_size(table.shape, dim), strict=False)
    if (
        indices.dtype not in INTEGERS
        or indices.rank != table.rank
        or not all(itertools.starmap(taken_as_within, pairs))
    ):
        raise InputError(tr("The indices must be whole numbers, with the rank of the tensor and no larger."))
    if indices.shape[dim] is ONE:  # the toolchain drops an axis of size 1, and would not find this one again
        twice = expanded(indices, with_size(indices.shape, dim, ONE + ONE))
        return sliced(taken_along(table, twice, dim, wraps=wraps), dim, ZERO, ONE)
    return term(
        TermKind.GATHER, (table, _as_indices(indices)), ("IndirectLoad", dim, wraps), indices.shape, table.dtype
    )


def _as_indices(indices: Term) -> Term:
    return indices if indices.dtype in (INT32, INT64) else cast(indices, INT32)


def _walk_of(indices: Term, depth: int = 0) -> Affine | None:
    """Indices that are built from ranges by sums and multiples are only strides."""
    if indices.kind is TermKind.RANGE:
        return Affine.along(0, indices.shape[0])
    if indices.kind is TermKind.CONSTANT:
        return Affine(as_expr(indices.detail))
    op = indices.detail[0] if indices.kind is TermKind.MAP else None
    if depth > 16 or not (indices.kind is TermKind.VIEW or op in ("Add", "Sub", "Mul")):
        return None
    walks = [walk for source in indices.sources if (walk := _walk_of(source, depth + 1))]
    if len(walks) < len(indices.sources):
        return None
    if op is None:
        return walks[0].at(indices.detail)
    if op == "Mul":
        fixed, other = sorted(walks, key=lambda walk: len(walk.steps))
        return None if fixed.steps else weighted([(other, fixed.start)])
    return weighted([(walks[0], ONE), (walks[1], ONE if op == "Add" else -ONE)])


def matrix_product(left: Any, right: Any) -> Term:
    if not (isinstance(left, Term) and isinstance(right, Term) and left.rank and right.rank):
        raise InputError(tr("A matrix product takes two tensors that have dims."))
    dtype = promoted([left, right])
    a = left if left.rank > 1 else reshaped(left, (ONE, *left.shape))
    b = right if right.rank > 1 else reshaped(right, (*right.shape, ONE))
    if not taken_as_equal(a.shape[-1], b.shape[-2]) or dtype not in FLOATS:
        message = tr(
            "{left} cannot be multiplied by {right}: both must be floats, and the inner sizes equal.",
            left=spelled(left.shape),
            right=spelled(right.shape),
        )
        raise InputError(message)
    batch = joint_shape(a.shape[:-2], b.shape[:-2])
    a, b = (cast(each if each.rank == 2 else expanded(each, (*batch, *each.shape[-2:])), dtype) for each in (a, b))
    result = term(TermKind.MATMUL, (a, b), None, (*batch, a.shape[-2], b.shape[-1]), dtype)
    return reshaped(result, (*batch, *left.shape[-2:-1], *right.shape[1:][-1:]))


def filled(shape: tuple[Expr, ...], value: Any, dtype: int) -> Term:
    return expanded(cast(operand(value), dtype), shape)
