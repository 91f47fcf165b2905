"""The toolchain's modules as a script sees them: `ascir`, `ascir_api` and the compiler's entry points."""

import re
from functools import partial
from typing import Any

from ascmodel.devices import DEVICES, device_of
from ascmodel.errors import InputError
from ascmodel.evaluator.sizes import SIZE_FUNCTIONS, SIZE_TYPE, as_size
from ascmodel.evaluator.values import Builtin, Module, Unknown, expect
from ascmodel.formats.graphdef import reader as graphdef_reader
from ascmodel.formats.python_reader.binding import Op, Output, Recording, ScriptGraph
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import parse_dtype
from ascmodel.ops.catalogue import spec_of
from ascmodel.symbols import product

_SOCS = {"2201": "v1", "3510": "v2", "5102": "v2"}
_SNAKE_CASE_NAMES = ("ShiftedChebyshev", "Laguerre", "Legendre")


def toolchain_modules(recording: Recording) -> dict[str, Module]:
    def set_platform(platform: Any, cores: Any = None, *_: Any) -> None:
        soc = recording.soc = _SOCS.get(platform) if isinstance(platform, str) else None
        alike = (name for name, device in DEVICES.items() if (device.soc, device.cores) == (soc, cores))
        recording.device = None if cores == device_of(soc).cores else next(alike, None)

    def deserialize(kind: Any, text: Any) -> ScriptGraph | Unknown:
        if kind != "asc_graph" or not isinstance(text, str):
            return Unknown("ascir.utils.deserialize")
        recording.budget.spend(len(text))
        given = graphdef_reader.read(text).graphs[0]
        graph = ScriptGraph(recording, False, given.name)
        graph.given = given
        return graph

    def compile_graph(graph: Any = None, *_: Any) -> Unknown:
        if isinstance(graph, ScriptGraph):
            graph.scheduled_at = recording.line
        return _harmless("Autofuser")

    def compiler(*_: Any, **__: Any) -> Module:
        return Module("Autofuser", {}, lambda _: Builtin(compile_graph, is_cheap=True))

    utils = {"set_platform": Builtin(set_platform, is_cheap=True), "deserialize": Builtin(deserialize)}
    ascir = {
        "HintGraph": Builtin(partial(ScriptGraph, recording, False), is_graph_part=True),
        "FusedGraph": Builtin(partial(ScriptGraph, recording, True), is_graph_part=True),
        **SIZE_TYPE,
        "ops": Module("ascir.ops", {}, lambda op: Builtin(partial(Op, recording, op), is_graph_part=True)),
        "dtypes": Module("ascir.dtypes", {}, parse_dtype),
        "utils": Module("ascir.utils", utils, _harmless),
        **{name: Builtin(SIZE_FUNCTIONS[name]) for name in ("Max", "Min", "Mod")},
    }
    modules = {
        "ascir": Module("ascir", ascir),
        "ascir_api": Module("ascir_api", {}, lambda op: Builtin(partial(_api_op, recording, op), is_graph_part=True)),
    }
    entry_points = {name: Builtin(compiler, is_cheap=True) for name in ("Autofuser", "Schedule", "CodeGen")}
    compiling = {**entry_points, "AutofuserOptions": _harmless("AutofuserOptions"), "ascir": modules["ascir"]}
    modules["pyautofuse"] = Module("pyautofuse", compiling)
    return modules | {"autofuse": Module("autofuse", modules | compiling)}


def _harmless(name: str) -> Unknown:
    return Unknown(name, harmless=True)


def _api_op(recording: Recording, op_type: str, /, owner_graph: Any, *values: Any, **named: Any) -> Any:
    """Every function of `ascir_api`: inputs, then attributes, by position or by name."""
    graph: ScriptGraph = expect(owner_graph, ScriptGraph, "HintGraph")
    spec = spec_of(op_type)
    stem = re.sub(r"\B(?=[A-Z])", "_", op_type) if op_type.startswith(_SNAKE_CASE_NAMES) else op_type
    number = graph.api_counts[op_type] = graph.api_counts.get(op_type, -1) + 1
    op = Op(recording, op_type, f"{stem.lower()}_{number}", graph)
    if op_type in ("Data", "Output"):
        op.attrs["index"] = number

    ports = [port.name for port in spec.inputs] if op.is_known else [f"x{n}" for n in range(1, len(values) + 1)]
    if len(values) > len(ports) + len(spec.attrs):
        raise InputError(tr("{op} is given too many inputs.", op=op_type))
    named |= dict(zip([*ports, *spec.attrs], values, strict=False))
    axes = named.pop("sched_axis" if "sched_axis" in named else "axis", None)
    size, stride, dtype = (named.pop(name, None) for name in ("size", "stride", "dtype"))
    for name, value in named.items():
        if name in ports or (op.is_known and name not in spec.attrs and op_type != "ScalarData"):
            op.set(name, value)
        elif value is not None:
            op.set_attr(name, value)
    if dtype is not None:
        op.outputs[0].set("dtype", dtype)
    if axes is not None:
        op.loops = recording.axes(axes)
        for output in op.outputs:
            _api_view(output, size, stride)
    return op.outputs[0] if len(op.outputs) == 1 else tuple(op.outputs)


def _api_view(output: Output, size: Any, stride: Any) -> None:
    """Sizes default to those of the axes, and strides to contiguous ones without 0 for a size of 1."""
    axes = output.axes = output.op.loops
    output.set("size", [axis.size for axis in axes] if size is None else size)
    sizes = output.repeats
    output.op.recording.budget.spend(len(sizes) ** 2)
    dense = (product(map(as_size, sizes[after:])) for after in range(1, len(sizes) + 1))
    output.set("strides", list(dense) if stride is None else stride)
