"""Formulas against NumPy, which runs the same text."""

import numpy as np
import pytest

from ascmodel import InputError, Severity, load, loads
from ascmodel.execution.program import program_of
from ascmodel.execution.run import run
from ascmodel.formula.reader import read_formula
from ascmodel.storage.kinds import kind_of_text
from tests.model.formula.printing import assert_same, executed

SIZES = {"a": 3, "b": 4, "c": 6}
RMS_NORM = """def rms_norm(x: "float16[b, s, 4096]", w: "float16[4096]"):
    h = x.float()
    return w * (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + 1e-6)).to(x.dtype)
"""


def function(body, arguments='x: "float32[a, b, c]"'):
    *lines, last = body.split("; ")
    return "\n    ".join([f"import numpy as np\ndef f({arguments}):", *lines, f"return {last}"])


def computed(text, *inputs, soc=None):
    document = read_formula(text, soc)
    # The toolchain takes no matrix product inside a fused kernel, but that has its values all the same.
    assert {found.code for found in document.findings() if found.severity is Severity.ERROR} <= {"compile-matmul-mix"}
    sizes = {name: SIZES[name] for name in program_of(document).symbols}
    result = run(document, sizes, {f"in{index}": array.ravel() for index, array in enumerate(inputs)})
    assert result.is_complete, result.findings
    return result


def ops(document):
    return [node.op for graph in document.graphs for _, node in graph.ordered()]


X = np.random.default_rng(0).normal(size=(3, 4, 6)).astype(np.float32)


def test_the_graph_is_what_one_would_draw():
    document = loads(RMS_NORM)
    (graph,) = document.graphs
    assert [axis.size.text for axis in graph.header.axes] == ["b", "s", "4096"]
    assert sorted(ops(document)) == sorted(
        [
            "Data",
            "Data",
            "Load",
            "Load",
            "Cast",
            "Mul",
            "Mean",
            "Scalar",
            "Add",
            "Rsqrt",
            "Broadcast",
            "Mul",
            "Cast",
            "Broadcast",
            "Mul",
            "Store",
            "Output",
        ]
    )
    assert [(graph.nodes[graph.find(name)].op) for name in ("x", "w", "h")] == ["Data", "Data", "Cast"]
    assert not any(node.is_pinned for node in graph.nodes.values())
    assert document.formula.part((0, graph.find("mean"))) == "h.pow(2).mean(-1, keepdim=True)"


def test_views_fold_into_the_load_and_common_parts_come_once():
    text = function("np.exp(x[1:, ::-1].swapaxes(0, 2)) / (np.exp(np.flip(x, 1)[1:].transpose(2, 1, 0)) + 1)")
    assert ops(loads(text)) == ["Data", "Load", "Exp", "Scalar", "Add", "Div", "Store", "Output"]


@pytest.mark.parametrize("shape", ["a, b, c", "3, 4, 6"])
@pytest.mark.parametrize(
    "body",
    [
        "x.var(-1), x.std(axis=(0, 2), ddof=1), x.max(1)",
        "x - x.mean(0), x / x.sum()",
        "x.sum(-1) / x.shape[-1]",
        "np.stack([-x[..., 1::2], x[..., ::2]], -1).reshape(x.shape) * x",
        "np.concatenate([x, x * 2], 1).sum(1)",
        "(x + 1).reshape(x.shape[2], -1), np.repeat(x, 2, 1), np.tile(x, (2, 1, 1))",
        "np.pad(np.roll(x, 1, -1), ((0, 0), (1, 0), (0, 2)), constant_values=7)",
        "y = x * 2; y[:, 1:3] = 0; y[y < 0] = 1; y += x; y",
        "y = np.zeros_like(x); y[..., ::2] = x[..., 1::2]; y[1] *= 2; y",
        "x @ x.swapaxes(1, 2), np.einsum('abc,abc->b', x, x)",
        "x[:, -9:], x[:, :9], x[:, :-9:-2], x[-1, None, ..., 5]",
        "(x > 0).sum(-1), (x > 1).any(0), (x * 40).astype(np.int8)",
        "x, x",
        "x[..., :3] * np.array([1, 2.5, -3], np.float32)",
    ],
)
def test_agrees_with_numpy(body, shape):
    text = function(body, f'x: "float32[{shape}]"')
    assert_same(executed(text, SIZES, [X])[0], list(computed(text, X).outputs.values()), 1e-5)


@pytest.mark.parametrize("name", ["round", "floor", "ceil", "trunc", "log1p", "expm1", "exp2", "log2"])
def test_ops_that_the_chosen_soc_lacks_are_replaced(name):
    x = np.array([-2.5, -0.5, 1e-7, 0.009, 0.011, 0.5, 1.5, 2.9999, 40, 2**23 + 1], np.float32)
    text = function(f"np.{name}(x)", 'x: "float32[10]"')
    np.testing.assert_allclose(computed(text, x, soc="v1").outputs["out0"], executed(text, {}, [x])[0][0], 2e-5)


def test_bfloat16_is_rounded_before_an_op_that_steps():
    text = 'def f(x: "bfloat16[1]", y: "bfloat16[1]"):\n    return torch.floor(x + y), x + y >= 4'
    outputs = computed(text, np.array([3.984375]), np.array([0.01171875])).outputs
    assert [float(each[0]) for each in outputs.values()] == [4, 1]


def test_a_cast_by_way_of_another_dtype_does_not_round_twice():
    x = np.array([2.9999, -0.9999], np.float32)
    assert computed(function("x.astype(np.int8)", 'x: "float32[2]"'), x, soc="v1").outputs["out0"].tolist() == [2, 0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x.var(dim=-1)", X.var(-1, ddof=1)),
        ("x.var(axis=-1)", X.var(-1)),
        ("torch.exp(x).var(axis=-1)", np.exp(X).var(-1, ddof=1)),
        ("x.max(dim=-1).values", X.max(-1)),
        ("x.transpose(0, 1)", X.swapaxes(0, 1)),
        ("x.float().repeat(1, 1, 2)", np.tile(X, 2)),
        ("torch.cat(x.chunk(2, -1)[::-1], -1)", np.roll(X, 3, -1)),
        ("F.linear(x, x[0], x[0, :, 0])", X @ X[0].T + X[0, :, 0]),
        ("F.softmax(x, 0)", np.exp(X) / np.exp(X).sum(0)),
        ("F.layer_norm(x, x.shape[-1:])", (X - X.mean(-1, keepdims=True)) / np.sqrt(X.var(-1, keepdims=True) + 1e-5)),
        ("F.smooth_l1_loss(x, x * 0)", np.where(abs(X) < 1, X * X / 2, abs(X) - 0.5).mean()),
    ],
)
def test_a_method_has_the_meaning_of_the_library_that_the_text_is_written_for(text, expected):
    result = computed(f'def f(x: "float32[a, b, c]"):\n    return {text}', X)
    np.testing.assert_allclose(result.outputs["out0"], expected.ravel(), 1e-4, 1e-5)


@pytest.mark.parametrize(
    ("first", "second", "body", "dtype"),
    [
        ("float16[4]", "int32[4]", "torch.add(x, y)", "float16"),
        ("float16[4]", "int32[4]", "np.add(x, y)", "float32"),
        ("float16[4]", "float32[]", "torch.mul(x, y)", "float16"),
        ("float16[4]", "float32[]", "np.multiply(x, y)", "float32"),
        ("float16[4]", "bfloat16[4]", "x * y", "float32"),
        ("int32[4]", "int32[4]", "x / y", "float32"),
        ("uint8[4]", "int8[4]", "x + y", "int16"),
        ("bool[4]", "int32[4]", "x * 0.5", "float32"),
    ],
)
def test_promotion(first, second, body, dtype):
    document = loads(f'def f(x: "{first}", y: "{second}"):\n    return {body}')
    assert (
        run(document, inputs={"in0": np.ones(4), "in1": np.ones(4 if "4" in second else 1)}).outputs["out0"].dtype
        == dtype
    )


@pytest.mark.parametrize(
    "around",
    [
        "import scipy.special as sp\ndef f({x}):\n    return (x + 0 * sp.erf(x)).var(axis=-1)",
        "import numpy as xp\ndef f({x}):\n    return xp.asarray(x).var(-1)",
        "def reference(x):\n    return torch.var(x)\ndef f({x}):\n    return np.asarray(x).var(-1)\ntorch.randn(3)",
        "def f({x}):\n    return np.var(x, -1) if isinstance(x.shape[0], int) and isinstance(0.5, float) else x",
        "def f({x}):\n    one = np.sum(x * 0) + 1\n    other = one\n    other += 1\n    return x.var(-1) * one",
    ],
)
def test_numpy_keeps_its_meaning_whatever_stands_around_it(around):
    result = computed(around.format(x='x: "float32[a, b, c]"'), X)
    np.testing.assert_allclose(result.outputs["out0"], X.var(-1).ravel(), 1e-5)


def test_helpers_constants_and_trial_lines():
    text = """
import torch
HIDDEN, EPS = 6, 0.5

def scaled(t, by=2):
    return t * by

def kernel(x: "float32[a, b, HIDDEN]", unused: "int8[2]", scale: float, steps: int = 2):
    for _ in range(steps):
        x = scaled(x) + EPS
    return {"y": x * scale}

sample = torch.randn(3, 4, HIDDEN)
print(kernel(sample, None, 1.0))
"""
    result = computed(text, X, np.zeros(2), np.array([3.0]))
    np.testing.assert_allclose(result.outputs["out0"], ((X * 2 + 0.5) * 2 + 0.5).ravel() * 3, 1e-6)


@pytest.mark.parametrize(
    ("body", "soc", "wanted"),
    [
        ("x @ w.T + v", "v1", "BatchMatMulBias"),
        ("np.tanh(x @ w.T) * 2", "v2", "BatchMatMul"),
        ("x - x.mean(0) + x.max(1, keepdims=True)", "v1", "AscBackend"),
        ("np.round(x / 3).clip(-128, 127).astype(np.int8)", None, "ClipByValue"),
    ],
)
def test_the_graph_is_one_that_compiles(body, soc, wanted):
    text = function(body, 'x: "float32[a, b, c]", w: "float32[4, c]", v: "float32[4]"')
    document, inputs = read_formula(text, soc), (X, X[0], X[0, :, 0])
    assert document.verdict().compiles and wanted in ops(document)
    assert_same(executed(text, SIZES, inputs)[0], list(computed(text, *inputs, soc=soc).outputs.values()), 1e-5)


def test_gather_takes_indices_that_count_from_the_end():
    indices = np.array([[2, -1], [0, 1]])
    text = function("x[i] * 2, np.take(x + 1, i, 2)", 'x: "float32[a, b, c]", i: "int64[2, 2]"')
    assert_same(executed(text, SIZES, [X, indices])[0], list(computed(text, X, indices).outputs.values()), 0)


@pytest.mark.parametrize(
    ("body", "place", "reason"),
    [
        ("return x if x.sum() > 0 else -x", (2, 12), "depends on a tensor's values"),
        ("return 1 + torch.sofmax(x, -1)", (2, 16), "nearest known name is torch.softmax"),
        ("return x.sigmod()", (2, 12), "nearest known name is sigmoid"),
        ("return 2 * (x + x.T)", (2, 17), "[a, 8], [8, a] do not broadcast"),
        ("return x.var(-1)", (2, 12), "one thing in NumPy and another in PyTorch"),
        ("return x[x > 0]", (2, 12), "Use where"),
        ("return (0 < x < 1) * x", (2, 13), "depends on a tensor's values"),
        ("return x * 2 if x.shape[0] == 4 else x", (2, 21), "depends on the size a"),
        ("return x.sum(-1, out=x)", (2, 12), "cannot give out to sum"),
        ("return x * torch.arange(8)", (2, 16), "only as an index"),
        ("y = x[0]; x += 1; return y", (2, 30), "updated in place"),
        ("名 = x; return 名 + open('f')", (2, 19), "never run"),
        ("return x.astype('i8')", (2, 12), "i8 is not known"),
        ("return np.all([x, x])", (2, 12), "not list"),
        ("return np.copy([x, x]) * 2", (2, 12), "not list"),
        ("return np.nan_to_num(x, False)", (2, 12), "do not fit"),
        ("return F.softmax(x, 1, 3)", (2, 12), "A dtype is needed"),
        ("return F.softmax(x, None)", (2, 12), "Name at least one dim"),
        ("return torch.kl_div(x, x)", (2, 12), "not known"),
        ("pass", (2, 5), "must return a tensor"),
    ],
)
def test_what_cannot_be_expressed_is_refused_at_its_place(body, place, reason):
    with pytest.raises(InputError) as caught:
        loads(f'def f(x: "float32[a, 8]"):\n    {body}\n')
    assert reason in caught.value.message and (caught.value.line, caught.value.column) == place


def test_nothing_is_executed(tmp_path):
    text = f"import os\nos.mkdir({str(tmp_path / 'made')!r})\n{RMS_NORM}"
    assert loads(text).graphs == loads(RMS_NORM).graphs and not list(tmp_path.iterdir())


def test_a_file_as_an_editor_saves_it(tmp_path):
    (path := tmp_path / "归一化.py").write_bytes(("\ufeff# 注释\n" + RMS_NORM).replace("\n", "\r\n").encode())
    assert load(path).graphs == loads(RMS_NORM).graphs


def test_a_formula_that_mentions_options_is_still_a_graph():
    assert kind_of_text(f"# for torchair\n{RMS_NORM}") == "graph"


def test_a_long_chain_is_not_computed_again_in_each_graph():
    lines = [f"x = x + x.sum({line % 2}, keepdims=True) * 0.01" for line in range(60)]
    text = function("; ".join([*lines, "x"]))
    assert ops(loads(text)).count("Add") < 60 * 6
    assert_same(executed(text, SIZES, [X])[0], list(computed(text, X).outputs.values()), 1e-4)


def test_division_towards_zero_at_the_ends_of_the_dtype():
    x, y = np.array([[-128, -128, 127, -7, 7, -6, 0], [3, -128, -128, 2, -2, 3, -5]], np.int8)
    text = 'def f(x: "int8[7]", y: "int8[7]"):\n    return torch.div(x, y, rounding_mode="trunc")'
    assert run(loads(text), {}, {"in0": x, "in1": y}).outputs["out0"].tolist() == [-42, 1, 0, -3, -3, -2, 0]


def test_numpys_reciprocal_of_whole_numbers_is_whole():
    x = np.array([1, -1, 2, -7], np.int32)
    result = run(loads(function("np.reciprocal(x)", 'x: "int32[4]"')), {}, {"in0": x})
    assert result.outputs["out0"].tolist() == [1, -1, 0, 0]


def test_a_device_changes_nothing():
    assert ops(loads(function('x.to(x.device).to("cuda:0", torch.float16)'))) == ops(loads(function("x.half()")))


@pytest.mark.parametrize(
    ("body", "dtype"),
    [
        ("x * np.abs(-2)", "int64"),
        ("np.where(x > 0, x, -np.maximum(300, 1) + 1)", "int64"),
        ("x * int(np.sqrt(4))", "int8"),
        ("x[: np.minimum(2, 3)] * (2 if np.sqrt(2) > 1 else 3)", "int8"),
        ("x.astype(np.float16) * (1 / np.sqrt(2 / np.pi))", "float32"),
        ("import math; x.astype(np.float16) * math.sqrt(np.abs(4)) * float(np.sqrt(4))", "float16"),
    ],
)
def test_what_numpy_makes_of_numbers_widens_an_array(body, dtype):
    x, text = np.array([127, -128, 3], np.int8), function(body, 'x: "int8[3]"')
    result = run(loads(text), {}, {"in0": x}).outputs["out0"]
    assert result.dtype == dtype
    np.testing.assert_allclose(result, executed(text, {}, [x])[0][0], 1e-6)


def test_logit_of_unsigned_numbers_does_not_wrap():
    result = run(loads(function("torch.logit(x)", 'x: "uint8[2]"')), {}, {"in0": np.array([1, 7], np.uint8)})
    np.testing.assert_array_equal(result.outputs["out0"], [np.inf, np.nan])


@pytest.mark.parametrize("call", ["np.nan_to_num(x)", "np.round(x, 2)"])
def test_whole_numbers_stay_as_they_are(call):
    x = np.array([2**24 + 1, -3], np.int32)
    result = run(loads(function(f"{call} + 1", 'x: "int32[2]"')), {}, {"in0": x}).outputs["out0"]
    assert (result.dtype, result.tolist()) == (np.int32, [2**24 + 2, -2])


def test_the_sizes_of_a_roll_have_no_brackets():
    """The compiler takes `a - (a - 1)` for a size that may be above 1, and then finds no tiling."""
    analysis = read_formula(function("np.roll(x, 1, 2)")).analysis()
    assert {view.repeats[-1].text for key in analysis.graph.nodes for view in analysis.views(key)} == {
        "1",
        "c - 1",
        "c",
    }


def test_an_unused_input_goes_to_a_graph_that_reads_no_other_result():
    text = function("t = np.roll(x, 1, 1); np.roll(t, 1, 0), t", 'y: "float32[8]", x: "float32[8, 16]"')
    first, second, _ = read_formula(text).graphs
    assert [sum(node.op == "Data" for node in graph.nodes.values()) for graph in (first, second)] == [2, 1]
