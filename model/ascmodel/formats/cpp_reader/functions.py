"""The file's own functions and classes: choosing an overload, binding its parameters and running it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from ascmodel.evaluator.values import check_call_depth
from ascmodel.formats.cpp_reader.calls import CppCalls
from ascmodel.formats.cpp_reader.construction import NOT_FOLLOWED
from ascmodel.formats.cpp_reader.names import Declarator, declarator_of
from ascmodel.formats.cpp_reader.reading import blurred
from ascmodel.formats.cpp_reader.standard import INTEGERS, element
from ascmodel.formats.cpp_reader.syntax import Syntax
from ascmodel.formats.cpp_reader.toolchain.ops import DtypeSlot
from ascmodel.formats.cpp_reader.values import (
    AUTO,
    POINTER,
    Braces,
    CppFunction,
    CppScope,
    CppSlot,
    CppStruct,
    CppType,
    CppUnknown,
    Native,
    Overloads,
    Single,
    Vector,
    as_slot,
    load,
)
from ascmodel.symbols import Expr

_BUILT_IN = object()
"""The last argument of the type of a C array, as against a `std::array`."""


class CppJump(Enum):
    BREAK, CONTINUE, RETURN = range(3)


@dataclass
class CallFrame:
    result: Any = None
    may_have_returned: CppUnknown | None = None
    """The condition of an earlier `return`."""


class CppFunctions(CppCalls):
    frame = CallFrame()

    def run(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        raise NotImplementedError

    def declared_type(self, declaration: Syntax, declarator: Declarator, scope: CppScope) -> CppType:
        kind = self.type_of(declaration.get("type"), scope)
        lengths = declarator.lengths
        if kind.name == "char" and (declarator.is_pointer or lengths):
            kind, lengths = CppType("string"), lengths if declarator.is_pointer else lengths[:-1]
        elif declarator.is_pointer:
            kind = POINTER
        for length in reversed(lengths):
            kind = CppType("array", (kind, self.value(length, scope) if length else 0, _BUILT_IN))
        is_const = any(each.text.startswith("const") for each in declaration.of_kind("type_qualifier"))
        return kind._replace(is_const=True) if is_const else kind

    def bind(self, declarator: Declarator, kind: CppType, place: Any, scope: CppScope) -> None:
        """Give a declared name its first value."""
        is_shared = declarator.is_reference or (type(place) is DtypeSlot and kind.name == "auto")
        if kind.is_const and isinstance(number := load(place), int | float):
            converted = self.convert(number, kind)
            is_shared = is_shared and type(converted) is type(number) and converted == number
        if kind.name == "auto" and isinstance(place, CppSlot) and _is_bit(place):
            is_shared = True
        decays = kind.name == "auto" and not is_shared and _BUILT_IN in as_slot(place).type.arguments[2:]
        if (
            (declarator.is_pointer or declarator.lengths or decays)
            and type(place) is CppSlot
            and type(load(place)) is Vector
        ):
            place = place.inner([load(place)], 0, POINTER)  # an array is passed by its address
        elif not (is_shared and isinstance(place, CppSlot) and (type(place) is not DtypeSlot or kind.name == "auto")):
            value = load(place)
            place = self.reading.variable(
                value if is_shared and isinstance(value, Native) else self.convert(value, kind), kind
            )
        if declarator.name and declarator.name.kind == "structured_binding_declarator":
            whole = load(place)
            for position, name in enumerate(declarator.name.kids):
                if type(whole) is CppScope:
                    scope.names[name.text] = list(whole.names.values())[position]
                else:
                    scope.names[name.text] = place if type(whole) is CppUnknown else element(place, position)
        elif declarator.name:
            scope.names[declarator.name.text] = place

    def call_own(self, overloads: Overloads, places: Sequence[Any], scope: CppScope, text: str) -> Any:
        functions = overloads.functions
        if any(each.special_for for each in functions):
            if not overloads.template or AUTO in overloads.template:
                raise TypeError
            matching = [each for each in functions if each.special_for == overloads.template]
            functions = matching or [each for each in functions if not each.special_for]
        fitting = [
            each
            for each in functions
            if sum(default is None for default in each.defaults) <= len(places) <= len(each.parameters)
        ]
        if not fitting:
            if any(kid.kind.startswith("variadic") for each in functions for kid in each.parameters):
                raise TypeError
            return NOT_FOLLOWED
        function = max(fitting, key=lambda each: self._fit(each, places)) if len(fitting) > 1 else fitting[0]
        this = next((each for each in scope.outwards() if each.is_object), None)
        is_method = this and this.parent and function.scope in this.parent.family()
        return self.enter(function, places, CppScope(this if is_method else function.scope), text, overloads.template)

    def enter(
        self, function: CppFunction, places: Sequence[Any], scope: CppScope, text: str, template: Any = ()
    ) -> Any:
        reading, syntax = self.reading, function.syntax
        reading.budget.spend(10)
        check_call_depth(len(reading.callers))
        self._bind_template(function, template, scope)
        for position, parameter in enumerate(function.parameters):
            declarator, default = declarator_of(parameter.get("declarator")), function.defaults[position]
            place = places[position] if position < len(places) or not default else self.place(default, scope)
            self.bind(declarator, self.declared_type(parameter, declarator, scope), place, scope)
        outer = self.frame, reading.condition, reading.line, self.bare
        frame = self.frame = CallFrame()
        reading.callers.append(text or function.name)
        for initialiser in (kid for each in syntax.of_kind("field_initializer_list") for kid in each.kids):
            self._initialise(initialiser, scope)
        self.run(syntax["body"], scope)
        reading.callers.pop()
        self.frame, reading.condition, reading.line, self.bare = outer
        if frame.may_have_returned:
            return blurred(frame.may_have_returned, frame.result)
        declarator = declarator_of(syntax.get("declarator"))
        if declarator.is_reference:
            return frame.result
        trailing = (kid.kids[0] for kid in (syntax.get("declarator") or syntax).of_kind("trailing_return_type"))
        kind = AUTO if declarator.is_pointer else self.type_of(next(trailing, syntax.get("type")), scope)
        return self.convert(load(frame.result), kind)

    def make_object(self, kind: CppType, values: Sequence[Any]) -> Any:
        definition = kind.definition
        if definition is None:
            made = self.skip_call(kind.name[1:], values, is_method=True)
            return CppUnknown(kind.name[1:], line=made.line)
        if len(values) == 1 and type(first := load(values[0])) is CppScope and first.parent is definition:
            return self.convert(first, kind)
        places = getattr(values, "places", None) or values
        if not definition.is_followed:
            return self.skip_call(kind.name, places, is_method=False, is_bare=True)
        this = CppScope(definition, definition.name, is_object=True, references=definition.references)
        constructors = definition.names.get(f"{definition.name}()")
        named = dict(zip(getattr(values, "names", ()), places, strict=False))
        waiting = [] if constructors or named else list(reversed(places))
        for declaration in (member for each in reversed(definition.family()) for member in each.members):
            self.reading.budget.spend(8)
            for name in self._declare_each(declaration, this):
                if name in named or waiting:
                    self._give(this, name, named[name] if named else waiting.pop())
        if constructors and self.call_own(constructors, places, this, kind.name) is NOT_FOLLOWED and values:
            return self.skip_call(kind.name, values, is_method=False)
        return this

    def _declare_each(self, syntax: Syntax, scope: CppScope) -> Iterator[str]:
        """Each name is given out once it stands, since the default of a later field may use its value."""
        raise NotImplementedError

    def _give(self, this: CppScope, name: str, place: Any) -> None:
        if name in this.references:
            this.names[name] = as_slot(place)
        else:
            self.assign(this.names[name], load(place))

    def _initialise(self, initialiser: Syntax, scope: CppScope) -> None:
        """`field(value)` before the body of a constructor."""
        this, given = scope.parent or scope, initialiser.kids[-1]
        target = this.find(initialiser.kids[0].text)
        places = [self.place(each, scope) for each in given.kids]
        if isinstance(target, CppType) and target.definition:
            if constructors := target.definition.names.get(f"{target.definition.name}()"):
                self.call_own(constructors, places, this, target.name)
        elif initialiser.kids[0].text in this.references:
            (this.names[initialiser.kids[0].text],) = map(as_slot, places)
        elif isinstance(target, CppSlot):
            values = list(map(load, places))
            self.assign(
                target, self.construct(target.type, Braces(values) if given.kind != "argument_list" else values)
            )

    def _bind_template(self, function: CppFunction, given: Sequence[Any], scope: CppScope) -> None:
        """A type that is not given is deduced, and so takes any value."""
        for position, parameter in enumerate(function.template):
            name = parameter.get("name") or parameter.get("declarator") or next(iter(parameter.kids), parameter)
            default = parameter.get("default_type") or parameter.get("default_value")
            is_type = "type_parameter" in parameter.kind
            value = given[position] if position < len(given) else AUTO if is_type else self.reading.unknown(name.text)
            if position >= len(given) and default:
                value = (self.type_of if parameter.get("default_type") else self.value)(default, scope)
            scope.names[name.text] = value if isinstance(value, CppType) else as_slot(value)

    def _fit(self, function: CppFunction, places: Sequence[Any]) -> int:
        declarators = (declarator_of(each.get("declarator")) for each in function.parameters)
        pairs = zip(function.parameters, declarators, places, strict=False)
        return sum(_fit(self.declared_type(each, own, function.scope), load(place)) for each, own, place in pairs)


def _is_bit(slot: CppSlot) -> bool:
    """`auto` makes a reference of it."""
    return (
        slot.type.name == "bool"
        and type(slot.holder) is Vector
        and slot.holder.type.name == "vector"
        and not slot.holder.type.is_const
    )


def _fit(kind: CppType, value: Any) -> int:
    """How well a value suits a parameter."""
    name = kind.name
    if isinstance(value, list) and name in ("vector", "array"):
        is_same = isinstance(value, Vector) and value.type.item().name == kind.item().name
        return 3 if is_same else min(2, _fit(kind.item(), value[0])) if value else 2
    if isinstance(value, int | float) and name in (*INTEGERS, "bool", "float", "double"):
        exact = {bool: "bool", Single: "float", float: "double"}.get(type(value))
        return 3 if name == exact or (not exact and name in INTEGERS) else 1
    own = repr(value) if isinstance(value, Native) else value.kind if type(value) is CppStruct else ""
    own = "string" if isinstance(value, str) else "Expression" if isinstance(value, Expr) else own
    if name == own or (kind.definition and getattr(value, "parent", None) is kind.definition):
        return 3
    is_open = name in ("auto", "shared_ptr") or name.startswith("?") or type(value) in (CppUnknown, Braces)
    return 0 if is_open else -100
