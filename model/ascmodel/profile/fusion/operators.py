"""The kernels that a fused kernel can stand for, each as PyTorch spells it."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ascmodel.profile.kernels.step import KernelShape, parse_tensors

DTYPES = {
    "FLOAT": ("float32", 4),
    "FLOAT32": ("float32", 4),
    "FLOAT16": ("float16", 2),
    "BF16": ("bfloat16", 2),
    "BFLOAT16": ("bfloat16", 2),
    "DOUBLE": ("float64", 8),
    "BOOL": ("bool", 1),
    **{f"{sign}INT{bits}": (f"{sign.lower()}int{bits}", bits // 8) for sign in ("", "U") for bits in (8, 16, 32, 64)},
}
"""The profiler's name for a data type: PyTorch's, and its bytes."""

_UNARY = "Abs Ceil Cos Erf Exp Expm1 Floor Log Log1p Neg Reciprocal Relu Round Rsqrt Sigmoid Sign Sin Sqrt Tanh"
_INFIX = {
    **{"Add": "+", "Adds": "+", "Sub": "-", "Subs": "-", "Mul": "*", "Muls": "*", "Div": "/", "RealDiv": "/"},
    **{"Less": "<", "LessEqual": "<=", "Greater": ">", "GreaterEqual": ">=", "Equal": "==", "NotEqual": "!="},
    **{"LogicalAnd": "&", "LogicalOr": "|", "Pow": "**", "Pows": "**"},
}
SPELLINGS = {
    **{name: f"torch.{name.lower()}({{0}})" for name in _UNARY.split()},
    **{name: f"{{0}} {sign} {{1}}" for name, sign in _INFIX.items()},
    "Cast": "{0}",
    "Square": "{0} * {0}",
    "LogicalNot": "~{0}",
    "Swish": "torch.nn.functional.silu({0})",
    "Silu": "torch.nn.functional.silu({0})",
    "Gelu": "torch.nn.functional.gelu({0})",
    "Maximum": "torch.maximum({0}, {1})",
    "Minimum": "torch.minimum({0}, {1})",
    "Select": "torch.where({0}, {1}, {2})",
    "MaskedFill": "torch.where({1}, {2}, {0})",
    "ClipByValue": "torch.minimum(torch.maximum({0}, {1}), {2})",
    "ReduceSum": "{0}.sum({axes}, keepdim=True)",
    "ReduceMean": "{0}.mean({axes}, keepdim=True)",
    "ReduceMax": "{0}.amax({axes}, keepdim=True)",
    "ReduceMin": "{0}.amin({axes}, keepdim=True)",
    "ArgMaxWithValue": "{0}.amax({axes}, keepdim=True)",
    "ArgMinWithValue": "{0}.amin({axes}, keepdim=True)",
}


class ChainOperand(NamedTuple):
    shape: KernelShape
    dtype: str


class Operator(NamedTuple):
    name: str
    """A key of `SPELLINGS`."""
    inputs: list[ChainOperand]
    output: ChainOperand

    @property
    def reduces(self) -> bool:
        return "axes" in SPELLINGS[self.name]

    @property
    def frame(self) -> KernelShape:
        """The shape that it loops over."""
        return self.inputs[0].shape if self.reduces else self.output.shape


def operator_of(row: Mapping[str, Any]) -> Operator | None:
    """From a kernel's row. None if it cannot be fused, or its shapes are not known."""
    name = re.sub(r"(V\d)?D?$", "", row["kind"])
    if name not in SPELLINGS or row["core"] == "AI_CPU" or not row["inputs"]:
        return None
    inputs = [ChainOperand(*tensor) for tensor in parse_tensors(row["inputs"], row["input_types"])]
    output = ChainOperand(*parse_tensors(row["outputs"], row["output_types"])[-1 if "WithValue" in name else 0])
    count = len(set(re.findall(r"{\d}", SPELLINGS[name])))
    # A number may be an attribute of the kernel, as in Muls.
    inputs = (inputs + [ChainOperand((), inputs[0].dtype)] * count)[:count]
    operator = Operator(name, inputs, output)
    is_sound = all(size > 0 for operand in (*inputs, output) for size in operand.shape)
    return operator if is_sound and operator.frame else None
