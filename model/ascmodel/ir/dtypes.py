"""Element types, by the number that the runtime gives them."""

import re
from functools import lru_cache

from ascmodel.errors import InputError
from ascmodel.i18n import tr

_BY_CODE = (
    "float32 float16 int8 int32 uint8 - int16 uint16 uint32 int64 uint64 float64 bool string dual_sub_int8 "
    "dual_sub_uint8 complex64 complex128 qint8 qint16 qint32 quint8 quint16 resource string_ref dual variant bfloat16 "
    "undefined int4 uint1 int2 uint2 complex32 hifloat8 float8_e5m2 float8_e4m3fn float8_e8m0 float6_e3m2 float6_e2m3 "
    "float4_e2m1 float4_e1m2 hifloat4"
)
NAMES = {code: name for code, name in enumerate(_BY_CODE.split()) if name != "-"}
CODES = {name: code for code, name in NAMES.items()}

FLOAT32, FLOAT16, BFLOAT16, INT64, UINT8, BOOL, UNDEFINED = (
    CODES[name] for name in ("float32", "float16", "bfloat16", "int64", "uint8", "bool", "undefined")
)
INTEGERS = frozenset(CODES[f"{sign}int{bits}"] for sign in ("", "u") for bits in (8, 16, 32, 64))
FLOATS = frozenset((FLOAT16, BFLOAT16, FLOAT32, CODES["float64"]))

DIGITS = {FLOAT16: 11, BFLOAT16: 8, FLOAT32: 24, CODES["float64"]: 53}
"""The binary digits of each float."""

_ENUM_STEMS = {"float32": "float", "float64": "double"}
_SHORT = {
    "bfloat16": "bf16",
    **{f"float{bits}": f"f{bits}" for bits in (16, 32, 64)},
    **{f"{stem}{bits}": f"{stem[0]}{bits}" for stem in ("int", "uint") for bits in (8, 16, 32, 64)},
}
_SPELLINGS = {
    **CODES,
    **{other: CODES[name] for table in (_ENUM_STEMS, _SHORT) for name, other in table.items()},
    **{"i1": BOOL, "half": FLOAT16, "fp16": FLOAT16, "fp32": FLOAT32},
}


def dtype_name(code: int) -> str:
    """`float32`. A code from a newer toolchain is spelled as its number."""
    return NAMES.get(code, str(code))


@lru_cache(maxsize=256)
def dtype_bits(code: int) -> int:
    """From the width in the dtype's name. One without a width, such as bool, takes a byte."""
    bits = re.search(r"[a-z](\d+)", dtype_name(code))
    return int(bits[1]) if bits else 8


def holds(wide: int, narrow: int) -> bool:
    """Whether every value of `narrow` is a value of `wide`."""
    if wide == narrow or (narrow == BOOL and wide in INTEGERS | FLOATS):
        return True
    if narrow in FLOATS:
        return wide in FLOATS and dtype_bits(wide) > dtype_bits(narrow)
    if narrow in INTEGERS and wide in INTEGERS:
        loses_sign = dtype_name(wide).startswith("u") and not dtype_name(narrow).startswith("u")
        return dtype_bits(wide) > dtype_bits(narrow) and not loses_sign
    return narrow in INTEGERS and dtype_bits(narrow) <= DIGITS.get(wide, 0)


def short_name(code: int) -> str:
    """`f32`."""
    name = dtype_name(code)
    return _SHORT.get(name, name)


def enum_name(code: int) -> str:
    """`DT_FLOAT`, as the toolchain prints it. It prints `DT_BFLOAT16` where its C++ enum says `DT_BF16`."""
    name = dtype_name(code)
    return f"DT_{_ENUM_STEMS.get(name, name).upper()}"


def parse_dtype(text: str) -> int:
    """Read any of the spellings above, in any letter case, or a C type such as `int32_t`."""
    key = text.strip().lower().removeprefix("dt_").removesuffix("_t")
    if key in _SPELLINGS:
        return _SPELLINGS[key]
    if key.removeprefix("-").isdecimal() and len(key) < 12:
        return int(key)
    raise InputError(tr("{text} is not a dtype. Use a name such as float32, float16 or int32.", text=repr(text)))
