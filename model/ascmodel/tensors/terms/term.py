"""One value of a formula. Equal terms are one object, so common parts are found for nothing."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.tensors.terms.sizes import Dims

MAX_DIMS = 32


class TermKind(Enum):
    """What a term is. Each says what its `detail` holds."""

    ARGUMENT = "its number and its shape. The term itself is flat, and is seen through a view"
    NODE = "the output of a node that is already in a graph"
    CONSTANT = "a number or a size"
    RANGE = "nothing: it counts along its one dim"
    MAP = "the op and its attributes"
    CAST = "whether the rounding may be left out, because nobody asked for it"
    REDUCE = "the op and the dims, which stay with size 1"
    VIEW = "the position in the source, over the dims of the view"
    MERGE = "pairs of runs of dims, in the source and in the result, that hold the same elements"
    CONCAT = "the dim"
    GATHER = "the op, the dim, and whether an index may be negative"
    MATMUL = "nothing. A third source is a bias"


@dataclass(eq=False, repr=False, slots=True, weakref_slot=True)
class Term:
    kind: TermKind
    sources: tuple["Term", ...]
    detail: Any
    shape: Dims
    dtype: int
    is_weak: bool
    """It promotes as a Python number does."""
    is_numpy: bool
    """It promotes by NumPy's rules, not PyTorch's."""
    serial: int
    """Higher than that of its sources."""

    @property
    def rank(self) -> int:
        return len(self.shape)

    def dim(self, dim: Any, extra: int = 0) -> int:
        """Counted from the front. `extra` allows for dims that are about to be added."""
        rank = self.rank + extra
        if type(dim) is not int or not -rank <= dim < rank:
            raise InputError(tr("There is no dim {dim} among {count}.", dim=dim, count=rank))
        return dim % rank

    def dims(self, dims: Any) -> tuple[int, ...]:
        """From one dim, several, or None for all."""
        if dims is None or (not self.shape and dims in (0, -1)):
            return tuple(range(self.rank))
        found = tuple(map(self.dim, dims if isinstance(dims, list | tuple) else [dims]))
        if len(set(found)) < len(found) or not found:
            raise InputError(tr("Name at least one dim, and each only once."))
        return found


_TERMS: WeakValueDictionary[Hashable, Term] = WeakValueDictionary()
_SERIALS = count()


def term(
    kind: TermKind,
    sources: tuple[Term, ...],
    detail: Any,
    shape: Dims,
    dtype: int,
    *,
    is_weak: bool = False,
    is_numpy: bool = False,
) -> Term:
    # By serial, so that the table does not keep a chain alive. By text, because 0.0 equals -0.0.
    serials = tuple([source.serial for source in sources])
    key = kind, serials, repr(detail) if kind is TermKind.CONSTANT else detail, shape, dtype, is_weak, is_numpy
    if (found := _TERMS.get(key)) is None:
        if len(shape) > MAX_DIMS:
            raise InputError(tr("A tensor may have at most {limit} axes.", limit=MAX_DIMS))
        is_numpy = is_numpy or any(source.is_numpy for source in sources)
        found = _TERMS[key] = Term(kind, sources, detail, shape, dtype, is_weak, is_numpy, next(_SERIALS))
    return found
