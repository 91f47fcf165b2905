"""Sums, extremes, variances and norms."""

import math
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL, FLOATS, INT64
from ascmodel.symbols import ONE, Expr, product
from ascmodel.tensors.language.elementwise import Functions, aliases
from ascmodel.tensors.terms.arithmetic import (
    accumulated,
    add,
    applied,
    cast,
    compared,
    divide,
    floating,
    maximum,
    minimum,
    multiply,
    power,
    reduced,
    subtract,
    where,
    widened,
)
from ascmodel.tensors.terms.promotion import HALVES, INT32
from ascmodel.tensors.terms.term import Term
from ascmodel.tensors.terms.views import reshaped


class Extremes(NamedTuple):
    """What PyTorch's max and min give along a dim."""

    values: Term
    indices: Term


def in_float32(function: Callable[..., Term]) -> Callable[..., Term]:
    """A function of several steps rounds once, as PyTorch's own kernels do."""

    @wraps(function)
    def wrapped(*values: Any, **named: Any) -> Term:
        given = [each for each in (*values, *named.values()) if isinstance(each, Term) and each.dtype in FLOATS]
        result = function(*map(widened, values), **{name: widened(each) for name, each in named.items()})
        is_narrow = given and given[0].dtype in HALVES
        return cast(result, given[0].dtype, is_optional=True) if is_narrow else result

    return wrapped


def _accumulation(op: str, x: Term, dim: Any = None, keepdim: bool = False, *, dtype: int | None = None) -> Term:
    return accumulated(op, x, x.dims(dim), keepdim, dtype)


summed, mean = partial(_accumulation, "Sum"), partial(_accumulation, "Mean")


def extreme(op: str, x: Term, dim: Any = None, keepdim: bool = False) -> Term:
    return reduced(op, x, x.dims(dim), keepdim)


def _position_of(op: str, x: Term, dim: Any = None, keepdim: bool = False) -> Term:
    if op == "Min":
        x = applied("Neg", x) if x.dtype in FLOATS else subtract(-1, cast(x, INT64 if x.dtype == INT64 else INT32))
    if dim is None:
        found = reduced("ArgMax", reshaped(x, (product(x.shape),)), (0,), False)
        return reshaped(found, (ONE,) * x.rank) if keepdim else found
    return reduced("ArgMax", x, (x.dim(dim),), keepdim)


def _torch_extreme(op: str, x: Term, dim: Any = None, keepdim: bool = False) -> Term | Extremes:
    if isinstance(dim, Term):
        return (maximum if op == "Max" else minimum)(x, dim)
    values = extreme(op, x, dim, keepdim)
    return values if dim is None else Extremes(values, _position_of(op, x, dim, keepdim))


def count_of(x: Term, dim: Any) -> int | Expr:
    count = product(x.shape[each] for each in x.dims(dim))
    return count if count.integer is None else count.integer


@in_float32
def variance(x: Term, dim: Any, keepdim: bool, correction: Any) -> Term:
    if not isinstance(correction, int):
        raise InputError(tr("The correction must be a whole number."))
    centred = subtract(x, mean(x, dim, True))
    squares = multiply(centred, centred)
    if not correction:
        return mean(squares, dim, keepdim)
    count = count_of(x, dim)
    if isinstance(count, Expr):  # no op gives a size at run time, so ones are added up
        return divide(
            summed(squares, dim, keepdim), subtract(summed(add(multiply(squares, 0), 1), dim, keepdim), correction)
        )
    return divide(summed(squares, dim, keepdim), count - correction)


@in_float32
def _deviation(x: Term, dim: Any, keepdim: bool, correction: Any) -> Term:
    return applied("Sqrt", variance(x, dim, keepdim, correction))


def _torch_spread(
    act: Callable[..., Term],
    x: Term,
    dim: Any = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: Any = None,
) -> Term:
    if isinstance(dim, bool):
        dim, unbiased = None, dim
    return act(x, dim, keepdim, int(unbiased) if correction is None else correction)


def _numpy_spread(
    act: Callable[..., Term], x: Term, dim: Any = None, *, ddof: int = 0, keepdim: bool = False, correction: int = 0
) -> Term:
    return act(x, dim, keepdim, ddof or correction)


def _with_mean(
    act: Callable[..., Term], x: Term, dim: Any = None, unbiased: bool = True, keepdim: bool = False, **more: Any
) -> tuple[Term, Term]:
    return _torch_spread(act, x, dim, unbiased, keepdim, **more), mean(
        x, None if isinstance(dim, bool) else dim, keepdim
    )


@in_float32
def vector_norm(x: Term, ord: Any = 2, dim: Any = None, keepdim: bool = False) -> Term:
    x = floating(x)
    if ord in (2, "fro", None):
        return applied("Sqrt", summed(multiply(x, x), dim, keepdim))
    sizes = applied("Abs", x)
    if ord in (math.inf, -math.inf):
        return extreme("Max" if ord > 0 else "Min", sizes, dim, keepdim)
    if ord == 0:
        return summed(cast(compared("Ne", x, 0), x.dtype), dim, keepdim)
    return power(summed(power(sizes, ord), dim, keepdim), 1 / ord)


def _linalg_norm(x: Term, ord: Any = None, dim: Any = None, keepdim: bool = False) -> Term:
    if ord not in (None, "fro") and len(x.dims(dim)) > 1:
        raise InputError(tr("Over two dims this is a matrix norm, which no op computes. Use vector_norm."))
    return vector_norm(x, ord, dim, keepdim)


@in_float32
def _logsumexp(x: Term, dim: Any = None, keepdim: bool = False) -> Term:
    highest = extreme("Max", floating(x), dim, True)
    shift = where(compared("Eq", applied("Abs", highest), math.inf), 0.0, highest)
    total = applied("Ln", summed(applied("Exp", subtract(x, shift)), dim, keepdim))
    return add(total, reshaped(shift, total.shape))


REDUCTIONS: Functions = aliases(
    {
        "sum": summed,
        "mean": mean,
        "prod": partial(_accumulation, "Prod"),
        "amax": partial(extreme, "Max"),
        "amin": partial(extreme, "Min"),
        "any": lambda x, dim=None, keepdim=False: extreme("Max", cast(x, BOOL), dim, keepdim),
        "all": lambda x, dim=None, keepdim=False: extreme("Min", cast(x, BOOL), dim, keepdim),
        "argmax": partial(_position_of, "Max"),
        "argmin": partial(_position_of, "Min"),
        "count_nonzero": lambda x, dim=None, *, keepdim=False: summed(cast(x, BOOL), dim, keepdim),
        "logsumexp": _logsumexp,
        "vector_norm": vector_norm,
        "var_mean": partial(_with_mean, variance),
        "std_mean": partial(_with_mean, _deviation),
        "norm": lambda x, p=2, dim=None, keepdim=False: vector_norm(x, p, dim, keepdim),
    }
)
LINALG: Functions = {"norm": _linalg_norm, "vector_norm": vector_norm}
TORCH_REDUCTIONS: Functions = {
    "max": partial(_torch_extreme, "Max"),
    "min": partial(_torch_extreme, "Min"),
    "var": partial(_torch_spread, variance),
    "std": partial(_torch_spread, _deviation),
}
NUMPY_REDUCTIONS: Functions = {
    "max": partial(extreme, "Max"),
    "min": partial(extreme, "Min"),
    "var": partial(_numpy_spread, variance),
    "std": partial(_numpy_spread, _deviation),
}
