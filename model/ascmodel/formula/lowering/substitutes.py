"""What stands in for an op that the chosen SoC lacks."""

import math
from collections.abc import Callable

from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.tensors.terms.arithmetic import add, applied, cast, compared, multiply, subtract, where, widened
from ascmodel.tensors.terms.term import Term, TermKind

_NO_FRACTIONS = 2.0**23
"""From here on a float32 has no fractions, so adding it rounds to the nearest even whole number."""


def _round(x: Term) -> Term:
    shift = multiply(applied("Sign", x), _NO_FRACTIONS)
    return where(compared("Lt", applied("Abs", x), _NO_FRACTIONS), subtract(add(x, shift), shift), x)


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
    op = value.detail[0] if value.kind is TermKind.MAP else None
    if op not in _SUBSTITUTES or CATALOGUE[op].rows(soc):
        return None
    return cast(_SUBSTITUTES[op](*map(widened, value.sources)), value.dtype, is_optional=True)
