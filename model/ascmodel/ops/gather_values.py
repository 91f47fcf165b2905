"""Gather and IndirectLoad."""

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops.reporting import listed
from ascmodel.ops.values import Array, Call, Fault, first_position, mismatch


def gather(call: Call) -> list[Array]:
    table, indices, dim = _operands(call)
    return [call.exactly(np.asarray(np.take(table, indices, dim)))]


def indirect_load(call: Call) -> list[Array]:
    table, indices, dim = _operands(call)
    corner = tuple(slice(None if other == dim else n) for other, n in enumerate(indices.shape))
    if table.ndim != indices.ndim or np.delete(np.less(table.shape, indices.shape), dim).any():
        raise mismatch(table.shape, indices.shape)
    return [call.exactly(np.take_along_axis(table[corner], indices, dim))]


def _operands(call: Call) -> tuple[Array, Array, int]:
    table, indices = call.value(0).array, call.value(1).array
    if not table.ndim:
        raise Fault("run-shape", tr("Its table has no shape. Give the Data its axes."))
    dim = call.context.whole("axis") % table.ndim
    rows = table.shape[dim]
    lowest = -rows if call.context.whole("negative_index_support") else 0
    if (outside := (indices < lowest) | (indices >= rows)).any():
        position = first_position(outside)
        message = tr(
            "Element {position} of its indices is {index}, but the table takes {lowest} to {highest}.",
            position=listed(position),
            index=indices[position],
            lowest=lowest,
            highest=rows - 1,
        )
        raise Fault("out-of-bounds", message)
    return table, indices.astype(np.intp, copy=False), dim
