"""The meaning of each elementwise op. One that is missing here is refused, never guessed."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops.values.arrays import Array, is_float, refuse_undefined

ArrayFunction = Callable[..., Any]

MAX_ORDER = 10_000


def _special(name: str) -> ArrayFunction:
    """A function of SciPy's, which is slow to import and seldom needed."""

    def formula(*operands: Any) -> Any:
        import scipy.special

        return getattr(scipy.special, name)(*operands)

    return formula


def _division(formula: ArrayFunction) -> ArrayFunction:
    def checked(x: Array, y: Array) -> Any:
        if not is_float(y.dtype):
            refuse_undefined(y == 0, y, tr("It divides an integer by 0."))
        return formula(x, y)

    return checked


def _floor_div(x: Array, y: Array) -> Any:
    return np.floor(x / y) if is_float(x.dtype) else x // y


def _exact_floor_div(x: Array, y: Array) -> Any:
    """One less where the quotient was rounded up to a whole number: 1 // 0.1 is 9."""
    whole = _floor_div(x, y)
    return whole - ((whole.astype(np.float64) * y - x) * y > 0) if is_float(x.dtype) else whole


def _trunc_div(x: Array, y: Array) -> Any:
    return np.where(y == 0, 0, np.trunc(x / y)) if is_float(x.dtype) else (x - np.fmod(x, y)) // y


def _remainder(x: Array, y: Array) -> Any:
    return x - y * _floor_div(x, y).astype(np.float64 if is_float(x.dtype) else x.dtype)


def _remainder_in_floats(x: Array, y: Array) -> Any:
    if not is_float(x.dtype):
        return np.rint(_remainder_in_floats(x.astype(np.float32), y.astype(np.float32)))
    return x - y * np.floor(x / y)


def _atan2(x: Array, y: Array) -> Any:
    """The kernel takes x first, unlike C and NumPy. It does not tell -0 from 0."""
    at_origin = (x == 0) & (y == 0)
    refuse_undefined(at_origin, np.broadcast_to(x, at_origin.shape), tr("The kernel gives no angle where both are 0."))
    return np.arctan2(y + 0, x)


def _shift(formula: ArrayFunction) -> ArrayFunction:
    def checked(x: Array, count: Array) -> Any:
        reason = tr("It shifts by less than 0, or by the whole width or more.")
        refuse_undefined((count < 0) | (count >= 8 * x.itemsize), count, reason)
        return formula(x, count.astype(x.dtype))

    return checked


def _power(x: Array, y: Array) -> Any:
    if not is_float(y.dtype):
        refuse_undefined(y < 0, y, tr("It raises an integer to a negative power."))
    return np.power(x, y)


def _polynomial(name: str) -> ArrayFunction:
    def formula(x: Array, order: Array) -> Any:
        refuse_undefined(order > MAX_ORDER, order, _order_reason())
        refuse_undefined(order != order.flat[:1], order, tr("The kernel takes one order for all elements."))
        return np.where(order < 0, 0, _special(name)(order.astype(np.int64), x.astype(np.float64)))

    return formula


def _chebyshev(scale: int, shift: int) -> ArrayFunction:
    """The four kinds share a recurrence, and differ in their polynomial of order 1."""

    def formula(x: Array, order: int) -> Any:
        refuse_undefined(np.asarray([order > MAX_ORDER]), np.asarray([order]), _order_reason())
        current, following = np.ones_like(x), scale * x + shift
        for _ in range(int(order)):
            current, following = following, (4 * x - 2) * following - current
        return current if order >= 0 else np.zeros_like(x)

    return formula


def _order_reason() -> str:
    return tr("The order of a polynomial must be at most {most}.", most=MAX_ORDER)


_NAMED_ALIKE = (
    "Abs Add Ceil CopySign Cos Cosh Exp Exp2 Floor Frexp Hypot IsFinite IsInf Isnan Log10 Log1p Log2 Maximum Minimum "
    "Sign SignBit Sin Sinh Sqrt Square Tan Tanh Trunc"
)
_NUMPY = {
    **{op: op.lower() for op in _NAMED_ALIKE.split()},
    **{op: f"arc{op[1:]}" for op in ("Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh")},
    **{f"Bitwise{op}": f"bitwise_{op.lower()}" for op in ("And", "Not", "Or", "Xor")},
    **{f"Logical{op}": f"logical_{op.lower()}" for op in ("And", "Not", "Or", "Xor")},
    **{"Eq": "equal", "Ne": "not_equal", "Lt": "less", "Le": "less_equal", "Gt": "greater", "Ge": "greater_equal"},
    **{"Sub": "subtract", "Mul": "multiply", "Div": "divide", "TrueDiv": "divide", "Neg": "negative"},
    **{"Ln": "log", "Expm": "expm1", "Xor": "bitwise_xor", "Select": "where", "Where": "where", "Round": "rint"},
    **{"Ceil2Int": "ceil", "FloorToInt": "floor", "RoundToInt": "rint", "TruncToInt": "trunc"},
    **dict.fromkeys(("Pad", "RemovePad", "Ub2ub"), "asarray"),
}
_SCIPY = {
    **{op: op.lower() for op in ("Digamma", "Erf", "Erfc", "Erfcx", "Erfinv", "Ndtr", "Ndtri", "Zeta")},
    **{f"Bessel{kind}": kind.lower() for kind in ("J0", "J1", "Y0", "Y1")},
    **{f"ModifiedBessel{kind}": kind.lower() for kind in ("I0", "I1", "K0", "K1")},
    **{f"ScaledModifiedBessel{kind}": f"{kind.lower()}e" for kind in ("K0", "K1")},
    **{"Lgamma": "gammaln", "Igamma": "gammainc", "Igammac": "gammaincc"},
}
FORMULAS: dict[str, ArrayFunction] = {
    **{op: getattr(np, name) for op, name in _NUMPY.items()},
    **{op: _special(name) for op, name in _SCIPY.items()},
    "AiryAi": lambda x: _special("airy")(x)[0],
    "Atan2": _atan2,
    "Axpy": lambda x, y, alpha: x + x.dtype.type(alpha) * y,
    "ClipByValue": lambda x, low, high: np.maximum(np.minimum(x, high), low),
    "FloorDiv": _division(_exact_floor_div),
    "Fma": lambda x, y, z: x * y + z,
    "Fmod": _division(np.fmod),
    "Gelu": lambda x: x / (1 + np.exp(-1.595769121 * (x + 0.044715 * x * x * x))),
    "LShift": _shift(np.left_shift),
    "LaguerrePolynomialL": _polynomial("eval_laguerre"),
    "LeakyRelu": lambda x, slope: np.where(x >= 0, x, x * slope),
    "LegendrePolynomialP": _polynomial("eval_legendre"),
    "MaskedFill": lambda x, mask, value: np.where(mask, value, x),
    "Mod": _division(np.fmod),
    "Pow": _power,
    "RShift": _shift(np.right_shift),
    "Reciprocal": lambda x: 1 / x,
    "Relu": lambda x: np.maximum(x, 0),
    "Remainder": _division(_remainder),
    "Rsqrt": lambda x: 1 / np.sqrt(x),
    "ShiftedChebyshevPolynomialT": _chebyshev(2, -1),
    "ShiftedChebyshevPolynomialU": _chebyshev(4, -2),
    "ShiftedChebyshevPolynomialV": _chebyshev(4, -3),
    "ShiftedChebyshevPolynomialW": _chebyshev(4, -1),
    "Sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "SphericalBesselJ0": lambda x: _special("spherical_jn")(0, x),
    "TruncDiv": _division(_trunc_div),
}
"""Each takes the op's inputs, then its attributes."""

V1_FORMULAS: dict[str, ArrayFunction] = {
    "FloorDiv": _division(_floor_div),
    "LogicalAnd": lambda x, y: x.astype(np.float16) * y.astype(np.float16),
    "LogicalNot": lambda x: 1 - np.minimum(np.abs(x.astype(np.float16)), 1),
    "LogicalOr": lambda x, y: np.maximum(x.astype(np.float16), y.astype(np.float16)),
    "MaskedFill": lambda x, mask, value: np.where(mask == 1, value, x),
    "Remainder": _division(_remainder_in_floats),
    **dict.fromkeys(("Select", "Where"), lambda mask, x, y: np.where(mask == 1, x, y)),
}
"""Where the kernels of SoC v1 compute something else."""

NOT_WIDENED = ("FloorDiv", "Remainder", "TruncDiv")
"""These round a float16 quotient before they make it whole, which can change it by 1."""
