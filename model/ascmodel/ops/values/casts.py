"""Conversions between dtypes."""

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops.values.arrays import Array, DType, is_float, refuse_undefined, widened
from ascmodel.ops.values.call import NodeCall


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


def cast(call: NodeCall, array: Array, soc: str) -> Array:
    dtype = call.layout.dtype
    if {array.dtype.kind, dtype.kind} == {"i", "u"} and array.itemsize == dtype.itemsize:
        return array.view(dtype)  # the bits are copied
    result = converted(array, dtype)
    if soc != "v2" or array.dtype != np.int32 or dtype.kind != "f" or dtype.itemsize > 4:
        return result
    overshoots = np.abs(result.astype(np.float64)) > np.abs(array.astype(np.float64))
    if dtype == np.float32 and call.soc and overshoots.any():
        message = tr("It rounds towards 0. If the compiler puts it in a vector function, it rounds to nearest.")
        call.warn("cast-rounding", message)
    return np.where(overshoots, np.nextafter(result, dtype.type(0)), result)
