"""Which function a name stands for, in each module and as a method, and how its arguments are passed."""

import math
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.values import Builtin, Module
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL, CODES, DIGITS, FLOAT32, FLOATS, INT64, dtype_name
from ascmodel.tensors.language.dialects import Dialect
from ascmodel.tensors.language.elementwise import ELEMENTWISE, ON_NUMBERS, Functions, whole_reciprocal
from ascmodel.tensors.language.layers import LAYERS
from ascmodel.tensors.language.losses import LOSSES
from ascmodel.tensors.language.products import PRODUCTS
from ascmodel.tensors.language.reductions import LINALG, NUMPY_REDUCTIONS, REDUCTIONS, TORCH_REDUCTIONS
from ascmodel.tensors.language.scalars import as_numpy_scalar, as_python_number, widened_by_scalars
from ascmodel.tensors.language.shapes import NUMPY_SHAPES, SHAPES, TORCH_SHAPES, VIEWS, checked_dtype
from ascmodel.tensors.language.values import DTypeName, Variable, held, plain
from ascmodel.tensors.terms.arithmetic import compared
from ascmodel.tensors.terms.promotion import FLOAT_RANGES, KNOWN_DTYPES, limits

COMMON: Functions = ELEMENTWISE | REDUCTIONS | VIEWS | SHAPES | LAYERS | LOSSES | PRODUCTS
TORCH: Functions = COMMON | TORCH_REDUCTIONS | TORCH_SHAPES
NUMPY: Functions = COMMON | NUMPY_REDUCTIONS | NUMPY_SHAPES
NUMPY |= {"equal": lambda x, other: compared("Eq", x, other), "reciprocal": whole_reciprocal}
NUMPY["nan_to_num"] = lambda x, *, nan=0.0, posinf=None, neginf=None: COMMON["nan_to_num"](x, nan, posinf, neginf)
CAST_METHODS = {
    name: CODES[dtype]
    for name, dtype in {
        **{"float": "float32", "half": "float16", "bfloat16": "bfloat16", "double": "float64", "bool": "bool"},
        **{"int": "int32", "long": "int64", "short": "int16", "char": "int8", "byte": "uint8"},
    }.items()
}

METHODS = {*TORCH, *CAST_METHODS, "size", "dim", "numel"}

_KEYWORDS = {
    **dict.fromkeys(("axis", "axes", "dims"), "dim"),
    **{"keepdims": "keepdim", "input": "x", "a_min": "min", "a_max": "max", "newshape": "shape", "shift": "shifts"},
    **{"axis1": "dim0", "axis2": "dim1", "split_size": "split_size_or_sections"},
}
_WITHOUT_EFFECT = ("device", "non_blocking", "requires_grad")
_DEVICE = re.compile(r"(cpu|cuda|npu)(:\d+)?")


def dtype_of(value: Any) -> Any:
    """A dtype that is given as text or as one of Python's types. Anything else is returned as it is."""
    if isinstance(value, Builtin):
        return DTypeName(value.act.dtype) if isinstance(value.act, Conversion) else value
    if isinstance(value, str):
        # Not the short names: "i8" is int64 to NumPy, and int8 to the toolchain.
        if value.rpartition(".")[2] not in DTYPES:
            raise unknown_name(value, DTYPES)
        return DTYPES[value.rpartition(".")[2]]
    return value


class Conversion:
    """Python's `float`, `int` or `bool`, which NumPy also takes as dtypes."""

    def __init__(self, kind: type) -> None:
        self.kind, self.dtype = kind, {float: FLOAT32, int: INT64, bool: BOOL}[kind]

    def __call__(self, value: Any = 0) -> Any:
        if isinstance(value, Variable) or self.kind is bool or isinstance(value, int | float | str):
            return (
                value if isinstance(value, Variable) and value.term.is_weak and self.kind is float else self.kind(value)
            )
        return value if self.kind is int else invoke("float", COMMON["mul"], [value, 1.0], {})


def invoke(name: str, function: Callable[..., Any], values: list[Any], named: dict[str, Any]) -> Any:
    numbers = list(map(as_python_number, values))
    if name in ON_NUMBERS and not named and values and all(type(each) in (int, float) for each in numbers):
        return ON_NUMBERS[name](*numbers)
    in_place = named.pop("inplace", False)
    keywords = {
        _KEYWORDS.get(key, key): plain(dtype_of(value) if key == "dtype" else value)
        for key, value in named.items()
        if key not in _WITHOUT_EFFECT
    }
    if name == "to":
        values = [each for each in values if not (isinstance(each, str) and _DEVICE.fullmatch(each))]
    if name in ("astype", "to", "type"):
        values = [values[0], *map(dtype_of, values[1:])] if values else values
    if keywords.get("dtype") is not None:
        checked_dtype(keywords["dtype"])
    operands = list(map(plain, values))
    if name in ELEMENTWISE:
        is_condition = int(name == "where")
        operands[is_condition:] = widened_by_scalars(operands[is_condition:], values)
    try:
        result = function(*operands, **keywords)
    except (TypeError, AttributeError) as error:
        unknown = next((key for key in named if f"'{_KEYWORDS.get(key, key)}'" in str(error)), None)
        if unknown and "unexpected" in str(error):
            raise InputError(tr("A formula cannot give {keyword} to {name}.", keyword=unknown, name=name)) from None
        raise InputError(tr("The arguments do not fit the parameters of {name}.", name=name)) from None
    first = values[0] if values and isinstance(values[0], Variable) else None
    if first is None:
        return held(result)
    if in_place:
        first.update(result)
    may_share = name in VIEWS or name in ("transpose", "split", "dropout")
    copies = name in ("astype", "flatten", "flip") or named.get("copy")
    if in_place or (may_share and result is first.term and not copies):
        return first
    is_copy = name in ("astype", "to", "type", "type_as") and named.get("copy", True)
    is_copy = is_copy or name == ("flatten" if first.term.is_numpy else "flip")
    return held(result, first.memory if may_share and not is_copy else None)


def builtins_of(table: Functions) -> dict[str, Builtin]:
    def builtin(name: str, function: Callable[..., Any]) -> Builtin:
        def act(*values: Any, **named: Any) -> Any:
            result = invoke(name, function, list(values), named)
            return as_numpy_scalar(result) if table is NUMPY and name in ON_NUMBERS else result

        return Builtin(act, is_graph_part=True)

    return {name: builtin(name, function) for name, function in table.items()}


def unknown_name(name: str, known: Iterable[str]) -> InputError:
    message = tr("{name} is not known in a formula.", name=name)
    owner, dot, last = name.rpartition(".")
    if nearest := get_close_matches(last, list(known), 1, 0.5):
        message += " " + tr("The nearest known name is {name}.", name=f"{owner}{dot}{nearest[0]}")
    return InputError(message)


def _limits(given: Any) -> Module:
    dtype = checked_dtype(plain(dtype_of(given)))
    if dtype not in FLOATS:
        return Module("iinfo", dict(zip(("min", "max"), limits(dtype), strict=True)))
    eps, (tiny, most) = 2.0 ** (1 - DIGITS[dtype]), FLOAT_RANGES[dtype]
    return Module("finfo", {"eps": eps, "tiny": tiny, "smallest_normal": tiny, "max": most, "min": -most})


DTYPES = {dtype_name(code): DTypeName(code) for code in KNOWN_DTYPES}
FUNCTIONS = {Dialect.TORCH: builtins_of(TORCH), Dialect.NUMPY: builtins_of(NUMPY)}


def _modules() -> dict[str, Module]:
    numbers = {"pi": math.pi, "e": math.e, "inf": math.inf, "nan": math.nan}
    shared: dict[str, Any] = {**numbers, **DTYPES, "newaxis": None, "bool_": DTYPES["bool"]}
    shared |= {name: DTypeName(CAST_METHODS[name]) for name in ("half", "double", "long", "short")}
    shared |= dict.fromkeys(("finfo", "iinfo"), Builtin(_limits, is_cheap=True))
    shared["linalg"] = Module("linalg", builtins_of(LINALG))
    functional, special = Module("F", FUNCTIONS[Dialect.TORCH]), Module("special", FUNCTIONS[Dialect.NUMPY])
    torch = {"nn": Module("nn", {"functional": functional}), "special": special}
    # Under torch itself, a loss has other defaults than under F.
    torch_functions = {name: each for name, each in FUNCTIONS[Dialect.TORCH].items() if name not in LOSSES}
    torch_types = {name: DTypeName(CAST_METHODS[name]) for name in ("float", "int")}
    scalars = {name: FUNCTIONS[Dialect.TORCH][name] for name in ON_NUMBERS if hasattr(math, name)}
    return {
        "numpy": Module("np", FUNCTIONS[Dialect.NUMPY] | shared),
        "torch": Module("torch", torch_functions | shared | torch | torch_types),
        "scipy": Module("scipy", {"special": special}),
        "ml_dtypes": Module("ml_dtypes", DTYPES),
        "math": Module("math", scalars | numbers),
    }


MODULES = _modules()
SHORT_NAMES = {
    "np": MODULES["numpy"],
    "nn": MODULES["torch"].members["nn"],
    "F": MODULES["torch"].members["nn"].members["functional"],
    "special": MODULES["scipy"].members["special"],
}
