"""The value of an expression in a script."""

import ast
import builtins
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.iterables import ScriptIterator, ScriptSet
from ascmodel.evaluator.library import OPERATORS, SEQUENCES, Library
from ascmodel.evaluator.objects import Function, Object, Scope
from ascmodel.evaluator.reading import Reading
from ascmodel.evaluator.sizes import SIZE_TYPE, restored
from ascmodel.evaluator.values import (
    SPOILT,
    Builtin,
    LimitError,
    Thing,
    Unknown,
    check_bits,
    check_count,
    expect,
    kind_of,
    or_unknown,
    settled,
)
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.symbols import Expr

_CHANGING_METHODS = ("insert", "remove", "pop", "update", "setdefault")
_WITHOUT_EFFECT = ("all", "any", "bool", "enumerate", "list", "next", "repr", "str", "tuple", "zip")
_GRAPH_FIELDS = ("axis", "size", "strides", "dtype", "offset")


class Evaluator(ABC):
    def __init__(self, reading: Reading, library: type[Library] = Library) -> None:
        self.reading, self.budget = reading, reading.budget
        self.library = library(
            self.budget, lambda function, *values: self.call(function, list(values), {}), lambda: self.condition
        )
        self.modules = dict(self.library.modules)
        self.library.names.update(
            getattr=Builtin(self._attribute_or, is_cheap=True),
            setattr=Builtin(self.set_attribute, is_cheap=True),
            hasattr=Builtin(self._has_attribute, is_cheap=True),
            isinstance=Builtin(self._is_instance, is_cheap=True),
        )
        self.given = Scope(names=dict(self.library.names))
        """The names that need no import."""
        self.globals = self.scope = Scope(self.given)
        self.condition: Unknown | None = None
        """The unknown that decides whether the present branch or loop runs."""
        self.wildcard: Callable[[str], Any] | None = None
        """Supplies the names that `from module import *` may have brought."""
        self.unseen_steps = 0
        """How often something was skipped that may raise an error."""
        self._visitors: dict[type, Callable[[Any], Any]] = {}

    @abstractmethod
    def assign(self, target: ast.expr, value: Any) -> None: ...

    @abstractmethod
    def run_function(self, function: Function, scope: Scope) -> Any: ...

    @abstractmethod
    def undefined(self, name: str) -> Any:
        """The value of a name that nothing defines."""

    @abstractmethod
    def release(self, part: Thing, foreign: Unknown) -> None:
        """Foreign code gets hold of a part of a graph. Raises if that matters."""

    def visit(self, node: ast.AST) -> Any:
        self.budget.spend(1)
        kind = type(node)
        if kind not in self._visitors:
            self._visitors[kind] = getattr(self, f"on_{kind.__name__}", self._unsupported)
        value = self._visitors[kind](node)
        return settled(value) if type(value) in (list, dict) else value

    def _unsupported(self, node: ast.AST) -> None:
        raise InputError(tr("{construct} is not among what a script may use.", construct=type(node).__name__))

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = outer

    @contextmanager
    def depending_on(self, unknown: Unknown) -> Iterator[None]:
        outer, self.condition = self.condition, unknown
        try:
            yield
        finally:
            self.condition = outer

    def call(self, function: Any, values: list[Any], named: dict[str, Any]) -> Any:
        if type(function) is Builtin:
            if function.is_graph_part or not function.is_cheap:
                values = list(map(self.library.listed, values))
            if function.is_graph_part:
                if self.condition:
                    self.condition.refuse()
            elif not function.is_cheap and (unknown := self.budget.weigh(*values, *named.values())):
                return unknown
            return function.act(*values, **named)
        if type(function) is Unknown:
            if not function.harmless:
                self.hand_over(function, *values, *named.values())
                self.report_skipped(function.origin)
            return function
        if isinstance(function, Object) and not function.of_class:
            instance = Object(function.name, of_class=function)
            if function.has("__init__"):
                self.call(instance.get("__init__"), values, named)
            else:
                self.budget.spend(len(function.fields))
                instance.members = dict(zip(function.fields, values, strict=False)) | named
                if function.has("__post_init__"):
                    self.call(instance.get("__post_init__"), [], {})
            return instance
        self.budget.spend(8)
        result = self.run_function(expect(function, Function, "function"), function.enter(values, named))
        return restored(function.name, values, result)

    def report_skipped(self, name: str) -> None:
        self.unseen_steps += 1
        message = tr("The call of {name} was skipped: scripts are read, never run.", name=name)
        self.reading.notice("script-skipped", Severity.WARNING, message)

    def spoil(self, container: list[Any] | dict[Any, Any], unknown: Unknown) -> None:
        """The container may have been changed in ways that cannot be known."""
        self.budget.spend(len(container))
        whole = Unknown(unknown.origin, harmless=True, is_whole=True)
        if isinstance(container, list):
            container[:] = [whole] * max(len(container), 1)
        else:
            container.update(dict.fromkeys((*container, SPOILT), whole))

    def hand_over(self, foreign: Unknown, *values: Any) -> None:
        """Foreign code can be skipped, unless it gets hold of a graph that is still being built."""
        pending = list(values)
        while pending:
            value = pending.pop()
            self.budget.spend(1)
            if isinstance(value, list | tuple | dict):
                pending += value.values() if isinstance(value, dict) else value
                if not isinstance(value, tuple):
                    self.spoil(value, foreign)
            elif isinstance(value, ScriptIterator):
                pending.append(self.library.listed(value))
                value.spoil(foreign)
            elif isinstance(value, Object):
                pending += value.members.values()
            elif isinstance(value, Thing) and value.is_graph_part:
                self.release(value, foreign)

    def on_Constant(self, node: ast.Constant) -> Any:
        if type(node.value) is int:
            check_bits(node.value.bit_length())
        return Unknown("bytes") if isinstance(node.value, bytes) else node.value

    def on_Name(self, node: ast.Name) -> Any:
        name = node.id
        if holder := self.scope.holder(name):
            return holder.names[name]
        if name in vars(builtins) or name.startswith("__"):
            return Unknown(name)
        if self.wildcard:
            return self.wildcard(name)
        return self.undefined(name)

    def defined(self, node: ast.expr) -> Any:
        """The value of something that a size symbol cannot stand in for."""
        value = self.visit(node)
        if type(value) is Expr and isinstance(node, ast.Name) and not self.scope.holder(node.id):
            raise InputError(tr("{name} is not defined.", name=node.id))
        return value

    def on_Attribute(self, node: ast.Attribute) -> Any:
        return self.attribute(self.defined(node.value), node.attr)

    def set_attribute(self, owner: Any, name: Any, value: Any) -> None:
        if type(owner) is not Unknown:
            expect(owner, Thing, "object").set(expect(name, str, "str"), self.condition or value)
        elif name in _GRAPH_FIELDS or "ir_attr" in owner.origin:  # it may be a node, picked by an unknown key
            owner.refuse()
        else:
            self.hand_over(owner, value)

    def _attribute_or(self, owner: Any, name: Any, *default: Any) -> Any:
        try:
            return self.attribute(owner, expect(name, str, "str"))
        except InputError as error:
            if not default or isinstance(error, LimitError):
                raise
            return default[0]

    def _has_attribute(self, owner: Any, name: Any) -> bool:
        return self._attribute_or(owner, name, missing := object()) is not missing

    def _is_instance(self, value: Any, kinds: Any) -> Any:
        """Classes are compared by name, since `list` and `ascir.SizeExpr` are functions here."""
        names = self.library.names | SIZE_TYPE
        own = [names.get(kind_of(value)), *([names["int"]] if type(value) is bool else [])]
        if isinstance(value, Object):
            own = list(value.lineage()[1:]) if value.is_instance else []
        kinds = kinds if isinstance(kinds, tuple) else (kinds,)
        return self.budget.weigh(kinds) or any(each is kind for each in own for kind in kinds)

    def attribute(self, owner: Any, name: str) -> Any:
        if isinstance(owner, Thing):
            value = owner.get(name)
            if type(value) is list and owner.is_graph_part:
                self.budget.spend(len(value) // 64)
            is_property = type(value) is Function and value.bound and "property" in value.decorators
            return self.call(value, [], {}) if is_property else value
        if type(owner) is Unknown:
            return Unknown(f"{owner.origin}.{name}"[:80], owner.harmless)
        if isinstance(owner, Expr) and name == "expression":
            return owner.wire
        method = self.library.method(owner, name)
        if method is None:
            raise InputError(tr("{kind}.{name} is not among what a script may use.", kind=kind_of(owner), name=name))
        if self.condition and isinstance(owner, list | dict):
            self.spoil(owner, self.condition)
            return Unknown(self.condition.origin, harmless=True)
        if name in _CHANGING_METHODS:
            return Builtin(partial(self._change, owner, method), is_cheap=True)
        return method

    def _change(self, container: list[Any] | dict[Any, Any], method: Builtin, /, *values: Any) -> Any:
        given = list(map(self.library.listed, values)) if isinstance(container, dict) else values
        if unknown := self.budget.weigh(*given):
            self.spoil(container, unknown)
        return unknown or method.act(*given)

    def on_Call(self, node: ast.Call) -> Any:
        function, values = self.defined(node.func), self._spread(node.args)
        named = self._mapping((each.arg, each.value) for each in node.keywords) if node.keywords else {}
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        if name != "setattr" and function is self.library.names.get(name):
            unknown = next((value for value in values if type(value) is Unknown), None)
            if unknown:
                return unknown
            if name in _WITHOUT_EFFECT:
                return or_unknown(self.call, function, values, named)
        return self.call(function, values, named)

    def _spread(self, nodes: list[ast.expr]) -> list[Any]:
        values: list[Any] = []
        for node in nodes:
            if type(node) is ast.Starred:
                more = self.library.listed(self.visit(node.value))
                values += [more] if type(more) is Unknown else self.library.items(more)
                check_count(len(values))
            else:
                values.append(self.visit(node))
        return values

    def _mapping(self, pairs: Iterable[tuple[ast.expr | str | None, ast.expr]]) -> dict[Any, Any]:
        mapping = {}
        for key, node in pairs:
            if key is None:
                more = expect(self.visit(node), dict, "dict")
                self.budget.spend(len(more))
                mapping.update(more)
            else:
                name = key if isinstance(key, str) else self.key(key)
                mapping[name] = self.visit(node)
        return mapping

    def key(self, node: ast.expr) -> Any:
        key = self.visit(node)
        return self.budget.weigh(key) or key

    def on_List(self, node: ast.List) -> Any:
        return self._display(node.elts)

    def _display(self, nodes: list[ast.expr]) -> Any:
        """Of a list or a tuple. An unknown after a star leaves its length unknown."""
        values = self._spread(nodes)
        has_star = any(type(node) is ast.Starred for node in nodes)
        return next((value for value in values if type(value) is Unknown), values) if has_star else values

    def on_Tuple(self, node: ast.Tuple) -> Any:
        values = self._display(node.elts)
        return values if type(values) is Unknown else tuple(values)

    def on_Set(self, node: ast.Set) -> Any:
        items = list(map(self.key, node.elts))
        return self.budget.weigh(items) or ScriptSet(items)

    def on_Dict(self, node: ast.Dict) -> Any:
        mapping = self._mapping(zip(node.keys, node.values, strict=True))
        return next((key for key in mapping if type(key) is Unknown), mapping)

    def on_Slice(self, node: ast.Slice) -> Any:
        bounds = [part and self.visit(part) for part in (node.lower, node.upper, node.step)]
        return self.budget.weigh(*bounds) or slice(*bounds)

    def on_Subscript(self, node: ast.Subscript) -> Any:
        owner, key = self.defined(node.value), self.key(node.slice)
        return self.item(owner, key)

    def item(self, owner: Any, key: Any) -> Any:
        if type(owner) is Unknown or type(key) is Unknown:
            self.unseen_steps += 1
            return owner if type(owner) is Unknown else key
        value = expect(owner, (*SEQUENCES, dict), "list")[key]
        self.budget.spend(len(value) // 8 if isinstance(key, slice) else 0)
        return value

    def on_BinOp(self, node: ast.BinOp) -> Any:
        # A long sum leans left, and walking down it in a loop spares the stack.
        chain = [node]
        while isinstance(left := chain[-1].left, ast.BinOp):
            chain.append(left)
        value = self.visit(left)
        for link in reversed(chain):
            value = self.library.binary(type(link.op), value, self.visit(link.right))
        return value

    def on_UnaryOp(self, node: ast.UnaryOp) -> Any:
        value = self.visit(node.operand)
        return value if type(value) is Unknown else OPERATORS[type(node.op)](value)

    def on_Compare(self, node: ast.Compare) -> Any:
        left = self.visit(node.left)
        for op, right in zip(node.ops, map(self.visit, node.comparators), strict=True):
            if (outcome := self.library.compare(type(op), left, right)) is not True:
                return outcome
            left = right
        return True

    def on_BoolOp(self, node: ast.BoolOp) -> Any:
        for position, part in enumerate(node.values):
            value = self.visit(part)
            if type(value) is Unknown:
                return self.maybe(value, node.values[position + 1 :])
            if bool(value) == isinstance(node.op, ast.Or):
                break
        return value

    def on_IfExp(self, node: ast.IfExp) -> Any:
        test = self.visit(node.test)
        if type(test) is Unknown:
            return self.maybe(test, [node.body, node.orelse])
        return self.visit(node.body if test else node.orelse)

    def maybe(self, unknown: Unknown, nodes: list[ast.expr]) -> Unknown:
        """Evaluate what may or may not run, to learn whether it would touch a graph."""
        with self.depending_on(unknown):
            self._spread(nodes)
        return unknown

    def on_NamedExpr(self, node: ast.NamedExpr) -> Any:
        value, scope = self.visit(node.value), self.scope
        while scope.is_comprehension and scope.parent:
            scope = scope.parent
        with self.inside(scope):
            self.assign(node.target, value)
        return value

    def on_JoinedStr(self, node: ast.JoinedStr) -> Any:
        parts = self._spread(node.values)
        return self.budget.weigh(parts) or "".join(parts)

    def on_FormattedValue(self, node: ast.FormattedValue) -> Any:
        value, spec = self.visit(node.value), self.visit(node.format_spec) if node.format_spec else ""
        if unknown := self.budget.weigh(value, spec):
            return unknown
        conversion = chr(node.conversion) if node.conversion > 0 else None
        return or_unknown(lambda: self.library.format_field(self.library.convert_field(value, conversion), spec))

    def on_Lambda(self, node: ast.Lambda) -> Function:
        return self.function("lambda", node.args, [ast.copy_location(ast.Return(node.body), node)])

    def function(self, name: str, parameters: ast.arguments, body: list[ast.stmt]) -> Function:
        positional = [*parameters.posonlyargs, *parameters.args]
        self.budget.spend(len(positional) + len(parameters.kwonlyargs))
        pairs = [
            *zip(positional[::-1], parameters.defaults[::-1], strict=False),
            *zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True),
        ]
        return Function(name, parameters, body, self.scope, {each.arg: self.visit(v) for each, v in pairs if v})
