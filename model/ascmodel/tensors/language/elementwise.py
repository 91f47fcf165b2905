"""Functions that work element by element. On plain numbers they give plain numbers."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL, FLOAT32, FLOATS
from ascmodel.tensors.terms.arithmetic import (
    add,
    applied,
    cast,
    compared,
    divide,
    floating,
    logical,
    mapped,
    maximum,
    minimum,
    multiply,
    operand,
    operands_of,
    power,
    subtract,
    where,
    widened,
)
from ascmodel.tensors.terms.promotion import FLOAT_RANGES, INT32, promoted
from ascmodel.tensors.terms.term import Term

Functions: TypeAlias = dict[str, Callable[..., Any]]

FLOAT_FUNCTIONS = {
    **{op: (op.lower(),) for op in ("Exp", "Exp2", "Log2", "Log10", "Log1p", "Sqrt", "Hypot", "CopySign")},
    **{op: (op.lower(),) for op in ("Sin", "Cos", "Tan", "Sinh", "Cosh", "Tanh")},
    **{op: (f"arc{op[1:]}", op.lower()) for op in ("Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh")},
    "Ln": ("log",),
    "Expm": ("expm1",),
}
"""Each op with its names, NumPy's first."""
SPECIAL_FUNCTIONS = {
    **{op: (op.lower(),) for op in ("Erf", "Erfc", "Erfcx", "Erfinv", "Ndtr", "Ndtri", "Zeta")},
    **{f"Bessel{kind}": (kind.lower(), f"bessel_{kind.lower()}") for kind in ("J0", "J1", "Y0", "Y1")},
    **{f"ModifiedBessel{kind}": (kind.lower(), f"modified_bessel_{kind.lower()}") for kind in ("I0", "I1", "K0", "K1")},
    **{f"ScaledModifiedBesselK{n}": (f"k{n}e", f"scaled_modified_bessel_k{n}") for n in (0, 1)},
    "Digamma": ("digamma", "psi"),
    "Lgamma": ("gammaln", "lgamma"),
    "Igamma": ("gammainc", "igamma"),
    "Igammac": ("gammaincc", "igammac"),
}
"""Likewise, with the name in scipy.special first."""


def _function(op: str, count: int, *, in_floats: bool = False) -> Callable[..., Term]:
    if count == 1:
        return lambda x: applied(op, x, in_floats=in_floats)
    return lambda x, other: applied(op, x, other, in_floats=in_floats)


def _rounding(op: str, x: Any) -> Term:
    value = cast(x, promoted([operand(x)]))
    if op == "Floor" and (quotient := operands_of(value, "Div")):
        return applied("FloorDiv", *quotient)
    return applied(op, value) if value.dtype in FLOATS else value


def _round(x: Any, decimals: int = 0) -> Term:
    if not decimals or (decimals > 0 and promoted([operand(x)]) not in FLOATS):
        return _rounding("Round", x)
    rounded = _rounding("Round", multiply(widened(x), 10.0**decimals))
    return cast(divide(rounded, 10.0**decimals), x.dtype)


def _test(op: str, x: Any) -> Term:
    return mapped(op, [floating(x)], BOOL)


def _polynomial(op: str, n: Any, x: Any) -> Term:
    values = floating(x)
    return mapped(op, [values, cast(operand(n), INT32)], values.dtype)


def _divide(x: Any, other: Any, *, rounding_mode: str | None = None) -> Term:
    if rounding_mode is None:
        return divide(x, other)
    if rounding_mode not in ("floor", "trunc"):
        raise _no_such_mode(rounding_mode)
    if rounding_mode == "trunc" and promoted([operand(x), operand(other)]) not in FLOATS:
        # Not by way of Abs, which overflows at the lowest value of the dtype.
        low = applied("FloorDiv", x, other)
        is_too_low = logical("LogicalAnd", compared("Lt", low, 0), compared("Ne", multiply(low, other), x))
        return where(is_too_low, add(low, 1), low)
    return applied("FloorDiv" if rounding_mode == "floor" else "TruncDiv", x, other)


def whole_reciprocal(x: Any) -> Term:
    """NumPy's, which keeps the dtype of whole numbers."""
    return _divide(1, x, rounding_mode=None if promoted([operand(x)]) in FLOATS else "trunc")


def _no_such_mode(mode: object) -> InputError:
    return InputError(tr("There is no mode {mode} here.", mode=repr(mode)))


def chosen(mode: object, choices: dict[Any, Any]) -> Any:
    if not isinstance(mode, str | int | float) or mode not in choices:
        raise _no_such_mode(mode)
    return choices[mode]


def clamp(x: Any, min: Any = None, max: Any = None) -> Term:
    x = operand(x)
    if isinstance(min, int | float) and isinstance(max, int | float) and min <= max:
        return applied("ClipByValue", x, min, max)
    value: Term = x if min is None else maximum(x, min)
    return value if max is None else minimum(value, max)


def _add(x: Any, other: Any, *, alpha: Any = 1) -> Term:
    is_truth = promoted([operand(x), operand(other)]) == BOOL
    return add(x, _scaled(other, cast(alpha, BOOL) if is_truth and alpha != 1 else alpha))


def _square(x: Any) -> Term:
    if promoted([operand(x)]) == BOOL:  # NumPy gives int8 and PyTorch int64
        raise InputError(tr("{op} has no meaning for bool. Cast the operands to a number.", op="square"))
    return multiply(x, x)


def _frexp(x: Any) -> tuple[Term, Term]:
    wide = cast(x, FLOAT32)
    return cast(mapped("Frexp", [wide], FLOAT32, port=0), floating(x).dtype), mapped("Frexp", [wide], INT32, port=1)


def _scaled(value: Any, factor: Any) -> Any:
    if isinstance(factor, int | float) and (factor == 1 or isinstance(value, int | float)):
        return value if factor == 1 else value * factor
    return multiply(value, factor)


def _nan_to_num(x: Term, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None) -> Term:
    if x.dtype not in FLOATS:
        return x
    _, most = FLOAT_RANGES[x.dtype]
    result = where(compared("Eq", x, math.inf), most if posinf is None else posinf, x)
    result = where(compared("Eq", x, -math.inf), -most if neginf is None else neginf, result)
    return where(_test("Isnan", x), nan, result)


def aliases(table: dict[str, Callable[..., Any]]) -> Functions:
    """From names that are separated by spaces."""
    return {name: function for names, function in table.items() for name in names.split()}


_TWO_OPERANDS = ("Hypot", "CopySign", "Zeta", "Igamma", "Igammac")
_COMPARISONS = {"Eq": "eq", "Ne": "ne not_equal", "Lt": "lt less", "Gt": "gt greater"}
_COMPARISONS |= {"Le": "le less_equal", "Ge": "ge greater_equal"}

ELEMENTWISE: Functions = {
    name: _function(op, 1 + (op in _TWO_OPERANDS), in_floats=True)
    for op, names in (
        FLOAT_FUNCTIONS | SPECIAL_FUNCTIONS | {"Rsqrt": ("rsqrt",), "Sigmoid": ("sigmoid", "expit")}
    ).items()
    for name in names
} | aliases(
    {
        **{names: partial(lambda op, x, other: compared(op, x, other), op) for op, names in _COMPARISONS.items()},
        **{f"bitwise_{op.lower()}": _function(f"Bitwise{op}", 2) for op in ("And", "Or", "Xor")},
        **{op.lower(): partial(_rounding, op) for op in ("Floor", "Ceil", "Trunc")},
        **{op.lower(): partial(_test, op) for op in ("Isnan", "IsInf", "IsFinite", "SignBit")},
        "add": _add,
        "sub subtract": lambda x, other, *, alpha=1: subtract(x, _scaled(other, alpha)),
        "mul multiply": lambda x, other: multiply(x, other),
        "div divide true_divide": _divide,
        "floor_divide": _function("FloorDiv", 2),
        "remainder mod": _function("Remainder", 2),
        "fmod": _function("Fmod", 2),
        "pow power": lambda x, exponent: power(x, exponent),
        "square": _square,
        "reciprocal": lambda x: divide(1, floating(x)),
        "neg negative": _function("Neg", 1),
        "abs absolute": _function("Abs", 1),
        "fabs": _function("Abs", 1, in_floats=True),
        "sign sgn": _function("Sign", 1),
        "round around rint": _round,
        "fix": partial(_rounding, "Trunc"),
        "frac": lambda x: subtract(x, _rounding("Trunc", x)),
        "maximum": lambda x, other: maximum(x, other),
        "minimum": lambda x, other: minimum(x, other),
        "clamp clip": clamp,
        "clamp_min": lambda x, min: clamp(x, min),
        "clamp_max": lambda x, max: clamp(x, None, max),
        # The op takes the abscissa first.
        "arctan2 atan2": lambda x, other: applied("Atan2", other, x, in_floats=True),
        "bitwise_not invert": _function("BitwiseNot", 1),
        "left_shift bitwise_left_shift": _function("LShift", 2),
        "right_shift bitwise_right_shift": _function("RShift", 2),
        "logical_and": lambda x, other: logical("LogicalAnd", x, other),
        "logical_or": lambda x, other: logical("LogicalOr", x, other),
        "logical_xor": lambda x, other: logical("Ne", x, other),
        "logical_not": lambda x: logical("LogicalNot", x),
        "where": lambda condition, x, other: where(condition, x, other),
        "masked_fill": lambda x, mask, value: where(mask, cast(operand(value), x.dtype), x),
        "lerp": lambda x, end, weight: add(x, multiply(weight, subtract(end, x))),
        "addcmul": lambda x, tensor1, tensor2, *, value=1: add(x, _scaled(multiply(tensor1, tensor2), value)),
        "addcdiv": lambda x, tensor1, tensor2, *, value=1: add(x, _scaled(divide(tensor1, tensor2), value)),
        "nan_to_num": _nan_to_num,
        "frexp": _frexp,
        "airy": lambda x: (applied("AiryAi", x, in_floats=True),),
        "airy_ai": _function("AiryAi", 1, in_floats=True),
        "spherical_jn": lambda n, x: applied(chosen(n, {0: "SphericalBesselJ0"}), x, in_floats=True),
        "eval_laguerre": partial(_polynomial, "LaguerrePolynomialL"),
        "eval_legendre": partial(_polynomial, "LegendrePolynomialP"),
    }
)

ON_NUMBERS: Functions = {
    **{name: getattr(math, name) for name in ELEMENTWISE if hasattr(math, name) and name != "remainder"},
    **{"rsqrt": lambda x: x**-0.5, "abs": abs, "maximum": max, "minimum": min, "power": math.pow},
    **{"square": lambda x: x * x, "multiply": operator.mul, "add": operator.add},
}
