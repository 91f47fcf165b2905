"""Passing 16-bit floats between the graphs of a fused kernel as float32, which holds them exactly."""

from collections.abc import Collection

from msgspec.structs import replace

from ascmodel.analysis.buffers import BufferKey, buffer_of
from ascmodel.compiling.flow import ELEMENTWISE, GATHER, HALVES, LOAD, STORE, Flow, Operation
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.node import Node, Source
from ascmodel.ir.view import View


def widened(flow: Flow, buffers: Collection[BufferKey]) -> Flow:
    """With a Cast before each Store and after each Load."""
    ends = {key for key, op in flow.ops.items() if buffer_of(op.node) in buffers and op.view.dtype in HALVES}
    stores = {store for key in ends for store in flow.producers(key)}
    loads = {load for key in ends for load in flow.readers[key] if flow[load].kind in (LOAD, GATHER)}
    keys, ops = flow.new_keys(), dict[int, Operation]()
    casts: dict[Source, Source] = {}

    def cast(of: Operation, source: Source, dtype: int) -> Source:
        view = View.contiguous(dtype, of.view.axes, of.view.repeats)
        node = Node(f"{of.node.name}_cast", "Cast")
        ops[key := next(keys)] = Operation(of.origin, node, ELEMENTWISE, (source,), {}, of.loops, (view,))
        return Source(key)

    retyped = ends | stores | loads
    for key, old in flow.ops.items():
        op = old.rewired(lambda source: casts.get(source, source))
        if op.kind is STORE and key in stores:
            op = replace(op, inputs=(cast(op, op.inputs[0], FLOAT32),))
        ops[key] = replace(op, views=(replace(op.view, dtype=FLOAT32),)) if key in retyped else op
        if key in loads:
            casts[Source(key)] = cast(op, Source(key), op.view.dtype)
    return flow.having(ops)
