"""Each op against plain NumPy, `math` or a tabulated value."""

import math

import ml_dtypes
import numpy as np
import pytest

from ascmodel import AscGraphBuilder
from ascmodel.execution.run import run
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.ops.families import FAMILIES
from ascmodel.ops.values.formulas import FORMULAS
from tests.model.execution.graphs import changed, finished, loaded

RANDOM = np.random.default_rng(1)


def computed(document, *arrays, **sizes):
    result = run(document, sizes, {f"in{index}": array for index, array in enumerate(arrays)})
    assert result.is_complete, result.findings
    return list(result.outputs.values())


def applied(op, *arrays, dtype=None, **attrs):
    arrays = [np.asarray(array, getattr(array, "dtype", np.float32)) for array in arrays]
    builder = loaded([arrays[0].size], *(array.dtype.name for array in arrays))
    builder.op(op, "it", [f"l{index}" for index in range(len(arrays))], dtype=dtype, attrs=attrs)
    return run(finished(builder, "it"), {}, {f"in{index}": array for index, array in enumerate(arrays)})


def ints(*values, dtype=np.int32):
    return np.array(values, dtype)


LIKE_MATH = (
    "Acos Asin Asinh Atan Atanh Ceil Cos Cosh Erf Erfc Exp Exp2 Floor Lgamma Log10 Log1p Log2 Sin Sinh Sqrt Tan Tanh "
    "Trunc"
)
OF_ONE = {
    **{op: getattr(math, op.lower()) for op in LIKE_MATH.split()},
    "Erfcx": lambda x: math.exp(x * x) * math.erfc(x),
    "Expm": math.expm1,
    "Gelu": lambda x: x / 2 * (1 + math.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))),
    "Ln": math.log,
    "Ndtr": lambda x: math.erfc(-x / math.sqrt(2)) / 2,
    "Reciprocal": lambda x: 1 / x,
    "Rsqrt": lambda x: x**-0.5,
    "Sigmoid": lambda x: (1 + math.tanh(x / 2)) / 2,
    "SphericalBesselJ0": lambda x: math.sin(x) / x,
    "Square": lambda x: x * x,
    **dict.fromkeys(("Pad", "RemovePad", "Ub2ub"), lambda x: x),
}
AT_ONE = {
    "Acosh": 0,
    "AiryAi": 0.1352924163,
    "BesselJ0": 0.7651976866,
    "BesselJ1": 0.4400505857,
    "BesselY0": 0.0882569642,
    "BesselY1": -0.7812128213,
    "Digamma": -0.5772156649,
    "ModifiedBesselI0": 1.2660658778,
    "ModifiedBesselI1": 0.5651591040,
    "ModifiedBesselK0": 0.4210244382,
    "ModifiedBesselK1": 0.6019072302,
    "ScaledModifiedBesselK0": 0.4210244382 * math.e,
    "ScaledModifiedBesselK1": 0.6019072302 * math.e,
}
A, B, HALVES, ODD = [7, -7, 7, -7], [2, 2, -2, -2], [0.5, 1.5, -2.5, -2.7], [1, math.inf, math.nan]
MASK = ints(1, 0, 0, 1, dtype=np.uint8)
WORKED = [
    *((op, [[0.3, 0.8]], [function(0.3), function(0.8)]) for op, function in OF_ONE.items()),
    *((op, [[1]], [value]) for op, value in AT_ONE.items()),
    ("Abs", [A], [7] * 4),
    ("Neg", [A], [-7, 7, -7, 7]),
    ("Relu", [A], [7, 0, 7, 0]),
    ("Sign", [A], [1, -1, 1, -1]),
    ("SignBit", [[-0.0, 0.0, -1]], [1, 0, 1]),
    ("Add", [A, B], [9, -5, 5, -9]),
    ("Sub", [A, B], [5, -9, 9, -5]),
    ("Mul", [A, B], [14, -14, -14, 14]),
    ("Div", [A, B], [3.5, -3.5, -3.5, 3.5]),
    ("TrueDiv", [ints(*A), ints(*B)], [3.5, -3.5, -3.5, 3.5]),
    ("FloorDiv", [A, B], [3, -4, -4, 3]),
    ("FloorDiv", [ints(*A), ints(*B)], [3, -4, -4, 3]),
    ("TruncDiv", [A, B], [3, -3, -3, 3]),
    ("Remainder", [A, B], [1, 1, -1, -1]),
    ("Remainder", [ints(*A), ints(*B)], [1, 1, -1, -1]),
    ("Mod", [A, B], [1, -1, 1, -1]),
    ("Fmod", [A, B], [1, -1, 1, -1]),
    ("Pow", [A, B], [49, 49, 1 / 49, 1 / 49]),
    ("Maximum", [A, B], [7, 2, 7, -2]),
    ("Minimum", [A, B], [2, -7, -2, -7]),
    ("CopySign", [A, B], [7, 7, -7, -7]),
    ("Hypot", [[3], [4]], [5]),
    ("Atan2", [[0, -1, -1], [1, -0.0, -1]], [math.pi / 2, math.pi, -3 * math.pi / 4]),
    ("Fma", [[2], [3], [4]], [10]),
    ("ClipByValue", [[0, 2, 5, 0], [1, 1, 1, 4], [3, 3, 3, 3]], [1, 2, 3, 4]),
    ("Round", [HALVES], [0, 2, -2, -3]),
    ("RoundToInt", [HALVES], [0, 2, -2, -3]),
    ("TruncToInt", [HALVES], [0, 1, -2, -2]),
    ("FloorToInt", [HALVES], [0, 1, -3, -3]),
    ("Ceil2Int", [HALVES], [1, 2, -2, -2]),
    *((op, [[1, 2, 3], [2, 2, 2]], truth) for op, truth in {"Eq": [0, 1, 0], "Ne": [1, 0, 1], "Lt": [1, 0, 0]}.items()),
    *((op, [[1, 2, 3], [2, 2, 2]], truth) for op, truth in {"Le": [1, 1, 0], "Gt": [0, 0, 1], "Ge": [0, 1, 1]}.items()),
    ("IsFinite", [ODD], [1, 0, 0]),
    ("IsInf", [ODD], [0, 1, 0]),
    ("Isnan", [ODD], [0, 0, 1]),
    ("LogicalAnd", [[0, 2, 2], [3, 0, 3]], [0, 0, 1]),
    ("LogicalOr", [[0, 2, 0], [3, 0, 0]], [1, 1, 0]),
    ("LogicalXor", [[0, 2, 2], [3, 0, 3]], [1, 1, 0]),
    ("LogicalNot", [[0, 2]], [1, 0]),
    ("BitwiseAnd", [ints(6), ints(3)], [2]),
    ("BitwiseOr", [ints(6), ints(3)], [7]),
    ("BitwiseXor", [ints(6), ints(3)], [5]),
    ("Xor", [ints(6, dtype=np.int16), ints(3, dtype=np.int16)], [5]),
    ("BitwiseNot", [ints(6)], [-7]),
    ("LShift", [ints(3, dtype=np.uint64), ints(2, dtype=np.int64)], [12]),
    ("RShift", [ints(-8), ints(2)], [-2]),
    ("Where", [MASK, A, B], [7, 2, -2, -7]),
    ("Select", [MASK, A, B], [7, 2, -2, -7]),
    ("MaskedFill", [A, MASK, B], [2, -7, 7, -2]),
    ("Erfinv", [[math.erf(0.5)]], [0.5]),
    ("Ndtri", [[0.975]], [1.959964]),
    ("Igamma", [[1], [2]], [1 - math.exp(-2)]),
    ("Igammac", [[1], [2]], [math.exp(-2)]),
    ("Zeta", [[2], [1]], [math.pi**2 / 6]),
    ("LaguerrePolynomialL", [[3], ints(2)], [(9 - 12 + 2) / 2]),
    ("LegendrePolynomialP", [[3], ints(2)], [(27 - 1) / 2]),
]
ANGLE = math.acos(2 * 0.8 - 1)
WITH_ATTRIBUTES = [
    ("Axpy", [[1], [2]], {"alpha": 0.25}, 1.5),
    ("LeakyRelu", [[-2]], {"negative_slope": 0.25}, -0.5),
    ("ShiftedChebyshevPolynomialT", [[0.8]], {"n": 3}, math.cos(3 * ANGLE)),
    ("ShiftedChebyshevPolynomialU", [[0.8]], {"n": 3}, math.sin(4 * ANGLE) / math.sin(ANGLE)),
    ("ShiftedChebyshevPolynomialV", [[0.8]], {"n": 3}, math.cos(3.5 * ANGLE) / math.cos(ANGLE / 2)),
    ("ShiftedChebyshevPolynomialW", [[0.8]], {"n": 3}, math.sin(3.5 * ANGLE) / math.sin(ANGLE / 2)),
]


@pytest.mark.parametrize(("op", "operands", "expected"), WORKED, ids=[case[0] for case in WORKED])
def test_elementwise(op, operands, expected):
    np.testing.assert_allclose(applied(op, *operands).outputs["out0"], expected, rtol=1e-5)


@pytest.mark.parametrize(("op", "operands", "attrs", "expected"), WITH_ATTRIBUTES)
def test_elementwise_with_attributes(op, operands, attrs, expected):
    np.testing.assert_allclose(applied(op, *operands, **attrs).outputs["out0"], [expected], rtol=1e-4)


def test_every_elementwise_op_is_tested_or_refused():
    assert {case[0] for case in (*WORKED, *WITH_ATTRIBUTES)} | {"Frexp"} == set(FORMULAS)
    assert {op for op, spec in CATALOGUE.items() if spec.family is FAMILIES["elementwise"]} - set(FORMULAS) == {
        "Cast",
        "Nop",
    }


@pytest.mark.parametrize("op", sorted(FORMULAS))
def test_random_inputs_suit_each_op_in_each_dtype(op):
    spec = CATALOGUE[op]
    for row in (row for rows in spec.socs.values() for row in rows):
        for dtype in row[spec.inputs[-1].type_var].split():
            chosen = {var: names.split()[0] for var, names in row.items()} | {spec.inputs[-1].type_var: dtype}
            builder = loaded([40], *(chosen[port.type_var] for port in spec.inputs))
            builder.op(op, "it", [f"l{index}" for index in range(len(spec.inputs))], attrs=dict.fromkeys(spec.attrs, 2))
            result = run(finished(builder, "it"))
            assert not result.findings, dtype
            assert np.isfinite(result.outputs["out0"].astype(float)).all(), dtype


def test_frexp_has_two_outputs():
    document = finished(loaded([2]).op("Frexp", "it", ["l0"]), "it:0", "it:1")
    assert [array.tolist() for array in computed(document, np.array([8, -0.375]))] == [[0.5, -0.75], [4, -1]]


@pytest.mark.parametrize(("dtype", "step"), [(np.float16, 2**-10), (ml_dtypes.bfloat16, 2**-7)])
def test_each_node_rounds_to_its_own_dtype(dtype, step):
    name = np.dtype(dtype).name
    document = finished(loaded([2], name, name).add("sum", "l0", "l1").sub("back", "sum", "l0"), "back")
    (result,) = computed(document, np.ones(2), np.array([step / 2, step]))
    assert (result.dtype, result.tolist()) == (dtype, [0, step])


def test_casts():
    assert applied("Cast", [1.9, -1.9], dtype="int32").outputs["out0"].tolist() == [1, -1]
    assert applied("Cast", [2049, 2051, 1e6], dtype="float16").outputs["out0"].tolist() == [2048, 2052, math.inf]
    assert applied("Cast", [0, 0.5], dtype="bool").outputs["out0"].tolist() == [False, True]


@pytest.mark.parametrize(
    ("op", "operands", "dtype"),
    [
        ("Cast", [[1, 2**31]], "int32"),
        ("Cast", [[1, math.nan]], "int32"),
        ("Cast", [ints(1, -1)], "uint8"),
        ("FloorDiv", [ints(1, 1), ints(1, 0)], None),
        ("LShift", [ints(1, 1), ints(1, 32)], None),
        ("Pow", [ints(2, 2), ints(1, -1)], None),
    ],
)
def test_results_that_are_not_established_are_refused(op, operands, dtype):
    result = applied(op, *operands, dtype=dtype)
    (finding,) = result.findings
    assert (result.outputs, finding.code, finding.place.node) == ({}, "undefined-result", "it")
    assert "Element [1]" in finding.message


@pytest.mark.parametrize("axes", [[0], [2], [0, 1], [0, 1, 2]])
@pytest.mark.parametrize("op", ["Sum", "Max", "Min", "Prod", "Mean", "Any", "All"])
def test_reductions(op, axes):
    x = RANDOM.integers(0, 2, (2, 3, 4)) if op in ("Any", "All") else RANDOM.random((2, 3, 4)) + 0.5
    (result,) = computed(finished(loaded([2, 3, 4]).reduce(op, "it", "l0", axes), "it"), x)
    np.testing.assert_allclose(result, getattr(np, op.lower())(x, tuple(axes)).ravel(), rtol=1e-5)


def test_argmax_warns_of_ties():
    document = finished(loaded([2, 3]).reduce("ArgMax", "it", "l0", [1]), "it")
    clear, tied = (run(document, {}, {"in0": np.array([[1, 5, 2], [last, 0, 9]])}) for last in (3, 9))
    assert (clear.outputs["out0"].tolist(), clear.outputs["out0"].dtype, clear.findings) == ([1, 2], np.int64, [])
    assert (tied.outputs["out0"].tolist(), tied.findings) == ([1, 0], [])


def test_softmax_runs_on_the_last_axis():
    x = RANDOM.random((3, 4)) * 200
    (result,) = computed(finished(loaded([3, 4]).op("Softmax", "it", ["l0"]), "it"), x)
    np.testing.assert_allclose(result, (np.exp(x) / np.exp(x).sum(1, keepdims=True)).ravel(), atol=1e-5)


def test_transpose():
    x = np.arange(24).reshape(2, 3, 4)
    (result,) = computed(finished(loaded([2, 3, 4]).transpose("it", "l0", [2, 0, 1]), "it"), x)
    assert result.tolist() == x.transpose(2, 0, 1).ravel().tolist()


@pytest.mark.parametrize("dim", [0, 1])
def test_concat(dim):
    x, y = np.arange(6).reshape(2, 3), -np.arange(6).reshape(2, 3)
    (result,) = computed(finished(loaded([2, 3], "int32", "int32").concat("it", ["l0", "l1", "l0"], dim), "it"), x, y)
    assert result.tolist() == np.concatenate([x, y, x], dim).ravel().tolist()


def test_split():
    x = np.arange(10).reshape(2, 5)
    builder = loaded([2, 5]).split("it", "l0", [{"repeats": [2, 1]}, {"repeats": [2, 4]}])
    pieces = computed(finished(builder, "it:0", "it:1"), x)
    assert [piece.tolist() for piece in pieces] == [piece.ravel().tolist() for piece in np.split(x, [1], 1)]


def gathering(axis):
    builder = AscGraphBuilder().loops([4, 5])
    extra = builder.extra_axis("picks", 3)
    builder.data("table", 0).data("ids", 1, "int64", axes=[extra])
    return finished(builder.gather("it", "table", "ids", axis), "it")


@pytest.mark.parametrize("axis", [0, 1])
def test_gather(axis):
    result = run(gathering(axis))
    expected = np.take(result.inputs["in0"].reshape(4, 5), result.inputs["in1"], axis)
    assert result.outputs["out0"].tolist() == expected.ravel().tolist()


def test_gather_wraps_negative_indices_only_when_told():
    inputs = {"table": np.arange(20), "ids": np.array([0, -1, 2])}
    (finding,) = run(gathering(0), {}, inputs).findings
    assert finding.message == "Element [1] of its indices is -1, but the table takes 0 to 3."
    wrapping = changed(gathering(0), "it", attrs={"axis": 0, "negative_index_support": True})
    assert run(wrapping, {}, inputs).outputs["out0"][5] == 15


def test_indirect_load():
    builder = AscGraphBuilder().loops([2, 3]).data("table", 0, shape=[4, 5]).data("ids", 1, "int64")
    result = run(finished(builder.op("IndirectLoad", "it", ["table", "ids"], attrs={"axis": 1}), "it"))
    table, ids = result.inputs["in0"].reshape(4, 5), result.inputs["in1"].reshape(2, 3)
    assert result.outputs["out0"].tolist() == [table[row, index] for row in range(2) for index in ids[row]]


def test_matmul_with_transpose_bias_and_relu():
    builder = AscGraphBuilder().loops([2, 3])
    inner = builder.extra_axis("k", 4)
    for index, (name, axes) in enumerate({"a": [0, inner], "b": [1, inner], "c": [1]}.items()):
        builder.data(name, index, axes=axes).load(f"l{name}", name)
    builder.op("MatMulBias", "it", ["la", "lb", "lc"], attrs={"transpose_x2": 1, "has_relu": 1})
    a, b, c = RANDOM.normal(size=(2, 4)), RANDOM.normal(size=(3, 4)), RANDOM.normal(size=3)
    (result,) = computed(finished(builder, "it"), a, b, c)
    np.testing.assert_allclose(result, np.maximum(a @ b.T + c, 0).ravel(), atol=1e-5)


def test_scalars():
    builder = loaded(["n"], "int64").scalar("big", 2**60 + 1, "int64").scalar_data("given", 1, "int64")
    builder.op("IndexExpr", "size", [], dtype="int64", attrs={"expr": 0})
    document = finished(builder.add("a", "l0", "big").add("b", "a", "given").add("c", "b", "size"), "c")
    assert computed(document, np.array([0, 100]), np.array(10), n=2)[0].tolist() == [2**60 + 13, 2**60 + 113]
