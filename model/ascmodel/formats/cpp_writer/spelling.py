"""Values in C++."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction

from ascmodel.formats.source.code import quoted
from ascmodel.formats.source.cpp_names import DTYPES
from ascmodel.formats.source.sizes import SizePrinter, inexpressible
from ascmodel.ir.dtypes import CODES
from ascmodel.ir.node import AttrValue
from ascmodel.symbols import Expr, Kind

_FUNCTIONS = (Kind.FLOOR, Kind.CEILING, Kind.ABS, Kind.LOG, Kind.MAX, Kind.MIN, Kind.MOD)
_KEYWORDS = (
    "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char16_t char32_t char8_t "
    "class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
    "default delete do double dynamic_cast else enum errno explicit export extern false float for friend goto if "
    "inline int linux long mutable namespace new noexcept not not_eq NULL nullptr operator or or_eq private protected "
    "public register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename union unix unsigned using virtual void "
    "volatile wchar_t while xor xor_eq"
)
RESERVED = {*_KEYWORDS.split(), "Sym", "Symbol", "AscGraph", "AscGraphBuilder", "builder", "graph", "node"}


class CppSizes(SizePrinter):
    def number(self, value: int | float) -> str:
        # Sym(0) does not compile, since 0 is also a null `const char *`.
        return f"Sym({value})" if value and isinstance(value, int) else f"Symbol({value})"

    def fraction(self, value: Fraction) -> str:
        return f"{self.number(value.numerator)} / {self.number(value.denominator)}"

    def power(self, base: Expr, exponent: Expr) -> str:
        return self.nested("sym::Pow", (base, exponent))

    def function(self, size: Expr) -> str:
        if size.kind not in _FUNCTIONS:
            raise inexpressible(size)
        return self.nested(f"sym::{size.kind}", size.operands)

    def vector(self, sizes: Iterable[Expr]) -> str:
        return f"{{{self.join(sizes)}}}"

    def value(self, value: AttrValue) -> str:
        match value:
            case Expr():
                return self(value)
            case tuple():
                return braced(map(self.value, value))
            case str():
                return text(value)
            case float() if not math.isfinite(value):
                return "NAN" if math.isnan(value) else "INFINITY" if value > 0 else "-INFINITY"
        return f"{value}f" if isinstance(value, float) else str(value).lower()


def braced(items: Iterable[object]) -> str:
    return f"{{{', '.join(map(str, items))}}}"


def text(value: str) -> str:
    literal = quoted(value, lambda character: "".join(f"\\{byte:03o}" for byte in character.encode()))
    return literal.replace("?", "\\?") if "??" in literal else literal  # a trigraph


def dtype(code: int) -> str:
    if code not in DTYPES or code == CODES["hifloat4"]:  # which only the newest headers have
        return f"static_cast<ge::DataType>({code})"
    return f"ge::{DTYPES[code]}"


def function_name(graph: str) -> str:
    words = "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", graph))
    return f"Build{words[:60] or 'Graph'}"
