"""Small functions of the toolchain and its test framework that tests use while they build a graph."""

from collections.abc import Callable
from typing import Any

from ascmodel.evaluator.values import expect
from ascmodel.formats.cpp_reader.toolchain.axes import ids
from ascmodel.formats.cpp_reader.toolchain.graphs import CppGraph
from ascmodel.formats.cpp_reader.toolchain.ops import CppInput, CppOp, CppOutput
from ascmodel.formats.cpp_reader.values import INTS, SIZES, CppType, CppUnknown, Vector
from ascmodel.ir.dtypes import dtype_bits

NAMESPACES = ("GraphUtils", "AscGraphUtils", "AttrUtils", "GraphConstructUtils", "optimize", "ScheduleUtils")


def _add_edge(source: Any, target: Any) -> int:
    inlet = expect(target, CppInput, "InDataAnchor")
    has_anchor = inlet.port < inlet.op.GetAllInDataAnchorsSize()
    return int(not (has_anchor and inlet.op.connect(inlet.port, expect(source, CppOutput, "OutDataAnchor"))))


def _remove_edge(source: Any, target: Any) -> int:
    inlet, output = expect(target, CppInput, "InDataAnchor"), expect(source, CppOutput, "OutDataAnchor")
    if inlet.op.wires.get(inlet.port) != (output.op, output.port) or not inlet.op.may_change():
        return 1
    del inlet.op.wires[inlet.port]
    return 0


def _set_view(axes: Any, output: Any, loop: Any = -1) -> int:
    if expect(output, CppOutput, "AscOpOutput").op.may_change() and expect(loop, int, "int") < len(axes):
        output.SetContiguousView(axes)
        output.tensor["vectorized_axis"] = Vector(output.tensor["axis"][max(loop, -1) + 1 :], INTS)
    return 0


def _set_views(axes: Any, outputs: Any, loop: Any = -1) -> int:
    return sum(_set_view(axes, output, loop) for output in outputs)


def _add_vectorized_strides(*graphs: Any) -> None:
    for graph in graphs:
        if type(graph) is not CppUnknown and expect(graph, CppGraph, "AscGraph").may_change():
            for tensor in (tensor for op in graph.GetAllNodes() for tensor in op.tensors):
                axes, strides = ids(tensor["axis"]), expect(tensor["strides"], list, "vector")
                added = (strides[axes.index(axis)] for axis in ids(tensor["vectorized_axis"]) if axis in axes)
                tensor["vectorized_strides"] = Vector([*tensor["vectorized_strides"], *added], SIZES)


def _is_op(kind: CppType, node: Any) -> bool:
    return bool(expect(node, CppOp, "NodePtr").type == kind.name.removeprefix("ascir_op::"))


def _bytes_of(dtype: Any) -> int:
    if not (bits := dtype_bits(dtype)) or bits % 8:
        raise ValueError
    return bits // 8


def _set_engine_attr(holder: Any, name: Any, _value: Any) -> bool:
    return bool(expect(holder, CppOp | CppGraph, "OpDesc").SetAttr(name))


READING: dict[str, Callable[..., Any]] = {
    "IsOps": _is_op,
    "IsBuffer": lambda node: expect(node, CppOp, "NodePtr").attr["api"]["type"] == 0,
    "GetSizeByDataType": _bytes_of,
    "GetComputeGraph": lambda graph: graph,
    **dict.fromkeys(("SetInt", "SetBool", "SetStr", "SetListInt", "SetFloat"), _set_engine_attr),
}
CHANGING: dict[str, Callable[..., Any]] = {
    "AddEdge": _add_edge,
    "RemoveEdge": _remove_edge,
    "UpdateTensorAxes": _set_view,
    "UpdateOutputTensorAxes": _set_views,
    "UpdateGraphVectorizedStride": _add_vectorized_strides,
    "UpdateGraphsVectorizedStride": lambda graphs: _add_vectorized_strides(*graphs),
}
