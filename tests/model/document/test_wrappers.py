from ascmodel import Document
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import Node


def wrapping(inner):
    return Graph(nodes={7: Node("wrapper", "AscBackend", inner=inner)})


def test_the_way_out_of_an_inner_graph():
    document = Document([Graph(), wrapping(2), wrapping(0)])
    assert list(document.wrappers_of(0)) == [(2, 7), (1, 7)]
    assert list(document.wrappers_of(1)) == []


def test_graphs_that_wrap_each_other_have_an_end():
    assert list(Document([wrapping(1), wrapping(0)]).wrappers_of(0)) == [(1, 7)]
