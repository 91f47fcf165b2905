"""Activations, norms, losses and products, as torch.nn.functional defines them."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL, FLOATS
from ascmodel.symbols import ONE, as_expr, product
from ascmodel.tensors.language.elementwise import Functions, aliases, chosen, clamp
from ascmodel.tensors.language.reductions import extreme, in_float32, mean, summed, variance, vector_norm
from ascmodel.tensors.language.shapes import VIEWS, sizes_of, swapped, unsqueeze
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
    power,
    subtract,
    where,
)
from ascmodel.tensors.terms.indexing import matrix_product, taken_along
from ascmodel.tensors.terms.sizes import can_match, spelled
from ascmodel.tensors.terms.term import Term
from ascmodel.tensors.terms.views import permuted, reshaped

_FLOAT32_EPSILON = 2.0**-23


def _unary(op: str) -> Callable[[Any], Term]:
    return lambda x: applied(op, x, in_floats=True)


exp, log, log1p, expm1, tanh, sigmoid, rsqrt, absolute, negative = map(
    _unary, ("Exp", "Ln", "Log1p", "Expm", "Tanh", "Sigmoid", "Rsqrt", "Abs", "Neg")
)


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


def _logsigmoid(x: Term) -> Term:
    return subtract(minimum(x, 0), log1p(exp(negative(absolute(x)))))


def _shifted(x: Term, dim: Any) -> Term:
    return subtract(x, extreme("Max", x, dim, True))


@in_float32
def _softmax(x: Term, dim: Any) -> Term:
    powers = exp(_shifted(x, dim))
    return divide(powers, summed(powers, dim, True))


@in_float32
def _log_softmax(x: Term, dim: Any) -> Term:
    shifted = _shifted(x, dim)
    return subtract(shifted, log(summed(exp(shifted), dim, True)))


def _with_dtype(function: Callable[..., Term]) -> Callable[..., Term]:
    return lambda x, dim, dtype=None: function(floating(x) if dtype is None else cast(x, dtype), dim)


def _glu(x: Term, dim: int = -1) -> Term:
    value, gate = VIEWS["chunk"](x, 2, dim)
    return multiply(value, sigmoid(gate))


def _last_dims(x: Term, normalized_shape: Any) -> tuple[int, ...]:
    shape = sizes_of(normalized_shape)
    if not 0 < len(shape) <= x.rank or not all(map(can_match, shape, x.shape[-len(shape) :])):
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


def _loss(each: Callable[..., Term]) -> Callable[..., Term]:
    def loss(x: Term, target: Term, *, reduction: str = "mean", **named: Any) -> Term:
        choices = {"mean": mean, "sum": summed, "none": lambda losses: losses}
        result: Term = chosen(reduction, choices)(each(x, target, **named))
        return result

    return loss


def _huber(x: Term, target: Term, delta: float = 1.0) -> Term:
    gap = absolute(subtract(x, target))
    return where(compared("Lt", gap, delta), multiply(power(gap, 2), 0.5), multiply(subtract(gap, delta / 2), delta))


def _binary_cross_entropy(x: Term, target: Term) -> Term:
    hit, miss = maximum(log(x), -100), maximum(log(subtract(1, x)), -100)
    return subtract(multiply(subtract(target, 1), miss), multiply(target, hit))


def _kl_div(x: Term, target: Term, *, reduction: str = "mean", log_target: bool = False) -> Term:
    if log_target:
        losses = multiply(exp(target), subtract(target, x))
    else:
        losses = subtract(where(compared("Eq", target, 0), 0.0, multiply(target, log(target))), multiply(target, x))
    if reduction == "batchmean":
        return mean(summed(reshaped(losses, (losses.shape[0], -ONE)), 1))
    return _loss(lambda *_: losses)(x, target, reduction=reduction)


def _nll_loss(x: Term, target: Term, *, ignore_index: int = -100, reduction: str = "mean") -> Term:
    dim, counts = int(x.rank > 1), compared("Ne", target, ignore_index)
    picked = taken_along(x, unsqueeze(where(counts, target, 0), dim), dim, wraps=False)
    losses = where(counts, negative(reshaped(picked, target.shape)), 0.0)
    if reduction == "mean":
        return divide(summed(losses), summed(cast(counts, x.dtype)))
    return _loss(lambda *_: losses)(x, target, reduction=reduction)


def _cross_entropy(x: Term, target: Term, **named: Any) -> Term:
    dim = int(x.rank > 1)
    if target.dtype not in FLOATS:
        return _nll_loss(_log_softmax(x, dim), target, **named)
    return _loss(lambda *_: negative(summed(multiply(_log_softmax(x, dim), target), dim)))(x, target, **named)


def _linear(x: Term, weight: Term, bias: Term | None = None) -> Term:
    return _scaled_and_shifted(matrix_product(x, swapped(weight, 0, -1)), None, bias)


def _attention(query: Term, key: Term, value: Term, attn_mask: Any = None, *, scale: Any = None) -> Term:
    width = query.shape[-1]
    factor = scale if scale is not None else width.integer**-0.5 if width.integer else rsqrt(width)
    scores = multiply(matrix_product(query, swapped(key, -1, -2)), factor)
    if attn_mask:
        scores = where(attn_mask, scores, -math.inf) if attn_mask.dtype == BOOL else add(scores, attn_mask)
    return matrix_product(_softmax(scores, -1), value)


def _einsum(equation: str, *operands: Term) -> Term:
    given, arrow, result = equation.replace(" ", "").partition("->")
    inputs = given.split(",")
    fits = len(inputs) == len(operands) and all(
        len(set(letters)) == len(letters) == each.rank for letters, each in zip(inputs, operands, strict=True)
    )
    if not (fits and arrow and given.replace(",", "").isalpha() and set(result) <= set(given)):
        raise InputError(tr("Give einsum one letter for each dim, and the result after ->."))
    summed_over = [letter for letter in dict.fromkeys(given) if letter not in result + ","]

    def arranged(place: int, order: Sequence[str]) -> Term:
        letters, each = inputs[place], operands[place]
        moved = permuted(each, [letters.index(letter) for letter in order if letter in letters])
        return reshaped(
            moved, tuple(each.shape[letters.index(letter)] if letter in letters else ONE for letter in order)
        )

    if len(operands) == 2 and summed_over and all(letter in each for letter in summed_over for each in inputs):
        rows, columns = ([letter for letter in result if letter not in other] for other in inputs[::-1])
        if rows and columns and operands[0].dtype in FLOATS:
            batch = [letter for letter in result if letter not in rows + columns]
            sizes = {
                letter: size
                for pair in zip(inputs, operands, strict=True)
                for letter, size in zip(pair[0], pair[1].shape, strict=True)
                if size is not ONE
            }

            def matrix(place: int, *groups: list[str]) -> Term:
                value = arranged(place, [*batch, *groups[0], *groups[1]])
                merged = (product(sizes.get(letter, ONE) for letter in group) for group in groups)
                return reshaped(value, (*value.shape[: len(batch)], *merged))

            order = [*batch, *rows, *columns]
            whole = matrix_product(matrix(0, rows, summed_over), matrix(1, summed_over, columns))
            return permuted(
                reshaped(whole, tuple(sizes.get(letter, ONE) for letter in order)), list(map(order.index, result))
            )
    terms = reduce(multiply, (arranged(place, [*result, *summed_over]) for place in range(len(operands))))
    return summed(terms, tuple(range(len(result), terms.rank))) if summed_over else terms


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
        "logsigmoid log_expit": _logsigmoid,
        "tanhshrink": lambda x: subtract(x, tanh(x)),
        "logit": lambda x: log(divide(x, subtract(1, x))),
        "gelu": _gelu,
        "glu": _glu,
        "layer_norm": _layer_norm,
        "rms_norm": _rms_norm,
        "group_norm": _group_norm,
        "batch_norm": _batch_norm,
        "instance_norm": _instance_norm,
        "normalize": _normalize,
        "cosine_similarity": _cosine_similarity,
        "mse_loss": _loss(lambda x, target: power(subtract(x, target), 2)),
        "l1_loss": _loss(lambda x, target: absolute(subtract(x, target))),
        "huber_loss": _loss(_huber),
        "smooth_l1_loss": _loss(
            lambda x, target, beta=1.0: divide(_huber(x, target, beta), beta) if beta else absolute(subtract(x, target))
        ),
        "binary_cross_entropy": _loss(_binary_cross_entropy),
        "binary_cross_entropy_with_logits": _loss(
            lambda x, target: subtract(multiply(subtract(1, target), x), _logsigmoid(x))
        ),
        "kl_div": _kl_div,
        "nll_loss": _nll_loss,
        "cross_entropy": _cross_entropy,
    }
)

LAYERS: Functions = {name: in_float32(function) for name, function in _IN_STEPS.items()} | {
    "relu": lambda x: applied("Relu", x),
    "relu6": lambda x: clamp(x, 0, 6),
    "hardtanh": lambda x, min_val=-1.0, max_val=1.0: clamp(x, min_val, max_val),
    "leaky_relu": lambda x, negative_slope=0.01: applied(
        "LeakyRelu", x, in_floats=True, negative_slope=float(negative_slope)
    ),
    "prelu": lambda x, weight: where(
        compared("Gt", x, 0), x, multiply(x, _by_channel(x, weight)[0] if product(weight.shape) is not ONE else weight)
    ),
    "threshold": lambda x, threshold, value: where(compared("Gt", x, threshold), x, value),
    "softmax": _with_dtype(_softmax),
    "log_softmax": _with_dtype(_log_softmax),
    "dropout": _dropout,
    "linear": _linear,
    "addmm": lambda x, mat1, mat2: add(matrix_product(mat1, mat2), x),
    "outer": lambda x, other: multiply(reshaped(x, (-ONE, ONE)), reshaped(other, (ONE, -ONE))),
    "einsum": _einsum,
    "scaled_dot_product_attention": _attention,
}
