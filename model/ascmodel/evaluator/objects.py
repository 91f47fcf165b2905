"""A script's own scopes, functions and classes."""

import ast
from dataclasses import dataclass, field, replace
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.values import Thing
from ascmodel.i18n import tr


@dataclass(eq=False, slots=True)
class Scope:
    parent: "Scope | None" = None
    names: dict[str, Any] = field(default_factory=dict)
    shared: dict[str, "Scope"] = field(default_factory=dict)
    """Where each `global` or `nonlocal` name lives."""

    def holder(self, name: str) -> "Scope | None":
        scope: Scope | None = self
        while scope and name not in scope.names:
            scope = scope.parent
        return scope

    def visible(self) -> list[str]:
        return [*self.names, *(self.parent.visible() if self.parent else ())]

    def bind(self, name: str, value: Any) -> None:
        self.shared.get(name, self).names[name] = value


@dataclass(eq=False, repr=False)
class Function(Thing):
    name: str
    parameters: ast.arguments
    body: list[ast.stmt]
    scope: Scope
    defaults: dict[str, Any]
    decorators: tuple[str, ...] = ()
    bound: tuple[Any, ...] = ()

    def enter(self, values: list[Any], named: dict[str, Any]) -> Scope:
        """The scope of one call."""
        parameters, values = self.parameters, [*self.bound, *values]
        positional = [each.arg for each in (*parameters.posonlyargs, *parameters.args)]
        wanted = {*positional, *(each.arg for each in parameters.kwonlyargs)}
        given = dict(zip(positional, values, strict=False))
        spare = {name: value for name, value in named.items() if name not in wanted}
        names = self.defaults | {name: value for name, value in named.items() if name in wanted} | given
        too_many = (len(values) > len(positional) and not parameters.vararg) or (spare and not parameters.kwarg)
        if too_many or wanted - names.keys() or given.keys() & named.keys():
            raise InputError(tr("The arguments do not fit the parameters of {name}.", name=self.name))
        if parameters.vararg:
            names[parameters.vararg.arg] = tuple(values[len(positional) :])
        if parameters.kwarg:
            names[parameters.kwarg.arg] = spare
        return Scope(self.scope, names)

    @property
    def needs_arguments(self) -> bool:
        parameters = self.parameters
        free = [*parameters.posonlyargs, *parameters.args][len(self.bound) :] + parameters.kwonlyargs
        return any(each.arg not in self.defaults for each in free)


@dataclass(eq=False, repr=False)
class Object(Thing):
    """A class, or, when it has `of_class`, an instance."""

    name: str
    members: dict[str, Any] = field(default_factory=dict)
    of_class: "Object | None" = None
    fields: tuple[str, ...] = ()
    """The annotated names of a class, which a dataclass or a named tuple takes as arguments."""

    def get(self, name: str) -> Any:
        home = self if name in self.members else self.of_class
        if home is None or name not in home.members:
            raise self.lacks(name)
        value = home.members[name]
        if not isinstance(value, Function) or home.of_class or "staticmethod" in value.decorators:
            return value
        if "classmethod" in value.decorators:
            return replace(value, bound=(home,))
        return replace(value, bound=(self,)) if self.of_class else value

    def set(self, name: str, value: Any) -> None:
        self.members[name] = value

    def __repr__(self) -> str:
        return self.name
