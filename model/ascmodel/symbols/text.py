"""The spelling for people. It parses back to the same expression."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from ascmodel.symbols.kinds import Kind, Number

if TYPE_CHECKING:
    from ascmodel.symbols.expr import Expr

FUNCTION_NAMES = {
    Kind.FLOOR: "floor",
    Kind.CEILING: "ceil",
    Kind.ABS: "abs",
    Kind.LOG: "log",
    Kind.MAX: "max",
    Kind.MIN: "min",
    Kind.MOD: "mod",
}


def show(expr: Expr) -> str:
    if expr.kind is Kind.OPAQUE:
        return f"invalid({json.dumps(expr.wire, ensure_ascii=False)})"
    if expr.constant is not None:
        return str(expr.constant)
    if not expr.operands:
        return expr.wire
    if expr.kind is Kind.SUM:
        return _sum(expr.operands)
    if expr.kind in (Kind.PRODUCT, Kind.POWER):
        return _product(*expr.split_coefficient())
    operands = _reading_order(expr.operands) if expr.kind in (Kind.MAX, Kind.MIN) else expr.operands
    return f"{FUNCTION_NAMES.get(expr.kind, expr.kind)}({', '.join(operand.text for operand in operands)})"


def assignments(sizes: Mapping[str, int]) -> str:
    """`s0=4, s1=128`."""
    return ", ".join(f"{name}={value}" for name, value in sorted(sizes.items()))


def _reading_order(parts: Sequence[Expr]) -> list[Expr]:
    """By name, with s2 before s10; then what is bracketed; numbers last."""

    def key(part: Expr) -> tuple[bool, bool, str, int, str]:
        factors = part.split_coefficient()[1]
        lead = min((factor.text for factor in factors), default="")
        stem = lead.rstrip("0123456789")
        return not factors, part.kind is not Kind.SYMBOL and "(" in part.wire[1:], stem, len(lead), lead

    return sorted(parts, key=key)


def _sum(terms: Sequence[Expr]) -> str:
    split = [term.split_coefficient() for term in _reading_order(terms)]
    first = next((index for index, (coefficient, _) in enumerate(split) if coefficient > 0), 0)
    parts = [_product(*split.pop(first))]
    parts += [
        f"{'-' if coefficient < 0 else '+'} {_product(max(coefficient, -coefficient), rest)}"
        for coefficient, rest in split
    ]
    return " ".join(parts)


def _product(coefficient: Number, factors: Sequence[Expr]) -> str:
    top, bottom = (coefficient, 1) if isinstance(coefficient, float) else coefficient.as_integer_ratio()
    above = [] if str(abs(top)) == "1" else [str(abs(top))]
    below = [] if bottom == 1 else [str(bottom)]
    for factor in _reading_order(factors) if len(factors) > 1 else factors:
        if factor.kind is not Kind.POWER:
            above.append(f"({factor.text})" if factor.kind is Kind.SUM else factor.text)
            continue
        base, exponent = factor.operands
        if exponent.constant is None:
            above.append(f"{_tight(base)}**{_tight(exponent)}")
        else:
            size = abs(exponent.constant)
            suffix = "" if str(size) == "1" else f"**({size})" if isinstance(size, Fraction) else f"**{size}"
            (below if exponent.constant < 0 else above).append(_tight(base) + suffix)
    text = ("-" if top < 0 else "") + ("*".join(above) or "1")
    if not below:
        return text
    return f"{text}/{below[0]}" if len(below) == 1 else f"{text}/({'*'.join(below)})"


def _tight(expr: Expr) -> str:
    """The text as one side of `**`."""
    loose = expr.kind in (Kind.SUM, Kind.PRODUCT, Kind.POWER) or isinstance(expr.constant, Fraction)
    return f"({expr.text})" if loose or expr.wire.startswith("-") else expr.text
