import pytest

from ascmodel import AscGraphBuilder, InputError
from ascmodel.document.edits import axes, nodes
from ascmodel.ir.node import Source
from ascmodel.symbols import parse


def analysis_of(sizes=(4, 6, 10), **load):
    builder = AscGraphBuilder().loops(sizes).data("x").load("ld", "x", **load).sum("total", "ld", [2])
    return builder.store("st", "total").output("y", "st").build().analysis()


def shown(analysis, name):
    (view,) = analysis.views(analysis.graph.find(name))
    return [str(repeat) for repeat in view.repeats], [str(stride) for stride in view.strides]


@pytest.mark.parametrize(
    ("load", "strides", "offset"),
    [
        ({}, ["6*n", "n", "1"], None),
        ({"strides": [1, 40, 4]}, ["1", "4*n", "4"], None),
        ({"strides": [60, 10, -1], "offset": 9}, ["6*n", "n", "-1"], "n - 1"),
        ({"shape": [4, 3, 10], "strides": [60, 10, 1]}, ["6*n", "n", "1"], None),
        ({"strides": [10, 0, 1]}, ["n", "0", "1"], None),
    ],
    ids=["contiguous", "permuted", "flipped", "sliced", "repeated"],
)
def test_memory_access_follows_a_resize(load, strides, offset):
    analysis = analysis_of(**load)
    analysis.apply(axes.resize_axis(analysis, 2, parse("n")))
    assert shown(analysis, "ld")[1] == strides
    assert analysis.attrs(analysis.graph.find("ld")).get("offset") is (offset and parse(offset))
    assert not any(node.is_pinned or node.leftover for node in analysis.graph.nodes.values())


def test_removing_an_axis_renumbers_the_rest():
    analysis = analysis_of(strides=[60, 10, -1], offset=9)
    analysis.apply(axes.remove_axis(analysis, 0))
    assert shown(analysis, "ld") == (["6", "10"], ["10", "-1"])
    assert (shown(analysis, "y"), analysis.findings()) == ((["6", "1"], ["1", "0"]), [])


def test_a_symbol_is_renamed_and_set_everywhere():
    analysis = analysis_of(("m", 6, "k"), offset="pad")
    analysis.apply(axes.rename_symbol(analysis, "pad", "N"))
    analysis.apply(axes.substitute_symbol(analysis, "k", parse("2*m")))
    assert analysis.attrs(analysis.graph.find("ld"))["offset"] is parse("N")
    assert shown(analysis, "ld")[1] == ["12*m", "2*m", "1"]
    with pytest.raises(InputError, match="still used by ld"):
        axes.remove_symbol(analysis, "N")
    with pytest.raises(InputError, match="already called"):
        axes.rename_symbol(analysis, "N", "m")


def test_an_axis_name_in_a_formula_stands_for_its_size():
    header = analysis_of().graph.header
    formula = axes.read_formula(header, "z1*z2 - 1")
    assert (header.resolve(formula).integer, axes.formula_text(header, formula)) == (59, "z1*z2 - 1")


def test_a_wire_that_would_close_a_cycle_is_refused_with_the_reason():
    analysis = analysis_of()
    find = analysis.graph.find
    with pytest.raises(InputError, match="ld already feeds st"):
        nodes.connect(analysis, Source(find("st")), find("ld"), 0)


def test_an_edit_stops_where_views_do_not_change():
    analysis = analysis_of()
    total = analysis.graph.find("total")
    _, touched = analysis.apply(nodes.update(analysis, total, "", op="Max"))
    assert total in touched and analysis.graph.find("y") not in touched
