"""What an expression can be, what a name can be, and how large either may grow."""

import re
from enum import StrEnum
from fractions import Fraction

MAX_LENGTH = 100_000
"""Characters, both as typed and in the toolchain's spelling."""
MAX_NESTING = 100
MAX_INTEGER = 2**63 - 1
MAX_EXPONENT = 64
MAX_SUMS_MULTIPLIED = 32

MEMO_SIZE = 2**17

Number = int | Fraction | float
"""A float is the toolchain's inexact decimal, which it keeps apart from whole numbers: 2.0 is not 2."""


class Kind(StrEnum):
    """The value of a function's kind is its name in the toolchain."""

    NUMBER = "number"
    SYMBOL = "symbol"
    TRUTH = "truth"
    OPAQUE = "opaque"
    SUM = "sum"
    PRODUCT = "product"
    POWER = "Pow"
    FLOOR = "Floor"
    CEILING = "Ceiling"
    ABS = "Abs"
    LOG = "Log"
    MAX = "Max"
    MIN = "Min"
    MOD = "Mod"
    EQ = "ExpectEq"
    NE = "ExpectNe"
    LT = "ExpectLt"
    LE = "ExpectLe"
    AND = "LogicAnd"
    OR = "LogicOr"


CONDITIONS = frozenset({Kind.TRUTH, Kind.EQ, Kind.NE, Kind.LT, Kind.LE, Kind.AND, Kind.OR})
FUNCTIONS = tuple(kind for kind in Kind if kind[0].isupper())

NAME = r"[A-Za-z][A-Za-z0-9_:]*"
_NAME = re.compile(NAME)
# zoo and nan are what the toolchain prints after a division by zero.
_RESERVED = frozenset({*FUNCTIONS, "Rational", "True", "False", "zoo", "nan"})


def is_name(text: str) -> bool:
    """Whether the toolchain reads `text` back as the symbol of that name."""
    return text not in _RESERVED and len(text) <= MAX_LENGTH and _NAME.fullmatch(text) is not None
