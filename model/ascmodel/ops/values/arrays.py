"""NumPy's dtypes for ours, and small things to do with arrays."""

from functools import cache
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BFLOAT16, BOOL, CODES, INTEGERS, dtype_name
from ascmodel.ops.reporting import NoValue, listed

Array: TypeAlias = NDArray[Any]
DType: TypeAlias = np.dtype[Any]

DTYPES = {*INTEGERS, BOOL, BFLOAT16, *(CODES[f"float{bits}"] for bits in (16, 32, 64))}
"""Those that can be computed."""


@cache
def numpy_dtype(code: int) -> DType:
    if code != BFLOAT16:
        return np.dtype(dtype_name(code))
    import ml_dtypes  # takes longer to load than all the rest of a small run

    return cast(DType, np.dtype(ml_dtypes.bfloat16))


def is_bfloat16(dtype: DType) -> bool:
    return bool(dtype.type.__name__ == "bfloat16")


def is_float(dtype: DType) -> bool:
    return dtype.kind == "f" or is_bfloat16(dtype)


def widened(array: Array) -> Array:
    """16-bit floats are computed in float32, and each node's result is rounded once."""
    return array.astype(np.float32) if is_float(array.dtype) and array.itemsize < 4 else array


def compact(array: Array) -> Array:
    """Without the repetitions of a broadcast."""
    return array[(*(slice(None) if stride else slice(1) for stride in array.strides), ...)]


def first_position(mask: Array) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(mask.argmax(), mask.shape)))


def refuse_undefined(wrong: Array, array: Array, reason: str) -> None:
    """For operands at which the toolchain's result is not established."""
    if wrong.any():
        position = first_position(wrong)
        where = tr("Element {position} is {value}.", position=listed(position), value=array[position])
        raise NoValue("undefined-result", f"{reason} {where}")
