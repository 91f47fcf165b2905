"""`ge_onnx_*.pbtxt`: a graph as the graph engine dumps it for ONNX viewers."""

from collections.abc import Iterator
from functools import cache

import msgspec

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.formats.assembly import at_node
from ascmodel.formats.dumps.ge_nodes import DumpedGraph, DumpedOp, assemble, split_wire
from ascmodel.formats.graphdef.scalars import read_scalar
from ascmodel.formats.graphdef.textproto import Message, Parser, block, blocks, cut_short, string, strings
from ascmodel.i18n import tr
from ascmodel.progress import Progress


class _Described(msgspec.Struct):
    """One output of a node that has 20 or more."""

    attr_groups: str = ""


def read(text: str, progress: Progress) -> Document:
    parser = Parser()
    model = parser.parse(text, progress)
    if not blocks(model, "graph"):
        raise cut_short()
    graph = block(model, "graph")
    nodes = blocks(graph, "node")
    if nodes and not any(string(node, "op_type").startswith("ge:") for node in nodes):
        raise InputError(tr("This is an ONNX model, not a dump of the graph engine. It holds no Asc graph."))
    return assemble(list(_Reader(parser).graphs(graph)), parser).document


class _Reader:
    def __init__(self, parser: Parser) -> None:
        self._embedded = cache(lambda attribute: parser.parse(string(attribute, "s")))
        self._parser = parser

    def graphs(self, graph: Message) -> Iterator[DumpedGraph]:
        """The graph, then the bodies of its VectorFunc nodes."""
        ops, bodies = [], []
        for node in blocks(graph, "node"):
            attributes = _attributes(node)
            if string(node, "op_type") == "subgraph":
                bodies += blocks(attributes.get('"graph"', ()), "g")
            else:
                with at_node(name := string(node, "name")):
                    ops.append(self._op(name, node, attributes))
        yield DumpedGraph(string(graph, "name"), ops)
        for body in bodies:
            yield from self.graphs(body)

    def _op(self, name: str, node: Message, attributes: dict[object, Message]) -> DumpedOp:
        stated = _number(attributes.get('"output_desc_nums"', ()))
        # `output` lists only those that are read. No count can be more than the file has room to describe.
        count = max([stated, *(split_wire(output)[1] + 1 for output in strings(node, "output"))])
        return DumpedOp(
            name=name,
            type=string(node, "op_type").removeprefix("ge:"),
            inputs=strings(node, "input"),
            groups=self._embedded(attributes.get('"attr_groups"', ())),
            output_groups=[self._output_groups(attributes, port) for port in range(min(count, len(node) + 64))],
            ascgraph=string(attributes.get('"ascgraph"', ()), "s"),
            buffer_index=_number(attributes['"index"']) if '"index"' in attributes else None,
            ports={},
        )

    def _output_groups(self, attributes: dict[object, Message], port: int) -> Message:
        if not (described := attributes.get(f'"output_desc_{port}"')):
            return self._embedded(attributes.get(f'"output_desc_attr_groups:{port}"', ()))
        try:
            return self._parser.parse(msgspec.json.decode(string(described, "s"), type=_Described).attr_groups)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(tr("The description of output {port} is damaged.", port=port)) from error


def _number(attribute: Message) -> int:
    return int(read_scalar(string(attribute, "name"), "int", string(attribute, "i") or "0"))


def _attributes(node: Message) -> dict[object, Message]:
    """By the literal of their name, which comes first. A node has some fifty, and few are needed."""
    return {attribute[0][1]: attribute for attribute in blocks(node, "attribute") if attribute}
