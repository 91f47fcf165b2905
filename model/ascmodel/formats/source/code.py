"""What the Python and C++ writers share: the order of nodes, variable names, refusals and losses."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, pairwise

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis
from ascmodel.ir.node import AttrValue, Node, kept_kind
from ascmodel.ir.rewrite import exprs_in
from ascmodel.names import FreeNames, some
from ascmodel.ops.catalogue import CATALOGUE, WRAPPERS, spec_of
from ascmodel.symbols import Expr, as_expr

_ATTR_TYPES: dict[str, tuple[tuple[type, ...], Callable[..., AttrValue]]] = {
    "int": ((int,), int),
    "bool": ((int,), bool),
    "float": ((int, float), float),
    "string": ((str, int, float), str),
    "expression": ((int, Expr), as_expr),
    "list_int": ((tuple,), tuple),
}


@dataclass
class Code:
    lines: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    spans: dict[tuple[int, int], range] = field(default_factory=dict)
    """The lines of each node, counted from 0, by the position of its graph and its id."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def add_node(self, index: int, node_id: int, lines: Iterable[str]) -> None:
        start = len(self.lines)
        self.lines += lines
        self.spans[index, node_id] = range(start, len(self.lines))

    def prepend(self, lines: list[str]) -> None:
        self.lines[:0] = lines
        self.spans = {key: range(span.start + len(lines), span.stop + len(lines)) for key, span in self.spans.items()}

    def note(self, code: str, severity: Severity, message: str, graph: Graph, node: Node | None = None) -> None:
        self.findings.append(
            Finding(code, severity, message, Place(graph=graph.name, node=node.name if node else None))
        )

    def note_losses(
        self, graph: Graph, has_setter: Callable[[Node, str], bool], sets_field: Callable[[str], object] | None = None
    ) -> None:
        """Code sets the attributes that it has a setter for. Without `sets_field`, it builds a hint graph."""
        header, nodes = graph.header, graph.nodes.values()
        plain_axes = all(axis == Axis(axis.id, axis.name, axis.size) for axis in header.axes)
        if not sets_field and (header.graph_type or header.tiling_key != -1 or not plain_axes):
            message = tr("Code builds an unscheduled graph: tiling, and how axes were split or merged, are lost.")
            self.note("schedule-lost", Severity.WARNING, message, graph)
        kept = set(header.kept).union(*(node.kept for node in nodes))
        paths = {kept_kind(path) for path in kept if not (sets_field and sets_field(path))}
        if lost := sorted(path for path in paths if not path.startswith(("ir_def.", "api.", "ir_attr_def"))):
            message = tr("Code cannot set these fields, so they are lost: {fields}.", fields=some(lost, 12))
            self.note("fields-lost", Severity.WARNING, message, graph)
        told = {*CATALOGUE, *WRAPPERS}
        for node in nodes:
            if node.op not in told:
                told.add(node.op)
                message = tr("{op} is not in the catalogue. The code runs only on a toolchain that has it.", op=node.op)
                self.note("op-unknown", Severity.WARNING, message, graph, node)
            if names := [name for name in node.attrs if not has_setter(node, name)]:
                message = tr("Code cannot set its {names}, so that is lost.", names=", ".join(names))
                self.note("attribute-lost", Severity.WARNING, message, graph, node)


class Variables:
    """Distinct ASCII identifiers that resemble the users' names."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self._names = FreeNames(reserved)

    def claim(self, wanted: str, fallback: str) -> str:
        stem = re.sub(r"[^A-Za-z0-9]+", "_", wanted.rpartition("/")[2]).strip("_")[:40]
        return self._names.claim(stem if stem[:1].isalpha() else f"{fallback}_{stem}".rstrip("_"))


def quoted(text: str, escape: Callable[[str], str]) -> str:
    """A string literal. `escape` spells a character that cannot be shown."""
    if "\0" in text:
        raise InputError(tr("The toolchain cannot take a name or a text with a null character in it."))
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    if not text.isprintable():
        text = "".join(character if character.isprintable() else escape(character) for character in text)
    return f'"{text}"'


def typed_attr(node: Node, name: str) -> AttrValue:
    """An attribute's value in the type that its setter insists on."""
    value, kind = node.attrs[name], spec_of(node.op).attrs.get(name)
    if kind is None:
        return value
    accepted, convert = _ATTR_TYPES[kind]
    if not isinstance(value, accepted):
        raise InputError(tr("Its {name} must be of type {kind}.", name=name, kind=kind))
    return convert(value)


def symbols_of(graph: Graph) -> list[str]:
    """All that a spelled-out graph uses, the declared ones first."""
    views = {pin for node in graph.nodes.values() for pin in node.pins}
    values = {value for node in graph.nodes.values() for value in node.attrs.values() if isinstance(value, Expr)}
    used = {name for size in {*exprs_in(tuple(views)), *values} for name in size.symbols}
    sizes = (*graph.header.size_vars, *(axis.size for axis in graph.header.axes))
    return list(dict.fromkeys([*(name for size in sizes for name in sorted(size.symbols)), *sorted(used)]))


def split_outputs(graph: Graph, op: str) -> Graph:
    """One Output for each input of every `op`. A NetOutput numbers them by port, and an Output's share its index."""
    nodes, names = dict(graph.nodes), FreeNames(node.name for node in graph.nodes.values())
    ids = count(max(nodes, default=0) + 1)
    for node_id, node in graph.nodes.items():
        if node.op == op and (len(node.inputs) > 1 or op != "Output"):
            for port, source in enumerate(node.inputs or (None,)):
                name = names.claim(node.name) if port else node.name
                attrs = node.attrs if op == "Output" else {"index": port}
                piece = replace(node, name=name, op="Output", inputs=(source,), attrs=attrs, pins=node.pins[:1])
                nodes[next(ids) if port else node_id] = piece
    return Graph(graph.header, nodes)


def with_single_outputs(code: Code, graph: Graph) -> Graph:
    for node in graph.nodes.values():
        if node.op == "Output" and len(node.inputs) > 1:
            message = tr("An Output has one input in C++, so it is written as several with one index.")
            code.note("output-split", Severity.INFO, message, graph, node)
    return split_outputs(graph, "Output")


def check_expressible(graph: Graph, node: Node) -> None:
    """Refuse what neither language can say."""
    spec = spec_of(node.op)
    if not (node.op.isascii() and node.op.isidentifier()):
        raise InputError(tr("{op} cannot be the name of a class.", op=repr(node.op)))
    if len(node.inputs) > len(spec.inputs) and not spec.has_dynamic_inputs and node.op != "Output":
        raise InputError(tr("{op} takes {count} inputs. Cut the other wires.", op=node.op, count=len(spec.inputs)))
    if len(node.pins) > len(spec.outputs) and not spec.has_dynamic_outputs:
        raise InputError(tr("{op} has only {count} outputs.", op=node.op, count=len(spec.outputs)))
    for source in filter(None, node.inputs):
        if source.port >= len(graph.nodes[source.node].pins):
            name = graph.nodes[source.node].name
            raise InputError(tr("It reads output {port} of {name}, which has none such.", port=source.port, name=name))
    for axes in (node.loops, *(pin.axes for pin in node.pins)):
        for axis in axes or ():
            if axis not in graph.header.by_id:
                raise InputError(tr("It uses axis {axis}, which the graph does not have.", axis=axis))


def loose_input(node: Node) -> InputError:
    port = next((port for port, source in enumerate(node.inputs) if not source), len(node.inputs))
    return InputError(tr("Nothing feeds {port}. Wire it, or delete the node.", port=spec_of(node.op).input(port).name))


class FeedsItself(InputError):
    """For the styles that can only read what is already built. Their writers then turn to another."""


def writing_order(graph: Graph, *, takes_cycle: bool = False) -> list[int]:
    """The file's order, but with every node after its inputs, and Data and Outputs by index where the wires allow."""
    import networkx as nx

    wires = [(source.node, node_id) for node_id, node in graph.nodes.items() for source in node.inputs if source]
    ranks = {node_id: node_id for node_id in graph.nodes}
    turns: list[tuple[int, int]] = []
    for op in ("Data", "Output"):
        places = sorted(node_id for node_id, node in graph.nodes.items() if node.op == op)
        by_index = sorted(places, key=lambda node_id: index_of(graph.nodes[node_id], default=2**63))
        ranks.update(zip(by_index, places, strict=True))
        turns += pairwise(by_index)
    for edges in (wires + turns, wires, *[turns] * takes_cycle):
        waits: nx.DiGraph[int] = nx.DiGraph(edges)
        waits.add_nodes_from(ranks)
        with suppress(nx.NetworkXUnfeasible):
            return list(nx.lexicographical_topological_sort(waits, ranks.__getitem__))
    node_id = min(first for first, _ in nx.find_cycle(waits))
    reason = tr("It feeds itself, and code can only read what is already built. Cut one wire.")
    raise FeedsItself(tr("Node {name}: {reason}", name=graph.nodes[node_id].name, reason=reason))


def index_of(node: Node, default: int = -1) -> int:
    index = node.attrs.get("index")
    return index if isinstance(index, int) else default
