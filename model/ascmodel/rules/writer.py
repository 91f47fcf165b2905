"""Rule text from expressions."""

import json
from collections.abc import Sequence

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.symbols import Expr, Kind, as_expr, product

WrittenDim = int | str | Expr
_FUNCTIONS = {Kind.FLOOR: "Floor", Kind.CEILING: "Ceil", Kind.POWER: "Pow", Kind.MOD: "Mod"}


def write_rule(
    inputs: Sequence[Sequence[WrittenDim | None] | None], outputs: Sequence[Sequence[WrittenDim]], dtypes: Sequence[int]
) -> str:
    """Text is read as anywhere else (`s0//2`). Raises `InputError` for what a rule cannot say, such as max."""
    patterns = [dims and [None if dim is None else spell(as_expr(dim)) for dim in dims] for dims in inputs]
    shapes = [[spell(as_expr(dim)) for dim in dims] for dims in outputs]
    return (
        f'{{\n  "shape": {{\n    "inputs": {json.dumps(patterns)},\n    "outputs": {json.dumps(shapes)}\n  }},\n'
        f'  "dtype": {json.dumps(list(dtypes))}\n}}\n'
    )


def spell(expr: Expr) -> str:
    if expr.kind is Kind.SYMBOL or expr.integer is not None:
        return expr.wire
    if expr.kind is Kind.SUM:
        terms = sorted(expr.terms, key=lambda term: (term.split_coefficient()[0] < 0, term.number is not None))
        return " + ".join(map(spell, terms)).replace("+ -", "- ")
    if expr.kind in (Kind.NUMBER, Kind.PRODUCT):
        return _quotient(expr)
    if expr.kind not in _FUNCTIONS:
        raise InputError(tr("A rule has no way to write {text}.", text=expr.text))
    return f"{_FUNCTIONS[expr.kind]}({', '.join(map(spell, expr.operands))})"


def _quotient(expr: Expr) -> str:
    """One Div around everything, since the engine rounds after each."""
    above: list[Expr] = []
    below: list[Expr] = []
    for factor in expr.operands or (expr,):
        if factor.number is not None:
            above.append(as_expr(factor.number.numerator))
            below.append(as_expr(factor.number.denominator))
        elif factor.kind is Kind.POWER and (factor.operands[1].number or 0) < 0:
            below.append(1 / factor)
        else:
            above.append(factor)
    if product(below).integer != 1:
        return f"Div({spell(product(above))}, {spell(product(below))})"
    factors = [f"({spell(factor)})" if factor.kind is Kind.SUM else spell(factor) for factor in above]
    return "-" + " * ".join(factors[1:]) if factors[0] == "-1" and factors[1:] else " * ".join(factors)
