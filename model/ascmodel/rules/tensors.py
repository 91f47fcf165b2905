"""The inputs that a rule is tried on, and their short text: `16,s0`, or `2=4,8` for a shape with data."""

from dataclasses import dataclass

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import INT64
from ascmodel.symbols import Expr, is_whole, parse, split_at_commas

RuleShape = tuple[Expr, ...]
_TO_ASCII = str.maketrans("，、＝（）［］", ",,=()[]")
_ABSENT = ("none", "null", "-")


@dataclass(frozen=True, slots=True)
class RuleInput:
    shape: RuleShape
    data: RuleShape | None = None
    """Its flattened elements, for `v` symbols."""
    dtype: int = INT64


def parse_tensor(text: str) -> RuleInput | None:
    """None for an absent input."""
    text = text.translate(_TO_ASCII)
    if text.strip().lower() in _ABSENT:
        return None
    shape, has_data, data = text.partition("=")
    return RuleInput(_parse_list(shape), _parse_list(data) if has_data else None)


def _parse_list(text: str) -> RuleShape:
    items = split_at_commas(text.strip().removeprefix("[").removesuffix("]"))
    if len(items) == 1 and items[0].startswith("(") and items[0].endswith(")"):
        inner = split_at_commas(items[0][1:-1])
        items = inner if len(inner) != 1 else items  # a tuple, as Python prints it
    if items and not items[-1]:
        items.pop()
    values = tuple(map(parse, items))
    for value in values:
        if is_whole(value) is False:
            raise InputError(tr("{text} is not a whole number.", text=value.text))
    return values
