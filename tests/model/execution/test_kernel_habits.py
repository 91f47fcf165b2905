"""Where a SoC's kernel departs from the usual meaning of its op."""

import numpy as np
import pytest

from ascmodel import AscGraphBuilder
from ascmodel.execution.run import run
from tests.model.execution.graphs import changed, finished, loaded


def on(soc, op, *operands, dtype=None):
    arrays = [np.array([value], name) for name, value in operands]
    builder = loaded([1], *(name for name, _ in operands))
    document = finished(builder.op(op, "it", [f"l{index}" for index in range(len(arrays))], dtype=dtype), "it")
    return ran(document, soc, *arrays)


def ran(document, soc, *arrays):
    document.swap("soc", soc)
    result = run(document, {}, {f"in{index}": array for index, array in enumerate(arrays)})
    return [value for array in result.outputs.values() for value in array.tolist()], [f.code for f in result.findings]


def f32(*values):
    return [("float32", value) for value in values]


DIFFERING = [
    ("Where", [("uint8", 2), *f32(5, 7)], None, 7, 5),
    ("Select", [("uint8", 255), *f32(5, 7)], None, 7, 5),
    ("MaskedFill", [*f32(5), ("uint8", 2), *f32(7)], None, 5, 7),
    ("Remainder", [("int32", 2**24 + 1), ("int32", 2)], None, 0, 1),
    ("FloorDiv", f32(1, 0.1), None, 10, 9),
    ("LogicalAnd", [("int32", 2), ("int32", 3)], None, 6, 1),
    ("LogicalOr", [("int32", 2), ("int32", 3)], None, 3, 1),
    ("Cast", [("int32", 2051)], "float16", 2052, 2050),
]


@pytest.mark.parametrize(("op", "operands", "dtype", "v1", "v2"), DIFFERING, ids=[case[0] for case in DIFFERING])
def test_each_soc_gives_its_own_value(op, operands, dtype, v1, v2):
    assert on("v1", op, *operands, dtype=dtype) == ([v1], [])
    assert on("v2", op, *operands, dtype=dtype) == ([v2], [])
    assert on(None, op, *operands, dtype=dtype)[1] == ["soc-dependent"]


def test_int32_to_float32_may_round_either_way_on_v2():
    assert on("v1", "Cast", ("int32", 2**24 + 3), dtype="float32") == ([2**24 + 4], [])
    assert on("v2", "Cast", ("int32", 2**24 + 3), dtype="float32") == ([2**24 + 2], ["cast-rounding"])


@pytest.mark.parametrize(
    ("soc", "op", "operands", "dtype", "expected"),
    [
        (None, "Cast", [("int32", -1)], "uint32", 2**32 - 1),
        (None, "Cast", [("uint8", 200)], "int8", -56),
        (None, "TruncDiv", f32(1, 0), None, 0),
        (None, "LegendrePolynomialP", [*f32(0.5), ("int32", -1)], None, 0),
        ("v1", "LogicalNot", f32(0.25), "float32", 0.75),
        ("v1", "FloorDiv", [("float16", 3), ("float16", 0.6)], None, 5),
    ],
)
def test_surprising_values(soc, op, operands, dtype, expected):
    assert on(soc, op, *operands, dtype=dtype) == ([expected], [])


def test_atan2_has_no_value_at_the_origin():
    assert on(None, "Atan2", *f32(0, 0)) == ([], ["undefined-result"])


def test_argmax_compares_int32_as_float32():
    document = finished(loaded([2], "int32").reduce("ArgMax", "it", "l0", [0]), "it")
    assert ran(document, "v1", np.array([2**24, 2**24 + 1], "int32"))[0] == [0]


def test_only_gather_on_v2_wraps_a_negative_index():
    builder = AscGraphBuilder().loops([3]).data("table", 0).data("index", 1, "int32")
    document = finished(builder.op("Gather", "it", ["table", "index"], attrs={"axis": 0}), "it")
    changed(document, "it", attrs={"axis": 0, "negative_index_support": True})
    arrays = np.array([5, 6, 7], "float32"), np.array([-1, 0, 1], "int32")
    assert ran(document, "v2", *arrays) == ([7, 5, 6], [])
    assert ran(document, "v1", *arrays) == ([], ["out-of-bounds"])
    assert ran(changed(document, "it", op="IndirectLoad"), "v2", *arrays) == ([], ["out-of-bounds"])
