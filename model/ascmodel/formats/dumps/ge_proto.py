"""`ge_proto_*.txt`: the graph engine's own model as text, whole or only the inside of its `graph { }`."""

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.formats.assembly import at_node
from ascmodel.formats.dumps.ge_nodes import DumpedGraph, DumpedOp, assemble
from ascmodel.formats.graphdef.fields import FlatFields
from ascmodel.formats.graphdef.scalars import read_scalar
from ascmodel.formats.graphdef.textproto import Message, Parser, block, blocks, string, strings
from ascmodel.i18n import tr
from ascmodel.progress import Progress


def read(text: str, progress: Progress) -> Document:
    parser = Parser()
    model = parser.parse(text, progress)
    graphs = [
        DumpedGraph(string(graph, "name"), list(map(_op, blocks(graph, "op"))), block(graph, "attr_groups"))
        for graph in blocks(model, "graph") or [model]
    ]
    if not any(graph.ops or graph.groups for graph in graphs):
        raise InputError(tr("This protobuf text holds no graph. It is cut short, or is another kind of file."))
    return assemble(graphs, parser).document


def _op(op: Message) -> DumpedOp:
    with at_node(name := string(op, "name")):
        attrs = {string(entry, "key"): entry for entry in blocks(op, "attr")}
        index = string(block(attrs.get("index", ()), "value"), "i")
        return DumpedOp(
            name=name,
            type=string(op, "type"),
            inputs=strings(op, "input"),
            groups=block(op, "attr_groups"),
            output_groups=[block(output, "attr_groups") for output in blocks(op, "output_desc")],
            ascgraph=string(block(attrs.get("ascgraph", ()), "value"), "s"),
            buffer_index=read_scalar("index", "int", index) if index else None,
            ports=_ports(attrs),
        )


def _ports(attrs: dict[str, Message]) -> FlatFields:
    ports: FlatFields = {}
    for side in ("input", "output"):
        if names := strings(block(attrs.get(f"_ir_{side}s_key", ()), "value", "list"), "s"):
            kinds = strings(block(attrs.get(f"_ir_{side}s_value", ()), "value", "list"), "i")
            ports[f"ir_def.{side}_names"] = tuple(names)
            ports[f"ir_def.{side}_ir_type"] = tuple(read_scalar("i", "int", kind) for kind in kinds)
    return ports
