"""What holds between the graphs of a kernel."""

import random

import pytest
from msgspec.structs import replace

from ascmodel import AscGraphBuilder, Document
from ascmodel.analysis.kernel.ports import with_outer_graphs
from ascmodel.document.edits import authoring, axes, nodes
from ascmodel.document.fixing import fix_all
from ascmodel.execution.run import run
from ascmodel.formats import ascg
from ascmodel.formats.dispatch import dumps, loads
from ascmodel.ir.document_edit import widened
from ascmodel.ir.node import Source
from ascmodel.symbols import parse
from tests.model.document.kernels import alarms, chain, finish, mean_in_two, start


def codes(document):
    return [(found.code, found.severity) for found in alarms(document)]


def copy_of(sizes, dtype="float32"):
    return finish(AscGraphBuilder("second").loops(sizes).data("x", dtype=dtype).load("n", "x"))


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        (copy_of([35]), []),
        (copy_of([5, 7], "float16"), [("buffer-dtype", "error")]),
        (copy_of([6, 7]), [("buffer-extent", "error")]),
        (copy_of([4, 7]), [("buffer-extent", "warning")]),
        (copy_of(["n", 7]), [("buffer-extent", "warning")]),
        (copy_of([5, 6]), [("buffer-extent", "error")]),
        (copy_of([5, "n"]), [("buffer-extent", "error")]),
        (copy_of([7, 5]), [("buffer-layout", "warning")]),
    ],
)
def test_what_one_graph_writes_must_fit_what_the_next_reads(second, expected):
    assert codes(chain(finish(start([5, 7]).abs("n", "a")), second)) == expected


@pytest.mark.parametrize("part", [[4, 8], [4, 2, 8], [4, 16]])
def test_the_first_rows_may_be_read_in_any_shape(part):
    assert codes(chain(copy_of([4, 4, 8]), copy_of(part))) == [("buffer-extent", "warning")]


def test_an_edit_of_one_graph_changes_the_findings_of_the_next():
    document = mean_in_two()
    undo, touched = document.change(widened(axes.resize_axis(document.analysis(0), 0, parse("4")), 0))
    assert codes(document) == [("buffer-extent", "error")] and touched[1] == {document.graphs[1].find("a")}
    document.change(undo)
    assert codes(document) == []


def test_a_buffer_is_read_as_it_is_written_and_then_cast():
    document = chain(finish(start([35]).cast("n", "a", "float16")), copy_of([35]))
    document.change(fix_all(document).edit)
    assert codes(document) == [] and run(document).outputs["out0"].dtype == "float32"


def edit(document, make, *arguments, **options):
    made = widened(make(document.analysis(0), *arguments, **options), 0)
    return document.change(with_outer_graphs(document.graphs, made))[0]


def test_the_outer_graph_follows_new_and_removed_data_and_outputs():
    document = mean_in_two()
    graph, before, undo = document.graphs[0], ascg.write(document), []
    for op, source in (("Data", None), ("Load", "data"), ("Store", "load"), ("Output", "store")):
        undo.append(edit(document, authoring.add_wired, op, (0, 0), source and Source(graph.find(source))))
    result = run(loads(dumps(document, ".py")[0]))
    assert codes(document) == [] and (result.outputs["out1"] == result.inputs["in1"]).all()

    undo.append(edit(document, nodes.delete, [graph.find(name) for name in ("x", "a", "n", "st", "y")]))
    outer = document.graphs[2].nodes.values()
    assert [(node.name, node.attrs["index"]) for node in outer if node.op == "Data"] == [("input1", 0)]
    assert [(found.code, found.place.node) for found in alarms(document)] == [("unconnected-input", "graph1")]
    for step in reversed(undo):
        document.change(step)
    assert ascg.write(document) == before


def test_an_output_that_the_outer_graph_lacks_is_found_and_added():
    document = chain(start([8]).neg("n", "a").store("s", "a").store("t", "n").output("y", "s").output("z", "t").build())
    assert codes(document) == [("wrapper-ports", "warning")]
    document.change(fix_all(document).edit)
    assert codes(document) == [] and list(run(document).outputs) == ["out0", "out1"]


def test_a_sum_over_the_other_axis_does_not_fit_its_reader():
    first = finish(start([5, 7], "first").sum("n", "a", [0]))
    second = start([5, 7], "second").data("totals", shape=[5, 1]).load("t", "totals").broadcast("wide", "t")
    document = chain(first, finish(second.sub("n", "a", "wide")))
    outer = document.graphs[2].nodes
    outer[2] = replace(outer[2], inputs=(Source(0), Source(1)))
    assert codes(document) == [("buffer-layout", "error")]


@pytest.mark.parametrize("seed", range(20))
def test_after_any_edits_a_kernel_has_the_findings_of_a_fresh_one(seed):
    """Graphs share results whatever their axes are called, and the buffers are kept while nothing is rewired."""
    rng = random.Random(seed)
    document = chain(*(finish(start([4, 6], f"g{index}").sum("t", "a", [1]).sub("n", "a", "t")) for index in range(3)))
    for turn in range(12):
        index, axis = rng.randrange(3), rng.randrange(2)
        analysis, keys = document.analysis(index), list(document.graphs[index].nodes)
        key, other = rng.choice(keys), rng.choice(keys)
        made = rng.choice(
            [
                axes.rename_axis(analysis, axis, f"axis{turn}"),
                axes.resize_axis(analysis, axis, parse(rng.choice(["4", "6", "n"]))),
                nodes.update(analysis, key, "", inputs=(Source(other),) * len(analysis.graph.nodes[key].inputs)),
                nodes.update(analysis, analysis.graph.find("x"), "", attrs={"index": rng.randrange(2)}),
            ]
        )
        document.apply(made, index)
        fresh = Document([graph.snapshot() for graph in document.graphs])
        for index in range(4):
            assert document.analysis(index).findings() == fresh.analysis(index).findings()
