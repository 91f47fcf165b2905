"""Load and Store."""

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops.values import NOT_RUNNABLE, Array, Call, Fault, Region


def load(call: Call) -> list[Array]:
    source = call.inputs[0]
    if not isinstance(source, Region):
        if source.array.size > 1 and any(source.array.strides):
            raise Fault(NOT_RUNNABLE, tr("It reads a value that is already on chip, which has no addresses."))
        return [source.onto(call.layout)]
    memory = source.memory
    array = memory.read(call.layout)
    if memory.written is not None and (count := array.size - np.count_nonzero(call.layout.window(memory.written))):
        message = tr(
            "It reads {count} elements of {buffer} that no Store wrote, as 0.", count=count, buffer=memory.name
        )
        call.warnings.append(Fault("reads-unwritten", message))
    return [array]


def store(call: Call) -> list[Array]:
    assert call.memory
    array = call.value().onto(call.layout)
    call.memory.write(call.layout, array)
    return [array]
