import pytest
from msgspec.structs import replace

from ascmodel import AscGraphBuilder, load, loads
from ascmodel.formats.dispatch import dumps
from ascmodel.formats.graphdef.listing import listing
from ascmodel.ir.graph import Edit
from ascmodel.ir.node import Source
from ascmodel.storage.documents import examples
from tests.model.formats.cpp.test_reader import body


def through_statements(document):
    text, losses = dumps(document, ".cpp", style="statements")
    back = loads(text)
    assert (back.notices, [loss for loss in losses if loss.severity != "info"]) == ([], [])
    return back


@pytest.mark.parametrize("name", ["softmax", "gather_split", "transpose_concat"])
def test_examples_come_back(name):
    document = load(examples()[name])
    assert dumps(through_statements(document), ".pbtxt")[0] == dumps(document, ".pbtxt")[0]


def test_a_schedule_comes_back():
    document = body("""
        graph.SetGraphType(AscGraphType::kImplGraph);
        auto [outer, inner] = graph.BlockSplit(0);
        inner->align = Symbol(8);
        auto load = graph.FindNode("load");
        graph.ApplySplit(load, outer->id, inner->id);
        load->attr.tmp_buffers.push_back({{Symbol("t"), -1}, MemAttr(), 0});
        load->outputs[0].attr.vectorized_axis = {1};
        load->outputs[0].attr.que.id = 2;""")
    document.graphs.pop()
    assert through_statements(document).graphs == document.graphs


def test_a_cycle_and_odd_names_come_back():
    builder = AscGraphBuilder('图 "a"').loops([4]).data("graph").load("int", "graph").abs("a??/", "int")
    document = builder.concat("c", ["a??/", "int"], 0).build()
    document.apply(Edit("", nodes={2: replace(document.graphs[0].nodes[2], inputs=(Source(3),))}))
    assert listing(through_statements(document).analysis()) == listing(document.analysis())
