from msgspec.structs import replace

from ascmodel import AscGraphBuilder, Document
from ascmodel.diff import diff_graphs
from ascmodel.diff.digest import digest
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis, AxisKind
from ascmodel.ir.view import Pin
from ascmodel.symbols import parse


def whole():
    return AscGraphBuilder().loops([32, 8]).data("x").load("a", "x").abs("b", "a").exp("c", "b").build()


def tiled(**last_strides):
    """z0 as 4 tiles of 8 rows."""
    graph = whole().graphs[0]
    pieces = (
        Axis(2, "z0T", parse("4"), AxisKind.TILE_OUT, (0,), 3),
        Axis(3, "z0t", parse("8"), AxisKind.TILE_IN, (0,), 2),
    )

    def split(node):
        strides = "64", last_strides.get(node.name, "8"), "1"
        pin = Pin(axes=(2, 3, 1), repeats=tuple(map(parse, "488")), strides=tuple(map(parse, strides)))
        return replace(node, pins=(pin,), loops=(2, 3, 1), kept={"sched.loop_axis": 2})

    nodes = {key: node if node.op == "Data" else split(node) for key, node in graph.nodes.items()}
    return Document([Graph(replace(graph.header, axes=graph.header.axes + pieces), nodes)])


def test_a_split_and_a_shared_change_are_each_said_once():
    result = digest(diff_graphs(whole().analysis(), tiled().analysis()))
    assert result.sentences == ["z0 was split into z0T, z0t.", "On 3 nodes, loop_axis went from none to z0T."]
    assert result.entries == []


def test_a_change_that_the_split_does_not_explain_is_still_listed():
    (entry,) = digest(diff_graphs(whole().analysis(), tiled(b="16").analysis())).entries
    assert entry.node.name == "b" and ("strides", "[8, 1]", "[64, 16, 1]") in entry.fields
