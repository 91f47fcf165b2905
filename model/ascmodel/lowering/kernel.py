"""The results of a formula as one graph, or as a fused kernel where they need different loops."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import combinations, islice

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Params, Source
from ascmodel.ir.view import NO_PIN
from ascmodel.lowering.body import Body
from ascmodel.lowering.dtypes import stored_as
from ascmodel.lowering.graphs import GraphDraft, Namer, buffers_of, fill, needed
from ascmodel.lowering.loops import AxisSplitError, cover
from ascmodel.symbols import Expr, product
from ascmodel.tensors.labels import Labels
from ascmodel.tensors.terms.affine import Position, loops_of
from ascmodel.tensors.terms.sizes import typical
from ascmodel.tensors.terms.term import Term, TermKind
from ascmodel.tensors.terms.views import underlying
from ascmodel.traversal import reachable

MAX_TERMS = 50_000

_MOST_PASSES = 3
_MOST_REPEATED = 12
"""A chain of more ops than this is stored, where a second graph needs it."""
_MOST_FITS = 64


@dataclass(eq=False)
class PlannedGraph:
    body: Body
    values: list[Term]
    """What its Outputs hold."""
    buffers: list[Term]
    results: dict[int, int] = field(default_factory=dict)
    """From the number of a result of the formula to the Output that gives it."""


class Partition:
    """Finds the terms that go through memory. Each pass starts from those that the last one found."""

    def __init__(self, results: Sequence[Term], labels: Labels, soc: str | None) -> None:
        self._results, self._labels, self._soc = results, labels, soc
        self._costly = _costly(results)
        self._stored: set[Term] = set()
        for _ in range(_MOST_PASSES):
            known = len(self._stored)
            self._elsewhere: set[Term] = set()
            self.graphs = self._divide()
            if len(self._stored) == known:
                break

    def _divide(self) -> list[PlannedGraph]:
        """Producers first."""
        in_memory: dict[Term, int] = {}
        waiting = []
        for number, result in enumerate(self._results):
            whole = underlying(result)
            if (whole in self._stored or whole.kind is TermKind.MATMUL) and whole not in in_memory:
                in_memory[whole] = number
            else:
                waiting.append(number)
        waiting.sort(key=lambda number: -typical(product(self._results[number].shape)))
        last = []
        while waiting:
            last.append(self._for_results(waiting))
            waiting = [number for number in waiting if number not in last[-1].results]
        queue: list[tuple[int, Term]] = []
        filling: dict[Term, PlannedGraph | None] = {}

        def ask_for(buffers: Sequence[Term]) -> None:
            for buffer in buffers:
                if buffer.kind is not TermKind.ARGUMENT and buffer not in filling:
                    filling[buffer] = None
                    self._stored.add(buffer)
                    heappush(queue, (-buffer.serial, buffer))

        ask_for([*in_memory, *(buffer for graph in last for buffer in graph.buffers)])
        while queue:
            _, buffer = heappop(queue)
            graph = filling[buffer] = self._graph([buffer], buffer)[0]
            graph.results = {in_memory[buffer]: 0} if buffer in in_memory else {}
            ask_for(graph.buffers)
        return [*sorted(filter(None, filling.values()), key=lambda graph: graph.values[0].serial), *last]

    def _is_loaded(self, value: Term) -> bool:
        return value in self._stored or (value in self._elsewhere and value in self._costly)

    def _for_results(self, numbers: Sequence[int]) -> PlannedGraph:
        graph, placed = self._graph([self._results[number] for number in numbers], None)
        stores = dict(zip((numbers[place] for place in placed), graph.body.stores, strict=True))
        graph.body.stores = [stores[number] for number in sorted(stores)]
        graph.values = [self._results[number] for number in sorted(stores)]
        graph.results = {number: port for port, number in enumerate(sorted(stores))}
        return graph

    def _graph(self, values: Sequence[Term], root: Term | None) -> tuple[PlannedGraph, list[int]]:
        """For the first value, and those others that fit its loops. Also returns the places of all that it holds."""
        splits: dict[Hashable, Expr] = {}
        while True:
            body = Body(self._soc, self._labels, self._is_loaded, splits)
            body.root = root
            try:
                body.store(
                    values[0], tuple(body.nest.open(("result", dim), size) for dim, size in enumerate(values[0].shape))
                )
                placed = [0, *(place for place in range(1, len(values)) if _join(body, values[place]))]
                break
            except AxisSplitError:
                continue
        self._elsewhere.update(body.computed)
        nodes = needed(node for _, node, _ in body.stores)
        buffers = sorted({buffer for node in nodes for buffer in buffers_of(node)}, key=lambda buffer: buffer.serial)
        return PlannedGraph(body, [values[place] for place in placed], buffers), placed


def _join(body: Body, value: Term) -> bool:
    """A further result must lie on all the loops, or on those that the reductions leave."""
    nest = body.nest
    for index in islice(_fits(body, value), 1):
        was_closed, nest.is_closed = nest.is_closed, True
        body.store(value, index)
        nest.is_closed |= was_closed
        if frozenset(nest.loops()) - loops_of(index) in (frozenset(), nest.reduced):
            return True
        body.stores.pop()
    return False


def _fits(body: Body, value: Term) -> Iterator[Position]:
    loops, reduced = body.nest.loops(), body.nest.reduced
    runs = [loops, [loop for loop in loops if loop not in reduced]]
    if not reduced:
        fewer = (run for count in range(len(loops) - 1, -1, -1) for run in combinations(loops, count))
        runs += map(list, islice(fewer, _MOST_FITS))
    return (index for run in runs if (index := cover(run, value.shape)) is not None)


def _costly(results: Sequence[Term]) -> set[Term]:
    """The terms with several users that end a long chain, counted from the last such term."""
    terms = sorted(reachable(results, lambda value: value.sources), key=lambda value: value.serial)
    if len(terms) > MAX_TERMS:
        raise InputError(tr("A formula may have at most {limit} operations.", limit=MAX_TERMS))
    users: dict[Term, set[Term]] = {value: set() for value in terms}
    for value in terms:
        for source in value.sources:
            users[source].add(value)
    depths: dict[Term, int] = {}
    costly = set()
    for value in terms:
        computes = value.kind not in (TermKind.VIEW, TermKind.MERGE)
        depths[value] = computes + max((depths[source] for source in value.sources), default=0)
        if computes and depths[value] > _MOST_REPEATED and len(users[value]) > 1:
            costly.add(value)
            depths[value] = 0
    return costly


def lower(name: str, arguments: Sequence[Term], results: Sequence[Term], namer: Namer, soc: str | None) -> list[Graph]:
    """Inner graphs come first. `arguments` are the flat buffers."""
    inner = Partition(results, namer.labels, soc).graphs
    symbols = dict.fromkeys(each for value in (*arguments, *results) for each in _symbols(value))
    if len(inner) == 1:
        return [_as_graph(name, inner[0], arguments, namer, symbols)]
    # The toolchain finds the kernel's inputs among the Data of its inner graphs, so none may be missing there.
    read = {buffer for graph in inner for buffer in graph.buffers}
    _host(inner).buffers += [buffer for buffer in arguments if buffer not in read]
    nodes: list[Node] = []
    made: dict[Term, Source] = {}
    for index, buffer in enumerate(arguments):
        made[buffer] = Source(index)
        data = namer.name(namer.stem(buffer), buffer, is_chosen=True)
        nodes.append(Node(data, "Data", (), {"index": index}, Params(dtype=stored_as(buffer.dtype))))
    graphs, ends = [], {}
    for place, graph in enumerate(inner):
        wrapper = namer.name(f"{name}_{place}", graph.values[0])
        graphs.append(_as_graph(wrapper, graph, graph.buffers, namer, symbols))
        inputs = tuple(made[buffer] for buffer in graph.buffers)
        nodes.append(Node(wrapper, "AscBackend", inputs, pins=(NO_PIN,) * len(graph.values), inner=place))
        made.setdefault(graph.values[0], Source(len(nodes) - 1))
        ends.update({number: Source(len(nodes) - 1, port) for number, port in graph.results.items()})
    for number, result in enumerate(results):
        output = namer.name(f"{_stem(result, namer)}_out", result)
        nodes.append(Node(output, "Output", (ends[number],), {"index": number}))
    return [*graphs, Graph(Header(name, fused=True), dict(enumerate(nodes)))]


def _host(graphs: Sequence[PlannedGraph]) -> PlannedGraph:
    """For unused inputs. The toolchain ties them to a graph's first Output, so that must be one of the kernel.

    A Data that reads another graph's result of the kernel becomes an Output too, and may then come first.
    """
    hosts = [graph for graph in graphs if 0 in graph.results.values()]
    shown = {graph.values[0] for graph in hosts}
    return max(reversed(hosts), key=lambda graph: shown.isdisjoint(graph.buffers))


def _symbols(value: Term) -> list[str]:
    shape = value.detail[1] if value.kind is TermKind.ARGUMENT else value.shape
    return [name for size in shape for name in sorted(size.symbols)]


def _stem(value: Term, namer: Namer) -> str:
    return namer.labels.names.get(value, "y")


def _as_graph(name: str, graph: PlannedGraph, buffers: Sequence[Term], namer: Namer, symbols: dict[str, None]) -> Graph:
    nest = graph.body.nest
    draft = GraphDraft(name, [nest.sizes[axis] for axis in nest.order], namer)
    fill(draft, graph.body, buffers, [_stem(value, namer) for value in graph.values])
    return draft.graph(symbols)
