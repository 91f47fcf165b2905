"""Symbolic sizes: building, reading, printing and comparing them. See docs/expressions.md."""

from ascmodel.symbols.comparison import Verdict, at_most, compare, counterexample, is_one, is_whole, witness
from ascmodel.symbols.conditions import SizeCondition
from ascmodel.symbols.expr import ONE, ZERO, Expr, ceiling, floor, maximum, minimum, negated, product, symbol, total
from ascmodel.symbols.kinds import Kind, is_name
from ascmodel.symbols.parser import as_expr, parse, parse_wire, split_at_commas
from ascmodel.symbols.polynomials import multiplied_out, warm_up
from ascmodel.symbols.shape import Shape, contiguous_strides
from ascmodel.symbols.text import assignments

__all__ = [
    "ONE",
    "ZERO",
    "Expr",
    "Kind",
    "Shape",
    "SizeCondition",
    "Verdict",
    "as_expr",
    "assignments",
    "at_most",
    "ceiling",
    "compare",
    "contiguous_strides",
    "counterexample",
    "floor",
    "is_name",
    "is_one",
    "is_whole",
    "maximum",
    "minimum",
    "multiplied_out",
    "negated",
    "parse",
    "parse_wire",
    "product",
    "split_at_commas",
    "symbol",
    "total",
    "warm_up",
    "witness",
]
