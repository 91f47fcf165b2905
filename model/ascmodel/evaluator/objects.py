"""A script's own scopes, functions and classes."""

import ast
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.values import Thing, Unknown
from ascmodel.i18n import tr


@dataclass(eq=False, slots=True)
class Scope:
    parent: "Scope | None" = None
    names: dict[str, Any] = field(default_factory=dict)
    shared: dict[str, "Scope"] = field(default_factory=dict)
    """Where each `global` or `nonlocal` name lives."""
    is_comprehension: bool = False
    is_class: bool = False

    @property
    def for_inner(self) -> "Scope":
        """What is defined inside a class does not see its names."""
        return self.parent if self.is_class and self.parent else self

    def holder(self, name: str) -> "Scope | None":
        scope: Scope | None = self
        while scope and name not in scope.names:
            home = scope.shared.get(name)
            scope = home if home and home is not scope else scope.parent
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
        rest = next((each for each in values if type(each) is Unknown and each.is_whole), None)
        if rest:  # from `*unknown`
            values = list(takewhile(lambda each: each is not rest, values))[: len(positional)]
            rest = Unknown(rest.origin)
            values += [rest] * len(list(takewhile(lambda name: name not in named, positional[len(values) :])))
        given = dict(zip(positional, values, strict=False))
        spare = {name: value for name, value in named.items() if name not in wanted}
        names = self.defaults | {name: value for name, value in named.items() if name in wanted} | given
        too_many = (len(values) > len(positional) and not parameters.vararg) or (spare and not parameters.kwarg)
        if too_many or wanted - names.keys() or given.keys() & named.keys():
            raise InputError(tr("The arguments do not fit the parameters of {name}.", name=self.name))
        if parameters.vararg:
            names[parameters.vararg.arg] = rest or tuple(values[len(positional) :])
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
    bases: tuple["Object", ...] = ()
    ancestors: tuple["Object", ...] = ()
    """Its bases and theirs, in the order in which a member is sought."""
    foreign_base: Unknown | None = None
    is_record: bool = False
    """Python compares it, or its instances, by their fields."""

    @property
    def is_instance(self) -> bool:
        return self.of_class is not None

    def lineage(self) -> tuple["Object", ...]:
        return (self, *(self.of_class.lineage() if self.of_class else self.ancestors))

    def has(self, *names: str) -> bool:
        return any(name in each.members for each in self.lineage() for name in names)

    def get(self, name: str) -> Any:
        home = next((each for each in self.lineage() if name in each.members), None)
        if home is None:
            raise self.lacks(name)
        value = home.members[name]
        if not isinstance(value, Function) or home.is_instance or "staticmethod" in value.decorators:
            return value
        if "classmethod" in value.decorators:
            return replace(value, bound=(self.of_class or self,))
        return replace(value, bound=(self,)) if self.of_class else value

    def set(self, name: str, value: Any) -> None:
        self.members[name] = value

    def shown(self) -> str:
        return self.name

    def _refuse_special(self, *names: str, or_record: bool = False) -> None:
        """Python asks these of an object from inside its own functions, where a script's method is not followed."""
        if self.is_instance and (self.has(*names) or (or_record and any(each.is_record for each in self.lineage()))):
            Unknown(f"{self.name}.{names[0]}").give_up()

    def __eq__(self, other: object) -> bool:
        self._refuse_special("__eq__", "__ne__", or_record=self is not other)
        return True if self is other else NotImplemented

    def __hash__(self) -> int:
        self._refuse_special("__hash__", "__eq__", or_record=True)
        return id(self)

    def __bool__(self) -> bool:
        self._refuse_special("__bool__", "__len__")
        return True

    def __repr__(self) -> str:
        Unknown(f"str({self.name})").give_up()


def ancestors_of(bases: list[Object]) -> tuple[Object, ...]:
    """Python's own order, from empty classes of the same descent."""
    twins: dict[int, type] = {}

    def twin(of: Object) -> type:
        if id(of) not in twins:
            twins[id(of)] = type("twin", tuple(map(twin, of.bases)), {"of": of})
        return twins[id(of)]

    if len(bases) < 2:
        return bases[0].lineage() if bases else ()
    return tuple(vars(each)["of"] for each in type("twin", tuple(map(twin, bases)), {}).__mro__[1:-1])
