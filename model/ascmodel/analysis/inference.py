"""Views and per-node findings, recomputed only downstream of an edit and only while something changes."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from heapq import heapify, heappop, heappush
from operator import and_, or_
from weakref import WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace

from ascmodel.analysis.wiring import Wiring
from ascmodel.errors import InputError
from ascmodel.findings import Aspect, Finding, Severity
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node
from ascmodel.ir.view import View
from ascmodel.ops.casting import narrowed_from
from ascmodel.ops.catalogue import engine_spec, spec_of
from ascmodel.ops.checks.node import check_node
from ascmodel.ops.derivation import apply_pins, derive
from ascmodel.ops.family import Family, NodeContext, OpSpec, Tensor
from ascmodel.ops.reporting import shape_error
from ascmodel.symbols import Expr

_MEMO_SIZE = 100_000


class Result(Struct, frozen=True, eq=False):
    """Shared by all nodes with the same intent and inputs."""

    derived: tuple[View, ...]
    """The views before pins."""
    views: tuple[View, ...]
    offset: Expr | None
    """None when the node's sizes cannot be computed. Its views are then empty."""
    tensors: tuple[Tensor, ...]
    findings: tuple[Finding, ...]
    starved: tuple[int, ...] = ()
    """The inputs whose wire brings nothing: it is part of a cycle, or names an output that is not there."""


def intent_of(node: Node) -> Hashable:
    """All of a node that bears on its result. A buffer's index does not, and would make every Data unique."""
    attrs = tuple([item for item in node.attrs.items() if item[0] != "index"]) if node.attrs else ()
    wired = tuple(map(bool, node.inputs))
    return node.op, wired, attrs, node.params, node.pins, node.loops, node.leftover


@dataclass
class _Memo:
    header: Header
    results: dict[Hashable, Result] = field(default_factory=dict)
    """By intent and inputs. Only messages name axes, so only a result with findings is also by the axes' names."""
    tensors: dict[tuple[View, Family, Aspect, int | None], Tensor] = field(default_factory=dict)


class Memos:
    """Graphs with the same axes, whatever their names, share their results. The inner graphs of a kernel often can."""

    def __init__(self) -> None:
        self.intent_numbers: dict[Hashable, int] = {}
        self._in_use: WeakValueDictionary[Hashable, _Memo] = WeakValueDictionary()

    def of(self, header: Header) -> _Memo:
        header = replace(bearing(header), axes=tuple([replace(axis, name="") for axis in header.axes]))
        key = header.axes, header.loops, header.fused
        memo = self._in_use.get(key)
        if memo is None or memo.header != header:
            memo = self._in_use[key] = _Memo(header)
        return memo


def bearing(header: Header) -> Header:
    """The header without what no view or finding depends on."""
    return replace(header, name="", samples={}, size_vars=())


class Inference:
    def __init__(self, graph: Graph, wiring: Wiring, soc: str | None, rules: Mapping[str, str], memos: Memos) -> None:
        self.graph, self.wiring, self.soc, self.rules = graph, wiring, soc, rules
        self.results: dict[int, Result] = {}
        self.specs: dict[int, OpSpec] = {}
        self._outputs: dict[int, tuple[Tensor, ...]] = {}
        self._intents: dict[int, int] = {}
        self._memos, self._memo = memos, memos.of(graph.header)

    def context(self, node_id: int) -> NodeContext:
        node = self.graph.nodes[node_id]
        inputs = self.wiring.inputs(node_id, node, self._outputs)
        return NodeContext(node, self.specs[node_id], self.graph.header, inputs)

    def note_edit(self, node_ids: Iterable[int]) -> None:
        numbers = self._memos.intent_numbers
        for node_id in node_ids:
            if node := self.graph.nodes.get(node_id):
                self._intents[node_id] = numbers.setdefault(intent_of(node), len(numbers))
                self.specs[node_id] = engine_spec(node.op) if self.graph.header.engine else spec_of(node.op, self.rules)
            else:
                for table in (self._intents, self.specs, self.results, self._outputs):
                    table.pop(node_id, None)

    def run_all(self, *, only_header: bool) -> None:
        """`only_header` says that no node was edited."""
        old, self._memo = self._memo, self._memos.of(self.graph.header)
        if only_header and old is self._memo:
            self.run_from([node_id for node_id, result in self.results.items() if result.findings])
            return
        for node_id in self.wiring.order():
            self.compute(node_id)

    def run_from(self, node_ids: Iterable[int]) -> set[int]:
        """Returns the nodes whose result changed."""
        if len(self._memo.results) > _MEMO_SIZE:
            self._memo.results.clear()
        level = self.wiring.level
        queued = {node_id for node_id in node_ids if node_id in level}
        heap = [(level[node_id], node_id) for node_id in queued]
        heapify(heap)
        changed = set()
        while heap:
            _, node_id = heappop(heap)
            old, new = self.results.get(node_id), self.compute(node_id)
            if new is not old:
                changed.add(node_id)
                if old is None or new.tensors != old.tensors:
                    for consumer in self.wiring.consumers[node_id] - queued:
                        queued.add(consumer)
                        heappush(heap, (level[consumer], consumer))
        return changed

    def compute(self, node_id: int) -> Result:
        key = self._intents[node_id], self.wiring.inputs(node_id, self.graph.nodes[node_id], self._outputs)
        result = self._memo.results.get(key)
        if result is None:
            named = key, self.graph.header.axis_names
            result = self._memo.results.get(named) or self._evaluate(node_id, key[1])
            self._memo.results[named if result.findings else key] = result
        self.results[node_id] = result
        self._outputs[node_id] = result.tensors
        return result

    def _evaluate(self, node_id: int, inputs: tuple[Tensor | None, ...]) -> Result:
        node = self.graph.nodes[node_id]
        context = NodeContext(node, self.specs[node_id], self.graph.header, inputs)
        try:
            derived = tuple(derive(context))
            views, offset = apply_pins(context, derived), context.offset
        except InputError as error:  # a size past the limits of expressions, or a division by zero
            derived = (View(FLOAT32),) * max(context.output_count, len(context.params.sizes))
            tensors = [self._tensor(view, context.family, Aspect.ALL) for view in derived]
            return Result(derived, derived, None, tuple(tensors), (shape_error("invalid-size", error.message),))
        findings: list[Finding] = []
        try:
            findings += check_node(context, derived, views, self.soc)
        except InputError as error:
            findings.append(shape_error("invalid-size", error.message))
        shown, spoiled = _without_cascade(context, findings)
        tensors = [self._tensor(view, context.family, spoiled, narrowed_from(context, view.dtype)) for view in views]
        starved = [port for port, source in enumerate(node.inputs) if source and not inputs[port]]
        return Result(derived, views, offset, tuple(tensors), shown, tuple(starved))

    def _tensor(self, view: View, family: Family, spoiled: Aspect, origin: int | None = None) -> Tensor:
        return self._memo.tensors.setdefault((view, family, spoiled, origin), Tensor(view, family, spoiled, origin))


def _without_cascade(context: NodeContext, findings: list[Finding]) -> tuple[tuple[Finding, ...], Aspect]:
    """The findings that no earlier mistake explains, and what stays spoiled below the node."""
    loose = len(context.spec.inputs) - len(context.inputs) if context.family.is_known else 0
    inputs = (
        [*context.inputs, *[None] * loose] if context.connected or not context.spec.family.input_is_optional else []
    )
    arriving = [
        tensor.spoiled if tensor else Aspect.ALL for tensor in inputs if not (tensor and tensor.family.is_scalar)
    ]
    if not findings and arriving.count(Aspect.NONE) == len(arriving):
        return (), Aspect.NONE
    explained = reduce(or_, arriving, Aspect.NONE)
    # A result is sound again where a spoiled input meets a sound one and agrees with it.
    passed_on = reduce(and_, arriving) if arriving else Aspect.NONE
    shown, raised = [], Aspect.NONE
    for finding in findings:
        if not finding.spoils or finding.spoils not in explained:
            shown.append(finding)
            raised |= finding.spoils if finding.severity is Severity.ERROR else Aspect.NONE
        if finding.severity is not Severity.INFO:
            explained |= finding.rests_on if finding.spreads else finding.spoils
            passed_on |= finding.spoils if finding.spreads else Aspect.NONE
    if context.params.dtype is not None and Aspect.DTYPE not in raised:  # a chosen dtype owes nothing to the inputs
        passed_on &= ~Aspect.DTYPE
    return tuple(shown), passed_on
