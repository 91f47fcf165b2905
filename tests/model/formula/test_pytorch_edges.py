"""Dtypes and sizes at which PyTorch has a rule of its own. The expected values are those of PyTorch 2.13."""

import numpy as np
import pytest

from ascmodel import InputError, loads
from ascmodel.execution.run import run


def outputs(body, x, **sizes):
    shape = ", ".join(sizes) or len(x)
    result = run(loads(f'import torch\ndef f(x: "{x.dtype}[{shape}]"):\n    return {body}'), sizes, {"in0": x})
    assert result.is_complete, result.findings
    return list(result.outputs.values())


@pytest.mark.parametrize(
    ("body", "x", "expected"),
    [
        ("torch.add(x, x, alpha=2)", np.array([True, False]), np.uint8([1, 0])),
        ("torch.add(~x, x, alpha=0)", np.array([True, False]), np.uint8([0, 1])),
        ("F.hardtanh(x, -1.5, 2.5)", np.int32([-4, 1, 5]), np.int32([-1, 1, 2])),
        ("F.threshold(x, -1.5, 2.5)", np.int32([-4, -1, 5]), np.int32([2, 2, 5])),
        ("x * (2 if x.dtype is torch.int32 else 3)", np.int32([1, 2]), np.int32([2, 4])),
        ("sum(a * b for a, b in zip(x.chunk(2), (2, 3)))", np.int32([1, 2]), np.int32([8])),
        ("torch.frexp(x)[0]", np.float16([3, 8]), np.float16([0.75, 0.5])),
    ],
)
def test_value_and_dtype(body, x, expected):
    np.testing.assert_array_equal(outputs(body, x)[0], expected, strict=True)


@pytest.mark.parametrize(
    ("body", "dtype", "reason"),
    [
        ("torch.square(x)", bool, "no meaning for bool"),
        ("F.l1_loss(x, x + 1, reduction='sum')", np.int32, "needs floats"),
        ("hasattr(x, 'grad') * x", np.float32, "grad is not known"),
        ("x % math.inf", np.float32, "infinite"),
        ("math.inf // x", np.float32, "infinite"),
    ],
)
def test_refused_at_its_place(body, dtype, reason):
    with pytest.raises(InputError, match=reason) as caught:
        outputs(body, np.ones(2, dtype))
    assert (caught.value.line, caught.value.column) == (3, 12)


@pytest.mark.parametrize("body", ["x * {4: 3}.get(len(x), 5)", "x * len(str(len(x)))"])
def test_a_symbol_is_neither_a_key_nor_a_text(body):
    with pytest.raises(InputError, match="depends on"):
        outputs(body, np.ones(4, np.float32), d=4)


def test_a_size_at_which_squeeze_drops_a_dim_is_refused():
    assert outputs("x.squeeze() * 2", np.ones(6, np.float32), b=2, d=3)[0].size == 6
    with pytest.raises(InputError, match="b=1"):
        outputs("x.squeeze() * 2", np.ones(3, np.float32), b=1, d=3)


def test_a_size_at_which_chunk_gives_fewer_pieces_is_refused():
    assert outputs("x.chunk(3)[-1] * 1.0", np.arange(5, dtype=np.float32), d=5)[0].tolist() == [4]
    with pytest.raises(InputError, match="d=4"):
        outputs("x.chunk(3)[-1] * 1.0", np.arange(4, dtype=np.float32), d=4)
