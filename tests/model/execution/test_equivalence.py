import pytest

from ascmodel.execution.run.equivalence import compare_values
from tests.model.execution.graphs import finished, loaded


def scaled(factor, dtype="float32"):
    return finished(loaded([64], dtype).scalar("k", str(factor), dtype).mul("it", "l0", "k"), "it")


def masked(op, threshold):
    """-1e9 where the first input is above the threshold."""
    builder = loaded([400], "float32", "float32").op(op, "it", ["l0", "l1"]).scalar("low", "-1e9")
    builder.scalar("threshold", str(threshold)).op("Gt", "mask", ["l0", "threshold"])
    return finished(builder.select("out", "mask", "low", "it"), "out")


@pytest.mark.parametrize("threshold", [1.9, 0, -1.8])
def test_a_mask_does_not_hide_a_difference(threshold):
    assert not compare_values(masked("Add", threshold), masked("Mul", threshold)).agrees
    assert compare_values(masked("Add", threshold), masked("Add", threshold)).agrees


@pytest.mark.parametrize(("dtype", "near", "far"), [("float32", 1.00001, 1.0001), ("float16", 1.002, 1.02)])
def test_the_tolerance_is_as_documented(dtype, near, far):
    assert compare_values(scaled(1, dtype), scaled(near, dtype)).agrees
    assert not compare_values(scaled(1, dtype), scaled(far, dtype)).agrees


def test_the_rounding_of_large_terms_is_no_difference():
    def start():
        return loaded([4000], "float32", "float32").scalar("k", "12345.678")

    first = finished(start().add("sum", "l0", "l1").mul("it", "sum", "k"), "it")
    second = finished(start().mul("a", "l0", "k").mul("b", "l1", "k").add("it", "a", "b"), "it")
    assert compare_values(first, second).agrees


def test_nothing_but_nan_proves_nothing():
    comparison = compare_values(scaled("nan"), scaled("nan"))
    assert not comparison.agrees and comparison.outputs[0].is_all_nan
