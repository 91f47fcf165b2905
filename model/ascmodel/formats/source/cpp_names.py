"""What the toolchain's C++ calls its enums, for the reader and the writers."""

from ascmodel.ir.dtypes import BFLOAT16, NAMES, enum_name

DTYPES = {code: enum_name(code) for code in NAMES} | {BFLOAT16: "DT_BF16"}


def _members(stem: str, names: str) -> list[str]:
    return [stem + name for name in names.split()]


ENUMS = {
    "Axis": _members("kAxisType", "Original BlockOuter BlockInner TileOuter TileInner Merged Invalid"),
    "AscGraphType": ["kHintGraph", "kImplGraph"],
    "ComputeType": _members(
        "kCompute", "Load Store ReduceStore Elewise Broadcast Reduce Transpose Concat Gather Cube Split Invalid"
    ),
    "ComputeUnit": _members("kUnit", "None MTE1 MTE2 MTE3 Scalar Vector Cube Invalid"),
    "ApiType": _members("kAPIType", "Buffer Compute Invalid"),
    "ExecuteCondition": [
        "kNoCache",
        *_members("kCacheBlockSplit", "FusedBroadcastAxis OriginBroadcastAxis"),
        "kConditionInvalid",
    ],
    "AllocType": _members("kAllocType", "Global L1 L2 Buffer Queue Invalid"),
    "MemHardware": _members("kMemHardware", "GM UB Invalid"),
    "Position": _members("kPosition", "GM VecIn VecOut VecCalc Invalid"),
}
"""The members of each, in the order of their numbers."""

BUILDER_OPS = ("Abs", "Sqrt", "Exp", "Relu", "Neg", "Add", "Sub", "Mul", "Div", "Minimum", "Maximum", "Select")
"""The elementwise ops for which the builder has a method."""


def setter(attr: str) -> str:
    return f"Set{attr[0].upper()}{attr[1:]}"
