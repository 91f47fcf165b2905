"""A model of the toolchain's C++ AscGraphBuilder, silent faults and all, and a way to run exported C++ on it.

It shares no inference with the product. The numbers in comments are those of the faults in docs/library.md.
"""

import re
from dataclasses import dataclass, field

from ascmodel.ir.dtypes import parse_dtype
from ascmodel.symbols import ONE, ZERO, Kind, is_one, symbol
from ascmodel.symbols.expr import build, number

FLOAT = 0
FILLED_LATE = ("Data", "Scalar", "ScalarData", "Output", "Workspace", "Transpose")
NAMED = ("Abs", "Sqrt", "Exp", "Relu", "Neg", "Add", "Sub", "Mul", "Div", "Minimum", "Maximum", "Select")


@dataclass
class Tensor:
    dtype: int = FLOAT
    axis: list = field(default_factory=list)
    repeats: list = field(default_factory=list)
    strides: list = field(default_factory=list)


@dataclass
class Made:
    name: str
    type: str
    inputs: list
    outputs: list
    attrs: dict
    loops: list = field(default_factory=list)


def dense(repeats):
    strides, step = [], ONE
    for repeat in reversed(repeats):
        strides.insert(0, ZERO if is_one(repeat) else step)
        step = step if is_one(repeat) else step * repeat
    return strides


class Builder:
    def __init__(self, name):
        self.name, self.axes, self.ids, self.shape = name, [], [], []
        self.nodes, self.by_name, self.ports = [], {}, {}

    def _add(self, name, op, inputs, *outputs, **attrs):
        self.nodes.append(Made(name, op, inputs, list(outputs), attrs))
        self.nodes[-1].loops = [] if op in FILLED_LATE else list(self.ids)
        self.by_name[name] = self.nodes[-1]  # 11
        return self

    def _wire(self, name):
        return self.ports.get(name) or self._plain_wire(name)

    def _plain_wire(self, name):  # 13
        return self.by_name[name].name, 0

    def _input(self, name):
        node, port = self._wire(name)
        return self.by_name[node].outputs[port]

    def _like(self, name, op, source, repeats, strides=(), **attrs):  # 9
        given = self._input(source)
        tensor = Tensor(given.dtype, given.axis, list(repeats), list(strides))
        return self._add(name, op, [self._wire(source)], tensor, **attrs)

    def Loops(self, sizes):
        for position, size in enumerate(sizes):
            self.shape.append(number(size) if isinstance(size, int) else size)
            self.ids.append(self.ExtraAxis(f"z{position}", self.shape[-1]))  # 12
        return self

    def ExtraAxis(self, name, size):
        self.axes.append((name, size))
        return len(self.axes) - 1

    def Data(self, name, index=0, *rest):  # 10
        lists = [part for part in rest if isinstance(part, list)]
        axes, repeats, strides = [list(self.ids), *(lists or ([], []))][-3:]
        dtype = rest[-1] if len(rest) > len(lists) else FLOAT
        return self._add(name, "Data", [], Tensor(dtype, axes, repeats, strides), index=index)

    def Scalar(self, name, value, dtype=FLOAT):
        return self._add(name, "Scalar", [], Tensor(dtype, [], [ONE] * len(self.ids)), value=value)

    def ScalarData(self, name, index=0, dtype=FLOAT):
        return self._add(name, "ScalarData", [], Tensor(dtype, [], [ONE] * len(self.ids)), index=index)

    def Output(self, name, source, index=0, dtype=FLOAT):  # 1
        return self._add(name, "Output", [self._plain_wire(source)], Tensor(dtype), index=index)

    def Workspace(self, name, source="", dtype=FLOAT):  # 1
        return self._add(name, "Workspace", [self._plain_wire(source)] if source else [], Tensor(dtype))

    def Load(self, name, source, shape=(), strides=(), *offset):  # 3
        self._like(name, "Load", source, shape or self.shape, strides, **dict(zip(["offset"], offset, strict=False)))
        self.nodes[-1].outputs[0].axis = list(self.ids)
        return self

    def Store(self, name, source, shape=None, strides=(), *offset):
        repeats = self._input(source).repeats if shape is None else shape
        return self._like(name, "Store", source, repeats, strides, **dict(zip(["offset"], offset, strict=False)))

    def Broadcast(self, name, source, target):  # 5, 6
        if all(isinstance(item, int) for item in target):
            sizes = dict(enumerate(self.shape))
            given = enumerate(self._input(source).repeats)
            target = [sizes[at] if at in target and at in sizes else repeat for at, repeat in given]
        return self._like(name, "Broadcast", source, target)

    def Reduce(self, op, name, source, positions):  # 5
        given = enumerate(self._input(source).repeats)
        return self._like(name, op, source, [ONE if at in positions else repeat for at, repeat in given])

    def Sum(self, *arguments):
        return self.Reduce("Sum", *arguments)

    def Max(self, *arguments):
        return self.Reduce("Max", *arguments)

    def Transpose(self, name, source, order):  # 4, 5
        repeats = self._input(source).repeats
        self._like(name, "Transpose", source, [repeats[at] for at in order if 0 <= at < len(repeats)])
        self.nodes[-1].outputs[0].axis = [self.ids[at] for at in order if 0 <= at < len(self.ids)]
        return self

    def Cast(self, name, source, dtype):
        self._like(name, "Cast", source, self._input(source).repeats)
        self.nodes[-1].outputs[0].dtype = dtype
        return self

    def Concat(self, name, sources, shape=None, strides=()):  # 7
        if isinstance(shape, int):
            if not sources:
                return self
            dim, shape = shape, list(self._input(sources[0]).repeats)
            for other in map(self._input, sources[1:]):
                if dim < len(other.repeats):
                    shape[dim] += other.repeats[dim]
            strides = dense(shape)
        self._like(name, "Concat", sources[0], self.shape if shape is None else shape, strides)
        self.nodes[-1].inputs = list(map(self._wire, sources))
        return self

    def Gather(self, name, table, index, axis, axes, shape, strides):  # 2
        wires = [self._plain_wire(table), self._plain_wire(index)]
        self._add(name, "Gather", wires, Tensor(FLOAT, axes, shape, strides), axis=axis)
        self.nodes[-1].loops = axes
        return self

    def Split(self, name, source, outputs):
        self.ports |= {f"{name}:{port}": (name, port) for port in range(len(outputs))}
        return self._add(name, "Split", [self._plain_wire(source)], *(Tensor(*output) for output in outputs))

    def Op(self, op, name, sources, *rest):  # 8
        explicit = len(rest) > 1
        follow = (rest[3:] if explicit else rest) or [0]
        given = self._input(sources[follow[0]]) if follow[0] < len(sources) else Tensor()
        tensor = Tensor(given.dtype, given.axis, given.repeats)
        if explicit:
            tensor = Tensor([*rest, FLOAT][2], given.axis, *rest[:2])
        return self._add(name, op, list(map(self._wire, sources)), tensor)

    def __getattr__(self, op):
        if op not in NAMED:
            raise AttributeError(op)
        return lambda name, *sources: self.Op(op, name, sources)

    def Build(self):
        for node in self.by_name.values():
            node.loops = node.loops or list(self.ids)
            for tensor in node.outputs:
                tensor.axis, tensor.repeats = tensor.axis or list(self.ids), tensor.repeats or list(self.shape)
                tensor.strides = tensor.strides or dense(tensor.repeats)
        return self

    def FindNode(self, name):
        return self.by_name[name]


_TO_PYTHON = [
    (r"//.*", ""),
    (r"\n\s+(?=\.)|(?<=,)\n\s+", ""),
    (r"\b(?:const )?auto ", ""),
    (r"AscGraphBuilder builder\(", "builder = AscGraphBuilder("),
    (r"\breturn ", "graph = "),
    (r"Op<ascir_op::(\w+)>\(", r"Op('\1', "),
    (r"ge::(DT_\w+)", r"_dtype('\1')"),
    (r"sym::(\w+)\(", r"_function('\1', "),
    (r"->attr\.ir_attr->DownCastTo<[\w:]+>\(\)->Set(\w+)\((.*)\);", r".attrs['\1'.lower()] = \2"),
    (r"(?<=\d)f$", ""),
    (r"->attr\.sched\.axis", ".loops"),
    (r"->(outputs\[\d+\])\.attr", r".\1"),
    (r"\{", "["),
    (r"\}", "]"),
    (r"^ +", ""),
]


def run_cpp(text):
    """Turn the body of an exported function into Python, token for token, and run that."""
    strings = []

    def set_aside(match):
        escapes = rb"\\([0-7]{3}|.)"
        raw = re.sub(escapes, lambda m: bytes([int(m[1], 8)]) if len(m[1]) == 3 else m[1], match[1].encode())
        strings.append(raw.decode())
        return f"_strings[{len(strings) - 1}]"

    body = re.sub(r'"((?:[^"\\\n]|\\.)*)"', set_aside, text)
    body = body[body.index("() {") + 4 : body.rindex("}")]
    for name in re.findall(r"const auto (\w+) =", body):  # it may be a keyword of Python
        body = re.sub(rf"(?<![\w.:>]){name}\b(?!\(|::)", f"size_{name}", body)
    for pattern, replacement in _TO_PYTHON:
        body = re.sub(pattern, replacement, body, flags=re.MULTILINE)

    def sym(value):
        assert value != 0, "Sym(0) is ambiguous in C++"
        return symbol(value) if isinstance(value, str) else number(value)

    names = {"AscGraphBuilder": Builder, "Sym": sym, "Symbol": number, "true": True, "false": False}
    names |= {"_strings": strings, "_dtype": parse_dtype, "_function": lambda kind, *parts: build(Kind(kind), parts)}
    exec(body, names)
    return names["graph"]
