"""`AscGraphBuilder`, with every silent mistake of the real one, so that the checks show them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.sizes import as_size
from ascmodel.evaluator.values import expect
from ascmodel.formats.cpp_reader.toolchain.axes import ids
from ascmodel.formats.cpp_reader.toolchain.graphs import CppGraph
from ascmodel.formats.cpp_reader.toolchain.ops import CppOp, CppOutput
from ascmodel.formats.cpp_reader.values import INTS, SIZES, CppStruct, CppType, Native, Owner, Vector
from ascmodel.formats.source.cpp_names import BUILDER_OPS
from ascmodel.formats.source.recorded import as_text, check_rank
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.symbols import ONE, Expr, contiguous_strides

_BUFFER_API = 0


def _sizes(value: Any) -> list[Expr]:
    check_rank(len(expect(value, list, "vector")))
    return list(map(as_size, value))


def _fill(tensor: CppStruct, dtype: Any, axis: Any = (), repeats: Any = (), strides: Any = ()) -> None:
    lists = {"axis": (axis, INTS), "repeats": (repeats, SIZES), "strides": (strides, SIZES)}
    tensor["dtype"] = expect(dtype, int, "DataType")
    tensor.update({name: Vector(expect(items, list | tuple, "vector"), kind) for name, (items, kind) in lists.items()})


class CppBuilder(Native):
    def __init__(self, graph: CppGraph) -> None:
        self.graph = graph
        graph.finish = self.Build
        self.loops: list[int] = []
        self.shape: list[Expr] = []
        self.nodes: dict[str, CppOp] = {}
        self.ports: dict[str, tuple[str, int]] = {}

    @property
    def owner(self) -> Owner:
        return self.graph

    def method(self, name: str) -> Callable[..., Any] | None:
        if name in BUILDER_OPS:
            return lambda own, *inputs: self.Op(CppType(name), own, list(inputs))
        return partial(self.Reduce, CppType(name)) if name in ("Sum", "Max") else super().method(name)

    def after_failure(self, method: str) -> Any:
        return self.graph if method == "Build" else self.graph.closed if method == "ExtraAxis" else self

    def Loops(self, sizes: Any) -> "CppBuilder":
        for position, size in enumerate(_sizes(sizes)):
            self.loops.append(self.ExtraAxis(f"z{position}", size))
            self.shape.append(size)
        return self

    def ExtraAxis(self, name: Any, size: Any) -> int:
        self.graph.add_axis(name, size)
        return len(self.graph.axes) - 1

    def Data(self, name: Any, index: Any = 0, *rest: Any) -> "CppBuilder":
        *lists, dtype = rest if rest and not isinstance(rest[-1], list) else (*rest, FLOAT32)
        self._add("Data", name, [], (dtype, *(lists if len(lists) == 3 else (self.loops, *lists))), [], index=index)
        return self

    def Scalar(self, name: Any, value: Any, dtype: Any = FLOAT32) -> "CppBuilder":
        return self._add("Scalar", name, [], (dtype, (), [ONE] * len(self.loops)), [], value=value)

    def ScalarData(self, name: Any, index: Any = 0, dtype: Any = FLOAT32) -> "CppBuilder":
        return self._add("ScalarData", name, [], (dtype, (), [ONE] * len(self.loops)), [], index=index)

    def Output(self, name: Any, source: Any, index: Any = 0, dtype: Any = FLOAT32) -> "CppBuilder":
        return self._add("Output", name, [self._first(source)], (dtype,), [], index=index)

    def Workspace(self, name: Any, source: Any = "", dtype: Any = FLOAT32) -> "CppBuilder":
        return self._add("Workspace", name, [self._first(source)] if as_text(source) else [], (dtype,), [])

    def Load(self, name: Any, source: Any, shape: Any = (), strides: Any = (), *offset: Any) -> "CppBuilder":
        read = self._find(source)
        view = read.tensor["dtype"], self.loops, shape or self.shape, strides
        return self._add("Load", name, [read], view, **dict(zip(["offset"], offset, strict=bool(offset))))

    def Store(self, name: Any, source: Any, shape: Any = None, strides: Any = (), *offset: Any) -> "CppBuilder":
        attrs = dict(zip(["offset"], offset, strict=bool(offset)))
        return self._follow("Store", name, [self._find(source)], shape, strides, **attrs)

    def Broadcast(self, name: Any, source: Any, given: Any) -> "CppBuilder":
        read = self._find(source)
        is_shape = isinstance(given, Vector) and given.type.item().name == "Expression"
        if not is_shape and all(isinstance(item, int) for item in expect(given, list, "vector")):
            old = _sizes(read.tensor["repeats"])
            given = [self.shape[at] if at in given and at < len(self.shape) else size for at, size in enumerate(old)]
        return self._follow("Broadcast", name, [read], given)

    def Reduce(self, kind: CppType, name: Any, source: Any, positions: Any) -> "CppBuilder":
        read = self._find(source)
        repeats = [ONE if at in ids(positions) else size for at, size in enumerate(_sizes(read.tensor["repeats"]))]
        return self._follow(_op_type(kind), name, [read], repeats)

    def Transpose(self, name: Any, source: Any, order: Any) -> "CppBuilder":
        read = self._find(source)
        lists = (
            [items[at] for at in ids(order) if 0 <= at < len(items)]
            for items in (self.loops, _sizes(read.tensor["repeats"]))
        )
        return self._add("Transpose", name, [read], (read.tensor["dtype"], *lists), [])

    def Concat(self, name: Any, sources: Any, *rest: Any) -> "CppBuilder":
        inputs = list(map(self._find, expect(sources, list, "vector")))
        if len(rest) == 1:
            if not inputs:
                return self
            dim, shape = expect(rest[0], int, "int"), _sizes(inputs[0].tensor["repeats"])
            for other in (_sizes(each.tensor["repeats"]) for each in inputs[1:]):
                if 0 <= dim < len(other):
                    shape[dim] += other[dim]
            rest = shape, list(contiguous_strides(tuple(shape)))
        return self._follow("Concat", name, inputs, *(rest or [self.shape]))

    def Gather(self, name: Any, table: Any, indices: Any, axis: Any, loops: Any, shape: Any, strides: Any) -> Any:
        inputs = [self._first(table), self._first(indices)]
        return self._add("Gather", name, inputs, (FLOAT32, loops, shape, strides), ids(loops), axis=axis)

    def Split(self, name: Any, source: Any, outputs: Any) -> "CppBuilder":
        op = CppOp(self.graph.reading, "Split", as_text(name))
        op.InstanceOutputy(len(expect(outputs, list, "vector")))
        for port, output in enumerate(outputs):
            given = (
                [output[key] for key in CppStruct.layouts["SplitOutput"]] if isinstance(output, CppStruct) else output
            )
            _fill(op.tensors[port], *expect(given, list, "SplitOutput"))
        self._join(op, [self._first(source)], self.loops)
        self.ports.update({f"{name}:{port}": (name, port) for port in range(len(outputs))})
        return self

    def Cast(self, name: Any, source: Any, dtype: Any) -> "CppBuilder":
        read = self._find(source)
        return self._add("Cast", name, [read], (dtype, read.tensor["axis"], read.tensor["repeats"]))

    def Op(self, kind: CppType, name: Any, sources: Any, *rest: Any) -> "CppBuilder":
        inputs = list(map(self._find, expect(sources, list, "vector")))
        is_explicit = len(rest) > 1
        shape, strides, dtype, follow = (
            (*rest, *(FLOAT32, 0)[len(rest) - 2 :]) if is_explicit else ((), (), 0, sum(rest))
        )
        like = inputs[follow].tensor if 0 <= expect(follow, int, "int") < len(inputs) else CppStruct("AscTensorAttr")
        view = (dtype, like["axis"], shape, strides) if is_explicit else (like["dtype"], like["axis"], like["repeats"])
        spec = CppOp(self.graph.reading, _op_type(kind), name)
        # A list of inputs has no anchors at this point, and wires past the last anchor are dropped.
        count = len(inputs) if not spec.is_known else 0 if spec.spec.has_dynamic_inputs else len(spec.spec.inputs)
        return self._add(spec.type, name, inputs[:count], view)

    def Build(self) -> CppGraph:
        self.graph.finish = None
        for op in self.nodes.values():
            if op.attr["api"]["type"] != _BUFFER_API:
                op.attr["sched"]["axis"] = op.attr["sched"]["axis"] or Vector(self.loops, INTS)
                for tensor in op.tensors:
                    repeats = _sizes(tensor["repeats"] or self.shape)
                    strides = tensor["strides"] or contiguous_strides(tuple(repeats))
                    _fill(tensor, tensor["dtype"], tensor["axis"] or self.loops, repeats, strides)
        return self.graph

    def _first(self, name: Any) -> CppOutput:
        if as_text(name) not in self.nodes:
            raise InputError(tr("The builder has no node called {name}, and would stop here.", name=name))
        return self.nodes[name].outputs[0]

    def _find(self, name: Any) -> CppOutput:
        node, port = self.ports.get(as_text(name), (name, 0))
        return self._first(node).op.outputs[port]

    def _follow(
        self, op_type: str, name: Any, inputs: list[CppOutput], repeats: Any, strides: Any = (), **attrs: Any
    ) -> "CppBuilder":
        like = inputs[0].tensor
        view = like["dtype"], like["axis"], like["repeats"] if repeats is None else repeats, strides
        return self._add(op_type, name, inputs, view, **attrs)

    def _add(
        self,
        op_type: str,
        name: Any,
        inputs: list[CppOutput],
        view: tuple[Any, ...],
        loops: Any = None,
        /,
        **attrs: Any,
    ) -> "CppBuilder":
        op = CppOp(self.graph.reading, op_type, as_text(name))
        op.attrs.update(attrs)
        _fill(op.tensors[0], *view)
        self._join(op, inputs, self.loops if loops is None else loops)
        return self

    def _join(self, op: CppOp, inputs: list[CppOutput], loops: list[int]) -> None:
        op.attr["sched"]["axis"] = Vector(loops, INTS)
        op.wires = {port: (source.op, source.port) for port, source in enumerate(inputs)}
        self.graph.add(op)
        # These are looked up by name, which finds the first of that name.
        self.nodes[op.name] = op if op.spec.inputs else self.graph.by_name[op.name]

    def __repr__(self) -> str:
        return "AscGraphBuilder"


def _op_type(kind: Any) -> str:
    if expect(kind, CppType, "ascir_op").name.startswith("?"):
        raise InputError(tr("{op} is not a known op.", op=kind.name[1:]))
    return str(kind.name).removeprefix("ascir_op::")
