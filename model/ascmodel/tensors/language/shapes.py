"""Functions that rearrange, cut, join and make tensors."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.values import check_count
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOAT32, INT64
from ascmodel.symbols import ONE, ZERO, Expr, product, total
from ascmodel.tensors.language.elementwise import Functions, aliases
from ascmodel.tensors.terms.arithmetic import add, cast, multiply, operand
from ascmodel.tensors.terms.conditions import require_within, taken_as_equal
from ascmodel.tensors.terms.indexing import filled, matrix_product, subscript, taken, taken_along
from ascmodel.tensors.terms.promotion import promoted
from ascmodel.tensors.terms.sizes import Dims, as_size, exact_quotient, typical
from ascmodel.tensors.terms.term import Term, TermKind, term
from ascmodel.tensors.terms.views import expanded, joined, joint_shape, permuted, reshaped, sliced, with_size


class DTypeCode(int):
    """A dtype among a function's arguments, where a plain number would be a size."""


def checked_dtype(value: Any) -> DTypeCode:
    if not isinstance(value, DTypeCode):
        raise InputError(tr("A dtype is needed here, such as torch.float16 or np.float16."))
    return value


def _listed(values: Sequence[Any]) -> Sequence[Any]:
    """`f(1, 2)` and `f((1, 2))` are the same."""
    return values[0] if len(values) == 1 and isinstance(values[0], list | tuple) else values


def sizes_of(*values: Any) -> Dims:
    return tuple(map(as_size, _listed(values)))


def _reshape(x: Term, *sizes: Any, shape: Any = ()) -> Term:
    return reshaped(x, sizes_of(*sizes or [shape]))


def _permute(x: Term, *order: Any, dim: Any = None) -> Term:
    dims = x.dims(_listed(order) or dim) if order or dim else range(x.rank)[::-1]
    if len(dims) != x.rank:
        raise InputError(tr("Name each of the {count} dims once.", count=x.rank))
    return permuted(x, dims)


def swapped(x: Term, dim0: int, dim1: int) -> Term:
    pair = {x.dim(dim0): x.dim(dim1), x.dim(dim1): x.dim(dim0)}
    return permuted(x, [pair.get(dim, dim) for dim in range(x.rank)])


def _moved(x: Term, source: Any, destination: Any) -> Term:
    moved = dict(zip(x.dims(destination), x.dims(source), strict=True))
    rest = (dim for dim in range(x.rank) if dim not in moved.values())
    return permuted(x, [moved[dim] if dim in moved else next(rest) for dim in range(x.rank)])


def unsqueeze(x: Term, dim: Any) -> Term:
    dims = _listed([dim])
    places, sizes = {x.dim(each, len(dims)) for each in dims}, iter(x.shape)
    return reshaped(x, tuple(ONE if place in places else next(sizes) for place in range(x.rank + len(places))))


def _squeeze(x: Term, dim: Any = None) -> Term:
    dims = x.dims(dim)
    for size in (x.shape[place] for place in dims if x.shape[place].symbols):
        require_within(ONE + ONE, size)  # at 1, the dim would go
    return reshaped(x, tuple(size for place, size in enumerate(x.shape) if size is not ONE or place not in dims))


def _flatten(x: Term, start_dim: int = 0, end_dim: int = -1) -> Term:
    first, last = (x.dim(start_dim), x.dim(end_dim) + 1) if x.rank else (0, 0)
    return reshaped(x, (*x.shape[:first], product(x.shape[first:last]), *x.shape[last:]))


def _expand(x: Term, *sizes: Any) -> Term:
    shape = sizes_of(*sizes)
    own = (ONE,) * (len(shape) - x.rank) + x.shape
    return expanded(x, tuple(given if size is -ONE else size for size, given in zip(shape, own, strict=False)))


def _flip(x: Term, *dims: Any, dim: Any = None) -> Term:
    for each in x.dims(_listed(dims) if dims and dims[0] is not None else dim):
        x = sliced(x, each, x.shape[each] - ONE, x.shape[each], -ONE)
    return x


def _cut(x: Term, dim: int, *bounds: Any) -> Term:
    return subscript(x, (*[slice(None)] * x.dim(dim), slice(*bounds)))


def _in_pieces(x: Term, lengths: Sequence[Expr], dim: int) -> tuple[Term, ...]:
    dim = x.dim(dim)
    if not taken_as_equal(total(lengths), x.shape[dim]):
        message = tr("The pieces add up to {total}, but the dim has {size}.", total=total(lengths), size=x.shape[dim])
        raise InputError(message)
    starts = accumulate(lengths, initial=ZERO)
    return tuple(sliced(x, dim, start, length) for start, length in zip(starts, lengths, strict=False))


def _torch_split(x: Term, split_size_or_sections: Any, dim: int = 0) -> tuple[Term, ...]:
    if isinstance(split_size_or_sections, list | tuple):
        return _in_pieces(x, sizes_of(split_size_or_sections), dim)
    size, length = x.shape[x.dim(dim)], as_size(split_size_or_sections)
    count = -(-typical(size) // typical(length))
    if (size.symbols or length.symbols) and not (size.symbols == length.symbols and count < 1000):
        raise InputError(tr("The number of pieces depends on a symbol. Use chunk, or list the sizes."))
    check_count(count)
    last = size - length * (count - 1)
    if size.symbols and typical(last, 1) > typical(length, 1):
        last = length
    require_within(last, length)
    if last is not length:  # or else there would be fewer pieces
        require_within(ONE, last)
    return _in_pieces(x, [*[length] * (count - 1), last], dim)


def _chunk(x: Term, chunks: int, dim: int = 0) -> tuple[Term, ...]:
    size = x.shape[x.dim(dim)]
    return _torch_split(x, exact_quotient(size, as_size(chunks)) or (size + chunks - 1) // chunks, dim)


def _numpy_split(x: Term, indices_or_sections: Any, dim: int = 0, *, is_even: bool = True) -> list[Term]:
    if isinstance(indices_or_sections, list | tuple):
        return [_cut(x, dim, start, stop) for start, stop in pairwise([None, *indices_or_sections, None])]
    size, count = x.shape[x.dim(dim)], indices_or_sections
    check_count(count)
    even = exact_quotient(size, as_size(count)) or (size // count if is_even else None)
    return list(_in_pieces(x, [even or (size + (count - 1 - place)) // count for place in range(count)], dim))


def unbind(x: Term, dim: int = 0) -> tuple[Term, ...]:
    count = x.shape[x.dim(dim)].integer
    if count is None:
        raise InputError(tr("The number of pieces depends on a symbol. Use chunk, or list the sizes."))
    check_count(count)
    return tuple(_select(x, dim, place) for place in range(count))


def _select(x: Term, dim: int, index: Any) -> Term:
    return subscript(x, (*[slice(None)] * x.dim(dim), index))


def _cat(tensors: Sequence[Any], dim: int = 0) -> Term:
    if not (isinstance(tensors, list | tuple) and tensors and all(isinstance(each, Term) for each in tensors)):
        raise InputError(tr("A list of tensors is needed here."))
    dtype = promoted(tensors)
    return joined([cast(each, dtype) for each in tensors], tensors[0].dim(dim))


def _repeated(x: Term, counts: Sequence[Expr], *, is_interleaved: bool) -> Term:
    rank = max(x.rank, len(counts))
    pairs = list(zip((ONE,) * (rank - x.rank) + x.shape, (ONE,) * (rank - len(counts)) + tuple(counts), strict=True))
    order = 1 if is_interleaved else -1
    narrow, wide = (
        tuple(each for size, count in pairs for each in (size, count if grows else ONE)[::order])
        for grows in (False, True)
    )
    return reshaped(expanded(reshaped(x, narrow), wide), tuple(size * count for size, count in pairs))


def _tile(x: Term, *counts: Any, reps: Any = ()) -> Term:
    return _repeated(x, sizes_of(*counts or [reps]), is_interleaved=False)


def _repeat_interleave(x: Term, repeats: Any, dim: int | None = None) -> Term:
    x, dim = (_flatten(x), 0) if dim is None else (x, x.dim(dim))
    return _repeated(x, with_size((ONE,) * x.rank, dim, as_size(repeats)), is_interleaved=True)


def _roll(x: Term, shifts: Any, dim: Any = None) -> Term:
    if dim is None:
        return reshaped(_roll(_flatten(x), shifts, 0), x.shape)
    dims, amounts = x.dims(dim), sizes_of(shifts)
    for each, shift in zip(dims, amounts * len(dims) if len(amounts) == 1 else amounts, strict=True):
        size = x.shape[each]
        cut = (-shift) % size if size.integer else -shift if typical(shift) <= 0 else size - shift
        x = x if cut is ZERO else joined([sliced(x, each, cut, size - cut), sliced(x, each, ZERO, cut)], each)
    return x


def _padded(x: Term, widths: Sequence[Sequence[Any]], mode: str, value: Any) -> Term:
    """`widths` are for the last dims."""
    if mode != "constant":
        raise InputError(tr("Only padding with a constant can be expressed."))
    for dim, pair in enumerate(widths, x.dim(-len(widths))):
        before, after = sizes_of(pair)
        x = _cut(x, dim, -before if typical(before) < 0 else None, after if typical(after) < 0 else None)
        ends = [
            [filled(with_size(x.shape, dim, size), value, x.dtype)] if typical(size) > 0 else []
            for size in (before, after)
        ]
        x = joined([*ends[0], x, *ends[1]], dim)
    return x


def _numpy_pad(x: Term, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0) -> Term:
    pairs = [pad_width] if not isinstance(_listed([pad_width])[0], list | tuple) else list(pad_width)
    pairs = [list(_listed([pair])) * (3 - len(_listed([pair]))) for pair in pairs]
    return _padded(x, pairs * x.rank if len(pairs) == 1 else pairs, mode, constant_values)


def _torch_pad(x: Term, pad: Sequence[Any], mode: str = "constant", value: Any = None) -> Term:
    return _padded(x, list(zip(pad[::2], pad[1::2], strict=True))[::-1], mode, 0 if value is None else value)


def _take(x: Term, indices: Any, dim: int | None = None) -> Term:
    x, dim = (_flatten(x), 0) if dim is None else (x, x.dim(dim))
    return _select(x, dim, indices) if isinstance(indices, int) else taken(x, indices, dim)


def _take_along(x: Term, indices: Term, dim: int) -> Term:
    dim = x.dim(dim)
    shape = joint_shape(with_size(x.shape, dim, ONE), with_size(indices.shape, dim, ONE))
    table, places = (expanded(each, with_size(shape, dim, each.shape[dim])) for each in (x, indices))
    return taken_along(table, places, dim, wraps=True)


def _arange(*bounds: Any, dtype: int = INT64) -> Term:
    start, stop, step = sizes_of((0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3])
    count = exact_quotient(stop - start, step) or -((start - stop) // step)
    counting = term(TermKind.RANGE, (), None, (count,), dtype)
    if start is ZERO and step is ONE:
        return counting
    return add(multiply(counting, step), start)


def _full(size: Any, fill_value: Any, dtype: int | None = None) -> Term:
    return filled(sizes_of(size), fill_value, promoted([operand(fill_value)]) if dtype is None else dtype)


def _uniform(value: int, *sizes: Any, dtype: int = FLOAT32) -> Term:
    if isinstance(sizes[-1], DTypeCode):
        sizes, dtype = sizes[:-1], sizes[-1]
    return filled(sizes_of(*sizes), value, dtype)


def _like(x: Term, fill_value: Any, dtype: int | None = None) -> Term:
    return filled(x.shape, fill_value, x.dtype if dtype is None else dtype)


def _tensor(data: Any, dtype: int | None = None) -> Term:
    if isinstance(data, list | tuple):
        return _cat([unsqueeze(_tensor(each, dtype), 0) for each in data])
    return cast(operand(data), promoted([data]) if dtype is None else dtype)


def _converted(x: Term, dtype: Any) -> Term:
    return cast(x, dtype.dtype if isinstance(dtype, Term) else checked_dtype(dtype))


def _dot(x: Term, other: Term) -> Term:
    if other.rank > 2:
        raise InputError(tr("Of tensors with more than two dims, use matmul or einsum."))
    return matrix_product(x, other)


VIEWS: Functions = aliases(
    {
        "reshape view": _reshape,
        "view_as reshape_as": lambda x, other: reshaped(x, other.shape),
        "permute permute_dims": _permute,
        "swapaxes swapdims": swapped,
        "t": lambda x: _permute(x),
        "movedim moveaxis": _moved,
        "unsqueeze expand_dims": unsqueeze,
        "squeeze": _squeeze,
        "flatten ravel": _flatten,
        "unflatten": lambda x, dim, sizes: reshaped(x, with_size(x.shape, x.dim(dim), *sizes_of(sizes))),
        "expand": _expand,
        "expand_as": lambda x, other: expanded(x, other.shape),
        "broadcast_to": lambda x, shape: _expand(_tensor(x), shape),
        "flip": _flip,
        "fliplr": lambda x: _flip(x, 1),
        "flipud": lambda x: _flip(x, 0),
        "narrow": lambda x, dim, start, length: _cut(_cut(x, dim, start, None), dim, length),
        "select": _select,
        "chunk": _chunk,
        "array_split tensor_split": partial(_numpy_split, is_even=False),
        "unbind unstack": unbind,
        "contiguous ascontiguousarray detach": lambda x: operand(x),
        "asarray as_tensor": _tensor,
        "to": lambda x, dtype=None, *, copy=False: x if dtype is None else _converted(x, dtype),
        "astype type": lambda x, dtype, *, copy=True: _converted(x, dtype),
        "type_as": lambda x, other: cast(x, other.dtype),
    }
)
"""What these give may share its memory with their argument."""

SHAPES: Functions = aliases(
    {
        "cat concat concatenate": _cat,
        "stack": lambda tensors, dim=0: _cat([unsqueeze(each, dim) for each in tensors], dim),
        "hstack": lambda tensors: _cat(tensors, int(tensors[0].rank > 1)),
        "vstack": lambda tensors: _cat([each if each.rank > 1 else _reshape(each, 1, -1) for each in tensors]),
        "tile": _tile,
        "repeat_interleave": _repeat_interleave,
        "roll": _roll,
        "take": _take,
        "index_select": lambda x, dim, index: taken(x, index, x.dim(dim), wraps=False),
        "gather": lambda x, dim, index: taken_along(x, index, x.dim(dim), wraps=False),
        "take_along_axis take_along_dim": _take_along,
        "embedding": lambda x, weight, padding_idx=None: taken(weight, x, 0, wraps=False),
        "matmul mm bmm mv": lambda x, other: matrix_product(x, other),
        "dot": _dot,
        "arange": _arange,
        "full": _full,
        "zeros empty": partial(_uniform, 0),
        "ones": partial(_uniform, 1),
        "full_like": _like,
        "zeros_like empty_like": lambda x, dtype=None: _like(x, 0, dtype),
        "ones_like": lambda x, dtype=None: _like(x, 1, dtype),
        "new_zeros new_empty": lambda x, *sizes: _uniform(0, *sizes, dtype=x.dtype),
        "new_ones": lambda x, *sizes: _uniform(1, *sizes, dtype=x.dtype),
        "new_full": lambda x, size, fill_value, dtype=None: _full(
            size, fill_value, x.dtype if dtype is None else dtype
        ),
        "tensor array": _tensor,
        "clone copy": lambda x: operand(x),
    }
)
TORCH_SHAPES: Functions = {"transpose": swapped, "split": _torch_split, "repeat": _tile, "pad": _torch_pad}
NUMPY_SHAPES: Functions = {
    "transpose": _permute,
    "split": _numpy_split,
    "repeat": _repeat_interleave,
    "pad": _numpy_pad,
}
