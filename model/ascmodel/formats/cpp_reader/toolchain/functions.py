"""The toolchain's constants, free functions and constructors."""

from collections.abc import Callable
from typing import Any

from ascmodel.evaluator.sizes import SIZE_FUNCTIONS, as_size, named_size, on_sizes
from ascmodel.evaluator.values import expect
from ascmodel.formats.cpp_reader.reading import CppReading
from ascmodel.formats.cpp_reader.toolchain import helpers
from ascmodel.formats.cpp_reader.toolchain.builder import CppBuilder
from ascmodel.formats.cpp_reader.toolchain.graphs import CppGraph
from ascmodel.formats.cpp_reader.toolchain.ops import CppInput, CppOp
from ascmodel.formats.cpp_reader.toolchain.records import NO_SIZE
from ascmodel.formats.cpp_reader.values import INTS, CppType, CppUnknown, Vector
from ascmodel.formats.source.cpp_names import DTYPES, ENUMS
from ascmodel.formats.source.recorded import as_text
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import ONE, ZERO, Expr, Kind, ceiling, floor, parse

NAMESPACES = {
    *("af", "ge", "ascir", "ascir_op", "ops", "sym", "testing", "cg", "att", "std", ""),
    *("DataType", "Type", "Expression", "AscGraphBuilder", *ENUMS, *helpers.NAMESPACES),
}
"""A name in any other is not the one that we know, such as `codegen::Axis`."""

CONSTANTS: dict[str, Any] = {
    **{name: code for code, name in DTYPES.items()},
    **{name: number for members in ENUMS.values() for number, name in enumerate(members)},
    **{"One": ONE, "Zero": ZERO, "kSymbolOne": ONE, "kSymbolZero": ZERO, "kIdNone": -1},
    **{"SUCCESS": 0, "GRAPH_SUCCESS": 0, "FAILED": 2**32 - 1, "GRAPH_FAILED": 2**32 - 1},
}

TYPES = {
    **dict.fromkeys(("AscGraph", "HintGraph", "ImplGraph"), "AscGraph"),
    **dict.fromkeys(("Expression", "Symbol", "SizeExpr", "Expr"), "Expression"),
    **dict.fromkeys(("AscNodePtr", "NodePtr", "NodeView", "AxisPtr", "SizeVarPtr"), "shared_ptr"),
    **dict.fromkeys(("AxisId", "TensorId", "BufId", "QueId", "DataType", *ENUMS.keys() - {"Axis"}), "int64_t"),
    **dict.fromkeys(("Status", "graphStatus"), "uint32_t"),
    **{name: name for name in ("AscGraphBuilder", "AscOpOutput", *CATALOGUE)},
}


def make_size(value: Any = NO_SIZE, _name: Any = "") -> Expr:
    """A constant may have a name, which no file holds."""
    return named_size(as_text(value)) if isinstance(value, str) else as_size(value)


_SIZE_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{
        name: SIZE_FUNCTIONS[name]
        for name in ("Max", "Min", "Pow", "Mod", "Abs", "Log", "Ceiling", "Floor", "Rational")
    },
    "Add": on_sizes(lambda left, right: left + right),
    "Sub": on_sizes(lambda left, right: left - right),
    "Mul": on_sizes(lambda left, right: left * right),
    "Div": on_sizes(lambda left, right: left / right),
    "Neg": on_sizes(lambda size: -size),
    "Align": on_sizes(lambda size, step: ceiling(size / step) * step),
    "AlignWithPositiveInteger": on_sizes(lambda size, step: floor((size + (step - 1)) / step) * step),
}


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **_SIZE_FUNCTIONS,
    "Sym": make_size,
    "CreateExpr": make_size,
    "Parse": lambda text: parse(as_text(text)),
    **helpers.READING,
    **helpers.CHANGING,
}


def size_method(size: Expr, name: str) -> Any:
    """None for a method that we do not follow."""
    is_plain = size.kind in (Kind.NUMBER, Kind.SYMBOL) or all(not part.operands for part in size.operands)
    results = {"Str": size.wire, "Simplify": size if is_plain else None, "IsConstExpr": size.constant is not None}
    return results.get(name)


def is_op(kind: CppType) -> bool:
    return kind.name in CATALOGUE or kind.name.startswith("ascir_op::")


def make_graph(reading: CppReading, kind: CppType, name: Any) -> Any:
    if isinstance(name, CppGraph | CppBuilder) or (type(name) is CppUnknown and name.owner):
        return name  # a copy shares its nodes
    graph = CppGraph(reading, name)
    return graph if kind.name == "AscGraph" else CppBuilder(graph)


def make_op(reading: CppReading, kind: CppType, name: Any, *rest: Any) -> Any:
    """`Add(...)` is a class, a function of sizes, or the function of `cg` that adds a node, by its arguments."""
    if isinstance(name, CppOp):
        return name
    if kind.name in _SIZE_FUNCTIONS and any(isinstance(each, Expr) for each in (name, *rest)) and type(name) is not str:
        return _SIZE_FUNCTIONS[kind.name](name, *rest)
    op = CppOp(reading, kind.name.removeprefix("ascir_op::"), name)
    if rest and op.is_known and op.spec.inputs:
        return _generate(op, list(rest))
    if len(rest) > 1:
        raise TypeError
    for graph in rest:
        if type(graph) is CppUnknown:
            op.spoil(graph.error())
            graph.change(graph.owner)
        else:
            expect(graph, CppGraph, "AscGraph").add(op)
    return op


def _generate(op: CppOp, arguments: list[Any]) -> Any:
    """As a function of `cg` does: the inputs, then the attributes, in the loops of the LOOP blocks around it."""
    count, loops = len(op.spec.inputs), op.reading.loops
    for port, source in enumerate(arguments[:count]):
        CppInput(op, port).assign(source)
    op.attrs.update(zip(op.spec.attrs, arguments[count:], strict=len(arguments) > count))
    if loops:
        op.attr["sched"].update(axis=Vector(loops, INTS), loop_axis=loops[-1])
    for tensor in op.tensors if op.graph else ():
        tensor["mem"]["tensor_id"] = expect(op.graph, CppGraph, "AscGraph").next_id("tensor")
    return op.outputs[0] if len(op.outputs) == 1 else Vector(op.outputs, CppType("tuple"))
