"""What a NumPy function makes of Python's numbers: `np.sqrt(2)` has 64 bits, and widens an array that it meets."""

from collections.abc import Sequence
from typing import Any

from ascmodel.ir.dtypes import FLOAT32, INT64
from ascmodel.tensors.terms.arithmetic import cast, constant
from ascmodel.tensors.terms.promotion import promoted
from ascmodel.tensors.terms.term import Term


class NumpyInt(int):
    pass


class NumpyFloat(float):
    pass


def is_numpy_scalar(value: Any) -> bool:
    return type(value) in (NumpyInt, NumpyFloat)


def as_numpy_scalar(value: Any) -> Any:
    return NumpyInt(value) if type(value) is int else NumpyFloat(value) if type(value) is float else value


def as_python_number(value: Any) -> Any:
    return int(value) if type(value) is NumpyInt else float(value) if type(value) is NumpyFloat else value


def widened_by_scalars(operands: Sequence[Any], given: Sequence[Any]) -> list[Any]:
    """`given` are the operands as the formula holds them. To PyTorch's tensors these scalars are only numbers."""
    scalars = [constant(0, INT64 if type(each) is NumpyInt else FLOAT32) for each in given if is_numpy_scalar(each)]
    return [
        cast(each, promoted([each, *scalars])) if scalars and isinstance(each, Term) and each.is_numpy else each
        for each in operands
    ]
