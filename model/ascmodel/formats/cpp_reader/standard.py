"""What is used of the language's operators and the standard library."""

import math
import operator
from collections.abc import Callable
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.values import check_bits, check_count, expect
from ascmodel.formats.cpp_reader.values import (
    PAIR,
    Byte,
    Char,
    CppScope,
    CppSlot,
    Cursor,
    MaybeUnsigned,
    Single,
    Unsigned,
    Unsigned32,
    Vector,
    copied,
    load,
)
from ascmodel.i18n import tr
from ascmodel.symbols import Expr

NPOS = 2**64 - 1
INTEGERS = {
    **{f"{sign}int{bits}_t": (bits, not sign) for sign in ("", "u") for bits in (8, 16, 32, 64)},
    **{"int": (32, True), "size_t": (64, False), "ssize_t": (64, True), "ptrdiff_t": (64, True)},
}
"""The bits of each, and whether it has a sign."""
BYTES = {**{name: bits // 8 for name, (bits, _) in INTEGERS.items()}, "bool": 1, "char": 1, "float": 4, "double": 8}
TYPES = {
    **{
        name: name
        for name in (*INTEGERS, "bool", "char", "float", "double", "void", "array", "map", "set", "unordered_map")
    },
    **dict.fromkeys(("string", "string_view", "AscendString"), "string"),
    **dict.fromkeys(("vector", "list", "deque", "initializer_list"), "vector"),
    **dict.fromkeys(("pair", "tuple"), "tuple"),
    **dict.fromkeys(("shared_ptr", "unique_ptr", "function", "reference_wrapper"), "shared_ptr"),
    **dict.fromkeys(("stringstream", "ostringstream"), "stringstream"),
    "unordered_set": "unordered_set",
}
CONSTANTS = {"npos": NPOS, "INFINITY": math.inf, "NAN": math.nan, "INT32_MAX": 2**31 - 1, "INT64_MAX": 2**63 - 1}


def wrapped(value: int | float, name: str) -> int:
    bits, is_signed = INTEGERS[name]
    offset = 2 ** (bits - 1) if is_signed else 0
    kind = Byte if bits == 8 else int if is_signed or bits < 32 else Unsigned32 if bits == 32 else Unsigned
    return kind((int(value) + offset) % 2**bits - offset)


def _divide(left: Any, right: Any) -> Any:
    if isinstance(left, int) and isinstance(right, int):
        return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
    return left / right


def _shift(left: Any, right: Any) -> Any:
    check_bits(right)
    return left << right


_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": _divide, "<<": _shift, ">>": operator.rshift},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"&": operator.and_, "|": operator.or_, "^": operator.xor},
    "%": lambda left, right: left - right * _divide(left, right),
}


def as_string(value: Any) -> str:
    text: str = chr(value) if type(value) is Char else expect(value, str, "string")
    return text


def _are_equal(left: Any, right: Any) -> bool:
    if isinstance(left, Expr) or isinstance(right, Expr):
        return left is right or getattr(left, "constant", left) == getattr(right, "constant", right) is not None
    if type(left) is Cursor and type(right) is Cursor:
        return left.position == right.position
    if type(left) is CppScope and type(right) is CppScope and left is not right:
        raise TypeError  # the class has an operator of its own
    return bool(left == right)


def unsigned_kind(*operands: int) -> type[int] | None:
    """The type in which they are taken together, unless it is signed."""
    kinds = set(map(type, operands))
    if Unsigned in kinds:
        return Unsigned
    if any(type(each) is int and not -(2**31) <= each < 2**31 for each in operands):
        return None
    if Unsigned32 in kinds and not kinds & {int, MaybeUnsigned}:
        return Unsigned32
    return MaybeUnsigned if kinds & {Unsigned32, MaybeUnsigned} else None


def _operate_unsigned(sign: str, left: int, right: int, kind: type[int]) -> Any:
    modulus = 2 ** getattr(kind, "bits", 32)
    result = operate(sign, left % modulus, right % modulus)
    result = result if type(result) is bool else kind(result % modulus)
    if kind is MaybeUnsigned and result != operate(sign, int(left), int(right)):
        raise TypeError
    return result


def negated(sign: str, value: Any) -> Any:
    """With `-` or `~`."""
    result = -value if sign == "-" else ~int(expect(value, int, "int"))
    if type(value) is MaybeUnsigned and result:
        raise TypeError
    if isinstance(value, Unsigned):
        return type(value)(result % 2**value.bits)
    return Single(result) if type(value) is Single else result


def in_type_of(first: Any, value: Any) -> Any:
    """For a total that has the type of its first value."""
    if not (isinstance(first, int | float) and isinstance(value, int | float)):
        return value
    if isinstance(first, Unsigned):
        return type(first)(int(value) % 2**first.bits)
    if isinstance(first, float) or type(first) is bool:
        return type(first)(value)
    if type(first) is not int or not -(2**31) <= value < 2**31:
        raise TypeError  # its width is not known
    return int(value)


def operate(sign: str, left: Any, right: Any) -> Any:
    """On values that are known."""
    are_integers = isinstance(left, int) and isinstance(right, int)
    if are_integers and (kind := unsigned_kind(left) if sign in ("<<", ">>") else unsigned_kind(left, right)):
        return _operate_unsigned(sign, left, right, kind)
    kinds = {type(left), type(right)}
    if Single in kinds and all(kind is Single or issubclass(kind, int) for kind in kinds):
        result = operate(sign, float(Single(left)), float(Single(right)))
        return result if type(result) is bool else Single(result)
    if float in kinds and isinstance(left, int | float) and isinstance(right, int | float):
        left, right = float(left), float(right)
    if sign in ("==", "!="):
        return _are_equal(left, right) == (sign == "==")
    if type(left) is Cursor:
        if type(right) is Cursor:
            return _OPERATORS[sign](left.position * left.step, right.position * left.step)
        return left._replace(position=_OPERATORS[sign](left.position, right * left.step))
    if isinstance(left, str) or isinstance(right, str):
        left, right = as_string(left), as_string(right)
        check_count(len(left) + len(right))
    elif not (isinstance(left, int | float | Expr) and isinstance(right, int | float | Expr)):
        raise TypeError
    result = _OPERATORS[sign](left, right)
    if type(result) is int:
        check_bits(result.bit_length())
    return result


def printed(value: Any) -> str:
    """As a stream prints it."""
    if isinstance(value, float):
        return f"{value:g}"
    if type(value) is Byte:
        return bytes([value]).decode()
    return str(int(value)) if isinstance(value, int) and type(value) is not Char else as_string(value)


def element(slot: CppSlot, position: Any) -> CppSlot:
    items = expect(load(slot), list, "vector")
    if not 0 <= expect(position, int, "int") < len(items):
        raise InputError(tr("There is no element {position}: there are {count}.", position=position, count=len(items)))
    return slot.inner(items, position, *([items.item_type(position)] if isinstance(items, Vector) else []))


def between(start: Any, stop: Any) -> list[CppSlot]:
    first, last = expect(start, Cursor, "iterator"), expect(stop, Cursor, "iterator")
    return [element(first.slot, position) for position in range(first.position, last.position, first.step)]


def _matches(start: Any, stop: Any, wanted: Any) -> list[Cursor]:
    slots = between(start, stop)
    if any(not isinstance(each, int | str | Expr) for each in (wanted, *map(load, slots))):
        raise TypeError
    return [start._replace(position=slot.key) for slot in slots if _are_equal(load(slot), wanted)]


def _extreme_element(choose: Callable[..., Any]) -> Callable[..., Any]:
    def find(start: Any, stop: Any) -> Any:
        slots = between(start, stop)
        return start._replace(position=choose(slots, key=lambda slot: expect(load(slot), int | float, "number")).key)

    return find


def _to_string(value: Any) -> str:
    return f"{value:f}" if isinstance(value, float) else str(int(expect(value, int, "number")))


def _extreme(choose: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: choose(
        expect(each, int | float, "number") for each in (values[0] if len(values) == 1 else values)
    )


def _tuple(*values: Any) -> Vector:
    return Vector(map(copied, values), PAIR)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "to_string": _to_string,
    "min": _extreme(min),
    "max": _extreme(max),
    "abs": abs,
    "make_pair": _tuple,
    "make_tuple": _tuple,
    "find": lambda start, stop, wanted: next(iter(_matches(start, stop, wanted)), stop),
    "count": lambda start, stop, wanted: len(_matches(start, stop, wanted)),
    "min_element": _extreme_element(min),
    "max_element": _extreme_element(max),
    "ceil": lambda value: float(math.ceil(value)),
    "floor": lambda value: float(math.floor(value)),
    "distance": lambda start, stop: operate("-", stop, start),
    "size": lambda items: Unsigned(len(items)),
    "pow": math.pow,
    **dict.fromkeys(("stoi", "stol", "stoll", "atoi"), lambda text: int(as_string(text))),
    "stoul": lambda text: wrapped(int(as_string(text)), "uint64_t"),
    **dict.fromkeys(("strtol", "strtoll"), lambda text, _end, base: int(as_string(text), base)),
    "strcmp": lambda left, right: (left > right) - (left < right),
}
"""Those that only take and give values."""

REARRANGING: dict[str, Callable[..., list[Any]]] = {
    "reverse": lambda items: items[::-1],
    "sort": lambda items: sorted(expect(each, int | float | str, "number") for each in items),
    "fill": lambda items, value: [value] * len(items),
    "iota": lambda items, first: list(range(first, first + len(items))),
}
"""The algorithms that give new values to a range."""


def _substring(text: str, start: int = 0, count: int = NPOS) -> str:
    if not 0 <= start <= len(text.encode()):
        raise IndexError
    return text.encode()[start : start + count % 2**64].decode()


STRING_METHODS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("c_str", "data", "str", "get", "GetString"), lambda text: text),
    **dict.fromkeys(("size", "length"), lambda text: Unsigned(len(text.encode()))),
    "empty": lambda text: not text,
    "substr": _substring,
    "find": lambda text, part, start=0: Unsigned(text.encode().find(as_string(part).encode(), start) % 2**64),
    "rfind": lambda text, part, last=NPOS: Unsigned(
        text.encode().rfind((own := as_string(part).encode()), 0, min(last + len(own), 2**62)) % 2**64
    ),
    "back": lambda text: Char(text.encode()[-1]),
    "front": lambda text: Char(text.encode()[0]),
    "compare": lambda text, other: (text > other) - (text < other),
}


def is_true(value: Any) -> bool:
    return value != 0 if isinstance(value, int | float) else value is not None
