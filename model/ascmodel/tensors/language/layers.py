"""Activations and norms, as torch.nn.functional defines them."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOATS
from ascmodel.symbols import ONE, as_expr, product
from ascmodel.tensors.language.elementwise import Functions, aliases, chosen, clamp
from ascmodel.tensors.language.reductions import extreme, in_float32, mean, summed, variance, vector_norm
from ascmodel.tensors.language.shapes import VIEWS, checked_dtype, sizes_of
from ascmodel.tensors.terms.arithmetic import (
    add,
    applied,
    cast,
    compared,
    divide,
    floating,
    maximum,
    minimum,
    multiply,
    subtract,
    where,
)
from ascmodel.tensors.terms.conditions import taken_as_equal
from ascmodel.tensors.terms.sizes import spelled
from ascmodel.tensors.terms.term import Term
from ascmodel.tensors.terms.views import reshaped

_FLOAT32_EPSILON = 2.0**-23


def _unary(op: str) -> Callable[[Any], Term]:
    return lambda x: applied(op, x, in_floats=True)


exp, log, log1p, expm1, tanh, sigmoid, rsqrt, absolute, negative = map(
    _unary, ("Exp", "Ln", "Log1p", "Expm", "Tanh", "Sigmoid", "Rsqrt", "Abs", "Neg")
)


def _as_held(number: Any, x: Term) -> Any:
    """PyTorch drops the fraction of such an argument for whole numbers."""
    return int(number) if type(number) is float and x.dtype not in FLOATS else number


def _gelu(x: Term, approximate: str = "none") -> Term:
    if chosen(approximate, {"none": False, "tanh": True}):
        return applied("Gelu", x, in_floats=True)
    return multiply(multiply(x, 0.5), add(applied("Erf", multiply(x, math.sqrt(0.5))), 1))


def _softplus(x: Term, beta: float = 1.0, threshold: float = 20.0) -> Term:
    scaled = x if beta == 1 else multiply(x, beta)
    soft = log1p(exp(scaled))
    return where(compared("Gt", scaled, threshold), x, soft if beta == 1 else divide(soft, beta))


def _elu(x: Term, alpha: float = 1.0) -> Term:
    return where(compared("Gt", x, 0), x, expm1(x) if alpha == 1 else multiply(expm1(x), alpha))


def _hardsigmoid(x: Term) -> Term:
    return divide(clamp(add(x, 3), 0, 6), 6)


def logsigmoid(x: Term) -> Term:
    return subtract(minimum(x, 0), log1p(exp(negative(absolute(x)))))


def _shifted(x: Term, dim: Any) -> Term:
    return subtract(x, extreme("Max", x, dim, True))


@in_float32
def softmax(x: Term, dim: Any) -> Term:
    powers = exp(_shifted(x, dim))
    return divide(powers, summed(powers, dim, True))


@in_float32
def log_softmax(x: Term, dim: Any) -> Term:
    shifted = _shifted(x, dim)
    return subtract(shifted, log(summed(exp(shifted), dim, True)))


def _with_dtype(function: Callable[..., Term]) -> Callable[..., Term]:
    def along(x: Term, dim: Any, dtype: Any = None) -> Term:
        if dim is None and not x.is_numpy:  # SciPy takes all dims, but PyTorch guesses one
            raise InputError(tr("Name at least one dim, and each only once."))
        return function(floating(x) if dtype is None else cast(x, checked_dtype(dtype)), dim)

    return along


def _glu(x: Term, dim: int = -1) -> Term:
    value, gate = VIEWS["chunk"](x, 2, dim)
    return multiply(value, sigmoid(gate))


def _last_dims(x: Term, normalized_shape: Any) -> tuple[int, ...]:
    shape = sizes_of(normalized_shape)
    if not 0 < len(shape) <= x.rank or not all(map(taken_as_equal, shape, x.shape[-len(shape) :])):
        raise InputError(tr("{shape} does not end in {end}.", shape=spelled(x.shape), end=spelled(shape)))
    return tuple(range(x.rank - len(shape), x.rank))


def _scaled_and_shifted(x: Term, weight: Term | None, bias: Term | None) -> Term:
    x = x if weight is None else multiply(x, weight)
    return x if bias is None else add(x, bias)


def _standardised(x: Term, dims: Sequence[int], eps: float) -> Term:
    return multiply(subtract(x, mean(x, dims, True)), rsqrt(add(variance(x, dims, True, 0), eps)))


def _layer_norm(x: Term, normalized_shape: Any, weight: Any = None, bias: Any = None, eps: float = 1e-5) -> Term:
    return _scaled_and_shifted(_standardised(x, _last_dims(x, normalized_shape), eps), weight, bias)


def _rms_norm(x: Term, normalized_shape: Any, weight: Any = None, eps: float | None = None) -> Term:
    power_of = mean(multiply(x, x), _last_dims(x, normalized_shape), True)
    return _scaled_and_shifted(
        multiply(x, rsqrt(add(power_of, _FLOAT32_EPSILON if eps is None else eps))), weight, None
    )


def _by_channel(x: Term, *values: Any) -> list[Any]:
    return [each and reshaped(each, (x.shape[1], *[ONE] * (x.rank - 2))) for each in values]


def _group_norm(x: Term, num_groups: int, weight: Any = None, bias: Any = None, eps: float = 1e-5) -> Term:
    grouped = reshaped(x, (x.shape[0], as_expr(num_groups), -ONE, *x.shape[2:]))
    normed = reshaped(_standardised(grouped, tuple(range(2, grouped.rank)), eps), x.shape)
    return _scaled_and_shifted(normed, *_by_channel(x, weight, bias))


def _batch_norm(
    x: Term,
    running_mean: Any,
    running_var: Any,
    weight: Any = None,
    bias: Any = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Term:
    centre, spread, weight, bias = _by_channel(x, running_mean, running_var, weight, bias)
    if training:
        return _scaled_and_shifted(_standardised(x, (0, *range(2, x.rank)), eps), weight, bias)
    return _scaled_and_shifted(multiply(subtract(x, centre), rsqrt(add(spread, eps))), weight, bias)


def _instance_norm(x: Term, *, weight: Any = None, bias: Any = None, eps: float = 1e-5) -> Term:
    return _scaled_and_shifted(_standardised(x, tuple(range(2, x.rank)), eps), *_by_channel(x, weight, bias))


def _normalize(x: Term, p: float = 2.0, dim: Any = 1, eps: float = 1e-12) -> Term:
    return divide(x, maximum(vector_norm(x, p, dim, True), eps))


def _cosine_similarity(x1: Term, x2: Term, dim: int = 1, eps: float = 1e-8) -> Term:
    x1, x2 = (VIEWS["expand_as"](each, multiply(x1, x2)) for each in (x1, x2))
    lengths = (maximum(vector_norm(each, 2, dim), eps) for each in (x1, x2))
    return divide(summed(multiply(x1, x2), dim), multiply(*lengths))


def _dropout(x: Term, p: float = 0.5, training: bool = True) -> Term:
    if training and p:
        raise InputError(tr("No op draws random numbers. Pass training=False, or the mask as an argument."))
    return x


_IN_STEPS: Functions = aliases(
    {
        "silu swish": lambda x: multiply(x, sigmoid(x)),
        "mish": lambda x: multiply(x, tanh(_softplus(x))),
        "softplus": _softplus,
        "softsign": lambda x: divide(x, add(absolute(x), 1)),
        "elu": _elu,
        "celu": lambda x, alpha=1.0: where(compared("Gt", x, 0), x, multiply(expm1(divide(x, alpha)), alpha)),
        "selu": lambda x: multiply(_elu(x, 1.6732632423543772), 1.0507009873554805),
        "hardsigmoid": _hardsigmoid,
        "hardswish": lambda x: multiply(x, _hardsigmoid(x)),
        "logsigmoid log_expit": logsigmoid,
        "tanhshrink": lambda x: subtract(x, tanh(x)),
        "logit": lambda x: log(divide(x, subtract(1.0, x))),
        "gelu": _gelu,
        "glu": _glu,
        "layer_norm": _layer_norm,
        "rms_norm": _rms_norm,
        "group_norm": _group_norm,
        "batch_norm": _batch_norm,
        "instance_norm": _instance_norm,
        "normalize": _normalize,
        "cosine_similarity": _cosine_similarity,
    }
)

LAYERS: Functions = {name: in_float32(function) for name, function in _IN_STEPS.items()} | {
    "relu": lambda x: applied("Relu", x),
    "relu6": lambda x: clamp(x, 0, 6),
    "hardtanh": lambda x, min_val=-1, max_val=1: clamp(x, _as_held(min_val, x), _as_held(max_val, x)),
    "leaky_relu": lambda x, negative_slope=0.01: applied(
        "LeakyRelu", x, in_floats=True, negative_slope=float(negative_slope)
    ),
    "prelu": lambda x, weight: where(
        compared("Gt", x, 0), x, multiply(x, _by_channel(x, weight)[0] if product(weight.shape) is not ONE else weight)
    ),
    "threshold": lambda x, threshold, value: where(compared("Gt", x, _as_held(threshold, x)), x, _as_held(value, x)),
    "softmax": _with_dtype(softmax),
    "log_softmax": _with_dtype(log_softmax),
    "dropout": _dropout,
}
