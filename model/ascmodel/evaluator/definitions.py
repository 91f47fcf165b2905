"""`def` and `class`."""

import ast
import re
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from ascmodel.evaluator.comprehensions import ComprehensionEvaluator
from ascmodel.evaluator.objects import Function, Object, Scope, ancestors_of
from ascmodel.evaluator.values import Builtin, Unknown

_LEAVES_ALONE = re.compile(
    r"(?:pytest|unittest|torch|jax|numba|typing|abc|dataclasses)\..*|(?:functools\.)?wraps"
    r"|staticmethod|classmethod|property|dataclass"
)
"""Decorators after which a function gives the same."""
_NAME_FIELDS = {ast.Attribute: "attr", ast.Name: "id", ast.FunctionDef: "name", ast.arg: "arg"}
_HOOKS = ("__new__", "__init_subclass__", "__getattr__", "__getattribute__", "__setattr__", "__get__", "__set__")
"""Python calls them where a script shows no call."""


class DefinitionEvaluator(ComprehensionEvaluator):
    @abstractmethod
    def run(self, block: Iterable[ast.stmt]) -> Any: ...

    def on_FunctionDef(self, node: ast.FunctionDef) -> None:
        function = self.function(node.name, node.args, node.body)
        function.decorators = tuple(each.id for each in node.decorator_list if isinstance(each, ast.Name))
        self.scope.bind(node.name, self.condition or self._decorated(function, node.decorator_list))

    def _decorated(self, value: Any, decorators: list[ast.expr]) -> Any:
        for decorator in reversed(decorators):
            root, dot, rest = _dotted(decorator).partition(".")
            found = holder.names[root] if (holder := self.scope.holder(root)) else None
            name = f"{found.origin if type(found) is Unknown else root}{dot}{rest}"
            if isinstance(found, Object) or (isinstance(found, Function) and not dot):
                value = self.call(self.visit(decorator), [value], {})
            elif not (_LEAVES_ALONE.fullmatch(name) or isinstance(found, Function)):
                self.report_skipped(f"@{name}")
        return value

    def on_ClassDef(self, node: ast.ClassDef) -> None:
        given = [self.visit(base) for base in node.bases]
        bases = [base for base in given if isinstance(base, Object)]
        self.budget.spend(sum(len(base.ancestors) + len(base.fields) for base in bases) * (64 if bases[1:] else 1))
        self._rename_private(node)
        with self.inside(body := Scope(self.scope.for_inner, is_class=True)):
            self.run(node.body)
        annotated = (part for part in node.body if isinstance(part, ast.AnnAssign))
        own = [ast.unparse(part.target) for part in annotated if "ClassVar" not in ast.unparse(part.annotation)]
        fields = tuple(dict.fromkeys([*(name for base in reversed(bases) for name in base.fields), *own]))
        made = Object(node.name, body.names, None, fields, tuple(bases), ancestors_of(bases))
        foreign = (base.foreign_base if isinstance(base, Object) else base for base in given)
        made.foreign_base = next((each for each in foreign if type(each) is Unknown and each.origin != "object"), None)
        made.is_record = bool(own and (node.decorator_list or len(bases) < len(given)))
        value = made if _is_followed(node, made, given) else Unknown(node.name)
        self.scope.bind(node.name, self.condition or self._decorated(value, node.decorator_list))

    def _rename_private(self, node: ast.ClassDef) -> None:
        """Python calls `__x` in class A `_A__x`."""
        for part in ast.walk(node):
            self.budget.spend(1)
            field = _NAME_FIELDS.get(type(part), "")
            if (name := getattr(part, field, "")).startswith("__") and not name.endswith("__"):
                setattr(part, field, f"_{node.name.lstrip('_')}{name}")


def _dotted(decorator: ast.expr) -> str:
    return ast.unparse(decorator.func if isinstance(decorator, ast.Call) else decorator)


def _is_followed(node: ast.ClassDef, made: Object, bases: list[Any]) -> bool:
    methods = (part for part in node.body if isinstance(part, ast.FunctionDef))
    has_setter = any(_dotted(each).endswith(".setter") for method in methods for each in method.decorator_list)
    is_enum = any(type(base) is Unknown and base.origin.endswith((".Enum", ".StrEnum", ".Flag")) for base in bases)
    has_hooks = made.has(*_HOOKS) or any(each.arg == "metaclass" for each in node.keywords)
    return not (has_setter or is_enum or has_hooks or any(type(base) is Builtin for base in bases))
