"""Stand-ins for the objects of the toolchain's binding. They record what a script says of its graphs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.reading import Reading
from ascmodel.evaluator.sizes import as_size, named_size
from ascmodel.evaluator.values import Builtin, Thing, Unknown, expect
from ascmodel.findings import Severity
from ascmodel.formats.source.recorded import as_text, as_whole, check_axes, check_outputs, check_rank
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL, FLOAT32, UINT8
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import AttrValue
from ascmodel.ops.catalogue import CATALOGUE, SOCS, WRAPPERS, spec_of
from ascmodel.symbols import Expr, product

_ATTR_KINDS: dict[str, tuple[Any, type]] = {
    "int": (int, int),
    "bool": (int, bool),
    "float": (int | float, float),
    "string": (str, str),
}


@dataclass
class Recording(Reading):
    graphs: list["ScriptGraph"] = field(default_factory=list)
    ops: list["Op"] = field(default_factory=list)
    soc: str | None = None
    device: str | None = None
    undefined: dict[str, int] = field(default_factory=dict)
    """Names that were taken as size symbols, and the line of each one's first use."""
    clock: Iterator[int] = field(default_factory=count)
    failures: dict[str, str] = field(default_factory=dict)
    """By SoC: the first reason why running the script fails."""

    def fail(self, code: str, message: str, line: int | None = None, socs: Iterable[str] = SOCS) -> None:
        self.notice(code, Severity.WARNING, message, line)
        self.failures = dict.fromkeys(socs, message) | self.failures

    def listed(self, value: Any) -> list[Any]:
        """A list with an entry for each axis."""
        check_rank(len(expect(value, list | tuple, "list")))
        self.budget.spend(len(value))
        return list(value)

    def axes(self, value: Any) -> list["ScriptAxis"]:
        return [expect(axis, ScriptAxis, "Axis") for axis in self.listed(value)]


class GraphPart(Thing):
    __slots__ = ()
    is_graph_part = True


@dataclass(eq=False, repr=False, slots=True)
class ScriptAxis(Thing):
    id: int
    name: str
    size: Expr

    def get(self, name: str) -> Any:
        if name not in ("id", "name", "size"):
            raise self.lacks(name)
        return getattr(self, name)

    def __repr__(self) -> str:
        return "Axis"


class ScriptGraph(GraphPart):
    def __init__(self, recording: Recording, fused: bool, name: Any = "fused_graph") -> None:
        recording.budget.spend(500)
        recording.graphs.append(self)
        self.recording, self.fused, self.name = recording, fused, as_text(name)
        self.line = recording.line
        self.axes: list[ScriptAxis] = []
        self.sizes: list[Expr] = []
        self.outputs: set[Op] = set()
        self.scheduled_at: int | None = None
        """The line that hands it to the compiler."""
        self.api_counts: dict[str, int] = {}
        self.given: Graph | None = None
        """The whole graph, where the script gives it as text."""

    def get(self, name: str) -> Any:
        match name:
            case "name":
                return self.name
            case "get_name":
                return Builtin(lambda: self.name)
            case "create_size" | "create_axis" | "set_axis_map" | "set_name":
                return Builtin(getattr(self, name), is_graph_part=True)
            case "infer_dtypes" | "get_input_num" | "get_output_num":
                return Unknown(name, harmless=True)
        raise self.lacks(name)

    def set_name(self, name: Any) -> None:
        self.name = as_text(name)

    def create_size(self, name: Any) -> Expr:
        self.sizes.append(named_size(as_text(name)))
        return self.sizes[-1]

    def create_axis(self, name: Any, size: Any) -> ScriptAxis:
        check_axes(len(self.axes) + 1)
        self.axes.append(ScriptAxis(len(self.axes), as_text(name), as_size(size)))
        return self.axes[-1]

    def set_axis_map(self, mapping: Any) -> None:
        """Each key gives way to its list of axes, in every node that is in the graph by now."""
        recording = self.recording
        parts = {
            expect(axis, ScriptAxis, "Axis"): recording.axes(new) for axis, new in expect(mapping, dict, "dict").items()
        }
        recording.budget.spend(len(recording.ops))
        for op in recording.ops:
            if op.graph is self:
                op.loops = recording.listed([new for axis in op.loops for new in parts.get(axis) or [axis]])
                for output in op.outputs:
                    output.map_axes(parts)

    def __repr__(self) -> str:
        return "FusedGraph" if self.fused else "HintGraph"


class Output(GraphPart):
    __slots__ = ("axes", "dtype", "op", "port", "repeats", "strides")

    def __init__(self, op: "Op", port: int) -> None:
        self.op, self.port = op, port
        self.dtype: int | None = None
        self.axes: list[ScriptAxis] = []
        self.repeats: list[Expr] = []
        self.strides: list[Expr] = []

    def get(self, name: str) -> Any:
        lists: dict[str, list[Any]] = {"axis": self.axes, "size": self.repeats, "strides": self.strides}
        if name in lists:
            return list(lists[name])
        return self._inferred_dtype() if name == "dtype" else super().get(name)

    def set(self, name: str, value: Any) -> None:
        recording = self.op.recording
        if name == "axis":
            self.axes = recording.axes(value)
        elif name == "size":
            self.repeats = list(map(as_size, recording.listed(value)))
        elif name == "strides":
            self.strides = list(map(as_size, recording.listed(value)))
        elif name == "dtype":
            self.dtype = as_whole(expect(value, int, "ascir.dtypes"), 31)
        elif name == "offset" and name in self.op.spec.attrs:
            self.op.set_attr(name, value)
            message = tr("The toolchain refuses y.offset. It was read as attr.ir_attr.offset, which an export writes.")
            recording.fail("script-mended", message)
        else:
            raise self.lacks(name)

    def map_axes(self, parts: dict[ScriptAxis, list[ScriptAxis]]) -> None:
        rows = []
        for axis, repeat, stride in zip(self.axes, self.repeats, self.strides, strict=False):
            new = parts.get(axis) or [axis]
            for after, part in enumerate(new, 1):
                step = stride * product(inner.size for inner in new[after:])
                rows.append((part, repeat if len(new) == 1 else part.size, step))
        columns = zip(*self.op.recording.listed(rows), strict=True) if rows else ((), (), ())
        self.axes, self.repeats, self.strides = map(list, columns)

    def _inferred_dtype(self) -> int:
        output = self
        while output.dtype is None:
            spec, wired = output.op.spec, output.op.inputs
            self.op.recording.budget.spend(1 + len(wired))
            type_var = spec.output(output.port).type_var
            alike = [source for port, source in wired.items() if spec.input(port).type_var == type_var]
            if not wired or (not alike and spec.group == "compare"):
                return UINT8 if wired else FLOAT32
            output = (alike or list(wired.values()))[0]
        return output.dtype

    def __repr__(self) -> str:
        return f"{self.op.type}.{self.op.spec.output(self.port).name}"


class Op(GraphPart):
    def __init__(self, recording: Recording, op_type: str, name: Any, *arguments: Any) -> None:
        self.recording, self.type, self.name, self.line = recording, op_type, as_text(name), recording.line
        self.spec = spec_of(op_type)
        self.is_known = op_type in CATALOGUE
        self.inputs: dict[int, Output] = {}
        self.attrs: dict[str, AttrValue] = {}
        self.loops: list[ScriptAxis] = []
        self.joined = next(recording.clock)
        """Its place among the nodes: an op joins its graph when it gets its first input."""
        self._port_names = [port.name for port in self.spec.outputs] if self.is_known else []

        graphs = [value for value in arguments if not isinstance(value, int)]
        self.inner: ScriptGraph | None = None
        if op_type in WRAPPERS:
            inner = self.inner = expect(graphs.pop(0) if graphs else None, ScriptGraph, "HintGraph")
            if inner.fused:
                raise InputError(tr("{op} must wrap a HintGraph.", op=op_type))
        self.graph: ScriptGraph | None = expect(graphs[0], ScriptGraph, "HintGraph") if graphs else None
        self.outputs: list[Output] = []
        counts = [value for value in arguments if isinstance(value, int) and self.spec.has_dynamic_outputs]
        self.output(max([*counts, len(self.spec.outputs)]) - 1)
        recording.ops.append(self)

    @property
    def gives_bool(self) -> bool:
        """On SoC v2, unless the script states a dtype."""
        spec, type_var = self.spec, self.spec.output(0).type_var
        is_free = spec.group == "compare" and all(port.type_var != type_var for port in spec.inputs)
        return is_free and BOOL in spec.choices(type_var, {}, "v2")

    def output(self, port: int) -> Output:
        """An output, made on demand along with those before it."""
        check_outputs(port + 1)
        if port >= len(self.outputs):
            self.recording.budget.spend(8 * (port + 1 - len(self.outputs)))
            self.outputs += [Output(self, new) for new in range(len(self.outputs), port + 1)]
        return self.outputs[port]

    def get(self, name: str) -> Any:
        if name in self._port_names:
            if self.is_known and self.spec.has_dynamic_outputs:
                return list(self.outputs)
            return self.output(self._port_names.index(name))
        match name:
            case "attr" | "ir_attr":
                return FieldGroup(self, name)
            case "name" | "type":
                return getattr(self, name)
            case "infer_dtype":
                return Unknown(name, harmless=True)
            case "y" if self.inner:
                return self._wrapped_outputs(self.inner)
        if self.is_known or self.inner:
            raise self.lacks(name)
        self._port_names.append(name)
        return self.get(name)

    def set(self, name: str, value: Any) -> None:
        port = self._input_port(name, value)
        if isinstance(value, list | tuple) and (self.spec.has_dynamic_inputs or self.spec.family.is_output):
            self.recording.budget.spend(len(value))
            sources = value
        else:
            sources = [value]
        if not self.inputs:
            self.joined = next(self.recording.clock)
        for offset, item in enumerate(sources):
            if item is None:
                message = tr("The script does not say what feeds {name}, so an input is left loose.", name=self.name)
                self.recording.notice("script-mended", Severity.WARNING, message)
                continue
            source = item.outputs[0] if type(item) is Op else expect(item, Output, "OpsOperatorOutput")
            self.inputs[port + offset] = source
            self.graph = source.op.graph or self.graph
        if self.graph and self.type == "Output":
            self.graph.outputs.add(self)

    def set_attr(self, name: str, value: Any) -> None:
        kind = self.spec.attrs.get(name)
        if kind == "expression":
            value = as_size(value)
        elif kind in _ATTR_KINDS:
            accepted, convert = _ATTR_KINDS[kind]
            value = convert(expect(value, accepted, convert.__name__))
        elif isinstance(value, list | tuple):
            value = tuple(as_whole(expect(item, int, "int")) for item in self.recording.listed(value))
        else:
            expect(value, int | float | str | Expr, "int, float, str")
        self.attrs[name] = as_whole(value) if type(value) is int else as_text(value) if type(value) is str else value

    def _input_port(self, name: str, value: Any) -> int:
        for port, entry in enumerate(self.spec.inputs):
            if entry.name == name:
                return port
        if self.is_known or self.inner or not isinstance(value, Op | Output | None):
            ports = ", ".join(entry.name for entry in self.spec.inputs) or "-"
            message = tr("{op} has no input {name}. Its inputs are: {ports}.", op=self.type, name=name, ports=ports)
            raise InputError(message)
        numbered = re.fullmatch(r"x([1-9])", name)
        return int(numbered[1]) - 1 if numbered else len(self.inputs)

    def _wrapped_outputs(self, inner: ScriptGraph) -> list[Output]:
        self.recording.budget.spend(len(inner.outputs) // 8)
        self.output(max(len({op.attrs.get("index", op) for op in inner.outputs}), 1) - 1)
        return list(self.outputs)

    def __repr__(self) -> str:
        return self.type


@dataclass(eq=False, repr=False, slots=True)
class FieldGroup(GraphPart):
    """`op.attr`, or a part of it."""

    op: Op
    name: str

    def get(self, name: str) -> Any:
        if self.name == "attr" and name in ("sched", "ir_attr", "api", "hint"):
            return FieldGroup(self.op, name)
        if self.name == "ir_attr" and name in self.op.attrs:
            return self.op.attrs[name]
        if self.name == "sched" and name == "axis":
            return list(self.op.loops)
        if self.name == "attr":
            raise self.lacks(name)
        return Unknown(f"{self.name}.{name}", harmless=True)

    def set(self, name: str, value: Any) -> None:
        if self.name == "ir_attr":
            self.op.set_attr(name, value)
        elif self.name == "sched" and name == "axis":
            self.op.loops = self.op.recording.axes(value)
        elif name not in ("compute_type", "exec_order"):  # both follow from the op and the wiring
            raise self.lacks(name)

    def __repr__(self) -> str:
        return self.name
