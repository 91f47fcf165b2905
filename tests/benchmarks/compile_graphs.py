"""Random sound graphs, for trying the compile rules on a real toolchain. They favour mixes that are hard for it."""

import random
from itertools import count
from math import gcd

from ascmodel import AscGraphBuilder, InputError
from ascmodel.findings import has_errors
from ascmodel.symbols import ONE, contiguous_strides, is_whole

SIZES = (1, 2, 3, 4, 6, 8, 8, 12, 16, 16, 20, 32, 32, 48, 64, 96, 130, 256)
ROWS = (768, 1024, 2048, 3072, 4096, 5120, 7168, 8192, 11008, 16384)
SMALL = {2: 10, 4: 12, 8: 8}
UNARY = ("Abs", "Exp", "Neg", "Relu", "Sigmoid", "Tanh", "Erf", "Reciprocal")
BINARY = ("Add", "Sub", "Mul", "Div", "TrueDiv", "Maximum", "Minimum")
REDUCTIONS = ("Sum", "Max", "Min", "Mean")


class Maker:
    def __init__(self, seed, *, is_small=False):
        self.rng = rng = random.Random(seed)
        self.builder, self.numbers, self.values = AscGraphBuilder("g"), count(), []
        rank, dynamic = rng.choice((1, 2, 2, 2, 3, 3, 3, 4, 4, 5)), rng.choice((0, 0, 0.5, 1))
        sizes = [
            rng.choice((f"s{at}", f"2*s{at}")) if rng.random() < dynamic else rng.choice(SIZES) for at in range(rank)
        ]
        if rng.random() < 0.15:
            sizes[-1] = rng.choice(ROWS)
        if is_small:  # the same graph, as long as each size can be halved as often
            sizes = [size if isinstance(size, str) or size < 8 else SMALL[gcd(size, 8)] for size in sizes]
        self.builder.loops(sizes)
        self.sizes, self.loops = sizes, list(range(rank))

    def make(self):
        rng = self.rng
        starts = {self.plain: 12, self.permuted: 2, self.strided: 1, self.gathered: 2, self.product: 1}
        steps = {self.unary: 5, self.binary: 5, self.with_scalar: 3, self.with_earlier: 3, self.select: 1}
        steps |= {self.reduce: 4, self.normalise: 3, self.softmax: 1, self.transpose: 2, self.concat: 2, self.split: 1}
        steps |= {self.through_workspace: 0.4}
        value = rng.choices(list(starts), list(starts.values()))[0]()
        for step in rng.choices(list(steps), list(steps.values()), k=rng.randint(1, 6)):
            self.values.append(value)
            value = step(value)
        self.output(self.add("cast", value, "float16") if rng.random() < 0.2 else value)
        if rng.random() < 0.2:
            self.output(rng.choice(self.values))
        return self.builder.build()

    def name(self, stem):
        return f"{stem.lower()}{next(self.numbers)}"

    def add(self, method, *arguments, **keywords):
        getattr(self.builder, method)(name := self.name(method), *arguments, **keywords)
        return name

    def op(self, op, *inputs):
        self.builder.op(op, name := self.name(op), inputs)
        return name

    def view(self, value):
        document, (name, _, port) = self.builder.build(), value.partition(":")
        return document.analysis().views(document.graphs[0].find(name))[int(port or 0)]

    def input(self, axes, shape):
        return self.add("load", self.add("data", axes=axes, shape=shape))

    def output(self, value):
        self.add("output", self.add("store", value))

    def some_dims(self, value):
        rank = len(self.view(value).axes)
        return (
            [rank - 1] if self.rng.random() < 0.45 else sorted(self.rng.sample(range(rank), self.rng.randint(1, rank)))
        )

    def plain(self):
        if self.rng.random() < 0.25:
            return self.add("cast", self.add("load", self.add("data", dtype="float16")), "float32")
        return self.add("load", self.add("data"))

    def permuted(self):
        axes = self.rng.sample(self.loops, len(self.loops))
        loaded = self.input(axes, [self.sizes[axis] for axis in axes])
        return (
            self.add("transpose", loaded, [axes.index(axis) for axis in self.loops]) if axes != self.loops else loaded
        )

    def strided(self):
        header = self.builder.build().graphs[0].header
        shape = [header.size(axis) for axis in self.loops]
        dim = self.rng.choice(self.loops)
        whole = tuple(size * 2 if at == dim else size for at, size in enumerate(shape))
        steps = contiguous_strides(whole)
        strides = [0 if size is ONE else step for size, step in zip(shape, steps, strict=True)]
        offset = self.rng.choice((0, shape[dim] * steps[dim]))
        return self.add("load", self.add("data", shape=whole), shape, strides, offset)

    def gathered(self):
        dim, words = self.rng.choice(self.loops), self.builder.extra_axis(self.name("v"), 50)
        table = self.add("data", axes=[words if axis == dim else axis for axis in self.loops])
        return self.add("gather", table, self.add("data", dtype="int32", axes=[dim]), dim)

    def product(self):
        if len(self.loops) != 2:
            return self.plain()
        inner = self.builder.extra_axis(self.name("k"), 64)
        left, right = self.input([0, inner], None), self.input([inner, 1], None)
        return self.op("MatMul", self.unary(left) if self.rng.random() < 0.2 else left, right)

    def unary(self, value):
        return self.op(self.rng.choice(UNARY), value)

    def like(self, value):
        view = self.view(value)
        narrow = self.some_dims(value) if self.rng.random() < 0.4 else []
        other = self.input(view.axes, [1 if dim in narrow else repeat for dim, repeat in enumerate(view.repeats)])
        return self.widened(other, value)

    def widened(self, value, model):
        shape = self.view(model).repeats
        return value if self.view(value).repeats == shape else self.add("broadcast", value, shape=shape)

    def combine(self, first, second):
        return self.op(self.rng.choice(BINARY), *self.rng.sample([first, second], 2))

    def binary(self, value):
        return self.combine(value, self.like(value))

    def with_scalar(self, value):
        return self.combine(value, self.add("scalar", 0.5))

    def with_earlier(self, value):
        """Never x / x or x - x, whose values would hide a wrong result."""
        view = self.view(value)
        earlier = (each for each in self.values if each != value)
        alike = [each for each in earlier if (own := self.view(each)).axes == view.axes and own.repeats == view.repeats]
        return self.combine(value, self.rng.choice(alike)) if alike else self.op("Mul", value, value)

    def select(self, value):
        return self.op("Where", self.op("Gt", value, self.add("scalar", 0)), value, self.like(value))

    def reduce(self, value, op=None, dims=None):
        op = op or self.rng.choice(REDUCTIONS)
        self.builder.reduce(op, name := self.name(op), value, dims or self.some_dims(value))
        return name

    def normalise(self, value):
        reduced = self.reduce(value)
        return self.combine(value, self.widened(self.unary(reduced) if self.rng.random() < 0.3 else reduced, value))

    def softmax(self, value):
        dims = self.some_dims(value)
        exp = self.op("Exp", self.op("Sub", value, self.widened(self.reduce(value, "Max", dims), value)))
        return self.op(self.rng.choice(("Div", "TrueDiv")), exp, self.widened(self.reduce(exp, "Sum", dims), exp))

    def transpose(self, value):
        rank = len(self.view(value).axes)
        order = self.rng.sample(range(rank), rank)
        return value if order == sorted(order) else self.add("transpose", value, order)

    def concat(self, value):
        others = [self.like(value) for _ in range(self.rng.choice((1, 1, 2)))]
        return self.add("concat", [value, *others], self.rng.randrange(len(self.view(value).axes)))

    def split(self, value):
        repeats = self.view(value).repeats
        dims = [dim for dim, repeat in enumerate(repeats) if is_whole(repeat / 2)]
        if not dims:
            return value
        dim = self.rng.choice(dims)
        half = [repeat / 2 if at == dim else repeat for at, repeat in enumerate(repeats)]
        name, fate = self.add("split", value, [{"repeats": half}] * 2), self.rng.random()
        if fate < 0.4:
            self.output(f"{name}:1")
        return self.combine(name, f"{name}:1") if fate > 0.5 else name

    def through_workspace(self, value):
        return self.add("load", self.add("workspace", self.add("store", value)))


def sound_graphs(seed):
    """Without end: each graph's own seed, and the graph."""
    for number in count():
        try:
            document = Maker(name := f"{seed}-{number}").make()
        except InputError:
            continue
        if not has_errors(document.analysis().findings()):
            yield name, document
