"""One module for each family of ops, or for a few that are akin."""

from ascmodel.ops.families import (
    broadcast,
    buffers,
    concat,
    cube,
    custom,
    elementwise,
    gather,
    memory,
    reduce,
    transpose,
)
from ascmodel.ops.family import Family

FAMILIES: dict[str, Family] = {
    "data": buffers.Data(),
    "scalar": buffers.Scalar(),
    "output": buffers.OutputBuffer(),
    "workspace": buffers.WorkspaceBuffer(),
    "load": memory.Load(),
    "store": memory.Store(),
    "elementwise": elementwise.Elementwise(),
    "broadcast": broadcast.Broadcast(),
    "reduce": reduce.Reduce(),
    "softmax": reduce.Softmax(),
    "transpose": transpose.Transpose(),
    "concat": concat.Concat(),
    "split": concat.Split(),
    "gather": gather.Gather(),
    "indirect": gather.IndirectLoad(),
    "matmul": cube.MatMul(),
    "conv": cube.Conv(),
    "custom": custom.Custom(),
    "opaque": Family(),
}
"""By the names that `ops.json` uses."""
