"""The meaning of each reduction."""

from typing import Any

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops.reporting import NOT_RUNNABLE, NoValue, unknown_meaning
from ascmodel.ops.values.arrays import Array, is_float, widened

_EXTREMES: dict[str, Any] = {"Max": np.max, "Min": np.min, "Any": np.max, "All": np.min}
_ACCUMULATIONS: dict[str, Any] = {"Sum": np.sum, "Prod": np.prod, "Mean": np.mean}


def reduced(op: str, array: Array, dims: tuple[int, ...]) -> Array:
    if op not in (*_EXTREMES, *_ACCUMULATIONS, "ArgMax"):
        raise unknown_meaning(op)
    if not array.size and op not in ("Sum", "Prod"):
        raise NoValue("undefined-result", tr("At these sizes it has nothing to reduce."))
    if op in _ACCUMULATIONS:
        wide = np.float64 if is_float(array.dtype) or op == "Mean" else array.dtype
        return np.asarray(_ACCUMULATIONS[op](array, dims, dtype=wide, keepdims=True))
    if op in _EXTREMES:
        return np.asarray(_EXTREMES[op](widened(array), dims, keepdims=True))
    return _argmax(array.astype(np.float32) if array.dtype == np.int32 else widened(array), dims)


def _argmax(array: Array, dims: tuple[int, ...]) -> Array:
    """The first of equal maxima. The kernel compares int32 as float32, so large neighbours tie."""
    long = [dim for dim in dims if array.shape[dim] > 1]
    if len(long) > 1:
        raise NoValue(NOT_RUNNABLE, tr("How ArgMax numbers positions over several axes is not established."))
    if not long:
        return np.zeros(array.shape, np.int64)
    return np.asarray(array.argmax(long[0], keepdims=True))
