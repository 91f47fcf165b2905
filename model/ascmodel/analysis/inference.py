"""Views and per-node problems, recomputed only downstream of an edit and only while something changes."""

from collections.abc import Hashable, Iterable, Mapping
from functools import reduce
from heapq import heapify, heappop, heappush
from operator import and_, or_

from msgspec import Struct

from ascmodel.analysis.wiring import Wiring
from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import Node
from ascmodel.ir.view import View
from ascmodel.ops.catalogue import spec_of
from ascmodel.ops.checks import check_node
from ascmodel.ops.derivation import apply_pins, derive
from ascmodel.ops.family import Site, Tensor
from ascmodel.ops.problems import Doubt, Problem, shape_error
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
    problems: tuple[Problem, ...]
    starved: tuple[int, ...] = ()
    """The inputs whose wire brings nothing: it is part of a cycle, or names an output that is not there."""


def intent_of(node: Node) -> Hashable:
    """All of a node that bears on its result. A buffer's index does not, and would make every Data unique."""
    attrs = tuple(item for item in node.attrs.items() if item[0] != "index") if node.attrs else ()
    wired = tuple(map(bool, node.inputs))
    return node.op, wired, attrs, node.params, node.pins, node.loops, node.leftover


class Inference:
    def __init__(self, graph: Graph, wiring: Wiring, soc: str | None, rules: Mapping[str, str]) -> None:
        self.graph, self.wiring, self.soc, self.rules = graph, wiring, soc, rules
        self.results: dict[int, Result] = {}
        self._outputs: dict[int, tuple[Tensor, ...]] = {}
        self._intents: dict[int, int] = {}
        self._intent_numbers: dict[Hashable, int] = {}
        self._memo: dict[tuple[int, tuple[Tensor | None, ...]], Result] = {}
        self._tensors: dict[tuple[View, str, Doubt], Tensor] = {}

    def site(self, node_id: int) -> Site:
        node = self.graph.nodes[node_id]
        inputs = self.wiring.inputs(node_id, node, self._outputs)
        return Site(node, spec_of(node.op, self.rules), self.graph.header, inputs)

    def note_edit(self, node_ids: Iterable[int]) -> None:
        numbers = self._intent_numbers
        for node_id in node_ids:
            if node := self.graph.nodes.get(node_id):
                self._intents[node_id] = numbers.setdefault(intent_of(node), len(numbers))
            else:
                self._intents.pop(node_id, None)
                self.results.pop(node_id, None)
                self._outputs.pop(node_id, None)

    def run_all(self) -> None:
        self._memo.clear()
        self._tensors.clear()
        for node_id in self.wiring.order():
            self.compute(node_id)

    def run_from(self, node_ids: Iterable[int]) -> set[int]:
        """Returns the nodes whose result changed."""
        if len(self._memo) > _MEMO_SIZE:
            self._memo.clear()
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
        result = self._memo.get(key)
        if result is None:
            result = self._memo[key] = self._evaluate(self.site(node_id))
        self.results[node_id] = result
        self._outputs[node_id] = result.tensors
        return result

    def _evaluate(self, site: Site) -> Result:
        try:
            derived = tuple(derive(site))
            views, offset = apply_pins(site, derived), site.offset
        except InputError as error:  # a size past the limits of expressions, or a division by zero
            derived = (View(FLOAT32),) * max(site.output_count, len(site.params.sizes))
            tensors = tuple(self._tensor(view, site.spec.family, Doubt.ALL) for view in derived)
            return Result(derived, derived, None, tensors, (shape_error("invalid-size", error.message),))
        problems: list[Problem] = []
        try:
            problems += check_node(site, derived, views, self.soc)
        except InputError as error:
            problems.append(shape_error("invalid-size", error.message))
        shown, doubt = _without_cascade(site, problems)
        tensors = tuple(self._tensor(view, site.spec.family, doubt) for view in views)
        starved = tuple(port for port, source in enumerate(site.node.inputs) if source and not site.inputs[port])
        return Result(derived, views, offset, tensors, shown, starved)

    def _tensor(self, view: View, family: str, doubt: Doubt) -> Tensor:
        return self._tensors.setdefault((view, family, doubt), Tensor(view, family, doubt))


def _without_cascade(site: Site, problems: list[Problem]) -> tuple[tuple[Problem, ...], Doubt]:
    """The problems that no earlier fault explains, and the doubt that the node passes on."""
    loose = len(site.spec.inputs) - len(site.inputs) if site.spec.family != "opaque" else 0
    inputs = [*site.inputs, *[None] * loose] if site.connected or site.spec.family != "workspace" else []
    doubts = [tensor.doubt if tensor else Doubt.ALL for tensor in inputs if not (tensor and tensor.family == "scalar")]
    explained = reduce(or_, doubts, Doubt.NONE)
    # Doubt ends where a doubtful input meets a sound one and agrees with it.
    passed_on = reduce(and_, doubts) if doubts else Doubt.NONE
    shown, raised = [], Doubt.NONE
    for problem in problems:
        if not problem.doubt or problem.doubt not in explained:
            shown.append(problem)
            raised |= problem.doubt if problem.severity is Severity.ERROR else Doubt.NONE
        if problem.severity is not Severity.INFO:
            explained |= problem.rests_on if problem.spreads else problem.doubt
            passed_on |= problem.doubt if problem.spreads else Doubt.NONE
    if site.params.dtype is not None and Doubt.DTYPE not in raised:  # a chosen dtype owes nothing to the inputs
        passed_on &= ~Doubt.DTYPE
    return tuple(shown), passed_on
