"""One node's values: what its family computes, in the dtype and shape of its views."""

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops.family import NodeContext
from ascmodel.ops.reporting import NoValue
from ascmodel.ops.values.call import NodeCall
from ascmodel.ops.values.layout import Value


def evaluate(context: NodeContext, call: NodeCall) -> list[Value]:
    try:
        arrays = context.family.evaluate(context, call)
    except (TypeError, OverflowError) as error:  # NumPy lacks the op for this dtype, as the toolchain does
        message = tr("{op} has no meaning for these dtypes and attributes.", op=context.node.op)
        raise NoValue("run-dtype", message) from error
    values = []
    for array, layout in zip(arrays, call.layouts, strict=False):
        result = array.astype(layout.dtype, copy=False)
        values.append(
            Value(result if result.shape == layout.shape else np.broadcast_to(result, layout.shape), layout.axes)
        )
    return values
