"""What one graph computes. Each term is asked for its element at a position, which is handed down to the Loads.

A term that cannot be computed on the graph's loops is loaded instead, from a buffer that another graph fills.
"""

from collections import Counter
from collections.abc import Callable, Generator, Hashable
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BFLOAT16, BOOL, FLOAT32
from ascmodel.ir.node import Source
from ascmodel.ir.view import View
from ascmodel.lowering.dtypes import carrier, stored_as
from ascmodel.lowering.loops import LoopNest
from ascmodel.lowering.planned import EXISTING, SECOND_OUTPUT, PlannedNode, Planner
from ascmodel.lowering.substitutes import substitute
from ascmodel.lowering.whole_reads import factors, gathering, lies_on_loops, multiplying
from ascmodel.symbols import ONE, ZERO, Expr
from ascmodel.tensors.labels import Labels
from ascmodel.tensors.terms.affine import Affine, Position, flattened, loops_of, weighted
from ascmodel.tensors.terms.arithmetic import MIRRORED
from ascmodel.tensors.terms.promotion import HALVES
from ascmodel.tensors.terms.sizes import is_within
from ascmodel.tensors.terms.term import Term, TermKind

Lowering: TypeAlias = Generator[tuple[Term, Position], PlannedNode, PlannedNode | None]
"""Yields what it needs of its sources. A formula of thousands of lines is too deep for plain calls."""

_MOST_POSITIONS = 32
_STEPPING = (*MIRRORED, "Floor", "Ceil", "Round", "Trunc", "FloorDiv", "TruncDiv", "Remainder", "Fmod")
"""A small change of an operand can change their result by a whole step."""
_FREE = (TermKind.ARGUMENT, TermKind.NODE, TermKind.CONSTANT, TermKind.VIEW, TermKind.MERGE)


class ExistingNode(NamedTuple):
    """An output of a node that the graph already has."""

    source: Source | None
    """None for a buffer, which has to be loaded."""
    view: View
    is_scalar: bool
    buffer: Source | None
    """What a Load reads, so that another Load can take a slice of it."""
    offset: Expr


class Body:
    def __init__(
        self, soc: str | None, labels: Labels, is_loaded: Callable[[Term], bool], splits: dict[Hashable, Expr]
    ) -> None:
        self.nest, self.planner, self.labels = LoopNest(splits), Planner(soc), labels
        self.stores: list[tuple[Term, PlannedNode, Affine]] = []
        self.root: Term | None = None
        """It is computed here, though other graphs load it."""
        self.computed: Counter[Term] = Counter()
        self._is_loaded = is_loaded
        self._values: dict[tuple[Term, Position], PlannedNode] = {}
        self._whole_read: TermKind | None = None

    def store(self, value: Term, index: Position) -> None:
        node = self.planner.spread(self.value(value, index), loops_of(index))
        self.stores.append((value, node, flattened(index, value.shape)))

    def value(self, wanted: Term, index: Position) -> PlannedNode:
        spans, names = self.labels.spans, self.labels.names
        stack = [(wanted, index, self._lower(wanted, index), wanted)]
        answer: PlannedNode | None = None
        while stack:
            value, index, work, self.planner.origin = stack[-1]
            try:
                request = work.send(answer) if answer else next(work)
            except StopIteration as done:
                answer = self._values[value, index] = done.value or self.load(value, flattened(index, value.shape))
                if value in names and not answer.name and value.kind is not TermKind.ARGUMENT:
                    answer.name = names[value]
                stack.pop()
                continue
            if not (answer := self._values.get(request)):
                origin = request[0] if request[0] in spans else stack[-1][3]
                stack.append((*request, self._lower(*request), origin))
        assert answer
        return answer

    def load(self, buffer: Term, address: Affine) -> PlannedNode:
        return self.planner.node("Load", (), stored_as(buffer.dtype), loops_of([address]), (buffer, address))

    def _lower(self, value: Term, index: Position) -> Lowering:
        planner, dtype = self.planner, stored_as(value.dtype)
        if value.kind not in _FREE:
            self.computed[value] += 1
        if value is not self.root and (self._is_loaded(value) or self.computed[value] > _MOST_POSITIONS):
            return None
        match value.kind:
            case TermKind.CONSTANT:
                return planner.node("Scalar", (), dtype, frozenset(), value.detail)
            case TermKind.NODE:
                return self._existing(value, index)
            case TermKind.RANGE:
                message = tr("No op counts, so a range can serve only as an index. Pass its values as an argument.")
                raise self.labels.error(message, planner.origin)
            case TermKind.VIEW:
                return (yield value.sources[0], tuple(each.at(index) for each in value.detail))
            case TermKind.CAST:
                source = yield value.sources[0], index
                return planner.cast(source, dtype, is_optional=value.detail)
            case TermKind.MAP:
                return (yield from self._map(value, index))
            case TermKind.REDUCE:
                return (yield from self._reduce(value, index))
            case TermKind.MERGE:
                return (yield from self._merge(value, index))
            case TermKind.CONCAT:
                return (yield from self._concat(value, index))
            case TermKind.GATHER | TermKind.MATMUL:
                return self._read_whole(value, index)
        return None

    def _existing(self, value: Term, index: Position) -> PlannedNode | None:
        existing: ExistingNode = value.detail
        view = existing.view
        if existing.source and (existing.is_scalar or index == tuple(map(Affine.along, view.axes, value.shape))):
            return self.planner.node(
                "Scalar" if existing.is_scalar else EXISTING, (), view.dtype, loops_of(index), existing
            )
        if existing.buffer is None:
            return None
        address = weighted(zip(index, view.strides, strict=True), existing.offset)
        return self.planner.node("Load", (), view.dtype, loops_of([address]), (existing.buffer, address))

    def _map(self, value: Term, index: Position) -> Lowering:
        op, attrs = value.detail
        for source in value.sources if op in _STEPPING and value.sources[0].dtype in HALVES else ():
            self.planner.keep_rounding((yield source, index if source.shape else ()))
        if other := substitute(value, self.planner.soc):
            return (yield other, index)
        inputs = []
        for source in value.sources:
            inputs.append((yield source, index if source.shape else ()))
        if op == "Frexp":
            both = self.planner.elementwise(op, inputs, inputs[0].dtype, (), False)
            return self.planner.node(SECOND_OUTPUT, (both,), value.dtype, both.loops) if dict(attrs)["port"] else both
        gives_truth = value.dtype == BOOL and op != "Where"
        return self.planner.elementwise(op, inputs, stored_as(value.dtype), attrs, gives_truth)

    def _reduce(self, value: Term, index: Position) -> Lowering:
        (op, dims), source, planner = value.detail, value.sources[0], self.planner
        if self._whole_read is TermKind.MATMUL:
            return None
        position = self.nest.for_reduction(index, dims, source.shape, on_one_axis=op == "ArgMax")
        if position is None:
            return None
        given = yield source, position
        given = planner.spread(planner.cast(given, carrier(op, given.dtype, planner.soc)), loops_of(position))
        dtype = value.dtype if op == "ArgMax" else given.dtype
        result = planner.node(op, (given,), dtype, loops_of(index), self.nest.reduced)
        return planner.cast(result, stored_as(value.dtype), is_optional=True)

    def _merge(self, value: Term, index: Position) -> Lowering:
        source = value.sources[0]
        if not self._is_loaded(source):
            position = [Affine()] * source.rank
            for old, new in value.detail:
                flat = flattened([index[dim] for dim in new], [value.shape[dim] for dim in new])
                if not (walks := self.nest.unflattened(flat, [source.shape[dim] for dim in old])):
                    break
                for dim, walk in zip(old, walks, strict=True):
                    position[dim] = walk
            else:
                return (yield source, tuple(position))
        return self.load(source, flattened(index, value.shape))

    def _concat(self, value: Term, index: Position) -> Lowering:
        dim, planner = value.detail, self.planner
        pieces = _pieces(value, index[dim])
        others = loops_of((*index[:dim], *index[dim + 1 :]))
        if len(pieces) == 1:
            return (yield pieces[0][0], (*index[:dim], pieces[0][1], *index[dim + 1 :]))
        loop = index[dim].unit_loop
        if not pieces or not loop or not all(map(self.nest.is_whole, others)):
            return None
        if any(loop.axis == other.axis for other in others):
            return None
        parts = []
        for part, walk in pieces:
            parts.append(((yield part, (*index[:dim], walk, *index[dim + 1 :])), others | loops_of([walk])))
        # What was computed in float32 is joined in it, where the other ops would widen it again.
        # The toolchain copies a part that occurs twice or is one element wide, and cannot copy bfloat16.
        needs_widening = (
            any(given.unrounded for given, _ in parts)
            or len({given for given, _ in parts}) < len(parts)
            or not all(walk.steps for _, walk in pieces)
        )
        dtype = stored_as(value.dtype)
        working = FLOAT32 if dtype == BFLOAT16 and needs_widening else dtype
        inputs: list[PlannedNode] = []
        for given, loops in parts:
            given = planner.spread(planner.cast(given, working), loops)
            inputs += given.inputs if given.op == "Concat" and given.detail == loop.axis else [given]
        return planner.cast(
            planner.node("Concat", inputs, working, others | {loop}, loop.axis), dtype, is_optional=True
        )

    def _read_whole(self, value: Term, index: Position) -> PlannedNode | None:
        """A graph has one such op at most."""
        nest, is_product = self.nest, value.kind is TermKind.MATMUL
        if self._whole_read or not lies_on_loops(value, index, nest):
            return None
        if is_product and value is not self.root:
            # SoC v2 fuses elementwise ops after a product of the kernel's own inputs. Nothing else is fused with one.
            has_own_inputs = all(buffer.kind is TermKind.ARGUMENT for buffer, _ in factors(value))
            if self.planner.soc == "v1" or nest.reduced or not has_own_inputs:
                return None
        self._whole_read, nest.is_closed = value.kind, True
        try:
            read = (multiplying if is_product else gathering)(value, index, nest)
        except InputError as error:
            raise self.labels.error(error.message, self.planner.origin) from None
        return self.planner.node(read.op, (), stored_as(value.dtype), loops_of(index), read)


def _pieces(value: Term, walk: Affine) -> list[tuple[Term, Affine]]:
    """The parts that a walk along the joined dim passes, each with the walk inside it. Empty if that is not known."""
    dim, loop = value.detail, walk.unit_loop
    lengths = [part.shape[dim] for part in value.sources]
    if loop and walk.start is ZERO and loop.extent is value.shape[dim]:
        return [(part, Affine.along(loop.axis, part.shape[dim])) for part in value.sources]
    low, high = walk.reach()
    pieces, end = [], high + ONE
    for part, start, length in zip(value.sources, accumulate(lengths, initial=ZERO), lengths, strict=False):
        if is_within(start, low) and is_within(end, start + length):
            return [(part, walk.shifted(-start))]
        if is_within(start + length, low) or is_within(end, start):
            continue
        first, last = _ordered(low, start), _ordered(end, start + length)
        if not (loop and first and last and is_within(first[1], last[0])):
            return []
        pieces.append((part, Affine.along(loop.axis, last[0] - first[1], start=first[1] - start)))
    return pieces


def _ordered(a: Expr, b: Expr) -> tuple[Expr, Expr] | None:
    return (a, b) if is_within(a, b) else (b, a) if is_within(b, a) else None
