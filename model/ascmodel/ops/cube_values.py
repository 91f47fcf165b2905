"""Matrix products, as the MatMulV3 and BatchMatMulV3 operators to which the toolchain hands them."""

import numpy as np

from ascmodel.ops.families.cube import is_transposed
from ascmodel.ops.values import Array, Call, mismatch, unknown_meaning, widened


def matmul(call: Call) -> list[Array]:
    if "Offset" in call.context.node.op or call.context.whole("offset_x"):
        raise unknown_meaning(call.context)
    left, right = (_matrix(call, port) for port in (0, 1))
    try:
        result = left @ right
        if len(call.inputs) > 2:
            result += widened(call.value(2).array)
    except ValueError:
        raise mismatch(left.shape, right.shape) from None
    return [call.exactly(np.maximum(result, 0) if call.context.whole("has_relu") else result)]


def _matrix(call: Call, port: int) -> Array:
    array = np.atleast_2d(widened(call.value(port).array))
    return array.mT if is_transposed(call.context, port) else array
