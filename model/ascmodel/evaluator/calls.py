"""Calls and attributes, and what unknown code may do with what it is given."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.iterables import LAZY, ScriptIterator, ScriptRange
from ascmodel.evaluator.library import Library
from ascmodel.evaluator.objects import Function, Object, Scope
from ascmodel.evaluator.reading import Reading
from ascmodel.evaluator.sizes import SIZE_TYPE, restored
from ascmodel.evaluator.values import (
    SPOILT,
    Builtin,
    LimitError,
    Thing,
    Unknown,
    expect,
    kind_of,
    settled,
)
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.symbols import Expr

_CAN_BE_SPOILT = frozenset((list, dict, ScriptRange))
_NOTHING = object()
_CHANGING_METHODS = ("append", "extend", "clear", "reverse", "insert", "remove", "pop", "update", "setdefault")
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
        return settled(value) if type(value) in _CAN_BE_SPOILT else value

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
            if not LAZY.isdisjoint(map(type, values)) and (function.is_graph_part or not function.is_cheap):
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
            return _unseen_attribute(owner, name) or default[0]

    def _has_attribute(self, owner: Any, name: Any) -> Any:
        value = self._attribute_or(owner, name, missing := object())
        return value if type(value) is Unknown else value is not missing

    def _is_instance(self, value: Any, kinds: Any) -> Any:
        """Classes are compared by name, since `list` and `ascir.SizeExpr` are functions here."""
        if unknown := self.budget.weigh(kinds):
            return unknown
        if isinstance(kinds, tuple):
            outcomes = [self._is_instance(value, kind) for kind in kinds]
            return True in outcomes or next(filter(None, outcomes), False)
        if isinstance(value, Object) and value.of_class:
            return any(each is kinds for each in value.lineage()[1:]) or (
                type(kinds) is Builtin and (value.of_class.foreign_base or False)
            )
        names = self.library.names | SIZE_TYPE
        own = "" if isinstance(value, Object) else "range" if type(value) is ScriptRange else kind_of(value)
        return kinds is names.get(own, _NOTHING) or (type(value) is bool and kinds is names["int"])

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
        if name in _CHANGING_METHODS:
            return Builtin(partial(self._change, owner, name, method), is_cheap=True)
        return method

    def _change(self, container: list[Any] | dict[Any, Any], name: str, method: Builtin, /, *values: Any) -> Any:
        given = list(map(self.library.listed, values)) if name in ("extend", "update") else values
        unknown = self.condition or (None if method.is_cheap else self.budget.weigh(*given))
        if name == "extend" and given and type(given[0]) is Unknown:
            unknown = given[0]
        if unknown:
            self.spoil(container, unknown)
        return unknown or method.act(*given)


def _unseen_attribute(owner: Any, name: Any) -> Unknown | None:
    """For one that a script may not use, but that may be there."""
    if isinstance(owner, Object) and (base := (owner.of_class or owner).foreign_base):
        return base
    is_there = str(name).startswith("__") or (not isinstance(owner, Thing) and hasattr(type(owner), str(name)))
    return Unknown(f"{kind_of(owner)}.{name}") if is_there else None
