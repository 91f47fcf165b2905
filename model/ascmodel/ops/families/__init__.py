"""One module for each family of ops, or for a few that are akin. A new family takes one more line here."""
# ruff: noqa: F401

from ascmodel.ops.families.broadcast import Broadcast
from ascmodel.ops.families.buffers import Data, OutputBuffer, Scalar, WorkspaceBuffer
from ascmodel.ops.families.concat import Concat, Split
from ascmodel.ops.families.cube import Conv, MatMul
from ascmodel.ops.families.custom import Custom
from ascmodel.ops.families.elementwise import Elementwise
from ascmodel.ops.families.gather import Gather, IndirectLoad
from ascmodel.ops.families.memory import Load, Store
from ascmodel.ops.families.reduce import Reduce, Softmax
from ascmodel.ops.families.transpose import Transpose
from ascmodel.ops.family import Family

FAMILIES = {
    each.key: each() for each in list(globals().values()) if isinstance(each, type) and issubclass(each, Family)
}
