import pytest

import ascmodel
from ascmodel import AscGraphBuilder, InputError
from ascmodel.ir.dtypes import dtype_name
from ascmodel.ops.catalogue import CATALOGUE


def loaded(dtype="float16"):
    return AscGraphBuilder("g").loops(["s0", "s1", 8]).data("x", dtype=dtype).load("ld", "x")


def view_of(builder, name, port=0):
    analysis = builder.build().analysis()
    view = analysis.views(analysis.graph.find(name))[port]
    return dtype_name(view.dtype), view.axes, [str(r) for r in view.repeats], [str(s) for s in view.strides]


def test_an_output_follows_its_store():
    builder = loaded().sum("total", "ld", [1]).store("st", "total").output("y", "st")
    assert view_of(builder, "y") == ("float16", (0, 1, 2), ["s0", "1", "8"], ["8", "0", "1"])


def test_positions_refer_to_the_input_after_a_transpose():
    builder = loaded().sum("total", "ld", [0]).transpose("t", "total", [1, 2, 0]).broadcast("b", "t", [2])
    assert view_of(builder.transpose("u", "b", [1, 2, 0]), "u")[1:3] == ((2, 0, 1), ["8", "s0", "s1"])


def test_comparison_and_selection_get_their_true_dtypes():
    builder = loaded().op("Gt", "mask", ["ld", "ld"]).select("pick", "mask", "ld", "ld")
    assert [view_of(builder, name)[0] for name in ("mask", "pick")] == ["uint8", "float16"]


def test_a_split_output_can_be_named_everywhere():
    builder = loaded().split("sp", "ld", [{"repeats": ["s0", "s1", size]} for size in (3, 5)])
    assert view_of(builder.output("y", "sp:1"), "y")[2] == ["s0", "s1", "5"]


def test_a_transposed_matmul_and_a_convolution_derive_their_shapes():
    product = loaded().op("BatchMatMul", "m", ["ld", "ld"], attrs={"adj_x2": 1})
    assert view_of(product, "m")[2] == ["s0", "s1", "s1"]
    conv = (
        AscGraphBuilder().loops([1, 3, 32, 32]).data("x").data("w", shape=[16, 3, 3, 3]).load("lx", "x").load("lw", "w")
    )
    conv.op("Conv2D", "c", ["lx", "lw"], attrs={"strides": (1, 1, 2, 2), "pads": (1, 1, 1, 1)})
    assert view_of(conv, "c")[2] == ["1", "16", "16", "16"]


@pytest.mark.parametrize("op", CATALOGUE)
def test_every_op_of_the_catalogue_derives_a_view_for_each_output(op):
    spec = CATALOGUE[op]
    analysis = loaded().op(op, "n", ["ld"] * len(spec.inputs)).build().analysis()
    views = analysis.views(analysis.graph.find("n"))
    assert len(views) >= len(spec.outputs) and all(view.is_parallel and view.axes for view in views)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda b: b.sum("n", "ld", [3]), r"sum\('n', 'ld', \[3\]\): Position 3 is out of range"),
        (lambda b: b.abs("n", "nope"), r"abs\('n', 'nope'\): There is no node called nope"),
        (lambda b: b.abs("ld", "ld"), "already a node called ld"),
        (lambda b: b.abs("n", "ld:1"), "no output 1"),
        (lambda b: b.transpose("n", "ld", [0, 1]), "each of the 3 positions"),
        (lambda b: b.op("Add", "n", ["ld"]), "takes 2 inputs"),
        (lambda b: b.cast("n", "ld", "flaot"), "not a dtype"),
        (lambda b: b.data("n", shape=[4]), "one entry for each of its 3 axes"),
        (lambda b: b.load("n", "x", offset="s0 +"), r"load\('n'"),
    ],
)
def test_a_bad_call_is_named_and_changes_nothing(call, words):
    builder = loaded()
    with pytest.raises(InputError, match=words):
        call(builder)
    assert builder.build() == loaded().build()


def test_save_and_load_are_the_way_in_and_out(tmp_path):
    document = loaded().store("st", "ld").output("y", "st").build()
    ascmodel.save(document, tmp_path / "g.ascg")
    assert ascmodel.load(tmp_path / "g.ascg") == document
