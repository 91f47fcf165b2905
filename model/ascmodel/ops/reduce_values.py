"""Reductions and Softmax."""

from typing import Any

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops.families.reduce import Reduce
from ascmodel.ops.values import NOT_RUNNABLE, Array, Call, Fault, Value, is_float, unknown_meaning, widened

_EXTREMES: dict[str, Any] = {"Max": np.max, "Min": np.min, "Any": np.max, "All": np.min}
_ACCUMULATIONS: dict[str, Any] = {"Sum": np.sum, "Prod": np.prod, "Mean": np.mean}


def reduce(call: Call) -> list[Array]:
    (array, axes), op, source = call.value(), call.context.node.op, call.context.view()
    # The toolchain does not reduce an axis that arrives with stride 0.
    dims = tuple(axes.index(axis) for axis in set(Reduce().chosen(call.context)) - source.still_axes if axis in axes)
    if op in _ACCUMULATIONS:
        wide = np.float64 if is_float(array.dtype) or op == "Mean" else array.dtype
        result = _ACCUMULATIONS[op](array, dims, dtype=wide, keepdims=True) if array.size or op != "Mean" else _empty()
    elif op in _EXTREMES:
        result = _EXTREMES[op](widened(array), dims, keepdims=True) if array.size else _empty()
    elif op == "ArgMax":
        result = _argmax(call, widened(array), dims) if array.size else _empty()
    else:
        raise unknown_meaning(call.context)
    return [Value(np.asarray(result), axes).onto(call.layout)]


def softmax(call: Call) -> list[Array]:
    array = np.atleast_1d(widened(np.broadcast_to(call.value().onto(call.layout), call.layout.shape)))
    powers = array - array.max(-1, keepdims=True, initial=-np.inf)
    np.exp(powers, out=powers)
    powers /= powers.sum(-1, keepdims=True)
    return [powers.reshape(call.layout.shape)]


def _argmax(call: Call, array: Array, dims: tuple[int, ...]) -> Array:
    long = [dim for dim in dims if array.shape[dim] > 1]
    if len(long) > 1:
        raise Fault(NOT_RUNNABLE, tr("How ArgMax numbers positions over several axes is not established."))
    if not long:
        return np.zeros(array.shape, np.int64)
    highest = array.max(long[0], keepdims=True)
    if np.count_nonzero(array == highest) > highest.size:
        message = tr("A maximum occurs more than once. The first position is given; the kernel may give another.")
        call.warnings.append(Fault("argmax-tie", message))
    return np.asarray(array.argmax(long[0], keepdims=True))


def _empty() -> Array:
    raise Fault("undefined-result", tr("At these sizes it has nothing to reduce."))
