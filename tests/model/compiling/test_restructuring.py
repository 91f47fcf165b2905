from itertools import islice
from math import prod

import pytest

from ascmodel import AscGraphBuilder, Document, Severity, loads
from ascmodel.analysis.buffers import buffer_of
from ascmodel.compiling.wrapping import inner_buffers
from ascmodel.document.fixing import make_compile
from ascmodel.execution.run.equivalence import compare_values
from ascmodel.formats.dispatch import dumps
from ascmodel.ir.dtypes import dtype_name
from ascmodel.ir.graph import Edit, Graph, GraphNote
from ascmodel.ir.header import Header, size_of
from ascmodel.ir.node import Node, Source
from ascmodel.storage.documents import snapshot
from tests.benchmarks.compile_graphs import sound_graphs
from tests.model.compiling.graphs import FAILING, finish, other, product, softmax, start
from tests.model.compiling.test_rules import errors, on


def has_same_values(first, second):
    sizes = dict.fromkeys(first.graphs[0].header.symbols, 3)
    return all(each.agrees or each.is_all_nan for each in compare_values(first, second, sizes).outputs)


@pytest.mark.parametrize("name", FAILING)
def test_one_fix_keeps_the_values_and_compiles_and_is_undone(name):
    _, socs, title, make = FAILING[name]
    document = on(make(), socs[0])
    (found,) = errors(document)
    assert found.fix.title == title
    undo, _ = document.change(document.edit_of(found.fix))
    assert [found for found in document.findings() if found.severity is not Severity.INFO] == []
    assert document.verdict().compiles and has_same_values(make(), document)
    assert has_same_values(make(), loads(dumps(document, ".py")[0]))
    document.change(undo)
    assert document.graphs == make().graphs


def test_random_graphs_keep_their_values():
    fixed = 0
    for name, document in islice(sound_graphs("tests"), 120):
        header, before = document.graphs[0].header, snapshot(document)
        document.change(make_compile(document).edit)
        assert {found.code for found in errors(document)} <= {"compile-matmul-mix"}, name
        elements = prod(axis.size.evaluate(dict.fromkeys(header.symbols, 3)) for axis in header.axes)
        if document.graphs != before.graphs and elements < 50_000:
            fixed += 1
            assert has_same_values(before, document), name
    assert fixed > 20


def test_reordering_keeps_nodes_and_notes_where_they_are():
    document = softmax([0])
    graph = document.graphs[0]
    places = {key: (0.0, 100.0 * key) for key in graph.nodes}
    document.apply(Edit("", positions=places, notes={graph.new_id(): GraphNote("why")}))
    document.change(make_compile(document).edit)
    assert (graph.header.loops, graph.positions, len(graph.notes)) == ((1, 0), places, 1)


def test_an_inner_graph_is_cut_within_its_kernel():
    outer = [Node("x", "Data", attrs={"index": 0}), Node("inner", "AscBackend", (Source(0),), inner=0)]
    outer.append(Node("y", "Output", (Source(1),), {"index": 0}))
    plain = softmax([1], 2, 12_000)
    document = Document([plain.graphs[0].snapshot(), Graph(Header("kernel", fused=True), dict(enumerate(outer)))])
    document.change(make_compile(document).edit)
    assert [graph.name for graph in document.graphs] == ["kernel", "g_0", "g_1", "g_2"]
    assert document.verdict().compiles and has_same_values(plain, document)


def test_a_mean_still_follows_its_axis_after_a_cut():
    builder = start(2, 12_000).sum("s", "lx", [1]).scalar("n", 12_000).div("mean", "s", "n")
    document = finish(builder.broadcast("means", "mean", [1]).sub("d", "lx", "means"), "d")
    key = document.graphs[0].find("n")
    document.apply(Edit("", nodes={key: Node("n", "Scalar", attrs={"value": size_of(1)})}))
    document.change(make_compile(document).edit)
    (value,) = (
        node.attrs["value"] for graph in document.graphs for node in graph.nodes.values() if node.op == "Scalar"
    )
    assert value is size_of(1)


def halved(*sizes):
    builder = AscGraphBuilder("g").loops(sizes).data("x", dtype="float16").load("lx", "x")
    return finish(builder.max("top", "lx", [1]).broadcast("tops", "top", [1]).sub("less", "lx", "tops"), "less")


def inner_dtypes(document):
    ends = (link for links in inner_buffers(document.graphs) for link in links)
    buffers = ((document.analysis(at), buffer) for at, buffer in ends)
    return {
        dtype_name(analysis.views(key)[0].dtype)
        for analysis, buffer in buffers
        for key, node in analysis.graph.nodes.items()
        if buffer_of(node) == buffer
    }


def test_a_cut_passes_halves_on_as_float32():
    document = halved(2, 80_000)
    document.change(make_compile(document).edit)
    assert inner_dtypes(document) == {"float32"}
    assert document.verdict().compiles and has_same_values(halved(2, 80_000), document)


def kernel_of(first, second):
    outer = [Node("x", "Data", attrs={"index": 0}), Node("a", "AscBackend", (Source(0),), inner=0)]
    outer += [Node("b", "AscBackend", (Source(1),), inner=1), Node("y", "Output", (Source(2),), {"index": 0})]
    return Document([*first.graphs, *second.graphs, Graph(Header("kernel", fused=True), dict(enumerate(outer)))])


def test_a_buffer_of_halves_is_widened_at_both_ends():
    document = kernel_of(halved(4, 8), halved(4, 8))
    assert [found.code for found in errors(document)] == ["compile-buffer-dtype"] * 2
    document.change(document.edit_of(errors(document)[1].fix))
    assert inner_dtypes(document) == {"float32"} and not errors(document)
    assert has_same_values(kernel_of(halved(4, 8), halved(4, 8)), document)


@pytest.mark.parametrize("graph", [finish(product("pos"), "mm"), finish(product().relu("r", "mm"), "r")])
def test_a_matmul_is_not_cut_off_since_it_needs_a_kernel_of_its_own(graph):
    assert [(found.code, found.fix) for found in errors(on(graph, "v1"))] == [("compile-matmul-mix", None)]


def test_a_matmul_cannot_read_what_another_graph_writes():
    builder = AscGraphBuilder("square").loops([8, 8])
    inner = builder.extra_axis("k", 8)
    for name, axes in (("a", [0, inner]), ("b", [inner, 1])):
        builder.data(name, dtype="float16", axes=axes, index=0).load(f"l{name}", name)
    document = kernel_of(halved(8, 8), finish(builder.op("MatMul", "mm", ["la", "lb"]), "mm"))
    assert {found.code: found.fix for found in errors(document)} == {
        "compile-buffer-dtype": None,
        "compile-matmul-mix": None,
    }


def test_an_input_that_nothing_reads_stays_in_an_inner_graph():
    builder = other(AscGraphBuilder("g").loops([8, 48]).data("idle"), "x")
    document = finish(builder.sum("a", "lx", [0]).max("b", "lx", [1]), "a", "b")
    document.change(make_compile(document).edit)
    assert document.verdict().compiles
    assert sum(node.name == "idle" for graph in document.graphs for node in graph.nodes.values()) == 2


def test_an_input_that_no_inner_graph_takes_must_come_last():
    def kernel(idle):
        document = kernel_of(softmax([1]), softmax([1]))
        nodes = {0: Node("x", "Data", attrs={"index": 1 - idle}), 9: Node("idle", "Data", attrs={"index": idle})}
        document.apply(Edit("", nodes=nodes), 2)
        return [found.code for found in errors(document)]

    assert (kernel(0), kernel(1)) == (["compile-unused-input"], [])
