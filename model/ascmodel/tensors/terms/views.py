"""Terms that move elements and compute nothing. Views of views are folded into one."""

from collections.abc import Sequence
from itertools import pairwise

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.symbols import ONE, ZERO, Expr, multiplied_out, product, total
from ascmodel.tensors.terms.affine import Affine, Position, flattened, whole_of
from ascmodel.tensors.terms.conditions import require_equal, require_within, taken_as_equal
from ascmodel.tensors.terms.sizes import Dims, common_size, exact_quotient, is_equal, spelled, typical
from ascmodel.tensors.terms.term import Term, TermKind, term

_INFERRED = -ONE


def argument(number: int, shape: Dims, dtype: int, *, is_weak: bool = False, is_numpy: bool = False) -> Term:
    flat = term(TermKind.ARGUMENT, (), (number, shape), (product(shape),), dtype, is_weak=is_weak, is_numpy=is_numpy)
    return view(flat, (flattened(whole_of(shape), shape),), shape)


def view(source: Term, position: Position, shape: Dims) -> Term:
    # Only an argument that is declared with a size of 0 may be empty.
    if any(max(typical(size), typical(size, 1)) <= 0 for size in shape) and ZERO not in source.shape:
        raise InputError(tr("This gives an empty tensor, {shape}, which no kernel can hold.", shape=spelled(shape)))
    for size in shape:
        if size.operands:
            require_within(ZERO, size)
    if source.kind is TermKind.VIEW:
        source, position = source.sources[0], tuple(each.at(position) for each in source.detail)
    if shape == source.shape and position == whole_of(shape):
        return source
    return term(TermKind.VIEW, (source,), position, shape, source.dtype, is_weak=source.is_weak and not shape)


def permuted(source: Term, order: Sequence[int]) -> Term:
    shape = tuple(source.shape[dim] for dim in order)
    return view(source, tuple(Affine.along(order.index(dim), size) for dim, size in enumerate(source.shape)), shape)


def sliced(source: Term, dim: int, start: Expr, length: Expr, step: Expr = ONE) -> Term:
    # The compiler would not see that `a - (a - 1)` is 1.
    start, length = multiplied_out(start), multiplied_out(length)
    position = list(whole_of(source.shape))
    position[dim] = Affine.along(dim, length, step, start)
    return view(source, tuple(position), with_size(source.shape, dim, length))


def with_size(shape: Dims, dim: int, *sizes: Expr) -> Dims:
    """With any number of sizes in place of one."""
    return (*shape[:dim], *sizes, *shape[dim + 1 :])


def expanded(source: Term, shape: Dims) -> Term:
    if shape == source.shape:
        return source
    lead = len(shape) - source.rank
    pairs = list(enumerate(zip(source.shape, shape[max(lead, 0) :], strict=False), lead))
    if lead < 0 or not all(given is ONE or taken_as_equal(given, wanted) for _, (given, wanted) in pairs):
        message = tr("{given} cannot be broadcast to {wanted}.", given=spelled(source.shape), wanted=spelled(shape))
        raise InputError(message)
    return view(source, tuple(Affine.along(dim, ONE if given is ONE else size) for dim, (given, size) in pairs), shape)


def joint_shape(*shapes: Dims) -> Dims:
    joint = [ONE] * max(map(len, shapes))
    for shape in shapes:
        for dim, size in enumerate(shape, len(joint) - len(shape)):
            if size is ONE or size is joint[dim]:
                continue
            if joint[dim] is not ONE and not taken_as_equal(size, joint[dim]):
                raise _mismatch(tr("The shapes {shapes} do not broadcast."), shapes, size, joint[dim])
            joint[dim] = size if joint[dim] is ONE else common_size(size, joint[dim])
    return tuple(joint)


def _mismatch(sentence: str, shapes: Sequence[Dims], a: Expr, b: Expr) -> InputError:
    message = sentence.format(shapes=", ".join(spelled(shape) for shape in shapes if shape))
    if a.symbols or b.symbols:
        message += " " + tr("If {a} and {b} are the same size, write them alike in the annotations.", a=a, b=b)
    return InputError(message)


def reshaped(source: Term, shape: Dims) -> Term:
    """One size may be -1."""
    count, given = product(source.shape), shape
    if shape.count(_INFERRED) == 1 and (rest := -product(shape)) is not ZERO:
        shape = with_size(shape, shape.index(_INFERRED), exact_quotient(count, rest) or count // rest)
    if typical(count) != typical(product(shape)) or any(typical(size) <= 0 for size in shape):
        message = tr("{given} cannot be reshaped to {wanted}.", given=spelled(source.shape), wanted=spelled(given))
        raise InputError(message)
    if source.kind is TermKind.MERGE:
        source = source.sources[0]
    if shape == source.shape:
        return source
    runs = _runs(source.shape, shape)
    base, position = (source.sources[0], source.detail) if source.kind is TermKind.VIEW else (source, None)
    position = whole_of(source.shape) if position is None else position
    if not all(_is_even(each, old, source.shape) for old, _ in runs for each in position):
        return term(TermKind.MERGE, (source,), runs, shape, source.dtype)
    # The innermost dim of each run walks all of it.
    index, own = [Affine()] * source.rank, whole_of(shape)
    for old, new in runs:
        index[old[-1]] = flattened([own[dim] for dim in new], [shape[dim] for dim in new])
    return view(base, tuple(each.at(tuple(index)) for each in position), shape)


def _runs(old: Dims, new: Dims) -> tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]:
    left, right = ([dim for dim, size in enumerate(shape) if size is not ONE] for shape in (old, new))
    runs = []
    while left and right:
        taken, made = [left.pop(0)], [right.pop(0)]
        while gap := typical(product(old[dim] for dim in taken)) - typical(product(new[dim] for dim in made)):
            (made if gap > 0 else taken).append((right if gap > 0 else left).pop(0))
        require_equal(product(old[dim] for dim in taken), product(new[dim] for dim in made))
        runs.append((tuple(taken), tuple(made)))
    require_equal(product(old[dim] for dim in left), product(new[dim] for dim in right))
    return tuple(runs)


def _is_even(walk: Affine, dims: Sequence[int], shape: Dims) -> bool:
    """Whether one step leads through all of these dims."""
    steps = {loop.axis: step for loop, step in walk.steps}
    return all(
        is_equal(steps.get(outer, ZERO), steps.get(inner, ZERO) * shape[inner]) for outer, inner in pairwise(dims)
    )


def joined(parts: Sequence[Term], dim: int) -> Term:
    """Of parts that have one dtype."""
    shape = with_size(parts[0].shape, dim, ONE)
    for part in parts:
        other = with_size(part.shape, dim, ONE)
        odd = next((pair for pair in zip(shape, other, strict=False) if not taken_as_equal(*pair)), None)
        if odd or part.rank != len(shape):
            sentence = tr("The shapes {shapes} cannot be joined: they must agree in all other dims.")
            raise _mismatch(sentence, (parts[0].shape, part.shape), *odd or (ONE, ONE))
        shape = tuple(map(common_size, shape, other))
    if len(parts) == 1:
        return parts[0]
    shape = with_size(shape, dim, total(part.shape[dim] for part in parts))
    return term(TermKind.CONCAT, tuple(parts), dim, shape, parts[0].dtype)


def underlying(source: Term) -> Term:
    """The term that has the same elements in the same order, below any views."""
    while source.kind in (TermKind.VIEW, TermKind.MERGE):
        below = source.sources[0]
        if source.kind is TermKind.VIEW:
            own, address = flattened(whole_of(source.shape), source.shape), flattened(source.detail, below.shape)
            if not (own.equals(address) and is_equal(product(source.shape), product(below.shape))):
                break
        source = below
    return source
