"""The classes of `ascir_op`, with their ports."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.sizes import as_size
from ascmodel.evaluator.values import expect
from ascmodel.formats.cpp_reader.reading import CppReading
from ascmodel.formats.cpp_reader.toolchain.records import GraphRecord
from ascmodel.formats.cpp_reader.values import (
    AUTO,
    INTS,
    SIZES,
    CppSlot,
    CppStruct,
    CppType,
    CppUnknown,
    Native,
    Owner,
    Pointer,
    Vector,
    first_unknown,
    load,
    pointed_at,
)
from ascmodel.formats.source.cpp_names import setter
from ascmodel.formats.source.recorded import as_whole, check_outputs
from ascmodel.i18n import tr
from ascmodel.ir.enums import ALLOC_BUFFER, ALLOC_QUEUE
from ascmodel.ops.catalogue import CATALOGUE, spec_of
from ascmodel.symbols import product


class CppOp(Native):
    """An op, which is also its node once it is in a graph."""

    def __init__(self, reading: CppReading, op_type: str, name: Any) -> None:
        self.reading, self.type, self.name, self.spec = reading, op_type, name, spec_of(op_type)
        self.born, self.line = reading.clock, reading.line
        self.graph: GraphRecord | None = None
        self.error: InputError | None = None
        """What will spoil the graph that it joins."""
        self.attrs: dict[str, Any] = {}
        api = CppStruct("ApiInfo", compute_type=self.spec.compute_type)
        self.attr = CppStruct("AscNodeAttr", name=name, type=op_type, api=api, ir_attr=IrAttrs(self))
        self.wires: dict[int, tuple[CppOp, int]] = {}
        self.is_known = op_type in CATALOGUE
        self.tensors: list[CppStruct] = []
        self.outputs: list[CppOutput] = []
        self.port_count = 0
        """Outputs that are made after it has joined its graph are not the node's."""
        self.InstanceOutputy(0 if self.is_known and self.spec.has_dynamic_outputs else len(self.spec.outputs))

    @property
    def owner(self) -> Owner:
        return self

    @property
    def closed(self) -> CppUnknown | None:
        return self.graph.closed if self.graph else None

    def may_change(self) -> bool:
        if self.graph:
            return self.graph.may_change()
        if unknown := self.reading.condition_over(self.born):
            self.spoil(unknown.error())
        return True

    def spoil(self, error: InputError) -> None:
        self.error = self.error or InputError(error.message, line=error.line or self.reading.line)
        if self.graph:
            self.graph.spoil(error)

    def slot(self, holder: Any, key: Any, kind: CppType = AUTO) -> CppSlot:
        return CppSlot(holder, key, kind, self.born, self)

    def field(self, name: str) -> Any:
        if name == "attr":
            return self.slot([self.attr], 0, CppType("AscNodeAttr"))
        for port, entry in enumerate(self.spec.outputs):
            if entry.name == name:
                return Vector(self.outputs) if entry.dynamic and self.is_known else self.outputs[port]
        match name:
            case "ir_attr":
                return IrAttrs(self)
            case "outputs":
                return Tensors(self, self.outputs[: self.port_count])
            case "inputs":
                return Tensors(self, [op.outputs[port] for _, (op, port) in sorted(self.wires.items())])
            case "Type":
                return self.type
        for port, entry in enumerate(self.spec.inputs):
            if entry.name == name:
                return CppInput(self, port)
        if not self.is_known and (numbered := re.fullmatch(r"x([1-9])", name)):
            return CppInput(self, int(numbered[1]) - 1)
        return super().field(name)

    def connect(self, port: int, source: "CppOutput") -> bool:
        """Whether the toolchain makes the wire."""
        producer = source.op
        if producer.error and not producer.graph:
            self.spoil(producer.error)
        elif not producer.graph:
            self.reading.mistake(tr("{name} is in no graph yet, so the wire from it is not made.", name=producer.name))
        elif not (self.graph or producer.graph.add(self).graph):
            self.spoil(producer.graph.error or InputError(tr("Its graph is already handed over.")))
        elif port in self.wires:
            self.reading.mistake(
                tr("This input of {name} is already wired, so the second wire is not made.", name=self.name)
            )
        elif source.port >= producer.port_count:
            self.reading.mistake(
                tr("{name} got its outputs after its input, so the wire is not made.", name=producer.name)
            )
        elif self.may_change():
            self.wires[port] = producer, source.port
            return True
        return False

    def InstanceOutputy(self, count: Any) -> None:
        check_outputs(len(self.tensors) + expect(count, int, "int"))
        self.reading.budget.spend(4 * count)
        self.outputs += [CppOutput(self, len(self.tensors) + port) for port in range(count)]
        self.tensors += [CppStruct("AscTensorAttr") for _ in range(count)]
        self.port_count = self.port_count if self.graph else len(self.tensors)

    def GetName(self) -> Any:
        return self.name

    def GetType(self) -> str:
        return self.type

    def GetAllOutDataAnchorsSize(self) -> int:
        return self.port_count

    def GetAllInDataAnchorsSize(self) -> int:
        return len(self.wires if self.spec.has_dynamic_inputs else self.spec.inputs)

    def GetInDataNodes(self) -> Vector:
        return Vector(op for _, (op, _) in sorted(self.wires.items()))

    def GetInDataNodesSize(self) -> int:
        return len(self.wires)

    def GetOutDataNodes(self) -> Vector:
        others = expect(self.graph, GraphRecord, "AscGraph").ops
        self.reading.budget.spend(len(others) // 4)
        readers = [(port, op) for op in others for producer, port in op.wires.values() if producer is self]
        return Vector(op for _, op in sorted(readers, key=lambda reader: reader[0]))

    def GetOutDataNodesSize(self) -> int:
        return len(self.GetOutDataNodes())

    def GetOutDataAnchor(self, port: Any) -> "CppOutput":
        return self.outputs[as_whole(port)]

    def GetInDataAnchor(self, port: Any) -> "CppInput":
        return CppInput(self, expect(port, int, "int"))

    def GetOpDesc(self) -> "CppOp":
        return self

    def GetAttrsGroup(self, kind: CppType) -> Any:
        return self.field("attr" if kind.name == "AscNodeAttr" else kind.name)

    def SetAttr(self, name: Any, _value: Any = None) -> bool:
        return self.reading.skip_engine_attr(name)

    GetOrCreateAttrsGroup = GetAttrsGroup
    GetNamePtr, GetTypePtr, GetOpDescBarePtr, SetExtAttr = GetName, GetType, GetOpDesc, SetAttr

    def __repr__(self) -> str:
        return self.type


class OpPart(Native):
    __slots__ = ("op",)

    def __init__(self, op: CppOp) -> None:
        self.op = op

    @property
    def owner(self) -> Owner:
        return self.op

    def __repr__(self) -> str:
        return self.op.type


class IrAttrs(OpPart):
    def method(self, name: str) -> Callable[..., Any] | None:
        own = next((attr for attr in self.op.spec.attrs if setter(attr) == name), None)
        if own or (name.startswith("Set") and not self.op.is_known):
            return partial(self.op.attrs.__setitem__, own or name[3].lower() + name[4:])
        return (lambda: self) if name == "DownCastTo" else None


class Tensors(OpPart):
    """`node->outputs` or `node->inputs`, which can be indexed and called."""

    def __init__(self, op: CppOp, items: list["CppOutput"]) -> None:
        super().__init__(op)
        self.items = Vector(items)

    def Size(self) -> int:
        return len(self.items)


class CppInput(OpPart):
    def __init__(self, op: CppOp, port: int) -> None:
        super().__init__(op)
        self.port = port

    def assign(self, value: Any) -> None:
        op = self.op
        sources = [load(pointed_at(each)) for each in (value if isinstance(value, list) else [value])]
        if unknown := first_unknown(sources):
            op.spoil(unknown.error())
            unknown.change(unknown.owner)
            if not (op.graph or unknown.owner):  # it may have joined any graph
                op.reading.spoil_all(unknown.error())
        elif op.graph and op.is_known and op.spec.has_dynamic_inputs:
            op.reading.mistake(tr("{name} is already in the graph, so its list of inputs is not taken.", name=op.name))
        else:
            for offset, source in enumerate(sources):
                op.connect(self.port + offset, expect(source, CppOutput, "AscOpOutput"))

    def GetPeerOutAnchor(self) -> "CppOutput | None":
        producer, port = self.op.wires.get(self.port, (None, 0))
        return producer.outputs[port] if producer else None

    def GetOwnerNode(self) -> CppOp:
        return self.op


class DtypeSlot(CppSlot):
    """`op.y.dtype`. Assigning one to another copies no dtype: it makes the left one stand for the right one."""

    __slots__ = ("output",)
    output: "CppOutput"


class CppOutput(OpPart):
    """`op.y`, and also the tensor and the anchor of the node."""

    def __init__(self, op: CppOp, port: int) -> None:
        super().__init__(op)
        self.port = port
        self.dtype_of = self
        self.pointers: dict[str, Pointer] = {}

    @property
    def tensor(self) -> CppStruct:
        return self.op.tensors[self.port]

    def copy(self) -> "CppOutput":
        return CppOutput(self.op, self.port)

    def field(self, name: str) -> Any:
        op = self.op
        if name == "attr":
            return op.slot(op.tensors, self.port, CppType("AscTensorAttr"))
        if name == "dtype":
            slot = DtypeSlot(self.dtype_of.tensor, name, AUTO, op.born, self.dtype_of.op)
            slot.output = self
            return slot
        if name == "format":
            return op.slot([None], 0)
        if name not in self.pointers:
            self.pointers[name] = Pointer(op.slot(self.tensor, name, self.tensor.type_of(name)))
        return op.slot(self.pointers, name)

    def alias_dtype(self, other: "CppOutput") -> None:
        if self.tensor["dtype"] != other.dtype_of.tensor["dtype"]:
            sentence = tr(
                "Assigning one op's y.dtype to another's does not copy it, so {name} keeps its dtype.",
                name=self.op.name,
            )
            self.op.reading.mistake(sentence)
        self.dtype_of = other.dtype_of

    def GetOwnerNode(self) -> CppOp:
        return self.op

    def GetIdx(self) -> int:
        return self.port

    def SetContiguousView(self, axes: Any) -> bool:
        listed = [expect(load(pointed_at(axis)), CppStruct, "Axis") for axis in expect(axes, list, "vector")]
        repeats = Vector((as_size(axis["size"]) for axis in listed), SIZES)
        strides = Vector((product(repeats[after:]) for after in range(1, len(repeats) + 1)), SIZES)
        self.tensor.update(axis=Vector((axis["id"] for axis in listed), INTS), repeats=repeats, strides=strides)
        return True

    def TQue(self, position: Any, depth: Any, count: Any) -> "CppOutput":
        return self._bind(position, ALLOC_QUEUE, "que", {"depth": depth, "buf_num": count})

    def TBuf(self, position: Any) -> "CppOutput":
        return self._bind(position, ALLOC_BUFFER, "buf", {})

    def Use(self, other: Any) -> "CppOutput":
        used = expect(other, CppOutput, "AscOpOutput").tensor
        if other.is_bound and not self.is_bound:
            self.tensor["mem"].update({name: used["mem"][name] for name in ("position", "alloc_type", "reuse_id")})
            self.tensor["que"].update(used["que"])
            self.tensor["buf"].update(used["buf"])
        return self

    @property
    def is_bound(self) -> bool:
        has_id = self.tensor["que"]["id"] != -1 or self.tensor["buf"]["id"] != -1
        return self.tensor["mem"]["alloc_type"] in (ALLOC_BUFFER, ALLOC_QUEUE) and has_id

    def _bind(self, position: Any, alloc_type: int, container: str, fields: dict[str, Any]) -> "CppOutput":
        graph, tensor = expect(self.op.graph, GraphRecord, "AscGraph"), self.tensor
        tensor["mem"]["reuse_id"] = graph.next_id("reuse")
        if not self.is_bound:
            tensor["mem"].update(position=position, alloc_type=alloc_type)
            tensor["que"]["id"] = tensor["buf"]["id"] = -1
            tensor[container].update(fields, id=graph.next_id("container"))
        return self
