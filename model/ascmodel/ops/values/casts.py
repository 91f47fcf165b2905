"""Conversions between dtypes."""

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops.values.arrays import Array, DType, is_float, refuse_undefined, widened
from ascmodel.ops.values.call import Call


def converted(array: Array, dtype: DType) -> Array:
    """Floats round to nearest even. Integers truncate, and must fit."""
    if dtype.kind in "iu" and not np.can_cast(array.dtype, dtype):
        limits = np.iinfo(dtype)
        if is_float(array.dtype):
            exact = np.trunc(widened(array))
            fits = (exact >= float(limits.min)) & (exact < float(limits.max + 1))
        else:
            fits = (array >= limits.min) & (array <= limits.max)
        reason = tr(
            "A value does not fit {dtype}, and what the toolchain makes of that is not established.", dtype=dtype
        )
        refuse_undefined(~fits, array, reason)
    return array.astype(dtype, copy=False)


def cast(call: Call, array: Array) -> Array:
    result = converted(array, call.layout.dtype)
    if call.soc == "v2" and array.dtype == np.int32 and result.dtype == np.float32:
        # That SoC rounds this one conversion towards zero.
        overshoots = np.abs(result.astype(np.float64)) > np.abs(array.astype(np.float64))
        return np.where(overshoots, np.nextafter(result, np.float32(0)), result)
    return result
