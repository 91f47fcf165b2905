"""Terms that compute: elementwise ops, casts and reductions."""

import math
from collections.abc import Callable
from typing import Any

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL, CODES, FLOAT16, FLOAT32, FLOATS, INT64, dtype_name, holds
from ascmodel.symbols import ONE, Expr, product
from ascmodel.tensors.terms.promotion import FLOAT_RANGES, HALVES, INT32, Operand, limits, promoted, rounded
from ascmodel.tensors.terms.term import Term, TermKind, term
from ascmodel.tensors.terms.views import expanded, joint_shape, reshaped, underlying

MIRRORED = {"Lt": "Gt", "Gt": "Lt", "Le": "Ge", "Ge": "Le", "Eq": "Eq", "Ne": "Ne"}
"""Each comparison, and the one that takes its operands in the other order."""

_ON_TRUTHS = {
    **dict.fromkeys(("Add", "Maximum", "BitwiseOr"), "LogicalOr"),
    **dict.fromkeys(("Mul", "Minimum", "BitwiseAnd"), "LogicalAnd"),
    **{"BitwiseXor": "Ne", "BitwiseNot": "LogicalNot"},
}


def operand(value: Any) -> Operand:
    if type(value) in (Term, bool, int, float, Expr):
        checked: Operand = value
        return checked
    raise InputError(tr("A tensor or a number is needed here, not {given}.", given=type(value).__name__))


def constant(value: float | Expr, dtype: int) -> Term:
    if isinstance(value, Expr):
        return term(TermKind.CONSTANT, (), value, (), dtype)
    if dtype not in FLOATS and dtype != BOOL and not limits(dtype)[0] - 1 < value < limits(dtype)[1] + 1:
        raise InputError(tr("{value} does not fit {dtype}.", value=value, dtype=dtype_name(dtype)))
    number = float(value) if dtype in FLOATS else int(bool(value) if dtype == BOOL else value)
    return term(TermKind.CONSTANT, (), number, (), dtype)


def number_of(value: Operand) -> float | None:
    """Its value, if it is one number everywhere."""
    while isinstance(value, Term) and value.kind in (TermKind.VIEW, TermKind.CONSTANT):
        value = value.sources[0] if value.sources else value.detail
    return None if isinstance(value, Term | Expr) else value


def cast(value: Operand, dtype: int, *, is_optional: bool = False) -> Term:
    dtype = int(dtype)
    if not isinstance(value, Term):
        operand(value)  # refuses a list or a text, which would count as true
        return constant(value, dtype)
    if value.dtype == dtype:
        return value
    if (number := number_of(value)) is not None:
        return expanded(constant(rounded(number, value.dtype), dtype), value.shape)
    if dtype == BOOL:
        return compared("Ne", value, 0)
    return term(TermKind.CAST, (value,), is_optional, value.shape, dtype, is_weak=value.is_weak)


def mapped(op: str, sources: list[Term], dtype: int, **attrs: float) -> Term:
    """The op on terms that have the dtypes that it needs."""
    shape = joint_shape(*(source.shape for source in sources))
    is_weak = all(source.is_weak or source.kind is TermKind.CONSTANT for source in sources) and any(
        source.is_weak or isinstance(source.detail, Expr) for source in sources
    )
    spread = tuple(source if not source.shape else expanded(source, shape) for source in sources)
    return term(TermKind.MAP, spread, (op, tuple(attrs.items())), shape, dtype, is_weak=is_weak)


def applied(op: str, *values: Any, in_floats: bool = False, **attrs: float) -> Term:
    """An op whose operands and result share a dtype."""
    operands = [operand(value) for value in values]
    dtype = promoted(operands)
    if in_floats and dtype not in FLOATS:
        dtype = FLOAT32
    if op in ("FloorDiv", "Remainder") and any(math.isinf(number_of(each) or 0) for each in operands):
        raise InputError(tr("The device's {op} differs from NumPy's and PyTorch's on infinite values.", op=op))
    if dtype == BOOL:
        if op not in _ON_TRUTHS:
            raise InputError(tr("{op} has no meaning for bool. Cast the operands to a number.", op=op))
        op = _ON_TRUTHS[op]
    if dtype == FLOAT16 and any(map(_outgrows_float16, operands)) and not any(map(_is_numpy, operands)):
        wide = mapped(op, [cast(each, FLOAT32) for each in operands], FLOAT32, **attrs)
        return cast(wide, dtype, is_optional=True)
    return mapped(op, [cast(each, dtype) for each in operands], dtype, **attrs)


def _is_numpy(value: Operand) -> bool:
    return isinstance(value, Term) and value.is_numpy


def _outgrows_float16(value: Operand) -> bool:
    """PyTorch keeps a Python number in float32."""
    if isinstance(value, Term | Expr):
        return isinstance(value, Expr) or value.is_weak
    least, most = FLOAT_RANGES[FLOAT16]
    return bool(value) and math.isfinite(value) and not least <= abs(value) <= most


def compared(op: str, left: Any, right: Any) -> Term:
    if not isinstance(left, Term):
        op, left, right = MIRRORED[op], right, left
    dtype = promoted([operand(left), operand(right)])
    right = rounded(right, dtype) if isinstance(right, int | float) else right
    return mapped(op, [cast(left, dtype), cast(right, dtype)], BOOL)


def logical(op: str, *values: Any) -> Term:
    return mapped(op, [cast(operand(value), BOOL) for value in values], BOOL)


def where(condition: Any, chosen: Any, other: Any) -> Term:
    dtype = promoted([operand(chosen), operand(other)])
    if isinstance(condition, Term) and isinstance(other, Term):
        test, scaled = operands_of(condition, "Ge"), operands_of(other, "Mul")
        is_leaky = test and scaled and test[0] is scaled[0] is chosen and number_of(test[1]) == 0
        if is_leaky and dtype in FLOATS and not scaled[1].shape and (slope := number_of(scaled[1])) is not None:
            return applied("LeakyRelu", chosen, negative_slope=slope)
    choices = [rounded(each, dtype) if isinstance(each, float) else each for each in (chosen, other)]
    return mapped("Where", [cast(operand(condition), BOOL), *(cast(each, dtype) for each in choices)], dtype)


def add(left: Any, right: Any) -> Term:
    for matrix, bias in ((left, right), (right, left)):
        if isinstance(matrix, Term) and isinstance(bias, Term) and _is_bias_of(matrix, bias):
            return term(TermKind.MATMUL, (*matrix.sources, bias), None, matrix.shape, matrix.dtype)
    return applied("Add", *_number_last(left, right))


def _is_bias_of(matrix: Term, bias: Term) -> bool:
    is_row = (bias.shape, bias.dtype) == (matrix.shape[-1:], matrix.dtype)
    return (
        is_row
        and matrix.kind is TermKind.MATMUL
        and len(matrix.sources) == 2
        and underlying(bias).kind is TermKind.ARGUMENT
    )


def subtract(left: Any, right: Any) -> Term:
    return applied("Sub", left, right)


def multiply(left: Any, right: Any) -> Term:
    return applied("Mul", *_number_last(left, right))


def _number_last(left: Any, right: Any) -> tuple[Any, Any]:
    return (left, right) if isinstance(left, Term) else (right, left)


def divide(left: Any, right: Any) -> Term:
    if isinstance(right, Expr) and isinstance(left, Term) and (average := _as_mean(left, right)):
        return average
    if not (isinstance(left, int | float) and left == 1 and isinstance(right, Term)):
        return applied("Div", left, right, in_floats=True)
    if root := operands_of(right, "Sqrt"):
        return applied("Rsqrt", *root)
    if (total := operands_of(right, "Add")) and number_of(total[1]) == 1 and not total[1].shape:
        exponent = operands_of(total[0], "Exp")
        if exponent and (negated := operands_of(exponent[0], "Neg")):
            return applied("Sigmoid", *negated)
    return applied("Reciprocal", right, in_floats=True)


def _as_mean(total: Term, count: Expr) -> Term | None:
    """No op gives a symbolic size at run time, but Mean divides by one."""
    if total.kind is TermKind.REDUCE and total.detail[0] == "Sum" and total.dtype in FLOATS:
        dims, source = total.detail[1], total.sources[0]
        return reduced("Mean", source, dims, True) if product(source.shape[dim] for dim in dims) is count else None
    wraps = total.kind is TermKind.VIEW or (total.kind is TermKind.CAST and total.dtype in FLOATS)
    inner = _as_mean(total.sources[0], count) if wraps else None
    return inner and term(total.kind, (inner,), total.detail, total.shape, total.dtype)


def operands_of(value: Term, op: str) -> tuple[Term, ...]:
    return value.sources if value.kind is TermKind.MAP and value.detail[0] == op else ()


def maximum(left: Any, right: Any) -> Term:
    left, right = _number_last(left, right)
    if isinstance(left, Term) and left.dtype in FLOATS and isinstance(right, int | float) and right == 0:
        return applied("Relu", left)
    return applied("Maximum", left, right)


def minimum(left: Any, right: Any) -> Term:
    return applied("Minimum", *_number_last(left, right))


_POWERS: dict[float, Callable[[Term], Term]] = {
    1: lambda x: x,
    2: lambda x: multiply(x, x),
    3: lambda x: multiply(multiply(x, x), x),
    0.5: lambda x: applied("Sqrt", x),
    -0.5: lambda x: applied("Rsqrt", x),
    -1: lambda x: divide(1, x),
}


def power(base: Any, exponent: Any) -> Term:
    dtype = promoted([operand(base), operand(exponent)])
    if isinstance(exponent, int | float) and exponent in _POWERS and (exponent > 0 or dtype in FLOATS):
        return _POWERS[exponent](cast(base, dtype))
    return applied("Pow", base, exponent)


def floating(value: Any) -> Term:
    dtype = promoted([operand(value)])
    return cast(value, dtype if dtype in FLOATS else FLOAT32)


def widened(value: Any) -> Any:
    """A 16-bit float as float32, in which a function of several steps is computed."""
    return cast(value, FLOAT32) if isinstance(value, Term) and value.dtype in HALVES else value


def reduced(op: str, source: Term, dims: tuple[int, ...], keepdim: Any) -> Term:
    if not isinstance(keepdim, bool):
        raise InputError(tr("keepdim must be True or False. Give other arguments by name."))
    dtype = INT64 if op == "ArgMax" else source.dtype
    long = tuple(sorted(dim for dim in dims if source.shape[dim] is not ONE))
    shape = tuple(ONE if dim in dims else size for dim, size in enumerate(source.shape))
    if long:
        source = term(TermKind.REDUCE, (source,), (op, long), shape, dtype)
    elif op == "ArgMax":
        source = expanded(constant(0, dtype), shape)
    return source if keepdim else reshaped(source, tuple(size for dim, size in enumerate(shape) if dim not in dims))


def accumulated(op: str, source: Term, dims: tuple[int, ...], keepdim: Any, dtype: int | None = None) -> Term:
    """Sum, Prod or Mean. Whole numbers add up to int64, and 16-bit floats add up in float32."""
    if dtype is None:
        dtype = source.dtype if source.dtype in FLOATS else FLOAT32 if op == "Mean" else INT64
    # A count cannot outgrow int32, which both SoCs can sum.
    is_count = source.dtype == BOOL and holds(dtype, CODES["uint32"]) and dtype not in FLOATS
    result = reduced(op, widened(cast(source, INT32 if is_count else dtype)), dims, keepdim)
    return cast(result, dtype, is_optional=True)
