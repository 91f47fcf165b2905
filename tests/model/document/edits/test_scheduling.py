import random

import pytest

from ascmodel import AscGraphBuilder, Document, InputError, loads
from ascmodel.diff import compare_documents
from ascmodel.document.edits import scheduling
from ascmodel.document.edits.axes import remove_axis, resize_axis
from ascmodel.document.sizes.new_axis import add_axis
from ascmodel.execution.cost import cost_of
from ascmodel.execution.program import program_of
from ascmodel.execution.run.equivalence import compare_values
from ascmodel.formats.dispatch import dumps
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node
from ascmodel.symbols import as_expr
from tests.model.execution.graphs import finished, loaded, softmax

SIZES = {"s0": 3, "s1": 5, "s2": 7}


def edited(document, make, *arguments, **options):
    document.apply(make(document.analysis(), *arguments, **options))
    return document


def shown(document, name):
    analysis = document.analysis()
    (view,) = analysis.views(analysis.graph.find(name))
    return [analysis.graph.header.axis_name(axis) for axis in view.axes], [*map(str, view.repeats)]


def tiled_softmax():
    return edited(edited(softmax(), scheduling.split_axis, 0), scheduling.set_loop_axis, 2)


def test_every_view_follows_a_split_and_a_later_resize():
    document = edited(softmax(), scheduling.split_axis, 1, size=as_expr(8))
    assert shown(document, "top") == (["z0", "z1T", "z1t"], ["s0", "1", "1"])
    assert shown(edited(document, resize_axis, 1, as_expr(64)), "exp") == (["z0", "z1T", "z1t"], ["s0", "8", "8"])
    assert document.analysis().findings() == []
    assert not any(node.is_pinned for node in document.graphs[0].nodes.values())


def test_the_loop_axis_decides_what_a_tile_holds():
    analysis = tiled_softmax().analysis()
    kept = analysis.kept(analysis.graph.find("exp"))
    assert (kept["sched.loop_axis"], kept["outputs.0.vectorized_axis"]) == (2, (3, 1))
    assert [*map(str, kept["outputs.0.vectorized_strides"])] == ["8*ceil(s1/8)", "1"]
    assert analysis.kept(analysis.graph.find("x0")) == {}
    analysis = edited(tiled_softmax(), scheduling.set_vectorised, [1]).analysis()
    assert analysis.kept(analysis.graph.find("exp"))["outputs.0.vectorized_axis"] == (1,)


def test_cost_counts_by_tile():
    totals = cost_of(program_of(tiled_softmax())).totals
    sizes = {"s0": 1000, "s1": 64, "z0t_size": 8}
    assert (totals["peak_live_bytes"].at(sizes), totals["bytes_read"].at(sizes)) == (3 * 8 * 64 * 4, 1000 * 64 * 4)


def test_an_axis_that_an_op_needs_whole_cannot_be_cut():
    def codes(axis):
        document = finished(loaded([4, 8]).op("Softmax", "it", ["l0"]), "it")
        document.swap("soc", "v2")
        return [each.code for each in edited(document, scheduling.split_axis, axis).analysis().findings()]

    assert (codes(0), codes(1)) == ([], ["schedule-cuts-axis"])


def test_the_schedule_follows_the_plain_axes():
    document = edited(softmax(), scheduling.split_axis, 1)
    document.change(add_axis(document, 0, outermost=False))
    header = edited(document, remove_axis, 0).graphs[0].header
    assert [*map(header.axis_name, header.nest)][:2] == ["z1T", "z1t"] and len(header.nest) == 3
    with pytest.raises(InputError, match="Schedule panel"):
        remove_axis(document.analysis(), header.nest[0])


def test_what_cannot_be_scheduled_is_refused():
    with pytest.raises(InputError, match="not a loop"):
        scheduling.split_axis(tiled_softmax().analysis(), 0)
    with pytest.raises(InputError, match="two or more"):
        scheduling.merge_axes(softmax().analysis(), [0])
    with pytest.raises(InputError, match="later splits"):
        scheduling.take_back(edited(tiled_softmax(), scheduling.split_axis, 2).analysis(), 3)
    with pytest.raises(InputError, match="fused"):
        scheduling.set_loop_axis(Document([Graph(Header(fused=True), {0: Node("x", "Data")})]).analysis(), None)


def reduction():
    builder = loaded(["s0", "s1", "s2"], "float32", "float32").sum("sum", "l0", [1]).broadcast("wide", "sum")
    return finished(builder.mul("it", "wide", "l1"), "it", "sum")


def transposition():
    return finished(loaded(["s0", "s1", "s2"]).transpose("turn", "l0", [2, 0, 1]).exp("it", "turn"), "it")


def gathering():
    builder = AscGraphBuilder().loops(["s0", "s1"])
    rows = builder.extra_axis("rows", "s2")
    builder.data("table", 0, axes=[rows, 1]).data("index", 1, "int32", axes=[0])
    return finished(builder.gather("it", "table", "index", 0), "it")


def random_edit(chance, analysis):
    nest = analysis.graph.header.nest
    axis = chance.choice(nest)
    return chance.choice(
        [
            lambda: scheduling.split_axis(analysis, axis, over_cores=chance.random() < 0.5),
            lambda: scheduling.merge_axes(analysis, chance.sample(nest, min(2, len(nest)))),
            lambda: scheduling.reorder_loops(analysis, chance.sample(nest, len(nest))),
            lambda: scheduling.set_loop_axis(analysis, axis),
            lambda: scheduling.set_vectorised(analysis, [axis]),
            lambda: scheduling.take_back(analysis, axis),
        ]
    )()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("build", [reduction, transposition, gathering])
def test_any_schedule_keeps_the_values_survives_files_and_undoes(build, seed):
    chance, document, inverses = random.Random(seed), build(), []
    for _ in range(6):
        try:
            inverses.append(document.apply(random_edit(chance, document.analysis()))[0])
        except InputError as error:
            assert "later splits" in error.message or "two or more" in error.message
    assert document.analysis().findings() == []
    assert loads(dumps(document, ".ascg")[0]).graphs[0].header == document.graphs[0].header
    exported = loads(dumps(document, ".pbtxt")[0])
    assert not compare_documents(document, exported)
    for each in (document, exported):
        assert compare_values(build(), each, SIZES).agrees
    for inverse in reversed(inverses):
        document.apply(inverse)
    assert document.graphs == build().graphs


def test_taking_everything_back_leaves_the_plain_graph():
    document = edited(edited(reduction(), scheduling.split_axis, 1), scheduling.merge_axes, [0, 3])
    assert edited(edited(document, scheduling.take_back, 5), scheduling.take_back, 4).graphs == reduction().graphs
