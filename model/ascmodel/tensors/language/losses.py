"""Losses, as torch.nn.functional defines them."""

from collections.abc import Callable
from typing import Any

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOATS
from ascmodel.symbols import ONE
from ascmodel.tensors.language.elementwise import Functions, chosen
from ascmodel.tensors.language.layers import absolute, exp, log, log_softmax, logsigmoid, negative
from ascmodel.tensors.language.reductions import in_float32, mean, summed
from ascmodel.tensors.language.shapes import unsqueeze
from ascmodel.tensors.terms.arithmetic import add, cast, compared, divide, maximum, multiply, power, subtract, where
from ascmodel.tensors.terms.indexing import taken_along
from ascmodel.tensors.terms.term import Term
from ascmodel.tensors.terms.views import reshaped


def _loss(each: Callable[..., Term]) -> Callable[..., Term]:
    def loss(x: Term, target: Term, *, reduction: str = "mean", **named: Any) -> Term:
        if x.dtype not in FLOATS and target.dtype not in FLOATS:
            raise InputError(tr("A loss needs floats. Cast the operands first."))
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


def _with_logits(x: Term, target: Term, pos_weight: Term | None = None) -> Term:
    hit = logsigmoid(x)
    if pos_weight is not None:
        hit = multiply(hit, add(multiply(subtract(pos_weight, 1), target), 1))
    return subtract(multiply(subtract(1, target), x), hit)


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
        return _nll_loss(log_softmax(x, dim), target, **named)
    return _loss(lambda *_: negative(summed(multiply(log_softmax(x, dim), target), dim)))(x, target, **named)


_LOSSES: Functions = {
    "mse_loss": _loss(lambda x, target: power(subtract(x, target), 2)),
    "l1_loss": _loss(lambda x, target: absolute(subtract(x, target))),
    "huber_loss": _loss(_huber),
    "smooth_l1_loss": _loss(
        lambda x, target, beta=1.0: divide(_huber(x, target, beta), beta) if beta else absolute(subtract(x, target))
    ),
    "binary_cross_entropy": _loss(_binary_cross_entropy),
    "binary_cross_entropy_with_logits": _loss(_with_logits),
    "kl_div": _kl_div,
    "nll_loss": _nll_loss,
    "cross_entropy": _cross_entropy,
}
LOSSES: Functions = {name: in_float32(function) for name, function in _LOSSES.items()}
