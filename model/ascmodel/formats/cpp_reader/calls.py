"""Calls: of the file's own functions, of methods, and of the library."""

import re
from collections.abc import Sequence
from itertools import cycle
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.values import LimitError, expect
from ascmodel.formats.cpp_reader import standard
from ascmodel.formats.cpp_reader.construction import NOT_FOLLOWED
from ascmodel.formats.cpp_reader.expressions import CppExpressions
from ascmodel.formats.cpp_reader.names import SPECIAL, LibraryFunction, QualifiedName, name_of
from ascmodel.formats.cpp_reader.reading import blurred, only_asks, parts_in
from ascmodel.formats.cpp_reader.syntax import Syntax
from ascmodel.formats.cpp_reader.toolchain import functions, helpers
from ascmodel.formats.cpp_reader.toolchain.ops import Tensors
from ascmodel.formats.cpp_reader.unknown_calls import ASSERTION, call_unknown
from ascmodel.formats.cpp_reader.values import (
    Char,
    CppScope,
    CppSlot,
    CppType,
    CppUnknown,
    Cursor,
    Mapped,
    Native,
    Overloads,
    Pointer,
    Tie,
    Vector,
    as_slot,
    first_unknown,
    load,
    pointed_at,
)
from ascmodel.i18n import tr
from ascmodel.symbols import Expr

WRONG_USE = (TypeError, ValueError, LookupError, ArithmeticError, AttributeError)
"""What Python raises for operands or arguments that do not fit. `InputError` is among them."""
_TAKE_TYPES = ("IsOps", "Op", "Reduce", "GetAttrsGroup", "GetOrCreateAttrsGroup")
"""Their stand-ins get the template's arguments first."""
_CONVERT_ARGUMENTS = ("min", "max", "make_pair")


class Appender(Pointer):
    """What `std::back_inserter` gives."""


class CppCalls(CppExpressions):
    bare: Syntax | None = None
    """The call whose result the present statement drops."""

    def call_own(self, overloads: Overloads, places: Sequence[Any], scope: CppScope, text: str) -> Any:
        """`NOT_FOLLOWED` if none takes these arguments."""
        raise NotImplementedError

    def call_included(self, name: QualifiedName, places: Sequence[Any], text: str) -> Any:
        """`NOT_FOLLOWED` if no included file has a helper of this name."""
        raise NotImplementedError

    def call(self, syntax: Syntax, scope: CppScope, receiver: Any) -> Any:
        function, given, reading = syntax["function"], syntax["arguments"].kids, self.reading
        reading.budget.spend(3)
        is_bare = syntax is self.bare
        if function.kind == "field_expression":
            _, name, template = name_of(function["field"])
            reading.line = function["field"].line
            places = [self.place(each, scope) for each in given]
            reading.line = function["field"].line
            return self._method(receiver, name, self.template(template, scope), places, syntax)
        callee = self.value(function, scope)
        if type(callee) is Syntax:
            return self.expand(callee, given, scope)
        if type(callee) is CppUnknown and ASSERTION.match(callee.origin):
            return self._assertion(given, scope, callee)
        places = [self.place(each, scope) for each in given]
        result = self.apply(callee, places, scope, syntax.brief if isinstance(callee, Overloads) else "")
        if result is NOT_FOLLOWED and function.kind in ("identifier", "qualified_identifier"):
            result = self.call_included(name_of(function), places, syntax.brief)
        if result is NOT_FOLLOWED:
            return self.skip_call(re.sub(r"\s|<.*", "", function.brief), places, is_method=False, is_bare=is_bare)
        return result

    def apply(self, callee: Any, places: Sequence[Any], scope: CppScope, text: str = "") -> Any:
        values = list(map(load, places))
        if isinstance(callee, Overloads):
            return self.call_own(callee, places, scope, text)
        if isinstance(callee, CppType):
            return self.construct(callee, places if callee.definition else values)
        operator = callee.parent.own("operator()") if type(callee) is CppScope and callee.parent else None
        if isinstance(operator, Overloads):
            return self.call_own(operator, places, callee, text)
        if isinstance(callee, Tensors):
            return callee.items
        if not isinstance(callee, LibraryFunction):
            return NOT_FOLLOWED
        if callee.name in SPECIAL:
            return self._special(callee, places, values, scope)
        self.reading.budget.weigh(*(load(each.slot) if type(each) is Cursor else each for each in values[:1]))
        act = functions.FUNCTIONS.get(callee.name) or standard.FUNCTIONS[callee.name]
        if unknown := first_unknown(values):
            if callee.name in helpers.CHANGING:
                for part in parts_in(values):
                    unknown.change(part.owner)
            return unknown if callee.name == "GetComputeGraph" else CppUnknown(unknown.origin, line=unknown.line)
        if callee.name in _CONVERT_ARGUMENTS and callee.template:
            kinds = cycle(callee.template) if len(values) > 1 else [CppType("vector", callee.template)]
            values = list(map(self.convert, values, kinds))
        return act(*(callee.template if callee.name in _TAKE_TYPES else ()), *_pointees(values))

    def skip_call(self, name: str, places: Sequence[Any], *, is_method: bool, is_bare: bool = False) -> CppUnknown:
        self.reading.budget.weigh(*_pointees(places))
        result = call_unknown(self.reading, name, places, is_method=is_method, is_bare=is_bare)
        for callback in map(load, places):
            if isinstance(callback, Overloads):  # which may be called any number of times, on what it was given
                arguments = [blurred(result, list(places))] * len(callback.functions[0].parameters)
                with self.reading.depending_on(result):
                    self.call_own(callback, arguments, callback.functions[0].scope, name)
        return result

    def _assertion(self, given: list[Syntax], scope: CppScope, name: CppUnknown) -> CppUnknown:
        """Its arguments may build a graph or hand one over. What else goes wrong in them is the test's own affair."""
        depth = len(self.reading.callers)
        for each in given:
            try:
                self.place(each, scope)
            except WRONG_USE as error:
                if isinstance(error, LimitError) or len(self.reading.callers) > depth:
                    raise
        return name

    def _method(self, receiver: Any, name: str, template: tuple[Any, ...], places: list[Any], syntax: Syntax) -> Any:
        if name in ("get", "release") and not places and not isinstance(load(receiver), str):
            return receiver
        if name == "reset" and isinstance(receiver, CppSlot) and not isinstance(load(receiver), CppUnknown | CppScope):
            return self.assign(receiver, places[0] if places else None)
        place = pointed_at(receiver)
        if type(load(place)) is Cursor:
            place = pointed_at(standard.element(*load(place)[:2]))
        target, values = load(place), list(map(load, places))
        result = NOT_FOLLOWED
        if isinstance(target, Native):
            return self._native(target, name, template, values)
        if type(target) is CppUnknown:
            if not only_asks(name):
                target.change(target.owner)
            result = self.skip_call(name, places, is_method=True, is_bare=syntax is self.bare)
            return target if target.owner or not places else result
        if type(target) is CppScope:
            method = target.find(name)
            text = syntax.brief if syntax["function"]["argument"].kind != "call_expression" else name
            method = method._replace(template=template) if isinstance(method, Overloads) else load(method)
            result = self.apply(method, places, target, text)
            return self.skip_call(name, [target, *places], is_method=False) if result is NOT_FOLLOWED else result
        if name == "swap" and len(places) == 1:
            return self._swap([place, *places])
        if isinstance(target, list | Mapped):
            result = self.container_method(as_slot(place), name, values)
        elif isinstance(target, str):
            result = self._string_method(place, name, values)
        elif isinstance(target, Expr):
            result = found if (found := functions.size_method(target, name)) is not None else NOT_FOLLOWED
        elif target is None:
            self.member(target, name)
        if result is not NOT_FOLLOWED:
            return result
        result = self.skip_call(name, places, is_method=True)
        if isinstance(place, CppSlot) and not (only_asks(name) or isinstance(target, Expr)):
            self.reading.store(place, blurred(result, target))
        return result

    def _string_method(self, place: Any, name: str, values: list[Any]) -> Any:
        if name in ("append", "push_back") and len(values) == 1:
            added = Char(values[0]) if isinstance(values[0], int) else values[0]
            return self.assign(as_slot(place), self._operate("+", load(place), added))
        if (name, values) in (("str", [""]), ("clear", [])):  # clear() leaves a stream's text
            is_stream = as_slot(place).type.name == "stringstream"
            return None if is_stream and name == "clear" else self.assign(as_slot(place), "")
        if name == "pop_back":
            return self.assign(as_slot(place), load(place).encode()[:-1].decode())
        if name in standard.STRING_METHODS and not first_unknown(values):
            return standard.STRING_METHODS[name](load(place), *values)
        return NOT_FOLLOWED

    def _native(self, target: Native, name: str, template: tuple[Any, ...], values: list[Any]) -> Any:
        owner = target.owner
        if name in ("inputs", "outputs"):
            return owner.closed or target.field(name).items
        if owner.closed if only_asks(name) else not owner.may_change():
            return target.after_failure(name)
        self.reading.budget.spend(4 * sum(len(each) for each in values if isinstance(each, list)))
        method = target.method(name)
        if method is None:
            unknown = self.reading.unknown(f"{name}()", owner)
            if not only_asks(name):
                owner.spoil(unknown.error())
            return unknown
        try:
            return method(*(template if name in _TAKE_TYPES else ()), *_pointees(values))
        except LimitError:
            raise
        except WRONG_USE as error:
            if only_asks(name):
                return self.reading.unknown(f"{name}()", owner)
            wrong = InputError(tr("{name} cannot take these arguments.", name=name))
            owner.spoil(error if isinstance(error, InputError) else wrong)
            return target.after_failure(name)

    def _swap(self, places: Sequence[Any]) -> Any:
        for place, value in zip(places, [load(each) for each in reversed(places)], strict=True):
            self.assign(place, value)

    def _special(self, function: LibraryFunction, places: Sequence[Any], values: list[Any], scope: CppScope) -> Any:
        name, template = function
        if name.endswith("_cast"):
            return self.convert(values[0], template[0]) if isinstance(values[0], int | float) else places[0]
        if name == "move" and len(places) == 1 and (left := _left_by_move(places[0])) is not NOT_FOLLOWED:
            self.reading.store(places[0], left)
            return values[0]
        if name == "move" and len(places) == 1 and type(places[0]) is CppSlot and type(values[0]) is Pointer:
            self.reading.store(places[0], self.reading.unknown("std::move()"))  # null, if something takes it over
            return values[0]
        if name == "exchange":
            self.assign(*places)
            return values[0]
        if name in ("move", "forward", "ref", "cref") and len(places) == 1:
            return places[0]
        if name == "back_inserter":
            return Appender(as_slot(places[0]))
        if name == "tie":
            return Tie(places)
        if name.startswith(("make_", "ComGraph")):
            return Pointer(self.reading.variable(self.construct(template[0], values), template[0]))
        if name == "swap":
            return self._swap(places)
        if type(values[0]) is CppUnknown:
            return values[0] if name in ("get", "begin", "end") else NOT_FOLLOWED
        if name == "get":
            return standard.element(as_slot(places[0]), template[0])
        if name in ("begin", "end"):
            return self.container_method(as_slot(places[0]), name, [])
        slots = standard.between(*values[:2])
        self.reading.budget.spend(len(slots))
        if name == "accumulate":
            return self._accumulate(slots, scope, *values[2:])
        if name == "transform" and len(values) == 4 and type(values[2]) is Appender:
            for slot in slots:
                result = self.call_own(expect(values[3], Overloads, "function"), [slot], scope, name)
                self.container_method(values[2].slot, "push_back", [load(result)])
            return None
        if name == "for_each":
            for slot in slots:
                self.call_own(expect(values[2], Overloads, "function"), [slot], scope, name)
            return None
        if name not in standard.REARRANGING or (name == "sort" and len(values) > 2):
            return NOT_FOLLOWED
        if self.reading.may_change(values[0].slot):
            for slot, value in zip(slots, standard.REARRANGING[name](list(map(load, slots)), *values[2:]), strict=True):
                slot.holder[slot.key] = self.convert(value, slot.type)
        return None

    def _accumulate(self, slots: Sequence[CppSlot], scope: CppScope, first: Any, step: Any = None) -> Any:
        total = first
        for slot in slots:
            if step is None or "multiplies" in getattr(step, "origin", ""):
                total = self._operate("+" if step is None else "*", total, load(slot))
            else:
                total = self.call_own(expect(step, Overloads, "function"), [total, slot], scope, "accumulate")
            total = standard.in_type_of(first, load(total))
        return total


def _left_by_move(place: Any) -> Any:
    value = load(place)
    if type(place) is not CppSlot or place.type.is_const:
        return NOT_FOLLOWED
    if type(value) is Vector and value.type.name == "vector":
        return Vector((), value.type)
    return "" if type(value) is str else NOT_FOLLOWED


def _pointees(places: Sequence[Any]) -> list[Any]:
    return [load(pointed_at(each)) for each in places]
