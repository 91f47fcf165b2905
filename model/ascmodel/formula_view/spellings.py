"""Each elementwise op in NumPy. Attributes follow the inputs."""

from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.tensors.language.elementwise import FLOAT_FUNCTIONS, SPECIAL_FUNCTIONS


def _call(op: str, function: str) -> str:
    return f"{function}({', '.join(f'{{{port}}}' for port in range(len(CATALOGUE[op].inputs)))})"


_OPERATORS = {
    **{"Add": "+", "Sub": "-", "Mul": "*", "Div": "/", "TrueDiv": "/", "Pow": "**", "Remainder": "%"},
    **{"Eq": "==", "Ne": "!=", "Lt": "<", "Le": "<=", "Gt": ">", "Ge": ">="},
    **{"BitwiseAnd": "&", "BitwiseOr": "|", "BitwiseXor": "^", "Xor": "^", "LShift": "<<", "RShift": ">>"},
}
_FUNCTIONS = {
    **{op: op.lower() for op in ("Abs", "Sign", "Floor", "Ceil", "Trunc", "Round", "Maximum", "Minimum", "Fmod")},
    **{op: op.lower() for op in ("Isnan", "IsInf", "IsFinite", "SignBit", "Where")},
    **{f"Logical{op}": f"logical_{op.lower()}" for op in ("And", "Or", "Xor", "Not")},
    **{"Select": "where", "Mod": "fmod", "Ceil2Int": "ceil", "FloorToInt": "floor", "RoundToInt": "round"},
    **{"TruncToInt": "trunc"},
    **{op: names[0] for op, names in FLOAT_FUNCTIONS.items()},
}

SINGLE_STEPS = {
    **{op: f"{{0}} {sign} {{1}}" for op, sign in _OPERATORS.items()},
    **{op: _call(op, f"np.{name}") for op, name in _FUNCTIONS.items()},
    **dict.fromkeys(("Pad", "RemovePad", "Ub2ub"), "{0}"),
    "Neg": "-{0}",
    "BitwiseNot": "~{0}",
    "Square": "{0} ** 2",
    "Relu": "np.maximum({0}, 0)",
    "Reciprocal": "1 / {0}",
    "Rsqrt": "1 / np.sqrt({0})",
    "Sigmoid": "1 / (1 + np.exp(-{0}))",
    "Atan2": "np.arctan2({1}, {0})",
    "FloorDiv": "np.floor({0} / {1})",
    "TruncDiv": "np.trunc({0} / {1})",
    "MaskedFill": "np.where({1}, {2}, {0})",
    "ClipByValue": "np.maximum(np.minimum({0}, {2}), {1})",
    "LeakyRelu": "np.where({0} >= 0, {0}, {0} * {1})",
}
"""They keep a 16-bit float's dtype, and about its precision."""

IN_FLOAT32 = {
    **{op: _call(op, f"special.{names[0]}") for op, names in SPECIAL_FUNCTIONS.items()},
    "Gelu": "gelu({0})",
    "Axpy": "{0} + {2} * {1}",
    "Fma": "{0} * {1} + {2}",
    "AiryAi": "special.airy({0})[0]",
    "SphericalBesselJ0": "special.spherical_jn(0, {0}).astype(np.float32)",
    "LaguerrePolynomialL": "special.eval_laguerre({1}.astype(np.int32), {0}).astype(np.float32)",
    "LegendrePolynomialP": "special.eval_legendre({1}.astype(np.int32), {0}).astype(np.float32)",
}

OF_FLOATS = ("Div", "TrueDiv", "Reciprocal", "Rsqrt", "Sigmoid", *FLOAT_FUNCTIONS, *SPECIAL_FUNCTIONS)
ON_WHOLE_NUMBERS = {"FloorDiv": "{0} // {1}", "TruncDiv": "({0} - np.fmod({0}, {1})) // {1}"}
ON_TRUTHS = {"LogicalAnd": "{0} & {1}", "LogicalOr": "{0} | {1}", "LogicalXor": "{0} ^ {1}", "LogicalNot": "~{0}"}
ON_V1 = {
    "LogicalAnd": "{0}.astype(np.float16) * {1}.astype(np.float16)",
    "LogicalOr": "np.maximum({0}.astype(np.float16), {1}.astype(np.float16))",
    "LogicalNot": "1 - np.minimum(np.abs({0}.astype(np.float16)), 1)",
}
"""For operands that may be other than 0 and 1."""

CONDITION_PORTS = {"Where": 0, "Select": 0, "MaskedFill": 1}
TESTS = ("Eq", "Ne", "Lt", "Le", "Gt", "Ge", "Isnan", "IsInf", "IsFinite", "SignBit", *ON_TRUTHS)
CHEBYSHEV = {"T": (2, -1), "U": (4, -2), "V": (4, -3), "W": (4, -1)}
"""The polynomial of order 1 of each kind."""

HINTS = {
    **{"Mean": "mean", "Sum": "total", "Max": "peak", "Min": "lowest", "Sub": "difference", "Exp": "powers"},
    **{"Add": "total", "Mul": "product", "Div": "ratio", "TrueDiv": "ratio", "Rsqrt": "scale", "Sqrt": "root"},
    **{"Concat": "joined", "Gather": "rows", "MatMul": "product", "BatchMatMul": "product", "Where": "chosen"},
    **dict.fromkeys(TESTS, "mask"),
}
"""Names for values whose nodes have none of their own."""
