"""What C++ can hold, and where. Numbers and strings are Python's own, an expression is an `Expr`, and null is None."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from ctypes import c_float
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, NoReturn, Protocol

from ascmodel.errors import InputError
from ascmodel.evaluator.values import Unknown
from ascmodel.formats.cpp_reader.syntax import Syntax
from ascmodel.i18n import tr
from ascmodel.traversal import reachable

_MOST_POINTERS = 200


class Owner(Protocol):
    """A graph or an op: what a change to one of its fields is a change to."""

    born: int

    @property
    def closed(self) -> "CppUnknown | None": ...

    def may_change(self) -> bool: ...

    def spoil(self, error: InputError) -> None: ...


@dataclass(frozen=True, eq=False)
class CppUnknown(Unknown):
    line: int = 0
    owner: Owner | None = None
    """The graph that it was taken from, and may be a part of."""

    def error(self) -> InputError:
        message = tr("It depends on {origin}, which cannot be worked out from this file.", origin=self.origin)
        return InputError(message, line=self.line or None)

    def refuse(self) -> NoReturn:
        raise self.error()

    def change(self, owner: Owner | None) -> None:
        """What the graph or op holds afterwards is not known, so it is left out."""
        if owner and owner.may_change():
            owner.spoil(self.error())


def first_unknown(values: Iterable[Any]) -> CppUnknown | None:
    return next((each for each in values if type(each) is CppUnknown), None)


class CppType(NamedTuple):
    name: str
    """Without its namespace. That of a type from an unknown header starts with a question mark."""
    arguments: tuple[Any, ...] = ()
    definition: "CppScope | None" = None
    is_const: bool = False

    def item(self, position: int = 0) -> "CppType":
        given = self.arguments[position] if position < len(self.arguments) else None
        return given if isinstance(given, CppType) else AUTO


AUTO, INT, SIZE, POINTER = CppType("auto"), CppType("int64_t"), CppType("Expression"), CppType("shared_ptr")
INTS, SIZES, PAIR = CppType("vector", (INT,)), CppType("vector", (SIZE,)), CppType("tuple")
LINKED = object()
"""The last argument of the type of a list or a deque, whose items stay in place when others come and go."""


class CppSlot:
    """A variable, an element or a field. A reference is the very same slot."""

    __slots__ = ("born", "holder", "key", "owner", "type")

    def __init__(self, holder: Any, key: Any, kind: CppType, born: int, owner: Owner | None = None) -> None:
        self.holder, self.key, self.type, self.born, self.owner = holder, key, kind, born, owner

    def inner(self, holder: Any, key: Any, kind: CppType = AUTO) -> "CppSlot":
        return CppSlot(holder, key, kind, self.born, self.owner)


def load(place: Any) -> Any:
    """The value in a slot. Anything else is a value already."""
    if not isinstance(place, CppSlot):
        return place
    return (place.owner is not None and place.owner.closed) or place.holder[place.key]


def as_slot(place: Any) -> CppSlot:
    return place if isinstance(place, CppSlot) else CppSlot([place], 0, AUTO, sys.maxsize)


class Pointer(NamedTuple):
    slot: CppSlot


def pointed_at(place: Any) -> Any:
    for _ in range(_MOST_POINTERS):
        if type(value := load(place)) is not Pointer:
            return place
        place = value.slot
    raise RecursionError  # it points at itself


class Cursor(NamedTuple):
    """An iterator of a vector."""

    slot: CppSlot
    position: int
    step: int = 1


class Char(int):
    pass


class Unsigned(int):
    """It wraps around in arithmetic, as `v.size() - 1` does."""

    bits = 64


class Unsigned32(Unsigned):
    bits = 32


class MaybeUnsigned(int):
    """From a `uint32_t` and a signed number. It is unsigned only if that had 32 bits, which is not known."""


class Byte(int):
    """An `int8_t` or a `uint8_t`, which a stream prints as a character."""


class Single(float):
    """A `float`, as against a `double`."""

    def __new__(cls, value: float) -> "Single":
        return super().__new__(cls, c_float(value).value)


class Vector(list[Any]):
    """Any sequence, or a pair or tuple."""

    def __init__(self, items: Iterable[Any] = (), kind: CppType = AUTO) -> None:
        super().__init__(items)
        self.type = kind

    def item_type(self, position: int = 0) -> CppType:
        return self.type.item(position if self.type.name == "tuple" else 0)


class Braces(list[Any]):
    """A list in braces, until it is known what it initialises."""

    names: tuple[str, ...] = ()
    places: Sequence[Any] = ()
    """Where the items came from, for a field that is a reference."""


class Tie(list[Any]):
    """What `std::tie` gives: slots."""


class Mapped(dict[Any, Any]):
    """A map, from key to pair, or a set, from key to key."""

    type = AUTO

    @property
    def is_ascending(self) -> bool:
        """Not with a comparison of its own, nor if it is unordered."""
        return len(self.type.arguments) <= {"set": 1, "map": 2}.get(self.type.name, -1)


class CppStruct(dict[str, Any]):
    """A struct of the toolchain. A field appears on first use."""

    layouts: ClassVar[dict[str, dict[str, Any]]] = {}
    """For each struct, each field's first value or its type."""

    def __init__(self, kind: str, /, **values: Any) -> None:
        super().__init__(values)
        self.kind = kind

    def type_of(self, name: str) -> CppType:
        if name not in self.layouts[self.kind]:
            raise InputError(tr("{thing} has no attribute {name}.", thing=self.kind, name=name))
        first = self.layouts[self.kind][name]
        return first if isinstance(first, CppType) else AUTO

    def __missing__(self, name: str) -> Any:
        kind = self.type_of(name)
        if kind is AUTO:
            return self.layouts[self.kind][name]
        return self.setdefault(name, CppStruct(kind.name) if kind.name in self.layouts else Vector((), kind))


@dataclass(eq=False, slots=True)
class CppScope:
    """A namespace, a class, an object of a class, or a block."""

    parent: "CppScope | None" = None
    name: str = ""
    is_object: bool = False
    names: dict[str, Any] = field(default_factory=dict)
    used: tuple["CppScope", ...] = ()
    """Base classes, and the namespaces of `using`."""
    members: tuple[Syntax, ...] = ()
    """The declarations of a class's fields."""
    references: frozenset[str] = frozenset()
    """Those fields that are references, with its bases'."""
    is_followed: bool = True
    """False for a class whose code runs where no call shows it, or whose methods depend on a static type."""

    def own(self, name: str) -> Any:
        if name in self.names or not self.used:
            return self.names.get(name)
        return next((scope.names[name] for scope in self.family() if name in scope.names), None)

    def family(self) -> list["CppScope"]:
        return reachable([self], lambda scope: scope.used)

    def outwards(self) -> Iterator["CppScope"]:
        scope: CppScope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def find(self, name: str) -> Any:
        scope: CppScope | None = self
        while scope:
            if (found := scope.own(name) if scope.used else scope.names.get(name)) is not None:
                return found
            scope = scope.parent
        return None


@dataclass(eq=False)
class CppFunction:
    name: str
    scope: CppScope
    syntax: Syntax
    parameters: list[Syntax]
    template: list[Syntax] = field(default_factory=list)
    defaults: list[Syntax | None] = field(default_factory=list)
    """They may come from an earlier declaration."""
    special_for: tuple[Any, ...] = ()
    """The arguments of the template that it specialises."""
    was_called: bool = False
    is_sound: bool = False
    """It is known to have no syntax error."""

    @property
    def short_name(self) -> str:
        return self.name.rpartition("::")[2]


class Overloads(NamedTuple):
    functions: list[CppFunction]
    template: tuple[Any, ...] = ()


class Native:
    """An object of the toolchain. Its methods have their C++ names, and only those start with a capital."""

    __slots__ = ()

    @property
    def owner(self) -> Owner:
        raise NotImplementedError

    def field(self, name: str) -> Any:
        raise InputError(tr("{thing} has no attribute {name}.", thing=repr(self), name=name))

    def method(self, name: str) -> Callable[..., Any] | None:
        return getattr(self, name, None) if name[0].isupper() else None

    def after_failure(self, method: str) -> Any:
        """What a method gives once its graph is no longer followed."""
        return self.owner.closed

    def copy(self) -> "Native":
        return self


def copied(value: Any) -> Any:
    kind = type(value)
    if kind is Vector:
        return Vector(map(copied, value), value.type)
    if kind is CppStruct:
        return CppStruct(value.kind, **{name: copied(item) for name, item in value.items()})
    if kind is Mapped:
        twin = Mapped({key: copied(item) for key, item in value.items()})
        twin.type = value.type
        return twin
    if kind is CppScope and value.is_object:
        slots = {name: CppSlot([copied(load(slot))], 0, slot.type, slot.born) for name, slot in value.names.items()}
        shared = {name: value.names[name] for name in value.references}
        return CppScope(value.parent, value.name, True, slots | shared, references=value.references)
    if kind is Overloads and not (function := value.functions[0]).name:  # a lambda, with what it has captured
        own = {name: slot.inner([copied(load(slot))], 0, slot.type) for name, slot in function.scope.names.items()}
        return Overloads([replace(function, scope=CppScope(function.scope.parent, names=own))])
    return value.copy() if isinstance(value, Native) else value
