"""The methods of `AscGraph`, and a few of the `ComputeGraph` inside it."""

from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.sizes import as_size
from ascmodel.evaluator.values import expect
from ascmodel.formats.cpp_reader.toolchain import axes
from ascmodel.formats.cpp_reader.toolchain.ops import CppOp, CppOutput, IrAttrs
from ascmodel.formats.cpp_reader.toolchain.records import GraphRecord
from ascmodel.formats.cpp_reader.values import PAIR, CppSlot, CppStruct, CppType, Pointer, Vector, copied, load
from ascmodel.formats.source.recorded import as_text
from ascmodel.i18n import tr
from ascmodel.ir.header import AxisKind
from ascmodel.symbols import ONE, Expr, ceiling, product

_HALVES = ((AxisKind.BLOCK_OUT, AxisKind.BLOCK_IN), (AxisKind.TILE_OUT, AxisKind.TILE_IN))


class CppGraph(GraphRecord):
    def GetName(self) -> Any:
        return self.name

    def SetName(self, name: Any) -> None:
        self.name = name

    def SetAttr(self, name: Any, _value: Any = None) -> bool:
        return self.reading.skip_engine_attr(name)

    def GetOrCreateAttrsGroup(self, kind: CppType) -> CppSlot:
        if kind.name != "AscGraphAttr":
            raise TypeError
        return self.slot([self.attr], 0, kind)

    GetAttrsGroup = GetOrCreateAttrsGroup

    def SetTilingKey(self, key: Any) -> None:
        self.attr["tiling_key"] = expect(key, int, "int") % 2**32

    def GetTilingKey(self) -> Any:
        return self.attr["tiling_key"]

    def SetGraphType(self, kind: Any) -> None:
        self.attr["type"] = expect(kind, int, "AscGraphType")

    def CreateSizeVar(self, value: Any) -> Expr:
        return self.add_size(int(value) if isinstance(value, float) else value)

    def GetAllSizeVar(self) -> Vector:
        return Vector(self.attr["size_vars"])

    def CreateAxis(self, name: Any, *rest: Any) -> CppSlot:
        if len(rest) == 1:
            return self.add_axis(name, *rest)
        kind, size, parents, peer = rest
        return self.add_axis(name, size, kind, parents, peer)

    def FindAxis(self, axis: Any) -> Any:
        return self.axes[axis] if 0 <= expect(axis, int, "AxisId") < len(self.axes) else None

    def GetAllAxis(self) -> Vector:
        return Vector(self.axes)

    def AddNode(self, op: Any) -> Any:
        return self.add(expect(op, CppOp, "Operator"))

    def FindNode(self, name: Any) -> Any:
        found = self.by_name.get(as_text(name))
        # Code that has had a part of the graph may have added the node.
        return self.reading.unknown(f"FindNode({name!r})", self) if self.shown_to and not found else found

    def GetAllNodes(self) -> Vector:
        self.reading.budget.spend(len(self.ops) // 8)
        return Vector(self.ops)

    GetDirectNode, SetExtAttr = GetAllNodes, SetAttr

    def GetInputNodes(self) -> Vector:
        return Vector(op for op in self.GetAllNodes() if op.type == "Data")

    def CreateContiguousData(self, name: Any, dtype: Any, listed: Any, index: Any, _format: Any = None) -> CppOutput:
        op = self.add(CppOp(self.reading, "Data", name))
        op.attrs["index"] = index
        output: CppOutput = op.outputs[0]
        output.SetContiguousView(listed)
        output.tensor.update(dtype=dtype, vectorized_axis=copied(output.tensor["axis"]))
        return output

    def CopyFrom(self, other: Any) -> bool:
        source = expect(other, CppGraph, "AscGraph")
        if source.closed:
            raise source.error or source.closed.error()
        for name in ("axis", "size_vars"):
            self.attr[name] += (self.share(copied(load(each.slot))) for each in source.attr[name])
        self.attr.update(tiling_key=source.attr["tiling_key"], type=source.attr["type"])
        twins = {op: CppOp(self.reading, op.type, op.name) for op in source.ops}
        for op, twin in twins.items():
            twin.InstanceOutputy(op.port_count - twin.port_count)
            twin.line, twin.attrs, twin.tensors = op.line, dict(op.attrs), list(map(copied, op.tensors))
            twin.attr = CppStruct("AscNodeAttr", **{**copied(op.attr), "ir_attr": IrAttrs(twin)})
            twin.wires = {port: (twins[producer], output) for port, (producer, output) in op.wires.items()}
            self.add(twin)
        return True

    def AddSubGraph(self, other: Any) -> int:
        """The other is listed as a graph of its own."""
        return 0

    def BlockSplit(self, axis: Any, outer: Any = "", inner: Any = "") -> Vector:
        return self._split(self._axis(axis), outer, inner, "Bb", _HALVES[0])

    def TileSplit(self, axis: Any, outer: Any = "", inner: Any = "") -> Vector:
        return self._split(self._axis(axis), outer, inner, "Tt", _HALVES[1])

    def MergeAxis(self, parents: Any, name: Any = "") -> Pointer:
        parts = list(map(self._axis, axes.ids(parents)))
        name = as_text(name) or "".join(as_text(part["name"]) for part in parts)
        return Pointer(self.add_axis(name, product(as_size(part["size"]) for part in parts), AxisKind.MERGED, parents))

    def BindBlock(self, outer: Any, inner: Any) -> bool:
        for axis, kind, letter in zip((self._axis(outer), self._axis(inner)), _HALVES[0], "Bb", strict=True):
            axis.update(type=kind, name=as_text(axis["name"]) + letter)
        return True

    def ApplySplit(self, node: Any, outer: Any, inner: Any) -> bool:
        first, second = self._axis(outer), self._axis(inner)
        parents = axes.ids(first["from"])
        fits = (first["type"], second["type"]) in _HALVES and len(parents) == 1 and parents == second["from"]
        return fits and axes.split(_node(node), parents[0], outer, inner, as_size(second["size"]))

    def ApplyMerge(self, node: Any, merged: Any) -> bool:
        return self.ApplySchedAxisMerge(node, merged) and self.ApplyTensorAxisMerge(node, merged)

    def ApplySchedAxisMerge(self, node: Any, merged: Any, originals: Any = None) -> bool:
        parents = self._merged_from(merged, originals)
        return bool(parents) and axes.merge_loops(_node(node), merged, parents)

    def ApplyTensorAxisMerge(self, node: Any, merged: Any, originals: Any = None) -> bool:
        parents = self._merged_from(merged, originals)
        return bool(parents) and axes.merge_tensors(_node(node), merged, parents)

    def ApplyReorder(self, node: Any, order: Any) -> bool:
        return axes.reorder_loops(_node(node), axes.ids(order)) and axes.reorder_tensors(node, order)

    def ApplySchedAxisReorder(self, node: Any, order: Any) -> bool:
        return len(_node(node).attr["sched"]["axis"]) == len(axes.ids(order)) and axes.reorder_loops(node, order)

    def ApplyTensorAxisReorder(self, node: Any, order: Any) -> bool:
        return len(_node(node).attr["sched"]["axis"]) == len(axes.ids(order)) and axes.reorder_tensors(node, order)

    def TryApplyAxisReplace(self, node: Any, old: Any, new: Any) -> bool:
        return axes.replace_axis(_node(node), *(expect(axis, CppStruct, "Axis")["id"] for axis in (old, new)))

    def _axis(self, axis: Any) -> CppStruct:
        if not 0 <= expect(axis, int, "AxisId") < len(self.axes):
            raise InputError(tr("It uses axis {axis}, which the graph does not have.", axis=axis))
        found: CppStruct = load(self.axes[axis].slot)
        return found

    def _merged_from(self, merged: Any, originals: Any) -> list[int]:
        axis = self._axis(merged)
        if originals is not None:
            return axes.ids(originals)
        return axes.ids(axis["from"]) if axis["type"] == AxisKind.MERGED and len(axis["from"]) > 1 else []

    def _split(self, axis: CppStruct, outer: Any, inner: Any, letters: str, kinds: tuple[int, int]) -> Vector:
        outer, inner = (
            as_text(name) or axis["name"] + letter for name, letter in zip((outer, inner), letters, strict=True)
        )
        size, first = as_size(axis["size"]), len(self.axes)
        piece = ONE if size is ONE else self.add_size(f"{inner}_size")
        halves = (
            self.add_axis(outer, ceiling(size / piece), kinds[0], [axis["id"]], first + 1),
            self.add_axis(inner, piece, kinds[1], [axis["id"]], first),
        )
        return Vector(map(Pointer, halves), PAIR)


def _node(value: Any) -> CppOp:
    node: CppOp = expect(value, CppOp, "AscNodePtr")
    return node
