"""Writes a graph in each format that only the toolchain writes, for tests and benchmarks of the readers."""

import json

from ascmodel import AscGraphBuilder
from ascmodel.formats.graphdef.listing import listing
from ascmodel.formats.graphdef.textproto import block, blocks, print_message, print_value, quote, string
from ascmodel.formats.graphdef.writer import to_message
from ascmodel.ir.dtypes import parse_dtype, short_name

# As many as a real dump has on each node, where they make up most of the file.
ONNX_FILLER = [(("name", quote(f"input_desc_{n}:0")), ("type", "INT")) for n in range(48)]
GE_FILLER = [("attr", (("key", quote(f"format_{n}")), ("value", (("i", "2"),)))) for n in range(20)]


def chain(size=8, name="chain"):
    """About `size` nodes: rows are summed and broadcast back, again and again."""
    builder = AscGraphBuilder(name).loops(["s0", "4*s1"]).data("x", dtype="float16").load("n0", "x")
    steps = max((size - 4) // 4, 1)
    for step in range(steps):
        builder.op("Exp", f"exp{step}", [f"n{step}"]).reduce("Sum", f"sum{step}", f"exp{step}", [1])
        builder.broadcast(f"wide{step}", f"sum{step}", [1]).op("Div", f"n{step + 1}", [f"exp{step}", f"wide{step}"])
    return builder.store("store", f"n{steps}").output("y", "store").build()


def three_view(document):
    rule, name = "=" * 80, document.graphs[0].name
    views = f"VIEW 1: Loop Execution\n\nVIEW 2: Graph Structure\n{'-' * 80}\n{_listing(document, short=False)}"
    return f"{rule}\nGraph: {name}\n{rule}\n\n{views}\n{rule}\nEnd of Dump\n{rule}\n"


def short_text(document):
    return _listing(document, short=True)


def _listing(document, short):
    graph = listing(document.analysis())
    pad = " " * (4 if short else 8)

    def axes(ids):
        return "{" + ", ".join(graph["axes"][axis]["name"] for axis in ids) + "}"

    lines = [f"Graph: {graph['name']}", "Sizes:", *(f"  {name}: VAR" for name in graph["size_vars"]), "Axis:"]
    lines += [f"  {a['name']}({a['id']}) : ORIGINAL, size:{a['size']}{', ' * short}" for a in graph["axes"]]
    lines.append("Nodes:")
    for at, node in enumerate(graph["nodes"]):
        name, op = node["name"], node["type"]
        lines.append(f"  {name}: {op} ({at})" if short else f"  [{at}] {name} : ascir.ops.{op}")
        lines.append(f"{pad}.axis = {axes(node['sched_axis'])}")
        for key, value in node["ir_attrs"].items():
            lines.append(f"{pad}.ir_attr =  {{.{key} = i: {value}}}" if short else f"{pad}.ir_attr.{key} = i: {value}")
        if inputs := ", ".join(f"{source['src']}.y" for source in node["inputs"]):
            lines.append(f"{pad}.x = {inputs}" if short and len(node["inputs"]) == 1 else f"{pad}.x = {{{inputs}}}")
        for view in node["outputs"]:
            lines += [f"{pad}.y: {short_name(parse_dtype(view['dtype']))}", f"{pad}    .axis = {axes(view['axis'])}"]
            lines += [f"{pad}    .{key} = ({', '.join(view[key])})" for key in ("repeats", "strides")]
    return "\n".join(lines) + "\n"


def _groups(name, message):
    return (("attr_group_def", ((name, message),)),)


def _parts(document):
    for node in blocks(to_message(document, 0)[0], "asc_node"):
        attr = block(node, "attr")
        inputs = [("input", quote(f"{string(source, 'src_node_name')}:0")) for source in blocks(node, "input_src")]
        tensor = _groups("asc_tensor_attr_group", block(node, "outputs", "attr"))
        yield string(attr, "name"), string(attr, "type"), inputs, _groups("asc_node_attr_group", attr), tensor


def onnx(document):
    nodes = []
    for name, op, inputs, groups, tensor in _parts(document):
        attributes = [
            (("name", '"attr_groups"'), ("s", quote(print_message(groups)))),
            (("name", '"output_desc_attr_groups:0"'), ("s", quote(print_message(tensor)))),
            (("name", '"output_desc_nums"'), ("i", "1")),
            *ONNX_FILLER,
        ]
        head = (*inputs, ("name", quote(name)), ("op_type", quote(f"ge:{op}")))
        nodes.append(("node", (*head, *(("attribute", each) for each in attributes))))
    graph = (*nodes, ("name", quote(document.graphs[0].name)))
    return print_message((("ir_version", "6"), ("producer_name", '"GE"'), ("graph", graph)))


def _ge_graph(document):
    ops = []
    for name, op, inputs, groups, tensor in _parts(document):
        head = (("name", quote(name)), ("type", quote(op)), *inputs, *GE_FILLER)
        ops.append(("op", (*head, ("attr_groups", groups), ("output_desc", (("attr_groups", tensor),)))))
    table = _groups("asc_graph_attr_group", block(to_message(document, 0)[0], "asc_graph_attr"))
    return (("name", quote(document.graphs[0].name)), *ops, ("attr_groups", table))


def ge_proto(document):
    return print_message((("graph", _ge_graph(document)),))


def fused(*documents):
    """The inside of a ge_proto graph whose wrappers follow one another, as the graph engine writes it."""
    index = print_value((("key", '"index"'), ("value", (("i", "0"),))))
    text = f'name: "outer"\nop {{ name: "g" type: "Data" input: "" attr {index} output_desc {{ }} }}\n'
    for at, document in enumerate(documents):
        inner = quote(print_message(to_message(document, 0)[0]))
        text += f'op {{ name: "g{"g" * (at + 1)}" type: "AscGraph" input: "g{"g" * at}:0"\n'
        text += f'  attr {{ key: "ascgraph" value {{ s: {inner} }} }}\n  output_desc {{ }} }}\n'
    return text + f'op {{ name: "out" type: "NetOutput" input: "g{"g" * len(documents)}:0" }}\n'


def envelope(*documents):
    return json.dumps({"compute_graph": fused(*documents), "output_symbol_shape": json.dumps([["s0"]])})


WRITERS = {each.__name__: each for each in (three_view, short_text, onnx, ge_proto, envelope)}
