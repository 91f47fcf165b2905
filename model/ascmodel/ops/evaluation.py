"""One node's values: what its family computes, in the dtype and shape of its views."""

from collections.abc import Callable

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops import (
    buffers_values,
    concat_values,
    cube_values,
    elementwise_values,
    gather_values,
    memory_values,
    reduce_values,
)
from ascmodel.ops.values import NOT_RUNNABLE, Array, Call, Fault, Value, unknown_meaning


def _rearrange(call: Call) -> list[Array]:
    """A Broadcast or a Transpose is nothing but the difference between its two views."""
    return [call.value().onto(call.layout)]


EVALUATIONS: dict[str, Callable[[Call], list[Array]]] = {
    "scalar": buffers_values.scalar,
    "load": memory_values.load,
    "store": memory_values.store,
    "elementwise": elementwise_values.elementwise,
    "broadcast": _rearrange,
    "transpose": _rearrange,
    "reduce": reduce_values.reduce,
    "softmax": reduce_values.softmax,
    "concat": concat_values.concat,
    "split": concat_values.split,
    "gather": gather_values.gather,
    "indirect": gather_values.indirect_load,
    "matmul": cube_values.matmul,
}


def evaluate(call: Call) -> list[Value]:
    family = call.context.spec.family
    if family == "custom":
        message = tr(
            "{op} is a custom op. Its rule gives shapes, not values, so it cannot be run.", op=call.context.node.op
        )
        raise Fault(NOT_RUNNABLE, message)
    if family not in EVALUATIONS:
        raise unknown_meaning(call.context)
    try:
        arrays = EVALUATIONS[family](call)
    except (TypeError, OverflowError) as error:  # NumPy lacks the op for this dtype, as the toolchain does
        message = tr("{op} has no meaning for these dtypes and attributes.", op=call.context.node.op)
        raise Fault("run-dtype", message) from error
    values = []
    for array, layout in zip(arrays, call.layouts, strict=False):
        result = array.astype(layout.dtype, copy=False)
        values.append(
            Value(result if result.shape == layout.shape else np.broadcast_to(result, layout.shape), layout.axes)
        )
    return values
