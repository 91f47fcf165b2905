"""Making a value of a type, and the methods of the containers."""

from collections.abc import Sequence
from typing import Any

from ascmodel.evaluator.values import check_count, expect
from ascmodel.formats.cpp_reader import standard
from ascmodel.formats.cpp_reader.reading import CppReading
from ascmodel.formats.cpp_reader.standard import INTEGERS, between, element, wrapped
from ascmodel.formats.cpp_reader.toolchain import functions
from ascmodel.formats.cpp_reader.values import (
    AUTO,
    LINKED,
    PAIR,
    Braces,
    Char,
    CppScope,
    CppSlot,
    CppStruct,
    CppType,
    CppUnknown,
    Cursor,
    Mapped,
    Overloads,
    Pointer,
    Single,
    Tie,
    Unsigned,
    Vector,
    copied,
    first_unknown,
    load,
)
from ascmodel.symbols import Expr

NOT_FOLLOWED = object()
"""From a method that we do not know."""
_HOLDERS = (list, dict, CppScope, Overloads)
_MAPS = ("map", "set", "unordered_map", "unordered_set")


class Constructor:
    def __init__(self, reading: CppReading) -> None:
        self.reading = reading

    def make_object(self, kind: CppType, values: Sequence[Any]) -> Any:
        """Of a class of the file, or of an unknown one."""
        raise NotImplementedError

    def convert(self, value: Any, kind: CppType) -> Any:
        """A copy, as an initialisation or an assignment makes it."""
        if type(value) is Braces:
            return self.construct(kind, value)
        if isinstance(value, int | float):
            if kind.name in INTEGERS:
                return wrapped(value, kind.name)
            if kind.name.endswith("optional") or (kind.name == "char" and not -128 <= value < 256):
                return self.reading.unknown(kind.name.lstrip("?"))
            return {"bool": bool, "float": Single, "double": float, "char": Char}.get(kind.name, type(value))(value)
        if type(value) is CppScope and kind.definition not in (None, value.parent):
            raise TypeError  # only its base class would be copied
        if type(value) is Tie:
            raise TypeError  # its copy would still refer to the variables
        if isinstance(value, _HOLDERS):
            self.reading.budget.spend(self._weight(value))
        if type(value) is Vector and value.type.name == kind.name == "tuple" and len(kind.arguments) == len(value):
            return Vector([self.convert(item, kind.item(at)) for at, item in enumerate(value)], kind)
        return copied(value)

    def construct(self, kind: CppType, values: Sequence[Any]) -> Any:
        """`values` are `Braces`, or the arguments in round brackets."""
        name = kind.name
        if name in ("vector", "array", "auto", "tuple", *_MAPS):
            return self._container(kind, values)
        if name in ("AscGraph", "AscGraphBuilder"):
            return functions.make_graph(self.reading, kind, *values)
        if functions.is_op(kind):
            return functions.make_op(self.reading, kind, *values)
        if name in CppStruct.layouts and not kind.definition:
            return self._struct(name, values)
        if kind.definition or name.startswith("?"):
            return self.make_object(kind, values)
        if unknown := first_unknown(values):
            return unknown
        if name == "Expression":
            return functions.make_size(*values)
        if name in ("string", "stringstream"):
            if name == "stringstream" and any(values):
                raise TypeError  # what is written would replace its text
            if len(values) == 2 and type(values) is not Braces:
                check_count(expect(values[0], int, "int"))
                return chr(expect(values[1], int, "char")) * values[0]
            return "".join(map(standard.as_string, values))
        if not values:
            return None if name in ("shared_ptr", "AscOpOutput") else self.convert(0, kind)
        (value,) = values
        return self.convert(value, kind)

    def container_method(self, slot: CppSlot, name: str, values: list[Any]) -> Any:
        items = load(slot)
        if name in ("size", "empty"):
            return Unsigned(len(items)) if name == "size" else not items
        if name in ("reserve", "shrink_to_fit"):
            return None
        unknown = first_unknown(values)
        if unknown and not (name.endswith("_back") and isinstance(items, list)):
            return unknown if name in ("at", "find", "count") else NOT_FOLLOWED
        return (self._map_method if isinstance(items, Mapped) else self._vector_method)(slot, items, name, values)

    def entry(self, slot: CppSlot, key: Any) -> Any:
        """`map[key]`."""
        items = load(slot)
        key = self.convert(key, items.type.item()) if isinstance(key, int | float) else key
        if _key(key) not in items:
            if not self.reading.may_change(slot):
                return load(slot)
            items[key] = Vector([key, self.construct(items.type.item(1), ())], PAIR)
        return slot.inner(items[key], 1, items.type.item(1))

    def _weight(self, value: Any) -> int:
        if type(value) is Overloads:
            return 1 if value.functions[0].name else self._weight(value.functions[0].scope)
        if type(value) is CppScope:
            value = [load(slot) for name, slot in value.names.items() if name not in value.references]
        items = value.values() if isinstance(value, dict) else value
        return 1 + len(value) // 4 + sum(self._weight(item) for item in items if isinstance(item, _HOLDERS))

    def _struct(self, name: str, values: Sequence[Any]) -> Any:
        if len(values) == 1 and (type(values[0]) is CppUnknown or getattr(values[0], "kind", "") == name):
            return copied(values[0])
        made = CppStruct(name)
        for key, value in zip(getattr(values, "names", ()) or CppStruct.layouts[name], values, strict=False):
            made[key] = self.convert(value, made.type_of(key))
        return made

    def _container(self, kind: CppType, values: Sequence[Any]) -> Any:
        is_listed, name = type(values) is Braces, kind.name
        if len(values) == 1 and isinstance(values[0], Vector | Mapped) and (name == "auto" or values[0].type == kind):
            return self.convert(values[0], kind)
        if name == "tuple":
            given = values[0] if len(values) == 1 < len(kind.arguments) else values
            if not given:
                return Vector([self.construct(each, ()) for each in kind.arguments], kind)
            return Vector([self.convert(value, kind.item(at)) for at, value in enumerate(given)], kind)
        if name == "array" and len(values) == 1 and type(values[0]) is Braces and kind.item().name in INTEGERS:
            values = values[0]
        if name == "vector" and kind.item().name in ("string", "vector") and values and isinstance(values[0], int):
            is_listed = False  # it cannot be an item, so it is their count
        if not is_listed and (unknown := first_unknown(values[:1])):
            return unknown
        items = values if is_listed else self._listed(kind, values)
        self.reading.budget.spend(len(items) // 2)
        if name in _MAPS:
            made = Mapped()
            made.type = kind
            for item in items:
                self._insert(made, item)
            return made
        length = kind.arguments[1] if name == "array" and len(kind.arguments) > 1 else 0
        padding = self._listed(kind, [length - len(items)]) if isinstance(length, int) else []
        return Vector([*(self.convert(item, kind.item()) for item in items), *padding], kind)

    def _listed(self, kind: CppType, values: Sequence[Any]) -> list[Any]:
        """What the arguments of a constructor, of `assign` or of `insert` stand for."""
        match values:
            case [Cursor(), Cursor()]:
                return list(map(load, between(*values)))
            case [int(count), *filling] if len(filling) < 2:
                check_count(count)
                self.reading.budget.spend(max(count, 0))
                return [filling[0] if filling else self.construct(kind.item(), ()) for _ in range(count)]
            case [list(items)]:
                return items
        if values:
            raise TypeError
        return []

    def _vector_method(self, slot: CppSlot, items: Any, name: str, values: list[Any]) -> Any:
        kind, count = getattr(items, "type", AUTO), len(items)
        match name.removeprefix("c") if name.endswith(("begin", "end")) else name, values:
            case "begin" | "end" as which, []:
                return Cursor(slot, 0 if which == "begin" else count)
            case "data", []:
                return Cursor(slot, 0)
            case "rbegin" | "rend" as which, []:
                return Cursor(slot, count - 1 if which == "rbegin" else -1, -1)
            case "front" | "back" | "at", _:
                return element(slot, values[0] if name == "at" else 0 if name == "front" else count - 1)
            case "push_back", [_]:
                start, stop, new = count, count, values
            case "emplace_back", _:
                start = stop = count
                new = values if len(values) == 1 and kind.item() is AUTO else [self.construct(kind.item(), values)]
            case "pop_back" | "clear", []:
                start, stop, new = count - 1 if name == "pop_back" else 0, count, []
            case "assign", _:
                start, stop, new = 0, count, self._listed(kind, values)
            case "resize", [int(length), *filling]:
                start, stop, new = length, count, self._listed(kind, [length - count, *filling])
            case "insert", [Cursor(position=at), *rest]:
                start = stop = at
                new = rest if len(rest) == 1 and type(rest[0]) is not Braces else self._listed(kind, rest)
            case "erase", [Cursor(position=at), *rest]:
                start, stop, new = at, rest[0].position if rest else at + 1, []
            case _:
                return NOT_FOLLOWED
        if stop < count and LINKED in kind.arguments[1:]:
            return NOT_FOLLOWED
        check_count(count + len(new))
        self.reading.budget.spend(len(new) + (count - stop) // 64)
        if not self.reading.may_change(slot, new):
            return self.reading.unknown(name, slot.owner)
        items[start:stop] = [self.convert(each, kind.item()) for each in new]
        return element(slot, count) if name == "emplace_back" else Cursor(slot, start)

    def _map_method(self, slot: CppSlot, items: Any, name: str, values: list[Any]) -> Any:
        match name, values:
            case "count" | "contains", [key]:
                return int(_key(key) in items)
            case "find", [key]:
                return Pointer(slot.inner(items, key)) if _key(key) in items else None
            case "end" | "cend", []:
                return None
            case "at", [key]:
                return slot.inner(items[_key(key)], 1, items.type.item(1))
            case "insert" | "emplace", [_] | [_, _] if not isinstance(values[0], Cursor):
                given = values[0] if len(values) == 1 else Braces(values)
                if self.reading.may_change(slot, given):
                    self._insert(items, given)
                return self.reading.unknown(name)
        return NOT_FOLLOWED

    def _insert(self, items: Mapped, given: Any) -> None:
        is_set = items.type.name.endswith("set")
        item = self.convert(given, items.type.item() if is_set else items.type._replace(name="tuple"))
        items.setdefault(_key(item if is_set else expect(item, list, "pair")[0]), item)


def _key(value: Any) -> Any:
    return expect(value, int | str | Expr, "int, string")
