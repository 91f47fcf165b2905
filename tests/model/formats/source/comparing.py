"""Graphs from the product and from the two models, in one plain form."""

from ascmodel import Document
from ascmodel.analysis.lifting import spell_out
from ascmodel.ops.catalogue import spec_of
from ascmodel.symbols import ZERO


def row(op, inputs, attrs, loops, views):
    return {"op": op, "inputs": list(inputs), "attrs": dict(attrs), "loops": list(loops), "views": list(views)}


def ours(document, index=0):
    """Nodes by name."""
    nodes = spell_out(document.analysis(index)).nodes
    return {
        node.name: row(
            node.op,
            ((nodes[source.node].name, source.port) for source in node.inputs if source),
            node.attrs,
            node.loops,
            ((pin.dtype, list(pin.axes), list(pin.repeats), list(pin.strides)) for pin in node.pins),
        )
        for node in nodes.values()
    }


def axes_of(graph):
    return [(axis.name, axis.size) for axis in graph.header.axes]


def from_binding(graph):
    if isinstance(graph, Document):  # it was given as text
        return ours(graph)
    return {
        op.name: row(
            op.type,
            op.inputs.values(),
            {name: value for name, value in vars(op.attr.ir_attr).items() if name != "checks"},
            op.attr.sched.axis,
            ((each.dtype, each.axis, each.size, each.strides) for each in op.outputs),
        )
        for op in graph.nodes
    }


def from_builder(graph):
    return {
        node.name: row(
            node.type,
            node.inputs,
            node.attrs,
            node.loops,
            ((each.dtype, each.axis, each.repeats, each.strides) for each in node.outputs),
        )
        for node in graph.nodes
    }


def assert_chain_agrees(built, document, index=0):
    """All must agree, but for what the export says that it leaves to the builder."""
    header = document.graphs[index].header
    first = min(header.nest, default=0)
    order = list(dict.fromkeys([*range(first), *header.nest, *(axis.id for axis in header.axes)]))
    assert [size for _, size in built.axes] == [header.size(axis) for axis in order]
    theirs, wanted = from_builder(built), ours(document, index)
    for name, node in wanted.items():
        made = theirs.pop(name)
        made["loops"] = [order[axis] for axis in made["loops"]]
        made["views"] = [(dtype, [order[axis] for axis in axes], *rest) for dtype, axes, *rest in made["views"]]
        is_buffer = spec_of(node["op"]).group == "buffer"
        if node["op"] in ("Output", "Workspace") or (is_buffer and not node["views"][0][2]):
            made["views"] = [(made["views"][0][0], *node["views"][0][1:])]
        if is_buffer and not node["loops"]:
            made["loops"] = []
        if node["op"] == "Output":
            for number in range(1, len(node["inputs"])):
                twin = theirs.pop(f"{name}_{number}")
                assert twin["attrs"] == made["attrs"]
                made["inputs"] += twin["inputs"]
        for each in (node, made):
            each["attrs"] = {key: value for key, value in each["attrs"].items() if (key, value) != ("offset", ZERO)}
        assert made == node, name
    assert not theirs
