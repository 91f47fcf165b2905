import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ascmodel import AscGraphBuilder, loads
from ascmodel.analysis.kernel.links import AxisRef
from ascmodel.document.questions import Question
from ascmodel.document.sizes import shared
from ascmodel.document.sizes.assigning import assign
from ascmodel.document.sizes.new_axis import add_axis
from ascmodel.document.sizes.resizing import resize
from ascmodel.errors import Refusal
from ascmodel.formats import ascg
from ascmodel.formats.dispatch import dumps
from ascmodel.ir.header import size_of
from ascmodel.symbols import parse
from tests.model.document.kernels import alarms, chain, computed, finish, mean_in_two, node, start


def sizes_of(document):
    return [[str(axis.size) for axis in graph.header.axes] for graph in document.graphs if not graph.header.fused]


def reread(document, suffix=".pbtxt"):
    return loads(dumps(document, suffix)[0])


def total(sizes=(4, 768), axes=(1,)):
    return start(sizes).sum("total", "a", axes)


MEANS = {
    "divided": (lambda: total().scalar("k", "768").div("n", "total", "k"), 14),
    "times the reciprocal": (lambda: total().scalar("k", "1.302e-3f").mul("n", "k", "total"), 14),
    "less one": (lambda: total().scalar("k", "767.0").div("n", "total", "k"), 13),
    "negated": (lambda: total().scalar("k", "-0.00130208").mul("n", "total", "k"), -14),
    "a Reciprocal": (lambda: total().scalar("k", "768").op("Reciprocal", "r", ["k"]).mul("n", "total", "r"), 14),
    "a cast integer": (
        lambda: total().scalar("k", "768", "int32").cast("c", "k", "float32").div("n", "total", "c"),
        14,
    ),
    "scaled first": (
        lambda: total().scalar("h", "0.5").mul("m", "total", "h").scalar("k", "768").div("n", "m", "k"),
        28,
    ),
    "also used for something else": (
        lambda: total().scalar("k", "768").div("m", "total", "k").op("Abs", "b", ["m"]).mul("n", "b", "k"),
        None,
    ),
}


@pytest.mark.parametrize("kind", MEANS)
def test_a_divisor_follows(kind):
    make, divisor = MEANS[kind]
    text = dumps(finish(make()), ".pbtxt")[0]
    document = ascg.read(ascg.write(loads(text)))
    assert dumps(document, ".pbtxt")[0] == text
    assign(document, "z1=14" if divisor else "z1=14:keep")
    x, y = computed(reread(document))
    sums = x.reshape(4, 14).sum(1)
    assert_allclose(y, sums / divisor if divisor else abs(sums) / 14 * 768, 1e-4)


def test_format_1_gets_its_divisor_as_intent():
    stored = json.loads(ascg.write(finish(total((4, 7, 7), (1, 2)).scalar("k", "49").div("n", "total", "k"))))
    assert node(ascg.read(json.dumps(stored)), "k").attrs["value"] == "49"
    document = ascg.read(json.dumps({**stored, "version": 1}))
    assert node(document, "k").attrs["value"] is size_of(1) * size_of(2)
    assert document.analysis().attrs(document.graphs[0].find("k"))["value"] == "49"


def test_a_scalar_that_only_looks_like_the_count_is_asked_about():
    document = finish(start((4, 64)).scalar("k", "0.125").mul("m", "a", "k").sum("n", "m", [1]))
    question = resize(document, AxisRef(0, 1), parse("16"))
    assert isinstance(question, Question) and question.details == ("k: value 0.125 would become 0.25, as 1/sqrt(z1).",)
    for answer, value in (("follow", "0.25"), ("keep", "0.125")):
        undo, _ = document.change(question.answers[answer].edit)
        assert (node(document, "k").attrs["value"], sizes_of(document)) == (value, [["4", "16"]])
        document.change(undo)
    assert not isinstance(resize(document, AxisRef(0, 0), parse("16")), Question)


def test_a_mean_over_a_symbol_becomes_a_mean_and_anything_else_is_refused_by_name():
    document = mean_in_two()
    assert assign(document, "z2=n") == [] and node(document, "n").op == "Mean"
    x, y = computed(reread(document, ".py"), n=9)
    assert_allclose(y, x.reshape(-1, 9).mean(1), 1e-4, 1e-6)

    unbiased = finish(MEANS["less one"][0]())
    assert [found.code for found in assign(unbiased, "z1=n")] == ["symbolic-value"]
    x, y = computed(unbiased)
    assert_allclose(y, x.reshape(4, 768).sum(1) / 767, 1e-4, 1e-6)
    with pytest.raises(Refusal, match="value of k is n - 1"):
        dumps(unbiased, ".py")


@pytest.mark.parametrize(
    ("assignments", "sizes"),
    [
        (["z2=16"], [["5", "16", "16"], ["80"]]),
        (["z1=3"], [["5", "3", "7"], ["15"]]),
        (["second.z0=160"], [["10", "16", "7"], ["160"]]),
        (["second.z0=85"], [["5", "17", "7"], ["85"]]),
        (["z2=1", "z2=3", "z0=1", "z1=1", "z0=2", "z1=4"], [["2", "4", "3"], ["8"]]),
    ],
)
def test_axes_are_shared_through_buffers(assignments, sizes):
    document = mean_in_two()
    assign(document, *assignments)
    assert (sizes_of(document), alarms(document)) == (sizes, [])
    x, y = computed(document)
    assert_allclose(y, x.reshape(len(y), -1).mean(1), 1e-4, 1e-6)


def test_a_flat_axis_that_cannot_be_shared_out_is_refused():
    with pytest.raises(Refusal, match=r"first\.z0 × first\.z1"):
        assign(mean_in_two(), "second.z0=81")


def test_an_axis_of_size_1_remembers_which_flat_axis_it_is_part_of():
    document = chain(finish(start((2, 3, 4), "first").abs("n", "a")), finish(start((2, 12)).sum("n", "a", [1])))
    assign(document, "z1=1")
    document = ascg.read(ascg.write(document))
    assign(document, "z1=5")
    assert sizes_of(document) == [["2", "5", "4"], ["2", "20"]]


def test_an_axis_and_a_symbol_are_renamed_and_removed_in_all_graphs():
    document = chain(*(finish(start((4, "m"), name).abs("n", "a")) for name in "ab"))
    document.change(shared.rename_axis(document, AxisRef(1, 1), "width"))
    document.change(shared.rename_symbol(document, 0, "m", "w"))
    assert [(g.header.axis_name(1), str(g.header.size(1))) for g in document.graphs[:2]] == [("width", "w")] * 2
    document = mean_in_two()
    document.change(shared.remove_axis(document, AxisRef(0, 0)))
    assert (sizes_of(document), alarms(document)) == ([["16", "7"], ["16"]], [])


def pair(second, **first):
    """Two walks over one Data."""
    builder = AscGraphBuilder().loops([3, 5, 7]).data("x", axes=[], shape=[]).load("a", "x", **first)
    return reread(finish(builder.load("b", "x", **second).broadcast("wide", "b", [1]).sub("n", "a", "wide")))


def test_a_stride_over_an_axis_that_is_held_still_follows_it():
    document = pair({"shape": [3, 1, 7], "strides": [35, 0, 1]})
    assign(document, "z1=6", "z2=4")
    x, y = computed(document)
    x = x.reshape(3, 6, 4)
    assert_allclose(y, (x - x[:, :1]).ravel(), 1e-5)


@pytest.mark.parametrize(("answer", "row"), [("follow", 5), ("keep", 4)])
def test_the_last_row_may_be_the_last_or_the_fifth(answer, row):
    document = pair({"shape": [3, 1, 7], "strides": [35, 0, 1], "offset": 28})
    with pytest.raises(Refusal, match="offset 28 would become 35"):
        assign(document, "z1=6")
    assign(document, f"z1=6:{answer}")
    x, y = computed(document)
    x = x.reshape(3, 6, 7)
    assert_allclose(y, (x - x[:, row : row + 1]).ravel(), 1e-5)


def test_two_stores_into_halves_of_one_buffer_follow():
    builder = start((4, 8)).neg("n", "a").store("s", "a", [4, 8], [16, 1]).store("t", "n", [4, 8], [16, 1], 8)
    document = builder.output("y", "s", 0).output("z", "t", 0).build()
    assign(document, "z1=3")
    x, y = computed(document)
    assert_allclose(y, np.hstack([x.reshape(4, 3), -x.reshape(4, 3)]).ravel())


def test_a_guess_between_reduced_axes_of_size_1_is_asked_about():
    document = reread(finish(start((1, 1)).sum("n", "a", [0])))
    with pytest.raises(Refusal, match="reduced axes"):
        assign(document, "z0=8")
    assign(document, "z0=8:follow")
    assert len(computed(document)[1]) == 1


@pytest.mark.parametrize(("outermost", "weight"), [(True, ["1", "1", "8"]), (False, ["1", "8", "1"])])
def test_a_new_axis_does_not_grow_a_weight(outermost, weight):
    builder = start((4, 8)).data("w", shape=[1, 8]).load("g", "w").broadcast("wide", "g", [0]).mul("n", "a", "wide")
    document = finish(builder)
    document.change(add_axis(document, 0, outermost=outermost))
    shapes = {name: document.analysis().views(document.graphs[0].find(name))[0].repeats for name in "wy"}
    assert [str(repeat) for repeat in shapes["w"]] == weight and alarms(document) == []
    assert str(shapes["y"][0 if outermost else -1]) == "s0"


def test_a_size_that_becomes_a_symbol_keeps_its_number_as_the_sample():
    document = mean_in_two()
    assign(document, "z0=rows", "z1=4*k")
    assert [dict(graph.header.samples) for graph in document.graphs[:2]] == [{"rows": 5, "k": 4}] * 2


@pytest.mark.parametrize("assignment", ["first.z1=9", "second.z1=9"])
def test_an_axis_that_only_a_divisor_uses_is_its_namesake(assignment):
    second = AscGraphBuilder("second").loops([4, 7]).data("x", shape=[4, 1]).load("a", "x").scalar("k", "7")
    document = reread(
        chain(finish(start((4, 7), "first").sum("n", "a", [1])), finish(second.div("n", "a", "k"))), ".py"
    )
    assert node(document, "k", 1).attrs["value"] is size_of(1)
    assign(document, assignment)
    x, y = computed(document)
    assert_allclose(y, x.reshape(4, 9).mean(1), 1e-4, 1e-6)


def test_a_stride_follows_an_axis_that_only_the_data_has():
    builder = AscGraphBuilder().loops([3, 7])
    rows = builder.extra_axis("rows", 5)
    document = finish(builder.data("x", axes=[0, rows, 1]).load("n", "x", [3, 7], [35, 1]))
    assign(document, "rows=6")
    x, y = computed(document)
    assert_allclose(y, x.reshape(3, 6, 7)[:, 0].ravel())


@pytest.mark.parametrize("assignment", ["a.z0=10", "b.z0=5", "c.z0=5"])
def test_a_resize_that_makes_two_graphs_agree_changes_only_its_own_side(assignment):
    document = chain(
        *(finish(start((rows, 7), name).abs("n", "a")) for name, rows in zip("abc", (5, 10, 10), strict=True))
    )
    assert assign(document, assignment) == [] == alarms(document)


@pytest.mark.parametrize("size", ["0", "1", "2", "-3"])
def test_a_divisor_in_a_later_graph_comes_back_from_any_size(size):
    document = mean_in_two()
    assign(document, f"z2={size}", "z2=9")
    assert node(document, "k", 1).attrs["value"] == "9.0"
