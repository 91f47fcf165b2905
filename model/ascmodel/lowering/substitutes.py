"""What stands in for an op that a SoC lacks."""

import math
from collections.abc import Callable

from ascmodel.ops.catalogue import CATALOGUE, SOCS
from ascmodel.tensors.terms.arithmetic import (
    add,
    applied,
    cast,
    compared,
    multiply,
    number_of,
    operands_of,
    subtract,
    where,
    widened,
)
from ascmodel.tensors.terms.term import Term

_NO_FRACTIONS = 2.0**23
"""From here on a float32 has no fractions, so adding it rounds to the nearest even whole number."""


def _round(x: Term) -> Term:
    if _is_clipped(x):
        return _round_small(x)
    shift = multiply(applied("Sign", x), _NO_FRACTIONS)
    return where(compared("Lt", applied("Abs", x), _NO_FRACTIONS), subtract(add(x, shift), shift), x)


def _round_small(x: Term) -> Term:
    """Exact up to 2**22."""
    return subtract(add(x, 1.5 * _NO_FRACTIONS), 1.5 * _NO_FRACTIONS)


def _is_clipped(x: Term) -> bool:
    bounds = [number_of(each) for each in operands_of(x, "ClipByValue")[1:]]
    return bool(bounds) and all(each is not None and abs(each) < _NO_FRACTIONS / 4 for each in bounds)


_SUBSTITUTES: dict[str, Callable[..., Term]] = {
    "Round": _round,
    "Floor": lambda x: applied("FloorDiv", x, 1),
    "Ceil": lambda x: applied("Neg", applied("FloorDiv", x, -1)),
    "Trunc": lambda x: multiply(applied("FloorDiv", applied("Abs", x), 1), applied("Sign", x)),
    "Log2": lambda x: multiply(applied("Ln", x), 1 / math.log(2)),
    "Log10": lambda x: multiply(applied("Ln", x), 1 / math.log(10)),
    "Exp2": lambda x: applied("Exp", multiply(x, math.log(2))),
    # These two forms keep their precision near 0.
    "Expm": lambda x: multiply(applied("Tanh", multiply(x, 0.5)), add(applied("Exp", x), 1)),
    "Log1p": lambda x: where(
        compared("Lt", applied("Abs", x), 0.01),
        multiply(x, add(multiply(x, subtract(multiply(x, 1 / 3), 0.5)), 1)),
        applied("Ln", add(x, 1)),
    ),
}


def substitute(value: Term, soc: str | None) -> Term | None:
    """With no SoC chosen, the graph is to compile on both."""

    def is_lacking(op: str) -> bool:
        return not all(CATALOGUE[op].rows(each) for each in ([soc] if soc else SOCS))

    op = value.detail[0]
    if _is_clipped(value) and (rounded := operands_of(value.sources[0], "Round")) and is_lacking("Round"):
        result = applied(op, _round_small(widened(*rounded)), *map(widened, value.sources[1:]))
    elif op in _SUBSTITUTES and is_lacking(op):
        result = _SUBSTITUTES[op](*map(widened, value.sources))
    else:
        return None
    return cast(result, value.dtype, is_optional=True)
