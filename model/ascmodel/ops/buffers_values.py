"""Scalar, ScalarData and IndexExpr."""

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops.cast_values import converted
from ascmodel.ops.families.buffers import scalar_value
from ascmodel.ops.values import Array, Call, Fault, Layout, whole


def scalar(call: Call) -> list[Array]:
    if call.memory:
        return [call.memory.read(Layout(call.layout.dtype, (), (), ()))]
    return [converted(np.asarray(_constant(call)), call.layout.dtype)]


def _constant(call: Call) -> float:
    if call.context.node.op == "IndexExpr":
        number, declared = int(call.number("expr")), call.context.header.size_vars
        if not 0 <= number < len(declared):
            raise Fault("run-attribute", tr("The graph declares no size variable number {number}.", number=number))
        value: float | None = whole(declared[number], call.sizes)
    else:
        text = str(call.context.node.attrs.get("value")).strip()
        # A float cannot hold every 64-bit integer.
        value = int(text) if text.removeprefix("-").isdecimal() and 2 < len(text) < 22 else scalar_value(text)
    if value is None:
        raise Fault("scalar-value", tr("Its value is not a number."))
    return value if -(2**63) <= value < 2**64 else float(value)
