"""A graph as the compiler receives it: every view spelled out, and only the nodes that reach an Output."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import IntEnum, auto
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.ir.dtypes import BFLOAT16, FLOAT16
from ascmodel.ir.header import Header
from ascmodel.ir.node import AttrValue, Node, Source
from ascmodel.ir.view import View
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import ONE, ZERO, Expr, as_expr
from ascmodel.traversal import reachable


class OpKind(IntEnum):
    """The classes of op that the scheduler tells apart. The first four are memory outside the kernel."""

    DATA = auto()
    SCALAR = auto()
    OUTPUT = auto()
    WORKSPACE = auto()
    LOAD = auto()
    STORE = auto()
    ELEMENTWISE = auto()
    BROADCAST = auto()
    REDUCE = auto()
    SOFTMAX = auto()
    TRANSPOSE = auto()
    CONCAT = auto()
    SPLIT = auto()
    GATHER = auto()
    MATMUL = auto()
    UNMODELLED = auto()


DATA, SCALAR, OUTPUT, WORKSPACE, LOAD, STORE, ELEMENTWISE, BROADCAST = list(OpKind)[:8]
REDUCE, SOFTMAX, TRANSPOSE, CONCAT, SPLIT, GATHER, MATMUL, UNMODELLED = list(OpKind)[8:]

_BY_COMPUTE_TYPE = {1: STORE, 3: ELEMENTWISE, 4: BROADCAST, 5: REDUCE, 6: TRANSPOSE, 7: CONCAT, 8: GATHER, 9: MATMUL}
_BY_NAME = {
    **{"Data": DATA, "Output": OUTPUT, "Workspace": WORKSPACE, "Load": LOAD, "Split": SPLIT, "Softmax": SOFTMAX},
    **dict.fromkeys(("Scalar", "ScalarData", "IndexExpr"), SCALAR),
}
_UNMODELLED = ("Conv2D", "ArgMaxMultiR", "VectorFunc", "FlashSoftmax")
HALVES = (FLOAT16, BFLOAT16)


@lru_cache(maxsize=1024)
def kind_of(op: str) -> OpKind:
    if op not in CATALOGUE or op.startswith(_UNMODELLED):
        return UNMODELLED
    return _BY_NAME.get(op) or _BY_COMPUTE_TYPE.get(CATALOGUE[op].compute_type, UNMODELLED)


class Operation(Struct, frozen=True, gc=False):
    origin: int
    """The id of the node that it stands for. A copy keeps it."""
    node: Node
    """For its name and op. The wires, attributes and views that count are below."""
    kind: OpKind
    inputs: tuple[Source, ...]
    attrs: Mapping[str, AttrValue]
    loops: tuple[int, ...]
    views: tuple[View, ...]

    @property
    def view(self) -> View:
        return self.views[0]

    @property
    def is_buffer(self) -> bool:
        return self.kind <= WORKSPACE

    @property
    def offset(self) -> Expr:
        offset = self.attrs.get("offset")
        return as_expr(offset) if isinstance(offset, Expr | int) else ZERO

    def rewired(self, change: Callable[[Source], Source]) -> "Operation":
        return replace(self, inputs=tuple(map(change, self.inputs)))


class Flow:
    """It is never changed: each step of the scheduler, and each restructuring, makes a new one."""

    def __init__(self, header: Header, ops: Mapping[int, Operation]) -> None:
        self.header = header
        self.ops = ops
        """Producers first."""
        self._by_kind: dict[OpKind, list[int]] = {}
        for key, op in ops.items():
            self._by_kind.setdefault(op.kind, []).append(key)

    def __getitem__(self, key: int) -> Operation:
        return self.ops[key]

    def of(self, kind: OpKind) -> list[int]:
        return self._by_kind.get(kind, [])

    def has(self, *kinds: OpKind) -> bool:
        return not self._by_kind.keys().isdisjoint(kinds)

    @property
    def reductions(self) -> list[int]:
        return self.of(REDUCE) + self.of(SOFTMAX)

    @cached_property
    def softmaxes(self) -> list[int]:
        """Also those that the compiler makes from a chain of ops, and then takes for elementwise."""
        return [key for key, op in self.ops.items() if op.node.op == "Softmax"]

    @cached_property
    def computing(self) -> list[Operation]:
        return [op for op in self.ops.values() if op.kind > WORKSPACE]

    @cached_property
    def extents(self) -> dict[int, Expr]:
        """For each axis that is long in some op, its repeat in the first of them."""
        views = reversed(dict.fromkeys(op.view for op in self.computing))
        return {axis: repeat for view in views for axis, repeat in view.extents.items() if repeat is not ONE}

    @cached_property
    def readers(self) -> Mapping[int, list[int]]:
        """Once for each wire."""
        readers = defaultdict(list)
        for key, op in self.ops.items():
            for source in op.inputs:
                readers[source.node].append(key)
        return readers

    @cached_property
    def is_regular(self) -> bool:
        """Whether every op lies on the same loops, in any order. The operands of a MatMul have an axis of their own."""
        shapes = {(op.loops, view.axes) for op in self.computing for view in op.views}
        sets = {frozenset(axes) for shape in shapes for axes in (shape[:1] if self.has(MATMUL) else shape)}
        return len(sets) <= 1 and all(sets)

    def producers(self, key: int) -> list[int]:
        return [source.node for source in self.ops[key].inputs]

    def producer(self, key: int, port: int = 0) -> Operation:
        return self.ops[self.ops[key].inputs[port].node]

    def view_of(self, source: Source) -> View:
        return self.ops[source.node].views[source.port]

    def given(self, key: int, port: int = 0) -> View:
        """The view that arrives at an input."""
        return self.view_of(self.ops[key].inputs[port])

    def after(self, keys: Iterable[int]) -> list[int]:
        """The operations themselves and all that they feed, the nearest first."""
        return reachable(keys, self.readers.__getitem__)

    def before(self, keys: Iterable[int]) -> list[int]:
        return reachable(keys, self.producers)

    def changed_dims(self, key: int) -> list[int]:
        """The positions in which an op's repeats differ from its input's: reduced, broadcast, joined or cut."""
        given, made = self.given(key).repeats, self.ops[key].view.repeats
        pairs = zip(given or (ONE,) * len(made), made, strict=False)
        return [dim for dim, (before, after) in enumerate(pairs) if before is not after]

    def changed_axes(self, key: int) -> list[int]:
        return [self.ops[key].view.axes[dim] for dim in self.changed_dims(key)]

    def along(self, key: int) -> int:
        """The position along which a Concat joins or a Split cuts."""
        return next(iter(self.changed_dims(key)), 0)

    def is_leading(self, key: int) -> bool:
        """Whether every repeat before that position is 1."""
        return all(repeat is ONE for repeat in self.given(key).repeats[: self.along(key)])

    def new_keys(self) -> Iterator[int]:
        start = max(self.ops, default=0) + 1
        return iter(range(start, start + 2**31))

    def only(self, keys: Iterable[int]) -> "Flow":
        kept = set(keys)
        return self if len(kept) == len(self.ops) else self.having({k: op for k, op in self.ops.items() if k in kept})

    def having(self, ops: Mapping[int, Operation]) -> "Flow":
        return Flow(self.header, ops)

    def pruned(self) -> "Flow":
        """Without what reaches no Output or Workspace. Inputs stay, since they are the kernel's arguments."""
        arguments = (key for key in self.of(SCALAR) if self.ops[key].node.op == "ScalarData")
        return self.only(self.before([*self.of(OUTPUT), *self.of(WORKSPACE), *self.of(DATA), *arguments]))

    def bypassing(self, keys: Iterable[int]) -> "Flow":
        """Without these operations: their readers take their first input."""
        gone = set(keys)
        stand_ins: dict[int, Source] = {}
        ops = {}
        for key, op in self.ops.items():
            op = op.rewired(lambda source: stand_ins.get(source.node, source))
            if key in gone:
                stand_ins[key] = op.inputs[0]
            else:
                ops[key] = op
        return self.having(ops)

    def parts(self) -> list["Flow"]:
        """The connected parts that compute something."""
        numbers: dict[int, int] = {}
        for key, op in self.ops.items():
            if key not in numbers and not op.is_buffer:
                linked = reachable([key], lambda each: self.producers(each) + self.readers[each])
                if len(linked) == len(self.ops):
                    return [self]
                numbers.update(dict.fromkeys(linked, key))
        parts: defaultdict[int, dict[int, Operation]] = defaultdict(dict)
        for key, op in self.ops.items():
            if key in numbers:
                parts[numbers[key]][key] = op
        return [self.having(ops) for ops in parts.values()]


def flow_of(analysis: Analysis) -> Flow:
    """The graph must be wired soundly: no loose input, no cycle."""
    header, nodes = analysis.graph.header, analysis.graph.nodes
    ops = {}
    for key in analysis.wiring.order():
        node = nodes[key]
        inputs = tuple(filter(None, node.inputs))
        loops = header.loops_of(node)
        ops[key] = Operation(key, node, kind_of(node.op), inputs, analysis.attrs(key), loops, analysis.views(key))
    return Flow(header, ops).pruned()


def stride_on(view: View, axis: int) -> Expr:
    return view.strides[view.axes.index(axis)] if axis in view.axes else ZERO


def in_order(view: View, axes: tuple[int, ...]) -> View:
    """The same walk over memory, listed along other axes. One that the view lacks gets repeat 1."""
    extents = view.extents
    repeats = tuple(extents.get(axis, ONE) for axis in axes)
    return View(view.dtype, axes, repeats, tuple(stride_on(view, axis) for axis in axes))


def resized(op: Operation, axis: int, size: Expr, port: int = 0) -> View:
    """An op's view of one slice along an axis. Only strides in memory stay as they are."""
    view = op.views[port]
    repeats = tuple(size if own == axis and repeat is not ONE else repeat for own, repeat in view.extents.items())
    if op.kind not in (LOAD, STORE):
        return View.contiguous(view.dtype, view.axes, repeats)
    strides = tuple(ZERO if repeat is ONE else stride for repeat, stride in zip(repeats, view.strides, strict=True))
    return View(view.dtype, view.axes, repeats, strides)
