"""Small graphs for the tests of the interpreter and of cost."""

from msgspec.structs import replace

from ascmodel import AscGraphBuilder, Document
from ascmodel.ir.graph import Edit, Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Source


def loaded(shape, *dtypes):
    """A builder with the Data x0, x1, ... and their Loads l0, l1, ..."""
    builder = AscGraphBuilder().loops(shape)
    for index, dtype in enumerate(dtypes or ["float32"]):
        builder.data(f"x{index}", index, dtype).load(f"l{index}", f"x{index}")
    return builder


def finished(builder, *results):
    for index, result in enumerate(results):
        builder.store(f"store{index}", result).output(f"y{index}", f"store{index}", index)
    return builder.build()


def softmax(shape=("s0", "s1"), dtype="float32"):
    builder = loaded(shape, dtype).max("top", "l0", [1]).broadcast("wide", "top").sub("less", "l0", "wide")
    builder.exp("exp", "less").sum("total", "exp", [1]).broadcast("totals", "total").div("ratio", "exp", "totals")
    return finished(builder, "ratio")


def changed(document, name, /, **fields):
    node_id = document.graphs[0].find(name)
    document.apply(Edit("", nodes={node_id: replace(document.graphs[0].nodes[node_id], **fields)}))
    return document


def fused():
    """out0 = -(in1) - in0, in two kernels. The outer graph comes last, and feeds the ports crosswise."""
    negate = finished(loaded(["n"]).neg("neg", "l0"), "neg").graphs[0]
    subtract = finished(loaded(["n"], "float32", "float32").sub("sub", "l0", "l1"), "sub").graphs[0]
    nodes = [
        Node("a", "Data", attrs={"index": 0}),
        Node("b", "Data", attrs={"index": 1}),
        Node("second", "AscBackend", (Source(3), Source(0)), inner=1),
        Node("first", "AscBackend", (Source(1),), inner=0),
        Node("result", "Output", (Source(2),), attrs={"index": 0}),
    ]
    return Document([negate, subtract, Graph(Header("outer", fused=True, samples={"n": 3}), dict(enumerate(nodes)))])
