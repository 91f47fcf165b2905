"""Which dtype an op is computed in, and which Casts lead there. With no SoC chosen, what both take comes first."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, permutations

from ascmodel.ir.dtypes import BOOL, CODES, FLOAT16, FLOAT32, FLOATS, INT64, UINT8, holds
from ascmodel.ops.catalogue import CATALOGUE, SOCS
from ascmodel.tensors.terms.arithmetic import MIRRORED
from ascmodel.tensors.terms.promotion import INT32

_CARRIERS = (FLOAT16, FLOAT32, INT32, CODES["int16"], INT64)
_CHOOSING = {*MIRRORED, "Where", "Max", "Min", "Maximum", "Minimum", "ClipByValue", "Broadcast", "Concat", "ArgMax"}
"""They give one of their operands or a truth, so whole numbers cannot overflow in them."""


def stored_as(dtype: int) -> int:
    """A truth value is uint8, which both SoCs take."""
    return UINT8 if dtype == BOOL else dtype


def _preferences(soc: str | None) -> Iterator[tuple[str, ...]]:
    yield (soc,) if soc else tuple(SOCS)
    yield from ((each,) for each in reversed(SOCS))


@cache
def carrier(op: str, dtype: int, soc: str | None) -> int:
    """The dtype itself, or one that holds all its values where the op does not take it."""
    spec = CATALOGUE[op]
    type_var = spec.input(1 if op == "Where" else 0).type_var
    may_widen = dtype in FLOATS or op in _CHOOSING
    for socs in _preferences(soc):
        for each in (dtype, *(wide for wide in _CARRIERS if may_widen and holds(wide, dtype))):
            takes = (op, each) == ("Broadcast", INT64) or all(spec.takes({type_var: each}, one) for one in socs)
            if takes and (each == dtype or (_route(dtype, each, False, socs) and _route(each, dtype, True, socs))):
                return each
    return dtype


@cache
def route(given: int, wanted: int, is_whole: bool, soc: str | None) -> tuple[int, ...]:
    """The dtype after each Cast. `is_whole` says that the values have no fractions."""
    return next(filter(None, (_route(given, wanted, is_whole, socs) for socs in _preferences(soc))), (wanted,))


def _route(given: int, wanted: int, is_whole: bool, socs: tuple[str, ...]) -> tuple[int, ...]:
    spec = CATALOGUE["Cast"]
    source, target = spec.input(0).type_var, spec.output(0).type_var
    for count in range(3):
        for stops in permutations([each for each in _CARRIERS if each not in (given, wanted)], count):
            casts = pairwise((given, *stops, wanted))
            if _is_harmless(given, stops, wanted, is_whole) and all(
                spec.takes({source: a, target: b}, soc) for a, b in casts for soc in socs
            ):
                return (*stops, wanted)
    return ()


def _is_harmless(given: int, stops: tuple[int, ...], wanted: int, is_whole: bool) -> bool:
    """From float32 to int8 by way of float16, 2.9999 would become 3."""
    is_whole = is_whole or given not in FLOATS
    for stop in stops:
        is_whole = is_whole or (stop not in FLOATS and wanted not in FLOATS)
        suffices = stop == FLOAT32 if wanted in FLOATS else is_whole and holds(stop, wanted)
        if not (holds(stop, given) or suffices):
            return False
    return True
