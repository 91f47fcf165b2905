"""Edits that take more along than the field that was changed."""

import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose

from ascmodel import AscGraphBuilder, Document
from ascmodel.document.edits import authoring
from ascmodel.document.forms.node_fields import NodeForm
from ascmodel.document.forms.shared_fields import SharedForm
from ascmodel.document.forms.view_fields import ViewForm
from ascmodel.ir.document_edit import widened
from ascmodel.ir.dtypes import FLOAT16
from ascmodel.ir.graph import COLUMN
from ascmodel.ir.node import Source
from ascmodel.layout import shapes
from ascmodel.storage import fragments
from tests.model.document.kernels import alarms, chain, computed, finish, node, start


def form(document, name):
    return NodeForm(document.analysis(), document.graphs[0].find(name))


def write(document, fields, label, text):
    document.apply(next(field for field in fields if field.label == label).write(text))


def shape(document, name):
    return [str(repeat) for repeat in ViewForm(form(document, name), 0).view.repeats]


def centring(sizes):
    builder = start(sizes).sum("total", "a", [len(sizes) - 1]).scalar("k", sizes[-1]).div("mean", "total", "k")
    return finish(builder.broadcast("wide", "mean", [len(sizes) - 1]).sub("n", "a", "wide"))


@pytest.mark.parametrize("steps", [["0"], ["0,1", "0"], ["", "0"]])
def test_a_reduction_takes_its_broadcast_and_its_divisor_along(steps):
    document = centring((4, 6))
    for text in steps:
        write(document, form(document, "total").main_fields(), "Reduce over", text)
    x, y = computed(document)
    assert_allclose(y, (x.reshape(4, 6) - x.reshape(4, 6).mean(0)).ravel(), 1e-4, 1e-6)
    assert alarms(document) == []


def norm_in_three(rows):
    """As inductor cuts it: the sum, a flat division, and a graph that may walk the rows as one axis."""
    first = finish(start([3, 5, 7], "first").sum("total", "a", [2]), "total")
    second = finish(start([15], "second").scalar("k", "7.0").div("n", "a", "k"))
    third = start([*rows, 7], "third").data("m", shape=[*rows, 1]).load("b", "m").broadcast("wide", "b", [len(rows)])
    document = chain(first, second, finish(third.sub("n", "a", "wide")))
    document.graphs[3].nodes[3] = replace(document.graphs[3].nodes[3], inputs=(Source(0), Source(2)))
    return Document(document.graphs)


def choose_axes(document, *steps):
    for text in steps:
        fields = NodeForm(document.analysis(), document.graphs[0].find("total"), document).main_fields()
        document.change(widened(next(each for each in fields if each.label == "Reduce over").write(text), 0))


@pytest.mark.parametrize(
    ("rows", "steps"),
    [([3, 5], ["1"]), ([3, 5], ["1,2", "1"]), ([3, 5], ["", "0"]), ([3, 5], ["0,1,2", "0,2"]), ([15], ["0,1"])],
)
def test_a_reduction_takes_the_later_graphs_along(rows, steps):
    document = norm_in_three(rows)
    choose_axes(document, *steps)
    x, y = computed(document)
    x = x.reshape(3, 5, 7)
    assert_allclose(y, (x - x.mean(tuple(map(int, steps[-1].split(","))), keepdims=True)).ravel(), 1e-4, 1e-6)
    assert alarms(document) == []


def test_a_later_graph_that_lacks_the_axis_gets_a_finding():
    document = norm_in_three([15])
    choose_axes(document, "1")
    assert [found.code for found in alarms(document)] == ["buffer-extent"]


def test_a_scalar_takes_an_expression_of_axes():
    document = finish(start((4, 6)).scalar("k", "1").mul("n", "a", "k"))
    write(document, form(document, "k").main_fields(), "value", "1/(z0*z1)")
    x, y = computed(document)
    assert_allclose(y, x / 24, 1e-5)


def test_a_repeat_of_1_on_a_load_shapes_its_data():
    document = finish(start((4, 6)).abs("n", "a"))
    for text, expected in (("1", ["1", "6"]), ("", ["4", "6"])):
        write(document, ViewForm(form(document, "a"), 0).rows()[0][1], "Repeat", text)
        assert shape(document, "x") == shape(document, "a") == expected


def test_a_load_that_is_a_slice_on_another_axis_shapes_its_data_too():
    document = finish(start((4, 6, 8)).abs("n", "a"))
    write(document, ViewForm(form(document, "a"), 0).rows()[2][1], "Repeat", "5")
    for text, expected, strides in (("1", ["4", "1", "8"], [8, 0, 1]), ("", ["4", "6", "8"], [48, 8, 1])):
        write(document, ViewForm(form(document, "a"), 0).rows()[1][1], "Repeat", text)
        assert (shape(document, "x"), shape(document, "a")) == (expected, [*expected[:2], "5"])
        assert [stride.integer for stride in ViewForm(form(document, "a"), 0).view.strides] == strides


def test_a_repeat_of_1_asks_where_the_data_has_other_loads():
    document = finish(start((4, 6)).load("b", "x").add("n", "a", "b"))
    question = ViewForm(form(document, "a"), 0).rows()[1][1][0].write("1")
    for answer, data, stride in (("data", ["4", "1"], 1), ("load", ["4", "6"], 6)):
        undo, _ = document.change(question.answers[answer].edit)
        assert shape(document, "x") == shape(document, "b") == data
        assert ViewForm(form(document, "a"), 0).view.strides[0].integer == stride
        document.change(undo)


@pytest.mark.parametrize(("names", "data"), [("abc", ["4", "1"]), ("ab", ["4", "6"])])
def test_it_shapes_the_data_if_all_its_loads_are_selected(names, data):
    document = finish(start((4, 6)).load("b", "x").load("c", "x").add("n", "a", "b"))
    keys = [document.graphs[0].find(name) for name in names]
    write(document, SharedForm(document.analysis(), keys).rows()[1][1], "Repeat", "1")
    assert [shape(document, name) for name in "xabc"] == [data, ["4", "1"], ["4", "1"], data]


def test_several_nodes_are_edited_at_once():
    document = finish(start((4, 6)).data("w").load("b", "w").add("n", "a", "b"))
    keys = [document.graphs[0].find(name) for name in "xw"]
    write(document, SharedForm(document.analysis(), keys).main_fields(), "dtype", str(FLOAT16))
    write(document, SharedForm(document.analysis(), keys).rows()[0][1], "Repeat", "1")
    assert [(node(document, name).params.dtype, shape(document, name)) for name in "xw"] == [(FLOAT16, ["1", "6"])] * 2
    assert [field.label for field in SharedForm(document.analysis(), keys).main_fields()] == ["dtype"]


@pytest.mark.parametrize("size", [7, 8, "n", "2*n"])
def test_a_new_split_is_valid(size):
    document = start((4, size)).build()
    document.apply(authoring.add_wired(document.analysis(), "Split", (0, 0), Source(document.graphs[0].find("a"))))
    assert {found.code for found in alarms(document)} <= {"unused-node", "op-unsupported"}


def paste(source, target):
    return fragments.paste(target, 0, fragments.copy(source, 0, set(source.graphs[0].nodes)), (0, 0))


def named(sizes):
    builder = AscGraphBuilder().loops(sizes).scalar("other", "1")
    document = builder.build()
    header = document.graphs[0].header
    document.graphs[0].header = type(header)(
        axes=tuple(type(axis)(axis.id, f"a{axis.id}", axis.size) for axis in header.axes), loops=header.loops
    )
    return document


@pytest.mark.parametrize("sizes", [(5, 7), (2, 5, 7)])
def test_pasted_nodes_take_the_axes_and_sizes_of_the_target(sizes):
    target = named(sizes)
    pasted = paste(centring((4, 6)), target)
    target.apply(pasted.edit)
    assert pasted.question is None and len(target.graphs[0].header.axes) == len(sizes)
    x, y = computed(target)
    assert_allclose(y, (x.reshape(-1, 7) - x.reshape(-1, 7).mean(1, keepdims=True)).ravel(), 1e-4, 1e-6)


def test_a_paste_asks_where_the_sizes_suggest_other_axes():
    target = named((6, 4))
    question = paste(centring((4, 6)), target).question
    assert list(question.answers) == ["z0 → a0, z1 → a1", "z0 → a1, z1 → a0"]
    target.change(question.answers["z0 → a1, z1 → a0"].edit)
    x, y = computed(target)
    assert_allclose(y, (x.reshape(6, 4) - x.reshape(6, 4).mean(0)).ravel(), 1e-4, 1e-6)


def test_finding_room_for_a_wide_row_takes_linear_work():
    class Counted(list):
        looks = 0

        def __iter__(self):
            for point in super().__iter__():
                Counted.looks += 1
                yield point

    row = [(index * COLUMN, 0.0) for index in range(1000)]
    x, _ = shapes.free_spot(row, (COLUMN, 0.0), Counted(row))
    assert abs(x) >= 1000 * COLUMN and Counted.looks < 30 * len(row)
