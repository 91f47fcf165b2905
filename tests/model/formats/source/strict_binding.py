"""A model of the toolchain's Python binding that refuses what the real one refuses, to really run exports on."""

import builtins
import operator
from types import SimpleNamespace

from ascmodel import loads
from ascmodel.ops.catalogue import CATALOGUE, spec_of
from ascmodel.symbols import as_expr, maximum, minimum, symbol

DTYPES = {"float32": 0, "float16": 1, "int8": 2, "int32": 3, "uint8": 4, "int16": 6, "uint16": 7, "uint32": 8}
DTYPES |= {"int64": 9, "uint64": 10, "double": 11, "bool": 12, "bf16": 27, "undefined": 28, "int4": 29}
DTYPES |= {"complex64": 16, "complex128": 17, "hifloat8": 34, "float8_e5m2": 35, "float8_e4m3fn": 36}


def expression(value):
    assert type(value) in (int, SizeExpr), f"{value!r} is not a size"
    return as_expr(value) if type(value) is int else value.expr


class SizeExpr:
    def __init__(self, value):
        self.expr = value if hasattr(value, "wire") else as_expr(operator.index(value))

    def __neg__(self):
        return SizeExpr(-self.expr)


def _binary(act):
    return lambda left, right: SizeExpr(act(expression(left), expression(right)))


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
    _act = getattr(operator, _name)
    setattr(SizeExpr, f"__{_name}__", _binary(_act))
    setattr(SizeExpr, f"__r{_name}__", _binary(lambda right, left, act=_act: act(left, right)))


class Fields:
    """Only the given fields can be set, and each value goes through that field's check."""

    def __init__(self, checks, **values):
        vars(self).update(values, checks=checks)

    def __setattr__(self, name, value):
        vars(self)[name] = self.checks[name](value)


def exactly(*kinds):
    def check(value):
        assert type(value) in kinds, f"{value!r} is not {kinds}"
        return value

    return check


def each(check):
    return lambda values: [check(value) for value in exactly(list)(values)]


AXES = each(lambda axis: axis.id)
ATTRS = {"int": exactly(int), "float": exactly(float), "bool": exactly(bool), "string": exactly(str)}
ATTRS["expression"] = expression
TENSOR = {"axis": AXES, "size": each(expression), "strides": each(expression), "dtype": exactly(int)}


class FusedGraph:
    def __init__(self, name):
        self.name, self.nodes = exactly(str)(name), []


class HintGraph(FusedGraph):
    def __init__(self, name):
        super().__init__(name)
        self.axes = []

    def create_size(self, name):
        return SizeExpr(symbol(name))

    def create_axis(self, name, size):
        self.axes.append(SimpleNamespace(id=len(self.axes), name=exactly(str)(name), size=expression(size)))
        return self.axes[-1]


class Op:
    def __init__(self, op, name, *arguments):
        spec, count, starts = spec_of(op), None, not spec_of(op).inputs
        own = vars(self)
        own.update(type=op, name=exactly(str)(name), spec=spec, graph=None, inputs={}, wanted=None)
        if op in CATALOGUE:
            assert spec.in_python
            count = arguments[0] if spec.has_dynamic_outputs else None
            ir_attr = Fields({name: ATTRS[spec.attrs[name]] for name in spec.python_attrs})
            own["attr"] = SimpleNamespace(sched=Fields({"axis": AXES}, axis=[]), ir_attr=ir_attr)
        else:
            assert op in ("AscBackend", "AscGraph")
            inner = exactly(HintGraph)(arguments[0]).nodes
            own["wanted"] = sum(node.type in ("Data", "ScalarData") for node in inner)
            count, starts = len({node.attr.ir_attr.index for node in inner if node.type == "Output"}), not self.wanted
        ports = range(len(spec.outputs) if count is None else count)
        own["outputs"] = [Fields(TENSOR, op=self, port=port, axis=[], size=[], strides=[]) for port in ports]
        own.update(zip((port.name for port in spec.outputs), [self.outputs] if count else self.outputs, strict=False))
        if starts:
            self._join(arguments[-1])

    def _join(self, graph):
        assert graph is not None, "the source is in no graph"
        if self.graph is None:
            vars(self)["graph"] = graph
            graph.nodes.append(self)

    def __setattr__(self, name, value):
        port = [port.name for port in self.spec.inputs].index(name)
        takes_list = self.spec.has_dynamic_inputs or (self.type == "Output" and type(value) is list)
        sources = each(exactly(Fields))(value if takes_list else [value])
        assert self.wanted in (None, len(sources))
        for offset, source in enumerate(sources):
            self._join(source.op.graph)
            self.inputs[port + offset] = (source.op.name, source.port)


class Ops:
    def __getattr__(self, op):
        return lambda *arguments: Op(op, *arguments)


def run_python(text):
    """Execute an export. Returns the graph that it schedules."""
    scheduled = []
    ascir = SimpleNamespace(HintGraph=HintGraph, FusedGraph=FusedGraph, SizeExpr=SizeExpr, ops=Ops())
    vars(ascir).update(Max=_binary(maximum), Min=_binary(minimum), Mod=_binary(operator.mod))
    ascir.dtypes, ascir.utils = SimpleNamespace(**DTYPES), SimpleNamespace(set_platform=lambda arch, cores, ub: None)
    ascir.utils.deserialize = lambda kind, text: {"asc_graph": loads}[kind](text)
    fuser = SimpleNamespace(schedule=scheduled.append, codegen=lambda _: ("", "", ""))
    module = SimpleNamespace(ascir=ascir, Autofuser=lambda _: fuser, AutofuserOptions=lambda graph_type=0: None)
    exec(text, {"__builtins__": {"__import__": lambda *_: module, "float": builtins.float}})
    return scheduled[0]
