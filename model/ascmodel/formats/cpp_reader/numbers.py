"""The types of numbers, as far as their text shows them."""

import re

from ascmodel.formats.cpp_reader import syntax as literals
from ascmodel.formats.cpp_reader.standard import wrapped
from ascmodel.formats.cpp_reader.syntax import Syntax
from ascmodel.formats.cpp_reader.values import Single

_LEAVES = ("number_literal", "identifier", "char_literal", "type_descriptor")
_OPERATIONS = ("binary_expression", "unary_expression", "parenthesized_expression", "cast_expression")
_GIVES_REAL = re.compile(r"(?:std::)?(?:sqrt|pow|ceil|floor|round|exp|log2?)|static_cast<(?:float|double)>")


def literal_number(written: str) -> int | float:
    """One in another base than ten is unsigned if only that lets it fit."""
    value, text = literals.number(written), written.lower()
    if isinstance(value, float):
        return Single(value) if text.endswith("f") else value
    suffix, size = text[len(text.rstrip("ulz")) :], abs(value)
    is_narrow = suffix in ("", "u") and size < 2**32
    if "u" in suffix or (text.lstrip("-").startswith("0") and size >= 2 ** (31 if is_narrow else 63)):
        return wrapped(value, "uint32_t" if is_narrow else "uint64_t")
    return value


def is_plain_arithmetic(syntax: Syntax) -> bool:
    """Evaluating it changes nothing."""
    if syntax.kind in _LEAVES:
        return True
    return syntax.kind in _OPERATIONS and "<<" not in syntax.text and all(map(is_plain_arithmetic, syntax.kids))


def gives_real(syntax: Syntax) -> bool:
    return syntax.kind == "call_expression" and bool(_GIVES_REAL.fullmatch(syntax["function"].text))


def has_only_ints(syntax: Syntax) -> bool:
    """As `1 << 31` has, and not `1L << 31`."""
    is_literal = re.fullmatch(r"[\d\s*+<()-]+", syntax.text)
    return bool(is_literal) and all(int(digits) < 2**31 for digits in re.findall(r"\d+", syntax.text))
