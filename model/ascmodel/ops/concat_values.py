"""Concat and Split, which go by position."""

from itertools import accumulate

import numpy as np

from ascmodel.ops.families.concat import AlongOneAxis
from ascmodel.ops.values import Array, Call, mismatch


def concat(call: Call) -> list[Array]:
    dim, shape = AlongOneAxis().dim(call.context), call.layout.shape or (1,)
    pieces = []
    for port in range(len(call.inputs)):
        array = call.value(port).array
        tensor = call.context.tensor(port)
        length = array.shape[dim] if dim < array.ndim else 1
        wanted = _resized(shape, dim, length)
        if array.shape != wanted and not (tensor and tensor.is_scalar and array.size == 1):
            raise mismatch(array.shape, wanted)
        pieces.append(array if array.shape == wanted else np.broadcast_to(array.reshape(()), wanted))
    return [call.exactly(np.concatenate(pieces, dim))]


def split(call: Call) -> list[Array]:
    dim, array = AlongOneAxis().dim(call.context), call.value().array
    lengths = [layout.shape[dim] if dim < len(layout.shape) else 1 for layout in call.layouts]
    whole = sum(lengths)
    for layout in call.layouts:
        if array.shape != (wanted := _resized(layout.shape, dim, whole)):
            raise mismatch(array.shape, wanted)
    return np.split(array, list(accumulate(lengths[:-1])), dim)


def _resized(shape: tuple[int, ...], dim: int, length: int) -> tuple[int, ...]:
    return (*shape[:dim], length, *shape[dim + 1 :])
