"""What a formula's variables hold: tensors, symbolic sizes and dtypes."""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

from ascmodel.errors import InputError
from ascmodel.evaluator.values import Thing, Unknown
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import dtype_name
from ascmodel.symbols import ONE, ZERO, Expr, Verdict, as_expr, compare
from ascmodel.tensors.language.reductions import Extremes
from ascmodel.tensors.language.scalars import as_python_number, widened_by_scalars
from ascmodel.tensors.language.shapes import DTypeCode
from ascmodel.tensors.terms import arithmetic
from ascmodel.tensors.terms.indexing import matrix_product
from ascmodel.tensors.terms.sizes import is_equal, is_within
from ascmodel.tensors.terms.term import Term


@dataclass(eq=False, slots=True)
class SharedMemory:
    """Counts the updates in place of a tensor and its views."""

    updates: int = 0


class Variable(Thing):
    """A tensor. An update in place gives it a new term, and leaves the other views of its memory unusable."""

    __slots__ = ("_term", "_updates", "memory")
    is_graph_part = True

    def __init__(self, value: Term, memory: SharedMemory | None = None) -> None:
        self.memory = memory or SharedMemory()
        self._term, self._updates = value, self.memory.updates

    @property
    def term(self) -> Term:
        if self._updates != self.memory.updates:
            message = tr("This tensor shares its memory with one that was updated in place. Update a copy instead.")
            raise InputError(message)
        return self._term

    def update(self, value: Term) -> None:
        self.memory.updates += 1
        self._term, self._updates = value, self.memory.updates

    def __bool__(self) -> NoReturn:
        raise InputError(tr("This depends on a tensor's values, but a kernel takes one path for all. Use where."))

    __index__ = __float__ = __bool__

    def __repr__(self) -> str:
        return "Tensor"


@dataclass(frozen=True, eq=False, repr=False)
class SymbolicSize(Thing):
    """Python may branch on it only where the answer is the same at all sizes."""

    size: Expr

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SymbolicSize | int):
            return False
        value = as_expr(plain(other))
        if is_equal(self.size, value) or compare(self.size, value) is Verdict.DIFFERENT:
            return is_equal(self.size, value)
        return self.__index__()

    def __hash__(self) -> int:
        return self.__index__()  # a dict would not see that it may equal a number

    def __bool__(self) -> bool:
        return self != 0

    def __index__(self) -> NoReturn:
        raise InputError(
            tr("This depends on the size {size}, which is not known yet. Make it a number.", size=self.size)
        )

    def shown(self) -> str:
        return self.size.text

    def __repr__(self) -> str:
        Unknown(f"str({self.size.text})").give_up()


@dataclass(frozen=True, repr=False)
class DTypeName(Thing):
    code: int

    def __repr__(self) -> str:
        return dtype_name(self.code)


def plain(value: Any) -> Any:
    """As our functions take it."""
    if type(value) is Variable:
        return value.term
    if type(value) is SymbolicSize:
        return value.size
    if type(value) is DTypeName:
        return DTypeCode(value.code)
    if type(value) is Unknown:
        value.refuse()
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(plain, value))
    if type(value) is slice:
        return slice(*map(plain, (value.start, value.stop, value.step)))
    return as_python_number(value)


def held(value: Any, memory: SharedMemory | None = None) -> Any:
    """As a variable holds it."""
    if type(value) is Term:
        return Variable(value, memory)
    if type(value) is Expr:
        return SymbolicSize(value) if value.integer is None else value.integer
    if isinstance(value, list | tuple):
        items = [held(each, memory) for each in value]
        return Extremes(*items) if type(value) is Extremes else type(value)(items)
    return value


def _applying(op: str) -> Callable[..., Term]:
    return lambda *values: arithmetic.applied(op, *values)


def _comparing(op: str) -> Callable[..., Term]:
    return lambda left, right: arithmetic.compared(op, left, right)


OPERATIONS: dict[type, Callable[..., Term]] = {
    ast.Add: arithmetic.add,
    ast.Sub: arithmetic.subtract,
    ast.Mult: arithmetic.multiply,
    ast.Div: arithmetic.divide,
    ast.Pow: arithmetic.power,
    ast.MatMult: matrix_product,
    ast.UAdd: lambda value: value,
    **{kind: _applying(op) for kind, op in ((ast.FloorDiv, "FloorDiv"), (ast.Mod, "Remainder"), (ast.USub, "Neg"))},
    **{kind: _applying(f"Bitwise{kind.__name__[3:]}") for kind in (ast.BitAnd, ast.BitOr, ast.BitXor)},
    **{
        kind: _applying(op) for kind, op in ((ast.Invert, "BitwiseNot"), (ast.LShift, "LShift"), (ast.RShift, "RShift"))
    },
    **{kind: _comparing(op) for kind, op in ((ast.Eq, "Eq"), (ast.NotEq, "Ne"), (ast.Lt, "Lt"), (ast.Gt, "Gt"))},
    **{kind: _comparing(op) for kind, op in ((ast.LtE, "Le"), (ast.GtE, "Ge"))},
}
_ON_SIZES: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: lambda value: value,
}


def operate(kind: type, *values: Any) -> Any:
    """An operator, where an operand is a tensor or a symbolic size."""
    operands = widened_by_scalars([plain(value) for value in values], values)
    if all(type(each) in (int, Expr) for each in operands):
        sizes = [as_expr(each) for each in operands]
        if kind in _ON_SIZES:
            return held(_ON_SIZES[kind](*sizes))
        if kind is ast.Pow and type(operands[1]) is int and operands[1] >= 0:
            return held(sizes[0] ** operands[1])
        if kind in (ast.Eq, ast.NotEq):
            return (values[0] == values[1]) == (kind is ast.Eq)
        if kind in (ast.Lt, ast.LtE, ast.Gt, ast.GtE):
            low, high = sizes if kind in (ast.Lt, ast.LtE) else sizes[::-1]
            low += ONE if kind in (ast.Lt, ast.Gt) else ZERO
            if is_within(low, high) or is_within(high + ONE, low):
                return is_within(low, high)
            SymbolicSize(next(size for size in sizes if size.symbols)).__index__()
    return Variable(OPERATIONS[kind](*operands))
