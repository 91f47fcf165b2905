"""Mends and resizes of a toolchain file give what was plainly meant."""

import numpy as np
import pytest

from ascmodel import AscGraphBuilder
from ascmodel.execution.run import run
from ascmodel.formats.dispatch import dumps, loads
from ascmodel.ir.dtypes import BOOL
from ascmodel.ir.node import Access, Params, Source
from ascmodel.symbols import parse
from tests.model.analysis.test_checks import alarms, changed, finish, on_soc, pair, resize, start

A = np.arange(6, dtype=np.float32).reshape(2, 3) + 0.25
COLUMN = A[:, :1]


def reread(document):
    return loads(dumps(document, ".pbtxt")[0])


def computed(document, *inputs):
    assert alarms(document) == []
    return run(document, inputs={f"in{index}": array for index, array in enumerate(inputs)}).outputs["out0"]


def stored(builder, source, **view):
    return builder.store("n", source, **view).output("y", "n").build()


MENDS = {
    "the stated dtype wins": (
        lambda: finish(pair((2, 3), "float16").op("Add", "n", ["lb", "la"], dtype="float32")),
        (A + 1e-4, A.astype(np.float16)),
        2 * A + 1e-4,
    ),
    "the stated axis order wins": (
        lambda: finish(pair((2, 3), axes=[1, 0]).op("Add", "n", ["lb", "la"], [2, 3], follow_index=1)),
        (A, A.T.copy()),
        2 * A,
    ),
    "repeats that change places are a transpose": (
        lambda: finish(start((2, 3)).op("Transpose", "n", ["la"], [3, 2])),
        (A,),
        A.T,
    ),
    "one Load serves both inputs": (
        lambda: finish(AscGraphBuilder().loops([2, 3]).data("a").mul("n", "a", "a")),
        (A,),
        A * A,
    ),
    "a Store is filled to its own width": (
        lambda: stored(AscGraphBuilder().loops([2, 3]).data("a", shape=[2, 1]).load("la", "a"), "la", shape=[2, 6]),
        (COLUMN,),
        COLUMN.repeat(6, 1),
    ),
    "a Store keeps its layout": (lambda: stored(start((2, 3)), "la", shape=[2, 2], strides=[1, 2]), (A,), A.T),
    "a comparison gives the SoC's truth type": (
        lambda: on_soc(changed(finish(pair((2, 3)).op("Gt", "n", ["la", "lb"])), "n", params=Params(BOOL)), "v1"),
        (A, 4 - A),
        A > 2,
    ),
}


@pytest.mark.parametrize("name", MENDS)
def test_one_mend_computes_what_was_meant(name):
    make, inputs, expected = MENDS[name]
    document = make()
    document.apply(alarms(document)[0].fix.apply(document.graphs[0]))
    np.testing.assert_allclose(computed(document, *inputs), expected.ravel(), rtol=1e-6)


def test_no_cast_is_offered_that_the_soc_lacks():
    (finding,) = alarms(on_soc(finish(pair(dtype="int8").add("n", "la", "lb")), "v1"))
    assert (finding.code, finding.fix) == ("dtype-mismatch", None)


def test_a_broadcast_covers_an_axis_that_had_size_1():
    document = reread(finish(start((1, 3)).scalar("two", 2).broadcast("twos", "two").mul("n", "twos", "la")))
    resize(document, 0, "2")
    np.testing.assert_allclose(computed(document, A), 2 * A.ravel())


def test_a_load_keeps_the_order_of_a_data_that_had_an_axis_of_size_1():
    builder = AscGraphBuilder().loops([1, 3]).data("a", axes=[1, 0]).load("n", "a")
    document = reread(changed(finish(builder), "n", params=Params(access=Access(order=(1, 0)))))
    resize(document, 0, "2")
    np.testing.assert_allclose(computed(document, A.T.copy()), A.ravel())


def test_a_concat_along_an_axis_of_size_1_is_not_taken_as_reduced():
    assert alarms(reread(finish(start((1, 1)).concat("both", ["la", "la"], 1).sum("n", "both", [0])))) == []


def test_the_halves_of_a_concat_follow_a_compound_size():
    builder = (
        start((2, "k + 1")).concat("both", ["la", "la"], 1).split("halves", "both", [{"repeats": [2, "k + 1"]}] * 2)
    )
    document = reread(finish(builder.add("n", "halves:0", "halves:1")))
    resize(document, 1, "m + 3")
    assert document.analysis().views(document.graphs[0].find("n"))[0].repeats[1] is parse("m + 3")


def test_an_op_that_lacks_an_input_is_not_run():
    document = changed(finish(start((2, 2)).op("MatMul", "n", ["la", "la"])), "n", inputs=(Source(1),))
    assert [found.code for found in run(document).findings] == ["unconnected-input"]
