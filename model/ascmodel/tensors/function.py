"""From a formula's text to its function, and from that to terms."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.objects import Function
from ascmodel.evaluator.reading import Reading
from ascmodel.evaluator.syntax import statements, tidied, too_deep
from ascmodel.evaluator.values import Budget, LimitError, Unknown
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import parse_dtype
from ascmodel.symbols import ZERO, parse, split_at_commas
from ascmodel.tensors.language.dialects import Dialect, dialect_of
from ascmodel.tensors.language.evaluator import FormulaEvaluator
from ascmodel.tensors.language.names import METHODS
from ascmodel.tensors.language.values import SymbolicSize, Variable, plain
from ascmodel.tensors.terms.promotion import known_dtype
from ascmodel.tensors.terms.sizes import Dims, typical
from ascmodel.tensors.terms.term import Term
from ascmodel.traversal import reachable

_ANNOTATION = re.compile(r"\s*([\w.]+)\s*\[(.*)\]\s*", re.DOTALL)


class FormulaText:
    """A text whose top level has been evaluated."""

    def __init__(self, text: str) -> None:
        self.script = list(statements(text))
        self._entry, used = _entry_of(self.script)
        dialect = dialect_of(self.script, used, METHODS)
        self.evaluator = FormulaEvaluator(Reading(Budget(len(text))), tidied(text).split("\n"), dialect)

    @property
    def is_numpy(self) -> bool:
        return self.evaluator.dialect is Dialect.NUMPY

    def entry(self) -> tuple[ast.FunctionDef, Function]:
        """The function that is the formula."""
        if (node := self._entry) is None:
            raise InputError(tr('A formula is a function, such as def f(x: "float16[b, 4096]"): return x * 2'), line=1)
        with self.evaluating():
            for statement in self.script:
                self._run_top_level(statement)
        function = self.evaluator.globals.names[node.name]
        if not isinstance(function, Function):
            raise self.evaluator.placed(InputError(tr("{name} is not a function.", name=node.name)), node)
        return node, function

    def _run_top_level(self, statement: ast.stmt) -> None:
        """Lines that try the function out may use anything. What they assign is then unknown."""
        try:
            self.evaluator.run([statement])
        except LimitError:
            raise
        except InputError:
            is_plain = isinstance(statement, ast.Assign) and all(type(each) is ast.Name for each in statement.targets)
            if not is_plain and not isinstance(statement, ast.Expr):
                raise
            for target in getattr(statement, "targets", ()):
                self.evaluator.assign(target, Unknown(target.id))

    @contextmanager
    def evaluating(self) -> Iterator[None]:
        try:
            yield
        except RecursionError:
            raise too_deep(self.evaluator.reading.line) from None

    def results(self, node: ast.FunctionDef, function: Function, named: dict[str, Any]) -> list[Term]:
        only_by_place = [named.pop(each.arg) for each in node.args.posonlyargs if each.arg in named]
        with self.evaluating():
            value = self.evaluator.call(function, only_by_place, named)
        try:
            return tensors_in(value)
        except InputError as error:
            raise self.evaluator.placed(error, node.body[-1]) from None

    def declared(self, parameter: ast.arg) -> tuple[int, Dims] | None:
        """The dtype and shape in a parameter's annotation."""
        if not (found := _tensor_annotation(parameter)):
            return None
        try:
            texts = [part for part in split_at_commas(found[2]) if part.strip() not in ("", "()")]
            # A constant at the top of the file may be a size.
            constants = {
                name: parse(str(value)) for name, value in self.evaluator.globals.names.items() if type(value) is int
            }
            shape = tuple(parse(text).substitute(constants) for text in texts)
            if any((typical(size) <= 0 and size is not ZERO) or typical(size).denominator > 1 for size in shape):
                raise InputError(tr("Each size must be a whole number, and not negative."))
            dtype = known_dtype(parse_dtype(found[1].rpartition(".")[2]))
            return dtype, shape
        except InputError as error:
            raise self.evaluator.placed(InputError(error.message), parameter.annotation or parameter) from None

    def name_sizes(self, shapes: Sequence[Dims]) -> None:
        """The symbols in the annotations may be used in the body."""
        for name in {name for shape in shapes for size in shape for name in size.symbols}:
            self.evaluator.given.names[name] = SymbolicSize(parse(name))


def _entry_of(script: Sequence[ast.stmt]) -> tuple[ast.FunctionDef | None, list[ast.AST]]:
    """The last function that no other one calls, of those with annotated tensors if there are any.

    Also returns the syntax of all that it uses, or of the whole script if that has no function.
    """
    defined = {each.name: each for each in script if isinstance(each, ast.FunctionDef)}
    if not defined:
        return None, [node for statement in script for node in ast.walk(statement)]
    syntax = {name: [node for part in each.body for node in ast.walk(part)] for name, each in defined.items()}
    calls = {
        name: {node.id for node in nodes if type(node) is ast.Name} & defined.keys() for name, nodes in syntax.items()
    }
    annotated = [name for name, each in defined.items() if any(map(_tensor_annotation, parameters_of(each)))]
    choices = annotated or list(defined)
    called = {other for name in choices for other in calls[name]}
    name = ([name for name in choices if name not in called] or choices)[-1]
    return defined[name], [node for used in reachable([name], calls.__getitem__) for node in syntax[used]]


def parameters_of(node: ast.FunctionDef) -> list[ast.arg]:
    return [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]


def _tensor_annotation(parameter: ast.arg) -> re.Match[str] | None:
    annotation = parameter.annotation
    text = annotation.value if isinstance(annotation, ast.Constant) else annotation and ast.unparse(annotation)
    found = _ANNOTATION.fullmatch(text) if isinstance(text, str) else None
    is_container = found and found[1].rpartition(".")[2].lower() in ("optional", "list", "tuple", "union")
    return None if is_container else found


def tensors_in(value: Any) -> list[Term]:
    items = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list | tuple) else [value]
    for each in items:
        plain(each)
    if not items or not all(isinstance(each, Variable) for each in items):
        raise InputError(tr("The function must return a tensor, or several."))
    return [each.term for each in items]
