"""The evaluator of scripts, with tensors as its values."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.library import OPERATORS, Library
from ascmodel.evaluator.reading import Reading
from ascmodel.evaluator.statements import StatementEvaluator, python_failure
from ascmodel.evaluator.values import Builtin, Module, Thing, Unknown
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOATS, dtype_name
from ascmodel.linked_text import Span
from ascmodel.symbols import maximum, minimum, product
from ascmodel.tensors.labels import Labels
from ascmodel.tensors.language import names
from ascmodel.tensors.language.dialects import Dialect
from ascmodel.tensors.language.helpers import meaning_of
from ascmodel.tensors.language.names import Conversion, invoke, unknown_name
from ascmodel.tensors.language.reductions import Extremes
from ascmodel.tensors.language.scalars import as_numpy_scalar, as_python_number, is_numpy_scalar
from ascmodel.tensors.language.shapes import VIEWS, swapped, unbind
from ascmodel.tensors.language.values import OPERATIONS, DTypeName, SymbolicSize, Variable, held, operate, plain
from ascmodel.tensors.terms.arithmetic import cast, operand
from ascmodel.tensors.terms.conditions import require_equal, require_within
from ascmodel.tensors.terms.indexing import assigned, filled, subscript
from ascmodel.tensors.terms.sizes import as_size
from ascmodel.tensors.terms.term import Term, TermKind
from ascmodel.tensors.terms.views import expanded

_OURS = (Variable, SymbolicSize)
_SHARED_WITH_PYTHON = ("abs", "round", "pow", "len", "max", "min", "sum", "any", "all")
_TWO_MEANINGS = ("var", "std", "max", "min", "repeat", "transpose")

_PROPERTIES: dict[str, Callable[[Variable], Any]] = {
    "shape": lambda x: held(x.term.shape),
    "ndim": lambda x: x.term.rank,
    "dtype": lambda x: DTypeName(x.term.dtype),
    "device": lambda _: "npu",
    "T": lambda x: invoke("t", names.COMMON["t"], [x], {}),
    "mT": lambda x: invoke("transpose", swapped, [x, -1, -2], {}),
}
_METHODS: dict[str, Callable[..., Any]] = {
    "size": lambda x, dim=None: x.shape if dim is None else x.shape[x.dim(dim)],
    "dim": lambda x: x.rank,
    "numel": lambda x: product(x.shape),
    "where": lambda x, condition, other: names.COMMON["where"](condition, x, other),
}
_UPDATES: dict[str, Callable[..., Term]] = {
    "copy_": lambda x, src: filled(x.shape, src, x.dtype),
    "fill_": lambda x, value: filled(x.shape, value, x.dtype),
    "zero_": lambda x: filled(x.shape, 0, x.dtype),
}


class TensorLibrary(Library):
    def binary(self, op: type, left: Any, right: Any) -> Any:
        is_ours = isinstance(left, _OURS) or isinstance(right, _OURS)
        if is_ours and not (isinstance(left, list | tuple) or isinstance(right, list | tuple)):
            self.budget.spend(8)
            return operate(op, left, right)
        result = super().binary(op, as_python_number(left), as_python_number(right))
        return as_numpy_scalar(result) if is_numpy_scalar(left) or is_numpy_scalar(right) else result

    def compare(self, op: type, left: Any, right: Any) -> Any:
        if op in (ast.Is, ast.IsNot) and type(left) is type(right) is DTypeName:
            return (left == right) == (op is ast.Is)
        if op in OPERATIONS and (isinstance(left, _OURS) or isinstance(right, _OURS)):
            return operate(op, left, right)
        return super().compare(op, as_python_number(left), as_python_number(right))

    def items(self, value: Any) -> list[Any]:
        return super().items(held(unbind(value.term), value.memory) if isinstance(value, Variable) else value)


class FormulaEvaluator(StatementEvaluator):
    def __init__(self, reading: Reading, lines: Sequence[str], dialect: Dialect | None) -> None:
        super().__init__(reading, TensorLibrary)
        self.lines, self.dialect, self.labels = lines, dialect, Labels()
        self.fixed_names: set[Term] = set()
        """The terms whose name an assignment does not change."""
        self.suggestions: list[str] = []
        """Further names that a misspelt one may be near to."""
        self.modules |= names.MODULES
        self.modules["math"] = Module("math", {**self.library.modules["math"].members, **names.MODULES["math"].members})
        functions = names.FUNCTIONS[dialect or Dialect.TORCH]
        own = {
            name: Builtin(Conversion(kind), is_cheap=True) for kind in (float, int, bool) for name in [kind.__name__]
        }
        self.library.names |= own
        own |= {name: Builtin(partial(self._builtin, name), is_cheap=True) for name in _SHARED_WITH_PYTHON}
        self.given.names = {
            **functions,
            **names.DTYPES,
            **self.given.names,
            **own,
            **{name: self.modules[name] for name in ("numpy", "torch", "scipy", "math")},
            **names.SHORT_NAMES,
            "__name__": "formula",
        }

    def span_of(self, node: ast.expr | ast.stmt | ast.arg) -> Span:
        def column(line: int, offset: int) -> int:
            text = self.lines[line - 1] if line <= len(self.lines) else ""
            return offset if text.isascii() else len(text.encode()[:offset].decode(errors="ignore"))

        last = node.end_lineno or node.lineno
        return Span(node.lineno, column(node.lineno, node.col_offset), last, column(last, node.end_col_offset or 0))

    def placed(self, error: InputError, node: ast.expr | ast.stmt | ast.arg) -> InputError:
        if error.column is None and hasattr(node, "lineno"):
            span = self.span_of(node)
            error.line, error.column = span.line, span.column + 1
        return error

    def visit(self, node: Any) -> Any:
        try:
            value = super().visit(node)
            if type(value) is Variable and value.term not in self.labels.spans and hasattr(node, "lineno"):
                self.labels.spans[value.term] = self.span_of(node)
        except InputError as error:
            raise self.placed(error, node) from None
        except (TypeError, ValueError, LookupError, ArithmeticError) as error:
            raise self.placed(python_failure(error), node) from None
        return value

    def _is_instance(self, value: Any, kinds: Any) -> Any:
        if isinstance(value, Variable) and value.term.is_weak:  # a Python number that was computed from a size
            value = 1.0 if value.term.dtype in FLOATS else 1
        return super()._is_instance(1 if isinstance(value, SymbolicSize) else value, kinds)

    def _attribute_or(self, owner: Any, name: Any, *default: Any) -> Any:
        """A tensor has many attributes that a formula does not know."""
        return super()._attribute_or(owner, name, *(() if isinstance(owner, Variable) else default))

    def undefined(self, name: str) -> Any:
        raise unknown_name(name, [*self.suggestions, *self.scope.visible()])

    def release(self, part: Thing, foreign: Unknown) -> None:
        owner = foreign.origin.rpartition(".")[0]
        module = self.given.names.get(owner) or self.modules.get(owner)
        raise unknown_name(foreign.origin, module.members if isinstance(module, Module) else names.TORCH)

    def call(self, function: Any, values: list[Any], named: dict[str, Any]) -> Any:
        if type(function) is DTypeName and len(values) == 1:
            return Variable(cast(operand(plain(values[0])), function.code))
        if type(function) is Builtin and function.is_graph_part:
            self.budget.spend(16)
            given = (*values, *named.values())
            unknown = self.budget.weigh(*given)
            if unknown and not any(isinstance(each, Variable) for each in given):
                return unknown
        return super().call(function, values, named)

    def _builtin(self, name: str, *values: Any, **named: Any) -> Any:
        """One of Python's own functions, which may be given a tensor or a size."""
        values = tuple(map(self.library.listed, values)) if name in ("max", "min") else values
        if unknown := next((each for each in values if type(each) is Unknown), None):
            return unknown
        items = values[0] if len(values) == 1 and isinstance(values[0], list | tuple) else values
        if name in ("max", "min") and any(isinstance(each, SymbolicSize) for each in items):
            return held((maximum if name == "max" else minimum)(*map(as_size, plain(items))))
        if not any(isinstance(each, Variable) for each in values):
            return (
                self.library.binary(ast.Pow, *values)
                if name == "pow"
                else self.call(self.library.names[name], list(values), named)
            )
        if name == "len":
            return held(values[0].term.shape[0])
        if name in ("abs", "round", "pow"):
            return invoke(name, names.COMMON[name], list(values), named)
        raise InputError(tr("Python's {name} does not work on the dims of a tensor. Write x.{name}(...).", name=name))

    def attribute(self, owner: Any, name: str) -> Any:
        if type(owner) is Extremes and name in owner._fields:
            return getattr(owner, name)
        if type(owner) is not Variable:
            return super().attribute(owner, name)
        if name in _PROPERTIES:
            return _PROPERTIES[name](owner)
        if name == "size" and self.dialect is not Dialect.TORCH:
            return held(product(owner.term.shape))
        if name in names.CAST_METHODS:
            return Builtin(
                lambda: invoke("to", names.COMMON["to"], [owner, DTypeName(names.CAST_METHODS[name])], {}), True
            )
        table = names.NUMPY if self.dialect is Dialect.NUMPY else names.TORCH
        stem = name if name in _UPDATES else name.removesuffix("_")
        function = _METHODS.get(stem) or _UPDATES.get(stem) or table.get(stem)
        if function is None or (name.endswith("_") and stem in VIEWS):
            raise unknown_name(name, [*table, *_PROPERTIES, *_METHODS, *names.CAST_METHODS])
        return Builtin(partial(self._method, owner, name, function), is_graph_part=True)

    def _method(self, owner: Variable, name: str, function: Callable[..., Any], /, *values: Any, **named: Any) -> Any:
        if self.dialect is None and name in _TWO_MEANINGS:
            function = _only_meaning(owner, name, values, named)
        result = invoke(name, function, [owner, *values], named)
        return self._update(owner, result) if name.endswith("_") else result

    def _update(self, target: Variable, value: Variable) -> Variable:
        if self.condition:
            self.condition.refuse()
        old, new = target.term, value.term
        if new.dtype in FLOATS and old.dtype not in FLOATS:
            raise InputError(tr("A float cannot be stored in place in {dtype}.", dtype=dtype_name(old.dtype)))
        target.update(expanded(cast(new, old.dtype), old.shape))
        return target

    def item(self, owner: Any, key: Any) -> Any:
        if type(owner) is not Variable:
            return super().item(owner, key)
        result = subscript(owner.term, plain(key))
        return Variable(result, None if result.kind is TermKind.GATHER else owner.memory)

    def assign_item(self, owner: Any, key: Any, value: Any) -> None:
        if type(owner) is Variable:
            self._update(owner, Variable(assigned(owner.term, plain(key), plain(value))))
        else:
            super().assign_item(owner, key, value)

    def assign(self, target: ast.expr, value: Any) -> None:
        if type(target) is ast.Name and type(value) is Variable and value.term not in self.fixed_names:
            self.labels.names[value.term] = target.id
        super().assign(target, value)

    def on_FunctionDef(self, node: ast.FunctionDef) -> None:
        if meaning := meaning_of(node):
            self.scope.bind(node.name, names.builtins_of({node.name: meaning})[node.name])
        else:
            super().on_FunctionDef(node)

    def on_Assert(self, node: ast.Assert) -> None:
        """Only `==` and `<=` between sizes are heeded, as conditions of the graph."""
        match node:
            case ast.Assert(ast.Compare(left, [ast.Eq() | ast.LtE() as relation], [right])) if not self.condition:
                with suppress(InputError):
                    sizes = (as_size(plain(self.visit(side))) for side in (left, right))
                    (require_equal if type(relation) is ast.Eq else require_within)(*sizes)

    def update(self, node: ast.AugAssign) -> None:
        old = self.visit(node.target)
        if type(old) is not Variable:
            super().update(node)
            return
        new = self.library.binary(type(node.op), old, self.visit(node.value))
        self.labels.spans.setdefault(new.term, self.span_of(node))
        # A Python number and NumPy's scalars cannot change, and a subscript is assigned to its tensor.
        is_fixed = old.term.is_weak or (old.term.is_numpy and not old.term.shape)
        is_part = type(node.target) is ast.Subscript and type(self.visit(node.target.value)) is Variable
        self.assign(node.target, new if is_fixed or is_part else self._update(old, new))

    def on_UnaryOp(self, node: ast.UnaryOp) -> Any:
        value = self.visit(node.operand)
        if type(value) is Unknown or (type(node.op) is ast.UAdd and self.dialect is Dialect.TORCH):
            return value
        if isinstance(value, _OURS) and type(node.op) is not ast.Not:
            return operate(type(node.op), value)
        result = OPERATORS[type(node.op)](value)
        return as_numpy_scalar(result) if is_numpy_scalar(value) else result

    def on_Compare(self, node: ast.Compare) -> Any:
        outcome = super().on_Compare(node)
        # Python asks for the truth of each link of a chain but the last.
        return bool(outcome) if type(outcome) is Variable and len(node.ops) > 1 else outcome


def _only_meaning(owner: Variable, name: str, values: Sequence[Any], named: dict[str, Any]) -> Callable[..., Any]:
    """For a method that NumPy and PyTorch both have, in a formula that does not say which it is written for."""
    outcomes = {}
    for table in (names.TORCH, names.NUMPY):
        with suppress(InputError):
            outcomes[plain(invoke(name, table[name], [owner, *values], dict(named)))] = table[name]
    if len(outcomes) > 1:
        message = tr(
            "{name} means one thing in NumPy and another in PyTorch. Write np.{name} or torch.{name}.", name=name
        )
        raise InputError(message)
    return next(iter(outcomes.values()), names.TORCH[name])
