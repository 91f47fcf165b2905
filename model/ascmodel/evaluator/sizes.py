"""Sizes in a script, and the functions that dumps call without defining them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ascmodel.evaluator.values import Builtin, expect
from ascmodel.symbols import ONE, Expr, Kind, ceiling, floor, is_name, maximum, product, symbol
from ascmodel.symbols.expr import build, leaf, number
from ascmodel.symbols.kinds import FUNCTIONS


def as_size(value: Any) -> Expr:
    if type(value) is Expr:
        return value
    return number(expect(value, int | float, "SizeExpr") + 0)


def named_size(name: str) -> Expr:
    """The binding takes any name, but the toolchain's files can hold only some."""
    return symbol(name) if is_name(name) else leaf(Kind.OPAQUE, name)


def size_expr(value: Any = 1) -> Expr:
    """`ascir.SizeExpr`. Its early versions took a list of factors."""
    return product(map(as_size, value)) if isinstance(value, list) else as_size(value)


SIZE_TYPE = {"SizeExpr": Builtin(size_expr)}


def _apply(kind: Kind, *operands: Expr) -> Expr:
    return build(kind, operands)


def on_sizes(act: Callable[..., Expr]) -> Callable[..., Expr]:
    return lambda *values: act(*map(as_size, values))


def restored(function: str, arguments: list[Any], result: Any) -> Any:
    """Our exports define the functions that the binding lacks. Reading one back gives the function again."""
    match function, arguments:
        case "Ceiling", [Expr() as value] if result is -floor(-value):
            return ceiling(value)
        case "Abs", [Expr() as value] if result is maximum(value, -value):
            return _apply(Kind.ABS, value)
    return result


_SYMPY_NAMES = {"floor": Kind.FLOOR, "ceiling": Kind.CEILING, "PythonMod": Kind.MOD}

SIZE_FUNCTIONS = {
    **{kind.value: on_sizes(partial(_apply, kind)) for kind in FUNCTIONS},
    **{name: on_sizes(partial(_apply, kind)) for name, kind in _SYMPY_NAMES.items()},
    "Rational": on_sizes(lambda top, bottom: top / bottom),
    "Sqrt": on_sizes(lambda value: value ** (ONE / 2)),
    "FloorDiv": on_sizes(lambda top, bottom: top // bottom),
    "ModularIndexing": on_sizes(lambda index, step, count: index // step % count),
    "CeilDiv": on_sizes(lambda top, bottom: _apply(Kind.CEILING, top / bottom)),
}
